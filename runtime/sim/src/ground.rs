//! What each tile of a map means to the game: its terrain, and whether it is solid or opaque.

use std::num::NonZeroU16;
use std::sync::{Arc, OnceLock};

use tilesaga_project::map::{CHUNK, Cell, Collision, TerrainMark};
use tilesaga_project::{Area, Map, Name, Point, Project};

/// A terrain, ordered as the project orders them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TerrainId(NonZeroU16);

impl TerrainId {
    pub(crate) fn among(terrains: &[Name], name: &Name) -> Option<Self> {
        let index = terrains.iter().position(|each| each == name)?;
        NonZeroU16::new(u16::try_from(index + 1).ok()?).map(Self)
    }

    /// Its place in [`Ground::terrains`].
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub terrain: Option<TerrainId>,
    pub solid: bool,
    pub opaque: bool,
}

const OUTSIDE: Square = Square { terrain: None, solid: true, opaque: true };

/// Which of a map's layers exist just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerSet(u64);

impl LayerSet {
    pub const ALL: Self = Self(u64::MAX);

    pub fn of(map: &Map, exists: impl Fn(&tilesaga_project::map::Layer) -> bool) -> Self {
        Self(map.layers.iter().rev().fold(0, |bits, layer| bits << 1 | u64::from(exists(layer))))
    }

    pub fn has(self, layer: usize) -> bool {
        layer < 64 && self.0 >> layer & 1 == 1
    }
}

/// What one tile says; `None` leaves it to the tile beneath.
#[derive(Clone, Copy, Debug, Default)]
struct Meaning {
    terrain: Option<TerrainId>,
    solid: Option<bool>,
    opaque: Option<bool>,
}

type Block = [[Square; CHUNK]; CHUNK];

#[derive(Debug)]
pub struct Ground {
    map: Arc<Map>,
    layers: LayerSet,
    terrains: Vec<Name>,
    /// By the number of a cell.
    meanings: Vec<Meaning>,
    /// By the index of a painted mark.
    marks: Vec<Option<TerrainId>>,
    /// Worked out chunk by chunk when first asked for, so that a huge map costs what is visited.
    blocks: OnceLock<Vec<OnceLock<Box<Block>>>>,
}

impl Ground {
    pub fn new(project: &Project, map: Arc<Map>, layers: LayerSet) -> Self {
        let mut terrains: Vec<_> = project.terrains.iter().collect();
        terrains.sort_by_key(|(_, terrain)| terrain.order);
        let terrains: Vec<Name> = terrains.into_iter().map(|(name, _)| name.clone()).collect();
        let id = |name: &Name| TerrainId::among(&terrains, name);
        let meanings = map.palette.tiles().map(|tile| {
            let info =
                tile.and_then(|tile| project.tilesets.get(&tile.tileset)?.tiles.get(&tile.spot));
            info.map_or_else(Meaning::default, |info| Meaning {
                terrain: info.terrain.as_ref().and_then(id),
                solid: info.solid,
                opaque: info.opaque,
            })
        });
        let (meanings, marks) = (meanings.collect(), map.terrain_names.iter().map(id).collect());
        Self { map, layers, terrains, meanings, marks, blocks: OnceLock::new() }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn layers(&self) -> LayerSet {
        self.layers
    }

    pub fn terrains(&self) -> &[Name] {
        &self.terrains
    }

    pub fn terrain_name(&self, terrain: Option<TerrainId>) -> Option<&Name> {
        self.terrains.get(terrain?.index())
    }

    /// The square at a tile. Beyond the map's edge is a wall.
    #[inline]
    pub fn at(&self, at: Point) -> Square {
        let area = self.map.area();
        if !area.contains(at) {
            return OUTSIDE;
        }
        let (x, y, across) =
            (at.x as usize, at.y as usize, (area.width() as usize).div_ceil(CHUNK));
        let blocks = self.blocks.get_or_init(|| {
            vec![OnceLock::new(); across * (area.height() as usize).div_ceil(CHUNK)]
        });
        let block = blocks[y / CHUNK * across + x / CHUNK].get_or_init(|| {
            let mut block = Box::new([[Square::default(); CHUNK]; CHUNK]);
            let corner = Point::new((x / CHUNK * CHUNK) as i32, (y / CHUNK * CHUNK) as i32);
            self.read(Area::sized(corner, CHUNK as i32, CHUNK as i32), block.as_flattened_mut());
            block
        });
        block[y % CHUNK][x % CHUNK]
    }

    /// Fills `out` with the squares of an area, row by row, without keeping them.
    pub fn read(&self, area: Area, out: &mut [Square]) {
        let width = area.width().max(1) as usize;
        let mut cells = vec![Cell::EMPTY; width];
        let mut marks = vec![TerrainMark::default(); width];
        let mut collisions = vec![Collision::default(); width];
        for (y, row) in (area.min.y..).zip(out.chunks_mut(width)) {
            let start = Point::new(area.min.x, y);
            row.fill(Square::default());
            for (index, layer) in self.map.layers.iter().enumerate() {
                if self.layers.has(index) && layer.cells.read_row(start, &mut cells) {
                    for (square, cell) in row.iter_mut().zip(&cells) {
                        let meaning = self.meanings.get(cell.number()).copied().unwrap_or_default();
                        square.terrain = meaning.terrain.or(square.terrain);
                        square.solid = meaning.solid.unwrap_or(square.solid);
                        square.opaque = meaning.opaque.unwrap_or(square.opaque);
                    }
                }
            }
            if self.map.terrain.read_row(start, &mut marks) {
                for (square, mark) in row.iter_mut().zip(&marks) {
                    square.terrain = mark
                        .index()
                        .and_then(|index| self.marks.get(index).copied())
                        .unwrap_or(square.terrain);
                }
            }
            if self.map.collision.read_row(start, &mut collisions) {
                for (square, mark) in row.iter_mut().zip(&collisions) {
                    (square.solid, square.opaque) =
                        mark.solid_and_opaque().unwrap_or((square.solid, square.opaque));
                }
            }
        }
    }
}
