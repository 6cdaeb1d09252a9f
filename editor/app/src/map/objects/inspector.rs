//! An object's short form, and beneath it the states and hooks that the form stands for.

use egui::{CollapsingHeader, Ui};
use lucide_icons::Icon;
use tilesaga_project::*;

use super::templates::kind_symbol;
use super::{Placing, states};
use crate::Command;
use crate::desk::{Desk, Request};
use crate::map::editor::Bench;
use crate::widgets::{
    button, conditions, finding_cards, form, hint, hooks, place_form, reference, title,
};

pub fn ui(ui: &mut Ui, bench: &mut Bench<'_, '_>, name: &Name) {
    let (map, map_name, placing) = (bench.map.clone(), bench.name, &mut bench.kit.placing);
    let Some(object) = map.objects.get(name) else { return };
    title(
        ui,
        bench.desk,
        kind_symbol(object.kind),
        Named::Object { map: map_name.clone(), object: name.clone() },
    );
    let checked = bench.desk.checked;
    finding_cards(
        ui,
        bench.desk,
        checked.at(&Site::Object { map: map_name.clone(), object: name.clone() }),
    );
    let form = |desk: &mut Desk<'_>, object: &mut Object| {
        form::point(ui, "Position", &mut object.position, map.area());
        short_form(ui, desk, &map, name, object);
        if object.kind == ObjectKind::Route {
            ui.horizontal(|ui| {
                ui.label(format!("{} stops", object.stops.len() + 1));
                if button(ui, Icon::Plus, "Add stops").clicked() {
                    *placing = Some(Placing::Stops);
                }
                if button(ui, Icon::X, "Remove the last").clicked() {
                    object.stops.pop();
                }
            });
        }
        if !matches!(object.kind, ObjectKind::Place | ObjectKind::Route) {
            ui.add_space(4.0);
            CollapsingHeader::new("States and hooks")
                .show_unindented(ui, |ui| states::ui(ui, desk, &map, &mut object.states));
        }
        ui.add_space(4.0);
        if button(ui, Icon::Trash2, "Delete object").clicked() {
            desk.ask(Request::Run(Command::Delete));
        }
    };
    let store = |project: &mut Project, object| {
        project
            .maps
            .get_mut(map_name)
            .into_iter()
            .zip([object])
            .for_each(|(map, object)| map.objects.insert(name.clone(), object))
    };
    bench.desk.revise("Change an object", object, form, store);
}

fn conversation(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Name, value: &mut Option<Name>) {
    reference::optional(ui, desk, "Conversation", Kind::Conversation, value);
    form::row(ui, "", |ui| match value.clone() {
        Some(name) if button(ui, Icon::MessagesSquare, "Open the conversation").clicked() => {
            desk.go(Site::Definition(Kind::Conversation, name))
        }
        None if button(ui, Icon::Plus, "Write a conversation").clicked() => {
            let project = desk.project();
            let is_allowed = project
                .check_name(&Named::Definition(Kind::Conversation, owner.clone()), owner)
                .is_ok();
            let name = project
                .free_name(Kind::Conversation, if is_allowed { owner } else { "conversation" });
            *value = desk
                .edit("New conversation", |project| {
                    project.conversations.insert(name.clone(), crate::dialog::starter(owner))
                })
                .map(|()| name.clone());
            desk.go(Site::Definition(Kind::Conversation, name));
        }
        _ => {}
    });
}

/// The trigger by which a chest or a door opens.
fn opening(object: &mut Object) -> Option<&mut Trigger> {
    let hooks = object
        .states
        .iter_mut()
        .flat_map(|state| &mut state.hooks)
        .filter(|hook| hook.on == HookKind::Use);
    let opens =
        |event: &Event| matches!(event, Event::SetFlag(set) if set.flag == super::templates::OPEN);
    hooks.flat_map(|hook| &mut hook.triggers).find(|trigger| trigger.events.iter().any(opens))
}

