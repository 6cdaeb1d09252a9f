//! The states that an object is made of, and the fields that they share with its short form.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::{Kind, Map, Name, Object, ObjectKind, ObjectState};

use crate::desk::Desk;
use crate::widgets::{Picker, Reorder, button, conditions, form, hint, hooks, reference};

/// Another object on the map, among those that `suits` accepts.
pub fn neighbour(
    ui: &mut Ui,
    label: &str,
    none: &str,
    map: &Map,
    suits: fn(&Object) -> bool,
    value: &mut Option<Name>,
) {
    let names = || {
        let suitable = map.objects.iter().filter(|(_, object)| suits(object));
        suitable.map(|(name, _)| name.clone()).collect()
    };
    let current = value.as_deref().unwrap_or_default();
    let picker = Picker::new(label, current).or_none(none).missing(!map.objects.contains(current));
    if let Some(picked) = form::row(ui, label, |ui| picker.show(ui, names)) {
        *value = Some(picked).filter(|name| !name.is_empty());
    }
}

/// How a state looks, and the creature that it is.
pub fn figure(ui: &mut Ui, desk: &mut Desk<'_>, map: &Map, state: &mut ObjectState) {
    reference::optional(ui, desk, "Creature", Kind::Creature, &mut state.creature);
    let none = if state.creature.is_some() { "The creature’s" } else { "None" };
    reference::optional_or(ui, desk, "Sprite", Kind::Sprite, none, &mut state.sprite);
    form::keyword(ui, "Facing", &mut state.facing);
    if state.creature.is_some() || state.route.is_some() {
        let suits = |object: &Object| matches!(object.kind, ObjectKind::Route | ObjectKind::Place);
        neighbour(ui, "Route or post", "None", map, suits, &mut state.route);
    }
}

/// Only a creature with a conversation is kept from dying.
pub fn mortal(ui: &mut Ui, state: &mut ObjectState) {
    if state.creature.is_some() && state.conversation.is_some() {
        ui.checkbox(&mut state.mortal, "Can die, though it has a conversation");
    }
}

pub fn ui(ui: &mut Ui, desk: &mut Desk<'_>, map: &Map, states: &mut Vec<ObjectState>) {
    hint(ui, "The first state that holds applies. With none, the object is absent.");
    let asked = Reorder::cards(ui, "State", states, |ui, state| {
        conditions(ui, desk, "If", &mut state.conditions);
        let is_place = |object: &Object| object.kind == ObjectKind::Place;
        neighbour(ui, "Stands at", "Its position", map, is_place, &mut state.place);
        figure(ui, desk, map, state);
        reference::optional(ui, desk, "Conversation", Kind::Conversation, &mut state.conversation);
        mortal(ui, state);
        if state.creature.is_none() {
            form::keyword(ui, "Contents", &mut state.access);
        }
        ui.horizontal(|ui| {
            ui.checkbox(&mut state.solid, "Solid");
            ui.checkbox(&mut state.opaque, "Blocks sight");
        });
        hooks(ui, desk, &mut state.hooks, state.creature.is_some());
    });
    Reorder::apply(asked, states);
    if button(ui, Icon::Plus, "Add a state").clicked() {
        states.push(ObjectState::default());
    }
}
