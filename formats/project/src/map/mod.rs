//! Maps: layers of tiles, what is painted over them, and their objects.

mod file;
mod grid;
mod marks;
mod palette;
mod region;
mod rows;

pub use grid::{CHUNK, Grid};
pub use marks::{Collision, Density, Mark, Road, TerrainMark};
pub use palette::{Cell, Flip, Palette, Tile};
pub use region::Region;

use crate::{Area, Condition, Id, Name, Object, Point, Rest, Table};

/// The most tiles that a map can have along either side.
pub const MAX_SIDE: u16 = 4096;
pub const MAX_LAYERS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub id: Option<Id>,
    pub tile_width: u16,
    pub tile_height: u16,
    /// Whether the player sees only what is in view. A sunny town switches it off.
    pub fog: bool,
    /// The brightness, in percent, to which light fades with distance from the player.
    pub ambient: u8,
    pub music: Option<Name>,
    pub crowds: Vec<Crowd>,
    pub palette: Palette,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// The terrains that [`Self::terrain`] numbers.
    pub terrain_names: Vec<Name>,
    pub terrain: Grid<TerrainMark>,
    pub collision: Grid<Collision>,
    pub roads: Grid<Road>,
    pub density: Grid<Density>,
    pub objects: Table<Object>,
    rest: Rest,
}

record! {
    /// Walkers who are scattered over a map's roads.
    pub struct Crowd {
        id: Option<Id> as "id",
        creature: Name as "creature" required,
        size: u32 as "size" required = 100,
        /// Each walker looks like one of these. With none, they look like the creature.
        sprites: Vec<Name> as "sprites",
        /// The crowd appears once these hold.
        conditions: Vec<Condition> as "conditions",
        /// The flag that counts those who escape.
        escaped: Option<Name> as "escaped",
    }
}

impl Crowd {
    pub const LARGEST: u32 = 1_000_000;
}

/// A layer of tiles or, if it has an image, a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub name: Name,
    /// In percent.
    pub opacity: u8,
    pub locked: bool,
    /// A hidden layer is not drawn, but its tiles keep their meaning.
    pub hidden: bool,
    pub above_creatures: bool,
    /// In play, the layer exists only while these hold.
    pub conditions: Vec<Condition>,
    pub image: Option<Name>,
    /// Where the image's top left corner is, in pixels.
    pub image_offset: Point,
    pub cells: Grid<Cell>,
    rest: Rest,
}

impl Layer {
    pub fn new(name: impl Into<Name>, map: &Map) -> Self {
        Self {
            name: name.into(),
            opacity: 100,
            locked: false,
            hidden: false,
            above_creatures: false,
            conditions: Vec::new(),
            image: None,
            image_offset: Point::default(),
            cells: Grid::new(map.area()),
            rest: Rest::default(),
        }
    }
}

impl Map {
    /// A map without layers. The size is brought within the limits.
    pub fn new(width: u16, height: u16, tile_width: u16, tile_height: u16) -> Self {
        let side = |tiles: u16| i32::from(tiles.clamp(1, MAX_SIDE));
        let area = Area::sized(Point::default(), side(width), side(height));
        Self {
            id: None,
            tile_width: tile_width.max(1),
            tile_height: tile_height.max(1),
            fog: true,
            ambient: 55,
            music: None,
            crowds: Vec::new(),
            palette: Palette::default(),
            layers: Vec::new(),
            terrain_names: Vec::new(),
            terrain: Grid::new(area),
            collision: Grid::new(area),
            roads: Grid::new(area),
            density: Grid::new(area),
            objects: Table::default(),
            rest: Rest::default(),
        }
    }

    pub fn area(&self) -> Area {
        self.terrain.area()
    }

    pub fn tile(&self, layer: usize, at: Point) -> Option<Tile> {
        self.palette.tile(self.layers.get(layer)?.cells.get(at))
    }

    /// The mark that paints a terrain, unless the map already has as many as it can hold.
    pub fn terrain_mark(&mut self, terrain: &Name) -> Option<TerrainMark> {
        let known = self.terrain_names.iter().position(|name| name == terrain);
        let mark = TerrainMark::of(known.unwrap_or(self.terrain_names.len()))?;
        if known.is_none() {
            self.terrain_names.push(terrain.clone());
        }
        Some(mark)
    }

    /// Makes `area`, which may reach outside the map, the whole map.
    ///
    /// Objects move with their tiles. Those that would be cut off stay on the nearest edge.
    pub fn resize(&mut self, area: Area) {
        let side = |tiles: i32| tiles.clamp(1, MAX_SIDE.into());
        let area = Area::sized(area.min, side(area.width()), side(area.height()));
        let shift = Point::default() - area.min;
        for layer in &mut self.layers {
            layer.cells = layer.cells.cropped(area);
            if layer.image.is_some() {
                let pixels = Point::new(
                    shift.x * i32::from(self.tile_width),
                    shift.y * i32::from(self.tile_height),
                );
                layer.image_offset = layer.image_offset + pixels;
            }
        }
        self.terrain = self.terrain.cropped(area);
        self.collision = self.collision.cropped(area);
        self.roads = self.roads.cropped(area);
        self.density = self.density.cropped(area);
        let inside = self.area();
        for object in self.objects.rows_mut() {
            for point in std::iter::once(&mut object.position).chain(&mut object.stops) {
                *point = inside.nearest(*point + shift);
            }
        }
    }
}
