//! The parts that an editor's page is made of.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, CentralPanel, Color32, FontId, Galley, Label, Layout, Painter, Panel, RichText,
    ScrollArea, Ui,
};
use lucide_icons::Icon;
use tilesaga_player::fonts;
use tilesaga_project::Named;

use super::{icon, icon_button};
use crate::desk::{Desk, Request};
use crate::theme::{self, colours, icon_font};

/// Text on one line, cut short with an ellipsis if it is wider than `width`.
pub fn one_line(
    painter: &Painter,
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Arc<Galley> {
    let shown: String = text
        .chars()
        .take(400)
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect();
    let mut job = LayoutJob::simple_singleline(shown, font, colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    painter.layout_job(job)
}

pub fn toolbar(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    Panel::top("toolbar").frame(theme::toolbar(ui)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().interact_size.y = 28.0;
        ui.horizontal_wrapped(add);
    });
}

/// The panel at the right of an editor. Its contents scroll as they see fit.
pub fn side_panel(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    right_panel(ui, "inspector", 340.0, add);
}

fn right_panel(ui: &mut Ui, id: &'static str, width: f32, add: impl FnOnce(&mut Ui)) {
    Panel::right(id).frame(theme::panel(ui)).default_size(width).size_range(300.0..=640.0).show(
        ui,
        |ui| {
            // Whatever is too wide is cut off, and does not push the canvas aside.
            let room = ui.available_rect_before_wrap();
            add(&mut ui.new_child(egui::UiBuilder::new().max_rect(room)));
            ui.advance_cursor_after_rect(room);
        },
    );
}

pub fn inspector(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    side_panel(ui, |ui| _ = ScrollArea::vertical().auto_shrink(false).show(ui, add));
}

/// An inspector for a page whose work is done in it.
pub fn wide_inspector(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    right_panel(ui, "form", 420.0, |ui| {
        _ = ScrollArea::vertical().auto_shrink(false).show(ui, add)
    });
}

/// The middle of an editor, for a page of controls.
pub fn centre(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    CentralPanel::default().frame(theme::panel(ui).inner_margin(14)).show(ui, add);
}

/// The name of what is being edited, with a button that renames it everywhere.
pub fn title(ui: &mut Ui, desk: &mut Desk<'_>, symbol: Icon, named: Named) {
    ui.horizontal(|ui| {
        ui.label(icon(symbol).color(colours(ui).accent));
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - 34.0);
            ui.add(Label::new(RichText::new(named.name().as_str()).heading()).truncate());
        });
        if icon_button(ui, Icon::Pencil, "Rename").clicked() {
            desk.ask(Request::Rename(named));
        }
    });
}

/// A heading within a panel, with buttons at its right, last first.
pub fn section(ui: &mut Ui, heading: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(heading).font(fonts::strong(12.5)));
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.with_layout(Layout::right_to_left(Align::Center), buttons);
    });
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).weak().size(12.0)).wrap());
}

/// What an empty page says to do next.
pub fn empty_state(ui: &mut Ui, symbol: Icon, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.25).min(160.0));
        ui.label(RichText::new(symbol.unicode()).font(icon_font(34.0)).weak());
        ui.add_space(4.0);
        ui.label(RichText::new(text).weak());
    });
}

/// What was asked of one entry of a list.
#[derive(Clone, Copy, Debug)]
pub enum Reorder {
    Move { from: usize, to: usize },
    Remove(usize),
}

impl Reorder {
    /// The buttons that remove and move entry `index` of `count`, last first.
    pub fn buttons(ui: &mut Ui, what: &str, index: usize, count: usize, asked: &mut Option<Self>) {
        if icon_button(ui, Icon::X, &format!("Remove {what}")).clicked() {
            *asked = Some(Self::Remove(index));
        }
        for (symbol, way, to) in [
            (Icon::ArrowDown, "down", Some(index + 1)),
            (Icon::ArrowUp, "up", index.checked_sub(1)),
        ] {
            let to = to.filter(|to| *to < count);
            if count > 1
                && ui
                    .add_enabled_ui(to.is_some(), |ui| {
                        icon_button(ui, symbol, &format!("Move {what} {way}"))
                    })
                    .inner
                    .clicked()
            {
                *asked = to.map(|to| Self::Move { from: index, to });
            }
        }
    }

    pub fn apply<T>(asked: Option<Self>, list: &mut Vec<T>) {
        match asked {
            Some(Self::Move { from, to }) => list.swap(from, to),
            Some(Self::Remove(index)) => _ = list.remove(index),
            None => {}
        }
    }

    /// A card for each entry of a list, under a heading that moves and removes it.
    pub fn cards<T>(
        ui: &mut Ui,
        what: &str,
        list: &mut [T],
        mut add: impl FnMut(&mut Ui, &mut T),
    ) -> Option<Self> {
        let (mut asked, count) = (None, list.len());
        for (index, entry) in list.iter_mut().enumerate() {
            let name = format!("{what} {}", index + 1);
            ui.push_id(&name, |ui| {
                theme::card(ui)
                    .inner_margin(egui::Margin { left: 8, right: 8, top: 0, bottom: 8 })
                    .show(ui, |ui| {
                        section(ui, &name, |ui| {
                            Self::buttons(ui, &name.to_lowercase(), index, count, &mut asked)
                        });
                        add(ui, entry);
                    });
            });
        }
        asked
    }
}
