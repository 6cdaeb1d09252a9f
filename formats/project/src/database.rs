//! The game's settings and its small definitions: creatures, items, terrains and encounter tables.

use crate::plist::{Field, Read, Tree};
use crate::{Condition, Id, Name, Place, Trigger};

/// A span of game time. An ordinary step takes [`Ticks::TURN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const TURN: Self = Self(100);
}

impl Field for Ticks {
    fn read(tree: Tree) -> Read<Self> {
        u32::read(tree).map(Self)
    }

    fn write(&self) -> Tree {
        self.0.write()
    }
}

record! {
    pub struct Settings {
        format: u32 as "format" required = crate::files::FORMAT,
        title: String as "title",
        /// The creature that the player is.
        hero: Option<Name> as "hero",
        start: Option<Place> as "start",
        /// What it takes to reach level 2, 3 and so on, and what each brings.
        levels: Vec<Level> as "levels",
        /// Encounters stop while this many hostiles are near a player of level 1.
        hostile_cap: u16 as "hostileCap" = 3,
        /// The cap grows by one every so many levels; 0 keeps it fixed.
        levels_per_hostile: u16 as "levelsPerHostile" = 2,
    }
}

record! {
    pub struct Level {
        experience: u32 as "experience" required = 10,
        health: u16 as "health" = 4,
        strength: u16 as "strength" = 1,
    }
}

keywords! {
    pub enum Brain {
        Idle = "idle" "Stands still",
        Wander = "wander" "Wanders",
        Patrol = "patrol" "Patrols its route",
        Chase = "chase" "Chases hostiles",
    }
}

record! {
    pub struct Creature {
        id: Option<Id> as "id",
        sprite: Option<Name> as "sprite",
        faction: Option<Name> as "faction",
        brain: Brain as "brain",
        health: u16 as "health" = 10,
        strength: u16 as "strength" = 2,
        armour: u16 as "armour",
        step: Ticks as "step" = Ticks::TURN,
        sight: u8 as "sight" = 8,
        /// How many of its own turns a chaser remembers what it has lost sight of.
        memory: u16 as "memory" = 20,
        experience: u16 as "experience",
        /// The terrains that it never leaves. With none, it goes anywhere.
        habitat: Vec<Name> as "habitat",
        on_death: Vec<Trigger> as "onDeath",
    }
}

impl Creature {
    pub fn can_stand_in(&self, terrain: Option<&Name>) -> bool {
        self.habitat.is_empty() || terrain.is_some_and(|terrain| self.habitat.contains(terrain))
    }
}

record! {
    pub struct Faction {
        id: Option<Id> as "id",
        /// Hostility goes both ways, whichever side lists it.
        hostile_to: Vec<Name> as "hostileTo",
    }
}

record! {
    pub struct Item {
        id: Option<Id> as "id",
        sprite: Option<Name> as "sprite",
        description: String as "description",
        on_use: Vec<Trigger> as "onUse",
    }
}

record! {
    pub struct Terrain {
        id: Option<Id> as "id",
        /// The editor's tint for it, as 0xRRGGBB.
        colour: u32 as "colour" = 0x6a_b04c,
        /// Of two terrains that the sampler cannot tell apart, the lower wins.
        order: i32 as "order",
    }
}

record! {
    pub struct EncounterTable {
        id: Option<Id> as "id",
        terrain: Option<Name> as "terrain",
        /// With a map, this table overrides the terrain's own on that map.
        map: Option<Name> as "map",
        fewest_steps: u16 as "fewestSteps" = 8,
        mean_steps: u16 as "meanSteps" = 20,
        rows: Vec<EncounterRow> as "rows",
    }
}

record! {
    pub struct EncounterRow {
        creature: Name as "creature" required,
        weight: u16 as "weight" = 1,
        smallest_group: u8 as "smallestGroup" = 1,
        largest_group: u8 as "largestGroup" = 1,
        most_alive: u16 as "mostAlive" = 3,
        lowest_level: u16 as "lowestLevel" = 1,
        highest_level: u16 as "highestLevel" = 99,
        conditions: Vec<Condition> as "conditions",
    }
}
