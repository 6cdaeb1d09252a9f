//! Draws the map and all who are on it.

use std::time::Duration;

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, vec2};
use tilesaga_project::{Area, Attribute, Facing, Name, Point, STAND, WALK};
use tilesaga_scene::{Stage, sprite_quad};
use tilesaga_sim::{Actor, ActorId, Game};

use crate::canvas::{Batch, Camera, Textures, corner, paint_layer};
use crate::motion::Motion;
use crate::{fonts, skin};

/// How bright a tile is that was seen before, beside the map's ambient light.
const REMEMBERED: f32 = 0.55;

pub struct World<'a> {
    pub game: &'a Game,
    pub stage: Stage<'a>,
    pub motion: &'a Motion,
    pub camera: Camera,
    pub now: f64,
}

/// A sprite on the map.
struct Figure<'a> {
    sprite: Option<&'a Name>,
    at: Pos2,
    pose: &'a str,
    facing: Facing,
    tint: Color32,
}

impl<'a> World<'a> {
    pub fn paint(&self, painter: &Painter, textures: &mut Textures) {
        let on_map = painter.with_clip_rect(self.camera.rect(self.stage.map.area()));
        self.paint_layers(&on_map, textures, false);
        self.paint_figures(painter, textures);
        self.paint_layers(&on_map, textures, true);
        if self.stage.map.fog {
            self.paint_darkness(painter);
        }
        self.paint_wounds(painter);
    }

    fn milliseconds(&self) -> u64 {
        (self.now * 1000.0) as u64
    }

    fn paint_layers(&self, painter: &Painter, textures: &mut Textures, above_creatures: bool) {
        for (_, layer) in self
            .stage
            .layers(above_creatures)
            .filter(|(index, _)| self.game.ground().layers().has(*index))
        {
            paint_layer(
                painter,
                textures,
                self.stage,
                layer,
                self.camera,
                Some(self.milliseconds()),
            );
        }
    }

    fn position(&self, id: ActorId, actor: &Actor) -> Pos2 {
        self.motion.glide(id, self.now).unwrap_or(corner(actor.position))
    }

    fn actors_in_sight(&self) -> impl Iterator<Item = (ActorId, &'a Actor)> {
        self.game
            .actors()
            .filter(|(_, actor)| !self.stage.map.fog || self.game.view().sees(actor.position))
    }

