//! The table of brains.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::{
    Behaviour, Brain, Deed, Keyword, Kind, Name, Noise, Project, Reaction, Table,
};

use super::sheet::Heading::{self, Text};
use super::sheet::Record;
use crate::desk::Desk;
use crate::widgets::{
    Reorder, form, hint, icon_button, joined, noise, reference, section, triggers,
};

fn explanation(behaviour: Behaviour) -> &'static str {
    match behaviour {
        Behaviour::Idle => "It stays where it is put.",
        Behaviour::Wander => "It steps at random.",
        Behaviour::Patrol => "It walks the route that its object on the map is given.",
        Behaviour::Chase => "It goes for the nearest hostile in view, and otherwise wanders.",
        Behaviour::Hunt => "It goes for the nearest of its prey on the map, seen or not.",
        Behaviour::Gather => "It picks up the items that it sees, and wears what is better.",
        Behaviour::Flee => "It runs from hostiles, and from the place that its object is given.",
        Behaviour::Guard => "It defends the place that its object is given, or where it began.",
        Behaviour::Follow => "It stays by its leader.",
    }
}

fn always_fights(brain: &Brain) -> bool {
    matches!(brain.behaviour, Behaviour::Chase | Behaviour::Guard)
}

fn behaviour(ui: &mut Ui, desk: &mut Desk<'_>, brain: &mut Brain) {
    let before = brain.behaviour;
    form::keyword(ui, "Behaviour", &mut brain.behaviour);
    if brain.behaviour != before {
        (brain.prey, brain.leader) = (None, None);
    }
    hint(ui, explanation(brain.behaviour));
    if brain.behaviour == Behaviour::Hunt || brain.prey.is_some() {
        reference::optional(ui, desk, "Prey", Kind::Faction, &mut brain.prey);
    }
    if brain.behaviour == Behaviour::Follow || brain.leader.is_some() {
        reference::optional_or(ui, desk, "Leader", Kind::Creature, "The player", &mut brain.leader);
    }
    let unit = match brain.behaviour {
        Behaviour::Guard => "tiles from its post",
        Behaviour::Follow => "tiles behind its leader",
        Behaviour::Flee => "tiles from the place",
        _ => return,
    };
    form::number(ui, "Reach", &mut brain.reach, 0..=u8::MAX, unit);
}

fn fighting(ui: &mut Ui, desk: &mut Desk<'_>, brain: &mut Brain) {
    section(ui, "In a fight", |_| ());
    if !always_fights(brain) {
        ui.checkbox(&mut brain.fights, "Fights hostiles in view");
    }
    if always_fights(brain) || brain.fights || brain.orders.is_some() {
        form::number(ui, "Memory", &mut brain.memory, 0..=u16::MAX, "of its turns, for a lost foe");
    }
    ui.checkbox(&mut brain.blocks, "Blocks a strike that is about to land");
    let mut leads = brain.orders.is_some();
    if ui.checkbox(&mut leads, "Gives orders").changed() {
        brain.orders = leads.then(|| Noise::new("Get that one!", "focus", 8));
    }
    if let Some(orders) = &mut brain.orders {
        hint(ui, "It makes this noise whenever another foe has come to deal the most damage.");
        ui.push_id("orders", |ui| noise::noise(ui, desk, orders));
    }
}

fn reaction(ui: &mut Ui, desk: &mut Desk<'_>, reaction: &mut Reaction) {
    noise::command(ui, &desk.project(), "On hearing", &mut reaction.command);
    let before = reaction.deed;
    form::keyword(ui, "It", &mut reaction.deed);
    if reaction.deed != before {
        (reaction.brain, reaction.triggers) = (None, Vec::new());
    }
    if !matches!(reaction.deed, Deed::SwitchBrain | Deed::RunEvents) {
        form::number(ui, "For", &mut reaction.turns, 1..=u16::MAX, "of its turns");
    }
    if reaction.deed == Deed::SwitchBrain || reaction.brain.is_some() {
        reference::optional(ui, desk, "To brain", Kind::Brain, &mut reaction.brain);
    }
    if reaction.deed == Deed::RunEvents || !reaction.triggers.is_empty() {
        triggers(ui, desk, &mut reaction.triggers);
    }
}

impl Record for Brain {
    const PURPOSE: &str = "A brain says what creatures do on their turns, and on hearing commands.";
    const HEADINGS: &[Heading] = &[Text("Behaviour"), Text("In a fight"), Text("Reacts to")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.brains
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        let deeds = [
            (self.fights || always_fights(self)).then_some("fights"),
            self.blocks.then_some("blocks"),
            self.orders.is_some().then_some("leads"),
        ];
        vec![
            self.behaviour.label().into(),
            deeds.into_iter().flatten().collect::<Vec<_>>().join(", "),
            joined(self.reactions.iter().map(|reaction| &reaction.command)),
        ]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, _: &Name) {
        behaviour(ui, desk, self);
        fighting(ui, desk, self);
        section(ui, "Reactions", |ui| {
            if icon_button(ui, Icon::Plus, "Add a reaction").clicked() {
                self.reactions.push(Reaction::default());
            }
        });
        if self.reactions.is_empty() {
            hint(ui, "A reaction says what it does on hearing a command, such as “thief”.");
        }
        let asked = Reorder::cards(ui, "Reaction", &mut self.reactions, |ui, each| {
            reaction(ui, desk, each)
        });
        Reorder::apply(asked, &mut self.reactions);
    }
}
