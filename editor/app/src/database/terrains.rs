//! The table of terrains.

use egui::Ui;
use tilesaga_project::{Name, Project, Table, Terrain};

use super::sheet::Heading::{self, Number, Text};
use super::sheet::Record;
use crate::desk::Desk;
use crate::widgets::{form, hint, joined};

impl Record for Terrain {
    const PURPOSE: &str = "A terrain is a kind of ground, for encounters and for habitats.";
    const HEADINGS: &[Heading] = &[Number("Order"), Text("Encounter tables"), Text("Habitat of")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.terrains
    }

    fn cells(&self, project: &Project, name: &Name) -> Vec<String> {
        let tables = project.encounters.iter().filter(|(_, it)| it.terrain.as_ref() == Some(name));
        let dwellers = project.creatures.iter().filter(|(_, it)| it.habitat.contains(name));
        vec![
            self.order.to_string(),
            joined(tables.map(|(name, _)| name)),
            joined(dwellers.map(|(name, _)| name)),
        ]
    }

    fn form(&mut self, ui: &mut Ui, _: &mut Desk<'_>, _: &Name) {
        form::colour(ui, "Colour", &mut self.colour);
        form::number(ui, "Order", &mut self.order, -999..=999, "the lower wins a tie");
        hint(
            ui,
            "Give it to tiles in a tileset, or tag it on a map with G. Its colour shows only in the editor.",
        );
    }
}
