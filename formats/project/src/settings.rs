//! The game's settings, its clock and its buttons.

use crate::plist::{Field, Read, Tree};
use crate::{Condition, EncounterRules, Id, Name, Noise, Place, Skin, Trigger};

/// A span of game time. An ordinary step takes [`Ticks::TURN`].
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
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

keywords! {
    pub enum Clock {
        Turns = "turns" "Waits for the player",
        RealTime = "realTime" "Runs in real time",
    }
}

record! {
    pub struct Settings {
        format: u32 as "format" required = crate::files::FORMAT,
        /// Tells this game's saves from those of others, whatever its title becomes.
        id: Option<Id> as "id",
        title: String as "title",
        /// The creature that the player is.
        hero: Option<Name> as "hero",
        start: Option<Place> as "start",
        /// What it takes to reach level 2, 3 and so on, and what each brings.
        levels: Vec<Level> as "levels",
        clock: Clock as "clock",
        ticks_per_second: u16 as "ticksPerSecond" = 500,
        encounters: EncounterRules as "encounters",
        /// The percentage of damage that gets through a block.
        through_block: u8 as "throughBlock" = 50,
        /// The loudness of a conversation's lines.
        speech: u8 as "speech" = 1,
        /// What an owner shouts on seeing a theft.
        theft: Noise as "theft" = Noise::new("Thief!", "thief", 12),
        /// The noise of every blow.
        fight: Noise as "fight" = Noise::new("", "fight", 3),
        sounds: GameSounds as "sounds",
        /// The item that shops deal in. It takes no room in a pack.
        currency: Option<Name> as "currency",
        /// Without this, the player can save only when an event offers it.
        save_anywhere: bool as "saveAnywhere" = true,
        skin: Skin as "skin",
    }
}

record! {
    pub struct Level {
        experience: u32 as "experience" required = 10,
        health: u16 as "health" = 4,
        strength: u16 as "strength" = 1,
        armour: u16 as "armour",
    }
}

record! {
    /// What plays when things happen that no event announces.
    pub struct GameSounds {
        title: Option<Name> as "title",
        hit: Option<Name> as "hit",
        block: Option<Name> as "block",
        death: Option<Name> as "death",
        heal: Option<Name> as "heal",
        pick_up: Option<Name> as "pickUp",
        drop: Option<Name> as "drop",
        level_up: Option<Name> as "levelUp",
    }
}

record! {
    /// A button on the HUD.
    pub struct Button {
        id: Option<Id> as "id",
        /// Without one, the button shows its name.
        label: String as "label",
        sprite: Option<Name> as "sprite",
        /// The name of a key, such as `1` or `Q`.
        key: Name as "key",
        /// The lowest stands first.
        order: i32 as "order",
        /// It can be pressed only while these hold.
        conditions: Vec<Condition> as "conditions",
        /// The player chooses a tile, and the events happen there.
        aimed: bool as "aimed",
        time: Ticks as "time" = Ticks::TURN,
        triggers: Vec<Trigger> as "triggers",
    }
}
