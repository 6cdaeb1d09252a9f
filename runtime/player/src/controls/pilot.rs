//! What the player keeps doing: walking while a key is held, or toward a tile that was clicked.

use egui::Key;
use tilesaga_project::{Action, Direction, Point};
use tilesaga_sim::{ActorId, Game};

use crate::session::Session;
use crate::world::is_in_sight;
use crate::world::motion::{Span, TURN};

/// A key must be held this many seconds before it repeats, so that a tap is one step. The first step
/// glides for just as long, and the walk has no halt in it.
const HOLD: f64 = 0.18;
/// Blows repeat more slowly than steps, so that each is seen.
const BLOW: f64 = 0.2;

enum Plan {
    /// The keys that are down, and the ways pressed since the last step, which count even if let go.
    Walk {
        held: Vec<(Key, Direction)>,
        tapped: Vec<Direction>,
    },
    Repeat(Key, Action),
    Travel(Trip),
}

struct Trip {
    goal: Point,
    /// Who was clicked, and may walk off.
    quarry: Option<ActorId>,
    known_hostiles: Vec<ActorId>,
    began: f64,
}

#[derive(Default)]
pub struct Pilot {
    plan: Option<Plan>,
    /// When the next step is due.
    due: f64,
    has_begun: bool,
}

/// The way that some keys add up to. On each axis the latest wins.
fn combined(ways: impl Iterator<Item = Direction>) -> Option<Direction> {
    let latest = |old, new| if new == 0 { old } else { new };
    let offsets = ways.map(Direction::offset);
    Direction::along(
        offsets.fold(Point::default(), |sum, way| {
            Point::new(latest(sum.x, way.x), latest(sum.y, way.y))
        }),
    )
}

fn has_hostile_at(game: &Game, at: Point) -> bool {
    game.actor_at(at).is_some_and(|(_, actor)| game.is_hostile(actor))
}

impl Trip {
    /// The next action, and whether it is the last.
    fn next(&mut self, session: &mut Session) -> Option<(Action, bool)> {
        let game = session.game();
        let hostiles = game.hostiles_in_view();
        if let Some((_, new)) = hostiles.iter().find(|(id, _)| !self.known_hostiles.contains(id)) {
            let words = format!("You stop: the {} comes into view.", new.creature().name);
            session.notify(words);
            return None;
        }
        if !game.is_real_time()
            && session.motion.hero_struck_at.is_some_and(|when| when >= self.began)
        {
            return None;
        }
        let quarry = self.quarry.and_then(|id| game.actor(id)).map(|actor| actor.position);
        self.goal = quarry.filter(|at| is_in_sight(game, *at)).unwrap_or(self.goal);
        let (here, goal) = (game.hero().position, self.goal);
        if here == goal {
            return game.can_interact_with(goal).then_some((Action::InteractAt(goal), true));
        }
        let way = *game.way_to(goal).first()?;
        let is_last = here + way.offset() == goal;
        let is_taken = game.floor().is_solid(goal) || game.actor_at(goal).is_some();
        if is_last && is_taken && !has_hostile_at(game, goal) && game.can_interact_with(goal) {
            return Some((Action::InteractAt(goal), true));
        }
        Some((Action::Step(way), is_last && is_taken || has_hostile_at(game, here + way.offset())))
    }
}

impl Pilot {
    fn begin(&mut self, plan: Plan, now: f64) {
        *self = Self { plan: Some(plan), due: now, has_begun: false };
    }

    pub fn stop(&mut self) {
        self.plan = None;
    }

    pub fn stop_travelling(&mut self) {
        self.plan.take_if(|plan| matches!(plan, Plan::Travel(_)));
    }

    pub fn is_active(&self) -> bool {
        self.plan.is_some()
    }

    /// The tile that a click has set off for.
    pub fn goal(&self) -> Option<Point> {
        if let Some(Plan::Travel(trip)) = &self.plan { Some(trip.goal) } else { None }
    }

