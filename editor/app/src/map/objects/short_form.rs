//! The few fields that matter to each kind of object. They read and write its states.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::mentions::edit::{self, Mention};
use tilesaga_project::*;

use super::kinds::{OPEN, PRESSED, PULLED, is_true, sets_when_used};
use super::presence;
use super::states::{self, Setting};
use crate::desk::Desk;
use crate::widgets::{button, conditions, form, hint, hooks, place_form, reference};

/// The trigger by which a chest or a door opens.
fn opening(object: &mut Object) -> Option<&mut Trigger> {
    let hooks = object
        .states
        .iter_mut()
        .flat_map(|state| &mut state.hooks)
        .filter(|hook| hook.on == HookKind::Use);
    let opens = |event: &Event| matches!(event, Event::SetFlag(set) if set.flag == OPEN);
    hooks.flat_map(|hook| &mut hook.triggers).find(|trigger| trigger.events.iter().any(opens))
}

/// What an object holds, if anyone can get at it, and who minds its being taken.
pub fn contents(ui: &mut Ui, desk: &mut Desk<'_>, setting: &Setting<'_>, object: &mut Object) {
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
        states::neighbour(ui, "Owner", "Nobody", setting, is_someone, &mut object.owner);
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

/// Has the object's states name `new` wherever they named the flag or the item `old`.
fn replace(object: &mut Object, kind: Kind, old: &Name, new: &Name) {
    edit::in_object(object, &mut |mention| match (kind, mention) {
        (Kind::Flag, Mention::Flag(_, name, _)) | (Kind::Item, Mention::Item(name, _))
            if name == old =>
        {
            *name = new.clone()
        }
        _ => {}
    });
}

/// The flag on which the first state waits, if that is all it waits on.
fn switch(object: &Object) -> Option<Name> {
    match &object.states.first()?.conditions[..] {
        [Condition { test: Test::Flag(test), .. }] => Some(test.flag.clone()),
        _ => None,
    }
}

/// The field for an object's `flag`, which is `own` until it has one that others can read. Gives the new one.
fn shared_flag(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    [label, none]: [&str; 2],
    flag: &Name,
    own: &str,
) -> Option<Name> {
    let mut shown = Some(flag.clone()).filter(|flag| *flag != own);
    states::truth_flag(ui, desk, label, none, &mut shown);
    Some(shown.unwrap_or(own.into())).filter(|new| new != flag)
}

fn words(ui: &mut Ui, label: &str, object: &mut Object) {
    if let Some(Event::Utter(noise)) =
        object.events_mut().find(|event| matches!(event, Event::Utter(_)))
    {
        form::row(ui, label, |ui| form::paragraph(ui, label, &mut noise.text, 1));
    }
}

fn opens_if(ui: &mut Ui, desk: &mut Desk<'_>, object: &mut Object) {
    if let Some(trigger) = opening(object) {
        conditions(ui, desk, "Opens if", &mut trigger.conditions);
    }
}

fn door(ui: &mut Ui, desk: &mut Desk<'_>, object: &mut Object) {
    let labels = ["Follows flag", "None: it opens by hand"];
    let new = switch(object).and_then(|flag| shared_flag(ui, desk, labels, &flag, OPEN));
    if let Some(flag) = new {
        object.states[0].conditions = is_true(&flag);
        if let Some(trigger) = opening(object) {
            trigger.events.retain(|event| *event != Event::set_flag(OPEN, "true"));
        }
        if let [_, .., shut] = &mut object.states[..] {
            shut.hooks.retain(|hook| hook.triggers.iter().any(|each| !each.events.is_empty()));
            shut.hooks.extend((flag == OPEN).then(|| sets_when_used(OPEN, "true")));
        }
    }
    opens_if(ui, desk, object);
}

fn locked_door(ui: &mut Ui, desk: &mut Desk<'_>, object: &mut Object) {
    let Some(trigger) = opening(object) else { return };
    let [Condition { test: Test::Item(test), .. }] = &trigger.conditions[..] else {
        return opens_if(ui, desk, object);
    };
    let (old, mut key) = (test.item.clone(), test.item.clone());
    reference::required(ui, desk, "Key", Kind::Item, &mut key);
    let loss = Event::TakeItem(ItemCount { item: old.clone(), ..ItemCount::default() });
    let mut is_used_up = trigger.events.contains(&loss);
    if form::check(ui, "The key is used up", &mut is_used_up).changed() {
        trigger.events.retain(|event| *event != loss);
        trigger.events.extend(is_used_up.then_some(loss));
    }
    replace(object, Kind::Item, &old, &key);
    words(ui, "Without it", object);
}

fn lever(ui: &mut Ui, desk: &mut Desk<'_>, object: &mut Object) {
    let Some(flag) = switch(object) else { return };
    let new = shared_flag(ui, desk, ["Sets flag", "None"], &flag, PULLED);
    let (hooks, back) = (&mut object.states[0].hooks, sets_when_used(&flag, "false"));
    let is_back = |hook: &Hook| hook.on == back.on && hook.triggers == back.triggers;
    let mut goes_back = hooks.iter().any(is_back);
    if form::check(ui, "Can be pulled back", &mut goes_back).changed() {
        hooks.retain(|hook| !is_back(hook));
        hooks.extend(goes_back.then_some(back));
    }
    new.iter().for_each(|new| replace(object, Kind::Flag, &flag, new));
    hint(ui, "The flag is true while it is pulled. A door or a layer can follow it.");
}

fn plate(ui: &mut Ui, desk: &mut Desk<'_>, object: &mut Object) {
    let Some(flag) = object.holds.clone() else { return };
    if let Some(new) = shared_flag(ui, desk, ["Sets flag", "None"], &flag, PRESSED) {
        replace(object, Kind::Flag, &flag, &new);
    }
    hint(
        ui,
        "The flag is true while a creature or a crate is on it. A door or a layer can follow it.",
    );
}

/// Whether the states of a kind are the designer's own, and not the workings behind its fields.
pub fn is_plain(kind: ObjectKind) -> bool {
    use ObjectKind::*;
    !matches!(kind, Chest | Door | LockedDoor | Lever | Plate | Sign | Teleport)
}

pub fn ui(ui: &mut Ui, desk: &mut Desk<'_>, setting: &Setting<'_>, object: &mut Object) {
    object.spawner.iter_mut().for_each(|each| spawner(ui, desk, each));
    if let Some(source) = &mut object.sound {
        reference::optional(ui, desk, "Sound", Kind::Sound, &mut source.sound);
        form::number(ui, "Reach", &mut source.reach, 1..=u8::MAX, "tiles; louder when nearer");
    }
    match (object.kind, &mut object.states[..]) {
        (ObjectKind::Character | ObjectKind::Creature, [state]) => {
            states::figure(ui, desk, setting, state);
            states::conversation(ui, desk, setting.name, &mut state.conversation);
            states::mortal(ui, state);
            ui.checkbox(&mut state.solid, "Stands still and bars the way");
        }
        (ObjectKind::Crate | ObjectKind::Sign, [state]) => {
            reference::optional(ui, desk, "Sprite", Kind::Sprite, &mut state.sprite)
        }
        (ObjectKind::Chest, _) => opens_if(ui, desk, object),
        (ObjectKind::Door, _) => door(ui, desk, object),
        (ObjectKind::LockedDoor, _) => locked_door(ui, desk, object),
        (ObjectKind::Lever, _) => lever(ui, desk, object),
        (ObjectKind::Plate, _) => plate(ui, desk, object),
        (ObjectKind::Teleport, _) => teleport(ui, desk, object),
        (ObjectKind::Place, _) => hint(ui, "Teleports and the start refer to a place by its name."),
        _ => {}
    }
    if object.kind == ObjectKind::Sign {
        words(ui, "Text", object);
    }
    let is_plain = is_plain(object.kind);
    if let ([state], true) = (&mut object.states[..], is_plain) {
        presence::ui(ui, desk, setting, state);
    }
    contents(ui, desk, setting, object);
    if let ([state], true) = (&mut object.states[..], is_plain) {
        hooks(ui, desk, &mut state.hooks, state.creature.is_some());
    }
}
