//! How creatures find their way: by a plan that they keep, in a straight line, or else by a search.

use serde::{Deserialize, Serialize};
use tilesaga_project::{Direction, HookKind, Point, Ticks};

use super::{Actor, ActorId, Game};
use crate::path::{self, Search};

/// How far ahead a straight line must be open to be taken.
const LOOK_AHEAD: u32 = 8;
/// How many tiles a first search looks at. Each that runs out doubles it for the next, so many times.
const EFFORT: u32 = 400;
const MOST_DOUBLINGS: u8 = 5;
/// A way that gets this many steps nearer will do.
const ENOUGH: u32 = 12;
/// A plan holds until its goal has moved by one part in so many of the way.
const SLACK: u32 = 6;
/// Going through another creature means waiting for it, which is worth a detour of this many steps.
const CROWDING: u32 = 6;
/// How many tiles all searches may look at in a turn, near the player and again elsewhere.
const CREDIT: u32 = 6000;
const NEAR: u32 = 16;
/// How many tiles the search for the player's way to a click looks at.
const HERO_EFFORT: u32 = 20_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Plan {
    /// The last is next.
    steps: Vec<Direction>,
    /// Where the next step starts.
    from: Point,
    goal: Point,
    /// How many turns it lets pass before it searches again.
    rest: u8,
    doublings: u8,
}

/// What searches have cost lately, so that no turn costs much more than another.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Credit {
    turn: u64,
    /// Far from the player, and near.
    spent: [u32; 2],
}

impl Credit {
    fn account(&mut self, now: u64, is_near: bool) -> &mut u32 {
        let turn = now / u64::from(Ticks::TURN.0);
        let turns = turn.saturating_sub(std::mem::replace(&mut self.turn, turn)).min(1000) as u32;
        self.spent = self.spent.map(|spent| spent.saturating_sub(turns * CREDIT));
        &mut self.spent[usize::from(is_near)]
    }
}

impl Game {
    /// Takes a step on the way to a tile, if there is one to take.
    pub(super) fn approach(&mut self, id: ActorId, goal: Point) {
        let Some(actor) = self.state.world.cast.get_mut(id).filter(|actor| actor.position != goal)
        else {
            return;
        };
        let mut plan = std::mem::take(&mut actor.mind.plan);
        let direction = self.way_on(id, &mut plan, goal);
        if let Some(actor) = self.state.world.cast.get_mut(id) {
            plan.from = actor.position + direction.map(Direction::offset).unwrap_or_default();
            actor.mind.plan = plan;
        }
        if let Some(direction) = direction {
            self.step(id, direction);
        }
    }

    fn way_on(&mut self, id: ActorId, plan: &mut Plan, goal: Point) -> Option<Direction> {
        let actor = self.state.world.cast.get(id)?;
        let here = actor.position;
        let slack = here.steps_to(goal).max(plan.steps.len() as u32) / SLACK;
        if plan.from == here
            && plan.goal.steps_to(goal) <= slack
            && let Some(direction) =
                plan.steps.pop().filter(|direction| self.is_free_step(actor, *direction))
        {
            return Some(direction);
        }
        plan.steps.clear();
        if self.plan_straight(actor, plan, goal) {
            (plan.rest, plan.doublings) = (plan.rest.min(2), 0);
            if let Some(direction) =
                plan.steps.pop().filter(|direction| self.is_free_step(actor, *direction))
            {
                return Some(direction);
            }
            plan.steps.clear();
            if let Some(direction) = self.step_nearer(actor, goal) {
                return Some(direction);
            }
        }
        if plan.rest > 0 {
            plan.rest -= 1;
            return self.step_nearer(actor, goal);
        }
        let (now, is_near) = (self.now(), here.steps_to(self.hero().position) <= NEAR);
        if *self.state.world.credit.account(now, is_near) >= CREDIT {
            return self.step_nearer(self.actor(id)?, goal);
        }
        let (direction, looked) = self.search(self.actor(id)?, plan, goal);
        *self.state.world.credit.account(now, is_near) += looked;
        direction
    }

