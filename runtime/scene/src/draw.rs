//! Turns tiles and sprites into textured rectangles, in the map's pixels.

use std::sync::Arc;

use tilesaga_project::map::{Cell, Flip, Layer, Palette, Tile};
use tilesaga_project::{Area, Asset, Facing, Map, Point, Project, Sprite, Table, Tileset};

use crate::{Art, Picture, Sheet, Source};

/// A rectangle of a picture, placed on a map.
#[derive(Clone, Copy, Debug)]
pub struct Quad<'a> {
    pub picture: &'a Arc<Picture>,
    pub source: Area,
    pub target: Area,
    pub flip: Flip,
}

impl<'a> Quad<'a> {
    /// A tile stands on the lower left corner of its cell, however large it is.
    pub fn standing(source: &'a Source, flip: Flip, corner: Point) -> Self {
        let (width, height) = (source.area.width(), source.area.height());
        let (width, height) = if flip.diagonal { (height, width) } else { (width, height) };
        Self {
            picture: &source.picture,
            source: source.area,
            target: Area::sized(corner - Point::new(0, height), width, height),
            flip,
        }
    }
}

/// How one tile looks over time.
#[derive(Clone, Debug, Default)]
pub struct Look {
    /// Each frame, with the millisecond of the loop at which it ends.
    frames: Vec<(Source, u64)>,
    pub flip: Flip,
}

impl Look {
    pub fn of(project: &Project, art: &Art, tile: &Tile) -> Self {
        let Some(tileset) = project.tilesets.get(&tile.tileset) else { return Self::default() };
        let mut end = 0;
        let animation = tileset.tiles.get(&tile.spot).into_iter().flat_map(|info| &info.animation);
        let mut frames: Vec<_> = animation
            .filter_map(|frame| {
                end += u64::from(frame.milliseconds.max(1));
                Some((art.tile(tileset, frame.tile)?, end))
            })
            .collect();
        if frames.is_empty() {
            frames.extend(art.tile(tileset, tile.spot).map(|source| (source, 1)));
        }
        Self { frames, flip: tile.flip }
    }

    /// The frame at a moment, and the milliseconds until the next, if there is one.
    #[inline]
    pub fn at(&self, milliseconds: u64) -> Option<(&Source, Option<u64>)> {
        if let [(only, _)] = &self.frames[..] {
            return Some((only, None));
        }
        let within = milliseconds % self.frames.last()?.1;
        self.frames
            .iter()
            .find(|(_, end)| within < *end)
            .map(|(source, end)| (source, Some(end - within)))
    }
}

/// How each cell of one map looks.
#[derive(Debug, Default)]
pub struct Tiles {
    pub(crate) looks: Vec<Look>,
    /// The longest side of any tile, in pixels, across and down.
    largest: Point,
    palette: Palette,
    tilesets: Table<Tileset>,
    images: Table<Asset>,
}

impl Tiles {
    pub fn new(project: &Project, art: &Art, map: &Map) -> Self {
        let looks: Vec<_> = map
            .palette
            .tiles()
            .map(|tile| tile.map(|tile| Look::of(project, art, &tile)).unwrap_or_default())
            .collect();
        let sizes = looks.iter().flat_map(|look| {
            look.frames
                .iter()
                .map(|(source, _)| Quad::standing(source, look.flip, Point::default()).target)
        });
        let largest = sizes.fold(Point::default(), |most, size| {
            Point::new(most.x.max(size.width()), most.y.max(size.height()))
        });
        Self {
            looks,
            largest,
            palette: map.palette.clone(),
            tilesets: project.tilesets.clone(),
            images: project.images.clone(),
        }
    }

    fn has_art_of(&self, tilesets: &Table<Tileset>, images: &Table<Asset>) -> bool {
        self.tilesets.is_copy_of(tilesets) && self.images.is_copy_of(images)
    }

    /// Makes `tiles` describe this version of a map, if it does not already.
    pub fn follow(tiles: &mut Arc<Self>, project: &Project, art: &Art, map: &Map) {
        if !(tiles.palette.is_copy_of(&map.palette)
            && tiles.has_art_of(&project.tilesets, &project.images))
        {
            *tiles = Arc::new(Self::new(project, art, map));
        }
    }

    /// Whether the cells that both know look the same in both.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.has_art_of(&other.tilesets, &other.images)
            && (self.palette.extends(&other.palette) || other.palette.extends(&self.palette))
    }
}

