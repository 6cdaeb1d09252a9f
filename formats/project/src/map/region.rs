//! A set of tiles, kept as runs along each row.

use std::ops::Range;

use crate::{Area, Point};

/// Each row's runs are sorted, and neither overlap nor touch. The first and last row are not empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    top: i32,
    rows: Vec<Vec<Range<i32>>>,
}

impl Region {
    fn trimmed(top: i32, mut rows: Vec<Vec<Range<i32>>>) -> Self {
        let Some(first) = rows.iter().position(|row| !row.is_empty()) else {
            return Self::default();
        };
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        rows.drain(..first);
        Self { top: top + first as i32, rows }
    }

    /// The tiles of `area` that `mark` marks, row by row.
    pub fn from_rows(area: Area, mut mark: impl FnMut(i32, &mut [bool])) -> Self {
        let mut marks = vec![false; area.width() as usize];
        let rows = (area.min.y..area.end.y).map(|y| {
            mark(y, &mut marks);
            // Counting is many times faster than looking for runs, and in a large fill most rows are whole.
            if marks.iter().map(|mark| u32::from(*mark)).sum::<u32>() as usize == marks.len() {
                return Vec::from_iter((area.width() > 0).then_some(area.min.x..area.end.x));
            }
            let mut runs = Vec::new();
            let mut x = area.min.x;
            for run in marks.chunk_by(|a, b| a == b) {
                if run[0] {
                    runs.push(x..x + run.len() as i32);
                }
                x += run.len() as i32;
            }
            runs
        });
        Self::trimmed(area.min.y, rows.collect())
    }

    pub fn rectangle(area: Area) -> Self {
        let row = Vec::from_iter((area.width() > 0).then_some(area.min.x..area.end.x));
        Self::trimmed(area.min.y, vec![row; area.height() as usize])
    }

