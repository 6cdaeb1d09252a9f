//! Noises, their commands, and whom they and other events are meant for.

use std::collections::BTreeSet;

use egui::Ui;
use tilesaga_project::mentions::Mention;
use tilesaga_project::{Keyword, Kind, Name, Noise, Project, Who, Whom};

use super::{Picker, form, hint, reference};
use crate::desk::Desk;
use crate::text::names_in_use;

/// The groups that some creature belongs to.
pub fn groups(project: &Project) -> Vec<Name> {
    let groups = project.creatures.iter().flat_map(|(_, creature)| &creature.groups);
    groups.collect::<BTreeSet<_>>().into_iter().cloned().collect()
}

/// What can be addressed: groups, then creatures, then the objects that take part in play.
fn audiences(project: &Project) -> Vec<Name> {
    let objects = project.maps.iter().flat_map(|(_, map)| map.objects.iter());
    let objects = objects
        .filter(|(_, object)| !object.expanded(project).states.is_empty())
        .map(|(name, _)| name);
    let mut names = [groups(project), project.names(Kind::Creature)].concat();
    names.extend(objects.cloned());
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}

fn as_command(mention: Mention<'_>) -> Option<&Name> {
    if let Mention::Command(_, name) = mention { Some(name) } else { None }
}

/// One of the commands that are given or heeded anywhere, a new one, or none.
pub fn command(ui: &mut Ui, project: &Project, label: &str, command: &mut Name) {
    let picker = Picker::new(label, command).or_none("None").or_new(true);
    if let Some(picked) =
        form::row(ui, label, |ui| picker.show(ui, || names_in_use(project, as_command)))
    {
        *command = picked;
    }
}

pub fn noise(ui: &mut Ui, desk: &mut Desk<'_>, noise: &mut Noise) {
    let project = &desk.project();
    form::text(ui, "Says", &mut noise.text);
    command(ui, project, "Command", &mut noise.command);
    form::row(ui, "Loudness", |ui| {
        let mut is_everywhere = noise.loudness < 0;
        if !is_everywhere {
            form::aligned(ui, "Loudness", &mut noise.loudness, 0..=i16::MAX);
            ui.weak("tiles");
        }
        if ui.checkbox(&mut is_everywhere, "Every map").changed() {
            noise.loudness = if is_everywhere { -1 } else { Noise::default().loudness };
        }
    });
    form::tags(ui, "Audience", "Everyone", &mut noise.audience, || audiences(project));
    reference::optional(ui, desk, "Sound", Kind::Sound, &mut noise.sound);
}

pub fn whom(ui: &mut Ui, project: &Project, whom: &mut Whom) {
    form::keyword(ui, "Whom", &mut whom.who);
    match whom.who {
        Who::Player | Who::This => {}
        Who::Other => {
            hint(ui, "Whoever hurt it, was seen by it, was hit or aimed at, or gave the command.")
        }
        Who::Near => form::number(ui, "Within", &mut whom.radius, 0..=u8::MAX, "tiles"),
        Who::Named => {
            let picker = Picker::new("Called", whom.name.as_deref().unwrap_or_default());
            let picked = form::row(ui, "Called", |ui| picker.show(ui, || audiences(project)));
            whom.name = picked.or(whom.name.take());
        }
    }
}

/// Who acts in a scene. That is mostly someone by name, so the names are in the one list.
pub fn performer(ui: &mut Ui, project: &Project, whom: &mut Whom) {
    let roles = || Who::ALL.iter().copied().filter(|who| *who != Who::Named);
    let names = || roles().map(|who| who.label().into()).chain(audiences(project)).collect();
    let current = match whom.who {
        Who::Named => whom.name.as_deref().unwrap_or_default(),
        role => role.label(),
    };
    if let Some(picked) = form::row(ui, "Who", |ui| Picker::new("Who", current).show(ui, names)) {
        let role = roles().find(|who| picked == who.label());
        (whom.who, whom.name) = (role.unwrap_or(Who::Named), role.is_none().then_some(picked));
    }
    if whom.who == Who::Near {
        form::number(ui, "Within", &mut whom.radius, 0..=u8::MAX, "tiles");
    }
}
