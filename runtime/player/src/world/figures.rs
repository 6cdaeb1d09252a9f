//! The sprites on the map: what lies, what stands and what flies, in that order.

use std::f32::consts::{FRAC_PI_2, PI};
use std::time::Duration;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use tilesaga_project::{Facing, Name, Point, STAND, Sprite, WALK};
use tilesaga_scene::sprite_quad;
use tilesaga_sim::{Actor, ActorId, Body, Game, Stride};

use super::motion::heading;
use super::{OVERHANG, Standing, World};
use crate::canvas::{Batch, Textures, corner, middle, tile};
use crate::skin;

/// A sprite with a clip of this pose shows it as a corpse. Any other is laid on its side.
const DEAD: &str = "dead";
/// Of a pile, so many kinds of item are drawn.
const PILE_TOP: usize = 3;

/// The depth of what lies flat, which is behind all that stands.
const FLAT: f32 = f32::MIN;

struct Figure<'a> {
    sprite: Option<&'a Sprite>,
    /// The middle of its tile, in tiles.
    at: Pos2,
    pose: &'a str,
    facing: Facing,
    tint: Color32,
    /// Light that is added to it, and how strongly.
    glow: Option<(Color32, f32)>,
    /// With this, it is centred on its tile and turned clockwise by so many radians.
    turn: Option<f32>,
    /// Without a sprite it is a dot of this colour, or else unseen.
    stand_in: Option<Color32>,
}

/// What an actor looks like: as its object says, or else as its creature does.
pub fn sprite_of<'a>(game: &'a Game, actor: &'a Actor) -> Option<&'a Name> {
    game.prop_of(actor)
        .and_then(|prop| prop.state().sprite.as_ref())
        .or(actor.creature().sprite.as_ref())
}

