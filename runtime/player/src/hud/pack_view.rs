//! How the pack screen looks, and what the pointer does on it.

use egui::{Align, CursorIcon, Label, Layout, Painter, Rect, Sense, Ui, vec2};
use tilesaga_project::{Access, Attribute, Keyword};
use tilesaga_sim::Game;

use super::goods::{self, Entry, Sheet, amount};
use super::pack::{COLUMNS, Column, Pack, Row, Verb, Wish};
use super::status;
use crate::controls::keys::legend;
use crate::log::counted;
use crate::session::Session;
use crate::world::Gallery;
use crate::world::pointing::corpse_at;
use crate::{skin, widgets};

struct View<'a> {
    pack: &'a mut Pack,
    game: &'a Game,
    gallery: &'a mut Gallery,
    wish: Option<Wish>,
}

pub fn show(
    ui: &mut Ui,
    screen: Rect,
    pack: &mut Pack,
    session: &Session,
    gallery: &mut Gallery,
) -> Option<Wish> {
    let sheet = Sheet::show(ui, screen, 54.0, 116.0);
    let wish = sheet.is_dismissed.then_some(Wish::Close);
    let mut view = View { pack, game: session.game(), gallery, wish };
    view.header(&mut widgets::region(ui, "pack header", sheet.header), session);
    for (rect, column) in sheet.columns(COLUMNS.len()).zip(COLUMNS) {
        view.column(ui, rect, column);
    }
    view.footer(ui, &sheet);
    view.drag(ui);
    view.wish
}

/// What the third column is.
fn beside(game: &Game) -> String {
    let at = game.at_hand();
    let is_chest = game.opened().is_some()
        && game.props_at(at).any(|prop| prop.state().access == Access::Chest);
    let corpse = corpse_at(game, at).map(|corpse| format!("On the {corpse}"));
    if is_chest { "Chest".into() } else { corpse.unwrap_or("Floor".into()) }
}

