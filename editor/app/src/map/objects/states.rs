//! The states that an object is made of, and the fields that they share with its short form.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_analysis::typed::print;
use tilesaga_project::*;
use tilesaga_sim::Domain;

use crate::database::{MapSize, create};
use crate::desk::Desk;
use crate::theme::{self, colours};
use crate::widgets::{
    ListRow, Picker, Reorder, button, conditions, finding_cards, form, hint, hooks, icon_button,
    reference, section,
};

/// Where an object is being edited.
pub struct Setting<'a> {
    pub name: &'a Name,
    pub site: Site,
    /// The objects of its map. A template has none.
    pub neighbours: Option<&'a Table<Object>>,
    /// The state that the canvas shows.
    pub applying: Option<usize>,
}

/// Another object on the map, among those that `suits` accepts. A template takes any name.
pub fn neighbour(
    ui: &mut Ui,
    label: &str,
    none: &str,
    setting: &Setting<'_>,
    suits: fn(&Object) -> bool,
    value: &mut Option<Name>,
) {
    let names = || {
        let all = setting.neighbours.into_iter().flat_map(Table::iter);
        all.filter(|(_, object)| suits(object)).map(|(name, _)| name.clone()).collect()
    };
    let current = value.as_deref().unwrap_or_default();
    let picker = Picker::new(label, current).or_none(none).or_new(setting.neighbours.is_none());
    let picker = picker.missing(setting.neighbours.is_some_and(|all| !all.contains(current)));
    if let Some(picked) = form::row(ui, label, |ui| picker.show(ui, names)) {
        *value = Some(picked).filter(|name| !name.is_empty());
    }
}

/// A flag that is true or false. A new name is declared.
pub fn truth_flag(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    label: &str,
    none: &str,
    value: &mut Option<Name>,
) {
    let (project, schema) = (desk.project(), desk.schema());
    let names = || {
        let flags = schema.flags().into_iter();
        let shared = flags.filter(|(name, rule)| {
            rule.domain == Domain::Bool && !name.starts_with(PRIVATE_PREFIX)
        });
        shared.map(|(name, _)| name.clone()).collect()
    };
    let picker =
        Picker::new(label, value.as_deref().unwrap_or_default()).or_none(none).or_new(true);
    let Some(flag) = form::row(ui, label, |ui| picker.show(ui, names)) else { return };
    if !(flag.is_empty() || flag.starts_with(PRIVATE_PREFIX) || project.flags.contains(&flag)) {
        if let Err(error) =
            project.check_name(&Named::Definition(Kind::Flag, Name::default()), &flag)
        {
            return desk.notice(error.to_string());
        }
        desk.edit("New flag", |project| {
            create(project, Kind::Flag, &flag, MapSize::usual(project))
        });
    }
    *value = Some(flag).filter(|flag| !flag.is_empty());
}