    /// Plans the first steps of the straight line to the goal. Tells whether they are open.
    fn plan_straight(&self, actor: &Actor, plan: &mut Plan, goal: Point) -> bool {
        let mut here = actor.position;
        for steps in 1..=here.steps_to(goal).min(LOOK_AHEAD) {
            let from = std::mem::replace(&mut here, actor.position.toward(goal, steps));
            let Some(way) = Direction::along(here - from)
                .filter(|way| self.can_step(&actor.traits, from, *way))
            else {
                plan.steps.clear();
                return false;
            };
            plan.steps.push(way);
        }
        plan.steps.reverse();
        plan.goal = goal;
        true
    }

    /// A free step straight at the goal or just beside that, if it leads nearer.
    fn step_nearer(&self, actor: &Actor, goal: Point) -> Option<Direction> {
        let here = actor.position;
        let ahead = Direction::along(here.toward(goal, 1) - here)?;
        [0, 1, -1].map(|eighths| ahead.turned(eighths)).into_iter().find(|&direction| {
            (here + direction.offset()).distance_squared(goal) < here.distance_squared(goal)
                && self.is_free_step(actor, direction)
        })
    }

    /// Makes a new plan. Gives its first step, if that is free, and how many tiles were looked at.
    fn search(&self, actor: &Actor, plan: &mut Plan, goal: Point) -> (Option<Direction>, u32) {
        let (start, effort) = (actor.position, EFFORT << plan.doublings.min(MOST_DOUBLINGS));
        let (mut steps, looked) =
            path::find(Search { start, goal, effort, enough: ENOUGH }, |from, direction| {
                let to = from + direction.offset();
                self.can_step(&actor.traits, from, direction).then(|| {
                    let is_crowded = to != goal && self.state.world.cast.occupant(to).is_some();
                    if is_crowded { CROWDING } else { 0 }
                })
            });
        let end = steps.iter().fold(start, |at, direction| at + direction.offset());
        let is_found = end.steps_to(goal) <= start.steps_to(goal).saturating_sub(ENOUGH);
        steps.reverse();
        let first = steps.pop().filter(|direction| self.is_free_step(actor, *direction));
        plan.doublings = if is_found || looked < effort {
            0
        } else {
            plan.doublings.saturating_add(1).min(MOST_DOUBLINGS)
        };
        plan.rest = match (is_found, first) {
            (true, Some(_)) => 0,
            (true, None) => 2,
            // So a goal that cannot be reached costs, turn by turn, no more than one that can.
            (false, _) => 1 + (looked / EFFORT) as u8,
        };
        (plan.steps, plan.goal) = (if first.is_some() { steps } else { Vec::new() }, goal);
        (first, looked)
    }

    /// The player's way to a tile, or as near as it gets, over ground that the player knows.
    ///
    /// It goes round whatever stepping on would set off, unless that is the goal.
    pub fn way_to(&self, goal: Point) -> Vec<Direction> {
        let hero = self.hero();
        let search = Search { start: hero.position, goal, effort: HERO_EFFORT, enough: u32::MAX };
        let (steps, _) = path::find(search, |from, direction| {
            let to = from + direction.offset();
            let is_known = !self.map.fog || self.has_seen(to);
            if to == goal && is_known && self.can_interact_with(to) {
                return (!self.floor.is_pinched(from, direction)).then_some(0);
            }
            let is_in_the_way = self.state.world.cast.occupant(to).is_some()
                || self.props.fixed_at(to).iter().any(|prop| prop.has_hook(HookKind::Enter));
            (is_known && self.can_step(&hero.traits, from, direction))
                .then_some(if is_in_the_way && to != goal { 30 } else { 0 })
        });
        steps
    }
}
