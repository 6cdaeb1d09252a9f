//! Draws a map into pixels: at full size for export, or shrunk for far views.

use std::sync::OnceLock;

use image::RgbaImage;
use rayon::prelude::*;
use tilesaga_project::map::Cell;
use tilesaga_project::{Area, Point};

use crate::{Quad, Stage};

/// Red, green and blue, not multiplied by the alpha that follows them.
pub type Rgba = [u8; 4];

/// Lays a colour over another. `opacity` is in percent.
#[inline]
pub fn blend(under: &mut Rgba, over: Rgba, opacity: u8) {
    if over[3] == 0 {
        return;
    }
    let alpha = if opacity >= 100 {
        over[3].into()
    } else {
        (u32::from(over[3]) * u32::from(opacity) + 50) / 100
    };
    if alpha == 255 || under[3] == 0 {
        return *under = [over[0], over[1], over[2], alpha as u8];
    }
    let (top, bottom) = (alpha * 255, u32::from(under[3]) * (255 - alpha));
    let total = top + bottom;
    let mix = |channel: usize| {
        ((u32::from(over[channel]) * top + u32::from(under[channel]) * bottom + total / 2) / total)
            as u8
    };
    *under = [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8];
}

impl Quad<'_> {
    /// The colour at a point of the map that lies within the target.
    #[inline]
    fn colour_at(&self, at: Point) -> Rgba {
        let Point { mut x, mut y } = at - self.target.min;
        if self.flip.horizontal {
            x = self.target.width() - 1 - x;
        }
        if self.flip.vertical {
            y = self.target.height() - 1 - y;
        }
        let source =
            self.source.min + if self.flip.diagonal { Point::new(y, x) } else { Point::new(x, y) };
        self.picture
            .pixels
            .get_pixel_checked(source.x as u32, source.y as u32)
            .map_or([0; 4], |pixel| pixel.0)
    }

    /// The mean colour of a part of the map, which is clear where this does not reach.
    fn mean(&self, part: Area) -> Rgba {
        let mut sums = [0u64; 4];
        for at in part.within(self.target).points() {
            let [red, green, blue, alpha] = self.colour_at(at).map(u64::from);
            sums = [
                sums[0] + red * alpha,
                sums[1] + green * alpha,
                sums[2] + blue * alpha,
                sums[3] + alpha,
            ];
        }
        let channel = |sum: u64| (sum / sums[3].max(1)) as u8;
        [
            channel(sums[0]),
            channel(sums[1]),
            channel(sums[2]),
            (sums[3] / part.count().max(1) as u64) as u8,
        ]
    }
}

/// The map's visible layers at full size, on a clear background.
pub fn render(stage: Stage<'_>) -> RgbaImage {
    let (map, tile_height) = (stage.map.area(), i32::from(stage.map.tile_height));
    let width = map.width() * i32::from(stage.map.tile_width);
    let mut image = RgbaImage::new(width as u32, (map.height() * tile_height) as u32);
    let (pixels, _) = image.as_chunks_mut::<4>();
    pixels.par_chunks_mut((width * tile_height) as usize).enumerate().for_each(|(row, pixels)| {
        let strip = Area::sized(Point::new(0, row as i32 * tile_height), width, tile_height);
        for layer in stage.all_layers() {
            stage.each_quad(
                layer,
                Area::sized(Point::new(0, row as i32), map.width(), 1),
                0,
                |quad| {
                    for at in quad.target.within(strip).points() {
                        blend(
                            &mut pixels[((at.y - strip.min.y) * width + at.x) as usize],
                            quad.colour_at(at),
                            layer.opacity,
                        );
                    }
                },
            );
        }
    });
    image
}

/// A tile shrunk to the scale of a far view.
#[derive(Clone)]
struct Thumbnail {
    /// Relative to the top left corner of its cell.
    area: Area,
    pixels: Vec<Rgba>,
}

/// The tiles of one map at one scale, each shrunk when first needed.
pub struct Thumbnails {
    /// The pixels of a cell along either side.
    side: i32,
    shrunk: Vec<OnceLock<Option<Thumbnail>>>,
}

