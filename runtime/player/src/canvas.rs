//! Puts a scene's quads on the screen. The game and the map editor both draw with this.

use std::sync::Arc;
use std::time::Duration;

use egui::emath::Rot2;
use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, TextureFilter, TextureHandle,
    TextureId, TextureOptions, Vec2, pos2, vec2,
};
use foldhash::HashMap;
use tilesaga_project::map::Layer;
use tilesaga_project::{Area, Facing, Map, Name, Point, Sprite};
use tilesaga_scene::{Art, Picture, Quad, Stage, sprite_quad};

/// Crisp when enlarged, smooth when shrunk.
pub const PIXEL_ART: TextureOptions =
    TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

/// The pictures that have been sent to the graphics card.
#[derive(Default)]
pub struct Textures(HashMap<Name, (Arc<Picture>, TextureHandle)>);

/// A whole picture on the graphics card.
#[derive(Clone, Copy)]
pub(crate) struct Image {
    pub id: TextureId,
    pub size: Vec2,
}

/// How far to enlarge something to fit a room: by a whole number, unless it must shrink.
fn fitting_scale(size: Vec2, room: Vec2) -> f32 {
    let scale = (room / size).min_elem();
    if scale > 1.0 { scale.floor() } else { scale }
}

impl Image {
    pub fn fitted(self, room: Vec2) -> Vec2 {
        self.size * fitting_scale(self.size, room)
    }

    pub fn paint(self, painter: &Painter, rect: Rect, opacity: f32) {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(self.id, rect, whole, Color32::WHITE.gamma_multiply(opacity));
    }

    /// Fills a rectangle, and loses the edges that do not fit.
    pub fn cover(self, painter: &Painter, rect: Rect) {
        let size = self.size * (rect.size() / self.size).max_elem();
        self.paint(&painter.with_clip_rect(rect), Rect::from_center_size(rect.center(), size), 1.0);
    }
}

impl Textures {
    pub(crate) fn image(&mut self, context: &Context, art: &Art, name: &Name) -> Option<Image> {
        let picture = art.picture(name)?;
        let size = corner(picture.area().end).to_vec2();
        Some(Image { id: self.id(context, picture), size })
    }

    fn id(&mut self, context: &Context, picture: &Arc<Picture>) -> TextureId {
        if let Some((_, texture)) =
            self.0.get(&picture.name).filter(|(sent, _)| Arc::ptr_eq(sent, picture))
        {
            return texture.id();
        }
        let pixels = picture.fitted(context.input(|input| input.max_texture_side) as u32);
        let image = ColorImage::from_rgba_unmultiplied(
            [pixels.width() as usize, pixels.height() as usize],
            pixels.as_raw(),
        );
        let texture = context.load_texture(picture.name.as_str(), image, PIXEL_ART);
        let id = texture.id();
        self.0.insert(picture.name.clone(), (picture.clone(), texture));
        id
    }
}

/// Where a map lies on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The screen position of the map's top left corner.
    pub origin: Pos2,
    /// Screen points to a pixel of the map.
    pub scale: f32,
    /// A cell's size in the map's pixels.
    pub cell: Vec2,
}

impl Camera {
    /// Shows `focus`, in tiles, at the middle of `screen`.
    pub fn looking_at(focus: Pos2, map: &Map, scale: f32, screen: Rect) -> Self {
        let cell = vec2(map.tile_width.into(), map.tile_height.into());
        Self { origin: (screen.center() - focus.to_vec2() * cell * scale).round(), scale, cell }
    }

    /// A cell's size on the screen.
    pub fn tile_size(self) -> Vec2 {
        self.cell * self.scale
    }

    pub fn to_screen(self, tiles: Pos2) -> Pos2 {
        self.origin + tiles.to_vec2() * self.tile_size()
    }

    pub fn to_tiles(self, screen: Pos2) -> Pos2 {
        ((screen - self.origin) / self.tile_size()).to_pos2()
    }

    pub fn tile_at(self, screen: Pos2) -> Point {
        tile(self.to_tiles(screen))
    }

    pub fn rect(self, area: Area) -> Rect {
        Rect::from_min_max(self.to_screen(corner(area.min)), self.to_screen(corner(area.end)))
    }

    pub fn tile_rect(self, tile: Point) -> Rect {
        self.rect(Area::around(tile, 0))
    }

    /// The tiles that show in a part of the screen.
    pub fn visible(self, screen: Rect) -> Area {
        Area::spanning(self.tile_at(screen.min), self.tile_at(screen.max))
    }
}

/// A tile's top left corner, in tiles.
pub fn corner(tile: Point) -> Pos2 {
    pos2(tile.x as f32, tile.y as f32)
}

/// The tile that a place lies on.
pub fn tile(at: Pos2) -> Point {
    Point::new(at.x.floor() as i32, at.y.floor() as i32)
}

/// A tile's middle, in tiles.
pub fn middle(tile: Point) -> Pos2 {
    corner(tile) + vec2(0.5, 0.5)
}

/// Gathers quads into as few meshes as their order allows. They are painted when it is dropped.
pub struct Batch<'a> {
    painter: &'a Painter,
    textures: &'a mut Textures,
    pixels_per_point: f32,
    /// Each mesh, with the address of its picture.
    meshes: Vec<(*const Picture, Mesh)>,
    /// Whether quads may be drawn out of order, because none overlaps another.
    may_regroup: bool,
}

