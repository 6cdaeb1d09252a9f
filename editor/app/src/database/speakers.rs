//! The table of speakers.

use egui::{Sense, TextEdit, Ui, vec2};
use lucide_icons::Icon;
use tilesaga_project::{Kind, Name, Portrait, Project, Speaker, Table};

use super::sheet::Heading::{self, Text};
use super::sheet::Record;
use crate::desk::Desk;
use crate::widgets::{Reorder, button, form, hint, joined, reference, section};

impl Record for Speaker {
    const PURPOSE: &str =
        "A speaker gives portraits and a colour to a name that conversations use.";
    const HEADINGS: &[Heading] = &[Text("Shown as"), Text("Moods")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.speakers
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        let moods = self.portraits.iter().map(|portrait| &portrait.mood);
        vec![self.display_name.clone(), joined(moods.filter(|mood| !mood.is_empty()))]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name) {
        let shown = TextEdit::singleline(&mut self.display_name).hint_text(name.as_str());
        form::row(ui, "Shown as", |ui| form::add_field(ui, "Shown as", shown));
        form::optional_colour(ui, "Colour", &mut self.colour);
        section(ui, "Portraits", |_| ());
        let asked = Reorder::cards(ui, "Portrait", &mut self.portraits, |ui, portrait| {
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(64.0, 64.0), Sense::hover());
                reference::portrait(ui, desk, Kind::Image, &portrait.image, rect);
                ui.vertical(|ui| {
                    form::name_field(ui, "Mood", &mut portrait.mood, "Mood, such as angry");
                    ui.horizontal(|ui| {
                        reference::field(ui, desk, "Image", Kind::Image, &mut portrait.image, 0.0)
                    });
                });
            });
        });
        Reorder::apply(asked, &mut self.portraits);
        let opener = button(ui, Icon::Plus, "Add a portrait");
        let added = reference::under(&opener, desk, "Add a portrait", Kind::Image);
        self.portraits.extend(added.map(|image| Portrait { image, ..Portrait::default() }));
        hint(
            ui,
            "A line without a mood shows the first. Drop images on the window to import them.",
        );
    }
}
