//! The encounter sampler: which terrain an area counts as.

use std::cmp::Reverse;

use tilesaga_project::{Area, Point};

use crate::TerrainId;

pub const SAMPLE_SIDE: i32 = 4;
/// A terrain must cover more than this percentage of the tiles sampled.
const THRESHOLD: usize = 30;

/// The tiles that are tallied for a player at `at`, before the map's edge cuts them.
pub fn sample_area(at: Point) -> Area {
    Area::sized(at - Point::new(1, 1), SAMPLE_SIDE, SAMPLE_SIDE)
}

/// The terrain of the area around `at`, on a map that covers `map`.
#[inline]
pub fn area_terrain(
    at: Point,
    map: Area,
    terrain_at: impl Fn(Point) -> Option<TerrainId>,
) -> Option<TerrainId> {
    let area = sample_area(at).within(map);
    let mut tiles = [None; (SAMPLE_SIDE * SAMPLE_SIDE) as usize];
    for y in 0..area.height() {
        for x in 0..area.width() {
            tiles[(y * SAMPLE_SIDE + x) as usize] = terrain_at(area.min + Point::new(x, y));
        }
    }
    if tiles == [tiles[0]; 16] {
        return tiles[0];
    }
    let underfoot = terrain_at(at);
    let tally = |terrain: &TerrainId| {
        (tiles.iter().filter(|tile| **tile == Some(*terrain)).count(), *terrain)
    };
    let passing = tiles
        .iter()
        .flatten()
        .map(tally)
        .filter(|(count, _)| count * 100 > area.count() * THRESHOLD);
    passing
        .max_by_key(|&(count, terrain)| (count, Some(terrain) == underfoot, Reverse(terrain)))
        .map(|(_, terrain)| terrain)
}
