//! Scrolls through the outline's rows, and hands the keyboard to the current one.

use egui::{Align2, Key, Rect, Role, ScrollArea, Sense, Shape, Ui, UiBuilder, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::field::field_id;
use super::paint::{self, HEIGHT, INDENT, Trimming};
use super::rows::contents;
use super::{Mode, Outline};
use crate::Command;
use crate::desk::Request;
use crate::dialog::editor::Script;
use crate::dialog::graph::Graph;
use crate::theme::{colours, icon_font};
use crate::widgets::{button, empty_state, form};

impl Outline {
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
        let height = self.heights.iter().sum::<f32>() + 8.0 * HEIGHT;
        let (all, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let at =
            |top: f32| Rect::from_min_size(all.min + vec2(0.0, top), vec2(all.width(), HEIGHT));
        let (mut top, mut room, mut is_remeasured) = (0.0, None, false);
        for index in 0..self.rows.len() {
            let is_shown = top + self.heights[index] > viewport.top() && top < viewport.bottom();
            if is_shown || index == self.index {
                let (height, field) = self.row(ui, script, index, at(top));
                is_remeasured |= std::mem::replace(&mut self.heights[index], height) != height;
                room = room.or(field.map(|field| (field, at(top))));
            } else if index > self.index && top >= viewport.bottom() {
                break;
            }
            top += self.heights[index];
        }
        let conversation = script.conversation.clone();
        let current = self
            .cursor
            .clone()
            .and_then(|place| Some((conversation.nodes.get(&place.node)?, place)));
        let Some(((room, rect), (node, place))) =
            room.zip(current).filter(|_| !self.wants_keyboard)
        else {
            return;
        };
        let (index, builder) = (self.index, UiBuilder::new().id_salt("field"));
        let child = &mut ui.new_child(builder.max_rect(room.shrink2(vec2(0.0, 2.0))));
        self.field(child, script, place, node, takes_keyboard);
        let height = (child.min_rect().bottom() + 2.0 - rect.top()).max(HEIGHT).round();
        let has_grown = std::mem::replace(&mut self.heights[index], height) != height;
        // Rows are measured as they come into view, and may push the current one out of it again.
        let keeps_in_view = takes_keyboard || has_grown;
        if keeps_in_view || (self.has_scrolled && is_remeasured) {
            ui.scroll_to_rect(
                rect.with_max_y(rect.top() + height).expand2(vec2(0.0, 2.0 * HEIGHT)),
                None,
            );
            self.has_scrolled = true;
        } else if ui.input(|input| input.is_scrolling() || input.pointer.any_down()) {
            self.has_scrolled = false;
        }
        if keeps_in_view || is_remeasured {
            ui.ctx().request_repaint();
        }
    }

    /// Draws a row whose first line fills `first`. Gives its height and, for the current one, the room for its field.
    fn row(
        &mut self,
        ui: &Ui,
        script: &mut Script<'_, '_>,
        index: usize,
        first: Rect,
    ) -> (f32, Option<Rect>) {
        let (row, colours, is_current) = (&self.rows[index], colours(ui), index == self.index);
        // Deep in a scene, the levels above what is in view take no room.
        let deepest = (first.width() * 0.4 / INDENT) as usize;
        let hidden = self
            .rows
            .get(self.index)
            .map_or(0, |row| row.depth.saturating_sub(deepest.saturating_sub(1)));
        let depth = row.depth.saturating_sub(hidden).min(deepest);
        let background = ui.painter().add(Shape::Noop);
        let conversation = script.conversation.clone();
        let Some((text, (room, trimmings))) =
            conversation.nodes.get(&row.place.node).and_then(|node| {
                Some((
                    contents(node, row.place.exit)?.0,
                    paint::trimmings(ui, script, row, node, first, depth)?,
                ))
            })
        else {
            return (HEIGHT, None);
        };
        let caption = match self.mode {
            Mode::Aside(aside) if is_current => Some(aside.icon()),
            Mode::Jump(_) if is_current => Some(Icon::CornerDownRight),
            _ => None,
        };
        let (mut height, mut field) = (HEIGHT, room);
        if !is_current || caption.is_some() {
            height = paint::text(ui, row, text, room);
        }
        // Anything but the text is typed under it, so that the writer sees what it is for.
        if let Some(caption) = caption {
            field = room.with_max_x(first.right() - 8.0).translate(vec2(0.0, height));
            let at = field.left_center() - vec2(6.0, 0.0);
            ui.painter().text(
                at,
                Align2::RIGHT_CENTER,
                caption.unicode(),
                icon_font(14.0),
                colours.weak,
            );
        }
        let height = if is_current { self.heights[index] } else { height };
        let rect = first.with_max_y(first.top() + height);
        if is_current {
            ui.painter().set(
                background,
                Shape::rect_filled(rect, 4, colours.selected.gamma_multiply(0.45)),
            );
        }
        if row.begins.is_some() && index > 0 {
            ui.painter().hline(rect.x_range(), rect.top(), (1.0, colours.line));
        }
        paint::guides(ui, rect, depth);
        let response = ui.interact(rect, ui.scope_id().with(&row.place), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Row, true, format!("Row {}: {text}", index + 1))
        });
        let mut is_clicked = response.clicked();
        for (number, Trimming { rect, text, command }) in trimmings.into_iter().enumerate() {
            let part = ui.interact(rect, response.id.with(number), Sense::CLICK);
            part.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("{text}, in row {}", index + 1))
            });
            let part = part.on_hover_ui(|ui| {
                ui.label(&text);
                command.into_iter().for_each(|command| _ = ui.weak(command.hint(ui.ctx())));
            });
            is_clicked |= part.clicked();
            if let Some(command) = command.filter(|_| part.clicked()) {
                script.desk.ask(Request::Run(command));
            }
        }
        if is_clicked {
            self.go_to(row.place.clone(), Mode::Text);
        }
        (height, is_current.then_some(field))
    }
}
