//! The crowds that walk a map's roads.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::map::Crowd;
use tilesaga_project::{Id, Kind};
use tilesaga_sim::Domain;

use crate::desk::Desk;
use crate::widgets::{Picker, Reorder, conditions, form, hint, icon_button, reference, section};

fn crowd(ui: &mut Ui, desk: &mut Desk<'_>, crowd: &mut Crowd) {
    reference::required(ui, desk, "Creature", Kind::Creature, &mut crowd.creature);
    form::number(ui, "Walkers", &mut crowd.size, 1..=Crowd::LARGEST, "");
    let counters = || {
        let flags = desk.schema().flags().into_iter();
        let numbers = flags.filter(|(_, rule)| matches!(rule.domain, Domain::Int { .. }));
        numbers.map(|(name, _)| name.clone()).collect()
    };
    let picker = Picker::new("Escape count", crowd.escaped.as_deref().unwrap_or_default());
    let picker = picker.or_none("No flag").or_new(true);
    if let Some(flag) = form::row(ui, "Escape count", |ui| picker.show(ui, counters)) {
        crowd.escaped = Some(flag).filter(|flag| !flag.is_empty());
    }
    conditions(ui, desk, "Appears once", &mut crowd.conditions);
    let plain = "With none, they all look like the creature.";
    reference::list(ui, desk, "Looks", Kind::Sprite, plain, &mut crowd.sprites);
}

pub fn ui(ui: &mut Ui, desk: &mut Desk<'_>, crowds: &mut Vec<Crowd>) {
    section(ui, "Crowds", |ui| {
        let opener = icon_button(ui, Icon::Plus, "Add a crowd");
        if let Some(creature) = reference::under(&opener, desk, "Add a crowd", Kind::Creature) {
            crowds.push(Crowd { id: Some(Id::random()), creature, ..Crowd::default() });
        }
    });
    hint(
        ui,
        "A crowd walks the roads. Paint them with the road brush, and where it gathers with the density brush.",
    );
    let asked = Reorder::cards(ui, "Crowd", crowds, |ui, each| crowd(ui, desk, each));
    Reorder::apply(asked, crowds);
}
