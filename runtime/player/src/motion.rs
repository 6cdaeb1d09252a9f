//! Animates what has already happened. Nothing here feeds back into the game.

use egui::Pos2;
use foldhash::HashMap;
use tilesaga_project::Point;
use tilesaga_sim::{ActorId, Happening};

use crate::canvas::corner;

/// The seconds in which one turn is shown.
pub const TURN: f64 = 0.14;
const FLASH: f64 = 0.2;
const FLOAT: f64 = 0.8;

/// A number that rises from whoever was hit.
pub struct Number {
    pub at: Point,
    pub damage: u16,
    pub is_hero: bool,
    began: f64,
}

#[derive(Default)]
pub struct Motion {
    /// The tiles through which each actor went in the last turn.
    paths: HashMap<ActorId, Vec<Pos2>>,
    began: f64,
    hit_at: HashMap<ActorId, f64>,
    numbers: Vec<Number>,
}

impl Motion {
    /// Begins to show a turn. Whoever is still gliding goes on from where they are.
    pub fn show(&mut self, happenings: &[Happening], now: f64) {
        let gliding = self
            .paths
            .iter()
            .filter_map(|(id, path)| Some((*id, vec![self.glide(*id, now)?, *path.last()?])));
        self.paths = gliding.collect();
        self.began = now;
        self.hit_at.retain(|_, when| now - *when < FLASH);
        self.numbers.retain(|number| now - number.began < FLOAT);
        let mut moved = Vec::new();
        for happening in happenings {
            match happening {
                Happening::Moved { actor, from, to } => {
                    let path = self.paths.entry(*actor).or_insert_with(|| vec![corner(*from)]);
                    if !moved.contains(actor) {
                        moved.push(*actor);
                        path.truncate(1);
                    }
                    path.push(corner(*to));
                }
                Happening::Hit { target, damage, .. } => {
                    self.hit_at.extend(target.body.actor().map(|actor| (actor, now)));
                    self.numbers.push(Number {
                        at: target.at,
                        damage: *damage,
                        is_hero: target.body == tilesaga_sim::Body::HERO,
                        began: now,
                    });
                }
                Happening::Arrived => *self = Self::default(),
                _ => {}
            }
        }
    }

    /// Where an actor is drawn, in tiles, while it is on its way.
    pub fn glide(&self, actor: ActorId, now: f64) -> Option<Pos2> {
        let path = self.paths.get(&actor)?;
        let along = ((now - self.began).max(0.0) / TURN * (path.len() - 1) as f64) as f32;
        Some(path.get(along as usize)?.lerp(*path.get(along as usize + 1)?, along.fract()))
    }

    pub fn is_flashing(&self, actor: ActorId, now: f64) -> bool {
        self.hit_at.get(&actor).is_some_and(|when| now - when < FLASH)
    }

    /// Each number, with how far it has risen from 0 to 1.
    pub fn numbers(&self, now: f64) -> impl Iterator<Item = (&Number, f32)> {
        self.numbers
            .iter()
            .map(move |number| (number, ((now - number.began) / FLOAT) as f32))
            .filter(|(_, risen)| *risen < 1.0)
    }

    pub fn is_playing(&self, now: f64) -> bool {
        (!self.paths.is_empty() && now - self.began < TURN) || self.numbers(now).next().is_some()
    }
}
