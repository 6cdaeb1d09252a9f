//! The encounter sampler: which terrain an area counts as.

use std::cmp::Reverse;

use tilesaga_project::{Area, EncounterRules, Point, Project};

use crate::TerrainId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampler {
    /// The side of the square that is tallied.
    pub side: i32,
    threshold: usize,
}

impl Sampler {
    pub fn of(project: &Project) -> Self {
        let rules = &project.settings.encounters;
        Self {
            side: rules.sample_side.clamp(1, EncounterRules::MOST_SAMPLED).into(),
            threshold: rules.threshold.into(),
        }
    }

    /// The tiles that are tallied for a player at `at`, before the map's edge cuts them.
    pub fn area(self, at: Point) -> Area {
        let before = (self.side - 1) / 2;
        Area::sized(at - Point::new(before, before), self.side, self.side)
    }

    /// The terrain of the area around `at`, on a map that covers `map`.
    #[inline]
    pub fn terrain(
        self,
        at: Point,
        map: Area,
        terrain_at: impl Fn(Point) -> Option<TerrainId>,
    ) -> Option<TerrainId> {
        let area = self.area(at).within(map);
        let mut tiles = [None; EncounterRules::MOST_SAMPLED.pow(2) as usize];
        for y in 0..area.height() {
            for x in 0..area.width() {
                tiles[(y * area.width() + x) as usize] = terrain_at(area.min + Point::new(x, y));
            }
        }
        let tiles = &tiles[..area.count()];
        if self.threshold < 100 && tiles.iter().all(|tile| *tile == tiles[0]) {
            return *tiles.first()?;
        }
        let underfoot = terrain_at(at);
        let tally = |terrain: &TerrainId| {
            (tiles.iter().filter(|tile| **tile == Some(*terrain)).count(), *terrain)
        };
        let passing = tiles
            .iter()
            .flatten()
            .map(tally)
            .filter(|(count, _)| count * 100 > tiles.len() * self.threshold);
        passing
            .max_by_key(|&(count, terrain)| (count, Some(terrain) == underfoot, Reverse(terrain)))
            .map(|(_, terrain)| terrain)
    }
}
