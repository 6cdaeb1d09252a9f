//! Field of view by symmetric shadowcasting: of two open tiles, each sees the other or neither does.

use tilesaga_project::{Area, Point};

/// The tiles that can be seen from one place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    area: Area,
    visible: Vec<bool>,
}

/// A fraction, `across / along`, with `along` above zero.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    along: i32,
}

impl Slope {
    /// The slope to the middle of a tile's nearer side edge.
    fn before(column: i32, depth: i32) -> Self {
        Self { across: 2 * column - 1, along: 2 * depth }
    }
}

/// One quarter of the view, scanned in rows that lie ever deeper.
struct Quarter<'a, F> {
    view: &'a mut View,
    is_opaque: &'a F,
    eye: Point,
    forward: Point,
    radius: i32,
}

impl View {
    pub fn new(eye: Point, radius: u8, is_opaque: impl Fn(Point) -> bool) -> Self {
        let area = Area::around(eye, radius.into());
        let mut view = Self { area, visible: vec![false; area.count()] };
        view.reveal(eye);
        for forward in [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)] {
            let mut quarter = Quarter {
                view: &mut view,
                is_opaque: &is_opaque,
                eye,
                forward,
                radius: radius.into(),
            };
            quarter.scan(1, Slope { across: -1, along: 1 }, Slope { across: 1, along: 1 });
        }
        view
    }

    /// Whether an offset lies in the circle of this radius.
    pub fn reaches(offset: Point, radius: i32) -> bool {
        i64::from(offset.x).pow(2) + i64::from(offset.y).pow(2) <= i64::from(radius * (radius + 1))
    }

    fn index(&self, at: Point) -> usize {
        ((at.y - self.area.min.y) * self.area.width() + at.x - self.area.min.x) as usize
    }

    fn reveal(&mut self, at: Point) {
        let index = self.index(at);
        self.visible[index] = true;
    }

    pub fn sees(&self, at: Point) -> bool {
        self.area.contains(at) && self.visible[self.index(at)]
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.area.points().zip(&self.visible).filter(|(_, visible)| **visible).map(|(at, _)| at)
    }
}

impl<F: Fn(Point) -> bool> Quarter<'_, F> {
    fn scan(&mut self, depth: i32, mut start: Slope, end: Slope) {
        if depth > self.radius {
            return;
        }
        let first = (2 * depth * start.across + start.along).div_euclid(2 * start.along);
        let last = -(end.along - 2 * depth * end.across).div_euclid(2 * end.along);
        let mut was_wall = None;
        for column in first..=last {
            let Point { x, y } = self.forward;
            let offset = Point::new(x * depth + y * column, y * depth + x * column);
            let is_wall = (self.is_opaque)(self.eye + offset);
            let centre_is_lit = column * start.along >= depth * start.across
                && column * end.along <= depth * end.across;
            if (is_wall || centre_is_lit) && View::reaches(offset, self.radius) {
                self.view.reveal(self.eye + offset);
            }
            match (was_wall, is_wall) {
                (Some(true), false) => start = Slope::before(column, depth),
                (Some(false), true) => self.scan(depth + 1, start, Slope::before(column, depth)),
                _ => {}
            }
            was_wall = Some(is_wall);
        }
        if was_wall == Some(false) {
            self.scan(depth + 1, start, end);
        }
    }
}
