//! The one widget for triggers: a form with pickers for each event.

use egui::{RichText, Ui};
use lucide_icons::Icon;
use tilesaga_project::mentions::Mention;
use tilesaga_project::{Event, Kind, Literal, MAX_ITEMS, Name, Place, Project, STAND, Trigger};
use tilesaga_sim::{Domain, Schema};

use super::{Picker, Reorder, button, conditions, form, hint, icon, icon_button};
use crate::desk::Desk;
use crate::theme::colours;

/// A few words for an event, where there is no room for its form.
pub fn event_summary(event: &Event) -> String {
    match event {
        Event::SetFlag(set) => format!("set {} = {}", set.flag, set.value),
        Event::AddToFlag(add) => format!("add {} {}", add.flag, add.amount),
        Event::GiveItem(gift) => format!("give {} {}", gift.item, gift.count),
        Event::TakeItem(loss) => format!("take {} {}", loss.item, loss.count),
        Event::EndGame(end) => format!("end {}", end.ending),
        Event::EntityStand(stand) => format!("{}: {}", stand.entity, stand.pose),
        Event::Teleport(place) => format!("teleport to {}, {}", place.map, place.place),
        Event::Heal(change) | Event::Hurt(change) => {
            format!("{} {}", event.label().to_lowercase(), change.amount)
        }
        Event::GrantExperience(amount) => {
            format!("{} {}", event.label().to_lowercase(), amount.amount)
        }
        Event::StartConversation(start) => format!("talk {}", start.conversation),
        _ => event.label().to_lowercase(),
    }
}

/// The value that someone who has just picked a flag most likely wants.
pub(super) fn usual_value(schema: &Schema, flag: &str) -> Literal {
    schema
        .flag(flag)
        .map_or("true".into(), |rule| rule.domain.value(rule.domain.clamp(1)).to_string().into())
}

/// Tells whether another flag was picked.
pub(super) fn flag_picker(ui: &mut Ui, schema: &Schema, flag: &mut Name) -> bool {
    let picked = Picker::new("Flag", flag)
        .or_new(true)
        .show(ui, || schema.flags().into_iter().map(|(name, _)| name.clone()).collect());
    picked.filter(|picked| picked != flag).map(|picked| *flag = picked).is_some()
}

pub(super) fn item_picker(ui: &mut Ui, desk: &Desk<'_>, item: &mut Name) {
    let picker = Picker::new("Item", item).or_new(desk.project().is_story_only());
    if let Some(picked) = picker
        .show(ui, || desk.schema().items().into_iter().map(|(name, _)| name.clone()).collect())
    {
        *item = picked;
    }
}

/// A control that suits the flag's type.
pub fn flag_value(ui: &mut Ui, name: &str, schema: &Schema, flag: &str, value: &mut Literal) {
    let rule = schema.flag(flag);
    if let Some((&Domain::Int { min, max }, mut number)) =
        rule.map(|rule| &rule.domain).zip(value.as_int())
    {
        if form::drag(ui, name, &mut number, min..=max).changed() {
            *value = number.to_string().into();
        }
        return;
    }
    let values = || match rule.map(|rule| &rule.domain) {
        Some(Domain::Choice(values)) => values.iter().map(|(name, _)| name.clone()).collect(),
        Some(domain @ Domain::Int { .. }) => vec![domain.clamp(0).to_string().into()],
        _ => vec!["true".into(), "false".into()],
    };
    let picker = Picker::new(name, value).or_new(rule.is_none_or(|rule| !rule.is_declared));
    if let Some(picked) = picker
        .missing(rule.is_some_and(|rule| rule.domain.held_number(value).is_none()))
        .show(ui, values)
    {
        *value = picked.as_str().into();
    }
}

