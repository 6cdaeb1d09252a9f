//! Darkness and fog.

use egui::{Mesh, Pos2, Ui};
use tilesaga_project::{Area, Attribute, Point};
use tilesaga_sim::Game;

use super::lens::easing;
use super::{is_in_sight, is_known};
use crate::canvas::{Camera, middle};
use crate::skin;

/// How bright a tile is that was seen before, beside the map's ambient light.
const REMEMBERED: f32 = 0.55;

/// So many tiles round where a cutscene points the camera, the fog lifts.
const SPOTLIGHT: f32 = 6.0;

/// What can be drawn through the fog.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub game: &'a Game,
    pub spotlight: Option<Pos2>,
}

impl Sight<'_> {
    /// How brightly the spotlight falls on a tile.
    fn lit(self, at: Point) -> f32 {
        let distance = |spot: Pos2| spot.distance(middle(at)) / SPOTLIGHT;
        self.spotlight.map_or(0.0, |spot| (1.0 - distance(spot).powi(4)).max(0.0))
    }

    pub fn sees(self, at: Point) -> bool {
        is_in_sight(self.game, at) || self.lit(at) > 0.0
    }

    pub fn knows(self, at: Point) -> bool {
        is_known(self.game, at) || self.lit(at) > 0.0
    }
}

/// The brightness that each tile on screen was last drawn with. It eases, so that nothing blinks into view.
#[derive(Default)]
pub struct Light {
    area: Area,
    brightness: Vec<f32>,
}

fn brightness(game: &Game, at: Point, eye: Pos2) -> f32 {
    let ambient = f32::from(game.map().ambient.min(100)) / 100.0;
    let reach = f32::from(game.hero().attribute(Attribute::Sight).max(1));
    if game.view().sees(at) {
        egui::lerp(1.0..=ambient, (middle(at).distance(eye) / reach).min(1.0).powi(2))
    } else if game.has_seen(at) {
        ambient * REMEMBERED
    } else {
        0.0
    }
}

impl Light {
    fn last(&self, at: Point) -> Option<f32> {
        let Point { x, y } = Some(at - self.area.min).filter(|_| self.area.contains(at))?;
        self.brightness.get((y * self.area.width() + x) as usize).copied()
    }

    /// One vertex in the middle of each tile, so that light fades smoothly between them.
    pub fn paint(&mut self, ui: &Ui, sight: Sight<'_>, camera: Camera, eye: Pos2) {
        let map = sight.game.map().area();
        let (area, ease) = (camera.visible(ui.clip_rect()).within(map).grown(1), easing(ui, 22.0));
        let (mut mesh, mut drawn, mut is_easing) = (Mesh::default(), Vec::new(), false);
        for at in area.points() {
            let wanted = brightness(sight.game, map.nearest(at), eye).max(sight.lit(at));
            let last = self.last(at).filter(|last| (last - wanted).abs() > 0.02);
            let shown = last.map_or(wanted, |last| egui::lerp(last..=wanted, ease));
            is_easing |= last.is_some();
            drawn.push(shown);
            mesh.colored_vertex(
                camera.to_screen(middle(at)),
                skin::NIGHT.gamma_multiply(1.0 - shown),
            );
        }
        let width = area.width() as u32;
        for Point { x, y } in
            Area::sized(Point::default(), area.width() - 1, area.height() - 1).points()
        {
            let first = y as u32 * width + x as u32;
            mesh.add_triangle(first, first + 1, first + width);
            mesh.add_triangle(first + 1, first + width, first + width + 1);
        }
        ui.painter().add(mesh);
        *self = Self { area, brightness: drawn };
        if is_easing {
            ui.ctx().request_repaint();
        }
    }
}
