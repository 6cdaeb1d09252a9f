//! The form of the game's skin, and a sample of it.

use egui::{Panel, Sense, Ui, vec2};
use tilesaga_project::{Kind, NineSlice, Skin};

use crate::desk::Desk;
use crate::widgets::{form, hint, reference, section};

fn nine_slice(ui: &mut Ui, desk: &mut Desk<'_>, label: &str, slice: &mut Option<NineSlice>) {
    let mut image = slice.as_ref().map(|slice| slice.image.clone());
    reference::optional_or(ui, desk, label, Kind::Image, "Built in", &mut image);
    *slice = image.map(|image| NineSlice { image, ..slice.take().unwrap_or_default() });
    if let Some(slice) = slice {
        ui.push_id(label, |ui| {
            form::number(
                ui,
                "Corner",
                &mut slice.border,
                0..=u8::MAX,
                "pixels that do not stretch",
            );
            form::number(ui, "Enlarged", &mut slice.scale, 1..=8, "times");
        });
    }
}

pub fn form(ui: &mut Ui, desk: &mut Desk<'_>, skin: &mut Skin) {
    hint(ui, "Drop images and fonts on the window to import them.");
    section(ui, "Pictures", |_| ());
    nine_slice(ui, desk, "Panels", &mut skin.panel);
    nine_slice(ui, desk, "Buttons", &mut skin.button);
    reference::optional(ui, desk, "Title picture", Kind::Image, &mut skin.title_picture);
    section(ui, "Text", |_| ());
    reference::optional_or(ui, desk, "Font", Kind::Font, "Built in", &mut skin.font);
    form::number(ui, "Text size", &mut skin.text_size, 50..=200, "%");
    form::number(
        ui,
        "Text speed",
        &mut skin.text_speed,
        0..=1000,
        "letters a second; with 0, at once",
    );
    section(ui, "Colours", |_| ());
    form::optional_colour(ui, "Ink", &mut skin.ink);
    form::optional_colour(ui, "Accent", &mut skin.accent);
    form::optional_colour(ui, "Paper", &mut skin.paper);
}

/// A panel at the right that shows the skin as the game draws it.
pub fn sample(ui: &mut Ui, desk: &mut Desk<'_>) {
    let width = (ui.available_width() * 0.58).min(ui.available_width() - 340.0).max(120.0);
    let frame = egui::Frame::new().inner_margin(egui::Margin { left: 14, ..egui::Margin::ZERO });
    Panel::right("skin sample")
        .frame(frame)
        .resizable(false)
        .show_separator_line(false)
        .exact_size(width)
        .show(ui, |ui| {
            let size = ui.available_size().min(vec2(width, width * 0.75));
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            let project = desk.project();
            let speaker = project.speakers.keys().next().map_or("Stranger", |name| name);
            tilesaga_player::skin_sample(ui, rect, &project, desk.art, desk.textures, speaker, "");
        });
}
