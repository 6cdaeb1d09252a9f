//! Recorded play-tests: a seed, what the player did, and what it should end in.

use std::fmt;
use std::str::FromStr;

use crate::plist::{Field, Tree};
use crate::{Direction, Id, Keyword, Name};

/// One thing that the player does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Step that way, or attack, talk to or use what is there.
    Step(Direction),
    Wait,
    /// Talk to or use what is in front, underfoot or else beside.
    Interact,
    /// Go on to the next line of a conversation.
    Continue,
    /// Give the response with this id.
    Choose(Id),
    UseItem(Id),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(direction) => f.write_str(direction.word()),
            Self::Wait => f.write_str("wait"),
            Self::Interact => f.write_str("interact"),
            Self::Continue => f.write_str("continue"),
            Self::Choose(id) => write!(f, "choose {id}"),
            Self::UseItem(id) => write!(f, "use {id}"),
        }
    }
}

impl FromStr for Action {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        match text.split_once(' ').unwrap_or((text, "")) {
            ("wait", "") => Ok(Self::Wait),
            ("interact", "") => Ok(Self::Interact),
            ("continue", "") => Ok(Self::Continue),
            ("choose", id) => Ok(Self::Choose(id.into())),
            ("use", id) => Ok(Self::UseItem(id.into())),
            _ => Direction::read(Tree::Text(text.into())).map(Self::Step).map_err(drop),
        }
    }
}

spelled_field!(
    Action,
    "an action: a compass point such as ne, wait, interact, continue, choose ID or use ID"
);

record! {
    pub struct Recording {
        seed: u32 as "seed" required,
        actions: Vec<Action> as "actions" required,
        /// The ending that the actions reach. Without one, the game must still be going.
        ending: Option<Name> as "ending",
    }
}