/// A map with all that is needed to draw it.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub map: &'a Map,
    pub tiles: &'a Tiles,
    pub art: &'a Art,
}

impl<'a> Stage<'a> {
    /// The layers below or above creatures that are not hidden, from the bottom up, with their places.
    pub fn layers(self, above_creatures: bool) -> impl Iterator<Item = (usize, &'a Layer)> {
        self.map
            .layers
            .iter()
            .enumerate()
            .filter(move |(_, layer)| !layer.hidden && layer.above_creatures == above_creatures)
    }

    /// Every layer that is not hidden, in the order of drawing.
    pub fn all_layers(self) -> impl Iterator<Item = &'a Layer> {
        self.layers(false).chain(self.layers(true)).map(|(_, layer)| layer)
    }

    pub fn tiles_fit_their_cells(self) -> bool {
        self.tiles.largest.x <= self.map.tile_width.into()
            && self.tiles.largest.y <= self.map.tile_height.into()
    }

    /// The cells whose tiles can reach into `area`.
    pub fn cells_reaching(self, area: Area) -> Area {
        let beyond = |pixels: i32, cell: u16| (pixels - 1).max(0) / i32::from(cell);
        let (left, below) = (
            beyond(self.tiles.largest.x, self.map.tile_width),
            beyond(self.tiles.largest.y, self.map.tile_height),
        );
        Area { min: area.min - Point::new(left, 0), end: area.end + Point::new(0, below) }
            .within(self.map.area())
    }

    pub fn image_quad(self, layer: &Layer) -> Option<Quad<'a>> {
        let picture = self.art.picture(layer.image.as_ref()?)?;
        Some(Quad {
            picture,
            source: picture.area(),
            target: picture.area().moved(layer.image_offset),
            flip: Flip::default(),
        })
    }

    /// Visits what a layer shows within an area of tiles. Gives the milliseconds until any of it changes.
    pub fn each_quad(
        self,
        layer: &Layer,
        area: Area,
        milliseconds: u64,
        mut visit: impl FnMut(Quad<'a>),
    ) -> Option<u64> {
        self.image_quad(layer).into_iter().for_each(&mut visit);
        let area = self.cells_reaching(area);
        let mut cells = vec![Cell::EMPTY; area.width() as usize];
        let mut next_change = u64::MAX;
        for y in area.min.y..area.end.y {
            if !layer.cells.read_row(Point::new(area.min.x, y), &mut cells) {
                continue;
            }
            for (x, cell) in (area.min.x..).zip(&cells) {
                if let Some(look) =
                    self.tiles.looks.get(cell.number()).filter(|_| *cell != Cell::EMPTY)
                    && let Some((source, change)) = look.at(milliseconds)
                {
                    let corner = Point::new(
                        x * i32::from(self.map.tile_width),
                        (y + 1) * i32::from(self.map.tile_height),
                    );
                    visit(Quad::standing(source, look.flip, corner));
                    next_change = next_change.min(change.unwrap_or(u64::MAX));
                }
            }
        }
        (next_change < u64::MAX).then_some(next_change)
    }
}

/// A sprite's frame at a moment, with its anchor at the origin, and the milliseconds until its next.
pub fn sprite_quad<'a>(
    art: &'a Art,
    sprite: &Sprite,
    pose: &str,
    facing: Facing,
    milliseconds: u64,
) -> Option<(Quad<'a>, Option<u64>)> {
    let clip = sprite.clip(pose, facing).filter(|clip| !clip.frames.is_empty());
    let length = clip.map_or(1, |clip| u64::from(clip.milliseconds.max(1)));
    let spot = clip
        .map(|clip| clip.frames[(milliseconds / length) as usize % clip.frames.len()])
        .unwrap_or_default();
    let picture = art.picture(&sprite.image)?;
    let source = Sheet::of(sprite.frame_width, sprite.frame_height).cut(picture, spot)?.area;
    let anchor = sprite.anchor.unwrap_or(Point::new(source.width() / 2, source.height()));
    let target = Area::sized(Point::default() - anchor, source.width(), source.height());
    let change = clip.filter(|clip| clip.frames.len() > 1).map(|_| length - milliseconds % length);
    Some((Quad { picture, source, target, flip: Flip::default() }, change))
}
