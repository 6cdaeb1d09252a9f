//! Whole-number points, directions and rectangles. `y` grows downward.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The number of steps to `other` on open ground, where a diagonal is one step.
    #[inline]
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The square of the distance to `other`, as the crow flies.
    #[inline]
    pub fn distance_squared(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)).pow(2) + u64::from(self.y.abs_diff(other.y)).pow(2)
    }

    /// The tile so many steps along the straight line through `aim`, which goes on beyond it.
    #[inline]
    pub fn toward(self, aim: Self, steps: u32) -> Self {
        let whole = i64::from(self.steps_to(aim).max(1));
        let along = |from: i32, to: i32| {
            let span = i64::from(to) - i64::from(from);
            from.saturating_add((2 * span * i64::from(steps) + whole).div_euclid(2 * whole) as i32)
        };
        Self::new(along(self.x, aim.x), along(self.y, aim.y))
    }

    /// The tiles of a straight line, both ends included.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        (0..=self.steps_to(end)).map(move |steps| self.toward(end, steps))
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        // Far beyond any map or graph, and small enough that sums of coordinates cannot overflow.
        const LIMIT: u32 = 100_000_000;
        let number =
            |part: &str| part.trim().parse().ok().filter(|n: &i32| n.unsigned_abs() <= LIMIT);
        let (x, y) = text.split_once(',').ok_or(())?;
        number(x).zip(number(y)).map(|(x, y)| Self::new(x, y)).ok_or(())
    }
}

spelled_field!(Point, "a position such as 3,12");

keywords! {
    /// Clockwise from north, which is also the order of the bits in an autotile's mask.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Direction {
        North = "n" "North",
        NorthEast = "ne" "North-east",
        East = "e" "East",
        SouthEast = "se" "South-east",
        South = "s" "South",
        SouthWest = "sw" "South-west",
        West = "w" "West",
        NorthWest = "nw" "North-west",
    }
}

impl Direction {
    pub const SIDES: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
    pub const CORNERS: [Self; 4] =
        [Self::NorthEast, Self::SouthEast, Self::SouthWest, Self::NorthWest];

    #[inline]
    pub const fn offset(self) -> Point {
        const OFFSETS: [(i32, i32); 8] =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        Point::new(OFFSETS[self as usize].0, OFFSETS[self as usize].1)
    }

    /// The direction whose offset has the same signs as `offset`.
    #[inline]
    pub fn along(offset: Point) -> Option<Self> {
        use Direction::*;
        const BY_SIGNS: [[Option<Direction>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        BY_SIGNS[(offset.y.signum() + 1) as usize][(offset.x.signum() + 1) as usize]
    }

    /// The direction so many eighths of a turn clockwise.
    #[inline]
    pub fn turned(self, eighths: i32) -> Self {
        <Self as crate::Keyword>::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The tiles from `min` up to, but not including, `end`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Area {
    pub min: Point,
    pub end: Point,
}

impl Area {
    #[inline]
    pub fn sized(min: Point, width: i32, height: i32) -> Self {
        Self { min, end: min + Point::new(width, height) }
    }

    /// The smallest area that holds both tiles.
    #[inline]
    pub fn spanning(a: Point, b: Point) -> Self {
        let last = Point::new(a.x.max(b.x), a.y.max(b.y));
        Self { min: Point::new(a.x.min(b.x), a.y.min(b.y)), end: last + Point::new(1, 1) }
    }

    #[inline]
    pub fn around(centre: Point, reach: i32) -> Self {
        Self::spanning(centre, centre).grown(reach)
    }

    #[inline]
    pub fn width(self) -> i32 {
        (self.end.x - self.min.x).max(0)
    }

    #[inline]
    pub fn height(self) -> i32 {
        (self.end.y - self.min.y).max(0)
    }

    pub fn count(self) -> usize {
        self.width() as usize * self.height() as usize
    }

    pub fn is_empty(self) -> bool {
        self.count() == 0
    }

    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..self.end.x).contains(&point.x) && (self.min.y..self.end.y).contains(&point.y)
    }

    #[inline]
    pub fn grown(self, by: i32) -> Self {
        Self { min: self.min - Point::new(by, by), end: self.end + Point::new(by, by) }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { min: self.min + by, end: self.end + by }
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            end: Point::new(self.end.x.min(other.end.x), self.end.y.min(other.end.y)),
        }
    }

    pub fn joined(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            end: Point::new(self.end.x.max(other.end.x), self.end.y.max(other.end.y)),
        }
    }

    /// The tile of this area that is nearest to `point`.
    #[inline]
    pub fn nearest(self, point: Point) -> Point {
        Point::new(
            point.x.min(self.end.x - 1).max(self.min.x),
            point.y.min(self.end.y - 1).max(self.min.y),
        )
    }

    /// The tiles, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.min.y..self.end.y)
            .flat_map(move |y| (self.min.x..self.end.x).map(move |x| Point::new(x, y)))
    }
}
