//! Putting objects on maps.

use std::sync::Arc;

use tilesaga_project::*;
use tilesaga_sim::{Ground, LayerSet};

use super::kinds::{fresh, teleport};

/// What a click of the object tool puts down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placing {
    Start,
    /// One end of a pair of teleports.
    Link,
    Kind(ObjectKind),
    /// Instances of a template.
    Template(Name),

    /// Further stops of the selected route.
    Stops,
}

/// Adds an object under a name like `stem`.
pub fn add(project: &mut Project, map: &Name, stem: &str, object: Object) -> Option<Name> {
    let objects = &mut project.maps.get_mut(map)?.objects;
    let name = unused_name(stem, |name| objects.contains(name));
    objects.insert(name.clone(), object);
    Some(name)
}

pub fn place(project: &mut Project, map: &Name, kind: ObjectKind, at: Point) -> Option<Name> {
    add(project, map, &kind.label().to_lowercase(), fresh(project, kind, at))
}

/// Puts an instance on a tile, or finds the one that is there.
pub fn place_instance(
    project: &mut Project,
    map: &Name,
    template: &Name,
    at: Point,
) -> Option<Name> {
    let mut objects = project.maps.get(map)?.objects.iter();
    let there =
        objects.find(|(_, each)| each.position == at && each.template.as_ref() == Some(template));
    if let Some((name, _)) = there {
        return Some(name.clone());
    }
    drop(objects);
    let plain = Object::new(project.templates.get(template)?.kind, at, Vec::new());
    add(project, map, template, Object { template: Some(template.clone()), ..plain })
}

/// Puts the start on a tile. Its old place moves there, or goes if nothing else needs it.
pub fn place_start(project: &mut Project, map: &Name, at: Point) -> Option<Name> {
    if let Some(old) = project.settings.start.clone() {
        let is_plain = project.object(&old).is_some_and(|object| object.kind == ObjectKind::Place);
        let is_needed = project
            .uses_of(&Named::Object { map: old.map.clone(), object: old.place.clone() })
            .len()
            > 1;
        if is_plain && !is_needed {
            project.maps.get_mut(&old.map)?.objects.remove(&old.place);
        }
    }
    let name = add(project, map, "start", Object::new(ObjectKind::Place, at, Vec::new()))?;
    Arc::make_mut(&mut project.settings).start = Some(Place::new(map.clone(), name.clone()));
    Some(name)
}

/// The open tile beside a teleport on which to arrive: the one toward the middle of the map, if it can be.
fn doorstep(project: &Project, name: &Name, at: Point) -> Option<Point> {
    let map = project.maps.shared(name)?;
    let (ground, middle) = (
        Ground::new(project, map.clone(), LayerSet::ALL),
        Point::new(map.area().end.x / 2, map.area().end.y / 2),
    );
    let is_taken = |tile: Point| {
        map.objects.iter().any(|(_, object)| {
            object.position == tile && !object.expanded(project).states.is_empty()
        })
    };
    let beside = Direction::SIDES
        .map(|side| at + side.offset())
        .into_iter()
        .filter(|tile| map.area().contains(*tile));
    beside
        .min_by_key(|&tile| {
            (
                ground.at(tile).solid,
                is_taken(tile),
                (tile.x - middle.x).pow(2) + (tile.y - middle.y).pow(2),
            )
        })
        .or(Some(at))
}

/// Joins two tiles by a teleport each way, each landing beside the other. Gives the second teleport's name.
pub fn link(project: &mut Project, ends: [(&Name, Point); 2]) -> Option<Name> {
    let mut last = None;
    for [(here, at), (there, beyond)] in [ends, [ends[1], ends[0]]] {
        let arrival = Object::new(ObjectKind::Place, doorstep(project, there, beyond)?, Vec::new());
        let arrival = add(project, there, &format!("from {here}"), arrival)?;
        last = add(
            project,
            here,
            &format!("to {there}"),
            teleport(at, Place::new(there.clone(), arrival)),
        );
    }
    last
}
