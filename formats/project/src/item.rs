//! Items, and the slots in which they are worn.

use crate::{Bonus, Id, Name, Ticks, Trigger};

keywords! {
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Slot {
        Weapon = "weapon" "Weapon",
        Shield = "shield" "Shield",
        Head = "head" "Head",
        Body = "body" "Body",
        Feet = "feet" "Feet",
        Charm = "charm" "Charm",
    }
}

record! {
    pub struct Item {
        id: Option<Id> as "id",
        sprite: Option<Name> as "sprite",
        description: String as "description",
        /// It always fits, and leaves the player only by an event.
        is_key: bool as "key",
        /// What shops that do not list it take it to be worth. With 0, they do not buy it.
        value: u16 as "value",
        weight: u16 as "weight",
        /// How many share one space in a pack; with 0, any number.
        stack: u16 as "stack",
        slot: Option<Slot> as "slot",
        /// What it adds while it is worn.
        bonus: Bonus as "bonus",
        /// The attack that it gives while it is worn.
        attack: Option<Name> as "attack",
        use_time: Ticks as "useTime" = Ticks::TURN,
        /// Using or throwing it uses it up.
        consumed: bool as "consumed",
        on_use: Vec<Trigger> as "onUse",
        throw_damage: u16 as "throwDamage" = 1,
        throw_range: u8 as "throwRange" = 8,
        /// These run where it lands after a throw.
        on_landing: Vec<Trigger> as "onLanding",
    }
}
