//! Who is where, for finding the nearest of many without looking at them all.

use tilesaga_project::{Area, Point};

/// A map is cut into at most this many cells along a side.
const MOST_CELLS: u32 = 128;

/// Lists of members by cell, under a pyramid of counts. No answer depends on the order of insertion.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// A cell's side is two to this power.
    shift: u32,
    /// From the cells up to the whole map. Each level is a square, half as wide as the one before.
    counts: Vec<Vec<u32>>,
    cells: Vec<Vec<(u32, Point)>>,
    /// The last to be inserted or moved, while it is a member. A side of one, like the player's, needs no search.
    latest: Option<(u32, Point)>,
}

/// A member, ordered by the square of its distance and then by its key.
pub type Nearest = (u64, u32, Point);

impl Census {
    pub fn new(map: Area) -> Self {
        let side = (map.width().max(map.height()).max(4) as u32).next_power_of_two();
        let across = (side / 4).min(MOST_CELLS) as usize;
        Self {
            shift: (side / across as u32).ilog2(),
            counts: (0..=across.ilog2()).map(|level| vec![0; (across >> level).pow(2)]).collect(),
            cells: vec![Vec::new(); across * across],
            latest: None,
        }
    }

    /// The index, in a level, of the square that holds a tile.
    #[inline]
    fn index(&self, level: usize, at: Point) -> usize {
        let bits = self.counts.len() - 1 - level;
        let along =
            |tile: i32| (tile as usize >> (self.shift as usize + level)) & ((1 << bits) - 1);
        along(at.y) << bits | along(at.x)
    }

    pub fn insert(&mut self, key: u32, at: Point) {
        for level in 0..self.counts.len() {
            let index = self.index(level, at);
            self.counts[level][index] += 1;
        }
        let index = self.index(0, at);
        self.cells[index].push((key, at));
        self.latest = Some((key, at));
    }

    pub fn remove(&mut self, key: u32, at: Point) {
        self.latest.take_if(|latest| latest.0 == key);
        let index = self.index(0, at);
        let Some(place) = self.cells[index].iter().position(|member| member.0 == key) else {
            return;
        };
        self.cells[index].swap_remove(place);
        for level in 0..self.counts.len() {
            let index = self.index(level, at);
            self.counts[level][index] -= 1;
        }
    }

    pub fn shift(&mut self, key: u32, from: Point, to: Point) {
        let (old, new) = (self.index(0, from), self.index(0, to));
        let Some(place) = self.cells[old].iter().position(|member| member.0 == key) else { return };
        self.cells[old].swap_remove(place);
        self.cells[new].push((key, to));
        self.latest = Some((key, to));
        for level in 0..self.counts.len() {
            let (old, new) = (self.index(level, from), self.index(level, to));
            if old == new {
                break;
            }
            self.counts[level][old] -= 1;
            self.counts[level][new] += 1;
        }
    }

    /// Replaces all members, which is quicker than moving each.
    pub fn refill(&mut self, members: impl Iterator<Item = (u32, Point)>) {
        self.latest = None;
        self.cells.iter_mut().for_each(Vec::clear);
        let (shift, bits) = (self.shift, self.counts.len() - 1);
        let along = |tile: i32| (tile as usize >> shift) & ((1 << bits) - 1);
        for (key, at) in members {
            self.cells[along(at.y) << bits | along(at.x)].push((key, at));
        }
        self.counts[0] = self.cells.iter().map(|cell| cell.len() as u32).collect();
        for level in 1..self.counts.len() {
            let (across, below) = (1 << (self.counts.len() - 1 - level), &self.counts[level - 1]);
            let sum = |index: usize| {
                let first = index / across * 4 * across + index % across * 2;
                [0, 1, 2 * across, 2 * across + 1].map(|step| below[first + step]).iter().sum()
            };
            self.counts[level] = (0..across * across).map(sum).collect();
        }
    }

    pub fn len(&self) -> usize {
        self.counts.last().map_or(0, |whole| whole[0] as usize)
    }

    /// The members in an area, in no useful order.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (u32, Point)> {
        let side =
            if self.len() == 0 { 0 } else { 1 << (self.shift as usize + self.counts.len() - 1) };
        let area = area.within(Area::sized(Point::default(), side, side));
        let cell = |at: Point| Point::new(at.x >> self.shift, at.y >> self.shift);
        let cells = match area.is_empty() {
            true => Area::default(),
            false => Area::spanning(cell(area.min), cell(area.end - Point::new(1, 1))),
        };
        cells
            .points()
            .flat_map(move |at| &self.cells[(at.y * (side >> self.shift) + at.x) as usize])
            .filter(move |(_, at)| area.contains(*at))
            .copied()
    }

    /// The nearest member that `accept` takes, at a distance whose square is at most `rim`.
    pub fn nearest(
        &self,
        from: Point,
        rim: u64,
        accept: &impl Fn(u32, Point) -> bool,
    ) -> Option<Nearest> {
        if let Some((key, at)) = self.latest.filter(|_| self.len() == 1) {
            return Some((from.distance_squared(at), key, at))
                .filter(|lone| lone.0 <= rim && accept(key, at));
        }
        let mut best = (rim, u32::MAX, from);
        if self.len() > 0 {
            self.search(self.counts.len() - 1, Point::default(), from, accept, &mut best);
        }
        Some(best).filter(|best| best.1 != u32::MAX)
    }

    fn search(
        &self,
        level: usize,
        corner: Point,
        from: Point,
        accept: &impl Fn(u32, Point) -> bool,
        best: &mut Nearest,
    ) {
        let Some(below) = level.checked_sub(1) else {
            for &(key, at) in &self.cells[self.index(0, corner)] {
                let member = (from.distance_squared(at), key, at);
                if member < *best && accept(key, at) {
                    *best = member;
                }
            }
            return;
        };
        let half = 1 << (self.shift as usize + below);
        let near = |from: i32, corner: i32| if from >= corner + half { half } else { 0 };
        let (x, y) = (near(from.x, corner.x), near(from.y, corner.y));
        for (x, y) in [(x, y), (half - x, y), (x, half - y), (half - x, half - y)] {
            let quarter = Area::sized(Point::new(corner.x + x, corner.y + y), half, half);
            if from.distance_squared(quarter.nearest(from)) <= best.0
                && self.counts[below][self.index(below, quarter.min)] > 0
            {
                self.search(below, quarter.min, from, accept, best);
            }
        }
    }
}
