//! The game's settings.

use std::sync::Arc;

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use tilesaga_project::{Kind, Level, Name, Named, Settings, Site};

use crate::desk::{Desk, Request};
use crate::text::{as_ending, names_in_use};
use crate::widgets::{button, centre, finding_cards, form, hint, icon_button, section};

fn levels(ui: &mut Ui, levels: &mut Vec<Level>) {
    section(ui, "Levels", |ui| {
        if icon_button(ui, Icon::Plus, "Add a level").clicked() {
            let last = levels
                .last()
                .cloned()
                .map(|last| Level { experience: last.experience.saturating_mul(3) / 2, ..last });
            levels.push(last.unwrap_or_default());
        }
        if !levels.is_empty() && icon_button(ui, Icon::X, "Remove the last level").clicked() {
            levels.pop();
        }
    });
    for (number, level) in (2..).zip(levels) {
        form::row(ui, &format!("Level {number}"), |ui| {
            ui.weak("at");
            form::drag(
                ui,
                &format!("Experience for level {number}"),
                &mut level.experience,
                1..=u32::MAX,
            );
            ui.weak("experience, adds");
            form::drag(ui, &format!("Health of level {number}"), &mut level.health, 0..=9999);
            ui.weak("health and");
            form::drag(ui, &format!("Strength of level {number}"), &mut level.strength, 0..=9999);
            ui.weak("strength");
        });
    }
}

fn fields(ui: &mut Ui, desk: &mut Desk<'_>, settings: &mut Settings) {
    form::text(ui, "Title", &mut settings.title);
    form::optional(ui, "Hero", &desk.project(), Kind::Creature, &mut settings.hero);
    form::row(ui, "Start", |ui| match settings.start.clone() {
        Some(start)
            if button(ui, Icon::Flag, &format!("{}, {}", start.map, start.place)).clicked() =>
        {
            desk.go(Site::Object { map: start.map, object: start.place })
        }
        Some(_) => {}
        None => hint(ui, "Open a map, press O, choose Start and click a tile."),
    });
    section(ui, "Encounters", |_| ());
    form::number(
        ui,
        "Hostile cap",
        &mut settings.encounters.hostile_cap,
        0..=999,
        "hostiles nearby stop encounters, at level 1",
    );
    form::number(
        ui,
        "One more every",
        &mut settings.encounters.levels_per_hostile,
        0..=99,
        "levels; 0 keeps the cap fixed",
    );
    levels(ui, &mut settings.levels);
}

fn endings(ui: &mut Ui, desk: &mut Desk<'_>) {
    let id = ui.scope_id().with("endings");
    let kept = ui
        .data(|data| data.get_temp::<(u64, Vec<Name>)>(id))
        .filter(|(revision, _)| *revision == desk.revision());
    let kept = kept.unwrap_or_else(|| (desk.revision(), names_in_use(&desk.project(), as_ending)));
    section(ui, "Endings", |_| ());
    for ending in &kept.1 {
        ui.horizontal(|ui| {
            ui.label(ending.as_str());
            if icon_button(ui, Icon::Pencil, &format!("Rename {ending}")).clicked() {
                desk.ask(Request::Rename(Named::Ending(ending.clone())));
            }
        });
    }
    hint(ui, "An ending is made by the event “End the game”.");
    ui.data_mut(|data| data.insert_temp(id, kept));
}

pub fn settings_page(ui: &mut Ui, desk: &mut Desk<'_>) {
    centre(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(520.0);
            let (settings, checked) = (desk.project().settings, desk.checked);
            finding_cards(ui, desk, checked.at(&Site::Settings));
            desk.revise(
                "Change the settings",
                &*settings,
                |desk, settings| fields(ui, desk, settings),
                |project, settings| project.settings = Arc::new(settings),
            );
            endings(ui, desk);
        });
    });
}
