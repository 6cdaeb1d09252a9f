//! The table of sprites.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::{Clip, Kind, Name, Project, Sprite, Table};

use super::sheet::Heading::{self, Number, Text};
use super::sheet::Record;
use crate::desk::Desk;
use crate::widgets::{button, form, reference};

fn frames(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &mut Sprite) {
    reference::required(ui, desk, "Image", Kind::Image, &mut sprite.image);
    form::size(
        ui,
        "Frame",
        [&mut sprite.frame_width, &mut sprite.frame_height],
        1..=4096,
        "pixels",
    );
    let still = sprite
        .clips
        .first()
        .filter(|_| sprite.clips.len() == 1)
        .and_then(|clip| clip.frames.first().filter(|_| clip.frames.len() == 1));
    if let Some(&(mut spot)) = still.or(sprite.clips.is_empty().then_some(&Default::default())) {
        let before = spot;
        form::number(ui, "Column", &mut spot.column, 0..=4095, "");
        form::number(ui, "Row", &mut spot.row, 0..=4095, "");
        if spot != before {
            sprite.clips = vec![Clip { frames: vec![spot], ..Clip::default() }];
        }
    } else {
        let poses: std::collections::BTreeSet<_> =
            sprite.clips.iter().map(|clip| clip.pose.as_str()).collect();
        form::row(ui, "Poses", |ui| ui.label(poses.into_iter().collect::<Vec<_>>().join(", ")));
    }
    ui.horizontal_wrapped(|ui| {
        if button(ui, Icon::Footprints, "Walking character")
            .on_hover_text("Three columns, with rows facing down, left, right and up")
            .clicked()
        {
            sprite.clips = Sprite::walking_clips();
        }
        if button(ui, Icon::Image, "One still frame").clicked() {
            sprite.clips.clear();
        }
    });
}

impl Record for Sprite {
    const PURPOSE: &str = "A sprite is the part of an image that shows a creature, item or object.";
    const HEADINGS: &[Heading] = &[Text("Image"), Number("Width"), Number("Height")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.sprites
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        vec![self.image.to_string(), self.frame_width.to_string(), self.frame_height.to_string()]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, _: &Name) {
        frames(ui, desk, self);
    }
}
