//! The colours, lettering and frames of the game's interface. The constants are for what is drawn on the
//! map, and [`palette`] is for panels, which a project can restyle.

mod palette;
mod slices;
mod worn;

use egui::{
    Align2, Color32, Context, Mesh, Painter, Pos2, Rect, RichText, Shadow, Shape, Stroke,
    StrokeKind, Vec2, vec2,
};

use tilesaga_project::Project;
use tilesaga_scene::Art;

pub use self::palette::{Palette, legible};
pub use self::worn::{
    Outfit, button, fixed, has_own_font, on_button, on_paper, padding, palette, regular, scaled,
    strong,
};
use crate::canvas::{Image, Textures};

pub const NIGHT: Color32 = Color32::from_rgb(12, 11, 20);
pub const GOLD: Color32 = Color32::from_rgb(240, 200, 112);
pub const INK: Color32 = Color32::from_rgb(244, 238, 224);
pub const FAINT_INK: Color32 = Color32::from_rgb(176, 170, 190);
pub const PAPER: Color32 = Color32::from_rgb(252, 246, 228);
pub const BLOOD: Color32 = Color32::from_rgb(226, 74, 74);
pub const HURT: Color32 = Color32::from_rgb(255, 120, 108);
pub const HIT_FLASH: Color32 = Color32::from_rgb(255, 48, 40);
pub const HEALING: Color32 = Color32::from_rgb(120, 226, 132);
pub const STEEL: Color32 = Color32::from_rgb(160, 206, 250);
pub const EXPERIENCE: Color32 = Color32::from_rgb(104, 170, 240);
pub const MAGIC: Color32 = Color32::from_rgb(214, 190, 255);
pub const CORPSE: Color32 = Color32::from_rgba_premultiplied(128, 108, 112, 225);
/// The tint that leaves a picture as it is.
pub const UNTINTED: Color32 = Color32::WHITE;

/// A project's colour, which is 0xRRGGBB.
pub fn colour(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub fn title_picture(
    context: &Context,
    project: &Project,
    art: &Art,
    textures: &mut Textures,
) -> Option<Image> {
    textures.image(context, art, project.settings.skin.title_picture.as_ref()?)
}

pub fn text(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(regular(size)).color(palette().ink)
}

pub fn faint(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(regular(size)).color(palette().faint)
}

pub fn heading(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(strong(size)).color(palette().accent)
}

pub fn diamond(at: Pos2, radius: f32, fill: Color32) -> Shape {
    let points = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| at + way * radius);
    Shape::convex_polygon(points.into(), fill, Stroke::NONE)
}

/// What a panel stands on: the skin's image, or else a plate in a frame that is studded at the corners.
pub fn plate(rect: Rect) -> Shape {
    if let Some(slices) = worn::panel() {
        return slices.shape(rect, UNTINTED);
    }
    let Palette { paper, trim, raised, accent, .. } = palette();
    let shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: NIGHT.gamma_multiply(0.55) };
    let line = |rect, width, colour| {
        Shape::rect_stroke(rect, 3, Stroke::new(width, colour), StrokeKind::Inside)
    };
    let frame = rect.shrink(1.0);
    let studs = [frame.left_top(), frame.right_top(), frame.left_bottom(), frame.right_bottom()];
    let mut shapes = vec![
        shadow.as_shape(rect, 3).into(),
        Shape::rect_filled(rect, 3, paper),
        line(rect.expand(1.0), 1.0, NIGHT),
        line(rect, 2.0, trim),
        line(rect.shrink(4.0), 1.0, raised),
    ];
    shapes.extend(
        studs.into_iter().flat_map(|at| [diamond(at, 6.0, NIGHT), diamond(at, 4.5, accent)]),
    );
    Shape::Vec(shapes)
}

/// Colours the rim of a rectangle, fading toward its middle.
pub fn vignette(rect: Rect, depth: f32, colour: Color32) -> Shape {
    let mut mesh = Mesh::default();
    for (rect, colour) in [(rect, colour), (rect.shrink(depth), Color32::TRANSPARENT)] {
        for at in [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()] {
            mesh.colored_vertex(at, colour);
        }
    }
    for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        mesh.add_triangle(this, next, this + 4);
        mesh.add_triangle(next, next + 4, this + 4);
    }
    mesh.into()
}

/// Lettering with a dark rim, which can be read over any ground.
pub fn outlined(painter: &Painter, at: Pos2, text: &str, font: egui::FontId, colour: Color32) {
    let galley = painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER);
    let at = Align2::CENTER_CENTER.anchor_size(at, galley.size()).min;
    let rim = NIGHT.gamma_multiply(f32::from(colour.a()) / 255.0);
    for offset in
        [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0), vec2(0.0, 2.0)]
    {
        painter.galley(at + offset, galley.clone(), rim);
    }
    painter.galley(at, galley, colour);
}

/// A bar that is filled to a share of its length.
pub fn gauge(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect_filled(rect.expand(1.0), 2, NIGHT);
    painter.rect_filled(rect, 1, colour.lerp_to_gamma(NIGHT, 0.8));
    let filled = rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0));
    painter.rect_filled(filled, 1, colour);
    let sheen = filled.with_max_y(filled.top() + filled.height() * 0.35);
    painter.rect_filled(sheen, 1, colour.lerp_to_gamma(PAPER, 0.22));
}
