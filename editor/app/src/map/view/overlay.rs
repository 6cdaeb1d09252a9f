//! Tints that show what a map's tiles mean.

use std::sync::Arc;

use egui::{Color32, ColorImage, TextureOptions};
use tilesaga_project::map::{Collision, Mark, Region, Road};
use tilesaga_project::{Area, Map, Point, Project};
use tilesaga_sim::{Ground, LayerSet, Sampler, Square, TerrainId};

use super::pages::{PAGE, Subject};
use crate::theme::{on_map, terrain_colour};

#[derive(Clone, Debug)]
pub enum Overlay {
    Terrain,
    /// The terrain that the encounter sampler finds for a player on each tile.
    Sampler,
    Collision,
    Roads,
    Density,
    Region(Arc<Region>),
}

/// An overlay on one version of a map.
#[derive(Clone)]
pub struct Tints {
    overlay: Overlay,
    project: Project,
    ground: Arc<Ground>,
    terrain_colours: Arc<[Color32]>,
}

impl Tints {
    pub fn new(overlay: Overlay, project: &Project, map: &Arc<Map>) -> Self {
        let ground = Arc::new(Ground::new(project, map.clone(), LayerSet::ALL));
        let colour = |name| project.terrains.get(name).map_or(Color32::TRANSPARENT, terrain_colour);
        Self {
            overlay,
            project: project.clone(),
            terrain_colours: ground.terrains().iter().map(colour).collect(),
            ground,
        }
    }

    pub fn overlay(&self) -> &Overlay {
        &self.overlay
    }

    fn has_setting(&self, overlay: &Overlay, project: &Project) -> bool {
        match (&self.overlay, overlay) {
            (Overlay::Region(ours), Overlay::Region(theirs)) => Arc::ptr_eq(ours, theirs),
            (ours, theirs) => {
                std::mem::discriminant(ours) == std::mem::discriminant(theirs)
                    && self.project.tilesets.is_copy_of(&project.tilesets)
                    && self.project.terrains.is_copy_of(&project.terrains)
                    && Sampler::of(&self.project) == Sampler::of(project)
            }
        }
    }

    pub fn is_for(&self, overlay: &Overlay, project: &Project, map: &Arc<Map>) -> bool {
        Arc::ptr_eq(self.ground.map(), map) && self.has_setting(overlay, project)
    }

    fn of_terrain(&self, terrain: Option<TerrainId>) -> Color32 {
        terrain
            .and_then(|terrain| self.terrain_colours.get(terrain.index()))
            .map_or(Color32::TRANSPARENT, |colour| colour.gamma_multiply_u8(165))
    }

    /// The tints of `count` tiles from `start` rightward, `stride` apart.
    pub fn row(&self, start: Point, count: i32, stride: i32) -> Vec<Color32> {
        let (map, sampler) = (self.ground.map(), Sampler::of(&self.project));
        let read = match self.overlay {
            Overlay::Sampler => {
                Area::sized(sampler.area(start).min, count * stride + sampler.side, sampler.side)
            }
            Overlay::Terrain | Overlay::Collision => Area::sized(start, count * stride, 1),
            Overlay::Roads | Overlay::Density | Overlay::Region(_) => Area::default(),
        };
        let mut squares = vec![Square::default(); read.count()];
        self.ground.read(read, &mut squares);
        let square =
            |at: Point| squares[((at.y - read.min.y) * read.width() + at.x - read.min.x) as usize];
        let tint = |at: Point| match &self.overlay {
            _ if !map.area().contains(at) => Color32::TRANSPARENT,
            Overlay::Terrain => self.of_terrain(square(at).terrain),
            Overlay::Sampler => {
                self.of_terrain(sampler.terrain(at, map.area(), |at| square(at).terrain))
            }
            Overlay::Collision => match (square(at).solid, square(at).opaque) {
                (true, true) => on_map::WALL.gamma_multiply_u8(185),
                (true, false) => on_map::SOLID.gamma_multiply_u8(140),
                (false, true) => on_map::FOG.gamma_multiply_u8(140),
                (false, false) if map.collision.get(at) == Collision::Open => {
                    on_map::OPEN.gamma_multiply_u8(120)
                }
                (false, false) => Color32::TRANSPARENT,
            },
            Overlay::Roads => match map.roads.get(at) {
                Road::None => Color32::TRANSPARENT,
                Road::Escape => on_map::ESCAPE.gamma_multiply_u8(150),
                _ => on_map::ROAD.gamma_multiply_u8(110),
            },
            Overlay::Density => match map.density.get(at).number() as u8 {
                0 => Color32::TRANSPARENT,
                density => on_map::DENSITY.gamma_multiply_u8(25 + 18 * density),
            },
            Overlay::Region(region) if region.contains(at) => {
                on_map::SELECTION.gamma_multiply_u8(105)
            }
            Overlay::Region(_) => Color32::TRANSPARENT,
        };
        (0..count).map(|index| tint(start + Point::new(index * stride, 0))).collect()
    }
}

/// Whether two versions of a map are known to have the same tiles in an area.
pub fn same_tiles(a: &Map, b: &Map, area: Area) -> bool {
    a.layers.len() == b.layers.len()
        && (a.palette.extends(&b.palette) || b.palette.extends(&a.palette))
        && a.layers.iter().zip(&b.layers).all(|(a, b)| a.cells.is_copy_within(&b.cells, area))
}

impl Subject for Tints {
    const FILTER: TextureOptions = TextureOptions::NEAREST;

    fn draw(&self, area: Area) -> ColorImage {
        let side = area.width().min(PAGE);
        let stride = area.width() / side;
        let rows = (0..side)
            .flat_map(|row| self.row(area.min + Point::new(0, row * stride), side, stride));
        ColorImage::new([side as usize; 2], rows.collect())
    }

    fn is_unchanged(&self, older: &Self, area: Area) -> bool {
        let (new, old, area) =
            (self.ground.map(), older.ground.map(), area.grown(Sampler::of(&self.project).side));
        let same_marks = || match self.overlay {
            Overlay::Terrain | Overlay::Sampler => {
                same_tiles(new, old, area)
                    && new.terrain.is_copy_within(&old.terrain, area)
                    && new.terrain_names == old.terrain_names
            }
            Overlay::Collision => {
                same_tiles(new, old, area) && new.collision.is_copy_within(&old.collision, area)
            }
            Overlay::Roads => new.roads.is_copy_within(&old.roads, area),
            Overlay::Density => new.density.is_copy_within(&old.density, area),
            Overlay::Region(_) => true,
        };
        Arc::ptr_eq(&self.ground, &older.ground)
            || (older.has_setting(&self.overlay, &self.project) && same_marks())
    }
}
