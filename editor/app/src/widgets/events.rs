//! The form of each event.

use std::collections::BTreeSet;

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::mentions::Mention;
use tilesaga_project::{
    Chance, EntityStand, Event, Kind, MAX_ITEMS, Name, OneOf, Place, Project, STAND, Spawn,
};

use super::noise::{noise, whom};
use super::story::{flag_picker, flag_value, item_picker, usual_value};
use super::triggers::nested_triggers;
use super::{Picker, Reorder, button, form, hint, place, place_form, reference, scenes};
use crate::desk::Desk;
use crate::text::{as_ending, as_entity, names_in_use};

/// A name that needs no definition, among those that `select` finds in use.
fn free_name(
    ui: &mut Ui,
    label: &str,
    project: &Project,
    value: &mut Name,
    select: fn(Mention<'_>) -> Option<&Name>,
) {
    let picker = Picker::new(label, value).or_new(true);
    if let Some(picked) =
        form::row(ui, label, |ui| picker.show(ui, || names_in_use(project, select)))
    {
        *value = picked;
    }
}

fn pose(ui: &mut Ui, project: &Project, stand: &mut EntityStand) {
    free_name(ui, "Who", project, &mut stand.entity, as_entity);
    let poses = || {
        let clips = project.sprites.iter().flat_map(|(_, sprite)| &sprite.clips);
        let poses = clips.map(|clip| clip.pose.clone()).chain([STAND.into()]);
        poses.collect::<BTreeSet<_>>().into_iter().collect()
    };
    let picker = Picker::new("Pose", &stand.pose).or_new(true);
    if let Some(pose) = form::row(ui, "Pose", |ui| picker.show(ui, poses)) {
        stand.pose = pose;
    }
}

fn spawn(ui: &mut Ui, desk: &mut Desk<'_>, spawn: &mut Spawn) {
    let project = &desk.project();
    let creature = &mut spawn.creature;
    reference::optional_or(ui, desk, "Creature", Kind::Creature, "The spawn point’s", creature);
    form::number(ui, "Count", &mut spawn.count, 1..=u16::MAX, "");
    let mut map = spawn.at.as_ref().map(|at| at.map.clone());
    reference::optional_or(ui, desk, "On map", Kind::Map, "Right here", &mut map);
    spawn.at = map.map(|map| Place { map, ..spawn.at.take().unwrap_or_default() });
    spawn.at.iter_mut().for_each(|place| place::required(ui, desk, "At", place));
    match spawn.at.as_ref().and_then(|at| project.object(at)?.spawner.as_ref()) {
        Some(point) => {
            hint(ui, format!("This spawn point keeps at most {} alive.", point.most_alive))
        }
        None => form::number(ui, "Most alive", &mut spawn.most_alive, 1..=u16::MAX, "on the map"),
    }
    form::check(ui, "Out of view", &mut spawn.out_of_view)
        .on_hover_text("They appear as near as the player cannot see, and come");
}

fn one_of(ui: &mut Ui, desk: &mut Desk<'_>, one_of: &mut OneOf, depth: usize) {
    let total: f32 = one_of.chances.iter().map(|chance| f32::from(chance.weight)).sum();
    let asked = Reorder::cards(ui, "Chance", &mut one_of.chances, |ui, chance| {
        let share =
            format!("{:.0}% of the time", 100.0 * f32::from(chance.weight) / total.max(1.0));
        form::number(ui, "Weight", &mut chance.weight, 0..=9999, &share);
        nested_triggers(ui, desk, &mut chance.triggers, depth + 1);
    });
    Reorder::apply(asked, &mut one_of.chances);
    if button(ui, Icon::Plus, "Add a chance").clicked() {
        one_of.chances.push(Chance::default());
    }
}

/// `depth` is how many other events this one is within.
pub(super) fn event_form(ui: &mut Ui, desk: &mut Desk<'_>, event: &mut Event, depth: usize) {
    let (project, schema) = (&desk.project(), desk.schema());
    match event {
        Event::SetFlag(set) => {
            if form::row(ui, "Flag", |ui| flag_picker(ui, schema, &mut set.flag)) {
                set.value = usual_value(schema, &set.flag);
            }
            form::row(ui, "Value", |ui| flag_value(ui, "Value", schema, &set.flag, &mut set.value));
        }
        Event::AddToFlag(add) => {
            form::row(ui, "Flag", |ui| flag_picker(ui, schema, &mut add.flag));
            form::number(ui, "Amount", &mut add.amount, i32::MIN.into()..=i32::MAX.into(), "");
        }
        Event::GiveItem(moved) | Event::TakeItem(moved) | Event::DropItem(moved) => {
            form::row(ui, "Item", |ui| item_picker(ui, desk, &mut moved.item));
            form::number(ui, "Count", &mut moved.count, 0..=MAX_ITEMS, "");
        }
        Event::EndGame(end) => free_name(ui, "Ending", project, &mut end.ending, as_ending),
        Event::EntityStand(stand) => pose(ui, project, stand),
        Event::Teleport(place) => place_form(ui, desk, place),
        Event::Heal(change) | Event::Hurt(change) => {
            form::number(ui, "Amount", &mut change.amount, 0..=u16::MAX, "health");
            whom(ui, project, &mut change.whom);
        }
        Event::GiveEffect(gift) => {
            reference::required(ui, desk, "Effect", Kind::Effect, &mut gift.effect);
            whom(ui, project, &mut gift.whom);
        }
        Event::SetBrain(set) => {
            reference::required(ui, desk, "Brain", Kind::Brain, &mut set.brain);
            whom(ui, project, &mut set.whom);
        }
        Event::Spawn(spawned) => spawn(ui, desk, spawned),
        Event::Remove(remove) => whom(ui, project, &mut remove.whom),
        Event::Utter(uttered) => noise(ui, desk, uttered),
        Event::PlaySound(play) => {
            reference::optional(ui, desk, "Sound", Kind::Sound, &mut play.sound)
        }
        Event::PlayMusic(play) => {
            reference::optional_or(ui, desk, "Music", Kind::Sound, "Silence", &mut play.sound)
        }
        Event::GrantExperience(grant) => {
            form::number(ui, "Amount", &mut grant.amount, 0..=u16::MAX, "experience")
        }
        Event::StartConversation(start) => {
            let conversation = &mut start.conversation;
            reference::required(ui, desk, "Conversation", Kind::Conversation, conversation)
        }
        Event::After(after) => {
            form::ticks(ui, "Delay", &mut after.ticks, 1);
            let sprite = &mut after.sprite;
            reference::optional_or(ui, desk, "Meanwhile", Kind::Sprite, "Show nothing", sprite);
            ui.indent("then", |ui| nested_triggers(ui, desk, &mut after.triggers, depth + 1));
        }
        Event::OneOf(chances) => one_of(ui, desk, chances, depth),
        Event::Call(call) => {
            reference::required(ui, desk, "Routine", Kind::Routine, &mut call.routine)
        }
        Event::OpenShop(open) => reference::required(ui, desk, "Shop", Kind::Shop, &mut open.shop),
        Event::OfferSave(_) => hint(ui, "The player is shown the save slots."),
        Event::Walk(walk) => scenes::walk(ui, desk, walk),
        Event::Face(face) => scenes::face(ui, desk, face),
        Event::Pause(pause) => scenes::duration(ui, &mut pause.milliseconds),
        Event::MoveCamera(shot) => scenes::camera(ui, desk, shot),
        Event::Fade(fade) => scenes::fade(ui, fade),
        Event::Shake(shake) => scenes::shake(ui, shake),
        Event::ShowPicture(show) => reference::optional_or(
            ui,
            desk,
            "Picture",
            Kind::Image,
            "None: hide it",
            &mut show.image,
        ),
        Event::Unknown(..) => {
            hint(ui, "This version does not know this event. It is kept, and skipped in play.")
        }
    }
}
