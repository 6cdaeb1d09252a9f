//! What each kind of object is when it is first put down.

use std::sync::Arc;

use lucide_icons::Icon;
use tilesaga_project::*;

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
/// The flags of a lever and a plate, until they are given ones that others can read.
pub const PULLED: &str = "self.pulled";
pub const PRESSED: &str = "self.pressed";

pub fn is_true(flag: &str) -> Vec<Condition> {
    vec![Condition::flag(flag, Operation::Equals, "true")]
}

pub fn sets_when_used(flag: &str, value: &str) -> Hook {
    Hook::new(HookKind::Use, vec![Event::set_flag(flag, value)])
}

/// Words for the player who stands beside it.
fn says(text: &str) -> Vec<Event> {
    vec![Event::Utter(Noise::new(text, "", 1))]
}

fn lock(key: &str) -> Hook {
    let has_key = vec![Condition::item(key, Operation::AtLeast, 1)];
    let refusal = Trigger {
        conditions: vec![Condition::negation(&has_key)],
        ..Trigger::always(says("It is locked."))
    };
    let mut hook = sets_when_used(OPEN, "true");
    hook.triggers[0].conditions = has_key;
    // First, because the key may be used up.
    hook.triggers.insert(0, refusal);
    hook
}

pub fn teleport(at: Point, to: Place) -> Object {
    let state = ObjectState {
        hooks: vec![Hook::new(HookKind::Enter, vec![Event::Teleport(to)])],
        ..Default::default()
    };
    Object::new(ObjectKind::Teleport, at, vec![state])
}

pub fn fresh(project: &Project, kind: ObjectKind, at: Point) -> Object {
    let sprite = |name: &str| project.sprites.contains(name).then(|| Name::from(name));
    let foe = project
        .creatures
        .keys()
        .find(|name| Some(*name) != project.settings.hero.as_ref())
        .cloned();
    let item = project.items.iter().next();
    let opened = |name, solid, access| ObjectState {
        conditions: is_true(OPEN),
        access,
        sprite: sprite(name),
        solid,
        ..Default::default()
    };
    let closed = |name, opaque| {
        let hooks = vec![sets_when_used(OPEN, "true")];
        ObjectState { sprite: sprite(name), solid: true, opaque, hooks, ..Default::default() }
    };
    let fixture = |name, hooks| ObjectState {
        sprite: sprite(name),
        solid: true,
        hooks,
        ..Default::default()
    };
    let states = match kind {
        ObjectKind::Place | ObjectKind::Route => Vec::new(),
        ObjectKind::LockedDoor => {
            let is_key = |(name, item): &(&Name, &Arc<Item>)| item.is_key || name.contains("key");
            let key = project.items.iter().find(is_key).or(item).map_or("key", |(name, _)| name);
            let shut = ObjectState {
                sprite: sprite("locked door").or(sprite("door")),
                hooks: vec![lock(key)],
                ..closed("door", true)
            };
            vec![opened("open door", false, Access::Shut), shut]
        }
        ObjectKind::Lever => vec![
            ObjectState {
                conditions: is_true(PULLED),
                ..fixture("pulled lever", vec![sets_when_used(PULLED, "false")])
            },
            fixture("lever", vec![sets_when_used(PULLED, "true")]),
        ],
        ObjectKind::Sign => vec![fixture("sign", vec![Hook::new(HookKind::Use, says("Welcome!"))])],
        ObjectKind::Crate => vec![fixture("crate", Vec::new())],
        ObjectKind::Plate => vec![
            ObjectState {
                conditions: is_true(PRESSED),
                sprite: sprite("pressed plate"),
                ..Default::default()
            },
            ObjectState { sprite: sprite("plate"), ..Default::default() },
        ],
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
        pushable: kind == ObjectKind::Crate,
        holds: (kind == ObjectKind::Plate).then(|| PRESSED.into()),
        ..Object::new(kind, at, states)
    }
}