/// A name that needs no definition, among those that `select` finds in use.
fn free_name(
    ui: &mut Ui,
    label: &str,
    project: &Project,
    value: &mut Name,
    select: fn(Mention<'_>) -> Option<&Name>,
) {
    if let Some(picked) = form::row(ui, label, |ui| {
        Picker::new(label, value)
            .or_new(true)
            .show(ui, || crate::text::names_in_use(project, select))
    }) {
        *value = picked;
    }
}

pub fn place_form(ui: &mut Ui, project: &Project, place: &mut Place) {
    form::reference(ui, "To map", project, Kind::Map, &mut place.map);
    let objects = || {
        project.maps.get(&place.map).iter().flat_map(|map| map.objects.keys().cloned()).collect()
    };
    let picker = Picker::new("To place", &place.place).missing(project.object(place).is_none());
    if let Some(picked) = form::row(ui, "To place", |ui| picker.show(ui, objects)) {
        place.place = picked;
    }
}

pub fn event_form(ui: &mut Ui, desk: &Desk<'_>, event: &mut Event) {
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
        Event::GiveItem(moved) | Event::TakeItem(moved) => {
            form::row(ui, "Item", |ui| item_picker(ui, desk, &mut moved.item));
            form::number(ui, "Count", &mut moved.count, 0..=MAX_ITEMS, "");
        }
        Event::EndGame(end) => {
            free_name(ui, "Ending", project, &mut end.ending, crate::text::as_ending)
        }
        Event::EntityStand(stand) => {
            free_name(ui, "Who", project, &mut stand.entity, crate::text::as_entity);
            let clips = project.sprites.iter().flat_map(|(_, sprite)| &sprite.clips);
            let poses = || {
                clips
                    .map(|clip| clip.pose.clone())
                    .chain([STAND.into()])
                    .collect::<std::collections::BTreeSet<_>>()
                    .into_iter()
                    .collect()
            };
            if let Some(pose) = form::row(ui, "Pose", |ui| {
                Picker::new("Pose", &stand.pose).or_new(true).show(ui, poses)
            }) {
                stand.pose = pose;
            }
        }
        Event::Teleport(place) => place_form(ui, project, place),
        Event::Heal(change) | Event::Hurt(change) => {
            form::number(ui, "Amount", &mut change.amount, 0..=u16::MAX, "")
        }
        Event::GrantExperience(amount) => {
            form::number(ui, "Amount", &mut amount.amount, 0..=u16::MAX, "")
        }
        Event::StartConversation(start) => form::reference(
            ui,
            "Conversation",
            project,
            Kind::Conversation,
            &mut start.conversation,
        ),
        _ => hint(ui, "This version does not know this event. It is kept, and skipped in play."),
    }
}

fn new_event(opener: &egui::Response) -> Option<Event> {
    let picked = Picker::new("Add event", "")
        .under(opener, || Event::blanks().iter().map(|event| event.label().into()).collect())?;
    Event::blanks().into_iter().find(|event| picked == event.label())
}

fn events(ui: &mut Ui, desk: &Desk<'_>, events: &mut Vec<Event>) {
    let (mut asked, count) = (None, events.len());
    for (index, event) in events.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                ui.label(icon(Icon::Zap).color(colours(ui).event));
                ui.label(RichText::new(event.label()).color(colours(ui).event));
                ui.spacing_mut().item_spacing.x = 1.0;
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    Reorder::buttons(ui, "event", index, count, &mut asked)
                });
            });
            event_form(ui, desk, event);
        });
    }
    Reorder::apply(asked, events);
}

/// A trigger goes when its last event does.
pub fn triggers(ui: &mut Ui, desk: &Desk<'_>, triggers: &mut Vec<Trigger>) {
    let mut index = 0;
    triggers.retain_mut(|trigger| {
        index += 1;
        let had_events = !trigger.events.is_empty();
        ui.push_id(("trigger", index), |ui| {
            egui::Frame::new()
                .fill(colours(ui).event.gamma_multiply(0.07))
                .corner_radius(6)
                .inner_margin(6)
                .show(ui, |ui| {
                    events(ui, desk, &mut trigger.events);
                    conditions(ui, desk, "Only if", &mut trigger.conditions);
                });
        });
        !had_events || !trigger.events.is_empty()
    });
    ui.horizontal(|ui| {
        if let Some(event) = new_event(&button(ui, Icon::Zap, "Add event")) {
            match triggers.last_mut() {
                Some(last) => last.events.push(event),
                None => triggers.push(Trigger::always(vec![event])),
            }
        }
        if !triggers.is_empty() {
            let event = new_event(&icon_button(
                ui,
                Icon::ListPlus,
                "Add an event under a condition of its own",
            ));
            triggers.extend(event.map(|event| Trigger::always(vec![event])));
        }
    });
}
