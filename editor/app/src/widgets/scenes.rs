//! The forms of a cutscene's events.

use egui::Ui;
use tilesaga_project::{Face, Fade, MoveCamera, Shake, Walk};

use super::noise::performer;
use super::{form, place};
use crate::desk::Desk;

pub fn duration(ui: &mut Ui, milliseconds: &mut u16) {
    form::number(ui, "Lasts", milliseconds, 0..=u16::MAX, "milliseconds");
}

fn together(ui: &mut Ui, together: &mut bool) {
    form::check(ui, "With the next event", together)
        .on_hover_text("The next event starts at once, instead of waiting for this one");
}

pub fn walk(ui: &mut Ui, desk: &mut Desk<'_>, walk: &mut Walk) {
    performer(ui, &desk.project(), &mut walk.whom);
    place::required(ui, desk, "To", &mut walk.to);
    form::number(ui, "Each step", &mut walk.milliseconds, 0..=u16::MAX, "milliseconds");
    together(ui, &mut walk.together);
}

pub fn face(ui: &mut Ui, desk: &Desk<'_>, face: &mut Face) {
    performer(ui, &desk.project(), &mut face.whom);
    form::optional_keyword(ui, "Facing", "Toward the player", &mut face.facing);
}

pub fn camera(ui: &mut Ui, desk: &mut Desk<'_>, shot: &mut MoveCamera) {
    place::optional(ui, desk, "To", "Back to the player", &mut shot.to);
    duration(ui, &mut shot.milliseconds);
    together(ui, &mut shot.together);
}

pub fn fade(ui: &mut Ui, fade: &mut Fade) {
    form::keyword(ui, "Way", &mut fade.way);
    form::colour(ui, "Colour", &mut fade.colour);
    duration(ui, &mut fade.milliseconds);
    together(ui, &mut fade.together);
}

pub fn shake(ui: &mut Ui, shake: &mut Shake) {
    form::number(ui, "Strength", &mut shake.strength, 1..=u8::MAX, "pixels");
    duration(ui, &mut shake.milliseconds);
    together(ui, &mut shake.together);
}
