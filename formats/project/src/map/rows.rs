//! A grid as text: one string for each row that is not blank, keyed by its number.
//!
//! A tile is its column in letters and its row in digits, as in a spreadsheet but from `a0`, then `H`,
//! `V` and `D` for its flips. `.` is an empty cell, `*12` makes twelve of what precedes it, and `[2]`
//! switches to the map's third tileset for the rest of the row.

use std::sync::Arc;

use rayon::prelude::*;
use smol_str::{SmolStr, format_smolstr};

use super::palette::{Entry, Numbering, QuickNumbering};
use super::{CHUNK, Cell, Flip, Grid, Mark, Palette};
use crate::plist::{Batches, Field, Misread, Read, Tree};
use crate::{Area, Point, Spot};

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Scanner<'_> {
    #[inline]
    fn peek(&self) -> u8 {
        self.bytes.get(self.at).copied().unwrap_or(0)
    }

    #[inline]
    fn eat(&mut self, wanted: u8) -> bool {
        let found = self.peek() == wanted;
        self.at += usize::from(found);
        found
    }

    #[inline]
    fn number(&mut self) -> Option<u16> {
        let (start, mut number) = (self.at, 0u16);
        while let digit @ b'0'..=b'9' = self.peek() {
            number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
            self.at += 1;
        }
        (self.at > start).then_some(number)
    }

    #[inline]
    fn spot(&mut self) -> Option<Spot> {
        let mut column = 0u32;
        while let letter @ b'a'..=b'z' = self.peek() {
            column = column.checked_mul(26)?.checked_add((letter - b'a' + 1).into())?;
            self.at += 1;
        }
        Some(Spot::new(column.checked_sub(1)?.try_into().ok()?, self.number()?))
    }
}

/// The rows that are worked on at once. More would only take more memory.
const BATCH: usize = 8 * CHUNK;

