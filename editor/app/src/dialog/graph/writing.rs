//! Typing in place, on the graph.

use egui::{Id, Key, KeyboardShortcut, Modifiers, Rect, TextEdit, Ui, UiBuilder, vec2};
use tilesaga_project::{Exit, Node, NodeId};

use super::Graph;
use super::board::sticky_rect;
use super::card::{Card, HEADER, Strip};
use crate::dialog::asides::Aside;
use crate::dialog::editor::Script;
use crate::widgets::form;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Line,
    Response(usize),
    /// Of an exit, or else of the node.
    Aside(Aside, Option<Exit>),
    /// The text of a note, or the title of a group.
    Sticky,
}

pub struct Writing {
    id: NodeId,
    field: Field,
    has_begun: bool,
}

impl Field {
    /// Where on a box it is typed: over its own strip or, until it has one, under what it belongs to.
    fn place(self, card: &Card) -> Option<Rect> {
        let under =
            |strip| card.strip(strip).map(|rect| rect.translate(vec2(0.0, rect.height() - 3.0)));
        let over = |strip| card.strip(strip).map(|rect| rect.translate(vec2(0.0, -3.0)));
        match self {
            Self::Line | Self::Sticky => card.strip(Strip::Line),
            Self::Response(index) => card.strip(Strip::Exit(Exit::Response(index))),
            Self::Aside(Aside::Speaker, _) => card.strip(Strip::Header),
            Self::Aside(Aside::Condition, Some(exit @ Exit::Response(_))) => {
                under(Strip::Exit(exit))
            }
            Self::Aside(Aside::Condition, exit) => {
                card.strip(exit.map_or(Strip::Guard, Strip::Exit))
            }
            Self::Aside(Aside::Events, Some(exit @ Exit::Response(index))) => {
                over(Strip::Events(Some(index)))
                    .or(under(Strip::Condition(index)))
                    .or(under(Strip::Exit(exit)))
            }
            Self::Aside(Aside::Events, _) => under(Strip::Line),
        }
    }
}

impl Writing {
    /// The exit that is being written, if any.
    pub fn exit(&self) -> Option<Exit> {
        match self.field {
            Field::Response(index) => Some(Exit::Response(index)),
            Field::Aside(_, exit) => exit,
            Field::Line | Field::Sticky => None,
        }
    }
}

/// Enter ends the typing; Shift+Enter breaks the line.
fn text_field(ui: &mut Ui, id: Id, text: &mut String, rows: usize, begins: bool) {
    if begins {
        form::focus(ui, id, text, text == "Group");
    }
    let edit = TextEdit::multiline(text)
        .id(id)
        .desired_rows(rows)
        .lock_focus(true)
        .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
    form::add_field(ui, "Text in place", edit);
}

/// Tells whether what is typed makes sense, if the node still has that field.
fn node_field(
    ui: &mut Ui,
    id: Id,
    script: &Script<'_, '_>,
    node: &mut Node,
    writing: &Writing,
    lines: usize,
) -> Option<bool> {
    match writing.field {
        Field::Line | Field::Sticky => {
            text_field(ui, id, &mut node.text, lines, !writing.has_begun)
        }
        Field::Response(index) => {
            text_field(ui, id, &mut node.responses.get_mut(index)?.1.text, 1, !writing.has_begun)
        }
        Field::Aside(aside, exit) => {
            let frame = egui::Frame::new().fill(crate::theme::colours(ui).card).corner_radius(5);
            return frame
                .show(ui, |ui| aside.field(ui, id, script, node, exit, !writing.has_begun))
                .inner;
        }
    }
    Some(true)
}

impl Graph {
    pub(super) fn begin_writing(&mut self, script: &mut Script<'_, '_>, id: NodeId, field: Field) {
        script.select_only(id.clone());
        self.board.follow(&script.conversation);
        let place = self.everything(script).find(|(each, _)| **each == id).map(|(_, rect)| rect);
        if let Some(rect) = place {
            let start = Rect::from_min_size(rect.min, rect.size().min(vec2(300.0, 300.0)));
            // In a tall box, the field may be far from the top.
            let typed_in = self.board.card(&id).and_then(|card| field.place(card));
            let start = typed_in.filter(|place| !start.intersects(*place)).unwrap_or(start);
            if self.viewport.zoom < 0.7 {
                self.viewport.look_at(start.center(), 1.0)
            } else {
                self.viewport.reveal(start)
            }
        }
        self.writing = Some(Writing { id, field, has_begun: false });
    }

    pub(super) fn write(&mut self, ui: &mut Ui, script: &mut Script<'_, '_>) {
        let Some(mut writing) = self.writing.take() else { return };
        let (id, conversation) = (
            Id::unique(("writing in place", &writing.id, writing.field)),
            script.conversation.clone(),
        );
        let is_text = !matches!(writing.field, Field::Aside(..));
        let pressed = |ui: &Ui, key| {
            writing.has_begun
                && ui.input_mut(|input| {
                    input.modifiers.is_none() && input.consume_key(Modifiers::NONE, key)
                })
        };
        form::keep_focus(ui);
        if is_text && pressed(ui, Key::Tab) {
            self.add_response(script, writing.id);
            // The new field takes the keyboard in this very frame, or the next key would find none.
            return self.write(ui, script);
        }
        let transform = self.viewport.transform();
        let mut place = |rect: Rect| {
            ui.new_child(UiBuilder::new().id_salt(id).max_rect((transform * rect).shrink(1.0)))
        };
        let (mut child, makes_sense);
        if let Some(sticky) =
            conversation.notes.get(&writing.id).or(conversation.groups.get(&writing.id))
        {
            let (mut text, rect) = (sticky.text.clone(), sticky_rect(sticky));
            makes_sense = true;
            let is_note = conversation.notes.contains(&writing.id);
            child = place(if is_note {
                rect
            } else {
                Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(240.0, HEADER))
            });
            text_field(&mut child, id, &mut text, if is_note { 4 } else { 1 }, !writing.has_begun);
            if text != sticky.text {
                script.edit("Type", |conversation| {
                    conversation
                        .notes
                        .get_mut(&writing.id)
                        .or(conversation.groups.get_mut(&writing.id))
                        .map(|sticky| sticky.text = text)
                });
            }
        } else {
            let Some((card, rect)) = self
                .board
                .card(&writing.id)
                .and_then(|card| Some((card, writing.field.place(card)?)))
            else {
                return;
            };
            let mut node = (*card.node).clone();
            child = place(rect);
            makes_sense = node_field(&mut child, id, script, &mut node, &writing, card.lines())
                != Some(false);
            if node != *card.node {
                script.edit("Type", |conversation| {
                    conversation.nodes.insert(writing.id.clone(), node)
                });
            }
        }
        if pressed(&child, Key::Enter) && makes_sense {
            child.memory_mut(|memory| memory.surrender_focus(id));
        }
        let goes_on = !std::mem::replace(&mut writing.has_begun, true)
            || child.memory(|memory| memory.has_focus(id))
            || child.input(|input| !is_text && input.pointer.any_down());
        self.writing = Some(writing).filter(|_| goes_on);
    }
}
