//! Draws a map: tile by tile from near, with the game's own code, and from pages from afar.

use std::sync::{Arc, OnceLock};

use egui::{Color32, ColorImage, Mesh, Painter, Rect, Stroke, TextureOptions, vec2};
use tilesaga_player::canvas::{Camera, PIXEL_ART, paint_layer};
use tilesaga_project::map::{Layer, Road};
use tilesaga_project::{Area, Direction, Map, Point, Project};
use tilesaga_scene::{Art, Stage, Thumbnails, Tiles};

use super::overlay::{Overlay, Tints, same_tiles};
use super::pages::{PAGE, Pages, Subject};
use crate::desk::Desk;
use crate::theme::on_map;

/// The most tiles, over all layers, that are drawn one by one.
const MOST_QUADS: usize = 20_000;
/// Smaller than this on screen, a tile looks better shrunk with care.
const SMALLEST_NEAR_TILE: f32 = 14.0;

/// Whether a map is close enough to be drawn tile by tile.
fn is_near(painter: &Painter, camera: Camera, map: &Map) -> bool {
    let visible = camera.visible(painter.clip_rect()).within(map.area());
    let layers = map
        .layers
        .iter()
        .filter(|layer| !layer.hidden && !layer.cells.is_untouched(visible))
        .count();
    let pixels = camera.tile_size().min_elem() * painter.pixels_per_point();
    // Pages hold no more than sixteen pixels of a tile, so a tile much larger on screen is always drawn itself.
    pixels > 24.0 || (pixels >= SMALLEST_NEAR_TILE && visible.count() * layers.max(3) <= MOST_QUADS)
}

#[derive(Clone)]
struct Landscape {
    map: Arc<Map>,
    tiles: Arc<Tiles>,
    art: Art,
    /// For cells of 1, 2, 4, 8 and 16 pixels.
    thumbnails: Arc<[OnceLock<Thumbnails>; 5]>,
}

impl Subject for Landscape {
    const FILTER: TextureOptions = PIXEL_ART;

    fn draw(&self, area: Area) -> ColorImage {
        let stage = Stage { map: &self.map, tiles: &self.tiles, art: &self.art };
        let (side, stride) = ((PAGE / area.width()).max(1), (area.width() / PAGE).max(1));
        let thumbnails = self.thumbnails[side.ilog2() as usize]
            .get_or_init(|| Thumbnails::new(stage, side as u16));
        ColorImage::from_rgba_unmultiplied(
            [PAGE as usize; 2],
            thumbnails.render(stage, area, stride as u16).as_flattened(),
        )
    }

    fn is_unchanged(&self, older: &Self, area: Area) -> bool {
        let (new, old) = (&self.map, &older.map);
        let look = |layer: &Layer| {
            (
                layer.hidden,
                layer.opacity,
                layer.above_creatures,
                layer.image.clone(),
                layer.image_offset,
            )
        };
        let same_map = || {
            (new.tile_width, new.tile_height) == (old.tile_width, old.tile_height)
                && new.layers.iter().map(look).eq(old.layers.iter().map(look))
                && same_tiles(
                    new,
                    old,
                    Stage { map: new, tiles: &self.tiles, art: &self.art }.cells_reaching(area),
                )
        };
        (Arc::ptr_eq(&self.tiles, &older.tiles) || self.tiles.agrees_with(&older.tiles))
            && (Arc::ptr_eq(new, old) || same_map())
    }
}

#[derive(Default)]
pub struct MapPicture {
    tiles: Arc<Tiles>,
    thumbnails: Arc<[OnceLock<Thumbnails>; 5]>,
    tile_size: (u16, u16),
    pages: Pages<Landscape>,
}

