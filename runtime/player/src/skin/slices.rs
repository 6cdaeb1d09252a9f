//! Nine-slice images, whose corners stay as they are while the rest stretches.

use egui::epaint::Vertex;
use egui::{Color32, Context, Mesh, Rect, Shape, pos2};
use tilesaga_project::NineSlice;
use tilesaga_scene::Art;

use crate::canvas::{Image, Textures};

#[derive(Clone, Copy)]
pub struct Slices {
    image: Image,
    /// The side of a corner, in the image's pixels.
    border: f32,
    scale: f32,
    /// The colour in the middle, unless that can be seen through.
    pub ground: Option<Color32>,
}

impl Slices {
    pub fn of(
        context: &Context,
        slice: &NineSlice,
        art: &Art,
        textures: &mut Textures,
    ) -> Option<Self> {
        let pixels = &art.picture(&slice.image)?.pixels;
        let [r, g, b, a] = pixels.get_pixel_checked(pixels.width() / 2, pixels.height() / 2)?.0;
        let image = textures.image(context, art, &slice.image)?;
        Some(Self {
            image,
            border: f32::from(slice.border).min(((image.size.min_elem() - 1.0) / 2.0).floor()),
            scale: slice.scale.max(1).into(),
            ground: (a > 127).then_some(Color32::from_rgb(r, g, b)),
        })
    }

    /// The side of a corner on the screen.
    pub fn corner(self) -> f32 {
        self.border * self.scale
    }

    /// Corners that would take over a third of a side are enlarged less, by a whole number if that can be.
    pub fn shape(self, rect: Rect, tint: Color32) -> Shape {
        let rect = Rect::from_min_max(rect.min.round(), rect.max.round());
        let most = rect.size().min_elem().max(0.0) / 2.0;
        let whole = (most / 1.5 / self.border.max(1.0)).floor().max(1.0);
        let corner = (self.border * self.scale.min(whole)).min(most);
        let cuts = |from: f32, to: f32, side: f32| {
            let share = self.border / side;
            [(from, 0.0), (from + corner, share), (to - corner, 1.0 - share), (to, 1.0)]
        };
        let mut mesh = Mesh::with_texture(self.image.id);
        for (y, v) in cuts(rect.top(), rect.bottom(), self.image.size.y) {
            for (x, u) in cuts(rect.left(), rect.right(), self.image.size.x) {
                mesh.vertices.push(Vertex { pos: pos2(x, y), uv: pos2(u, v), color: tint });
            }
        }
        for first in [0, 1, 2, 4, 5, 6, 8, 9, 10] {
            mesh.add_triangle(first, first + 1, first + 4);
            mesh.add_triangle(first + 1, first + 4, first + 5);
        }
        mesh.into()
    }
}
