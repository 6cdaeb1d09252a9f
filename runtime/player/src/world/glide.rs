//! Stretches of time, and ways that are travelled in them.

use egui::Pos2;
use tilesaga_project::{Direction, Facing, Point};

use crate::canvas::middle;

/// A walk's pose outlasts a glide by so many seconds, and so bridges the gap to the next.
pub const STRIDE_GAP: f64 = 0.05;

/// A stretch of time, in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub began: f64,
    length: f64,
}

impl Span {
    pub fn new(began: f64, length: f64) -> Self {
        Self { began, length }
    }

    pub fn of_milliseconds(began: f64, milliseconds: u16) -> Self {
        Self::new(began, f64::from(milliseconds) / 1000.0)
    }

    pub fn end(self) -> f64 {
        self.began + self.length
    }

    /// How much of it has gone by, from 0 to 1.
    pub fn share(self, now: f64) -> f32 {
        if now >= self.end() { 1.0 } else { ((now - self.began) / self.length).max(0.0) as f32 }
    }

    /// The share, while it lasts.
    pub fn during(self, now: f64) -> Option<f32> {
        (self.began..self.end()).contains(&now).then(|| self.share(now))
    }
}

/// A way through the middles of tiles.
pub struct Glide {
    path: Vec<Pos2>,
    pub span: Span,
    /// Whether it is a walk in a cutscene, which can be long and turn corners.
    pub is_staged: bool,
}

impl Glide {
    pub fn at(&self, now: f64) -> Pos2 {
        let last = self.path.len() - 1;
        let along = self.span.share(now) * last as f32;
        self.path[along as usize].lerp(self.path[(along as usize + 1).min(last)], along.fract())
    }

    /// Adds a step. The first of a turn sets off from wherever the glide before has got to.
    pub fn extend(&mut self, to: Point, span: Span, is_first: bool) {
        if is_first {
            self.path = vec![self.at(span.began)];
        }
        self.path.push(middle(to));
        (self.span, self.is_staged) = (span, false);
    }

    pub fn resting(at: Point) -> Self {
        Self { path: vec![middle(at)], span: Span::default(), is_staged: false }
    }

    /// A walk in a cutscene, with so many milliseconds for each step.
    pub fn staged(path: Vec<Pos2>, milliseconds: u16, now: f64) -> Option<Self> {
        let length = path.len().checked_sub(1)? as f64 * f64::from(milliseconds) / 1000.0;
        Some(Self { path, span: Span::new(now, length), is_staged: true })
    }

    /// Whether it is still to be seen, and leads to where its owner stands.
    pub fn leads_to(&self, tile: Point, now: f64) -> bool {
        self.is_live(now) && self.path.last() == Some(&middle(tile))
    }

    pub fn is_live(&self, now: f64) -> bool {
        now < self.span.end() + STRIDE_GAP
    }

    /// Which way a walk in a cutscene is going.
    pub fn facing(&self, now: f64) -> Option<Facing> {
        let step = (self.span.during(now)? * (self.path.len() - 1) as f32) as usize;
        let way = (*self.path.get(step + 1)? - *self.path.get(step)?).round();
        let way = Direction::along(Point::new(way.x as i32, way.y as i32));
        way.filter(|_| self.is_staged).map(Into::into)
    }
}
