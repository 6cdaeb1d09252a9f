//! The cursor with which a blow, a shot, a throw or a button is aimed.

use egui::{Key, Painter, Stroke};
use tilesaga_project::{Action, Direction, Id, Point};
use tilesaga_sim::{ActorId, Game};

use super::keys::{Order, Press};
use crate::canvas::{Camera, middle};
use crate::hud::bar;
use crate::skin;
use crate::world::is_in_sight;

/// Moves the cursor to the next hostile.
pub const NEXT_TARGET: Key = Key::N;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Attack,
    Shoot,
    Throw(Id),
    Press(Id),
}

impl Purpose {
    pub fn action(&self, game: &Game, at: Point) -> Action {
        let hero = game.hero();
        match self {
            Self::Attack => {
                let way = Direction::along(hero.position.toward(at, 1) - hero.position);
                Action::Attack(way.unwrap_or(hero.heading))
            }
            Self::Shoot => Action::Shoot(at),
            Self::Throw(item) => Action::Throw(item.clone(), at),
            Self::Press(button) => Action::Press(button.clone(), Some(at)),
        }
    }
}

pub struct Aim {
    pub purpose: Purpose,
    pub cursor: Point,
    /// Whom the cursor stays on, while the real-time clock runs.
    target: Option<ActorId>,
    pub is_by_pointer: bool,
}

impl Aim {
    /// It starts on the nearest hostile, or else on the tile ahead.
    pub fn new(game: &Game, purpose: Purpose) -> Self {
        let ahead = game.hero().position + game.hero().heading.offset();
        let mut aim = Self {
            purpose,
            cursor: game.map().area().nearest(ahead),
            target: None,
            is_by_pointer: false,
        };
        aim.next_target(game);
        aim
    }

    fn next_target(&mut self, game: &Game) {
        let hostiles = game.hostiles_in_view();
        let after = hostiles.iter().skip_while(|(id, _)| Some(*id) != self.target).skip(1);
        self.target = after.chain(&hostiles).next().map(|(id, _)| *id);
        self.is_by_pointer = false;
        self.follow(game);
    }

    /// Keeps the cursor on its target, and a blow within reach.
    pub fn follow(&mut self, game: &Game) {
        let target = self.target.and_then(|id| game.actor(id)).map(|actor| actor.position);
        self.cursor = target.filter(|at| is_in_sight(game, *at)).unwrap_or(self.cursor);
        if self.purpose == Purpose::Attack {
            self.cursor = game.hero().position.toward(self.cursor, 1);
        }
    }

    pub fn point_at(&mut self, game: &Game, tile: Point, is_by_pointer: bool) {
        (self.cursor, self.target, self.is_by_pointer) =
            (game.map().area().nearest(tile), None, is_by_pointer);
        self.follow(game);
    }

    /// Tells whether the key lets fly. The one that began the aiming does, as well as Enter.
    pub fn press(&mut self, game: &Game, press: Press) -> bool {
        if let Some(way) = press.way() {
            let from =
                if self.purpose == Purpose::Attack { game.hero().position } else { self.cursor };
            self.point_at(game, from + way.offset(), false);
        } else if press.is(NEXT_TARGET) {
            self.next_target(game);
        }
        press.confirms()
            || match &self.purpose {
                Purpose::Attack => press.orders(Order::Attack),
                Purpose::Shoot => press.orders(Order::Shoot),
                Purpose::Throw(_) => press.orders(Order::Throw),
                Purpose::Press(id) => {
                    let key = game.rules().buttons.get(id).and_then(|button| bar::key(button));
                    key.is_some_and(|key| press.is(key))
                }
            }
    }

    /// What is being aimed, in words.
    pub fn title(&self, game: &Game) -> String {
        let rules = game.rules();
        let title = match &self.purpose {
            Purpose::Attack => Some("Attack".into()),
            Purpose::Shoot => game.hero_shot().map(|attack| match &attack.ammunition {
                Some(item) => format!("Shoot: {} ({} left)", attack.name, game.story().count(item)),
                None => format!("Shoot: {}", attack.name),
            }),
            Purpose::Throw(item) => {
                rules.items.get(item).map(|item| format!("Throw: {}", item.name))
            }
            Purpose::Press(id) => rules.buttons.get(id).map(|button| bar::label(game, button)),
        };
        title.unwrap_or_default()
    }

    /// The tiles that a missile would fly over, up to whoever is seen to be in its way.
    fn path(&self, game: &Game) -> Option<Vec<Point>> {
        let (from, aim) = (game.hero().position, self.cursor);
        let range = match &self.purpose {
            Purpose::Shoot => game.hero_shot()?.range_toward(from, aim),
            Purpose::Throw(item) => {
                from.steps_to(aim).min(game.rules().items.get(item)?.throw_range.into())
            }
            Purpose::Attack | Purpose::Press(_) => return None,
        };
        let mut path = game.flight_path(from, aim, range);
        let stop =
            path.iter().position(|at| game.actor_at(*at).is_some() && is_in_sight(game, *at));
        path.truncate(stop.map_or(usize::MAX, |stop| stop + 1));
        Some(path)
    }

    /// Paints the flight, and tells whether it gets as far as the cursor.
    pub fn paint_path(&self, painter: &Painter, game: &Game, camera: Camera) -> bool {
        let Some(path) = self.path(game) else { return true };
        let radius = (camera.tile_size().min_elem() * 0.08).max(2.5);
        for at in &path {
            painter.rect_filled(
                camera.tile_rect(*at).shrink(1.5),
                3,
                skin::GOLD.gamma_multiply(0.18),
            );
            if *at == self.cursor {
                continue;
            }
            let radius = if path.last() == Some(at) { radius * 1.6 } else { radius };
            painter.circle(
                camera.to_screen(middle(*at)),
                radius,
                skin::GOLD,
                Stroke::new(1.0, skin::NIGHT),
            );
        }
        path.contains(&self.cursor)
    }
}
