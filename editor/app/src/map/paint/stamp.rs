//! A rectangle of tiles, from a tileset or from a map, that can be put down anywhere.

use tilesaga_project::map::{Cell, Flip, Grid, Layer, MAX_LAYERS, Palette, Region, Tile};
use tilesaga_project::{Area, Map, Name, Point, Spot};

use super::{Refusal, scatter};

/// The part of a stamp that goes on one layer.
#[derive(Clone, Debug)]
struct Sheet {
    /// The name of the layer that it came from, and whether that is above creatures. Without one, it
    /// goes on the current layer.
    layer: Option<(Name, bool)>,
    cells: Grid<Cell>,
}

#[derive(Clone, Debug, Default)]
pub struct Stamp {
    area: Area,
    palette: Palette,
    sheets: Vec<Sheet>,
}

impl Stamp {
    pub fn from_tileset(tileset: &Name, spots: Area) -> Self {
        let (mut palette, mut cells) = (Palette::default(), Grid::new(spots));
        for at in spots.points() {
            let cell =
                Spot::at(at).and_then(|spot| palette.cell(&Tile::new(tileset.clone(), spot)));
            cells.set(at - spots.min, cell.unwrap_or_default());
        }
        Self { area: cells.area(), palette, sheets: vec![Sheet { layer: None, cells }] }
    }

    /// The tiles of a region. From several layers, each keeps to its own.
    pub fn from_map(map: &Map, layers: &[usize], region: &Region) -> Self {
        let bounds = region.bounds();
        let outside =
            Region::rectangle(bounds).without(region).moved(Point::default() - bounds.min);
        let sheet = |layer: &Layer| {
            let mut cells = layer.cells.cropped(bounds);
            cells.paint(&outside, |_, _| Cell::EMPTY);
            Sheet {
                layer: (layers.len() > 1).then(|| (layer.name.clone(), layer.above_creatures)),
                cells,
            }
        };
        let mut sheets: Vec<_> =
            layers.iter().filter_map(|index| map.layers.get(*index)).map(sheet).collect();
        sheets.retain(|sheet| sheet.cells.painted().next().is_some());
        Self {
            area: bounds.moved(Point::default() - bounds.min),
            palette: map.palette.clone(),
            sheets,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sheets.is_empty()
    }

    pub fn uses(&self, tileset: &Name) -> bool {
        self.palette.tilesets.contains(tileset)
    }

    /// Its extent, from the origin.
    pub fn area(&self) -> Area {
        self.area
    }

    /// The tiles at a place in the stamp, from the bottom up.
    pub fn tiles_at(&self, at: Point) -> impl Iterator<Item = Tile> {
        self.sheets.iter().filter_map(move |sheet| self.palette.tile(sheet.cells.get(at)))
    }

    fn transformed(
        &self,
        area: Area,
        place: impl Fn(Point) -> Point,
        flip: fn(Flip) -> Flip,
    ) -> Self {
        let mut palette = Palette::default();
        let flipped: Vec<_> = self
            .palette
            .tiles()
            .map(|tile| {
                tile.and_then(|tile| palette.cell(&Tile { flip: flip(tile.flip), ..tile }))
                    .unwrap_or_default()
            })
            .collect();
        let sheet = |sheet: &Sheet| {
            let mut cells = Grid::new(area);
            cells.paint(&Region::rectangle(area), |at, _| {
                flipped[sheet.cells.get(place(at)).number()]
            });
            Sheet { cells, layer: sheet.layer.clone() }
        };
        Self { area, sheets: self.sheets.iter().map(sheet).collect(), palette }
    }

    pub fn flipped_horizontally(&self) -> Self {
        self.transformed(
            self.area,
            |at| Point::new(self.area.end.x - 1 - at.x, at.y),
            Flip::mirrored_horizontally,
        )
    }

    pub fn flipped_vertically(&self) -> Self {
        self.transformed(
            self.area,
            |at| Point::new(at.x, self.area.end.y - 1 - at.y),
            Flip::mirrored_vertically,
        )
    }

    pub fn turned_clockwise(&self) -> Self {
        let area = Area::sized(Point::default(), self.area.height(), self.area.width());
        self.transformed(
            area,
            |at| Point::new(at.y, self.area.end.y - 1 - at.x),
            Flip::turned_clockwise,
        )
    }

    /// The layer that a sheet goes on. One that the map lacks is made.
    fn layer_for(sheet: &Sheet, map: &mut Map, current: usize) -> Result<usize, Refusal> {
        let Some((name, above_creatures)) = &sheet.layer else {
            return Refusal::check_layer(map, current).map(|()| current);
        };
        let index = map
            .layers
            .iter()
            .position(|layer| layer.name == *name && layer.image.is_none())
            .unwrap_or(map.layers.len());
        if index == map.layers.len() && index < MAX_LAYERS {
            let mut layer = Layer::new(name.clone(), map);
            layer.above_creatures = *above_creatures;
            map.layers.push(layer);
        }
        Refusal::check_layer(map, index).map(|()| index)
    }

    /// Repeats the stamp over a region, with one copy's corner at `anchor`. Its empty cells change nothing.
    ///
    /// With a seed, each tile is instead one of the stamp's, at random.
    pub fn apply(
        &self,
        map: &mut Map,
        current: usize,
        region: &Region,
        anchor: Point,
        seed: Option<u32>,
    ) -> Result<(), Refusal> {
        for sheet in &self.sheets {
            let layer = Self::layer_for(sheet, map, current)?;
            // By the stamp's cell, the map's. Only tiles that are used enter the map's palette.
            let mut translated = vec![Cell::EMPTY; self.palette.tiles().count()];
            let mut choices = Vec::new();
            for (_, cell) in sheet.cells.painted() {
                if translated[cell.number()] == Cell::EMPTY {
                    translated[cell.number()] = self
                        .palette
                        .tile(cell)
                        .and_then(|tile| map.palette.cell(&tile))
                        .ok_or(Refusal::TooManyTiles)?;
                }
                choices.extend(
                    (seed.is_some() || self.area.count() == 1).then_some(translated[cell.number()]),
                );
            }
            let (cells, Point { x: width, y: height }) =
                (&mut map.layers[layer].cells, self.area.end);
            match choices[..] {
                [only] => cells.paint(region, |_, _| only),
                [_, ..] => cells
                    .paint(region, |at, _| choices[scatter(at, seed.unwrap_or(0), choices.len())]),
                [] => {
                    let bounds = region.bounds();
                    let columns: Vec<_> = (bounds.min.x..bounds.end.x)
                        .map(|x| (x - anchor.x).rem_euclid(width) as usize)
                        .collect();
                    let (mut row, mut row_y) = (vec![Cell::EMPTY; width as usize], None);
                    cells.paint(region, |at, old| {
                        if row_y.replace(at.y) != Some(at.y) {
                            sheet.cells.read_row(
                                Point::new(0, (at.y - anchor.y).rem_euclid(height)),
                                &mut row,
                            );
                        }
                        Some(translated[row[columns[(at.x - bounds.min.x) as usize]].number()])
                            .filter(|cell| *cell != Cell::EMPTY)
                            .unwrap_or(old)
                    });
                }
            }
        }
        Ok(())
    }
}
