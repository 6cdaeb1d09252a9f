//! The table of items.

use egui::Ui;
use tilesaga_project::{Bonus, Item, Keyword, Kind, Name, Project, Table};

use super::bonus;
use super::sheet::Heading::{self, Number, Text};
use super::sheet::{Record, cell};
use crate::desk::Desk;
use crate::widgets::{form, hint, reference, section, triggers, triggers_summary};

fn wearing(ui: &mut Ui, desk: &mut Desk<'_>, item: &mut Item) {
    section(ui, "When it is worn", |_| ());
    let before = item.slot;
    form::optional_keyword(ui, "Slot", "It cannot be worn", &mut item.slot);
    if before.is_some() && item.slot.is_none() {
        (item.attack, item.bonus) = (None, Bonus::default());
    }
    if item.slot.is_some() || item.attack.is_some() {
        reference::optional(ui, desk, "Attack", Kind::Attack, &mut item.attack);
        bonus::form(ui, &mut item.bonus);
    }
}

fn using(ui: &mut Ui, desk: &mut Desk<'_>, item: &mut Item) {
    section(ui, "When it is used", |_| ());
    ui.push_id("use", |ui| triggers(ui, desk, &mut item.on_use));
    if item.on_use.is_empty() {
        hint(ui, "With no events, it cannot be used.");
    } else {
        form::ticks(ui, "Takes", &mut item.use_time, 1);
    }
}

fn throwing(ui: &mut Ui, desk: &mut Desk<'_>, item: &mut Item) {
    section(ui, "When it is thrown", |_| ());
    form::number(ui, "Damage", &mut item.throw_damage, 0..=u16::MAX, "to whoever it hits");
    form::number(ui, "Range", &mut item.throw_range, 1..=u8::MAX, "tiles");
    hint(ui, "These events run where it lands.");
    ui.push_id("landing", |ui| triggers(ui, desk, &mut item.on_landing));
}

impl Record for Item {
    const PURPOSE: &str = "An item is anything that can be carried, worn, used or thrown.";
    const HEADINGS: &[Heading] =
        &[Text("Kind"), Number("Weight"), Number("Value"), Text("Worn"), Text("Used")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.items
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        let mut worn = vec![cell(self.attack.as_ref()), bonus::summary(&self.bonus)];
        worn.retain(|part| !part.is_empty() && self.slot.is_some());
        vec![
            cell(self.slot.map(Keyword::label).or(self.is_key.then_some("Key item"))),
            cell((!self.is_key).then_some(self.weight)),
            cell((self.value > 0).then_some(self.value)),
            worn.join(", "),
            triggers_summary(&self.on_use),
        ]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, _: &Name) {
        reference::optional(ui, desk, "Sprite", Kind::Sprite, &mut self.sprite);
        form::paragraph(ui, "Description", &mut self.description, 2);
        ui.checkbox(&mut self.is_key, "Key item");
        if self.is_key {
            hint(ui, "It always fits, and cannot be dropped, thrown or stored.");
        } else {
            form::number(
                ui,
                "Value",
                &mut self.value,
                0..=u16::MAX,
                "to shops that do not list it",
            );
            form::number(ui, "Weight", &mut self.weight, 0..=u16::MAX, "each");
            form::number(
                ui,
                "Stack",
                &mut self.stack,
                0..=u16::MAX,
                "to a space; with 0, any number",
            );
        }
        if !self.is_key || !self.on_use.is_empty() {
            ui.checkbox(&mut self.consumed, "Using or throwing it uses it up");
        }
        wearing(ui, desk, self);
        using(ui, desk, self);
        if !self.is_key || !self.on_landing.is_empty() {
            throwing(ui, desk, self);
        }
    }
}
