//! The tables of buttons and routines, which are both events with a name.

use egui::Ui;
use tilesaga_project::{Button, Kind, Name, Project, Routine, Table};

use super::sheet::Heading::{self, Number, Text};
use super::sheet::Record;
use crate::desk::Desk;
use crate::widgets::{
    conditions, form, hint, joined, key_field, reference, section, triggers, triggers_summary,
};

impl Record for Button {
    const PURPOSE: &str = "A button on the player’s screen runs events, by a click or by its key.";
    const HEADINGS: &[Heading] = &[Number("Order"), Number("Key"), Text("Label"), Text("Does")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.buttons
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        let does = triggers_summary(&self.triggers);
        vec![self.order.to_string(), self.key.to_string(), self.label.clone(), does]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name) {
        form::row(ui, "Label", |ui| {
            let field = egui::TextEdit::singleline(&mut self.label).hint_text(name.to_string());
            form::add_field(ui, "Label", field)
        });
        reference::optional(ui, desk, "Sprite", Kind::Sprite, &mut self.sprite);
        key_field(ui, "Key", &mut self.key);
        let buttons = desk.project().buttons;
        let rivals = buttons.iter().filter(|(other, it)| *other != name && it.key == self.key);
        let rivals = joined(rivals.map(|(name, _)| name));
        if !self.key.is_empty() && !rivals.is_empty() {
            hint(ui, format!("{} is also the key of {rivals}.", self.key));
        }
        form::number(ui, "Order", &mut self.order, -999..=999, "the lowest stands first");
        form::ticks(ui, "Takes", &mut self.time, 0);
        form::check(ui, "Aimed at a tile", &mut self.aimed)
            .on_hover_text("The player chooses a tile, and the events happen there");
        conditions(ui, desk, "Works if", &mut self.conditions);
        section(ui, "When it is pressed", |_| ());
        triggers(ui, desk, &mut self.triggers);
    }
}

impl Record for Routine {
    const PURPOSE: &str = "A routine is a list of events that “Call routine” runs from anywhere.";
    const HEADINGS: &[Heading] = &[Text("Does")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.routines
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        vec![triggers_summary(&self.triggers)]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, _: &Name) {
        section(ui, "When it is called", |_| ());
        triggers(ui, desk, &mut self.triggers);
    }
}
