//! How the pack screen looks, and what the pointer does on it.

use egui::{
    Align, Align2, CursorIcon, Label, Layout, Painter, Rect, ScrollArea, Sense, Stroke, StrokeKind,
    Ui, Vec2, pos2, vec2,
};
use tilesaga_project::{Access, Attribute, Item, Keyword};
use tilesaga_sim::{ActorId, Game};

use super::pack::{COLUMNS, Column, Pack, Row, Verb, Wish};
use super::status;
use crate::controls::keys::legend;
use crate::log::counted;
use crate::session::Session;
use crate::widgets::{self, MARGIN};
use crate::world::Gallery;
use crate::world::pointing::corpse_at;
use crate::{fonts, skin};

const SIZE: Vec2 = vec2(820.0, 520.0);
const ROW: f32 = 38.0;
const HEADER: f32 = 54.0;
const FOOTER: f32 = 116.0;
const TITLE: f32 = 24.0;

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
    let wish = widgets::veil(ui, screen, 0.45).clicked().then_some(Wish::Close);
    let frame = Rect::from_center_size(
        screen.center(),
        SIZE.min(screen.size() - Vec2::splat(2.0 * MARGIN)),
    );
    ui.interact(frame, ui.scope_id().with("pack"), Sense::CLICK);
    ui.painter().add(skin::plate(frame));
    let (header, rest) = frame.shrink(16.0).split_top_bottom_at_y(frame.top() + 16.0 + HEADER);
    let (body, footer) =
        rest.split_top_bottom_at_y((rest.bottom() - FOOTER).max(rest.top() + TITLE + ROW));

    let mut view = View { pack, game: session.game(), gallery, wish };
    view.header(&mut widgets::region(ui, "pack header", header), session);
    let width = (body.width() - 20.0) / 3.0;
    for (place, column) in (0u8..).zip(COLUMNS) {
        let corner = body.min + vec2((width + 10.0) * f32::from(place), 0.0);
        view.column(ui, Rect::from_min_size(corner, vec2(width, body.height())), column);
    }
    view.footer(ui, footer.with_min_y(footer.top() + 10.0));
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

fn amount(attribute: Attribute, number: String) -> String {
    format!(
        "{} {number}{}",
        attribute.label(),
        if attribute == Attribute::Speed { "%" } else { "" }
    )
}

