//! The table of factions. Hostility shows on both sides, whichever lists it.

use egui::Ui;
use tilesaga_project::{Faction, Name, Project, Table};

use super::sheet::Heading::{self, Text};
use super::sheet::Record;
use crate::desk::Desk;
use crate::widgets::{hint, joined, section};

fn lists(project: &Project, faction: &Name, foe: &Name) -> bool {
    project.factions.get(faction).is_some_and(|faction| faction.hostile_to.contains(foe))
}

impl Record for Faction {
    const PURPOSE: &str =
        "A faction is a side. Creatures fight those of the factions hostile to it.";
    const HEADINGS: &[Heading] = &[Text("Hostile to"), Text("Creatures")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.factions
    }

    fn cells(&self, project: &Project, name: &Name) -> Vec<String> {
        let is_foe = |other: &&Name| self.hostile_to.contains(other) || lists(project, other, name);
        let members = project.creatures.iter().filter(|(_, it)| it.faction.as_ref() == Some(name));
        vec![joined(project.factions.keys().filter(is_foe)), joined(members.map(|(name, _)| name))]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name) {
        let project = &desk.project();
        section(ui, "Hostile to", |_| ());
        hint(ui, "Hostility goes both ways, so a tick here shows on the other faction too.");
        let missing = self.hostile_to.iter().filter(|foe| !project.factions.contains(*foe));
        let others: Vec<_> = project.factions.keys().chain(missing).cloned().collect();
        for other in others {
            let is_theirs = other != *name && lists(project, &other, name);
            let mut is_hostile = is_theirs || self.hostile_to.contains(&other);
            let line = ui.horizontal(|ui| {
                let tick = ui.checkbox(&mut is_hostile, other.as_str());
                if other == *name {
                    ui.weak("its own members");
                } else if !project.factions.contains(&other) {
                    ui.weak("no such faction");
                } else if is_hostile {
                    ui.weak(format!("is hostile to {name} in return"));
                }
                tick.accessible_name(format!("Hostile to {other}"))
            });
            if !line.inner.changed() {
                continue;
            }
            if is_theirs {
                desk.edit(&format!("Change {name}"), |project| {
                    let theirs = project.factions.get_mut(&other);
                    theirs.into_iter().for_each(|it| it.hostile_to.retain(|foe| foe != name));
                });
            }
            self.hostile_to.retain(|foe| *foe != other);
            self.hostile_to.extend(is_hostile.then_some(other));
        }
    }
}
