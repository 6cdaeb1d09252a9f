//! Findings about brains, buttons, routines, crowds and events that could do nothing in play.

use std::collections::BTreeMap;

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use tilesaga_project::map::{Crowd, Road};
use tilesaga_project::{Behaviour, Deed, Event, Kind, Name, Project, Site, Trigger, Who};

use crate::{Code, Finding};

/// What an event lacks, if it can do nothing without it.
pub(crate) fn lack_of(project: &Project, site: &Site, event: &Event) -> Option<String> {
    let is_spawn_point = || match site {
        Site::Object { map, object } => {
            project.maps.get(map)?.objects.get(object)?.spawner.as_ref()
        }
        Site::Definition(Kind::Template, name) => project.templates.get(name)?.spawner.as_ref(),
        _ => None,
    };
    let lack = match event {
        Event::Spawn(spawn) if spawn.creature.is_none() => {
            let point = spawn
                .at
                .as_ref()
                .map_or_else(is_spawn_point, |at| project.object(at)?.spawner.as_ref());
            point.is_none().then_some("a creature, or a spawn point to take one from")
        }
        Event::Utter(noise) => {
            (noise.text.is_empty() && noise.command.is_empty() && noise.sound.is_none())
                .then_some("a text, a command or a sound")
        }
        Event::PlaySound(play) => play.sound.is_none().then_some("a sound"),
        _ => event
            .whom()
            .filter(|whom| whom.who == Who::Named && whom.name.is_none())
            .map(|_| "the name of those whom it means"),
    };
    lack.map(|lack| format!("The event “{}” needs {lack}.", event.label()))
}

fn check_brains(project: &Project, findings: &mut Vec<Finding>) {
    for (name, brain) in project.brains.iter() {
        let preyless = (brain.behaviour == Behaviour::Hunt && brain.prey.is_none())
            .then(|| "No faction is chosen to hunt.".into());
        let brainless = brain
            .reactions
            .iter()
            .filter(|each| each.deed == Deed::SwitchBrain && each.brain.is_none());
        for message in preyless.into_iter().chain(
            brainless.map(|each| format!("No brain is chosen to switch to on “{}”.", each.command)),
        ) {
            findings.push(Finding::new(
                Code::UnknownName,
                Site::Definition(Kind::Brain, name.clone()),
                message,
            ));
        }
    }
}

fn check_buttons(project: &Project, findings: &mut Vec<Finding>) {
    let mut by_key = BTreeMap::new();
    // Buttons with conditions may take turns on one key.
    for (name, button) in project
        .buttons
        .iter()
        .filter(|(_, button)| !button.key.is_empty() && button.conditions.is_empty())
    {
        let first = *by_key.entry(button.key.to_lowercase()).or_insert(name);
        if first != name {
            let message = format!("The button {first} has the key {} too.", button.key);
            findings.push(Finding::new(
                Code::KeyClash,
                Site::Definition(Kind::Button, name.clone()),
                message,
            ));
        }
    }
}

/// A fuse runs later, so a routine may light one that calls it again.
fn called_at_once(triggers: &[Trigger]) -> Vec<&Name> {
    let mut called = Vec::new();
    for event in triggers.iter().flat_map(|trigger| &trigger.events) {
        match event {
            Event::Call(call) => called.push(&call.routine),
            Event::OneOf(one_of) => called
                .extend(one_of.chances.iter().flat_map(|chance| called_at_once(&chance.triggers))),
            _ => {}
        }
    }
    called
}

fn check_routines(project: &Project, findings: &mut Vec<Finding>) {
    let mut calls = DiGraph::<&Name, ()>::new();
    let nodes: BTreeMap<_, _> =
        project.routines.keys().map(|name| (name, calls.add_node(name))).collect();
    for (name, routine) in project.routines.iter() {
        for called in
            called_at_once(&routine.triggers).into_iter().filter_map(|called| nodes.get(called))
        {
            calls.update_edge(nodes[name], *called, ());
        }
    }
    for ring in tarjan_scc(&calls)
        .into_iter()
        .filter(|ring| ring.len() > 1 || calls.contains_edge(ring[0], ring[0]))
    {
        let mut names: Vec<_> = ring.into_iter().map(|node| calls[node].as_str()).collect();
        names.sort_unstable();
        let message = match names[..] {
            [_] => "The routine calls itself, which play skips.".into(),
            _ => {
                format!("The routines {} call each other, which play cuts short.", names.join(", "))
            }
        };
        findings.push(Finding::new(
            Code::Recursion,
            Site::Definition(Kind::Routine, names[0].into()),
            message,
        ));
    }
}

fn check_crowds(project: &Project, findings: &mut Vec<Finding>) {
    for (name, map) in project.maps.iter().filter(|(_, map)| !map.crowds.is_empty()) {
        let mut report = |code, message| {
            findings.push(Finding::new(code, Site::Definition(Kind::Map, name.clone()), message))
        };
        if map.roads.painted().all(|(_, road)| road == Road::Escape) {
            report(Code::NoRoad, "The map has a crowd, but no road to scatter it on.".into());
        }
        for crowd in map.crowds.iter().filter(|crowd| crowd.size > Crowd::LARGEST) {
            report(
                Code::BadValue,
                format!(
                    "The crowd of {} has {} walkers; the most is {}.",
                    crowd.creature,
                    crowd.size,
                    Crowd::LARGEST
                ),
            );
        }
    }
}

pub(crate) fn check(project: &Project, findings: &mut Vec<Finding>) {
    check_brains(project, findings);
    check_buttons(project, findings);
    check_routines(project, findings);
    check_crowds(project, findings);
    if let Some(shop) = project.shops.keys().next().filter(|_| project.settings.currency.is_none())
    {
        let message =
            "No currency is chosen in the game settings, so nothing can be bought or sold.".into();
        findings.push(Finding::new(
            Code::UnknownName,
            Site::Definition(Kind::Shop, shop.clone()),
            message,
        ));
    }
}
