//! The tiles that one map uses, numbered so that a cell takes two bytes.

use std::sync::Arc;

use foldhash::HashMap;

use crate::{Name, Spot};

/// As in Tiled: the diagonal flip, which swaps x and y, is done first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    pub horizontal: bool,
    pub vertical: bool,
    pub diagonal: bool,
}

impl Flip {
    pub fn mirrored_horizontally(self) -> Self {
        Self { horizontal: !self.horizontal, ..self }
    }

    pub fn mirrored_vertically(self) -> Self {
        Self { vertical: !self.vertical, ..self }
    }

    pub fn turned_clockwise(self) -> Self {
        Self { horizontal: !self.vertical, vertical: self.horizontal, diagonal: !self.diagonal }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub tileset: Name,
    pub spot: Spot,
    pub flip: Flip,
}

impl Tile {
    pub fn new(tileset: impl Into<Name>, spot: Spot) -> Self {
        Self { tileset: tileset.into(), spot, flip: Flip::default() }
    }
}

/// A tile's number in its map's palette. The default is the empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(u16);

impl Cell {
    pub const EMPTY: Self = Self(0);

    /// The cell's place in [`Palette::tiles`].
    pub fn number(self) -> usize {
        self.0.into()
    }
}

/// A tile whose tileset is a place in [`Palette::tilesets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub tileset: u16,
    pub spot: Spot,
    pub flip: Flip,
}

impl Entry {
    fn key(self) -> u64 {
        let Flip { horizontal, vertical, diagonal } = self.flip;
        let flip = u64::from(horizontal) | u64::from(vertical) << 1 | u64::from(diagonal) << 2;
        u64::from(self.tileset) << 48
            | u64::from(self.spot.column) << 32
            | u64::from(self.spot.row) << 16
            | flip
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Numbering {
    pub entries: Vec<Entry>,
    cells: HashMap<u64, Cell>,
}

impl Numbering {
    pub fn cell(&mut self, entry: Entry) -> Option<Cell> {
        if let Some(cell) = self.cells.get(&entry.key()) {
            return Some(*cell);
        }
        let cell = Cell(u16::try_from(self.entries.len() + 1).ok()?);
        self.entries.push(entry);
        self.cells.insert(entry.key(), cell);
        Some(cell)
    }
}

/// A numbering that remembers its last answers, for reading millions of cells.
pub(super) struct QuickNumbering {
    pub numbering: Numbering,
    recent: Box<[(u64, Cell); 1 << 12]>,
}

impl QuickNumbering {
    pub fn new() -> Self {
        // No entry has this key.
        Self {
            numbering: Numbering::default(),
            recent: Box::new([(u64::MAX, Cell::EMPTY); 1 << 12]),
        }
    }

    #[inline]
    pub fn cell(&mut self, entry: Entry) -> Option<Cell> {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let key = entry.key();
        let slot = &mut self.recent[((key ^ key >> 26).wrapping_mul(MIXER) >> 52) as usize];
        if slot.0 != key {
            *slot = (key, self.numbering.cell(entry)?);
        }
        Some(slot.1)
    }
}

/// A palette only grows, so a cell means the same tile in every later version of its map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Palette {
    pub tilesets: Vec<Name>,
    pub(super) numbering: Arc<Numbering>,
}

impl Palette {
    /// The most different tiles, flips counted, that one map can hold.
    pub const CAPACITY: usize = u16::MAX as usize;

    /// The cell for a tile, which is added if need be. `None` if the palette is full.
    pub fn cell(&mut self, tile: &Tile) -> Option<Cell> {
        let known = self.tilesets.iter().position(|name| *name == tile.tileset);
        let tileset = u16::try_from(known.unwrap_or(self.tilesets.len())).ok()?;
        if known.is_none() {
            self.tilesets.push(tile.tileset.clone());
        }
        let entry = Entry { tileset, spot: tile.spot, flip: tile.flip };
        let cell = self.numbering.cells.get(&entry.key()).copied();
        cell.or_else(|| Arc::make_mut(&mut self.numbering).cell(entry))
    }

    fn expand(&self, entry: &Entry) -> Option<Tile> {
        let tileset = self.tilesets.get(usize::from(entry.tileset))?.clone();
        Some(Tile { tileset, spot: entry.spot, flip: entry.flip })
    }

    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.expand(self.numbering.entries.get(cell.number().checked_sub(1)?)?)
    }

    /// The tile of every cell, by its number. The first, the empty cell, has none.
    pub fn tiles(&self) -> impl Iterator<Item = Option<Tile>> {
        std::iter::once(None).chain(self.numbering.entries.iter().map(|entry| self.expand(entry)))
    }

    /// Whether every cell of `older` means the same here.
    pub fn extends(&self, older: &Self) -> bool {
        self.tilesets.starts_with(&older.tilesets)
            && (Arc::ptr_eq(&self.numbering, &older.numbering)
                || self.numbering.entries.starts_with(&older.numbering.entries))
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.tilesets == other.tilesets && Arc::ptr_eq(&self.numbering, &other.numbering)
    }
}
