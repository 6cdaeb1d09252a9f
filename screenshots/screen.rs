//! Stands in for the graphics card: turns egui's triangles into pixels.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use egui::epaint::{Primitive, Vertex};
use egui::{
    ColorImage, Context, FullOutput, ImageData, Pos2, Rect, TextureFilter, TextureId,
    TextureOptions, TexturesDelta, Vec2, pos2,
};
use egui_kittest::TestRenderer;
use image::RgbImage;

/// Red, green, blue and alpha from 0 to 1, premultiplied. Like egui's shaders, this blends in gamma space.
type Colour = [f32; 4];

fn mix<const N: usize>(parts: [(Colour, f32); N]) -> Colour {
    std::array::from_fn(|channel| parts.iter().map(|(colour, share)| colour[channel] * share).sum())
}

struct Texture(ColorImage, TextureOptions);

impl Texture {
    fn texel(&self, x: f32, y: f32) -> Colour {
        let [width, height] = self.0.resolution();
        self.0[((x as usize).min(width - 1), (y as usize).min(height - 1))]
            .to_normalized_gamma_f32()
    }

    fn sample(&self, at: Vec2, filter: TextureFilter) -> Colour {
        if filter == TextureFilter::Nearest {
            return self.texel(at.x, at.y);
        }
        let (x, y) = ((at.x - 0.5).floor(), (at.y - 0.5).floor());
        let (right, low) = (at.x - 0.5 - x, at.y - 0.5 - y);
        mix([
            (self.texel(x, y), (1.0 - right) * (1.0 - low)),
            (self.texel(x + 1.0, y), right * (1.0 - low)),
            (self.texel(x, y + 1.0), (1.0 - right) * low),
            (self.texel(x + 1.0, y + 1.0), right * low),
        ])
    }
}

/// Its copies share their textures.
#[derive(Clone, Default)]
pub struct Screen(Rc<RefCell<HashMap<TextureId, Texture>>>);

impl TestRenderer for Screen {
    fn handle_delta(&mut self, changes: &mut TexturesDelta) {
        let mut textures = self.0.borrow_mut();
        for (id, change) in
            changes.set.iter().flat_map(|(id, all)| all.iter().map(move |one| (id, one)))
        {
            let ImageData::Color(patch) = &change.image;
            match change.pos.zip(textures.get_mut(id)) {
                Some(([left, top], Texture(image, _))) => {
                    for (index, pixel) in patch.pixels().iter().enumerate() {
                        image[(left + index % patch.width(), top + index / patch.width())] = *pixel;
                    }
                }
                None => _ = textures.insert(*id, Texture((**patch).clone(), change.options)),
            }
        }
        changes.clear();
    }
}

/// Twice the area of a triangle, signed by the way that it turns. Swapping `a` and `b` gives exactly the opposite.
fn turn(a: Pos2, b: Pos2, c: Pos2) -> f64 {
    let from_c =
        |point: Pos2| (f64::from(point.x) - f64::from(c.x), f64::from(point.y) - f64::from(c.y));
    let (a, b) = (from_c(a), from_c(b));
    a.0 * b.1 - a.1 * b.0
}

fn fill(picture: &mut RgbImage, clip: Rect, texture: &Texture, mut corners: [Vertex; 3]) {
    if turn(corners[0].pos, corners[1].pos, corners[2].pos) < 0.0 {
        corners.swap(1, 2);
    }
    let [a, b, c] = corners.map(|corner| corner.pos);
    let size = Vec2::new(texture.0.width() as f32, texture.0.height() as f32);
    let texels = corners.map(|corner| corner.uv.to_vec2() * size);
    let colours = corners.map(|corner| corner.color.to_normalized_gamma_f32());
    let area = turn(a, b, c);
    let is_shrunk =
        turn(texels[0].to_pos2(), texels[1].to_pos2(), texels[2].to_pos2()).abs() > area;
    let filter = if is_shrunk { texture.1.minification } else { texture.1.magnification };
    let bounds = Rect::from_points(&[a, b, c]).expand(1.0).intersect(clip);
    let sides = [(b, c), (c, a), (a, b)];
    for y in bounds.top().round() as u32..(bounds.bottom().round() as u32).min(picture.height()) {
        for x in bounds.left().round() as u32..(bounds.right().round() as u32).min(picture.width())
        {
            let turns =
                sides.map(|(from, to)| turn(from, to, pos2(x as f32 + 0.5, y as f32 + 0.5)));
            // A pixel on a side that two triangles share belongs to only one of them.
            let is_inside = sides.iter().zip(turns).all(|((from, to), turn)| {
                turn > 0.0 || (turn == 0.0 && (to.y, from.x) < (from.y, to.x))
            });
            if !is_inside {
                continue;
            }
            let [p, q, r] = turns.map(|turn| (turn / area) as f32);
            let tint = mix([(colours[0], p), (colours[1], q), (colours[2], r)]);
            let texel = texture.sample(texels[0] * p + texels[1] * q + texels[2] * r, filter);
            for (channel, value) in picture.get_pixel_mut(x, y).0.iter_mut().enumerate() {
                let behind = f32::from(*value) * (1.0 - tint[3] * texel[3]);
                *value = (255.0 * tint[channel] * texel[channel] + behind).round() as u8;
            }
        }
    }
}

impl Screen {
    /// Draws a frame at one pixel to the point.
    pub fn draw(&self, context: &Context, frame: &FullOutput) -> RgbImage {
        let (size, textures) = (context.viewport_rect().size(), self.0.borrow());
        let mut picture = RgbImage::new(size.x as u32, size.y as u32);
        for clipped in context.tessellate(frame.shapes.clone(), 1.0) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            for triangle in mesh.triangles() {
                let corners = triangle.map(|index| mesh.vertices[index as usize]);
                fill(&mut picture, clipped.clip_rect, &textures[&mesh.texture_id], corners);
            }
        }
        picture
    }
}
