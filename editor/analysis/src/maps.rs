//! Findings about maps, their objects and the encounter tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilesaga_project::map::{Region, Road};
use tilesaga_project::{
    Access, Direction, HookKind, Kind, Map, Name, Object, ObjectKind, Point, Project, Site,
};

use crate::reach::{reached, stations, touches};
use crate::{Code, Finding};

/// A map with more loose ends than this is still being drawn, and the rest would only be noise.
const MOST_LOOSE_ENDS: usize = 20;

fn at_tile(code: Code, site: Site, tile: Point, message: String) -> Finding {
    Finding { tile: Some(tile), ..Finding::new(code, site, message) }
}

/// A sign or a sound may be on a wall. Most things need ground to stand on.
fn needs_ground(object: &Object) -> bool {
    let is_stepped_on = || {
        object
            .states
            .iter()
            .flat_map(|state| &state.hooks)
            .any(|hook| matches!(hook.on, HookKind::Enter | HookKind::Leave))
    };
    match object.kind {
        ObjectKind::SoundSource => false,
        ObjectKind::Trigger | ObjectKind::Sign | ObjectKind::Lever => is_stepped_on(),
        _ => true,
    }
}

/// Whether the object is there for the player to talk to, use or step on.
fn awaits_the_player(object: &Object) -> bool {
    object.states.iter().any(|state| {
        state.conversation.is_some()
            || state.access != Access::Shut
            || state
                .hooks
                .iter()
                .any(|hook| matches!(hook.on, HookKind::Use | HookKind::Enter | HookKind::Leave))
    })
}

fn check_objects(
    project: &Project,
    name: &Name,
    map: &Map,
    open: &Region,
    reached: Option<&Region>,
    findings: &mut Vec<Finding>,
) {
    for (key, object) in map.objects.iter() {
        let site = || Site::Object { map: name.clone(), object: key.clone() };
        let stations = stations(map, object);
        if let Some(&tile) = stations
            .iter()
            .chain(&object.stops)
            .find(|at| needs_ground(object) && !open.contains(**at))
        {
            let ground =
                if map.area().contains(tile) { "on a solid tile" } else { "outside the map" };
            findings.push(at_tile(
                Code::OnSolidTile,
                site(),
                tile,
                format!("{key} stands {ground}, at {tile}."),
            ));
        } else if let Some(reached) = reached.filter(|_| awaits_the_player(object))
            && let Some(&tile) = stations.iter().find(|at| !touches(reached, open, **at))
        {
            findings.push(at_tile(
                Code::CannotWalkTo,
                site(),
                tile,
                format!("The player cannot walk to {key}, at {tile}."),
            ));
        }
        for place in object.destinations() {
            let Some((there, landing)) = project.maps.get(&place.map).zip(project.object(place))
            else {
                continue;
            };
            let is_underfoot = |other: &Object| {
                other.position == landing.position && other.destinations().next().is_some()
            };
            if let Some((other, _)) = there.objects.iter().find(|(_, other)| is_underfoot(other)) {
                let message = format!(
                    "{key} lands on the teleport {other} on {}; give it a place beside that one.",
                    place.map
                );
                findings.push(at_tile(Code::TeleportOnTeleport, site(), object.position, message));
            }
        }
    }
}

pub(crate) fn check_roads(name: &Name, map: &Map) -> Vec<Finding> {
    let is_loose = |&(at, road): &(Point, Road)| {
        let joined = Direction::SIDES
            .iter()
            .filter(|side| road.opens(**side) && map.roads.get(at + side.offset()).opens(**side))
            .count();
        joined < if road == Road::Escape { 1 } else { 2 }
    };
    let finding = |(at, _)| {
        let message = format!("The road has a loose end at {at}; join it, or end it in an escape.");
        at_tile(Code::LooseRoad, Site::Definition(Kind::Map, name.clone()), at, message)
    };
    map.roads.painted().filter(is_loose).take(MOST_LOOSE_ENDS).map(finding).collect()
}

fn check_encounters(project: &Project, findings: &mut Vec<Finding>) {
    let mut served = BTreeMap::new();
    for (name, table) in project.encounters.iter() {
        let mut report = |code, message| {
            findings.push(Finding::new(
                code,
                Site::Definition(Kind::Encounters, name.clone()),
                message,
            ))
        };
        let Some(terrain) = &table.terrain else {
            report(
                Code::UnusedTable,
                "The table has no terrain, so nothing spawns from it.".into(),
            );
            continue;
        };
        let first = *served.entry((terrain, &table.map)).or_insert(name);
        if first != name {
            report(
                Code::UnusedTable,
                format!(
                    "The table {first} already serves {terrain}, so nothing spawns from this one."
                ),
            );
        }
        for row in &table.rows {
            if project
                .creatures
                .get(&row.creature)
                .is_some_and(|creature| !creature.can_stand_in(Some(terrain)))
            {
                report(
                    Code::WrongHabitat,
                    format!(
                        "The habitat of {} lacks {terrain}, so it cannot stand there.",
                        row.creature
                    ),
                );
            }
            if row.lowest_level > row.highest_level || row.smallest_group > row.largest_group {
                report(
                    Code::BadValue,
                    format!("In the row for {}, a range begins above its end.", row.creature),
                );
            }
        }
    }
}

pub(crate) fn check(
    project: &Project,
    open: &BTreeMap<Name, Arc<Region>>,
    findings: &mut Vec<Finding>,
) {
    check_encounters(project, findings);
    if project.is_story_only() {
        return;
    }
    let has_start =
        project.settings.start.as_ref().is_some_and(|start| project.object(start).is_some());
    let mut cannot_start = |message: &str| {
        findings.push(Finding::new(Code::CannotStart, Site::Settings, message.into()))
    };
    if project.settings.start.is_none() {
        cannot_start("The game has no start; place one on a map.");
    }
    if project.settings.hero.is_none() {
        cannot_start("The game has no hero; choose a creature in the game settings.");
    }
    let reached = reached(project, open);
    for ((name, map), open) in project.maps.iter().zip(open.values()) {
        if has_start
            && !reached.contains_key(name)
            && map.objects.iter().any(|(_, object)| awaits_the_player(object))
        {
            let message = format!("No teleport that the player can reach leads to the map {name}.");
            findings.push(Finding::new(
                Code::CannotWalkTo,
                Site::Definition(Kind::Map, name.clone()),
                message,
            ));
        }
        check_objects(project, name, map, open, reached.get(name).filter(|_| has_start), findings);
    }
}