    /// A second key joins the walk at its next step, which makes that a diagonal.
    pub fn walk(&mut self, session: &mut Session, key: Key, way: Direction) {
        match &mut self.plan {
            Some(Plan::Walk { held, tapped }) => {
                held.push((key, way));
                tapped.push(way);
            }
            _ => {
                self.begin(Plan::Walk { held: vec![(key, way)], tapped: vec![way] }, session.now())
            }
        }
        self.advance(session);
    }

    /// Takes an action now, and again for as long as its key is held.
    pub fn repeat(&mut self, session: &mut Session, key: Key, action: Action) {
        session.attempt(action.clone());
        *self = Self {
            plan: Some(Plan::Repeat(key, action)),
            due: session.now() + 2.0 * HOLD,
            has_begun: true,
        };
    }

    pub fn travel(&mut self, session: &Session, goal: Point) {
        let game = session.game();
        let trip = Trip {
            goal,
            quarry: game.actor_at(goal).filter(|_| is_in_sight(game, goal)).map(|(id, _)| id),
            known_hostiles: game.hostiles_in_view().into_iter().map(|(id, _)| id).collect(),
            began: session.now(),
        };
        self.begin(Plan::Travel(trip), session.now());
    }

    /// Ends what was held once no key is, so that each tap is a step of its own.
    pub fn keep_keys(&mut self, is_down: impl Fn(Key) -> bool) {
        self.plan.take_if(|plan| match plan {
            Plan::Walk { held, tapped } => {
                held.retain(|(key, _)| is_down(*key));
                held.is_empty() && tapped.is_empty()
            }
            Plan::Repeat(key, _) => !is_down(*key),
            Plan::Travel(_) => false,
        });
    }

    /// Takes the next step, if it is due.
    pub fn advance(&mut self, session: &mut Session) {
        let now = session.now();
        let Some(plan) = self.plan.as_mut().filter(|_| self.due <= now && !session.is_busy())
        else {
            return;
        };
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        // A step begins when it was due and not when its frame came, or the walk would stutter.
        let began = self.due.max(now - TURN / 2.0);
        let mut length = TURN;
        let goes_on = match plan {
            Plan::Walk { held, tapped } => {
                length = if is_first { HOLD } else { TURN };
                let way = combined(held.iter().map(|(_, way)| *way).chain(tapped.drain(..)));
                way.is_some_and(|way| step(session, way, is_first, began, &mut length))
            }
            Plan::Repeat(_, action) => {
                session.act(action.clone(), Span::new(began, length)).is_ok()
            }
            Plan::Travel(trip) => trip.next(session).is_some_and(|(action, is_last)| {
                let here = session.game().hero().position;
                let is_done = session.act(action, Span::new(began, length)).is_ok();
                is_done && !is_last && session.game().hero().position != here
            }),
        };
        // On the real-time clock, the game itself says when the player can act again.
        let is_paced = !session.game().is_real_time() || length == HOLD;
        self.due = if is_paced { began + length } else { now };
        if !goes_on {
            self.stop();
        }
    }
}

/// A step by the keys. One that is held slides along a wall. Tells whether to go on, which it does not
/// after using something: a lever would be pulled to and fro.
fn step(
    session: &mut Session,
    way: Direction,
    is_first: bool,
    began: f64,
    length: &mut f64,
) -> bool {
    let (here, offset) = (session.game().hero().position, way.offset());
    let ways = [offset, Point::new(offset.x, 0), Point::new(0, offset.y)].map(Direction::along);
    for way in ways.into_iter().flatten() {
        let is_blow = has_hostile_at(session.game(), here + way.offset());
        match session.act(Action::Step(way), Span::new(began, *length)) {
            Ok(()) if is_blow => *length = BLOW,
            Ok(()) => return session.game().hero().position != here,
            Err(refusal) if is_first => session.notify(refusal),
            Err(_) => continue,
        }
        break;
    }
    true
}
