//! Objects: everything that is placed on a map.

use crate::{
    Condition, Event, Facing, Id, ItemCount, Name, Override, Place, Point, Ticks, Trigger,
};

keywords! {
    /// What an object was placed as. It chooses the editor's form and marker; the game reads only the states.
    pub enum ObjectKind {
        Place = "place" "Place",
        Character = "character" "Character",
        Creature = "creature" "Creature",
        Item = "item" "Item",
        Chest = "chest" "Chest",
        Door = "door" "Door",
        Teleport = "teleport" "Teleport",
        Trigger = "trigger" "Trigger",
        SpawnPoint = "spawnPoint" "Spawn point",
        SoundSource = "soundSource" "Sound source",
        Route = "route" "Patrol route",
        LockedDoor = "lockedDoor" "Locked door",
        Lever = "lever" "Lever",
        Sign = "sign" "Sign",
        Crate = "crate" "Crate",
        Plate = "plate" "Pressure plate",
    }
}

record! {
    pub struct Object {
        id: Option<Id> as "id",
        kind: ObjectKind as "kind" required,
        position: Point as "position" required,
        /// The first that holds applies. With none that holds, the object is absent.
        states: Vec<ObjectState> as "states",
        /// The stops of a patrol route after its first, which is the object's position.
        stops: Vec<Point> as "stops",
        spawner: Option<Spawner> as "spawner",
        sound: Option<SoundSource> as "sound",
        /// What it holds when a game begins. A state says how the player gets at it.
        contents: Vec<ItemCount> as "contents",
        /// The object, on the same map, who cries out on seeing something taken from this one.
        owner: Option<Name> as "owner",
        /// While it is solid, the player can push it. It goes back when the map is entered again.
        pushable: bool as "pushable",
        /// The flag that is true while a creature or a pushable object is on it.
        holds: Option<Name> as "holds",
        /// With one, it is an instance, and [`Object::expanded`] gives the rest of it.
        template: Option<Name> as "template",
        overrides: Vec<Override> as "overrides",
    }
}

record! {
    pub struct ObjectState {
        conditions: Vec<Condition> as "conditions",
        /// Another object on the same map, at which this one stands instead.
        place: Option<Name> as "place",
        sprite: Option<Name> as "sprite",
        facing: Facing as "facing",
        solid: bool as "solid",
        opaque: bool as "opaque",
        creature: Option<Name> as "creature",
        /// A creature with a conversation can die only if this is set.
        mortal: bool as "mortal",
        /// The object, on the same map, that the creature patrols, guards or flees.
        route: Option<Name> as "route",
        conversation: Option<Name> as "conversation",
        access: Access as "access",
        hooks: Vec<Hook> as "hooks",
    }
}

keywords! {
    /// How the player gets at an object's contents.
    pub enum Access {
        Shut = "shut" "Out of reach",
        Chest = "chest" "Opens as a chest",
        Loose = "loose" "Lying on the floor",
    }
}

keywords! {
    pub enum HookKind {
        Use = "use" "When used",
        Enter = "enter" "When stepped on",
        Leave = "leave" "When stepped off",
        MapEntered = "mapEntered" "When the map is entered",
        NewGame = "newGame" "When a game begins",
        Sees = "sees" "When it sees someone",
        Hurt = "hurt" "When it is hurt",
        HealthBelow = "healthBelow" "When its health falls below",
        Died = "died" "When it dies",
        Every = "every" "Every so often",
    }
}

record! {
    pub struct Hook {
        id: Option<Id> as "id",
        on: HookKind as "on" required,
        once: bool as "once",
        /// Whom `sees` looks out for; without one, the player.
        faction: Option<Name> as "faction",
        /// The threshold of `healthBelow`, as a percentage of full health.
        percent: u8 as "percent" = 50,
        /// The period of `every`.
        ticks: Ticks as "ticks" = Ticks(1000),
        triggers: Vec<Trigger> as "triggers",
    }
}

impl Hook {
    pub fn new(on: HookKind, events: Vec<Event>) -> Self {
        Self {
            id: Some(Id::random()),
            on,
            triggers: vec![Trigger::always(events)],
            ..Self::default()
        }
    }
}

record! {
    pub struct Spawner {
        creature: Name as "creature" required,
        /// With 0, it spawns only on an event.
        every: Ticks as "every" = Ticks(2000),
        most_alive: u16 as "mostAlive" = 2,
    }
}

record! {
    pub struct SoundSource {
        sound: Option<Name> as "sound",
        reach: u8 as "reach" = 8,
    }
}

impl Object {
    pub fn new(kind: ObjectKind, position: Point, states: Vec<ObjectState>) -> Self {
        Self { id: Some(Id::random()), kind, position, states, ..Self::default() }
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        let hooks = self.states.iter().flat_map(|state| &state.hooks);
        hooks.flat_map(|hook| &hook.triggers).flat_map(|trigger| &trigger.events)
    }

    pub fn events_mut(&mut self) -> impl Iterator<Item = &mut Event> {
        let hooks = self.states.iter_mut().flat_map(|state| &mut state.hooks);
        hooks.flat_map(|hook| &mut hook.triggers).flat_map(|trigger| &mut trigger.events)
    }

    /// Where stepping on this object can send the player.
    pub fn destinations(&self) -> impl Iterator<Item = &Place> {
        let hooks = self
            .states
            .iter()
            .flat_map(|state| &state.hooks)
            .filter(|hook| hook.on == HookKind::Enter);
        hooks.flat_map(|hook| &hook.triggers).flat_map(|trigger| &trigger.events).filter_map(
            |event| match event {
                Event::Teleport(place) => Some(place),
                _ => None,
            },
        )
    }

    pub fn move_by(&mut self, offset: Point) {
        for point in std::iter::once(&mut self.position).chain(&mut self.stops) {
            *point = *point + offset;
        }
    }
}
