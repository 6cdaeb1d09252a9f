//! Where the camera looks, and how closely.

use egui::{Pos2, Rect, Ui, Vec2, pos2};
use tilesaga_project::Map;

use crate::canvas::Camera;

/// About how many tiles fit from the top of the screen to its bottom: near, medium and far.
const TILES_DOWN: [f32; 3] = [8.0, 14.0, 30.0];
const MEDIUM: usize = 1;
/// A flick of a touchpad is many events, and should be one step of zoom.
const WHEEL_REST: f64 = 0.2;
/// The tiles between the subject and the dialog box, which leave room for whoever stands beside it.
const CLEARANCE: f32 = 1.75;

/// The share of the way left that an easing covers in this frame.
pub fn easing(ui: &Ui, rate: f32) -> f32 {
    1.0 - (-rate * ui.input(|input| input.stable_dt).min(0.1)).exp()
}

/// Device pixels to a pixel of the map. Whole numbers and halvings keep the art crisp, so each zoom is a
/// rung of the ladder …, ¼, ½, 1, 2, 3, …, and no two share one.
fn crisp_scale(zoom: usize, screen_height: f32, tile_height: f32) -> f32 {
    let rung = |zoom: usize| {
        let scale = (screen_height / (TILES_DOWN[zoom] * tile_height)).max(1.0 / 64.0);
        if scale >= 1.0 { scale.round() } else { scale.log2().round() + 1.0 }
    };
    let rung = match zoom {
        ..MEDIUM => rung(zoom).max(rung(MEDIUM) + 1.0),
        MEDIUM => rung(zoom),
        _ => rung(zoom).min(rung(MEDIUM) - 1.0),
    };
    if rung >= 1.0 { rung } else { (rung - 1.0).exp2() }
}

pub struct Lens {
    zoom: usize,
    /// Where it looks, in tiles, and its scale. Both ease toward what is wanted.
    shot: Option<(Pos2, f32)>,
    wheeled_at: f64,
}

impl Default for Lens {
    fn default() -> Self {
        Self { zoom: MEDIUM, shot: None, wheeled_at: f64::MIN }
    }
}

impl Lens {
    pub fn zoom(&mut self, is_in: bool) {
        self.zoom =
            self.zoom.saturating_add_signed(if is_in { -1 } else { 1 }).min(TILES_DOWN.len() - 1);
    }

    pub fn wheel(&mut self, turned: f32, now: f64) {
        if turned != 0.0 && now - self.wheeled_at >= WHEEL_REST {
            self.wheeled_at = now;
            self.zoom(turned > 0.0);
        }
    }

    /// Makes the next frame jump to its subject.
    pub fn cut(&mut self) {
        self.shot = None;
    }

    /// Follows `subject`, giving way as far as it takes to show `interest` too, and to keep the subject
    /// clear of so many points that are `covered` at the bottom of the screen.
    pub fn aim(
        &mut self,
        ui: &Ui,
        screen: Rect,
        map: &Map,
        subject: Pos2,
        interest: Option<Pos2>,
        covered: f32,
    ) -> Camera {
        let pixels_per_point = ui.pixels_per_point();
        let scale = crisp_scale(
            self.zoom,
            screen.height() * pixels_per_point,
            map.tile_height.max(1).into(),
        ) / pixels_per_point;
        let half =
            screen.size() / Camera::looking_at(subject, map, scale, screen).tile_size() / 2.0;
        let leeway = (half * 0.7 - Vec2::splat(0.5)).max(Vec2::ZERO);
        let subject = interest.map_or(subject, |at| subject.clamp(at - leeway, at + leeway));
        let within = |at: f32, half: f32, side: i32| {
            let side = side as f32;
            if 2.0 * half >= side { side / 2.0 } else { at.clamp(half, side - half) }
        };
        let area = map.area();
        let mut wanted =
            pos2(within(subject.x, half.x, area.width()), within(subject.y, half.y, area.height()));
        if covered > 0.0 {
            let clear = 2.0 * half.y * (1.0 - covered / screen.height());
            let lowest = clear - CLEARANCE.min(clear / 2.0);
            wanted.y = wanted.y.max(subject.y + half.y - lowest);
        }
        let shot = match self.shot {
            Some((at, zoom))
                if at.distance(wanted) > 0.01 || (zoom / scale - 1.0).abs() > 0.003 =>
            {
                ui.ctx().request_repaint();
                let ease = easing(ui, 14.0);
                (at.lerp(wanted, ease), egui::lerp(zoom..=scale, ease))
            }
            _ => (wanted, scale),
        };
        self.shot = Some(shot);
        Camera::looking_at(shot.0, map, shot.1, screen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_zooms_differ_and_are_crisp_in_any_window() {
        for height in (100..3000).step_by(37) {
            for tile in [8.0, 16.0, 32.0, 48.0, 128.0] {
                let scales = [0, 1, 2].map(|zoom| crisp_scale(zoom, height as f32, tile));
                assert!(scales[0] > scales[1] && scales[1] > scales[2], "{scales:?}");
                assert!(
                    scales.iter().all(|scale| scale.fract() == 0.0 || scale.log2().fract() == 0.0)
                );
            }
        }
    }
}