/// Reads one row into `values`. `value` reads one value, and can keep a number along the row.
fn read_row<T: Copy>(
    text: &str,
    width: usize,
    values: &mut Vec<T>,
    mut value: impl FnMut(&mut Scanner<'_>, &mut u16) -> Option<T>,
) -> Result<(), String> {
    let (mut scanner, mut carried) = (Scanner { bytes: text.as_bytes(), at: 0 }, 0);
    while scanner.at < text.len() {
        if scanner.peek().is_ascii_whitespace() {
            scanner.at += 1;
            continue;
        }
        let run = value(&mut scanner, &mut carried)
            .and_then(|value| Some((value, if scanner.eat(b'*') { scanner.number()? } else { 1 })));
        match run {
            Some((value, 1)) => values.push(value),
            Some((value, count)) => values.resize(values.len() + usize::from(count), value),
            None => {
                return Err(format!(
                    "tile {} of this row cannot be read; correct it",
                    values.len() + 1
                ));
            }
        }
        if values.len() > width {
            return Err(format!("the row is longer than the map's width of {width}"));
        }
    }
    Ok(())
}

/// A row's number and its values, as far as the last that is not blank.
type Row<T> = (i32, Vec<T>);

fn read_rows<T: Copy>(
    rows: &[(SmolStr, Tree)],
    area: Area,
    mut value: impl FnMut(&mut Scanner<'_>, &mut u16) -> Option<T>,
) -> Read<Vec<Row<T>>> {
    let row = |(key, text): &(SmolStr, Tree)| {
        let fault = |cause: String| Misread::new(cause).under(key);
        // `07` beside `7` would be one row twice.
        let y = key
            .parse()
            .ok()
            .filter(|y| (0..area.height()).contains(y) && format_smolstr!("{y}") == *key);
        let y = y.ok_or_else(|| {
            fault(format!("the map's rows are numbered 0 to {}", area.height() - 1))
        })?;
        let text = SmolStr::read(text.clone()).map_err(|error| error.under(key))?;
        let mut values = Vec::with_capacity(area.width() as usize);
        read_row(&text, area.width() as usize, &mut values, &mut value).map_err(fault)?;
        Ok((y, values))
    };
    rows.iter().map(row).collect()
}

fn rows_of(tree: Tree) -> Read<Vec<(SmolStr, Tree)>> {
    match tree {
        Tree::Dict(rows) => Ok(rows),
        other => Err(other.is_not("a <dict> of rows")),
    }
}

/// Writes the rows of a grid. `spell` appends one value, and can keep a number along the row.
fn write<T: Copy + Default + Eq + Send + Sync + 'static>(
    grid: &Grid<T>,
    spell: impl Fn(T, &mut u16, &mut String) + Send + Sync + 'static,
) -> Tree {
    if grid.painted().next().is_none() {
        return Tree::Absent;
    }
    let (grid, area) = (grid.clone(), grid.area());
    let buffers = move || (vec![T::default(); area.width() as usize], String::new());
    let row = move |(values, text): &mut (Vec<T>, String), y: usize| {
        grid.read_row(Point::new(0, y as i32), values).then_some(())?;
        let last = values.iter().rposition(|value| *value != T::default())?;
        let mut carried = 0;
        text.clear();
        for run in values[..=last].chunk_by(|a, b| a == b) {
            spell(run[0], &mut carried, text);
            if run.len() > 1 {
                text.push('*');
                push_number(run.len(), text);
            }
        }
        Some((format_smolstr!("{y}"), Tree::Text(text.as_str().into())))
    };
    Tree::Batched(Batches(Arc::new(move |batch| {
        let ys = batch * BATCH..(area.height() as usize).min((batch + 1) * BATCH);
        (!ys.is_empty()).then(|| ys.into_par_iter().map_init(buffers, &row).flatten().collect())
    })))
}

fn push_number(number: usize, text: &mut String) {
    if number >= 10 {
        push_number(number / 10, text);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

fn push_column(column: u16, text: &mut String) {
    if column >= 26 {
        push_column(column / 26 - 1, text);
    }
    text.push(char::from(b'a' + (column % 26) as u8));
}

/// Reads marks whose numbers are at most `most`.
pub(super) fn read_marks<T: Mark>(tree: Tree, area: Area, most: usize) -> Read<Grid<T>> {
    let rows = read_rows(&rows_of(tree)?, area, |scanner, _| {
        let number = T::LETTERS.iter().position(|letter| *letter == scanner.peek())?;
        scanner.at += 1;
        (number <= most).then(|| T::from_number(number))
    })?;
    let mut grid = Grid::new(area);
    rows.iter().for_each(|(y, marks)| grid.write_row(Point::new(0, *y), marks));
    Ok(grid)
}

pub(super) fn write_marks<T: Mark + Send + Sync + 'static>(grid: &Grid<T>) -> Tree {
    write(grid, |mark, _, text| text.push(T::LETTERS[mark.number()].into()))
}

fn too_many_tiles() -> Misread {
    Misread::new(format!("a map can hold at most {} different tiles; split it", Palette::CAPACITY))
}

/// Reads rows of tiles under a numbering of their own, so that several threads can read at once.
fn read_band(
    rows: &[(SmolStr, Tree)],
    area: Area,
    tilesets: usize,
) -> Read<(Vec<Row<Cell>>, Numbering)> {
    let mut quick = QuickNumbering::new();
    let rows = read_rows(rows, area, |scanner, tileset| {
        if scanner.eat(b'.') {
            return Some(Cell::EMPTY);
        }
        if scanner.eat(b'[') {
            *tileset = scanner.number().filter(|_| scanner.eat(b']'))?;
        }
        let spot = scanner.spot().filter(|_| usize::from(*tileset) < tilesets)?;
        let flip = Flip {
            horizontal: scanner.eat(b'H'),
            vertical: scanner.eat(b'V'),
            diagonal: scanner.eat(b'D'),
        };
        quick.cell(Entry { tileset: *tileset, spot, flip })
    });
    let is_full = quick.numbering.entries.len() == Palette::CAPACITY;
    Ok((rows.map_err(|error| if is_full { too_many_tiles() } else { error })?, quick.numbering))
}

pub(super) fn read_cells(tree: Tree, area: Area, palette: &mut Palette) -> Read<Grid<Cell>> {
    let (tilesets, numbering) = (palette.tilesets.len(), Arc::make_mut(&mut palette.numbering));
    let mut grid = Grid::new(area);
    for batch in rows_of(tree)?.chunks(BATCH) {
        let bands: Vec<_> =
            batch.par_chunks(CHUNK).map(|rows| read_band(rows, area, tilesets)).collect();
        for band in bands {
            let (rows, own) = band?;
            let shared = own.entries.iter().map(|entry| numbering.cell(*entry));
            let shared: Option<Vec<_>> = std::iter::once(Some(Cell::EMPTY)).chain(shared).collect();
            let shared = shared.ok_or_else(too_many_tiles)?;
            for (y, mut cells) in rows {
                cells.iter_mut().for_each(|cell| *cell = shared[cell.number()]);
                grid.write_row(Point::new(0, y), &cells);
            }
        }
    }
    Ok(grid)
}

/// Writes layers of one map.
pub(super) struct CellWriter {
    /// Each cell's tileset and spelling, by its number.
    spellings: Arc<[(Option<u16>, String)]>,
}

impl CellWriter {
    pub fn new(palette: &Palette) -> Self {
        let spell = |entry: &Entry| {
            let mut text = String::new();
            push_column(entry.spot.column, &mut text);
            push_number(entry.spot.row.into(), &mut text);
            let flips = [
                (entry.flip.horizontal, 'H'),
                (entry.flip.vertical, 'V'),
                (entry.flip.diagonal, 'D'),
            ];
            text.extend(flips.iter().filter(|flip| flip.0).map(|flip| flip.1));
            (Some(entry.tileset), text)
        };
        let tiles = palette.numbering.entries.iter().map(spell);
        Self { spellings: std::iter::once((None, ".".into())).chain(tiles).collect() }
    }

    pub fn write(&self, cells: &Grid<Cell>) -> Tree {
        let spellings = self.spellings.clone();
        write(cells, move |cell, current, text| {
            let Some((tileset, spelling)) = spellings.get(cell.number()) else {
                return text.push('.');
            };
            if let Some(tileset) = tileset.filter(|tileset| tileset != current) {
                *current = tileset;
                text.push('[');
                push_number(tileset.into(), text);
                text.push(']');
            }
            text.push_str(spelling);
        })
    }
}