/// What an object holds, if anyone can get at it, and who minds its being taken.
fn contents(ui: &mut Ui, desk: &mut Desk<'_>, map: &Map, object: &mut Object) {
    let is_alive = object.states.iter().any(|state| state.creature.is_some());
    let is_open = object.states.iter().any(|state| state.access != Access::Shut);
    if is_alive || is_open || !object.contents.is_empty() {
        let project = desk.project();
        let look = |goods: &[ItemCount]| project.items.get(&goods.first()?.item)?.sprite.clone();
        let before = look(&object.contents);
        let heading = if is_alive { "Also carries" } else { "Holds" };
        reference::goods(ui, desk, heading, &mut object.contents);
        // What lies loose looks like its first item, unless it has been given another look.
        let after = look(&object.contents);
        for state in &mut object.states {
            if state.access == Access::Loose && state.sprite == before {
                state.sprite = after.clone();
            }
        }
    }
    if is_open || object.owner.is_some() {
        let is_someone = |object: &Object| {
            object.kind == ObjectKind::Character
                || object.states.iter().any(|state| state.creature.is_some())
        };
        states::neighbour(ui, "Owner", "Nobody", map, is_someone, &mut object.owner);
        if object.owner.is_some() {
            hint(ui, "An owner who sees something taken cries out.");
        }
    }
}

fn spawner(ui: &mut Ui, desk: &mut Desk<'_>, spawner: &mut Spawner) {
    reference::required(ui, desk, "Creature", Kind::Creature, &mut spawner.creature);
    form::number(ui, "Most alive", &mut spawner.most_alive, 1..=u16::MAX, "of its own");
    let mut is_timed = spawner.every != Ticks(0);
    if form::check(ui, "On a timer", &mut is_timed).changed() {
        spawner.every = if is_timed { Spawner::default().every } else { Ticks(0) };
    }
    match is_timed {
        true => form::ticks(ui, "Every", &mut spawner.every, 1),
        false => hint(ui, "It spawns only when a “Spawn” event names it."),
    }
}

fn teleport(ui: &mut Ui, desk: &mut Desk<'_>, object: &mut Object) {
    let teleport = object.events_mut().find(|event| matches!(event, Event::Teleport(_)));
    if let Some(Event::Teleport(place)) = teleport {
        place_form(ui, desk, place);
        if form::row(ui, "", |ui| button(ui, Icon::Locate, "Go there")).clicked() {
            desk.go(Site::Object { map: place.map.clone(), object: place.place.clone() });
        }
    }
}

fn short_form(ui: &mut Ui, desk: &mut Desk<'_>, map: &Map, name: &Name, object: &mut Object) {
    object.spawner.iter_mut().for_each(|each| spawner(ui, desk, each));
    if let Some(source) = &mut object.sound {
        reference::optional(ui, desk, "Sound", Kind::Sound, &mut source.sound);
        form::number(ui, "Reach", &mut source.reach, 1..=u8::MAX, "tiles; louder when nearer");
    }
    match (object.kind, object.states.last_mut()) {
        (ObjectKind::Character | ObjectKind::Creature, Some(state)) => {
            states::figure(ui, desk, map, state);
            conversation(ui, desk, name, &mut state.conversation);
            states::mortal(ui, state);
            ui.checkbox(&mut state.solid, "Stands still and bars the way");
        }
        (ObjectKind::Chest | ObjectKind::Door, _) => {
            if let Some(trigger) = opening(object) {
                conditions(ui, desk, "Opens if", &mut trigger.conditions);
            }
        }
        (ObjectKind::Teleport, _) => teleport(ui, desk, object),
        (ObjectKind::Place, _) => hint(ui, "Teleports and the start refer to a place by its name."),
        _ => {}
    }
    // The conditions and hooks of the others are the workings behind the fields above.
    let is_plain =
        !matches!(object.kind, ObjectKind::Chest | ObjectKind::Door | ObjectKind::Teleport);
    if let Some(state) = object.states.last_mut().filter(|_| is_plain) {
        conditions(ui, desk, "Present if", &mut state.conditions);
    }
    contents(ui, desk, map, object);
    if let Some(state) = object.states.last_mut().filter(|_| is_plain) {
        hooks(ui, desk, &mut state.hooks, state.creature.is_some());
    }
}