impl<'a> Batch<'a> {
    pub fn new(painter: &'a Painter, textures: &'a mut Textures) -> Self {
        Self {
            painter,
            textures,
            pixels_per_point: painter.pixels_per_point(),
            meshes: Vec::new(),
            may_regroup: false,
        }
    }

    /// Adds a quad whose target is in pixels from `origin`, each `scale` points large.
    #[inline]
    pub fn add(&mut self, quad: Quad<'_>, origin: Pos2, scale: f32, tint: Color32) {
        let address = Arc::as_ptr(quad.picture);
        let searched = if self.may_regroup { 0 } else { self.meshes.len().saturating_sub(1) };
        let index = (searched..self.meshes.len())
            .find(|&index| self.meshes[index].0 == address)
            .unwrap_or_else(|| {
                self.meshes.push((
                    address,
                    Mesh::with_texture(self.textures.id(self.painter.ctx(), quad.picture)),
                ));
                self.meshes.len() - 1
            });
        // Edges on whole device pixels, and samples just inside the tile, keep seams from showing.
        let snap = |points: f32| {
            ((points * self.pixels_per_point + 0.5) as i32) as f32 / self.pixels_per_point
        };
        let place = |at: Point| {
            pos2(snap(origin.x + at.x as f32 * scale), snap(origin.y + at.y as f32 * scale))
        };
        let (min, max) = (place(quad.target.min), place(quad.target.end));
        let size = vec2(quad.picture.pixels.width() as f32, quad.picture.pixels.height() as f32);
        let sample = |at: Point, inset: f32| {
            pos2((at.x as f32 + inset) / size.x, (at.y as f32 + inset) / size.y)
        };
        let (first, last) = (sample(quad.source.min, 0.01), sample(quad.source.end, -0.01));
        let vertex = |right: bool, low: bool| {
            let (across, down) = (right != quad.flip.horizontal, low != quad.flip.vertical);
            let (across, down) = if quad.flip.diagonal { (down, across) } else { (across, down) };
            Vertex {
                pos: pos2(if right { max.x } else { min.x }, if low { max.y } else { min.y }),
                uv: pos2(
                    if across { last.x } else { first.x },
                    if down { last.y } else { first.y },
                ),
                color: tint,
            }
        };
        let mesh = &mut self.meshes[index].1;
        let base = mesh.vertices.len() as u32;
        mesh.vertices.extend([
            vertex(false, false),
            vertex(true, false),
            vertex(false, true),
            vertex(true, true),
        ]);
        mesh.indices.extend([base, base + 1, base + 2, base + 2, base + 1, base + 3]);
    }

    /// Turns the quad that was added last clockwise about its middle.
    pub fn turn_last(&mut self, radians: f32) {
        let last = self.meshes.last_mut().and_then(|(_, mesh)| mesh.vertices.last_chunk_mut::<4>());
        if let Some(corners) = last {
            let (middle, turn) =
                (corners[0].pos.lerp(corners[3].pos, 0.5), Rot2::from_angle(radians));
            corners.iter_mut().for_each(|each| each.pos = middle + turn * (each.pos - middle));
        }
    }

    /// Adds a quad as large as fits in a rectangle, at a whole multiple of its size if that is larger.
    pub fn add_fitted(&mut self, quad: Quad<'_>, rect: Rect, tint: Color32) {
        let size = vec2(quad.target.width() as f32, quad.target.height() as f32);
        let scale = fitting_scale(size, rect.size());
        self.add(
            quad,
            rect.center() - (size / 2.0 + corner(quad.target.min).to_vec2()) * scale,
            scale,
            tint,
        );
    }

    /// Adds a sprite's first frame, fitted to a rectangle.
    pub fn add_portrait(&mut self, art: &Art, sprite: &Sprite, rect: Rect) {
        if let Some((quad, _)) = sprite_quad(art, sprite, tilesaga_project::STAND, Facing::Down, 0)
        {
            self.add_fitted(quad, rect, Color32::WHITE);
        }
    }
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        self.painter.extend(self.meshes.drain(..).map(|(_, mesh)| mesh.into()));
    }
}

/// Paints what a layer shows in the painter's clip rectangle. With a time, its animations play.
pub fn paint_layer(
    painter: &Painter,
    textures: &mut Textures,
    stage: Stage<'_>,
    layer: &Layer,
    camera: Camera,
    time: Option<u64>,
) {
    let area = camera.visible(painter.clip_rect());
    let tint = Color32::WHITE.gamma_multiply(f32::from(layer.opacity.min(100)) / 100.0);
    let mut batch = Batch::new(painter, textures);
    batch.may_regroup = stage.tiles_fit_their_cells() && layer.image.is_none();
    let change = stage.each_quad(layer, area, time.unwrap_or(0), |quad| {
        batch.add(quad, camera.origin, camera.scale, tint)
    });
    if let Some(milliseconds) = change.filter(|_| time.is_some()) {
        painter.ctx().request_repaint_after(Duration::from_millis(milliseconds));
    }
}
