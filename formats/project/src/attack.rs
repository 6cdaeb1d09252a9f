//! Attacks, and the effects that last after them.

use crate::{Bonus, Direction, Id, Name, Point, Ticks};

record! {
    pub struct Attack {
        id: Option<Id> as "id",
        /// The attacker's strength is added.
        damage: u16 as "damage",
        wind_up: Ticks as "windUp",
        recovery: Ticks as "recovery" = Ticks::TURN,
        /// The tiles hit by an attacker at 0,0 who faces north. A projectile lands on 0,-1.
        pattern: Vec<Point> as "pattern" = vec![Attack::AHEAD],
        /// With a range, the attack flies as a projectile.
        range: u8 as "range",
        /// How long a projectile takes for a tile.
        flight: Ticks as "flight" = Ticks(20),
        /// The projectile, drawn pointing right.
        sprite: Option<Name> as "sprite",
        /// The item that each shot uses up.
        ammunition: Option<Name> as "ammunition",
        /// What those who are hit come under.
        effect: Option<Name> as "effect",
        /// With this, the attack calls up creatures instead of hitting.
        summon: Option<Summon> as "summon",
        sound: Option<Name> as "sound",
    }
}

impl Attack {
    pub const AHEAD: Point = Point::new(0, -1);
    /// A pattern reaches at most this far along either axis.
    pub const FARTHEST: u32 = 16;

    /// Whether it strikes the tiles around the attacker, rather than flying or summoning.
    pub fn is_melee(&self) -> bool {
        self.range == 0 && self.summon.is_none()
    }

    /// How far its projectile flies. One that bursts over several tiles does so where it is aimed.
    pub fn range_toward(&self, from: Point, aim: Point) -> u32 {
        let range = u32::from(self.range);
        if self.pattern.len() > 1 { range.min(from.steps_to(aim)) } else { range }
    }

    /// The pattern's offsets for an attacker who faces that way.
    ///
    /// Each eighth of a turn moves a tile along its square ring, so that no two tiles become one.
    pub fn turned(&self, facing: Direction) -> impl Iterator<Item = Point> {
        let quarter = |at: Point| Point::new(-at.y, at.x);
        let eighth = |at: Point| {
            let ring = at.x.abs().max(at.y.abs());
            Point::new((at.x - at.y).clamp(-ring, ring), (at.x + at.y).clamp(-ring, ring))
        };
        let near = |at: &&Point| at.steps_to(Point::default()) <= Self::FARTHEST;
        self.pattern.iter().filter(near).map(move |&at| {
            let at = (0..facing as u8 / 2).fold(at, |at, _| quarter(at));
            if facing as u8 % 2 == 1 { eighth(at) } else { at }
        })
    }
}

record! {
    pub struct Summon {
        creature: Name as "creature" required,
        count: u8 as "count" = 1,
        /// Of those that one summoner has called up.
        most_alive: u16 as "mostAlive" = 3,
    }
}

record! {
    /// A change to a creature that lasts for a time.
    pub struct Effect {
        id: Option<Id> as "id",
        duration: Ticks as "duration" = Ticks(1000),
        bonus: Bonus as "bonus",
        /// Health gained, or if negative lost, at each pulse. Armour does not help.
        health_change: i16 as "healthChange",
        pulse: Ticks as "pulse" = Ticks::TURN,
        faction: Option<Name> as "faction",
        brain: Option<Name> as "brain",
        /// The creature takes the side of whoever gave the effect, and follows even out of its habitat.
        thrall: bool as "thrall",
        /// The tint of those under it, as 0xRRGGBB.
        colour: u32 as "colour" = 0xc0_90ff,
    }
}
