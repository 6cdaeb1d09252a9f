//! Finding a way across a map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use foldhash::HashMap;
use tilesaga_project::{Direction, Point};

/// A diagonal takes no longer than a straight step. It costs more here so that paths look direct.
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 11;

fn is_straight(direction: Direction) -> bool {
    Direction::SIDES.contains(&direction)
}

fn estimate(from: Point, to: Point) -> u32 {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    STRAIGHT
        .saturating_mul(across.max(down))
        .saturating_add((DIAGONAL - STRAIGHT) * across.min(down))
}

pub struct Search {
    pub start: Point,
    pub goal: Point,
    /// The most tiles to look at, so that a goal that cannot be reached costs no more than a far one.
    pub effort: u32,
    /// A way that gets this many steps nearer will do.
    pub enough: u32,
}

/// The steps to the goal or, failing that, to the nearest tile found, and how many tiles were looked at.
///
/// `toll` gives the extra steps that a step is worth, or `None` if it cannot be taken.
pub fn find(
    search: Search,
    toll: impl Fn(Point, Direction) -> Option<u32>,
) -> (Vec<Direction>, u32) {
    let Search { start, goal, effort, enough } = search;
    let (near_enough, mut looked) = (start.steps_to(goal).saturating_sub(enough), 0);
    let mut best: HashMap<Point, (u32, Option<Direction>)> =
        HashMap::with_capacity_and_hasher(100, Default::default());
    best.insert(start, (0, None));
    let mut open =
        BinaryHeap::from([Reverse((estimate(start, goal), estimate(start, goal), start))]);
    let mut nearest = (estimate(start, goal), start);
    while looked < effort {
        let Some(Reverse((total, left, here))) = open.pop() else { break };
        let Some(&(_, arrival)) = best.get(&here).filter(|(cost, _)| *cost == total - left) else {
            continue;
        };
        looked += 1;
        if left < nearest.0 {
            nearest = (left, here);
        }
        if here.steps_to(goal) <= near_enough {
            break;
        }
        // The tiles that a sharper turn leads to were one step from the tile before.
        let turns = match arrival {
            None => -3..=4,
            Some(arrival) if is_straight(arrival) => -1..=1,
            Some(_) => -2..=2,
        };
        for direction in turns.map(|eighths| arrival.unwrap_or_default().turned(eighths)) {
            let Some(toll) = toll(here, direction) else { continue };
            let there = here + direction.offset();
            let step = if is_straight(direction) { STRAIGHT } else { DIAGONAL };
            let cost = (total - left).saturating_add(step + toll * STRAIGHT);
            match best.entry(there) {
                Entry::Occupied(known) if known.get().0 <= cost => continue,
                entry => _ = entry.insert_entry((cost, Some(direction))),
            }
            open.push(Reverse((
                cost.saturating_add(estimate(there, goal)),
                estimate(there, goal),
                there,
            )));
        }
    }
    let (mut steps, mut here) = (Vec::new(), nearest.1);
    while let Some(&(_, Some(direction))) = best.get(&here) {
        steps.push(direction);
        here = here - direction.offset();
    }
    steps.reverse();
    (steps, looked)
}
