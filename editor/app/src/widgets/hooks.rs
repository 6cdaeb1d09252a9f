//! The one widget for hooks, on creatures and objects alike.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::{Hook, HookKind, Id, Keyword, Kind};

use super::{Picker, Reorder, form, hint, icon_button, reference, section, triggers};
use crate::desk::Desk;

/// Nobody steps on a creature, and nothing else has health.
fn kinds(is_alive: bool) -> Vec<HookKind> {
    let applies = |kind: &HookKind| match kind {
        HookKind::Enter | HookKind::Leave => !is_alive,
        HookKind::Hurt | HookKind::HealthBelow | HookKind::Died => is_alive,
        _ => true,
    };
    HookKind::ALL.iter().copied().filter(applies).collect()
}

fn hook(ui: &mut Ui, desk: &mut Desk<'_>, hook: &mut Hook, is_alive: bool) {
    let before = hook.on;
    form::row(ui, "Runs", |ui| form::keyword_field(ui, "Runs", &mut hook.on, &kinds(is_alive)));
    if hook.on != before {
        hook.faction = None;
    }
    if hook.on == HookKind::Sees || hook.faction.is_some() {
        let faction = &mut hook.faction;
        reference::optional_or(ui, desk, "Looks for", Kind::Faction, "The player", faction);
    }
    match hook.on {
        HookKind::HealthBelow => {
            form::number(ui, "Below", &mut hook.percent, 1..=100, "% of full health")
        }
        HookKind::Every => form::ticks(ui, "Every", &mut hook.ticks, 1),
        _ => {}
    }
    form::check(ui, "Only once", &mut hook.once);
    triggers(ui, desk, &mut hook.triggers);
}

/// `is_alive` tells whether they belong to a creature.
pub fn hooks(ui: &mut Ui, desk: &mut Desk<'_>, hooks: &mut Vec<Hook>, is_alive: bool) {
    section(ui, "Hooks", |ui| {
        let (opener, kinds) = (icon_button(ui, Icon::Plus, "Add a hook"), kinds(is_alive));
        let labels = || kinds.iter().map(|kind| kind.label().into()).collect();
        let picked = Picker::new("Add a hook", "").under(&opener, labels);
        let kind = kinds.iter().find(|kind| picked.as_deref() == Some(kind.label()));
        hooks.extend(kind.map(|&on| Hook { id: Some(Id::random()), on, ..Hook::default() }));
    });
    if hooks.is_empty() {
        hint(ui, "A hook runs events when something happens to it.");
    }
    let asked = Reorder::cards(ui, "Hook", hooks, |ui, each| hook(ui, desk, each, is_alive));
    Reorder::apply(asked, hooks);
}