/// An item's figures, in words.
fn facts(game: &Game, item: &Item) -> String {
    let attack = item.attack.as_ref().and_then(|name| game.rules().attacks.named(name));
    let attack = attack.filter(|attack| attack.summon.is_none()).map(|attack| match attack.range {
        0 => format!("Damage {}", attack.damage),
        range => format!("Damage {} · Range {range}", attack.damage),
    });
    let bonuses = Attribute::ALL.iter().filter(|each| item.bonus.of(**each) != 0);
    let bonuses = bonuses.map(|each| amount(*each, format!("{:+}", item.bonus.of(*each))));
    let weight = if item.is_key { "Key item".into() } else { format!("Weight {}", item.weight) };
    let slot = item.slot.map(|slot| slot.label().to_string());
    slot.into_iter().chain(attack).chain(bonuses).chain([weight]).collect::<Vec<_>>().join(" · ")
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
                        Label::new(skin::text(entry.text(), 13.0).color(entry.colour)).truncate(),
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
        let (painter, middle) = (ui.painter(), rect.center().y);
        let mut right = rect.right() - 2.0;
        if column == Column::Pack {
            let (load, creature) = (self.game.load_of(ActorId::HERO), self.game.hero().creature());
            for (name, used, most) in [
                ("Space", load.spaces, creature.space),
                ("Weight", load.weight, creature.most_weight),
            ] {
                let colour = if used >= most.into() { skin::HURT } else { skin::FAINT_INK };
                let text = format!("{name} {used}/{most}");
                let taken = painter.text(
                    pos2(right, middle),
                    Align2::RIGHT_CENTER,
                    &text,
                    fonts::regular(11.0),
                    colour,
                );
                widgets::announce(ui, taken, &text);
                right = taken.left() - 8.0;
            }
        }
        let title = match column {
            Column::Worn => "Worn".into(),
            Column::Pack => "Pack".into(),
            Column::Beside => beside(self.game),
        };
        let galley =
            widgets::line(painter, &title, fonts::strong(14.0), skin::GOLD, right - rect.left());
        widgets::announce(
            ui,
            widgets::put(painter, Align2::LEFT_CENTER, pos2(rect.left() + 2.0, middle), galley),
            &title,
        );
    }

    fn column(&mut self, ui: &mut Ui, rect: Rect, column: Column) {
        let (title, well) = rect.split_top_bottom_at_y(rect.top() + TITLE);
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
            Some(_) => skin::GOLD,
            None if self.pack.column == column => skin::BRASS,
            None => skin::RAISED,
        };
        ui.painter().rect(well, 4, skin::WELL, Stroke::new(1.0, rim), StrokeKind::Inside);
        if landing.is_some() && ui.input(|input| input.pointer.primary_released()) {
            self.wish = landing;
        }

        let rows = column.rows(self.game);
        if rows.is_empty() {
            ui.painter().text(
                well.center(),
                Align2::CENTER_CENTER,
                "Nothing",
                fonts::regular(13.0),
                skin::DULL_INK,
            );
        }
        let mut ui = widgets::region(ui, &format!("{column:?}"), well.shrink(4.0));
        ui.shrink_clip_rect(well.shrink(2.0));
        ui.spacing_mut().item_spacing.y = 0.0;
        let current = Some(self.pack.place(rows.len())).filter(|_| self.pack.column == column);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut ui, |ui| {
            for (place, row) in rows.iter().enumerate() {
                self.row(ui, row, place, current == Some(place));
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, row: &Row, place: usize, is_current: bool) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK | Sense::DRAG);
        if is_current && std::mem::take(&mut self.pack.has_moved) {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(rect) {
            return;
        }
        if is_current {
            widgets::highlight(ui.painter(), rect);
        } else if response.hovered() {
            ui.painter().rect_filled(rect, 3, skin::RAISED.gamma_multiply(0.4));
        }
        self.paint_row(ui.painter(), rect, row);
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
        let icon = Rect::from_center_size(rect.left_center() + vec2(21.0, 0.0), Vec2::splat(32.0));
        let sprite = row
            .item
            .as_ref()
            .and_then(|item| self.game.rules().project.sprites.get(item.sprite.as_ref()?));
        match sprite {
            Some(sprite) => self.gallery.paint_icon(painter, sprite, icon),
            None => {
                _ = painter.add(skin::diamond(
                    icon.center(),
                    6.0,
                    if row.item.is_some() { skin::BRASS } else { skin::RAISED },
                ))
            }
        }
        let aside = match row.slot {
            Some(slot) => slot.label().into(),
            None if row.count > 1 => format!("× {}", row.count),
            None => String::new(),
        };
        let end = rect.right_center() - vec2(10.0, 0.0);
        let aside =
            painter.text(end, Align2::RIGHT_CENTER, aside, fonts::regular(12.0), skin::FAINT_INK);
        if let Some(item) = &row.item {
            let colour = if item.is_key { skin::GOLD } else { skin::INK };
            let name = widgets::line(
                painter,
                &item.name,
                fonts::regular(14.0),
                colour,
                aside.left() - icon.right() - 12.0,
            );
            widgets::put(painter, Align2::LEFT_CENTER, icon.right_center() + vec2(6.0, 0.0), name);
        }
    }

    fn verbs(&mut self, ui: &mut Ui, verbs: impl IntoIterator<Item = Verb>) {
        for verb in verbs {
            if widgets::chip(ui, legend(verb.key), verb.label).clicked() {
                self.wish = Some(verb.wish);
            }
        }
    }

    fn footer(&mut self, ui: &mut Ui, rect: Rect) {
        let (about, buttons) = rect.split_top_bottom_at_y(rect.bottom() - 28.0);
        let row = self.pack.current(self.game);
        let mut text = widgets::region(ui, "about", about.with_max_y(about.bottom() - 6.0));
        text.shrink_clip_rect(text.max_rect());
        match row.as_ref().and_then(|row| row.item.as_ref()) {
            Some(item) => {
                text.horizontal(|ui| {
                    ui.label(skin::heading(item.name.as_str(), 16.0));
                    ui.add_space(4.0);
                    ui.add(Label::new(skin::faint(facts(self.game, item), 13.0)).truncate());
                });
                ScrollArea::vertical().min_scrolled_height(0.0).show(&mut text, |ui| {
                    ui.label(skin::text(self.game.story().show(&item.description), 14.0));
                });
            }
            None => {
                _ = text.label(skin::faint(
                    "Drag things from one column to another, or choose them with the arrow keys.",
                    13.0,
                ))
            }
        }
        widgets::region(ui, "verbs", buttons).horizontal(|ui| {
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
            let rect = Rect::from_min_size(at - vec2(21.0, ROW / 2.0), vec2(200.0, ROW));
            widgets::highlight(ui.painter(), rect);
            self.paint_row(ui.painter(), rect, &Row { slot: None, ..row.clone() });
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            self.pack.dragged = Some(row);
        }
    }
}
