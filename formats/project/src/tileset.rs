//! Tilesets: where the tiles are in their image, and what they mean.

use std::fmt;
use std::str::FromStr;

use crate::{Direction, Id, Name, Point, Table};

/// A column and row in a sheet, which stay the same when the image grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    pub row: u16,
    pub column: u16,
}

impl Spot {
    pub const fn new(column: u16, row: u16) -> Self {
        Self { row, column }
    }

    pub fn at(point: Point) -> Option<Self> {
        Some(Self::new(point.x.try_into().ok()?, point.y.try_into().ok()?))
    }

    pub fn point(self) -> Point {
        Point::new(self.column.into(), self.row.into())
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point().fmt(f)
    }
}

impl FromStr for Spot {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        Self::at(text.parse()?).ok_or(())
    }
}

spelled_field!(Spot, "a column and row such as 3,12");

record! {
    pub struct Tileset {
        id: Option<Id> as "id",
        /// Without one, this is a collection: each tile has an image of its own.
        image: Option<Name> as "image",
        tile_width: u16 as "tileWidth" required = 32,
        tile_height: u16 as "tileHeight" required = 32,
        margin: u16 as "margin",
        spacing: u16 as "spacing",
        tiles: Table<TileInfo, Spot> as "tiles",
        autotiles: Table<Autotile> as "autotiles",
    }
}

record! {
    /// What a tile says. Where it says nothing, the tile beneath decides.
    pub struct TileInfo {
        terrain: Option<Name> as "terrain",
        solid: Option<bool> as "solid",
        opaque: Option<bool> as "opaque",
        image: Option<Name> as "image",
        animation: Vec<Frame> as "animation",
    }
}

record! {
    pub struct Frame {
        tile: Spot as "tile" required,
        milliseconds: u16 as "milliseconds" required = 200,
    }
}

keywords! {
    pub enum AutotileKind {
        Mixed = "mixed" "Corners and edges",
        Corners = "corners" "Corners",
        Edges = "edges" "Edges",
    }
}

impl AutotileKind {
    /// The bits of a mask that this kind looks at.
    pub fn bits(self) -> u8 {
        let bits = |directions: [Direction; 4]| directions.iter().map(|each| each.bit()).sum();
        match self {
            Self::Mixed => u8::MAX,
            Self::Corners => bits(Direction::CORNERS),
            Self::Edges => bits(Direction::SIDES),
        }
    }
}

record! {
    /// The tiles of one material, such as a path or a fence.
    pub struct Autotile {
        id: Option<Id> as "id",
        kind: AutotileKind as "kind",
        /// For each tile, the [`Direction::bit`]s of the sides and corners that the material reaches.
        masks: Table<u8, Spot> as "masks",
        /// Other autotiles of the tileset toward which this one draws no border.
        joins: Vec<Name> as "joins",
    }
}

impl Tileset {
    /// Changes what a tile says, and forgets a tile that then says nothing.
    pub fn change_tile(&mut self, spot: Spot, change: impl FnOnce(&mut TileInfo)) {
        let mut info = self.tiles.get(&spot).cloned().unwrap_or_default();
        change(&mut info);
        if info == TileInfo::default() {
            self.tiles.remove(&spot);
        } else {
            self.tiles.insert(spot, info);
        }
    }
}
