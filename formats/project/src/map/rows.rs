//! A grid as text: one string for each row that is not blank, keyed by its number.
//!
//! A tile is its column in letters and its row in digits, as in a spreadsheet but from `a0`, then `H`,
//! `V` and `D` for its flips. `.` is an empty cell, `*12` makes twelve of what precedes it, and `[2]`
//! switches to the map's third tileset for the rest of the row.

use std::sync::Arc;

use rayon::prelude::*;
use smol_str::{SmolStr, format_smolstr};

use super::palette::{Entry, Numbering};
use super::{Cell, Flip, Grid, Mark, Palette};
use crate::plist::{Field, Misread, Read, Tree};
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
        let mut column = 0u16;
        while let letter @ b'a'..=b'z' = self.peek() {
            column = column.checked_mul(26)?.checked_add((letter - b'a' + 1).into())?;
            self.at += 1;
        }
        Some(Spot::new(column.checked_sub(1)?, self.number()?))
    }
}

/// Reads the rows of a grid. `value` reads one value; its flag says that a row begins.
fn read<T: Copy + Default + Eq>(
    tree: Tree,
    area: Area,
    mut value: impl FnMut(&mut Scanner<'_>, bool) -> Option<T>,
) -> Read<Grid<T>> {
    let Tree::Dict(rows) = tree else { return Err(tree.is_not("a <dict> of rows")) };
    let mut grid = Grid::new(area);
    let (width, mut values) = (area.width() as usize, Vec::new());
    for (key, text) in rows {
        let fault = |cause: String| Misread::new(cause).under(&key);
        let y = key.parse().ok().filter(|y| (0..area.height()).contains(y));
        let y = y.ok_or_else(|| {
            fault(format!("the map's rows are numbered 0 to {}", area.height() - 1))
        })?;
        let text = SmolStr::read(text).map_err(|error| error.under(&key))?;
        let mut scanner = Scanner { bytes: text.as_bytes(), at: 0 };
        values.clear();
        while scanner.at < text.len() {
            if scanner.peek().is_ascii_whitespace() {
                scanner.at += 1;
                continue;
            }
            let run = value(&mut scanner, values.is_empty()).and_then(|value| {
                Some((value, if scanner.eat(b'*') { scanner.number()? } else { 1 }))
            });
            match run {
                Some((value, 1)) => values.push(value),
                Some((value, count)) => values.resize(values.len() + usize::from(count), value),
                None => {
                    return Err(fault(format!(
                        "tile {} of this row cannot be read; correct it",
                        values.len() + 1
                    )));
                }
            }
            if values.len() > width {
                return Err(fault(format!("the row is longer than the map's width of {width}")));
            }
        }
        grid.write_row(Point::new(0, y), &values);
    }
    Ok(grid)
}

/// Writes the rows of a grid. `spell` appends one value, and can keep a number along the row.
fn write<T: Copy + Default + Eq + Send + Sync>(
    grid: &Grid<T>,
    spell: impl Fn(T, &mut u16, &mut String) + Sync,
) -> Tree {
    let area = grid.area();
    let buffers = || (vec![T::default(); area.width() as usize], String::new());
    let row = |(values, text): &mut (Vec<T>, String), y: i32| {
        grid.read_row(Point::new(0, y), values).then_some(())?;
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
    let rows: Vec<_> =
        (0..area.height()).into_par_iter().map_init(buffers, row).flatten().collect();
    if rows.is_empty() { Tree::Absent } else { Tree::Dict(rows) }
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
    read(tree, area, |scanner, _| {
        let number = T::LETTERS.iter().position(|letter| *letter == scanner.peek())?;
        scanner.at += 1;
        (number <= most).then(|| T::from_number(number))
    })
}

pub(super) fn write_marks<T: Mark + Send + Sync>(grid: &Grid<T>) -> Tree {
    write(grid, |mark, _, text| text.push(T::LETTERS[mark.number()].into()))
}

pub(super) fn read_cells(tree: Tree, area: Area, palette: &mut Palette) -> Read<Grid<Cell>> {
    let tilesets = palette.tilesets.len();
    let numbering: &mut Numbering = Arc::make_mut(&mut palette.numbering);
    let mut tileset = 0;
    let cells = read(tree, area, |scanner, row_begins| {
        if row_begins {
            tileset = 0;
        }
        if scanner.eat(b'.') {
            return Some(Cell::EMPTY);
        }
        if scanner.eat(b'[') {
            tileset = scanner.number().filter(|_| scanner.eat(b']'))?;
        }
        let spot = scanner.spot().filter(|_| usize::from(tileset) < tilesets)?;
        let flip = Flip {
            horizontal: scanner.eat(b'H'),
            vertical: scanner.eat(b'V'),
            diagonal: scanner.eat(b'D'),
        };
        numbering.cell(Entry { tileset, spot, flip })
    });
    if cells.is_err() && numbering.entries.len() == Palette::CAPACITY {
        return Err(Misread::new(format!(
            "a map can hold at most {} different tiles; split it",
            Palette::CAPACITY
        )));
    }
    cells
}

/// Writes layers of one map.
pub(super) struct CellWriter {
    /// Each cell's tileset and spelling, by its number.
    spellings: Vec<(Option<u16>, String)>,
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
        write(cells, |cell, current, text| {
            let Some((tileset, spelling)) = self.spellings.get(cell.number()) else {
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
