//! What a tool paints with. Every tool works with every ink.

use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;
use tilesaga_project::map::{Cell, Collision, Density, Palette, Region, Road, TerrainMark};
use tilesaga_project::{Area, Map, Name, Point, Project};
use tilesaga_sim::{Ground, LayerSet, Square};

use super::autotile::Materials;
use super::{Stamp, roads};

#[derive(Clone, Debug)]
pub enum Ink {
    /// With a seed, the stamp's tiles are scattered at random.
    Tiles(Arc<Stamp>, Option<u32>),
    Autotile {
        tileset: Name,
        name: Name,
    },
    /// Without a terrain, the tiles decide again.
    Terrain(Option<Name>),
    Collision(Collision),
    Road(Road),
    Density(Density),
}

/// Why a stroke changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoTileLayer,
    Locked(Name),
    Hidden(Name),
    NoInk,
    TooManyTiles,
    TooManyTerrains,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoTileLayer => f.write_str("Choose or add a tile layer to paint on."),
            Self::Locked(layer) => write!(f, "The layer {layer} is locked."),
            Self::Hidden(layer) => write!(f, "The layer {layer} is hidden."),
            Self::NoInk => f.write_str("Choose something to paint with, at the right."),
            Self::TooManyTiles => {
                write!(f, "A map can hold {} different tiles at most.", Palette::CAPACITY)
            }
            Self::TooManyTerrains => write!(
                f,
                "A map can be tagged with {} different terrains at most.",
                TerrainMark::MOST
            ),
        }
    }
}

impl Refusal {
    pub fn check_layer(map: &Map, index: usize) -> Result<(), Self> {
        match map.layers.get(index).filter(|layer| layer.image.is_none()) {
            None => Err(Self::NoTileLayer),
            Some(layer) if layer.locked => Err(Self::Locked(layer.name.clone())),
            Some(layer) if layer.hidden => Err(Self::Hidden(layer.name.clone())),
            Some(_) => Ok(()),
        }
    }
}

/// The tiles that share one aspect of their meaning with the tile at `at`. Every layer has a say in each,
/// so the rows are shared among the cores.
fn by_meaning<T: Eq + Sync>(
    project: &Project,
    map: &Arc<Map>,
    at: Point,
    aspect: impl Fn(Square) -> T + Sync,
) -> Region {
    const BAND: i32 = 256;
    let (ground, whole) = (Ground::new(project, map.clone(), LayerSet::ALL), map.area());
    let wanted = aspect(ground.at(at));
    let band = |index: i32| {
        let area = Area::sized(Point::new(0, index * BAND), whole.width(), BAND).within(whole);
        let mut squares = vec![Square::default(); whole.width() as usize];
        Region::from_rows(area, |y, alike| {
            ground.read(Area::sized(Point::new(0, y), whole.width(), 1), &mut squares);
            for (alike, square) in alike.iter_mut().zip(&squares) {
                *alike = aspect(*square) == wanted;
            }
        })
    };
    (0..(whole.height() + BAND - 1) / BAND)
        .into_par_iter()
        .map(band)
        .reduce(Region::default, |a, b| a.union(&b))
}

impl Ink {
    /// Paints a region. A stamp's pattern has a corner at `anchor`.
    pub fn paint(
        &self,
        project: &Project,
        map: &mut Map,
        layer: usize,
        region: &Region,
        anchor: Point,
    ) -> Result<(), Refusal> {
        match self {
            Self::Tiles(stamp, _) if stamp.is_empty() => return Err(Refusal::NoInk),
            Self::Tiles(stamp, seed) => stamp.apply(map, layer, region, anchor, *seed)?,
            Self::Autotile { .. } => self.autotile(project, map, layer, region, true)?,
            Self::Terrain(terrain) => {
                let mark = terrain
                    .as_ref()
                    .map_or(Some(TerrainMark::default()), |name| map.terrain_mark(name))
                    .ok_or(Refusal::TooManyTerrains)?;
                map.terrain.paint(region, |_, _| mark);
            }
            Self::Collision(mark) => map.collision.paint(region, |_, _| *mark),
            Self::Road(piece) => roads::paint(&mut map.roads, region, *piece),
            Self::Density(mark) => map.density.paint(region, |_, _| *mark),
        }
        Ok(())
    }

    /// Takes off a region what this kind of ink puts on.
    pub fn erase(
        &self,
        project: &Project,
        map: &mut Map,
        layer: usize,
        region: &Region,
    ) -> Result<(), Refusal> {
        let blank = match self {
            Self::Autotile { .. } if self.autotile(project, map, layer, region, false).is_ok() => {
                return Ok(());
            }
            Self::Tiles(..) | Self::Autotile { .. } => {
                return Refusal::check_layer(map, layer)
                    .map(|()| map.layers[layer].cells.paint(region, |_, _| Cell::EMPTY));
            }
            Self::Terrain(_) => Self::Terrain(None),
            Self::Collision(_) => Self::Collision(Collision::Inherited),
            Self::Road(_) => Self::Road(Road::None),
            Self::Density(_) => Self::Density(Density::default()),
        };
        blank.paint(project, map, layer, region, Point::default())
    }

    fn autotile(
        &self,
        project: &Project,
        map: &mut Map,
        layer: usize,
        region: &Region,
        is_added: bool,
    ) -> Result<(), Refusal> {
        let Self::Autotile { tileset, name } = self else { return Err(Refusal::NoInk) };
        Refusal::check_layer(map, layer)?;
        let materials = Materials::of(project, map, Some(tileset))?;
        let material = materials.find(tileset, name).ok_or(Refusal::NoInk)?;
        materials.paint(&mut map.layers[layer].cells, material, region, is_added);
        Ok(())
    }

    /// The tiles that are, as far as this ink cares, like the one at `at`.
    pub fn alike(&self, project: &Project, map: &Arc<Map>, layer: usize, at: Point) -> Region {
        match (self, map.layers.get(layer).map(|layer| &layer.cells)) {
            (Self::Terrain(_), _) => by_meaning(project, map, at, |square| square.terrain),
            (Self::Collision(_), _) => {
                by_meaning(project, map, at, |square| (square.solid, square.opaque))
            }
            (Self::Road(_), _) => {
                let is_road = map.roads.get(at) != Road::None;
                map.roads.select(|road| (road != Road::None) == is_road)
            }
            (Self::Density(_), _) => {
                let wanted = map.density.get(at);
                map.density.select(|density| density == wanted)
            }
            (_, None) => Region::default(),
            (ink, Some(cells)) => {
                let wanted = cells.get(at);
                let materials = matches!(ink, Self::Autotile { .. })
                    .then(|| Materials::of(project, &mut (**map).clone(), None).ok())
                    .flatten();
                match materials
                    .as_ref()
                    .and_then(|materials| Some((materials, materials.material_of(wanted)?)))
                {
                    Some((materials, material)) => {
                        let is_own = materials.cells_of(material);
                        cells.select(|cell| is_own.get(cell.number()) == Some(&true))
                    }
                    None => cells.select(|cell| cell == wanted),
                }
            }
        }
    }
}
