//! Creatures, the sides that they take, and their brains.

use crate::{Hook, Id, ItemCount, Name, Noise, Ticks, Trigger};

keywords! {
    pub enum Attribute {
        Health = "health" "Health",
        Strength = "strength" "Strength",
        Armour = "armour" "Armour",
        Speed = "speed" "Speed",
        Sight = "sight" "Sight",
        Hearing = "hearing" "Hearing",
    }
}

record! {
    /// What a worn item or an effect adds to the attributes.
    pub struct Bonus {
        health: i16 as "health",
        strength: i16 as "strength",
        armour: i16 as "armour",
        /// In percent: 100 more halves the time that each action takes.
        speed: i16 as "speed",
        sight: i16 as "sight",
        hearing: i16 as "hearing",
    }
}

impl Bonus {
    pub fn of(&self, attribute: Attribute) -> i16 {
        match attribute {
            Attribute::Health => self.health,
            Attribute::Strength => self.strength,
            Attribute::Armour => self.armour,
            Attribute::Speed => self.speed,
            Attribute::Sight => self.sight,
            Attribute::Hearing => self.hearing,
        }
    }
}

record! {
    pub struct Creature {
        id: Option<Id> as "id",
        sprite: Option<Name> as "sprite",
        faction: Option<Name> as "faction",
        /// The audiences that it belongs to, besides its own name.
        groups: Vec<Name> as "groups",
        /// Without one, it stands still.
        brain: Option<Name> as "brain",
        health: u16 as "health" = 10,
        strength: u16 as "strength" = 2,
        armour: u16 as "armour",
        step: Ticks as "step" = Ticks::TURN,
        sight: u8 as "sight" = 8,
        hearing: u8 as "hearing" = 2,
        experience: u16 as "experience",
        /// It goes through these in turn. With none, it strikes one tile in the time of a step.
        attacks: Vec<Name> as "attacks",
        /// The terrains that it never leaves. With none, it goes anywhere.
        habitat: Vec<Name> as "habitat",
        /// What it starts with. It wears the best of it.
        pack: Vec<ItemCount> as "pack",
        most_weight: u16 as "mostWeight" = 50,
        /// How many stacks its pack holds.
        space: u16 as "space" = 20,
        hooks: Vec<Hook> as "hooks",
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

keywords! {
    pub enum Behaviour {
        Idle = "idle" "Stands still",
        Wander = "wander" "Wanders",
        Patrol = "patrol" "Patrols its route",
        Chase = "chase" "Chases hostiles",
        Hunt = "hunt" "Hunts a faction",
        Gather = "gather" "Gathers items",
        Flee = "flee" "Flees",
        Guard = "guard" "Guards a place",
        Follow = "follow" "Follows someone",
    }
}

record! {
    pub struct Brain {
        id: Option<Id> as "id",
        behaviour: Behaviour as "behaviour" required,
        /// It breaks off to fight hostiles in view. Chasers and guards always do.
        fights: bool as "fights",
        /// It blocks when a strike is about to land on it.
        blocks: bool as "blocks",
        /// How many of its own turns it remembers a foe that it has lost sight of.
        memory: u16 as "memory" = 20,
        /// How far a guard goes from its post, a follower lags and one who flees runs.
        reach: u8 as "reach" = 4,
        /// The faction that a hunter goes for.
        prey: Option<Name> as "prey",
        /// The creature that a follower stays by; without one, the player.
        leader: Option<Name> as "leader",
        /// A leader utters this whenever another foe has come to deal the most damage.
        orders: Option<Noise> as "orders",
        reactions: Vec<Reaction> as "reactions",
    }
}

keywords! {
    pub enum Deed {
        Attack = "attack" "Attacks the sender’s target",
        Come = "come" "Comes",
        Flee = "flee" "Flees",
        Obey = "obey" "Obeys the sender",
        SwitchBrain = "switchBrain" "Switches brain",
        RunEvents = "runEvents" "Runs events",
    }
}

record! {
    /// What a brain does on hearing a command.
    pub struct Reaction {
        command: Name as "command" required,
        deed: Deed as "does" required,
        /// For how many of its own turns it attacks, comes, flees or obeys.
        turns: u16 as "turns" = 20,
        brain: Option<Name> as "brain",
        triggers: Vec<Trigger> as "triggers",
    }
}
