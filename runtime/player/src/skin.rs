//! The colours and panels of the game's interface.

use egui::{Button, Color32, Frame, Margin, Response, RichText, Shadow, Stroke, Ui};

use crate::fonts;

pub const NIGHT: Color32 = Color32::from_rgb(12, 11, 20);
pub const PANEL: Color32 = Color32::from_rgba_premultiplied(22, 20, 36, 236);
pub const RAISED: Color32 = Color32::from_rgb(58, 52, 84);
pub const GOLD: Color32 = Color32::from_rgb(240, 200, 112);
pub const INK: Color32 = Color32::from_rgb(244, 238, 224);
pub const FAINT_INK: Color32 = Color32::from_rgb(176, 170, 190);
pub const BLOOD: Color32 = Color32::from_rgb(226, 74, 74);
pub const HIT_FLASH: Color32 = Color32::from_rgb(255, 70, 70);
pub const EXPERIENCE: Color32 = Color32::from_rgb(104, 170, 240);
pub const CORPSE: Color32 = Color32::from_rgba_premultiplied(84, 72, 80, 170);

pub fn panel() -> Frame {
    Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.5, GOLD.gamma_multiply(0.55)))
        .corner_radius(8)
        .inner_margin(Margin::symmetric(12, 10))
        .shadow(Shadow {
            offset: [0, 3],
            blur: 10,
            spread: 0,
            color: Color32::from_black_alpha(90),
        })
}

pub fn text(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(fonts::regular(size)).color(INK)
}

pub fn heading(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(fonts::strong(size)).color(GOLD)
}

/// A row that can be clicked. The game's keys choose rows, so it never takes the keyboard's focus.
pub fn row(ui: &mut Ui, label: RichText, is_current: bool) -> Response {
    let fill = if is_current { RAISED } else { Color32::TRANSPARENT };
    let button = Button::new(label)
        .fill(fill)
        .stroke(Stroke::NONE)
        .corner_radius(5)
        .wrap()
        .sense(egui::Sense::CLICK);
    ui.add(button).on_hover_cursor(egui::CursorIcon::PointingHand)
}