impl View<'_> {
    fn header(&mut self, ui: &mut Ui, session: &Session) {
        let since = *self.pack.since.get_or_insert(session.now());
        let hero = self.game.hero();
        ui.horizontal(|ui| {
            let level = format!("Level {}", self.game.level());
            ui.label(skin::heading(
                if self.pack.is_for_throwing { "Throw what?" } else { &level },
                18.0,
            ));
            ui.add_space(6.0);
            status::health(ui, self.game, 150.0);
            // Time passes while things are moved, so what it brings must show here too.
            if let Some(entry) = session.log.entries().next().filter(|entry| entry.written > since)
            {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(
                        Label::new(skin::text(entry.text(), 13.0).color(entry.ink())).truncate(),
                    );
                });
            }
        });
        let others = Attribute::ALL.iter().filter(|each| **each != Attribute::Health);
        let figures = others.map(|each| amount(*each, hero.attribute(*each).to_string()));
        let figures: Vec<_> =
            figures.chain([format!("Experience {}", self.game.experience())]).collect();
        ui.add(Label::new(skin::faint(figures.join("  ·  "), 13.0)).truncate());
    }

    fn title(&self, ui: &Ui, rect: Rect, column: Column) {
        let right =
            if column == Column::Pack { goods::load(ui, rect, self.game) } else { rect.max.x };
        let title = match column {
            Column::Worn => "Worn".into(),
            Column::Pack => "Pack".into(),
            Column::Beside => beside(self.game),
        };
        goods::title(ui, rect.with_max_x(right), &title);
    }

    fn column(&mut self, ui: &mut Ui, rect: Rect, column: Column) {
        let (title, well) = goods::split_title(rect);
        self.title(ui, title, column);
        let is_under_pointer =
            ui.input(|input| input.pointer.interact_pos()).is_some_and(|at| rect.contains(at));
        let landing = self
            .pack
            .dragged
            .as_ref()
            .filter(|_| is_under_pointer)
            .and_then(|row| row.dragged_to(column));
        let rim = match &landing {
            Some(_) => skin::palette().accent,
            None if self.pack.column == column => skin::palette().trim,
            None => skin::palette().raised,
        };
        if landing.is_some() && ui.input(|input| input.pointer.primary_released()) {
            self.wish = landing;
        }

        let rows = column.rows(self.game);
        let current = Some(self.pack.place(rows.len())).filter(|_| self.pack.column == column);
        goods::list(ui, &format!("{column:?}"), well, rim, rows.len(), |ui, place| {
            self.row(ui, &rows[place], place, current == Some(place));
        });
    }

    fn row(&mut self, ui: &mut Ui, row: &Row, place: usize, is_current: bool) {
        let sense = Sense::CLICK | Sense::DRAG;
        let Some(response) = goods::row(ui, sense, is_current, &mut self.pack.has_moved) else {
            return;
        };
        self.paint_row(ui.painter(), response.rect, row);
        if response.is_pointer_button_down_on()
            || response.clicked()
            || response.secondary_clicked()
        {
            self.pack.select(row.column, place);
        }
        if response.drag_started_by(egui::PointerButton::Primary) && row.item.is_some() {
            self.pack.dragged = Some(row.clone());
        }
        let is_choice =
            response.clicked() && self.pack.is_for_throwing && row.column == Column::Pack;
        if is_choice || response.double_clicked() || response.secondary_clicked() {
            self.wish = self.pack.usual(self.game, row).map(|verb| verb.wish);
        }
        let name =
            row.item.as_ref().map_or("nothing".into(), |item| counted(&item.name, row.count));
        let name = match (row.slot, row.column) {
            (Some(slot), _) => format!("{}: {name}", slot.label()),
            (None, Column::Beside) => format!("{}: {name}", beside(self.game)),
            (None, _) => format!("Pack: {name}"),
        };
        widgets::named(response, &name, true);
    }

    fn paint_row(&mut self, painter: &Painter, rect: Rect, row: &Row) {
        let aside = match row.slot {
            Some(slot) => slot.label().into(),
            None if row.count > 1 => format!("× {}", row.count),
            None => String::new(),
        };
        let entry = Entry { item: row.item.as_deref(), aside: &aside, price: "", is_dull: false };
        entry.paint(painter, rect, self.game, self.gallery);
    }

    fn verbs(&mut self, ui: &mut Ui, verbs: impl IntoIterator<Item = Verb>) {
        for verb in verbs {
            if widgets::chip(ui, legend(verb.key), verb.label).clicked() {
                self.wish = Some(verb.wish);
            }
        }
    }

    fn footer(&mut self, ui: &mut Ui, sheet: &Sheet) {
        let (row, mut text) = (self.pack.current(self.game), sheet.about(ui));
        match row.as_ref().and_then(|row| row.item.as_ref()) {
            Some(item) => goods::describe(&mut text, self.game, item, Vec::new()),
            None => {
                _ = text.label(skin::faint(
                    "Drag things from one column to another, or choose them with the arrow keys.",
                    13.0,
                ))
            }
        }
        widgets::region(ui, "verbs", sheet.buttons).horizontal(|ui| {
            self.verbs(ui, row.map(|row| row.verbs(self.game)).unwrap_or_default());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.verbs(ui, Pack::general_verbs(self.game).into_iter().rev());
            });
        });
    }

    /// What is being dragged follows the pointer.
    fn drag(&mut self, ui: &Ui) {
        let pointer =
            ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_down()));
        if let Some((row, at)) = self.pack.dragged.take().zip(pointer) {
            let size = vec2(skin::scaled(200.0), goods::row_height());
            let rect = Rect::from_min_size(at - vec2(21.0, size.y / 2.0), size);
            widgets::highlight(ui.painter(), rect);
            self.paint_row(ui.painter(), rect, &Row { slot: None, ..row.clone() });
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            self.pack.dragged = Some(row);
        }
    }
}