impl MapPicture {
    /// Paints the map's layers. `between` is called where creatures belong. With a time, animations play.
    pub fn paint(
        &mut self,
        painter: &Painter,
        desk: &mut Desk<'_>,
        map: &Arc<Map>,
        camera: Camera,
        time: Option<u64>,
        between: impl FnOnce(&mut Desk<'_>),
    ) {
        let (before, tile_size) = (self.tiles.clone(), (map.tile_width, map.tile_height));
        Tiles::follow(&mut self.tiles, &desk.project(), desk.art, map);
        if !Arc::ptr_eq(&before, &self.tiles) || self.tile_size != tile_size {
            (self.thumbnails, self.tile_size) = (Arc::default(), tile_size);
        }
        let painter = &painter.with_clip_rect(camera.rect(map.area()));
        if !is_near(painter, camera, map) {
            let landscape = Landscape {
                map: map.clone(),
                tiles: self.tiles.clone(),
                art: desk.art.clone(),
                thumbnails: self.thumbnails.clone(),
            };
            self.pages.paint(painter, camera, &landscape, map.area());
            return between(desk);
        }
        let stage = Stage { map, tiles: &self.tiles, art: desk.art };
        stage
            .layers(false)
            .for_each(|(_, layer)| paint_layer(painter, desk.textures, stage, layer, camera, time));
        between(desk);
        stage
            .layers(true)
            .for_each(|(_, layer)| paint_layer(painter, desk.textures, stage, layer, camera, time));
    }
}

#[derive(Default)]
pub struct OverlayPicture {
    tints: Option<Tints>,
    pages: Pages<Tints>,
}

impl OverlayPicture {
    pub fn paint(
        &mut self,
        painter: &Painter,
        project: &Project,
        map: &Arc<Map>,
        camera: Camera,
        overlay: Overlay,
    ) {
        let shows_roads = matches!(overlay, Overlay::Roads | Overlay::Density);
        if self.tints.as_ref().is_some_and(|tints| {
            std::mem::discriminant(tints.overlay()) != std::mem::discriminant(&overlay)
        }) {
            *self = Self::default();
        }
        let kept = self.tints.take().filter(|tints| tints.is_for(&overlay, project, map));
        let tints = self.tints.insert(kept.unwrap_or_else(|| Tints::new(overlay, project, map)));
        if !is_near(painter, camera, map) {
            return self.pages.paint(painter, camera, tints, map.area());
        }
        let (visible, mut mesh) =
            (camera.visible(painter.clip_rect()).within(map.area()), Mesh::default());
        for y in visible.min.y..visible.end.y {
            let mut at = Point::new(visible.min.x, y);
            for run in tints.row(at, visible.width(), 1).chunk_by(|a, b| a == b) {
                if run[0] != Color32::TRANSPARENT {
                    mesh.add_colored_rect(
                        camera.rect(Area::sized(at, run.len() as i32, 1)),
                        run[0],
                    );
                }
                at.x += run.len() as i32;
            }
        }
        for at in visible.points().filter(|_| shows_roads) {
            add_road(&mut mesh, map, at, camera.tile_rect(at));
        }
        painter.add(mesh);
    }
}

/// A line toward each side by which walkers can leave a piece, and a dot on a junction or an escape.
fn add_road(mesh: &mut Mesh, map: &Map, at: Point, rect: Rect) {
    let road = map.roads.get(at);
    let is_straight = matches!(road, Road::LeftRight | Road::UpDown);
    for side in Direction::SIDES.into_iter().filter(|side| {
        road.opens(*side) && (is_straight || map.roads.get(at + side.offset()).opens(*side))
    }) {
        let end = rect.center()
            + vec2(side.offset().x as f32, side.offset().y as f32) * rect.size() / 2.0;
        mesh.add_colored_rect(Rect::from_two_pos(rect.center(), end).expand(1.5), on_map::LABEL);
    }
    if matches!(road, Road::Junction | Road::Escape) {
        mesh.add_colored_rect(rect.scale_from_center(0.36), on_map::LABEL);
        mesh.add_colored_rect(
            rect.scale_from_center(0.2),
            if road == Road::Escape { on_map::ESCAPE } else { on_map::ROAD },
        );
    }
}

pub fn paint_grid(painter: &Painter, camera: Camera, area: Area, colour: Color32) {
    let visible = camera.visible(painter.clip_rect()).within(area);
    if camera.tile_size().min_elem() < 8.0 || visible.is_empty() {
        return;
    }
    let (rect, stroke) = (camera.rect(visible), Stroke::new(1.0, colour));
    for x in visible.min.x + 1..visible.end.x {
        painter.vline(camera.tile_rect(Point::new(x, 0)).left(), rect.y_range(), stroke);
    }
    for y in visible.min.y + 1..visible.end.y {
        painter.hline(rect.x_range(), camera.tile_rect(Point::new(0, y)).top(), stroke);
    }
}
