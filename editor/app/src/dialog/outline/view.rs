//! Draws the outline's rows, and the field in the current one.

use egui::{
    Align2, Area, EventFilter, Frame, Id, Key, Modifiers, Order, Rect, Role, ScrollArea, Sense,
    TextEdit, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;
use tilesaga_analysis::typed::print;
use tilesaga_player::fonts;
use tilesaga_project::{Condition, Exit, Node, Trigger};

use super::keys::pressed;
use super::rows::{Place, Row};
use super::{Mode, Outline, shorthand};
use crate::Command;
use crate::desk::Request;
use crate::dialog::editor::Script;
use crate::dialog::edits::conditions_mut;
use crate::dialog::graph::Graph;
use crate::dialog::inspector::describe;
use crate::theme::{colours, icon_font};
use crate::widgets::{
    begin_typing_condition, button, empty_state, event_summary, form, hint, one_line,
    severity_icon, typed_condition,
};

const HEIGHT: f32 = 28.0;
const INDENT: f32 = 22.0;
const GUTTER: f32 = 22.0;
/// The row's own keys must not move the keyboard to another control.
const KEEPS_KEYS: EventFilter =
    EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };

/// What a row says, when it applies and what it does.
fn contents(node: &Node, exit: Option<Exit>) -> Option<(&str, &[Condition], &[Trigger])> {
    Some(match exit {
        None => (&node.text, &node.conditions, &node.triggers),
        Some(Exit::Response(index)) => node.responses.get(index).map(|(_, response)| {
            (&*response.text, &*response.conditions, &*response.outcome.triggers)
        })?,
        Some(Exit::Branch(index)) => ("", &node.branches.get(index)?.conditions, &[]),
        Some(Exit::Next) => ("", &[], &[]),
    })
}

fn field_id() -> Id {
    Id::unique("outline field")
}

/// Draws all of a row but its text. Gives the room that is left for that.
fn paint_trimmings(
    ui: &Ui,
    script: &Script<'_, '_>,
    row: &Row,
    node: &Node,
    rect: Rect,
    depth: usize,
) -> Option<Rect> {
    let (painter, colours, (_, conditions, triggers)) =
        (ui.painter(), colours(ui), contents(node, row.place.exit)?);
    let mut room = rect
        .with_max_y(rect.top() + HEIGHT)
        .with_min_x(rect.left() + GUTTER + depth as f32 * INDENT)
        .with_max_x(rect.right() - 8.0);
    (0..depth).for_each(|level| {
        _ = painter.vline(
            rect.left() + GUTTER + level as f32 * INDENT + 7.0,
            rect.y_range(),
            (1.0, colours.line),
        )
    });
    if let Some(finding) = script
        .desk
        .checked
        .at(&script.site(&row.place.node))
        .next()
        .filter(|_| row.place.exit.is_none())
    {
        painter.text(
            pos2(rect.left(), room.center().y),
            Align2::LEFT_CENTER,
            severity_icon(finding.severity()).unicode(),
            icon_font(14.0),
            colours.of_severity(finding.severity()),
        );
    }
    let lead = match (row.place.exit, row.begins) {
        (None, Some(Some(_))) => Some((Icon::LogIn, colours.good)),
        (None, Some(None)) => Some((Icon::Unlink, colours.weak)),
        (None, None) => None,
        (Some(Exit::Response(_)), _) => Some((Icon::ChevronRight, colours.accent)),
        (Some(_), _) => Some((Icon::GitBranch, colours.condition)),
    };
    if let Some((symbol, colour)) = lead {
        painter.text(
            room.left_center(),
            Align2::LEFT_CENTER,
            symbol.unicode(),
            icon_font(14.0),
            colour,
        );
    }
    room.min.x += 19.0;
    let guard = print(conditions, script.desk.schema());
    let (label, colour, guard) = match row.place.exit {
        None => (
            script.conversation.speaker(script.name, node).to_owned(),
            colours.weak,
            Some(guard).filter(|_| matches!(row.begins, Some(Some(_)))),
        ),
        Some(Exit::Response(_)) => (String::new(), colours.weak, Some(guard)),
        Some(Exit::Branch(_)) => (
            format!("if {}", if guard.is_empty() { "always" } else { &guard }),
            colours.condition,
            None,
        ),
        Some(Exit::Next) => ("else".into(), colours.condition, None),
    };
    if !label.is_empty() {
        let label = one_line(
            painter,
            &label,
            fonts::strong(12.5),
            colour,
            room.width() * if row.place.exit.is_none() { 0.25 } else { 0.6 },
        );
        room.min.x += label.size().x + 6.0;
        painter.galley(
            pos2(room.left() - label.size().x - 6.0, room.center().y - label.size().y / 2.0),
            label,
            colour,
        );
    }
    let events = triggers
        .iter()
        .flat_map(|trigger| &trigger.events)
        .take(4)
        .map(event_summary)
        .collect::<Vec<_>>()
        .join(", ");
    let otherwise =
        (row.place.exit.is_none() && node.otherwise && guard.is_some()).then(|| "otherwise".into());
    let link =
        node.links().find(|(exit, _)| row.jumps && *exit == row.place.exit.unwrap_or(Exit::Next));
    let jump = link.map(|(_, id)| {
        script
            .conversation
            .nodes
            .get(id)
            .map_or(format!("missing {id}"), |node| describe(id, node).to_string())
    });
    let chips = [
        (Icon::CornerDownRight, jump, colours.accent),
        (Icon::Zap, Some(events), colours.event),
        (Icon::Funnel, guard, colours.condition),
        (Icon::Funnel, otherwise, colours.condition),
    ];
    for (symbol, text, colour) in chips.into_iter().filter_map(|(symbol, text, colour)| {
        Some((symbol, text.filter(|text| !text.is_empty())?, colour))
    }) {
        let text = one_line(painter, &text, fonts::regular(11.5), colour, room.width() * 0.33);
        let chip =
            Align2::RIGHT_CENTER.anchor_size(room.right_center(), vec2(text.size().x + 29.0, 20.0));
        painter.rect_filled(chip, 10, colour.gamma_multiply(0.13));
        painter.text(
            chip.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            symbol.unicode(),
            icon_font(12.0),
            colour,
        );
        painter.galley(chip.left_center() + vec2(21.0, -text.size().y / 2.0), text, colour);
        room.max.x = chip.left() - 5.0;
    }
    Some(room)
}

