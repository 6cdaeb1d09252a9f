//! What is drawn to tell of a fight: threatened tiles, blows, wounds and rising numbers.

use std::f32::consts::TAU;

use egui::{Painter, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use lucide_icons::Icon;
use tilesaga_project::Attribute;
use tilesaga_sim::ActorId;

use super::motion::Sign;
use super::{World, is_in_sight};
use crate::{fonts, skin};

impl World<'_> {
    /// The tiles on which blows are about to fall.
    pub(super) fn paint_wind_ups(&self, painter: &Painter) {
        for (striker, strike) in self.game.strikes() {
            let is_threat =
                self.game.actor(striker).is_some_and(|actor| self.game.is_hostile(actor));
            let colour = if is_threat { skin::HIT_FLASH } else { skin::GOLD };
            let shown = strike
                .tiles
                .iter()
                .filter(|at| self.area.contains(**at) && is_in_sight(self.game, **at));
            for at in shown {
                let rect = self.camera.tile_rect(*at).shrink(1.5);
                painter.rect(
                    rect,
                    3,
                    colour.gamma_multiply(0.32),
                    Stroke::new(2.0, colour),
                    StrokeKind::Inside,
                );
                painter.add(skin::diamond(
                    rect.center(),
                    rect.width() * 0.14,
                    colour.gamma_multiply(0.7),
                ));
            }
        }
    }

    /// Health bars of the wounded, the shields of those who block, and a warning over those who wind up.
    pub(super) fn paint_conditions(&self, painter: &Painter) {
        let size = self.camera.tile_size();
        let badge = (size.y * 0.3).clamp(11.0, 22.0);
        let striking: foldhash::HashSet<_> = self.game.strikes().map(|(id, _)| id).collect();
        for standing in &self.actors {
            let (actor, is_hero) = (standing.actor, standing.id == ActorId::HERO);
            let full = actor.attribute(Attribute::Health);
            if !is_hero && actor.health < full {
                let bar = Rect::from_center_size(self.crown(standing), vec2(size.x * 0.6, 4.0));
                let colour = if self.game.is_hostile(actor) { skin::BLOOD } else { skin::HEALING };
                skin::gauge(painter, bar, f32::from(actor.health) / f32::from(full), colour);
            }
            if actor.is_blocking {
                let at = self.camera.to_screen(standing.at + vec2(0.28, 0.2));
                painter.circle(at, badge * 0.75, skin::NIGHT, Stroke::new(1.0, skin::STEEL));
                skin::outlined(
                    painter,
                    at,
                    &Icon::Shield.unicode().to_string(),
                    fonts::icons(badge),
                    skin::STEEL,
                );
            }
            if !is_hero && striking.contains(&standing.id) {
                let at = self.crown(standing) - vec2(0.0, badge * 0.8);
                skin::outlined(painter, at, "!", skin::fixed(badge * 1.2), skin::GOLD);
            }
        }
    }

    pub(super) fn paint_marks(&self, painter: &Painter) {
        let size = self.camera.tile_size().min_elem();
        for mark in self.motion.marks.iter().filter(|mark| is_in_sight(self.game, mark.at)) {
            let Some(share) = mark.span.during(self.now) else { continue };
            let (rect, fading) = (self.camera.tile_rect(mark.at), 1.0 - share.powi(3));
            match &mark.sign {
                Sign::Blow => {
                    painter.rect_filled(
                        rect.shrink(1.5),
                        3,
                        skin::PAPER.gamma_multiply(0.25 * (1.0 - share)),
                    );
                    // A slash that runs across the tile and thins out.
                    let (start, way) =
                        (rect.lerp_inside(vec2(0.9, 0.1)), rect.size() * vec2(-0.8, 0.8));
                    let (tail, tip) =
                        (start + way * share.powi(2), start + way * (share * 3.0).min(1.0));
                    let (belly, side) = (tail.lerp(tip, 0.6), Vec2::splat(size * 0.05 * fading));
                    let blade = vec![tail, belly + side, tip, belly - side];
                    painter.add(Shape::convex_polygon(
                        blade,
                        skin::PAPER.gamma_multiply(fading),
                        Stroke::NONE,
                    ));
                }
                Sign::Puff => {
                    for eighth in 0..8u8 {
                        let way = Vec2::angled(TAU * f32::from(eighth) / 8.0 + share);
                        let at = rect.center() + way * size * (0.15 + 0.45 * share.sqrt());
                        painter.add(skin::diamond(at, size * 0.12 * (1.0 - share), skin::MAGIC));
                    }
                }
                Sign::Words(words, colour) => {
                    let height = (size * 0.34).clamp(13.0, 22.0).round();
                    let at = rect.center_top() - vec2(0.0, share * height * 3.2);
                    skin::outlined(
                        painter,
                        at,
                        words,
                        skin::fixed(height),
                        colour.gamma_multiply(fading),
                    );
                }
            }
        }
    }
}
