//! What the pack and the shop both show: a sheet with lists of items, and what there is to say of one.

use egui::{
    Align2, Color32, Label, Painter, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    Vec2, pos2, vec2,
};
use tilesaga_project::{Attribute, Item, Keyword};
use tilesaga_sim::{ActorId, Definition, Game};

use crate::skin;
use crate::widgets::{self, MARGIN};
use crate::world::Gallery;

const SIZE: Vec2 = vec2(820.0, 520.0);
const TITLE: f32 = 24.0;
const GAP: f32 = 10.0;

pub fn row_height() -> f32 {
    skin::scaled(24.0).max(38.0)
}

/// A panel in the middle of the screen, and its parts from the top down.
pub struct Sheet {
    pub header: Rect,
    body: Rect,
    about: Rect,
    pub buttons: Rect,
    /// Whether the player has clicked beside it.
    pub is_dismissed: bool,
}

impl Sheet {
    pub fn show(ui: &Ui, screen: Rect, header: f32, footer: f32) -> Self {
        let is_dismissed = widgets::veil(ui, screen, 0.45).clicked();
        let size = SIZE.max(vec2(skin::scaled(SIZE.x), skin::scaled(SIZE.y)));
        let frame = Rect::from_center_size(screen.center(), size.min(screen.shrink(MARGIN).size()));
        ui.interact(frame, ui.scope_id().with("sheet"), Sense::CLICK);
        ui.painter().add(skin::plate(frame));
        let inside = frame.shrink2(skin::padding().max(Vec2::splat(16.0)));
        let (header, rest) = inside.split_top_bottom_at_y(inside.top() + skin::scaled(header));
        let least = rest.top() + skin::scaled(TITLE) + row_height();
        let (body, footer) =
            rest.split_top_bottom_at_y((rest.bottom() - skin::scaled(footer)).max(least));
        let (about, buttons) =
            footer.split_top_bottom_at_y(footer.bottom() - widgets::chip_height());
        let about = about.with_min_y(about.top() + GAP).with_max_y(about.bottom() - 6.0);
        Self { header, body, about, buttons, is_dismissed }
    }

    pub fn columns(&self, count: usize) -> impl Iterator<Item = Rect> + use<> {
        let (body, pitch) = (self.body, (self.body.width() + GAP) / count as f32);
        let column = Rect::from_min_size(body.min, vec2(pitch - GAP, body.height()));
        (0..count).map(move |place| column.translate(vec2(pitch * place as f32, 0.0)))
    }

    /// Where an item is described.
    pub fn about(&self, ui: &mut Ui) -> Ui {
        let mut about = widgets::region(ui, "about", self.about);
        about.shrink_clip_rect(self.about);
        about
    }
}

/// A column's title and its list.
pub fn split_title(column: Rect) -> (Rect, Rect) {
    column.split_top_bottom_at_y(column.top() + skin::scaled(TITLE))
}

pub fn title(ui: &Ui, rect: Rect, title: &str) {
    let (painter, accent) = (ui.painter(), skin::palette().accent);
    let galley = widgets::line(painter, title, skin::strong(14.0), accent, rect.width());
    let at = rect.left_center() + vec2(2.0, 0.0);
    widgets::announce(ui, widgets::put(painter, Align2::LEFT_CENTER, at, galley), title);
}

/// Tells how full the pack is at the right of a title, and gives where the room that is left ends.
pub fn load(ui: &Ui, title: Rect, game: &Game) -> f32 {
    let (load, creature) = (game.load_of(ActorId::HERO), game.hero().creature());
    let figures =
        [("Space", load.spaces, creature.space), ("Weight", load.weight, creature.most_weight)];
    figures.into_iter().fold(title.right() - 2.0, |right, (name, used, most)| {
        let is_full = used >= most.into();
        let colour = if is_full { skin::on_paper(skin::HURT) } else { skin::palette().faint };
        let (at, text) = (pos2(right, title.center().y), format!("{name} {used}/{most}"));
        let taken = ui.painter().text(at, Align2::RIGHT_CENTER, &text, skin::regular(11.0), colour);
        widgets::announce(ui, taken, &text);
        taken.left() - 8.0
    })
}

/// A list of so many rows that scrolls.
pub fn list(
    ui: &mut Ui,
    name: &str,
    well: Rect,
    rim: Color32,
    rows: usize,
    mut row: impl FnMut(&mut Ui, usize),
) {
    let (painter, palette) = (ui.painter(), skin::palette());
    painter.rect(well, 4, palette.well, Stroke::new(1.0, rim), StrokeKind::Inside);
    if rows == 0 {
        let font = skin::regular(13.0);
        painter.text(well.center(), Align2::CENTER_CENTER, "Nothing", font, palette.dull);
    }
    let mut ui = widgets::region(ui, name, well.shrink(4.0));
    ui.shrink_clip_rect(well.shrink(2.0));
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    area.show(&mut ui, |ui| (0..rows).for_each(|place| row(ui, place)));
}

/// The ground of a row, unless it is out of view. If the keys have moved the cursor to it, it comes into view.
pub fn row(ui: &mut Ui, sense: Sense, is_current: bool, has_moved: &mut bool) -> Option<Response> {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), row_height()), sense);
    if is_current && std::mem::take(has_moved) {
        response.scroll_to_me(None);
    }
    if is_current {
        widgets::highlight(ui.painter(), rect);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 3, skin::palette().raised.gamma_multiply(0.4));
    }
    ui.is_rect_visible(rect).then_some(response)
}

