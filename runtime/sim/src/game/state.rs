//! Everything that changes in play. It holds no project data, and refers to definitions by id.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use tilesaga_project::{Facing, Id, Name, Point};

use super::attacks::{Missile, Strike};
use super::cast::Cast;
use super::crowds::Throng;
use super::cues::{Cue, Fuse};
use super::hooks::HookId;
use super::noise::Broadcast;
use super::puzzles::Displacement;
use super::spawning::Muster;
use super::talk::Talk;
use super::ways::Credit;
use super::{ActorId, Party};
use crate::Memory;
use crate::story::Goods;
use crate::timeline::Timeline;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Ending(Name),
    Death,
}

/// A number that a game hands out only once.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Serial(pub(super) u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct State {
    pub memory: Memory,
    pub world: World,
    /// The maps that the player is not on, where time stands still.
    pub elsewhere: BTreeMap<Id, World>,
    pub level: u16,
    pub experience: u32,
    pub talk: Option<Talk>,
    /// The tile whose chest or corpse is open.
    pub open: Option<Point>,
    pub shop: Option<Id>,
    /// How many each shop has sold of each item, less those that it has bought.
    pub sold: BTreeMap<(Id, Id), i64>,
    pub music: Option<Name>,
    pub outcome: Option<Outcome>,
    pub cues: VecDeque<Cue>,
    pub fuses: BTreeMap<Serial, Fuse>,
    /// The `once` hooks that have run, by the owner of their private flags.
    pub spent_hooks: BTreeSet<(Id, HookId)>,
    /// The `every` and `sees` hooks that are on a timeline, and whether each has someone in sight.
    pub ticking: BTreeMap<(Party, HookId), bool>,
    pub steps_since_encounter: u32,
    /// Each system draws from a stream of its own, so that a change to one leaves the others alone.
    pub encounter_stream: Pcg32,
    pub brain_stream: Pcg32,
    pub crowd_stream: Pcg32,
    last_serial: Serial,
}

impl State {
    pub fn new(seed: u32, world: World) -> Self {
        let mut memory = Memory::default();
        memory.luck = seed.into();
        Self {
            memory,
            world,
            elsewhere: BTreeMap::new(),
            level: 1,
            experience: 0,
            talk: None,
            open: None,
            shop: None,
            sold: BTreeMap::new(),
            music: None,
            outcome: None,
            cues: VecDeque::new(),
            fuses: BTreeMap::new(),
            spent_hooks: BTreeSet::new(),
            ticking: BTreeMap::new(),
            steps_since_encounter: 0,
            encounter_stream: Pcg32::new(seed.into(), 1),
            brain_stream: Pcg32::new(seed.into(), 2),
            crowd_stream: Pcg32::new(seed.into(), 3),
            last_serial: Serial::default(),
        }
    }

    pub fn new_serial(&mut self) -> Serial {
        self.last_serial.0 = self.last_serial.0.checked_add(1).unwrap_or(1);
        self.last_serial
    }

    /// The state of any map, whether or not the player has been there.
    pub fn world_of(&mut self, map: &Id) -> &mut World {
        if *map == self.world.map {
            return &mut self.world;
        }
        self.elsewhere.entry(map.clone()).or_insert_with(|| World::new(map.clone()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Corpse {
    pub creature: Id,
    pub position: Point,
    /// What it looked like, if not like its creature.
    pub sprite: Option<Id>,
}

/// What has happened to one object, beyond what flags say.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Fate {
    pub actor: Option<ActorId>,
    /// Where its state puts its creature, while it has one.
    pub home: Option<Point>,
    pub is_dead: bool,
    pub is_removed: bool,
    /// What it holds, once that has changed.
    pub contents: Option<Goods>,
    pub displacement: Option<Displacement>,
    pub pose: Option<Name>,
    pub facing: Option<Facing>,
    pub is_spawning: bool,
}

/// What a timeline holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Due {
    Turn(ActorId),
    /// A wind-up ends.
    Strike(ActorId),
    Flight(Serial),
    /// An effect changes its bearer's health.
    Pulse(ActorId, Serial),
    /// An effect wears off.
    Lapse(ActorId, Serial),
    Fuse(Serial),
    Hook(Box<(Party, HookId)>),
    Spawn(Id),
    /// A crowd takes a step.
    Beat(Serial),
}

/// What waits on a map until the player arrives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Awaited {
    Broadcast(Broadcast),
    Muster(Muster),
}

/// The tiles that the player has seen, as a word for each square of 8×8.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Seen(BTreeMap<Point, u64>);

impl Seen {
    fn locate(at: Point) -> (Point, u64) {
        (Point::new(at.x >> 3, at.y >> 3), 1 << ((at.y & 7) * 8 + (at.x & 7)))
    }

    pub fn has(&self, at: Point) -> bool {
        let (square, bit) = Self::locate(at);
        self.0.get(&square).is_some_and(|word| word & bit != 0)
    }

    pub fn add(&mut self, at: Point) {
        let (square, bit) = Self::locate(at);
        *self.0.entry(square).or_default() |= bit;
    }
}

/// The state of one map.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct World {
    pub map: Id,
    pub timeline: Timeline<Due>,
    /// Whether the timeline must run on before the player acts again.
    pub hero_is_scheduled: bool,
    /// On the real-time clock, the tick from which the player can act again.
    pub hero_is_free_at: u64,
    pub cast: Cast,
    pub throngs: Vec<Throng>,
    pub strikes: BTreeMap<ActorId, Strike>,
    pub missiles: BTreeMap<Serial, Missile>,
    pub corpses: VecDeque<Corpse>,
    /// What lies on the floor.
    pub piles: BTreeMap<Point, Goods>,
    pub fates: BTreeMap<Id, Fate>,
    pub awaited: Vec<Awaited>,
    pub seen: Seen,
    pub credit: Credit,
}

impl World {
    pub fn new(map: Id) -> Self {
        Self { map, ..Self::default() }
    }

    pub fn fate(&mut self, object: &Id) -> &mut Fate {
        self.fates.entry(object.clone()).or_default()
    }

    /// Keeps something for the player's arrival. A long absence keeps only the latest.
    pub fn keep(&mut self, awaited: Awaited) {
        const MOST: usize = 256;
        self.awaited.push(awaited);
        self.awaited.drain(..self.awaited.len().saturating_sub(MOST));
    }
}
