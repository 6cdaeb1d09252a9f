//! What the game tells the view: what an action led to, or why it cannot be taken.

use tilesaga_project::{Area, Id, Name, Point};

use super::{ActorId, Beat, Body, Serial};

/// A body, with its creature's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Someone {
    pub body: Body,
    pub name: Name,
    pub at: Point,
}

/// A noise that is meant for the player, if near enough.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speech {
    pub sender: Option<Body>,
    pub at: Point,
    pub text: String,
    pub sound: Option<Name>,
    pub loudness: i16,
}

impl Speech {
    /// Whether a listener who hears in this area gets it.
    pub fn reaches(&self, earshot: Area) -> bool {
        self.loudness < 0 || earshot.grown(self.loudness.into()).contains(self.at)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    Moved {
        actor: ActorId,
        from: Point,
        to: Point,
    },
    /// A blow falls on these tiles, whoever is there.
    Struck {
        actor: ActorId,
        tiles: Vec<Point>,
    },
    Flew {
        missile: Serial,
        sprite: Option<Name>,
        from: Point,
        to: Point,
    },
    /// Without an attacker, an event or an effect did the harm.
    Hit {
        attacker: Option<Someone>,
        target: Someone,
        damage: u16,
        was_blocked: bool,
    },
    Healed {
        target: Someone,
        amount: u16,
    },
    Affected {
        target: Someone,
        effect: Name,
    },
    Died(Someone),
    Encountered {
        who: Someone,
        terrain: Name,
    },
    /// It was spawned or summoned.
    Appeared(Someone),
    /// An event removed it.
    Vanished(Someone),
    /// The player has more of an item or, if `change` is negative, less.
    Carried {
        item: Name,
        change: i64,
    },
    /// These did not fit in the pack, and fell at the player's feet.
    Spilled {
        item: Name,
        count: i64,
    },
    Heard(Speech),
    /// Without a place, it plays at full volume.
    Sound {
        sound: Name,
        at: Option<Point>,
    },
    Pushed {
        object: Id,
        from: Point,
        to: Point,
    },
    Scene(Beat),
    SaveOffered,
    LevelReached(u16),
    Arrived,
    /// The project asked for something that cannot be done.
    Fault(String),
}

/// Why an action cannot be taken, in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The game is over.")]
    Over,
    #[error("A conversation is open.")]
    Talking,
    #[error("A shop is open.")]
    Shopping,
    #[error("There are not so many left.")]
    SoldOut,
    #[error("You cannot afford that.")]
    TooDear,
    #[error("This shop does not buy that.")]
    Unwanted,
    #[error("That is no answer to this line.")]
    NoAnswer,
    #[error("The last action is not finished.")]
    Busy,
    #[error("The clock waits for the player.")]
    NoClock,
    #[error("The way is barred.")]
    Barred,
    #[error("There is nothing there.")]
    NothingThere,
    #[error("You have none of that.")]
    NotCarried,
    #[error("There is no room for that.")]
    NoRoom,
    #[error("That is too important to part with.")]
    KeyItem,
    #[error("That cannot be used.")]
    Useless,
    #[error("That cannot be worn.")]
    Unwearable,
    #[error("You have nothing to shoot with.")]
    NoShot,
    #[error("You have nothing left to shoot.")]
    NoAmmunition,
    #[error("Aim at another tile.")]
    BadAim,
    #[error("That cannot be done now.")]
    Unavailable,
}