impl Mode {
    /// The symbol beside the field, unless that holds the row's own text.
    fn caption(&self) -> Option<Icon> {
        match self {
            Self::Text => None,
            Self::Condition => Some(Icon::Funnel),
            Self::Speaker => Some(Icon::User),
            Self::Event(..) => Some(Icon::Zap),
            Self::Jump(_) => Some(Icon::CornerDownRight),
        }
    }
}

impl Outline {
    /// The field of the current row, for whatever is being typed.
    fn field(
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
                .return_key(None)
                .event_filter(KEEPS_KEYS)
                .hint_text(hint.to_owned());
            form::add_field(ui, name, edit);
        };
        let mut makes_sense = true;
        let is_typing = |ui: &Ui| ui.memory(|memory| memory.has_focus(id));
        match (&mut self.mode, place.exit) {
            (Mode::Text, None) => line(ui, "Current line", &mut draft.text, "Type a line"),
            (Mode::Text, Some(Exit::Response(index))) => {
                draft.responses.get_mut(index).into_iter().for_each(|(_, response)| {
                    line(ui, "Current response", &mut response.text, "Type a response")
                })
            }
            (Mode::Text, Some(_)) => {
                line(ui, "Current branch", &mut String::new(), "Enter writes what follows")
            }
            (Mode::Speaker, _) => {
                let mut speaker = draft.speaker.to_string();
                line(ui, "Speaker of the line", &mut speaker, "Who says it?");
                draft.speaker = speaker.into();
            }
            (Mode::Condition, exit) => {
                let Some(conditions) = conditions_mut(&mut draft, exit) else { return };
                if takes_keyboard {
                    begin_typing_condition(ui, id, script.desk.schema(), conditions);
                }
                makes_sense = typed_condition(
                    ui,
                    id,
                    "Condition of the row",
                    script.desk.schema(),
                    conditions,
                );
            }
            (Mode::Event(text, complaint), _) => {
                line(ui, "Event", text, shorthand::EXAMPLES);
                complaint.iter().for_each(|complaint| hint(ui, format!("Try: {complaint}")));
                if is_typing(ui) && pressed(ui, Modifiers::NONE, Key::Enter) {
                    let text = std::mem::take(text);
                    return self.add_event(script, place, text);
                }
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

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        script: &mut Script<'_, '_>,
        graph: &mut Graph,
        has_keyboard: bool,
    ) {
        self.follow(&script.conversation);
        let Some(place) = self.cursor.clone() else {
            empty_state(ui, Icon::ListTree, "This conversation has no lines yet.");
            if ui.vertical_centered(|ui| button(ui, Icon::LogIn, "Write the first")).inner.clicked()
            {
                script.desk.ask(Request::Run(Command::NewEntryPoint));
            }
            return;
        };
        let (focused, is_free) =
            (ui.memory(|memory| memory.focused()), has_keyboard && !ui.ctx().any_popup_open());
        // The keys are the outline's too while its field is still to be given the keyboard.
        let owns_keys =
            is_free && (self.wants_keyboard || focused.is_none_or(|focused| focused == field_id()));
        if owns_keys {
            form::keep_focus(ui);
        }
        if owns_keys && matches!(self.mode, Mode::Text) {
            let is_empty = script
                .conversation
                .nodes
                .get(&place.node)
                .and_then(|node| contents(node, place.exit))
                .is_some_and(|(text, ..)| text.is_empty());
            self.read_keys(ui, script, graph, place, is_empty);
            self.follow(&script.conversation);
            self.wants_keyboard |= focused.is_none()
                && ui.input(|input| {
                    input.events.iter().any(|event| {
                        matches!(
                            event,
                            egui::Event::Text(_) | egui::Event::Key { key: Key::Escape, .. }
                        )
                    })
                });
        }
        let takes_keyboard = has_keyboard && std::mem::take(&mut self.wants_keyboard);
        if let Some(cursor) = self.cursor.as_ref().filter(|_| takes_keyboard) {
            script.select_only(cursor.node.clone());
        }
        ScrollArea::vertical()
            .auto_shrink(false)
            .animated(false)
            .show_viewport(ui, |ui, viewport| self.rows_in(ui, script, viewport, takes_keyboard));
        if self.wants_keyboard && has_keyboard {
            ui.ctx().request_repaint();
        }
    }

    fn rows_in(
        &mut self,
        ui: &mut Ui,
        script: &mut Script<'_, '_>,
        viewport: Rect,
        takes_keyboard: bool,
    ) {
        let (all, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), (self.rows.len() + 8) as f32 * HEIGHT + self.extra_height),
            Sense::hover(),
        );
        let (current, extra) = (self.index, self.extra_height);
        let top_of = |index: usize| {
            all.top() + index as f32 * HEIGHT + if index > current { extra } else { 0.0 }
        };
        let rect_of =
            |index: usize| Rect::from_x_y_ranges(all.x_range(), top_of(index)..=top_of(index + 1));
        let shown = (((viewport.top() - extra) / HEIGHT) as usize).min(self.rows.len())
            ..((viewport.bottom() / HEIGHT) as usize + 1).min(self.rows.len());
        // Deep in a scene, the levels above what is in view take no room.
        let deepest = (all.width() * 0.4 / INDENT) as usize;
        let hidden_levels = self
            .rows
            .get(self.index)
            .map_or(0, |row| row.depth.saturating_sub(deepest.saturating_sub(1)));
        let (conversation, mut field) = (script.conversation.clone(), None);
        for index in shown.clone().chain((!shown.contains(&current)).then_some(current)) {
            let Some((row, node)) = self
                .rows
                .get(index)
                .and_then(|row| Some((row, conversation.nodes.get(&row.place.node)?)))
            else {
                continue;
            };
            let (rect, colours, text) = (
                rect_of(index),
                colours(ui),
                contents(node, row.place.exit).map_or("", |(text, ..)| text),
            );
            if index == current {
                ui.painter().rect_filled(rect, 4, colours.selected.gamma_multiply(0.45));
            }
            if row.begins.is_some() && index > 0 {
                ui.painter().hline(rect.x_range(), rect.top(), (1.0, colours.line));
            }
            let response = ui.interact(rect, ui.scope_id().with(&row.place), Sense::CLICK);
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Row, true, format!("Row {}: {text}", index + 1))
            });
            let Some(room) = paint_trimmings(
                ui,
                script,
                row,
                node,
                rect,
                row.depth.saturating_sub(hidden_levels).min(deepest),
            ) else {
                continue;
            };
            // Anything but the text is typed under it, so that the writer sees what it is for.
            let caption = self.mode.caption().filter(|_| index == current);
            if index == current {
                let below = if caption.is_some() { HEIGHT } else { 0.0 };
                let room =
                    if caption.is_some() { room.with_max_x(rect.right() - 8.0) } else { room };
                field = Some((row.place.clone(), node, room.translate(vec2(0.0, below))));
            }
            if let Some(caption) = caption {
                let at = room.left_center() + vec2(-6.0, HEIGHT);
                ui.painter().text(
                    at,
                    Align2::RIGHT_CENTER,
                    caption.unicode(),
                    icon_font(14.0),
                    colours.weak,
                );
            }
            if index != current || caption.is_some() {
                let colour = if row.place.exit.is_some() { colours.accent } else { colours.text };
                let text =
                    one_line(ui.painter(), text, fonts::regular(13.0), colour, room.width() - 7.0);
                ui.painter().galley(
                    room.left_center() + vec2(7.0, -text.size().y / 2.0),
                    text,
                    colour,
                );
            }
            if response.clicked() {
                self.go_to(row.place.clone(), Mode::Text);
            }
        }
        if let Some((place, node, room)) = field.filter(|_| !self.wants_keyboard) {
            if takes_keyboard {
                ui.scroll_to_rect(rect_of(current).expand2(vec2(0.0, 2.0 * HEIGHT)), None);
            }
            let child = &mut ui.new_child(
                UiBuilder::new().id_salt("field").max_rect(room.shrink2(vec2(0.0, 2.0))),
            );
            self.field(child, script, place, node, takes_keyboard);
            self.extra_height =
                (child.min_rect().bottom() + 2.0 - top_of(current) - HEIGHT).max(0.0).round();
            if self.extra_height != extra {
                ui.scroll_to_rect(child.min_rect(), None);
                ui.ctx().request_repaint();
            }
        }
    }
}
