//! What a cutscene does to the picture: its camera, fades, shakes and pictures.

use egui::{Color32, Pos2, Rect, Ui, Vec2, vec2};
use tilesaga_project::{FadeWay, Name};
use tilesaga_sim::Act;

use super::Gallery;
use super::motion::Span;
use crate::canvas::middle;
use crate::skin;
use crate::widgets::MARGIN;

/// The seconds in which a picture comes or goes.
const DISSOLVE: f64 = 0.3;
/// The seconds in which all goes back when the scene is over.
const STRIKE: f64 = 0.5;

/// Something on its way from one value to another.
#[derive(Clone, Copy, Default)]
struct Change<T> {
    from: T,
    to: T,
    span: Span,
}

impl Change<f32> {
    fn at(&self, now: f64) -> f32 {
        egui::lerp(self.from..=self.to, self.span.share(now))
    }

    fn head_for(&mut self, to: f32, span: Span) {
        *self = Self { from: self.at(span.began), to, span };
    }
}

#[derive(Default)]
pub struct Staging {
    /// From a scene's first beat to its end, lines included. The HUD makes way meanwhile.
    pub is_set: bool,
    /// In tiles. Without a place, it is on the player.
    camera: Change<Option<Pos2>>,
    fade: Change<f32>,
    fade_colour: Color32,
    /// In the map's pixels.
    shake: (f32, Span),
    picture: Option<Name>,
    picture_opacity: Change<f32>,
    /// A picture shows over the fade before it, and a later fade covers the picture.
    is_picture_on_top: bool,
}

impl Staging {
    /// Begins an act, and tells how long it takes. `hero` is where the player is drawn.
    pub fn begin(&mut self, act: &Act, hero: Pos2, now: f64) -> Span {
        let lasting = |milliseconds| Span::of_milliseconds(now, milliseconds);
        match act {
            Act::Camera { to, milliseconds } => {
                self.pan(to.map(middle), hero, lasting(*milliseconds));
                self.camera.span
            }
            Act::Fade(fade) => {
                let span = lasting(fade.milliseconds);
                let is_clear = self.fade.at(now) == 0.0;
                if fade.way == FadeWay::Out {
                    (self.fade_colour, self.is_picture_on_top) = (skin::colour(fade.colour), false);
                    self.fade.head_for(1.0, span);
                } else if is_clear {
                    (self.fade_colour, self.is_picture_on_top) = (skin::colour(fade.colour), false);
                    self.fade = Change { from: 1.0, to: 0.0, span };
                } else {
                    self.fade.head_for(0.0, span);
                }
                span
            }
            Act::Shake(shake) => {
                self.shake = (shake.strength.into(), lasting(shake.milliseconds));
                self.shake.1
            }
            Act::Picture(image) => {
                let opacity = if image.is_some() { 1.0 } else { 0.0 };
                self.picture_opacity.head_for(opacity, Span::new(now, DISSOLVE));
                self.is_picture_on_top |= image.is_some();
                self.picture = image.clone().or(self.picture.take());
                self.picture_opacity.span
            }
            Act::Walk { .. } | Act::Pause(_) | Act::Turn | Act::Line => lasting(0),
        }
    }

    fn pan(&mut self, to: Option<Pos2>, hero: Pos2, span: Span) {
        self.camera = Change { from: self.subject(hero, span.began), to, span };
    }

    /// Puts the camera back on the player, who has arrived somewhere else.
    pub fn cut(&mut self) {
        self.camera = Change::default();
    }

    /// Eases everything back, if a scene has just ended.
    pub fn strike(&mut self, hero: Pos2, now: f64) {
        if std::mem::take(&mut self.is_set) {
            let span = Span::new(now, STRIKE);
            self.pan(None, hero, span);
            self.fade.head_for(0.0, span);
            self.picture_opacity.head_for(0.0, span);
        }
    }

    /// Brings every change to its end.
    pub fn hurry(&mut self) {
        let over = Span::default();
        (self.camera.span, self.fade.span) = (over, over);
        (self.shake.1, self.picture_opacity.span) = (over, over);
    }

    pub fn is_moving(&self, now: f64) -> bool {
        let spans = [self.camera.span, self.fade.span, self.shake.1, self.picture_opacity.span];
        spans.iter().any(|span| now < span.end())
    }

    /// Where the camera looks, unless it follows the player.
    pub fn subject(&self, hero: Pos2, now: f64) -> Option<Pos2> {
        let Change { from, to, span } = self.camera;
        let share = span.share(now);
        let eased = share * share * (3.0 - 2.0 * share);
        let between = from.unwrap_or(hero).lerp(to.unwrap_or(hero), eased);
        if share < 1.0 { from.or(to).and(Some(between)) } else { to }
    }

    /// How far the map is shaken aside, in its pixels.
    pub fn tremor(&self, now: f64) -> Vec2 {
        let (strength, span) = self.shake;
        let left = span.during(now).map_or(0.0, |share| 1.0 - share * share);
        vec2((now * 71.0).sin() as f32, (now * 53.0).cos() as f32) * strength * left
    }

    pub fn paint(&self, ui: &Ui, screen: Rect, gallery: &mut Gallery, now: f64) {
        let veil = |colour: Color32, opacity: f32| {
            if opacity > 0.0 {
                ui.painter().rect_filled(screen, 0, colour.gamma_multiply(opacity));
            }
        };
        let fade = || veil(self.fade_colour, self.fade.at(now));
        if self.is_picture_on_top {
            fade();
        }
        let opacity = self.picture_opacity.at(now);
        let name = self.picture.as_ref().filter(|_| opacity > 0.0);
        if let Some(image) = name.and_then(|n| gallery.textures.image(ui.ctx(), &gallery.art, n)) {
            veil(skin::NIGHT, 0.7 * opacity);
            let size = image.fitted(screen.shrink(MARGIN).size());
            // It stands high, where the dialog box covers least of it.
            let corner = screen.min + (screen.size() - size) * vec2(0.5, 0.3);
            image.paint(ui.painter(), Rect::from_min_size(corner.round(), size), opacity);
        }
        if !self.is_picture_on_top {
            fade();
        }
    }
}
