//! Terrains, and what the player meets on them.

use crate::{Attribute, Condition, Id, Name};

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

record! {
    /// The numbers that all encounter tables share. Distances are in tiles, along either axis.
    pub struct EncounterRules {
        /// The side of the square of tiles that the sampler tallies, up to [`Self::MOST_SAMPLED`].
        sample_side: u8 as "sampleSide" = 4,
        /// A terrain must cover more than this percentage of the tiles sampled.
        threshold: u8 as "threshold" = 30,
        nearest: u8 as "nearest" = 6,
        /// How far away a creature may appear, which is also how far "nearby" reaches.
        farthest: u8 as "farthest" = 14,
        /// Beyond this, a creature that the player cannot see vanishes.
        left_behind: u8 as "leftBehind" = 28,
        /// Encounters stop while this many hostiles are near a player of level 1.
        hostile_cap: u16 as "hostileCap" = 3,
        /// The cap grows by one every so many levels; 0 keeps it fixed.
        levels_per_hostile: u16 as "levelsPerHostile" = 2,
        cap_attribute: Option<Attribute> as "capAttribute",
        /// The cap grows by one for so many points of the player's attribute.
        points_per_hostile: u16 as "pointsPerHostile" = 10,
    }
}

impl EncounterRules {
    pub const MOST_SAMPLED: u8 = 8;
}
