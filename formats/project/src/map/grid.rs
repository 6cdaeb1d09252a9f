//! A value for every tile, in copy-on-write chunks.

use std::ops::Range;
use std::sync::Arc;

use super::Region;
use crate::{Area, Point};

/// The side of a chunk, in tiles.
pub const CHUNK: usize = 32;

type Chunk<T> = [[T; CHUNK]; CHUNK];
/// A chunk that was never painted is `None`.
type Slot<T> = Option<Arc<Chunk<T>>>;
/// A row of chunks.
type Band<T> = Vec<Slot<T>>;

/// Changing one tile of a copy costs one chunk and two short lists, however large the grid is.
#[derive(Clone, Eq)]
pub struct Grid<T: Copy + Default + Eq> {
    area: Area,
    bands: Arc<Vec<Arc<Band<T>>>>,
}

impl<T: Copy + Default + Eq> Grid<T> {
    /// A blank grid of the size of `area`.
    pub fn new(area: Area) -> Self {
        let chunks = |tiles: i32| (tiles as usize).div_ceil(CHUNK);
        let band = Arc::new(vec![None; chunks(area.width())]);
        Self {
            area: Area::sized(Point::default(), area.width(), area.height()),
            bands: Arc::new(std::iter::repeat_n(band, chunks(area.height())).collect()),
        }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    fn chunk(&self, column: usize, row: usize) -> Option<&Arc<Chunk<T>>> {
        self.bands.get(row)?.get(column)?.as_ref()
    }

    /// The value at a tile; blank outside the grid.
    #[inline]
    pub fn get(&self, at: Point) -> T {
        // A negative coordinate wraps to one beyond every chunk.
        let (x, y) = (at.x as usize, at.y as usize);
        self.chunk(x / CHUNK, y / CHUNK)
            .map_or_else(T::default, |chunk| chunk[y % CHUNK][x % CHUNK])
    }

    /// Sets a tile. Outside the grid, or where the tile has that value, nothing is copied.
    pub fn set(&mut self, at: Point, value: T) {
        if self.get(at) != value {
            self.write_row(at, &[value]);
        }
    }

    /// Splits a row's tiles `xs` by chunk: the chunk's column, the part of its row, and the part of `xs`.
    fn pieces(
        &self,
        y: i32,
        xs: Range<i32>,
    ) -> impl Iterator<Item = (usize, Range<usize>, Range<usize>)> + use<T> {
        let inside =
            Area { min: Point::new(xs.start, y), end: Point::new(xs.end, y + 1) }.within(self.area);
        let (start, end) =
            if inside.is_empty() { (0, 0) } else { (inside.min.x as usize, inside.end.x as usize) };
        (start / CHUNK..end.div_ceil(CHUNK)).map(move |column| {
            let (from, to) = (start.max(column * CHUNK), end.min((column + 1) * CHUNK));
            let skipped = (from as i32 - xs.start) as usize;
            (column, from - column * CHUNK..to - column * CHUNK, skipped..skipped + to - from)
        })
    }

    /// Fills `out` with the values from `start` rightward. Tells whether any may be other than blank.
    pub fn read_row(&self, start: Point, out: &mut [T]) -> bool {
        out.fill(T::default());
        let mut painted = false;
        for (column, inner, outer) in self.pieces(start.y, start.x..start.x + out.len() as i32) {
            if let Some(chunk) = self.chunk(column, start.y as usize / CHUNK) {
                out[outer].copy_from_slice(&chunk[start.y as usize % CHUNK][inner]);
                painted = true;
            }
        }
        painted
    }

    pub fn write_row(&mut self, start: Point, values: &[T]) {
        let y = start.y as usize;
        for (column, inner, outer) in self.pieces(start.y, start.x..start.x + values.len() as i32) {
            let values = &values[outer];
            let unchanged = match self.chunk(column, y / CHUNK) {
                Some(chunk) => chunk[y % CHUNK][inner.clone()] == *values,
                None => values.iter().all(|value| *value == T::default()),
            };
            if !unchanged {
                let band = Arc::make_mut(&mut Arc::make_mut(&mut self.bands)[y / CHUNK]);
                let chunk =
                    band[column].get_or_insert_with(|| Arc::new([[T::default(); CHUNK]; CHUNK]));
                Arc::make_mut(chunk)[y % CHUNK][inner].copy_from_slice(values);
            }
        }
    }

    /// Gives each tile of `region` the value that `paint` makes of its place and old value.
    pub fn paint(&mut self, region: &Region, mut paint: impl FnMut(Point, T) -> T) {
        let bounds = region.bounds().within(self.area);
        let mut row = vec![T::default(); bounds.width() as usize];
        for y in bounds.min.y..bounds.end.y {
            let start = Point::new(bounds.min.x, y);
            self.read_row(start, &mut row);
            for run in region.runs(y) {
                let xs = run.start.max(bounds.min.x)..run.end.min(bounds.end.x);
                let values = row.get_mut((xs.start - start.x) as usize..).unwrap_or_default();
                for (x, value) in xs.zip(values) {
                    *value = paint(Point::new(x, y), *value);
                }
            }
            self.write_row(start, &row);
        }
    }

    /// The tiles whose value `is_wanted` accepts.
    pub fn select(&self, is_wanted: impl Fn(T) -> bool) -> Region {
        let mut row = vec![T::default(); self.area.width() as usize];
        Region::from_rows(self.area, |y, wanted| {
            self.read_row(Point::new(0, y), &mut row);
            wanted.iter_mut().zip(&row).for_each(|(wanted, value)| *wanted = is_wanted(*value));
        })
    }

    /// A new grid that holds what `area` covers.
    pub fn cropped(&self, area: Area) -> Self {
        let mut cropped = Self::new(area);
        let mut row = vec![T::default(); area.width() as usize];
        for y in 0..area.height() {
            if self.read_row(area.min + Point::new(0, y), &mut row) {
                cropped.write_row(Point::new(0, y), &row);
            }
        }
        cropped
    }

    /// Whether no chunk that touches `area` has been written since this was copied from `other`.
    pub fn is_copy_within(&self, other: &Self, area: Area) -> bool {
        if Arc::ptr_eq(&self.bands, &other.bands) {
            return true;
        }
        let area = area.within(self.area);
        let chunks =
            |from: i32, to: i32| from as usize / CHUNK..(to.max(from) as usize).div_ceil(CHUNK);
        let address = |grid: &Self, column, row| grid.chunk(column, row).map(Arc::as_ptr);
        self.area == other.area
            && chunks(area.min.y, area.end.y).all(|row| {
                self.bands.get(row).map(Arc::as_ptr) == other.bands.get(row).map(Arc::as_ptr)
                    || chunks(area.min.x, area.end.x)
                        .all(|column| address(self, column, row) == address(other, column, row))
            })
    }

    /// Whether every tile of `area` is known to be blank without looking at it.
    pub fn is_untouched(&self, area: Area) -> bool {
        let area = area.within(self.area);
        (area.min.y as usize / CHUNK..(area.end.y.max(0) as usize).div_ceil(CHUNK)).all(|row| {
            self.pieces((row * CHUNK) as i32, area.min.x..area.end.x)
                .all(|(column, ..)| self.chunk(column, row).is_none())
        })
    }

    /// Every tile that is not blank, chunk by chunk.
    pub fn painted(&self) -> impl Iterator<Item = (Point, T)> {
        let chunks = self.bands.iter().enumerate().flat_map(|(row, band)| {
            band.iter()
                .enumerate()
                .filter_map(move |(column, chunk)| Some((column, row, chunk.as_ref()?)))
        });
        chunks.flat_map(|(column, row, chunk)| {
            let corner = Point::new((column * CHUNK) as i32, (row * CHUNK) as i32);
            let tiles = Area::sized(corner, CHUNK as i32, CHUNK as i32).points();
            tiles
                .zip(chunk.as_flattened().iter().copied())
                .filter(|(_, value)| *value != T::default())
        })
    }
}

impl<T: Copy + Default + Eq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        let blank = [[T::default(); CHUNK]; CHUNK];
        let same_chunk = |(a, b): (&Slot<T>, &Slot<T>)| {
            a == b || a.as_deref().unwrap_or(&blank) == b.as_deref().unwrap_or(&blank)
        };
        self.area == other.area
            && self
                .bands
                .iter()
                .zip(other.bands.iter())
                .all(|(a, b)| Arc::ptr_eq(a, b) || a.iter().zip(b.iter()).all(same_chunk))
    }
}

impl<T: Copy + Default + Eq> std::fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}×{} grid", self.area.width(), self.area.height())
    }
}
