//! An object's short form, and beneath it the states and hooks that the form stands for.

use egui::{CollapsingHeader, Ui};
use lucide_icons::Icon;
use tilesaga_project::*;

use super::Placing;
use super::templates::kind_symbol;
use crate::Command;
use crate::desk::{Desk, Request};
use crate::map::editor::Bench;
use crate::widgets::{
    Reorder, button, conditions, event_form, finding_cards, form, hint, icon_button, place_form,
    section, title, triggers,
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
                .show_unindented(ui, |ui| states(ui, desk, &map, &mut object.states));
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

fn neighbour(ui: &mut Ui, label: &str, map: &Map, kind: ObjectKind, value: &mut Option<Name>) {
    form::optional_among(ui, label, value, "None", || {
        map.objects
            .iter()
            .filter(|(_, object)| object.kind == kind)
            .map(|(name, _)| name.clone())
            .collect()
    });
}

fn conversation(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Name, value: &mut Option<Name>) {
    form::optional(ui, "Conversation", &desk.project(), Kind::Conversation, value);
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

fn contents(ui: &mut Ui, desk: &Desk<'_>, events: &mut Vec<Event>) {
    section(ui, "Holds", |ui| {
        if icon_button(ui, Icon::Plus, "Add an item").clicked() {
            events.insert(
                0,
                Event::give_item(desk.project().items.keys().next().map_or("", |name| name), 1),
            );
        }
    });
    let mut index = 0;
    events.retain_mut(|event| {
        index += 1;
        !matches!(event, Event::GiveItem(_))
            || ui
                .push_id(index, |ui| {
                    event_form(ui, desk, event);
                    !form::row(ui, "", |ui| button(ui, Icon::X, "Take out")).clicked()
                })
                .inner
    });
}

fn short_form(ui: &mut Ui, desk: &mut Desk<'_>, map: &Map, name: &Name, object: &mut Object) {
    let project = &desk.project();
    if let Some(spawner) = &mut object.spawner {
        form::reference(ui, "Creature", project, Kind::Creature, &mut spawner.creature);
        form::number(ui, "Every", &mut spawner.every.0, 1..=1_000_000, "ticks (a step is 100)");
        form::number(ui, "Most alive", &mut spawner.most_alive, 1..=999, "");
    }
    if let Some(source) = &mut object.sound {
        form::optional(ui, "Sound", project, Kind::Sound, &mut source.sound);
        form::number(ui, "Reach", &mut source.reach, 1..=255, "tiles");
    }
    match (object.kind, object.states.last_mut()) {
        (ObjectKind::Character | ObjectKind::Creature, Some(state)) => {
            form::optional(ui, "Sprite", project, Kind::Sprite, &mut state.sprite);
            form::keyword(ui, "Facing", &mut state.facing);
            form::optional(ui, "Creature", project, Kind::Creature, &mut state.creature);
            if state.creature.is_some() {
                neighbour(ui, "Patrol route", map, ObjectKind::Route, &mut state.route);
            }
            conversation(ui, desk, name, &mut state.conversation);
            ui.checkbox(&mut state.solid, "Stands still and bars the way");
            conditions(ui, desk, "Present if", &mut state.conditions);
        }
        (ObjectKind::Item, Some(state)) => {
            let gift = state
                .hooks
                .iter_mut()
                .flat_map(|hook| &mut hook.triggers)
                .flat_map(|trigger| &mut trigger.events)
                .find(|event| matches!(event, Event::GiveItem(_)));
            if let Some(gift) = gift {
                let before = gift.clone();
                event_form(ui, desk, gift);
                if let (Event::GiveItem(old), Event::GiveItem(new)) = (&before, &*gift)
                    && old.item != new.item
                {
                    state.sprite =
                        project.items.get(&new.item).and_then(|item| item.sprite.clone());
                }
            }
        }
        (ObjectKind::Trigger, Some(state)) => {
            state.hooks.first_mut().into_iter().for_each(|first| hook(ui, desk, first))
        }
        (ObjectKind::Chest | ObjectKind::Door, _) => {
            let is_chest = object.kind == ObjectKind::Chest;
            let Some(trigger) = opening(object) else { return };
            conditions(ui, desk, "Opens if", &mut trigger.conditions);
            if is_chest {
                contents(ui, desk, &mut trigger.events);
            }
        }
        (ObjectKind::Teleport, _) => {
            let Some(Event::Teleport(place)) =
                object.events_mut().find(|event| matches!(event, Event::Teleport(_)))
            else {
                return;
            };
            place_form(ui, project, place);
            if form::row(ui, "", |ui| button(ui, Icon::Locate, "Go there")).clicked() {
                desk.go(Site::Object { map: place.map.clone(), object: place.place.clone() });
            }
        }
        (ObjectKind::Place, _) => hint(ui, "Teleports and the start refer to a place by its name."),
        _ => {}
    }
}

fn hook(ui: &mut Ui, desk: &Desk<'_>, hook: &mut Hook) {
    form::keyword(ui, "Runs", &mut hook.on);
    ui.checkbox(&mut hook.once, "Only once");
    triggers(ui, desk, &mut hook.triggers);
}

fn states(ui: &mut Ui, desk: &mut Desk<'_>, map: &Map, states: &mut Vec<ObjectState>) {
    let project = &desk.project();
    hint(ui, "The first state that holds applies. With none, the object is absent.");
    let asked = Reorder::cards(ui, "State", states, |ui, state| {
        conditions(ui, desk, "If", &mut state.conditions);
        neighbour(ui, "Stands at", map, ObjectKind::Place, &mut state.place);
        form::optional(ui, "Sprite", project, Kind::Sprite, &mut state.sprite);
        form::optional(ui, "Creature", project, Kind::Creature, &mut state.creature);
        form::optional(ui, "Conversation", project, Kind::Conversation, &mut state.conversation);
        ui.horizontal(|ui| {
            ui.checkbox(&mut state.solid, "Solid");
            ui.checkbox(&mut state.opaque, "Blocks sight");
        });
        let asked = Reorder::cards(ui, "Hook", &mut state.hooks, |ui, each| hook(ui, desk, each));
        Reorder::apply(asked, &mut state.hooks);
        if button(ui, Icon::Plus, "Add a hook").clicked() {
            state.hooks.push(Hook { id: Some(Id::random()), ..Hook::default() });
        }
    });
    Reorder::apply(asked, states);
    if button(ui, Icon::Plus, "Add a state").clicked() {
        states.push(ObjectState::default());
    }
}
