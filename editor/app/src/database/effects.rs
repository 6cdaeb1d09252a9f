//! The table of effects.

use egui::Ui;
use tilesaga_project::{Effect, Kind, Name, Project, Table};

use super::bonus;
use super::sheet::Heading::{self, Number, Text};
use super::sheet::{Record, cell};
use crate::desk::Desk;
use crate::widgets::{form, hint, reference, section};

impl Record for Effect {
    const PURPOSE: &str = "An effect changes a creature for a time: poison, haste, a thrall.";
    const HEADINGS: &[Heading] = &[Number("Lasts"), Number("Each pulse"), Text("Changes")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.effects
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        let changes = [
            Some(bonus::summary(&self.bonus)).filter(|summary| !summary.is_empty()),
            self.thrall.then(|| "thrall".into()),
            self.faction.as_ref().map(|faction| format!("faction {faction}")),
            self.brain.as_ref().map(|brain| format!("brain {brain}")),
        ];
        vec![
            self.duration.0.to_string(),
            cell(Some(self.health_change).filter(|change| *change != 0)),
            changes.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, _: &Name) {
        form::ticks(ui, "Lasts", &mut self.duration, 1);
        form::colour(ui, "Tint", &mut self.colour);
        let unit = "health gained; below 0, lost";
        form::number(ui, "Each pulse", &mut self.health_change, i16::MIN..=i16::MAX, unit);
        if self.health_change != 0 {
            form::ticks(ui, "Pulse every", &mut self.pulse, 1);
        }
        section(ui, "Attributes while it lasts", |_| ());
        bonus::form(ui, &mut self.bonus);
        section(ui, "Mind while it lasts", |_| ());
        if ui.checkbox(&mut self.thrall, "Makes a thrall").changed() {
            self.faction = None;
        }
        hint(ui, "A thrall sides with whoever gave the effect, and follows out of its habitat.");
        if !self.thrall || self.faction.is_some() {
            reference::optional_or(
                ui,
                desk,
                "Faction",
                Kind::Faction,
                "Its own",
                &mut self.faction,
            );
        }
        reference::optional_or(ui, desk, "Brain", Kind::Brain, "Its own", &mut self.brain);
    }
}
