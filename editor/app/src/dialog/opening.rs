//! Makes a conversation the game's opening, by a hook of the hero's.

use egui::Ui;
use tilesaga_project::{Event, Hook, HookKind, Name, StartConversation};

use crate::desk::Desk;

pub fn checkbox(ui: &mut Ui, desk: &mut Desk<'_>, conversation: &Name) {
    let project = desk.project();
    let hero = project.settings.hero.as_ref();
    let Some((name, hero)) = hero.and_then(|name| Some((name, project.creatures.get(name)?)))
    else {
        return;
    };
    let start = Event::StartConversation(StartConversation {
        conversation: conversation.clone(),
        ..StartConversation::default()
    });
    let opens = |hook: &Hook| {
        hook.on == HookKind::NewGame && hook.triggers.iter().any(|it| it.events.contains(&start))
    };
    let mut is_opening = hero.hooks.iter().any(opens);
    if !ui.checkbox(&mut is_opening, "Play it when a game begins").changed() {
        return;
    }
    let mut hero = hero.clone();
    hero.hooks.retain_mut(|hook| {
        if !opens(hook) {
            return true;
        }
        hook.triggers.iter_mut().for_each(|it| it.events.retain(|event| *event != start));
        hook.triggers.retain(|trigger| !trigger.events.is_empty());
        !hook.triggers.is_empty()
    });
    hero.hooks.extend(is_opening.then(|| Hook::new(HookKind::NewGame, vec![start])));
    desk.edit("Change the opening", |project| project.creatures.insert(name.clone(), hero));
}