    /// The tiles whose centres lie in the ellipse that touches the sides of `area`.
    pub fn ellipse(area: Area) -> Self {
        let (width, height) = (i64::from(area.width()), i64::from(area.height()));
        let rows = (0..height).map(|y| {
            let reach = (width * width * (height * height - (2 * y + 1 - height).pow(2))
                / (height * height))
                .isqrt();
            let inset = ((width - reach) / 2).min((width - 1) / 2) as i32;
            Vec::from_iter((width > 0).then_some(area.min.x + inset..area.end.x - inset))
        });
        Self::trimmed(area.min.y, rows.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn count(&self) -> usize {
        self.rows.iter().flatten().map(ExactSizeIterator::len).sum()
    }

    pub fn runs(&self, y: i32) -> &[Range<i32>] {
        self.rows.get(y.wrapping_sub(self.top) as usize).map_or(&[], Vec::as_slice)
    }

    fn ys(&self) -> Range<i32> {
        self.top..self.top + self.rows.len() as i32
    }

    fn run_at(&self, at: Point) -> Option<usize> {
        let runs = self.runs(at.y);
        let index = runs.partition_point(|run| run.end <= at.x);
        runs.get(index).is_some_and(|run| run.start <= at.x).then_some(index)
    }

    pub fn contains(&self, at: Point) -> bool {
        self.run_at(at).is_some()
    }

    pub fn bounds(&self) -> Area {
        let left = self.rows.iter().filter_map(|row| Some(row.first()?.start)).min();
        let right = self.rows.iter().filter_map(|row| Some(row.last()?.end)).max();
        Area {
            min: Point::new(left.unwrap_or(0), self.top),
            end: Point::new(right.unwrap_or(0), self.ys().end),
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.ys()
            .flat_map(|y| self.runs(y).iter().flat_map(Clone::clone).map(move |x| Point::new(x, y)))
    }

    pub fn moved(&self, by: Point) -> Self {
        let shift = |row: &Vec<Range<i32>>| {
            row.iter().map(|run| run.start + by.x..run.end + by.x).collect()
        };
        Self::trimmed(self.top + by.y, self.rows.iter().map(shift).collect())
    }

    fn combined(&self, other: &Self, ys: Range<i32>, keep: impl Fn(bool, bool) -> bool) -> Self {
        let edge = |runs: &[Range<i32>], index: usize| {
            runs.get(index / 2)
                .map_or(i32::MAX, |run| if index.is_multiple_of(2) { run.start } else { run.end })
        };
        let rows = ys.clone().map(|y| {
            let (ours, theirs) = (self.runs(y), other.runs(y));
            let (mut i, mut j, mut start, mut runs) = (0, 0, None, Vec::new());
            while i < 2 * ours.len() || j < 2 * theirs.len() {
                let x = edge(ours, i).min(edge(theirs, j));
                i += usize::from(edge(ours, i) == x);
                j += usize::from(edge(theirs, j) == x);
                if keep(i % 2 == 1, j % 2 == 1) {
                    start.get_or_insert(x);
                } else if let Some(start) = start.take() {
                    runs.push(start..x);
                }
            }
            runs
        });
        Self::trimmed(ys.start, rows.collect())
    }

    pub fn union(&self, other: &Self) -> Self {
        let both = self.bounds().joined(other.bounds());
        self.combined(other, both.min.y..both.end.y, |a, b| a || b)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, self.ys(), |a, b| a && b)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, self.ys(), |a, b| a && !b)
    }

    fn with_neighbours(&self, combine: fn(&Self, &Self) -> Self) -> Self {
        let spread = |region: &Self, step: Point| {
            combine(&combine(region, &region.moved(step)), &region.moved(Point::default() - step))
        };
        spread(&spread(self, Point::new(1, 0)), Point::new(0, 1))
    }

    /// These tiles and their eight neighbours.
    pub fn grown(&self) -> Self {
        self.with_neighbours(Self::union)
    }

    /// The tiles whose eight neighbours are all in the region.
    pub fn shrunk(&self) -> Self {
        self.with_neighbours(Self::intersection)
    }

    /// The parts of the region that hold one of `seeds`. Tiles connect by their sides.
    pub fn connected_to(&self, seeds: impl IntoIterator<Item = Point>) -> Self {
        let mut reached: Vec<Vec<bool>> =
            self.rows.iter().map(|row| vec![false; row.len()]).collect();
        let mut open: Vec<_> =
            seeds.into_iter().filter_map(|seed| Some((seed.y, self.run_at(seed)?))).collect();
        while let Some((y, index)) = open.pop() {
            if std::mem::replace(&mut reached[(y - self.top) as usize][index], true) {
                continue;
            }
            let run = &self.runs(y)[index];
            for y in [y - 1, y + 1] {
                let runs = self.runs(y);
                let touching = runs.partition_point(|other| other.end <= run.start)..runs.len();
                open.extend(
                    touching
                        .take_while(|&other| runs[other].start < run.end)
                        .map(|other| (y, other)),
                );
            }
        }
        let rows = self.rows.iter().zip(reached).map(|(row, reached)| {
            row.iter()
                .zip(reached)
                .filter(|(_, reached)| *reached)
                .map(|(run, _)| run.clone())
                .collect()
        });
        Self::trimmed(self.top, rows.collect())
    }
}

impl FromIterator<Point> for Region {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut points: Vec<_> = points.into_iter().map(|point| (point.y, point.x)).collect();
        points.sort_unstable();
        let top = points.first().map_or(0, |first| first.0);
        let mut rows: Vec<Vec<Range<i32>>> = Vec::new();
        for (y, x) in points {
            rows.resize((y - top) as usize + 1, Vec::new());
            let row = &mut rows[(y - top) as usize];
            match row.last_mut() {
                Some(run) if run.end >= x => run.end = x + 1,
                _ => row.push(x..x + 1),
            }
        }
        Self { top, rows }
    }
}
