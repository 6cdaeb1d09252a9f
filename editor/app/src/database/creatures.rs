//! The table of creatures.

use egui::Ui;
use tilesaga_project::{Creature, Kind, Name, Project, Table};

use super::sheet::Heading::{self, Number, Text};
use super::sheet::{Record, cell};
use crate::desk::Desk;
use crate::widgets::{form, hint, hooks, noise, reference, section};

impl Record for Creature {
    const PURPOSE: &str = "A creature is anyone who can move or fight, the player included.";
    const HEADINGS: &[Heading] = &[
        Text("Faction"),
        Text("Brain"),
        Number("Health"),
        Number("Strength"),
        Number("Armour"),
        Number("Step"),
    ];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.creatures
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        vec![
            cell(self.faction.as_ref()),
            cell(self.brain.as_ref()),
            self.health.to_string(),
            self.strength.to_string(),
            self.armour.to_string(),
            self.step.0.to_string(),
        ]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name) {
        let project = &desk.project();
        let is_hero = project.settings.hero.as_ref() == Some(name);
        let no_brain = if is_hero { "None: it is the player" } else { "None: it stands still" };
        reference::optional(ui, desk, "Sprite", Kind::Sprite, &mut self.sprite);
        reference::optional(ui, desk, "Faction", Kind::Faction, &mut self.faction);
        reference::optional_or(ui, desk, "Brain", Kind::Brain, no_brain, &mut self.brain);
        form::tags(ui, "Groups", "None", &mut self.groups, || noise::groups(project));

        section(ui, "Attributes", |_| ());
        form::number(ui, "Health", &mut self.health, 1..=u16::MAX, "");
        form::number(ui, "Strength", &mut self.strength, 0..=u16::MAX, "added to its damage");
        form::number(ui, "Armour", &mut self.armour, 0..=u16::MAX, "taken off each hit on it");
        form::ticks(ui, "Step", &mut self.step, 1);
        form::number(ui, "Sight", &mut self.sight, 0..=u8::MAX, "tiles");
        form::number(ui, "Hearing", &mut self.hearing, 0..=u8::MAX, "tiles");
        form::number(ui, "Experience", &mut self.experience, 0..=u16::MAX, "for killing it");

        let bare = "With none, it strikes the tile ahead in the time of a step.";
        reference::list(ui, desk, "Attacks", Kind::Attack, bare, &mut self.attacks);
        if self.attacks.len() > 1 {
            hint(ui, "It takes them in turn, passing over any that cannot reach.");
        }

        reference::goods(ui, desk, "Pack", &mut self.pack);
        form::number(ui, "Most weight", &mut self.most_weight, 0..=u16::MAX, "that it can carry");
        form::number(ui, "Space", &mut self.space, 0..=u16::MAX, "stacks");

        form::several(ui, "Habitat", project.names(Kind::Terrain), &mut self.habitat);
        hint(ui, "It never leaves these terrains. With none, it goes anywhere.");
        hooks(ui, desk, &mut self.hooks, true);
    }
}
