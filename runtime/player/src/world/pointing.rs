//! Marks and names a tile that the player points at.

use egui::{Align2, Color32, Painter, Rect, Stroke, Ui, vec2};
use tilesaga_project::{Area, Attribute, Point};
use tilesaga_sim::{ActorId, Game, Prop};

use super::{is_in_sight, is_known};
use crate::canvas::Camera;
use crate::hud::talk_box::display_name;
use crate::log::counted;
use crate::{skin, widgets};

/// Someone to talk to goes by the name in the conversation.
fn speaker(game: &Game, prop: &Prop) -> Option<String> {
    let project = &game.rules().project;
    let conversation = project.conversations.get(prop.state().conversation.as_ref()?)?;
    Some(display_name(project, &conversation.entity).to_string())
        .filter(|entity| !entity.is_empty())
}

fn living(game: &Game, tile: Point) -> Option<String> {
    let Some((id, actor)) = game.actor_at(tile) else {
        return game
            .walkers_within(Area::around(tile, 0))
            .next()
            .map(|each| each.creature.name.to_string());
    };
    let name = game.prop_of(actor).and_then(|prop| speaker(game, prop));
    let name = if id == ActorId::HERO {
        "you".into()
    } else {
        name.unwrap_or(actor.creature().name.to_string())
    };
    let full = actor.attribute(Attribute::Health);
    let health =
        (game.is_hostile(actor) || actor.health < full).then(|| format!("{}/{full}", actor.health));
    let effects =
        actor.effects().filter_map(|id| Some(game.rules().effects.get(id)?.name.to_string()));
    Some([name].into_iter().chain(health).chain(effects).collect::<Vec<_>>().join(" · "))
}

/// The corpse on a tile, in words.
pub fn corpse_at(game: &Game, tile: Point) -> Option<String> {
    let corpse = game.corpses().filter(|corpse| corpse.position == tile).last()?;
    Some(format!("dead {}", game.rules().creatures.get(&corpse.creature)?.name))
}

/// The most notable thing that the player knows of on a tile.
fn name(game: &Game, tile: Point) -> Option<String> {
    let object = || {
        let props = game.props_within(Area::around(tile, 0)).into_iter();
        // An object's own name is the designer's label, and one that is not drawn is a secret.
        props
            .filter_map(|prop| {
                speaker(game, prop).or(prop.state().sprite.as_deref().map(Into::into))
            })
            .next()
    };
    let pile = || {
        let (_, stacks) = game.piles_within(Area::around(tile, 0)).next()?;
        let ((item, count), rest) = stacks.split_first()?;
        let more =
            if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        Some(counted(&item.name, *count) + &more)
    };
    let terrain =
        || game.ground().terrain_name(game.ground().at(tile).terrain).map(ToString::to_string);
    let living = is_in_sight(game, tile).then(|| living(game, tile)).flatten();
    living.or_else(object).or_else(|| corpse_at(game, tile)).or_else(pile).or_else(terrain)
}

/// Brackets at the corners of a tile.
pub fn brackets(painter: &Painter, rect: Rect, colour: Color32) {
    let (rect, arm) = (rect.shrink(1.0), rect.size() * 0.25);
    for stroke in [Stroke::new(5.0, skin::NIGHT.gamma_multiply(0.75)), Stroke::new(2.5, colour)] {
        for at in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
            let inward = rect.center() - at;
            let arm = vec2(arm.x.copysign(inward.x), arm.y.copysign(inward.y));
            painter.line(vec![at + vec2(arm.x, 0.0), at, at + vec2(0.0, arm.y)], stroke);
        }
    }
}

pub fn point_at(ui: &Ui, game: &Game, camera: Camera, tile: Point, colour: Color32) {
    if !game.map().area().contains(tile) {
        return;
    }
    let rect = camera.tile_rect(tile);
    brackets(ui.painter(), rect, colour);
    if let Some(name) = is_known(game, tile).then(|| name(game, tile)).flatten() {
        widgets::caption(
            ui,
            Align2::CENTER_TOP,
            rect.center_bottom() + vec2(0.0, 4.0),
            &name,
            12.0,
        );
    }
}
