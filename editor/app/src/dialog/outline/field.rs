//! The field in the outline's current row.

use egui::text::{CCursor, CCursorRange};
use egui::{Area, EventFilter, Frame, Id, Key, KeyboardShortcut, Modifiers, Order, TextEdit, Ui};
use tilesaga_project::{Exit, Node};

use super::keys::pressed;
use super::rows::Place;
use super::{Mode, Outline};
use crate::dialog::asides::Cast;
use crate::dialog::editor::Script;
use crate::widgets::form;

/// The row's own keys must not move the keyboard to another control.
const KEEPS_KEYS: EventFilter =
    EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };

pub fn field_id() -> Id {
    Id::unique("outline field")
}

/// Makes a speaker of an opening such as `Maid: ` that has just been typed or pasted.
fn take_speaker(ui: &Ui, script: &Script<'_, '_>, before: &str, node: &mut Node) {
    let Some((word, rest)) = node.text.split_once(": ") else { return };
    let opening = &node.text[..node.text.len() - rest.len()];
    if before.starts_with(opening) {
        return;
    }
    let Some(speaker) =
        Cast::of(script.name, &script.conversation, script.desk.project()).called_by(word)
    else {
        return;
    };
    let mut state = TextEdit::load_state(ui.ctx(), field_id()).unwrap_or_default();
    let cursor = state.cursor.char_range().map_or(0, |range| range.primary.index.0);
    let cursor = CCursor::new(cursor.saturating_sub(opening.chars().count()));
    state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
    state.store(ui.ctx(), field_id());
    (node.speaker, node.text) = (speaker, rest.into());
}

impl Outline {
    /// The field of the current row, for whatever is being typed.
    pub(super) fn field(
        &mut self,
        ui: &mut Ui,
        script: &mut Script<'_, '_>,
        place: Place,
        node: &Node,
        takes_keyboard: bool,
    ) {
        let (id, mut draft) = (field_id(), node.clone());
        let line = |ui: &mut Ui, name: &str, text: &mut String, hint: &str| {
            if takes_keyboard {
                form::focus(ui, id, text, false);
            }
            let edit = TextEdit::multiline(text)
                .id(id)
                .desired_rows(1)
                .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
                .event_filter(KEEPS_KEYS)
                .hint_text(hint.to_owned());
            form::add_field(ui, name, edit);
        };
        let mut makes_sense = true;
        let is_typing = |ui: &Ui| ui.memory(|memory| memory.has_focus(id));
        match (&mut self.mode, place.exit) {
            (Mode::Text, None) => {
                line(ui, "Current line", &mut draft.text, "Type a line");
                take_speaker(ui, script, &node.text, &mut draft);
            }
            (Mode::Text, Some(Exit::Response(index))) => {
                draft.responses.get_mut(index).into_iter().for_each(|(_, response)| {
                    line(ui, "Current response", &mut response.text, "Type a response")
                })
            }
            (Mode::Text, Some(_)) => {
                line(ui, "Current branch", &mut String::new(), "Enter writes what follows")
            }
            (Mode::Aside(aside), exit) => {
                makes_sense =
                    aside.field(ui, id, script, &mut draft, exit, takes_keyboard) != Some(false);
            }
            (Mode::Jump(jump), _) => {
                let area = Area::new(id.with("jump"))
                    .order(Order::Foreground)
                    .fixed_pos(ui.max_rect().min);
                let chosen = area
                    .show(ui.ctx(), |ui| Frame::popup(ui.style()).show(ui, |ui| jump.ui(ui)).inner);
                match chosen.inner {
                    Some(target) => return self.jump(script, place, target),
                    None if !takes_keyboard && chosen.response.clicked_elsewhere() => {
                        self.mode = Mode::Text
                    }
                    None => {}
                }
            }
        }
        if draft != *node {
            script
                .edit("Type", |conversation| conversation.nodes.insert(place.node.clone(), draft));
        }
        let is_done = |ui: &Ui| {
            pressed(ui, Modifiers::NONE, Key::Escape)
                || (makes_sense && is_typing(ui) && pressed(ui, Modifiers::NONE, Key::Enter))
        };
        if !matches!(self.mode, Mode::Text) && is_done(ui) {
            self.go_to(place, Mode::Text);
        }
    }
}
