//! Turns keys and clicks into the player's actions.

use egui::{Event, InputState, Key};
use tilesaga_project::{Action, Direction, Point};
use tilesaga_sim::Game;

use crate::motion::TURN;

const WALKING_KEYS: [(Key, Direction); 12] = [
    (Key::ArrowUp, Direction::North),
    (Key::W, Direction::North),
    (Key::ArrowRight, Direction::East),
    (Key::D, Direction::East),
    (Key::ArrowDown, Direction::South),
    (Key::S, Direction::South),
    (Key::ArrowLeft, Direction::West),
    (Key::A, Direction::West),
    (Key::Home, Direction::NorthWest),
    (Key::PageUp, Direction::NorthEast),
    (Key::End, Direction::SouthWest),
    (Key::PageDown, Direction::SouthEast),
];

/// A key must be held this many seconds before it repeats, so that a tap is one step.
const HOLD: f64 = 0.19;

/// The keys pressed in this frame, in order, without those that repeat or are shortcuts.
pub fn presses(input: &InputState) -> Vec<Key> {
    let press = |event: &Event| match event {
        Event::Key { key, pressed: true, repeat: false, modifiers, .. }
            if !modifiers.command && !modifiers.alt =>
        {
            Some(*key)
        }
        _ => None,
    };
    input.events.iter().filter_map(press).collect()
}

#[derive(Default)]
pub struct Controls {
    /// When the next step of a held key or a walk is due.
    next_step: Option<f64>,
    walk: Option<Walk>,
}

/// The way to a tile that was clicked.
struct Walk {
    goal: Point,
    hostiles_in_view: usize,
    has_begun: bool,
}

fn hostiles_in_view(game: &Game) -> usize {
    game.actors()
        .filter(|(_, actor)| game.view().sees(actor.position) && game.is_hostile(actor))
        .count()
}

/// A diagonal step, then its two halves, so that the player slides along a wall.
fn attempts(offset: Point) -> Vec<Action> {
    [offset, Point::new(offset.x, 0), Point::new(0, offset.y)]
        .into_iter()
        .filter_map(Direction::along)
        .map(Action::Step)
        .collect()
}

fn held(input: &InputState) -> Point {
    let down =
        WALKING_KEYS.iter().filter(|(key, _)| input.key_down(*key) && !input.modifiers.command);
    down.fold(Point::default(), |sum, (_, direction)| sum + direction.offset())
}

/// Each method gives actions to try in order, until one can be taken.
impl Controls {
    pub fn stop(&mut self) {
        *self = Self::default();
    }

    pub fn is_walking(&self) -> bool {
        self.next_step.is_some()
    }

    pub fn press(&mut self, key: Key, now: f64) -> Vec<Action> {
        match (key, WALKING_KEYS.iter().find(|(each, _)| *each == key)) {
            // A second key joins the walk at its next step, which makes that a diagonal.
            (_, Some(_)) if self.walk.is_none() && self.next_step.is_some() => Vec::new(),
            (_, Some((_, direction))) => {
                *self = Self { next_step: Some(now + HOLD), walk: None };
                vec![Action::Step(*direction)]
            }
            (Key::Space | Key::Period, _) => vec![Action::Wait],
            (Key::Enter | Key::E, _) => vec![Action::Interact],
            _ => Vec::new(),
        }
    }

    /// Ends a keyboard walk once no key is held, so that each tap is a step of its own.
    pub fn notice_release(&mut self, input: &InputState) {
        if self.walk.is_none() && !WALKING_KEYS.iter().any(|(key, _)| input.key_down(*key)) {
            self.stop();
        }
    }

    pub fn click(&mut self, game: &Game, tile: Point, now: f64) -> Vec<Action> {
        if tile == game.hero().position {
            return vec![if game.can_interact_with(tile) {
                Action::Interact
            } else {
                Action::Wait
            }];
        }
        let walk = Walk { goal: tile, hostiles_in_view: hostiles_in_view(game), has_begun: false };
        *self = Self { next_step: Some(now), walk: Some(walk) };
        Vec::new()
    }

    /// The next step of a held key or a walk, if it is due.
    pub fn repeat(&mut self, game: &Game, input: &InputState) -> Vec<Action> {
        let Some(due) = self.next_step.filter(|due| *due <= input.time) else { return Vec::new() };
        self.next_step = Some((due + TURN).max(input.time));
        let Some(walk) = &mut self.walk else { return attempts(held(input)) };
        let hostiles = hostiles_in_view(game);
        let is_alarmed =
            std::mem::replace(&mut walk.has_begun, true) && hostiles > walk.hostiles_in_view;
        walk.hostiles_in_view = hostiles;
        let way = game.way_to(walk.goal);
        let greets = way.len() == 1
            && game.can_interact_with(walk.goal)
            && game.actor_at(walk.goal).is_some_and(|(_, actor)| !game.is_hostile(actor));
        if way.len() <= 1 || is_alarmed {
            self.stop();
        }
        let step = way
            .first()
            .filter(|_| !is_alarmed)
            .map(|direction| if greets { Action::Interact } else { Action::Step(*direction) });
        step.into_iter().collect()
    }
}