impl Thumbnails {
    pub fn new(stage: Stage<'_>, side: u16) -> Self {
        Self { side: side.max(1).into(), shrunk: vec![OnceLock::new(); stage.tiles.looks.len()] }
    }

    /// The map's pixels that one pixel of the far view covers.
    fn covered(&self, stage: Stage<'_>, pixel: Point) -> Area {
        let scaled = |at: Point| {
            let scale = |value: i32, cell: u16| {
                (i64::from(value) * i64::from(cell)).div_euclid(self.side.into()) as i32
            };
            Point::new(scale(at.x, stage.map.tile_width), scale(at.y, stage.map.tile_height))
        };
        Area { min: scaled(pixel), end: scaled(pixel + Point::new(1, 1)) }
            .joined(Area::around(scaled(pixel), 0))
    }

    #[inline]
    fn get(&self, stage: Stage<'_>, cell: Cell) -> Option<&Thumbnail> {
        let shrink = || {
            let look = stage.tiles.looks.get(cell.number())?;
            let quad = Quad::standing(
                look.at(0)?.0,
                look.flip,
                Point::new(0, stage.map.tile_height.into()),
            );
            let scale = |pixels: i32, cell: u16| {
                (pixels as u32 * self.side as u32).div_ceil(cell.into()) as i32
            };
            let (width, height) = (
                scale(quad.target.width(), stage.map.tile_width),
                scale(quad.target.height(), stage.map.tile_height),
            );
            let area = Area::sized(Point::new(0, self.side - height), width, height);
            Some(Thumbnail {
                area,
                pixels: area.points().map(|pixel| quad.mean(self.covered(stage, pixel))).collect(),
            })
        };
        self.shrunk.get(cell.number())?.get_or_init(shrink).as_ref()
    }

    /// The pixels of an area of tiles, row by row. With a `stride` above one, only every so many
    /// tiles are drawn.
    pub fn render(&self, stage: Stage<'_>, area: Area, stride: u16) -> Vec<Rgba> {
        let stride = i32::from(stride.max(1));
        let canvas = Area::sized(
            Point::default(),
            area.width() / stride * self.side,
            area.height() / stride * self.side,
        );
        let mut pixels = vec![[0; 4]; canvas.count()];
        let cells =
            if stride == 1 { stage.cells_reaching(area) } else { area.within(stage.map.area()) };
        let mut row = vec![Cell::EMPTY; cells.width() as usize];
        for layer in stage.all_layers() {
            if let Some(quad) = stage.image_quad(layer) {
                for (at, pixel) in canvas.points().zip(&mut pixels) {
                    let sample = self
                        .covered(
                            stage,
                            Point::new(
                                area.min.x * self.side + at.x * stride,
                                area.min.y * self.side + at.y * stride,
                            ),
                        )
                        .min;
                    if quad.target.contains(sample) {
                        blend(pixel, quad.colour_at(sample), layer.opacity);
                    }
                }
            }
            for y in (cells.min.y..cells.end.y).step_by(stride as usize) {
                if !layer.cells.read_row(Point::new(cells.min.x, y), &mut row) {
                    continue;
                }
                for (x, cell) in (cells.min.x..)
                    .zip(&row)
                    .step_by(stride as usize)
                    .filter(|(_, cell)| **cell != Cell::EMPTY)
                {
                    let Some(thumbnail) = self.get(stage, *cell) else { continue };
                    let placed = thumbnail.area.moved(Point::new(
                        (x - area.min.x) / stride * self.side,
                        (y - area.min.y) / stride * self.side,
                    ));
                    let shown = placed.within(canvas);
                    for y in (shown.min.y..shown.end.y).filter(|_| shown.width() > 0) {
                        let from = &thumbnail.pixels[((y - placed.min.y) * placed.width()
                            + shown.min.x
                            - placed.min.x)
                            as usize..];
                        let to = &mut pixels[(y * canvas.width() + shown.min.x) as usize..]
                            [..shown.width() as usize];
                        to.iter_mut()
                            .zip(from)
                            .for_each(|(under, over)| blend(under, *over, layer.opacity));
                    }
                }
            }
        }
        pixels
    }
}