/// What is written in a row.
pub struct Entry<'a> {
    pub item: Option<&'a Definition<Item>>,
    pub aside: &'a str,
    pub price: &'a str,
    pub is_dull: bool,
}

impl Entry<'_> {
    pub fn paint(&self, painter: &Painter, rect: Rect, game: &Game, gallery: &mut Gallery) {
        let palette = skin::palette();
        let ink = |colour| if self.is_dull { palette.dull } else { colour };
        let icon = Rect::from_center_size(rect.left_center() + vec2(21.0, 0.0), Vec2::splat(32.0));
        match self.item {
            Some(item) => gallery.paint_item(painter, game, item, icon),
            None => _ = painter.add(skin::diamond(icon.center(), 6.0, palette.raised)),
        }
        let mut end = rect.right_center() - vec2(10.0, 0.0);
        if !self.price.is_empty() {
            let (font, colour) = (skin::strong(14.0), ink(palette.accent));
            let taken = painter.text(end, Align2::RIGHT_CENTER, self.price, font, colour);
            end.x -= taken.width().max(skin::scaled(36.0)) + 10.0;
        }
        let font = skin::regular(12.0);
        let aside = painter.text(end, Align2::RIGHT_CENTER, self.aside, font, palette.faint);
        if let Some(item) = self.item {
            let colour = ink(if item.is_key { palette.accent } else { palette.ink });
            let width = aside.left() - icon.right() - 12.0;
            let name = widgets::line(painter, &item.name, skin::regular(14.0), colour, width);
            widgets::put(painter, Align2::LEFT_CENTER, icon.right_center() + vec2(6.0, 0.0), name);
        }
    }
}

pub fn amount(attribute: Attribute, number: String) -> String {
    let unit = if attribute == Attribute::Speed { "%" } else { "" };
    format!("{} {number}{unit}", attribute.label())
}

/// The damage and the range of a weapon.
fn weapon(game: &Game, item: &Item) -> Option<(i64, i64)> {
    let attack = game.rules().attacks.named(item.attack.as_ref()?)?;
    attack.summon.is_none().then_some((attack.damage.into(), attack.range.into()))
}

/// An item's figures, in words.
fn facts(game: &Game, item: &Item) -> String {
    let attack = weapon(game, item).map(|(damage, range)| match range {
        0 => format!("Damage {damage}"),
        range => format!("Damage {damage} · Range {range}"),
    });
    let bonuses = Attribute::ALL.iter().filter(|each| item.bonus.of(**each) != 0);
    let bonuses = bonuses.map(|each| amount(*each, format!("{:+}", item.bonus.of(*each))));
    let weight = if item.is_key { "Key item".into() } else { format!("Weight {}", item.weight) };
    let slot = item.slot.map(|slot| slot.label().to_string());
    slot.into_iter().chain(attack).chain(bonuses).chain([weight]).collect::<Vec<_>>().join(" · ")
}

/// What wearing an item would change, as phrases with their colours.
pub fn if_worn(game: &Game, item: &Definition<Item>) -> Vec<(String, Color32)> {
    let (Some(slot), faint) = (item.slot, skin::palette().faint) else { return Vec::new() };
    let worn = game.hero().worn(slot).and_then(|id| game.rules().items.get(id));
    if worn.is_some_and(|worn| worn.id == item.id) {
        return vec![("You wear one already.".into(), faint)];
    }
    let attributes = Attribute::ALL.iter().map(|&each| {
        let now = i64::from(game.hero().attribute(each));
        let lost = worn.map_or(0, |worn| worn.bonus.of(each).into());
        (each.label(), now, (now - lost + i64::from(item.bonus.of(each))).max(0))
    });
    let (old, new) = (worn.and_then(|worn| weapon(game, worn)), weapon(game, item));
    let ((damage, range), new) = (old.unwrap_or_default(), new.unwrap_or_default());
    let figures =
        [("Damage", damage, new.0), ("Range", range, new.1)].into_iter().chain(attributes);
    let changes = figures.filter(|(_, now, then)| now != then).map(|(name, now, then)| {
        let colour = skin::on_paper(if then > now { skin::HEALING } else { skin::HURT });
        (format!("{name} {now} → {then}"), colour)
    });
    let mut phrases: Vec<_> = changes.collect();
    if phrases.is_empty() {
        phrases.push(("no change".into(), faint));
    }
    let lead = worn.map_or("If worn:".into(), |worn| format!("In place of {}:", worn.name));
    phrases.insert(0, (lead, faint));
    phrases
}

/// An item's name, figures and description, with a line of other phrases between them.
pub fn describe(ui: &mut Ui, game: &Game, item: &Definition<Item>, more: Vec<(String, Color32)>) {
    ui.horizontal(|ui| {
        ui.label(skin::heading(item.name.as_str(), 16.0));
        ui.add_space(4.0);
        ui.add(Label::new(skin::faint(facts(game, item), 13.0)).truncate());
    });
    ScrollArea::vertical().min_scrolled_height(0.0).show(ui, |ui| {
        if !more.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 12.0;
                for (phrase, colour) in more {
                    ui.label(skin::text(phrase, 13.0).color(colour));
                }
            });
        }
        ui.label(skin::text(game.story().show(&item.description), 14.0));
    });
}
