//! Field of view by symmetric shadowcasting: of two open tiles, each sees the other or neither does.

use tilesaga_project::{Area, Point};

use crate::Floor;

/// The tiles that can be seen from one place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    eye: Point,
    radius: i32,
    /// A line of bits for each row of the square around the eye, then one for each column.
    lit: Vec<u64>,
}

/// A fraction, `across / along`, with `along` above zero.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    along: i32,
}

impl Slope {
    const LEFTMOST: Self = Self { across: -1, along: 1 };
    const RIGHTMOST: Self = Self { across: 1, along: 1 };

    /// The slope to the middle of a tile's nearer side edge.
    fn before(column: i32, depth: i32) -> Self {
        Self { across: 2 * column - 1, along: 2 * depth }
    }

    /// Where it crosses a row, in half tiles: rounded down, and rounded up.
    #[inline]
    fn crossing(self, depth: i32) -> (i32, i32) {
        // Slopes lie between -1 and 1, so this makes the dividend positive.
        let dividend = (2 * depth * (self.across + self.along)) as u32;
        let below = (dividend / self.along as u32) as i32 - 2 * depth;
        (below, below + i32::from(!dividend.is_multiple_of(self.along as u32)))
    }
}

/// One quarter of the view, scanned in lines that lie ever deeper.
struct Quarter<'a, W, R> {
    floor: &'a Floor,
    eye: Point,
    is_sideways: bool,
    /// 1 or -1.
    forward: i32,
    deepest: i32,
    /// How far to either side the line at a depth reaches.
    width: W,
    /// Takes a depth, and the first and last column of a run that is seen.
    reveal: R,
}

impl<W: Fn(i32) -> i32, R: FnMut(i32, i32, i32)> Quarter<'_, W, R> {
    fn scan(&mut self, mut depth: i32, mut start: Slope, end: Slope) {
        let (line, middle) =
            if self.is_sideways { (self.eye.x, self.eye.y) } else { (self.eye.y, self.eye.x) };
        while depth <= self.deepest {
            let ((start_below, start_above), (end_below, end_above)) =
                (start.crossing(depth), end.crossing(depth));
            let width = (self.width)(depth);
            let (first, last) = (((start_below + 1) >> 1).max(-width), (end_above >> 1).min(width));
            if first > last {
                return;
            }
            let (mut was_wall, mut first_is_wall) = (false, false);
            let mut piece = first;
            while piece <= last {
                let walls = self.floor.opaque_bits(
                    self.is_sideways,
                    line + self.forward * depth,
                    middle + piece,
                );
                if piece == first {
                    first_is_wall = walls & 1 == 1;
                    was_wall = first_is_wall;
                }
                let last_bit = (last - piece).min(63);
                let mut edges =
                    (walls ^ (walls << 1 | u64::from(was_wall))) & u64::MAX >> (63 - last_bit);
                while edges != 0 {
                    let edge = Slope::before(piece + edges.trailing_zeros() as i32, depth);
                    if was_wall {
                        start = edge;
                    } else {
                        self.scan(depth + 1, start, edge);
                    }
                    was_wall = !was_wall;
                    edges &= edges - 1;
                }
                piece += 64;
            }
            // A wall is seen if any of it is lit, and an open tile only if its centre is.
            let from = first + i32::from(!first_is_wall && 2 * first < start_above);
            let to = last - i32::from(!was_wall && 2 * last > end_below);
            (self.reveal)(depth, from, to);
            if was_wall {
                return;
            }
            depth += 1;
        }
    }
}

impl View {
    pub fn new(floor: &Floor, eye: Point, radius: u8) -> Self {
        let radius = i32::from(radius);
        let (side, words) = Self::shape(radius);
        let mut lit = vec![0; 2 * side * words];
        let mut widths = [0_u8; 256];
        let mut width = radius;
        for depth in 1..=radius {
            while !Self::reaches(Point::new(width, depth), radius) {
                width -= 1;
            }
            widths[depth as usize] = width as u8;
        }
        for (is_sideways, forward) in [(false, -1), (false, 1), (true, -1), (true, 1)] {
            let lines = &mut lit[usize::from(is_sideways) * side * words..];
            let reveal = |depth: i32, from: i32, to: i32| {
                let line = (radius + forward * depth) as usize * words;
                let (mut from, to) = (from + radius, to + radius);
                while from <= to {
                    let last = to.min(from | 63);
                    lines[line + (from >> 6) as usize] |=
                        u64::MAX >> (63 - (last - from)) << (from & 63);
                    from = last + 1;
                }
            };
            let width = |depth: i32| i32::from(widths[depth as usize & 255]);
            Quarter { floor, eye, is_sideways, forward, deepest: radius, width, reveal }.scan(
                1,
                Slope::LEFTMOST,
                Slope::RIGHTMOST,
            );
        }
        Self { eye, radius, lit }
    }

    /// Whether the view from `eye` would hold an open tile. Only the wedge that leads there is scanned.
    pub fn would_see(floor: &Floor, eye: Point, radius: u8, at: Point) -> bool {
        let offset = at - eye;
        let sees_in = |is_sideways: bool, ahead: i32, column: i32| {
            let (deepest, mut is_seen) = (ahead.abs(), false);
            if column.abs() <= deepest {
                let start = if column == -deepest {
                    Slope::LEFTMOST
                } else {
                    Slope::before(column, deepest)
                };
                let end = if column == deepest {
                    Slope::RIGHTMOST
                } else {
                    Slope::before(column + 1, deepest)
                };
                let reveal =
                    |depth, from, to| is_seen |= depth == deepest && (from..=to).contains(&column);
                let width = |_| deepest;
                Quarter {
                    floor,
                    eye,
                    is_sideways,
                    forward: ahead.signum(),
                    deepest,
                    width,
                    reveal,
                }
                .scan(1, start, end);
            }
            is_seen
        };
        Self::reaches(offset, radius.into())
            && (eye.steps_to(at) <= 1
                || sees_in(false, offset.y, offset.x)
                || sees_in(true, offset.x, offset.y))
    }

    /// The square of the distance to the rim of a view.
    pub fn rim(radius: i32) -> u64 {
        (radius * (radius + 1)) as u64
    }

    /// Whether an offset lies in the circle of this radius.
    pub fn reaches(offset: Point, radius: i32) -> bool {
        offset.distance_squared(Point::default()) <= Self::rim(radius)
    }

    /// The tiles along a side of the square around the eye, and the words that hold them.
    fn shape(radius: i32) -> (usize, usize) {
        let side = 2 * radius as usize + 1;
        (side, side.div_ceil(64))
    }

    pub fn sees(&self, at: Point) -> bool {
        let (side, words) = Self::shape(self.radius);
        let Point { x, y } = at - self.eye + Point::new(self.radius, self.radius);
        let is_lit = |line: usize, bit: usize| {
            self.lit.get(line * words + bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
        };
        at.steps_to(self.eye) <= self.radius as u32
            && (at == self.eye
                || is_lit(y as usize, x as usize)
                || is_lit(side + x as usize, y as usize))
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        Area::around(self.eye, self.radius).points().filter(|at| self.sees(*at))
    }
}
