//! Finding a way across a map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use foldhash::HashMap;
use tilesaga_project::{Direction, Keyword, Point};

/// A diagonal takes no longer than a straight step. It costs more here so that paths look direct.
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 11;

fn estimate(from: Point, to: Point) -> u32 {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    STRAIGHT
        .saturating_mul(across.max(down))
        .saturating_add((DIAGONAL - STRAIGHT) * across.min(down))
}

/// The steps from `start` to `goal` or, failing that, to the nearest tile found.
///
/// The search looks at no more than `effort` tiles, so a goal that cannot be reached costs no more
/// than a far one. `toll` gives the extra steps that a step is worth, or `None` if it cannot be taken.
pub fn find(
    start: Point,
    goal: Point,
    effort: usize,
    toll: impl Fn(Point, Direction) -> Option<u32>,
) -> Vec<Direction> {
    let mut best: HashMap<Point, (u32, Option<Direction>)> = HashMap::default();
    best.insert(start, (0, None));
    let mut open =
        BinaryHeap::from([Reverse((estimate(start, goal), estimate(start, goal), start))]);
    let mut nearest = (estimate(start, goal), start);
    for _ in 0..effort {
        let Some(Reverse((total, left, here))) = open.pop() else { break };
        if left < nearest.0 {
            nearest = (left, here);
        }
        if here == goal {
            break;
        }
        for &direction in Direction::ALL {
            let Some(toll) = toll(here, direction) else { continue };
            let there = here + direction.offset();
            let step = if Direction::SIDES.contains(&direction) { STRAIGHT } else { DIAGONAL };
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
    steps
}