    fn figure_of(&self, id: ActorId, actor: &'a Actor) -> Figure<'a> {
        let prop = self.game.prop_of(actor);
        Figure {
            sprite: prop
                .and_then(|prop| prop.state().sprite.as_ref())
                .or_else(|| actor.creature().sprite.as_ref()),
            at: self.position(id, actor),
            pose: if self.motion.glide(id, self.now).is_some() {
                WALK
            } else {
                prop.map_or(STAND, |prop| self.game.bearing(prop).0)
            },
            facing: actor.heading.into(),
            tint: if self.motion.is_flashing(id, self.now) {
                skin::HIT_FLASH
            } else {
                Color32::WHITE
            },
        }
    }

    fn paint_figures(&self, painter: &Painter, textures: &mut Textures) {
        let game = self.game;
        let corpses = game.corpses().map(|corpse| {
            let sprite = game
                .rules()
                .creatures
                .get(&corpse.creature)
                .and_then(|creature| creature.sprite.as_ref());
            Figure {
                sprite,
                at: corner(corpse.position),
                pose: "dead",
                facing: Facing::Down,
                tint: skin::CORPSE,
            }
        });
        let props = game.props().filter(|prop| prop.state().creature.is_none()).map(|prop| {
            let (pose, facing) = game.bearing(prop);
            Figure {
                sprite: prop.state().sprite.as_ref(),
                at: corner(prop.position),
                pose,
                facing,
                tint: Color32::WHITE,
            }
        });
        let mut standing: Vec<_> = props
            .chain(self.actors_in_sight().map(|(id, actor)| self.figure_of(id, actor)))
            .collect();
        standing.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
        let shown = self.camera.visible(painter.clip_rect()).grown(8);
        let mut batch = Batch::new(painter, textures);
        for figure in corpses
            .chain(standing)
            .filter(|figure| shown.contains(Point::new(figure.at.x as i32, figure.at.y as i32)))
        {
            let sprite = figure.sprite.and_then(|name| game.rules().project.sprites.get(name));
            let Some((quad, change)) = sprite.and_then(|sprite| {
                sprite_quad(self.stage.art, sprite, figure.pose, figure.facing, self.milliseconds())
            }) else {
                continue;
            };
            batch.add(
                quad,
                self.camera.to_screen(figure.at + vec2(0.5, 1.0)),
                self.camera.scale,
                figure.tint,
            );
            change.into_iter().for_each(|milliseconds| {
                painter.ctx().request_repaint_after(Duration::from_millis(milliseconds))
            });
        }
    }

    fn brightness(&self, at: Point, eye: Pos2, reach: f32) -> f32 {
        let ambient = f32::from(self.stage.map.ambient.min(100)) / 100.0;
        match (self.game.view().sees(at), self.game.has_seen(at)) {
            (true, _) => {
                egui::lerp(1.0..=ambient, (corner(at).distance(eye) / reach).min(1.0).powi(2))
            }
            (false, true) => ambient * REMEMBERED,
            (false, false) => 0.0,
        }
    }

    /// One vertex in the middle of each tile, so that light fades smoothly between them.
    fn paint_darkness(&self, painter: &Painter) {
        let area = self.camera.visible(painter.clip_rect()).within(self.stage.map.area()).grown(1);
        let hero = self.game.hero();
        let (eye, reach) = (
            self.position(ActorId::HERO, hero),
            f32::from(hero.attribute(Attribute::Sight).max(1)),
        );
        let mut mesh = Mesh::default();
        for at in area.points() {
            let brightness = self.brightness(self.stage.map.area().nearest(at), eye, reach);
            mesh.colored_vertex(
                self.camera.tile_rect(at).center(),
                skin::NIGHT.gamma_multiply(1.0 - brightness),
            );
        }
        let width = area.width() as u32;
        for Point { x, y } in
            Area::sized(Point::default(), area.width() - 1, area.height() - 1).points()
        {
            let first = y as u32 * width + x as u32;
            mesh.add_triangle(first, first + 1, first + width);
            mesh.add_triangle(first + 1, first + width, first + width + 1);
        }
        painter.add(mesh);
    }

    fn paint_wounds(&self, painter: &Painter) {
        let size = self.camera.tile_size();
        for (id, actor) in self.actors_in_sight().filter(|(id, actor)| {
            *id != ActorId::HERO && actor.health < actor.attribute(Attribute::Health)
        }) {
            let bar = Rect::from_center_size(
                self.camera.to_screen(self.position(id, actor) + vec2(0.5, 0.0)),
                vec2(size.x * 0.6, 4.0),
            );
            painter.rect_filled(bar.expand(1.0), 2, skin::NIGHT);
            painter.rect_filled(
                bar.with_max_x(
                    bar.left()
                        + bar.width() * f32::from(actor.health)
                            / f32::from(actor.attribute(Attribute::Health)),
                ),
                2,
                skin::BLOOD,
            );
        }
        for (number, risen) in self.motion.numbers(self.now) {
            let at =
                self.camera.tile_rect(number.at).center_top() - vec2(0.0, risen * size.y * 0.6);
            let colour = if number.is_hero { skin::HIT_FLASH } else { skin::INK };
            for (offset, colour) in [(vec2(1.5, 1.5), skin::NIGHT), (vec2(0.0, 0.0), colour)] {
                painter.text(
                    at + offset,
                    Align2::CENTER_CENTER,
                    number.damage,
                    fonts::strong(20.0),
                    colour.gamma_multiply(1.0 - risen.powi(3)),
                );
            }
        }
    }
}
