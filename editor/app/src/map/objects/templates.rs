//! What each kind of object is when it is first put down.

use std::sync::Arc;

use lucide_icons::Icon;
use tilesaga_project::*;
use tilesaga_sim::{Ground, LayerSet};

/// What a click of the object tool puts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    Start,
    /// One end of a pair of teleports.
    Link,
    Kind(ObjectKind),
    /// Further stops of the selected route.
    Stops,
}

pub fn kind_symbol(kind: ObjectKind) -> Icon {
    match kind {
        ObjectKind::Place => Icon::MapPin,
        ObjectKind::Character => Icon::User,
        ObjectKind::Creature => Icon::Ghost,
        ObjectKind::Item => Icon::Gem,
        ObjectKind::Chest => Icon::Archive,
        ObjectKind::Door => Icon::DoorClosed,
        ObjectKind::Teleport => Icon::LogIn,
        ObjectKind::Trigger => Icon::Zap,
        ObjectKind::SpawnPoint => Icon::Sparkles,
        ObjectKind::SoundSource => Icon::Volume2,
        ObjectKind::Route => Icon::Waypoints,
        ObjectKind::LockedDoor => Icon::LockKeyhole,
        ObjectKind::Lever => Icon::ToggleRight,
        ObjectKind::Sign => Icon::Signpost,
        ObjectKind::Crate => Icon::Box,
        ObjectKind::Plate => Icon::SquareDot,
    }
}

/// The private flag by which a chest or a door remembers that it is open.
pub const OPEN: &str = "self.open";

fn teleport(at: Point, to: Place) -> Object {
    let state = ObjectState {
        hooks: vec![Hook::new(HookKind::Enter, vec![Event::Teleport(to)])],
        ..Default::default()
    };
    Object::new(ObjectKind::Teleport, at, vec![state])
}

fn template(project: &Project, kind: ObjectKind, at: Point) -> Object {
    let sprite = |name: &str| project.sprites.contains(name).then(|| Name::from(name));
    let foe = project
        .creatures
        .keys()
        .find(|name| Some(*name) != project.settings.hero.as_ref())
        .cloned();
    let item = project.items.iter().next();
    let opened = |name, solid, access| ObjectState {
        conditions: vec![Condition::flag(OPEN, Operation::Equals, "true")],
        access,
        sprite: sprite(name),
        solid,
        ..Default::default()
    };
    let closed = |name, opaque| {
        let hooks = vec![Hook::new(HookKind::Use, vec![Event::set_flag(OPEN, "true")])];
        ObjectState { sprite: sprite(name), solid: true, opaque, hooks, ..Default::default() }
    };
    let states = match kind {
        ObjectKind::Place | ObjectKind::Route => Vec::new(),
        ObjectKind::LockedDoor
        | ObjectKind::Lever
        | ObjectKind::Sign
        | ObjectKind::Crate
        | ObjectKind::Plate => vec![ObjectState::default()],
        ObjectKind::Character => {
            let is_spare = |(name, sprite): &(&Name, &Arc<Sprite>)| {
                sprite.clips.iter().any(|clip| clip.pose == WALK)
                    && project
                        .creatures
                        .iter()
                        .all(|(_, creature)| creature.sprite.as_ref() != Some(name))
            };
            let sprite = project
                .sprites
                .iter()
                .find(is_spare)
                .or(project.sprites.iter().next())
                .map(|(name, _)| name.clone());
            vec![ObjectState { sprite, solid: true, ..Default::default() }]
        }
        ObjectKind::Creature => vec![ObjectState { creature: foe.clone(), ..Default::default() }],
        ObjectKind::Item => vec![ObjectState {
            sprite: item.and_then(|(_, item)| item.sprite.clone()),
            access: Access::Loose,
            ..Default::default()
        }],
        ObjectKind::Chest => {
            vec![opened("open chest", true, Access::Chest), closed("chest", false)]
        }
        ObjectKind::Door => vec![opened("open door", false, Access::Shut), closed("door", true)],
        ObjectKind::Teleport => {
            return teleport(at, project.settings.start.clone().unwrap_or_default());
        }
        ObjectKind::Trigger => vec![ObjectState {
            hooks: vec![Hook { triggers: Vec::new(), ..Hook::new(HookKind::Enter, Vec::new()) }],
            ..Default::default()
        }],
        ObjectKind::SpawnPoint | ObjectKind::SoundSource => vec![ObjectState::default()],
    };
    let held = item.filter(|_| matches!(kind, ObjectKind::Item | ObjectKind::Chest));
    Object {
        contents: Vec::from_iter(
            held.map(|(name, _)| ItemCount { item: name.clone(), ..Default::default() }),
        ),
        spawner: (kind == ObjectKind::SpawnPoint)
            .then(|| Spawner { creature: foe.unwrap_or_default(), ..Default::default() }),
        sound: (kind == ObjectKind::SoundSource).then(|| SoundSource {
            sound: project.sounds.keys().next().cloned(),
            ..Default::default()
        }),
        ..Object::new(kind, at, states)
    }
}

/// Adds an object under a name like `stem`.
pub fn add(project: &mut Project, map: &Name, stem: &str, object: Object) -> Option<Name> {
    let objects = &mut project.maps.get_mut(map)?.objects;
    let name = unused_name(stem, |name| objects.contains(name));
    objects.insert(name.clone(), object);
    Some(name)
}

pub fn place(project: &mut Project, map: &Name, kind: ObjectKind, at: Point) -> Option<Name> {
    add(project, map, &kind.label().to_lowercase(), template(project, kind, at))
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
        map.objects.iter().any(|(_, object)| object.position == tile && !object.states.is_empty())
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
