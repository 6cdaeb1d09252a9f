//! The buttons along the bottom of the screen: the game's own actions, and the project's.

use std::sync::Arc;

use egui::{Align2, Galley, Key, Rect, Sense, Ui, Vec2, vec2};
use tilesaga_project::{Button, Id, Sprite};
use tilesaga_sim::{Definition, Game};

use crate::controls::keys::{BINDINGS, Order, is_game_key, legend};
use crate::world::Gallery;
use crate::{fonts, skin, widgets};

pub const SQUARE: Vec2 = vec2(40.0, 44.0);
const GAP: f32 = 5.0;
const WIDEST_LABEL: f32 = 220.0;

pub fn label(game: &Game, button: &Definition<Button>) -> String {
    if button.label.is_empty() { button.name.to_string() } else { game.story().show(&button.label) }
}

/// The key that presses a button, unless the game itself uses it.
pub fn key(button: &Button) -> Option<Key> {
    Key::from_name(&button.key).filter(|key| !is_game_key(*key))
}

/// Whether an order would come to anything. It can be given regardless, and then says why not.
fn is_apt(game: &Game, order: Order) -> bool {
    match order {
        Order::Interact => game.within_reach().is_some(),
        Order::PickUp => !game.stacks_at(game.at_hand()).is_empty(),
        Order::Shoot => game.hero_shot().is_some(),
        _ => true,
    }
}

/// The action bar, at the lower right of `room` or else above what is `taken` there. Gives where it is, and
/// what was clicked.
pub fn actions(ui: &Ui, mut room: Rect, taken: Rect, game: &Game) -> (Rect, Option<Order>) {
    let bindings: Vec<_> = BINDINGS.iter().filter_map(|each| Some((each, each.icon?))).collect();
    let size = vec2((SQUARE.x + GAP) * bindings.len() as f32 - GAP, SQUARE.y);
    if taken.right() + size.x + 2.0 * GAP > room.right() {
        room.max.y = taken.top() - GAP;
    }
    let (bar, mut clicked) = (Align2::RIGHT_BOTTOM.align_size_within_rect(size, room), None);
    for (place, (binding, icon)) in (0u8..).zip(bindings) {
        let rect =
            Rect::from_min_size(bar.min + vec2((SQUARE.x + GAP) * f32::from(place), 0.0), SQUARE);
        let response = ui.interact(rect, ui.scope_id().with(binding.label), Sense::CLICK);
        let is_apt = is_apt(game, binding.order);
        widgets::button_face(ui, &response, is_apt, false);
        let (ink, key_ink) = if is_apt {
            (skin::on_button(skin::palette().ink), skin::on_button(skin::palette().accent))
        } else {
            (skin::palette().dull, skin::palette().dull)
        };
        let write = |y: f32, text: &str, font, colour| {
            ui.painter().text(
                rect.center_top() + vec2(0.0, y),
                Align2::CENTER_CENTER,
                text,
                font,
                colour,
            );
        };
        write(17.0, &icon.unicode().to_string(), fonts::icons(19.0), ink);
        write(
            35.0,
            binding.keys.first().map_or("", |key| legend(*key)),
            skin::fixed(10.0),
            key_ink,
        );
        if response.hovered() {
            widgets::caption(
                ui,
                Align2::CENTER_BOTTOM,
                rect.center_top() - vec2(0.0, 6.0),
                binding.label,
                13.0,
            );
        }
        clicked = clicked
            .or(widgets::named(response, binding.label, true).clicked().then_some(binding.order));
    }
    (bar, clicked)
}

/// A project's button, measured.
struct Face<'a> {
    id: &'a Id,
    label: String,
    is_enabled: bool,
    sprite: Option<&'a Sprite>,
    key: Option<&'static str>,
    galley: Arc<Galley>,
    /// Where its label begins.
    indent: f32,
    width: f32,
}

impl<'a> Face<'a> {
    fn of(ui: &Ui, game: &'a Game, button: &'a Definition<Button>, is_enabled: bool) -> Self {
        let label = label(game, button);
        let ink =
            if is_enabled { skin::on_button(skin::palette().ink) } else { skin::palette().dull };
        let galley = widgets::line(ui.painter(), &label, skin::strong(14.0), ink, WIDEST_LABEL);
        let sprite = button.sprite.as_ref().and_then(|name| game.rules().project.sprites.get(name));
        let key = key(button).map(legend);
        let indent = if sprite.is_some() { 44.0 } else { 12.0 };
        let after = key.map_or(12.0, |key| widgets::keycap_size(ui.painter(), key).x + 17.0);
        let width = (indent + galley.size().x + after).round();
        Self { id: &button.id, label, is_enabled, sprite, key, galley, indent, width }
    }

    fn show(self, ui: &Ui, rect: Rect, gallery: &mut Gallery) -> Option<Id> {
        let response = ui.interact(rect, ui.scope_id().with(("button", self.id)), Sense::CLICK);
        widgets::button_face(ui, &response, self.is_enabled, false);
        let mut faded = ui.painter().clone();
        faded.set_opacity(if self.is_enabled { 1.0 } else { 0.35 });
        if let Some(sprite) = self.sprite {
            let icon =
                Rect::from_center_size(rect.left_center() + vec2(22.0, 0.0), Vec2::splat(32.0));
            gallery.paint_icon(&faded, sprite, icon);
        }
        widgets::put(
            ui.painter(),
            Align2::LEFT_CENTER,
            rect.left_center() + vec2(self.indent, 0.0),
            self.galley,
        );
        if let Some(key) = self.key {
            widgets::keycap(
                &faded,
                Align2::RIGHT_CENTER,
                rect.right_center() - vec2(9.0, 0.0),
                key,
            );
        }
        widgets::named(response, &self.label, self.is_enabled).clicked().then(|| self.id.clone())
    }
}

/// The project's buttons, in rows at the lower left of `room`. Gives where they are, and what was clicked.
pub fn buttons(ui: &Ui, room: Rect, game: &Game, gallery: &mut Gallery) -> (Rect, Option<Id>) {
    let (mut next, mut size, mut placed) = (Vec2::ZERO, Vec2::ZERO, Vec::new());
    for (button, is_enabled) in game.buttons() {
        let face = Face::of(ui, game, button, is_enabled);
        if next.x + face.width > room.width() {
            next = vec2(0.0, size.y + GAP);
        }
        let rect = Rect::from_min_size(next.to_pos2(), vec2(face.width, SQUARE.y));
        (next.x, size) = (rect.right() + GAP, size.max(rect.max.to_vec2()));
        placed.push((face, rect));
    }
    let taken = Align2::LEFT_BOTTOM.align_size_within_rect(size, room);
    let show = |(face, rect): (Face<'_>, Rect)| {
        face.show(ui, rect.translate(taken.min.to_vec2()), gallery)
    };
    (taken, placed.into_iter().map(show).fold(None, Option::or))
}
