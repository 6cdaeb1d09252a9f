//! The tool in hand and what it is loaded with. It is carried from map to map.

use std::sync::Arc;

use tilesaga_project::map::{Collision, Density, Mark, Road};
use tilesaga_project::{Area, Name, Point, Project, Table, Terrain, Tileset};

use super::objects::{Expansion, Placing};
use super::paint::{Ink, Stamp};
use crate::widgets::Supposed;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Brush,
    Bucket,
    Shape,
    Eraser,
    RectangleSelect,
    MagicWand,
    SelectSame,
    Objects,
}

impl Tool {
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Bucket | Self::Shape | Self::Eraser)
    }
}

/// Which of the kit's inks is in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pot {
    #[default]
    Tiles,
    Autotiles,
    Terrain,
    Collision,
    Roads,
    Density,
}

pub struct Kit {
    pub tool: Tool,
    pub pot: Pot,
    /// The tileset on show, and the tiles of it that are the stamp.
    pub tileset: Name,
    pub picked: Option<Area>,
    pub stamp: Arc<Stamp>,
    pub stored: [Option<Arc<Stamp>>; 9],
    pub copied: Option<Arc<Stamp>>,
    pub copied_object: Option<(Name, tilesaga_project::Object)>,
    /// The tileset and the name.
    pub autotile: (Name, Name),
    pub terrain: Option<Name>,
    pub collision: Collision,
    pub road: Road,
    pub density: usize,
    /// The side of the brush and the eraser, in tiles.
    pub size: i32,
    pub is_random: bool,
    pub is_ellipse: bool,
    pub all_layers: bool,
    /// Whether the other layers are dimmed.
    pub highlights_layer: bool,
    pub shows_grid: bool,
    pub shows_sampler: bool,
    /// Whether maps are shown under `supposed`.
    pub is_supposing: bool,
    pub supposed: Supposed,
    pub(super) expansion: Expansion,
    /// What the next click of the object tool puts down.
    pub placing: Option<Placing>,
    /// The first end of a two-way link.
    pub link_from: Option<(Name, Point)>,
    /// The tilesets and terrains that the inks were last checked against.
    tilesets: Table<Tileset>,
    terrains: Table<Terrain>,
}

impl Default for Kit {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            pot: Pot::default(),
            tileset: Name::default(),
            picked: None,
            stamp: Arc::default(),
            stored: Default::default(),
            copied: None,
            copied_object: None,
            autotile: Default::default(),
            terrain: None,
            collision: Collision::Solid,
            road: Road::Junction,
            density: 5,
            size: 1,
            is_random: false,
            is_ellipse: false,
            all_layers: false,
            highlights_layer: false,
            shows_grid: true,
            shows_sampler: false,
            is_supposing: false,
            supposed: Supposed::default(),
            expansion: Expansion::default(),
            placing: None,
            link_from: None,
            tilesets: Table::default(),
            terrains: Table::default(),
        }
    }
}

impl Kit {
    /// Lets go of inks whose tileset or terrain has been renamed or deleted, and of such a template.
    pub fn follow(&mut self, project: &Project) {
        self.placing.take_if(|placing| matches!(placing, Placing::Template(name) if !project.templates.contains(name)));
        if !self.tilesets.is_copy_of(&project.tilesets) {
            let before = std::mem::replace(&mut self.tilesets, project.tilesets.clone());
            let is_stale = |stamp: &mut Arc<Stamp>| {
                before.keys().any(|name| !project.tilesets.contains(name) && stamp.uses(name))
            };
            self.stored
                .iter_mut()
                .chain([&mut self.copied])
                .for_each(|slot| _ = slot.take_if(is_stale));
            if is_stale(&mut self.stamp) {
                (self.stamp, self.picked) = (Arc::default(), None);
            }
        }
        if !self.terrains.is_copy_of(&project.terrains) {
            self.terrains = project.terrains.clone();
            let kept = self.terrain.take().filter(|name| project.terrains.contains(name));
            self.terrain = kept.or(project.terrains.keys().next().cloned());
        }
    }

    pub fn ink(&self) -> Ink {
        match self.pot {
            Pot::Tiles => Ink::Tiles(self.stamp.clone(), self.is_random.then(|| fastrand::u32(..))),
            Pot::Autotiles => {
                Ink::Autotile { tileset: self.autotile.0.clone(), name: self.autotile.1.clone() }
            }
            Pot::Terrain => Ink::Terrain(self.terrain.clone()),
            Pot::Collision => Ink::Collision(self.collision),
            Pot::Roads => Ink::Road(self.road),
            Pot::Density => Ink::Density(Density::from_number(self.density)),
        }
    }

    /// Turns to an ink. A tool that would not put it down gives way to the brush.
    pub fn dip(&mut self, pot: Pot) {
        self.pot = pot;
        if !matches!(self.tool, Tool::Bucket | Tool::Shape) {
            self.tool = Tool::Brush;
        }
    }

    pub fn load(&mut self, stamp: Arc<Stamp>) {
        let only = stamp.tiles_at(Point::default()).last().filter(|_| stamp.area().count() == 1);
        self.picked = only.as_ref().map(|tile| Area::around(tile.spot.point(), 0));
        only.into_iter().for_each(|tile| self.tileset = tile.tileset);
        self.stamp = stamp;
        self.dip(Pot::Tiles);
    }

    /// Whether the brush is the shape of the stamp, and not a square.
    pub fn is_stamping(&self) -> bool {
        self.tool == Tool::Brush && self.pot == Pot::Tiles && !self.is_random
    }

    pub fn hint(&self) -> &'static str {
        match (self.tool, &self.placing) {
            (Tool::Brush, _) => {
                "Drag to paint · Shift+click draws a line · Right-drag picks from the map · Ctrl+wheel zooms · Space+drag pans"
            }
            (Tool::Bucket, _) => "Click to fill connected tiles · Shift+click fills the selection",
            (Tool::Shape, _) => "Drag to fill a shape · Shift makes it square",
            (Tool::Eraser, _) => {
                "Drag to erase · Shift+click erases a line · Right-drag erases a rectangle"
            }
            (Tool::RectangleSelect, _) => {
                "Drag to select · Shift adds, Ctrl takes away · Drag the selection to move its tiles"
            }
            (Tool::MagicWand | Tool::SelectSame, _) => {
                "Click to select · Shift adds, Ctrl takes away"
            }
            (Tool::Objects, None) => {
                "Click an object to edit it, or drag it. Choose a kind at the right to place one."
            }
            (Tool::Objects, Some(Placing::Link)) if self.link_from.is_some() => {
                "Now click the other end, on this map or another · Escape cancels"
            }
            (Tool::Objects, Some(Placing::Stops)) => {
                "Click each stop of the route · Escape or right-click ends it"
            }
            (Tool::Objects, Some(Placing::Template(_))) => {
                "Click each tile, or drag along several · Escape or right-click ends it"
            }
            (Tool::Objects, Some(_)) => {
                "Click a tile to place it · Shift keeps placing · Escape cancels"
            }
        }
    }
}
