//! Panning and zooming over something larger than its panel.

use egui::emath::TSTransform;
use egui::{CursorIcon, Key, PointerButton, Pos2, Rangef, Rect, Response, Ui, Vec2};

use crate::Command;

#[derive(Clone, Debug)]
pub struct Viewport {
    /// The point of the content that is in the middle of the panel.
    pub centre: Pos2,
    pub zoom: f32,
    limits: Rangef,
    screen: Rect,
    /// Content to bring into view as soon as the panel's size is known, and the closest zoom for that.
    wanted: Option<(Rect, f32)>,
}

/// Steps of half an octave pass through every power of two, at which pixel art is sharpest.
pub fn zoom_step(zoom: f32, steps: f32) -> f32 {
    (((zoom.log2() * 2.0).round() + steps) / 2.0).exp2()
}

impl Viewport {
    pub fn new(limits: impl Into<Rangef>) -> Self {
        Self {
            centre: Pos2::ZERO,
            zoom: 1.0,
            limits: limits.into(),
            screen: Rect::ZERO,
            wanted: None,
        }
    }

    /// From content to screen.
    pub fn transform(&self) -> TSTransform {
        TSTransform::new(
            (self.screen.center() - self.centre.to_vec2() * self.zoom).round().to_vec2(),
            self.zoom,
        )
    }

    pub fn to_content(&self, screen: Pos2) -> Pos2 {
        self.transform().inverse() * screen
    }

    pub fn visible(&self) -> Rect {
        self.transform().inverse() * self.screen
    }

    pub fn fit(&mut self, content: Rect, closest: f32) {
        self.wanted = Some((content, closest)).filter(|_| content.is_finite());
    }

    /// Looks at something, at no less than a given zoom.
    pub fn look_at(&mut self, centre: Pos2, zoom: f32) {
        (self.centre, self.zoom, self.wanted) = (centre, self.zoom.max(zoom), None);
    }

    /// Pans as little as brings something into view.
    pub fn reveal(&mut self, content: Rect) {
        let visible = self.visible().shrink(24.0 / self.zoom);
        self.centre += (content.max - visible.max).max(Vec2::ZERO)
            + (content.min - visible.min).min(Vec2::ZERO);
    }

    fn zoom_about(&mut self, anchor: Pos2, zoom: f32) {
        let (offset, zoom) = (anchor - self.screen.center(), self.limits.clamp(zoom));
        self.centre += offset / self.zoom - offset / zoom;
        self.zoom = zoom;
    }

    /// Runs a zoom command. Tells whether it was one.
    pub fn run(&mut self, command: Command, content: Rect, closest: f32) -> bool {
        let step = |by| zoom_step(self.zoom, by);
        match command {
            Command::ZoomIn => self.zoom_about(self.screen.center(), step(1.0)),
            Command::ZoomOut => self.zoom_about(self.screen.center(), step(-1.0)),
            Command::ZoomActual => self.zoom = 1.0,
            Command::ZoomToFit => self.fit(content, closest),
            _ => return false,
        }
        true
    }

    /// Follows the wheel, pinches and drags. Tells whether the pointer is panning, so that tools leave it alone.
    pub fn navigate(&mut self, ui: &Ui, response: &Response) -> bool {
        self.screen = response.rect;
        if let Some((content, closest)) = self.wanted.take() {
            self.centre = content.center();
            self.zoom = self.limits.clamp(
                ((self.screen.size() - Vec2::splat(32.0)) / content.size()).min_elem().min(closest),
            );
        }
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| response.contains_pointer())
        {
            let (zoom, scroll) =
                ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
            if zoom != 1.0 {
                self.zoom_about(pointer, self.zoom * zoom);
            }
            self.centre -= scroll / self.zoom;
        }
        let holds_space =
            !ui.ctx().text_edit_focused() && ui.input(|input| input.key_down(Key::Space));
        let is_panning = response.dragged_by(PointerButton::Middle)
            || (holds_space && response.contains_pointer());
        if is_panning {
            self.centre -= response.drag_delta() / self.zoom;
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        is_panning
    }

    /// Keeps the content from being lost off screen.
    pub fn stay_near(&mut self, content: Rect) {
        if content.is_finite() && self.wanted.is_none() {
            self.centre = content
                .expand2(self.screen.size().max(Vec2::ZERO) * 0.4 / self.zoom)
                .clamp(self.centre);
        }
    }
}