pub fn conversation(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Name, value: &mut Option<Name>) {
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

/// How a state looks, and the creature that it is.
pub fn figure(ui: &mut Ui, desk: &mut Desk<'_>, setting: &Setting<'_>, state: &mut ObjectState) {
    reference::optional(ui, desk, "Creature", Kind::Creature, &mut state.creature);
    let none = if state.creature.is_some() { "The creature’s" } else { "None" };
    reference::optional_or(ui, desk, "Sprite", Kind::Sprite, none, &mut state.sprite);
    form::keyword(ui, "Facing", &mut state.facing);
    if state.creature.is_some() || state.route.is_some() {
        let suits = |object: &Object| matches!(object.kind, ObjectKind::Route | ObjectKind::Place);
        neighbour(ui, "Route or post", "None", setting, suits, &mut state.route);
    }
}

/// Only a creature with a conversation is kept from dying.
pub fn mortal(ui: &mut Ui, state: &mut ObjectState) {
    if state.creature.is_some() && state.conversation.is_some() {
        ui.checkbox(&mut state.mortal, "Can die, though it has a conversation");
    }
}

/// A copy whose hooks and fuses a save can tell from those of the original.
fn copy_of(state: &ObjectState) -> ObjectState {
    let mut copy = state.clone();
    for hook in &mut copy.hooks {
        hook.id = Some(Id::random());
        for event in hook.triggers.iter_mut().flat_map(|trigger| &mut trigger.events) {
            if let Event::After(after) = event {
                after.id = Some(Id::random());
            }
        }
    }
    copy
}

fn buttons(ui: &mut Ui, states: &mut Vec<ObjectState>, current: &mut usize) {
    let mut asked = None;
    if let Some(state) = states.get(*current) {
        Reorder::buttons(ui, "state", *current, states.len(), &mut asked);
        if icon_button(ui, Icon::Copy, "Duplicate state").clicked() {
            states.insert(*current, copy_of(state));
        }
    }
    // On top, since beneath one that always holds it could never apply.
    if icon_button(ui, Icon::Plus, "Add a state").clicked() {
        let look = states.get(*current).cloned().unwrap_or_default();
        states.insert(0, ObjectState { conditions: Vec::new(), hooks: Vec::new(), ..look });
        *current = 0;
    }
    Reorder::apply(asked, states);
    if let Some(Reorder::Move { to, .. }) = asked {
        *current = to;
    }
    *current = (*current).min(states.len().saturating_sub(1));
}

fn list(
    ui: &mut Ui,
    desk: &Desk<'_>,
    setting: &Setting<'_>,
    states: &[ObjectState],
    current: &mut usize,
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, state) in states.iter().enumerate() {
        let when = match (&state.conditions[..], index) {
            ([], 0) => "always".into(),
            ([], _) => "otherwise".into(),
            (conditions, _) => print(conditions, desk.schema()),
        };
        let is_never = desk.checked.at(&setting.site).any(|each| each.state == Some(index));
        let (detail, badge) = match is_never {
            true => ("never applies", Some(colours(ui).warning)),
            false if setting.applying == Some(index) => ("applies", Some(colours(ui).good)),
            false => ("", None),
        };
        let label = &format!("State {}: {when}", index + 1);
        let row =
            ListRow { label, detail, badge, is_selected: index == *current, ..ListRow::default() };
        if row.show(ui).clicked() {
            *current = index;
        }
    }
}

fn fields(ui: &mut Ui, desk: &mut Desk<'_>, setting: &Setting<'_>, state: &mut ObjectState) {
    let is_place = |object: &Object| object.kind == ObjectKind::Place;
    neighbour(ui, "Stands at", "Its position", setting, is_place, &mut state.place);
    figure(ui, desk, setting, state);
    conversation(ui, desk, setting.name, &mut state.conversation);
    mortal(ui, state);
    if state.creature.is_none() {
        form::keyword(ui, "Contents", &mut state.access);
    }
    ui.horizontal(|ui| {
        ui.checkbox(&mut state.solid, "Solid");
        ui.checkbox(&mut state.opaque, "Blocks sight");
    });
}

/// The list of an object's states, the form of one of them, and what holds in them all.
pub fn ui(ui: &mut Ui, desk: &mut Desk<'_>, setting: &Setting<'_>, object: &mut Object) {
    let (id, states) = (ui.scope_id().with("current state"), &mut object.states);
    let kept = ui.data(|data| data.get_temp(id)).or(setting.applying);
    let mut current = kept.unwrap_or(usize::MAX).min(states.len().saturating_sub(1));
    section(ui, "States", |ui| buttons(ui, states, &mut current));
    ui.scope(|ui| list(ui, desk, setting, states, &mut current));
    ui.data_mut(|data| data.insert_temp(id, current));
    hint(ui, "The first that holds applies. With none, it is absent.");
    if let Some(state) = states.get_mut(current) {
        let card = |ui: &mut Ui| {
            conditions(ui, desk, "Applies if", &mut state.conditions);
            let findings = desk.checked.at(&setting.site);
            finding_cards(ui, desk, findings.filter(|each| each.state == Some(current)));
            fields(ui, desk, setting, state);
        };
        ui.push_id(("state", current), |ui| theme::card(ui).show(ui, card));
        // Outside the card, where events within events have the most room.
        ui.push_id(("hooks", current), |ui| {
            hooks(ui, desk, &mut state.hooks, state.creature.is_some())
        });
    }
    section(ui, "In every state", |_| ());
    ui.checkbox(&mut object.pushable, "Can be pushed while it is solid");
    truth_flag(ui, desk, "Holds flag", "None", &mut object.holds);
    hint(ui, "That flag is true while something stands on it.");
}
