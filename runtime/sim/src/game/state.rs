//! Everything that changes in play. It holds no project data, and refers to definitions by id.

use std::collections::{BTreeMap, BTreeSet};

use rand_pcg::Pcg32;
use tilesaga_project::map::Grid;
use tilesaga_project::{Area, Direction, Facing, Id, Name, Point};

use crate::timeline::Timeline;
use crate::{Dialogue, Memory};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Ending(Name),
    Death,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub memory: Memory,
    pub world: World,
    /// The maps that the player has left, where time stands still.
    pub elsewhere: BTreeMap<Id, World>,
    pub level: u16,
    pub experience: u32,
    pub talk: Option<Talk>,
    pub outcome: Option<Outcome>,
    /// The `once` hooks that have run, by object and hook.
    pub spent_hooks: BTreeSet<(Id, Id)>,
    pub steps_since_encounter: u32,
    /// Each system draws from a stream of its own, so that a change to one leaves the others alone.
    pub encounter_stream: Pcg32,
    pub brain_stream: Pcg32,
}

impl State {
    pub fn new(seed: u32, world: World) -> Self {
        Self {
            memory: Memory::default(),
            world,
            elsewhere: BTreeMap::new(),
            level: 1,
            experience: 0,
            talk: None,
            outcome: None,
            spent_hooks: BTreeSet::new(),
            steps_since_encounter: 0,
            encounter_stream: Pcg32::new(seed.into(), 1),
            brain_stream: Pcg32::new(seed.into(), 2),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Talk {
    pub conversation: Id,
    pub owner: Option<Id>,
    pub dialogue: Dialogue,
}

/// An actor's number on its map. Numbers are never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(u32);

impl ActorId {
    pub const HERO: Self = Self(0);
}

/// How a creature came to be on the map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Hero,
    Object(Id),
    SpawnPoint(Id),
    Encounter,
}

/// One living creature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Actor {
    pub creature: Id,
    pub position: Point,
    pub heading: Direction,
    pub health: u16,
    pub origin: Origin,
    /// Where it last saw a hostile, and for how many more of its turns it will remember.
    pub(super) sighting: Option<(Point, u16)>,
    pub(super) next_stop: usize,
}

impl Actor {
    pub(super) fn new(creature: Id, position: Point, health: u16, origin: Origin) -> Self {
        Self {
            creature,
            position,
            heading: Direction::South,
            health: health.max(1),
            origin,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corpse {
    pub creature: Id,
    pub position: Point,
}

/// What has happened to one object, beyond what flags say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Fate {
    pub actor: Option<ActorId>,
    /// Where its state last put its creature.
    pub home: Option<Point>,
    pub is_dead: bool,
    pub pose: Option<Name>,
    pub facing: Option<Facing>,
    pub is_spawning: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Due {
    Turn(ActorId),
    Spawn(Id),
}

/// The state of one map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct World {
    pub map: Id,
    pub timeline: Timeline<Due>,
    pub hero_is_scheduled: bool,
    pub corpses: Vec<Corpse>,
    pub fates: BTreeMap<Id, Fate>,
    pub seen: Grid<bool>,
    hero: Actor,
    others: BTreeMap<ActorId, Actor>,
    last_actor: ActorId,
    occupants: Grid<Option<ActorId>>,
}

impl World {
    pub fn new(map: Id, area: Area) -> Self {
        Self {
            map,
            timeline: Timeline::default(),
            hero_is_scheduled: false,
            corpses: Vec::new(),
            fates: BTreeMap::new(),
            seen: Grid::new(area),
            hero: Actor::default(),
            others: BTreeMap::new(),
            last_actor: ActorId::HERO,
            occupants: Grid::new(area),
        }
    }

    pub fn hero(&self) -> &Actor {
        &self.hero
    }

    pub fn hero_mut(&mut self) -> &mut Actor {
        &mut self.hero
    }

    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        if id == ActorId::HERO { Some(&self.hero) } else { self.others.get(&id) }
    }

    pub fn actor_mut(&mut self, id: ActorId) -> Option<&mut Actor> {
        if id == ActorId::HERO { Some(&mut self.hero) } else { self.others.get_mut(&id) }
    }

    pub fn actors(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        std::iter::once((ActorId::HERO, &self.hero))
            .chain(self.others.iter().map(|(id, actor)| (*id, actor)))
    }

    pub fn occupant(&self, at: Point) -> Option<ActorId> {
        self.occupants.get(at)
    }

    pub fn new_actor_id(&mut self) -> ActorId {
        self.last_actor.0 += 1;
        self.last_actor
    }

    pub fn put(&mut self, id: ActorId, actor: Actor) {
        self.occupants.set(actor.position, Some(id));
        if id == ActorId::HERO {
            self.hero = actor;
        } else {
            self.others.insert(id, actor);
        }
    }

    /// Takes an actor off the map. Its turns on the timeline come to nothing.
    pub fn take(&mut self, id: ActorId) -> Option<Actor> {
        let actor =
            if id == ActorId::HERO { self.hero.clone() } else { self.others.remove(&id)? };
        self.occupants.set(actor.position, None);
        Some(actor)
    }

    /// Moves an actor. Whoever stands at `to` takes its place.
    pub fn shift(&mut self, id: ActorId, to: Point) {
        let displaced = self.occupant(to).filter(|other| *other != id);
        let Some(actor) = self.actor_mut(id) else { return };
        let from = std::mem::replace(&mut actor.position, to);
        if let Some(other) = displaced.and_then(|other| self.actor_mut(other)) {
            other.position = from;
        }
        self.occupants.set(from, displaced);
        self.occupants.set(to, Some(id));
    }
}