impl<'a> World<'a> {
    fn figure(&self, sprite: Option<&Name>, at: Pos2) -> Figure<'a> {
        Figure {
            sprite: sprite.and_then(|name| self.game.rules().project.sprites.get(name)),
            at,
            pose: STAND,
            facing: Facing::Down,
            tint: skin::UNTINTED,
            glow: None,
            turn: None,
            stand_in: None,
        }
    }

    /// The colour in which a body flashes just now, and how strongly.
    pub(super) fn flash_of(&self, body: Body) -> Option<(Color32, f32)> {
        let (colour, span) = self.motion.flashes.get(&body)?;
        Some((*colour, 1.0 - span.during(self.now)?.powi(2)))
    }

    /// Topples a figure, if it has only just died, and leaves it lying.
    fn felled(&self, figure: Figure<'a>, tile: Point) -> Figure<'a> {
        let fall = self.motion.falls.get(&tile);
        let share = fall.map_or(1.0, |span| span.share(self.now));
        let has_pose =
            figure.sprite.is_some_and(|sprite| sprite.clips.iter().any(|clip| clip.pose == DEAD));
        Figure {
            pose: if share > 0.0 { DEAD } else { STAND },
            tint: skin::UNTINTED.lerp_to_gamma(skin::CORPSE, share),
            glow: fall
                .and_then(|span| span.during(self.now))
                .map(|share| (skin::HIT_FLASH, 1.0 - share)),
            turn: (!has_pose && share > 0.0).then_some(FRAC_PI_2 * share * share),
            ..figure
        }
    }

    fn lying(&self) -> Vec<Figure<'a>> {
        let (game, area) = (self.game, self.area.grown(2));
        let shows = |at: Point| area.contains(at) && self.sight.knows(at);
        let corpses = game.corpses().filter(|corpse| shows(corpse.position)).map(|corpse| {
            let own =
                corpse.sprite.as_ref().and_then(|id| Some(&game.rules().sprites.get(id)?.name));
            let sprite =
                own.or_else(|| game.rules().creatures.get(&corpse.creature)?.sprite.as_ref());
            self.felled(self.figure(sprite, middle(corpse.position)), corpse.position)
        });
        let piles =
            game.piles_within(area).filter(|(at, _)| shows(*at)).flat_map(|(at, stacks)| {
                let spread = stacks.len().min(PILE_TOP) as f32 - 1.0;
                (0u8..).zip(stacks).take(PILE_TOP).map(move |(place, (item, _))| {
                    let offset = vec2(0.16, 0.06) * (f32::from(place) - spread / 2.0);
                    Figure {
                        stand_in: Some(skin::GOLD),
                        ..self.figure(item.sprite.as_ref(), middle(at) + offset)
                    }
                })
            });
        let fuses = game.fuses().filter(|(at, _)| shows(*at)).map(|(at, sprite)| Figure {
            // It throbs with game time, so that a waiting game needs no frames.
            glow: Some((skin::HIT_FLASH, 0.3 + 0.25 * (self.tick / 35.0).sin() as f32)),
            ..self.figure(Some(sprite), middle(at))
        });
        corpses.chain(piles).chain(fuses).collect()
    }

    fn actor(&self, &Standing { id, actor, at, glide }: &Standing<'a>) -> Figure<'a> {
        let (game, body) = (self.game, Body::Actor(id));
        let lunge = self.motion.lunges.get(&id).and_then(|span| span.during(self.now));
        let ahead = corner(actor.heading.offset()).to_vec2();
        let at = at + ahead * lunge.map_or(0.0, |share| 0.3 * (share * PI).sin());
        let effect = actor.effects().filter_map(|id| game.rules().effects.get(id)).last();
        let tint = effect.map_or(skin::UNTINTED, |effect| {
            skin::UNTINTED.lerp_to_gamma(skin::colour(effect.colour), 0.7)
        });
        let entered = self.motion.entrances.get(&body).map_or(1.0, |span| span.share(self.now));
        let figure = Figure {
            pose: if glide.is_some() {
                WALK
            } else {
                game.prop_of(actor).map_or(STAND, |prop| game.bearing(prop).0)
            },
            facing: glide.and_then(|glide| glide.facing(self.now)).unwrap_or(actor.heading.into()),
            tint: tint.gamma_multiply(entered),
            glow: self.flash_of(body).or(effect.map(|effect| (skin::colour(effect.colour), 0.2))),
            stand_in: Some(if game.is_hostile(actor) { skin::BLOOD } else { skin::STEEL }),
            ..self.figure(sprite_of(game, actor), at)
        };
        let has_fallen = id == ActorId::HERO && actor.health == 0 && game.outcome().is_some();
        if has_fallen { self.felled(figure, actor.position) } else { figure }
    }

    fn walker(&self, stride: Stride<'a>) -> Figure<'a> {
        let is_moving = self.is_ticking || self.motion.walkers_are_moving(self.now);
        // Its feet are on its point, where an actor's are some way below the middle of its tile.
        let at = self.motion.walker(&stride, self.tick, self.now) - vec2(0.0, 0.3);
        Figure {
            pose: if is_moving && stride.heading.is_some() { WALK } else { STAND },
            facing: stride.heading.map_or(Facing::Down, Into::into),
            glow: self.flash_of(Body::Walker(stride.id)),
            stand_in: Some(skin::INK),
            ..self.figure(stride.sprite, at)
        }
    }

    /// From the back to the front.
    fn on_the_ground(&self) -> Vec<Figure<'a>> {
        let game = self.game;
        // One that walks in a cutscene is where it is going, which can be anywhere.
        let is_moving = self.motion.moves_objects(self.now);
        let area = if is_moving { game.map().area() } else { self.area.grown(OVERHANG) };
        let props = game.props_within(area).into_iter().map(|prop| {
            let glide = self.motion.of_object(&prop.id, prop.position, self.now);
            (prop, glide, glide.map_or(middle(prop.position), |glide| glide.at(self.now)))
        });
        let shows = |at: Point| self.area.grown(OVERHANG).contains(at) && self.sight.knows(at);
        let props = props.filter(|(.., at)| shows(tile(*at))).map(|(prop, glide, at)| {
            let (pose, facing) = game.bearing(prop);
            let pose = if glide.is_some() { WALK } else { pose };
            let facing = glide.and_then(|glide| glide.facing(self.now)).unwrap_or(facing);
            let figure = self.figure(prop.state().sprite.as_ref(), at);
            let is_tall =
                figure.sprite.is_some_and(|sprite| sprite.frame_height > game.map().tile_height);
            let figure = Figure { pose, facing, ..figure };
            // What can be walked over is behind whoever stands there.
            match (prop.state().solid, is_tall) {
                (true, _) => (figure.at.y, figure),
                (false, true) => (figure.at.y - 0.5, figure),
                (false, false) => (FLAT, figure),
            }
        });
        let walkers =
            game.walkers_within(self.area.grown(2)).filter(|stride| self.sight.sees(stride.tile));
        let living = walkers
            .map(|stride| self.walker(stride))
            .chain(self.actors.iter().map(|each| self.actor(each)));
        let lying = self.lying().into_iter().map(|figure| (FLAT, figure));
        let mut figures: Vec<_> =
            props.chain(lying).chain(living.map(|figure| (figure.at.y, figure))).collect();
        // Each change of sheet costs a draw call, so the figures of one strip of the screen go by sprite.
        let strips = (self.camera.tile_size().y / 12.0).ceil();
        figures.sort_by_cached_key(|(depth, figure)| {
            let sheet = figure.sprite.filter(|_| *depth != FLAT).map(std::ptr::from_ref);
            ((depth * strips).floor() as i32, sheet)
        });
        figures.into_iter().map(|(_, figure)| figure).collect()
    }

    fn flying(&self) -> Vec<Figure<'a>> {
        let moving: Vec<_> = self.motion.flights(self.now).collect();
        let hanging = self.game.missiles().filter(|(serial, missile, _)| {
            self.area.contains(missile.position()) && moving.iter().all(|(each, ..)| each != serial)
        });
        let hanging = hanging.map(|(_, missile, sprite)| {
            (sprite, middle(missile.position()), heading(missile.from, missile.aim))
        });
        let moving = moving.iter().map(|(serial, flight, at)| {
            let missile = self.game.missiles().find(|(each, ..)| each == serial);
            let (from, to) =
                missile.map_or((flight.from, flight.to), |(_, each, _)| (each.from, each.aim));
            (flight.sprite.as_ref(), *at, heading(from, to))
        });
        let seen = moving.chain(hanging).filter(|(_, at, _)| self.sight.sees(tile(*at)));
        let figure = |(sprite, at, way): (_, _, Vec2)| Figure {
            turn: Some(way.angle()),
            stand_in: Some(skin::GOLD),
            ..self.figure(sprite, at)
        };
        seen.map(figure).collect()
    }

    pub(super) fn paint_figures(&self, painter: &Painter, textures: &mut Textures) {
        let (mut batch, scale) = (Batch::new(painter, textures), self.camera.scale);
        let (mut dots, mut next_change) = (Vec::new(), u64::MAX);
        for figure in self.on_the_ground().into_iter().chain(self.flying()) {
            let frame = figure.sprite.and_then(|sprite| {
                sprite_quad(self.stage.art, sprite, figure.pose, figure.facing, self.milliseconds())
            });
            let place = self.camera.to_screen(figure.at);
            let Some((quad, change)) = frame else {
                let radius = self.camera.tile_size().min_elem() * 0.25;
                dots.extend(figure.stand_in.into_iter().flat_map(|colour| {
                    let colour = figure
                        .glow
                        .map_or(colour, |(glow, share)| colour.lerp_to_gamma(glow, share));
                    [
                        Shape::circle_filled(place, radius, colour),
                        Shape::circle_stroke(place, radius, Stroke::new(1.5, skin::NIGHT)),
                    ]
                }));
                continue;
            };
            next_change = next_change.min(change.unwrap_or(u64::MAX));
            let origin = match figure.turn {
                Some(_) => {
                    place - corner(quad.target.min + quad.target.end).to_vec2() * scale / 2.0
                }
                None => place + vec2(0.0, self.camera.tile_size().y / 2.0),
            };
            let mut add = |tint| {
                batch.add(quad, origin, scale, tint);
                figure.turn.into_iter().for_each(|radians| batch.turn_last(radians));
            };
            match figure.glow {
                None => add(figure.tint),
                Some((colour, share)) => {
                    add(figure.tint * skin::UNTINTED.lerp_to_gamma(colour, share * 0.7));
                    add(colour.gamma_multiply(share * 0.6).additive());
                }
            }
        }
        drop(batch);
        painter.extend(dots);
        if next_change < u64::MAX {
            painter.ctx().request_repaint_after(Duration::from_millis(next_change));
        }
    }

    /// The point just over an actor's head, on the screen.
    pub(super) fn crown(&self, standing: &Standing<'_>) -> Pos2 {
        let height =
            self.figure(sprite_of(self.game, standing.actor), standing.at).sprite.map(|sprite| {
                sprite.anchor.map_or(f32::from(sprite.frame_height), |anchor| anchor.y as f32)
            });
        let feet = self.camera.to_screen(standing.at + vec2(0.0, 0.5));
        feet - vec2(0.0, height.unwrap_or(self.camera.cell.y) * self.camera.scale)
    }
}
