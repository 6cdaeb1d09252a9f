//! The buttons along the bottom of the screen: the game's own actions, and the project's.

use egui::{Align2, Key, Rect, Sense, Ui, Vec2, pos2, vec2};
use tilesaga_project::{Button, Id};
use tilesaga_sim::{Definition, Game};

use crate::controls::keys::{BINDINGS, Order, is_game_key, legend};
use crate::world::Gallery;
use crate::{fonts, skin, widgets};

const SQUARE: Vec2 = vec2(40.0, 44.0);
const GAP: f32 = 5.0;
const WIDEST_LABEL: f32 = 220.0;

pub fn label(game: &Game, button: &Definition<Button>) -> String {
    if button.label.is_empty() { button.name.to_string() } else { game.story().show(&button.label) }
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

/// The action bar, at the lower right of `room`. Gives where it is, and what was clicked.
pub fn actions(ui: &Ui, room: Rect, game: &Game) -> (Rect, Option<Order>) {
    let bindings: Vec<_> = BINDINGS.iter().filter_map(|each| Some((each, each.icon?))).collect();
    let size = vec2((SQUARE.x + GAP) * bindings.len() as f32 - GAP, SQUARE.y);
    let (bar, mut clicked) = (Align2::RIGHT_BOTTOM.align_size_within_rect(size, room), None);
    for (place, (binding, icon)) in (0u8..).zip(bindings) {
        let rect =
            Rect::from_min_size(bar.min + vec2((SQUARE.x + GAP) * f32::from(place), 0.0), SQUARE);
        let response = ui.interact(rect, ui.scope_id().with(binding.label), Sense::CLICK);
        let is_apt = is_apt(game, binding.order);
        widgets::button_face(ui, &response, is_apt, false);
        let (ink, key_ink) =
            if is_apt { (skin::INK, skin::GOLD) } else { (skin::DULL_INK, skin::DULL_INK) };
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
            fonts::strong(10.0),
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

/// The project's buttons, in rows from the lower left of `room` that keep clear of the action bar.
/// Gives the top of the highest row, and what was clicked.
pub fn buttons(
    ui: &Ui,
    room: Rect,
    bar: Rect,
    game: &Game,
    gallery: &mut Gallery,
) -> (f32, Option<Id>) {
    let (mut at, mut top, mut clicked) = (room.left_bottom(), room.bottom(), None);
    let painter = ui.painter();
    for (button, is_enabled) in game.buttons() {
        let label = label(game, button);
        let ink = if is_enabled { skin::INK } else { skin::DULL_INK };
        let galley = widgets::line(painter, &label, fonts::strong(14.0), ink, WIDEST_LABEL);
        let sprite = button.sprite.as_ref().and_then(|name| game.rules().project.sprites.get(name));
        let key = Key::from_name(&button.key).filter(|key| !is_game_key(*key)).map(legend);
        let before = if sprite.is_some() { 44.0 } else { 12.0 };
        let after = key.map_or(12.0, |key| widgets::keycap_size(painter, key).x + 17.0);
        let size = vec2((before + galley.size().x + after).round(), SQUARE.y);
        let end = if at.y > bar.top() { bar.left() - 2.0 * GAP } else { room.right() };
        if at.x + size.x > end {
            at = pos2(room.left(), at.y - SQUARE.y - GAP);
        }
        let rect = Align2::LEFT_BOTTOM.anchor_size(at, size);
        (at.x, top) = (rect.right() + GAP, rect.top());

        let response = ui.interact(rect, ui.scope_id().with(("button", &button.id)), Sense::CLICK);
        widgets::button_face(ui, &response, is_enabled, false);
        let mut faded = painter.clone();
        faded.set_opacity(if is_enabled { 1.0 } else { 0.35 });
        if let Some(sprite) = sprite {
            let icon =
                Rect::from_center_size(rect.left_center() + vec2(22.0, 0.0), Vec2::splat(32.0));
            gallery.paint_icon(&faded, sprite, icon);
        }
        widgets::put(painter, Align2::LEFT_CENTER, rect.left_center() + vec2(before, 0.0), galley);
        if let Some(key) = key {
            widgets::keycap(
                &faded,
                Align2::RIGHT_CENTER,
                rect.right_center() - vec2(9.0, 0.0),
                key,
            );
        }
        clicked = clicked
            .or(widgets::named(response, &label, is_enabled).clicked().then(|| button.id.clone()));
    }
    (top, clicked)
}
