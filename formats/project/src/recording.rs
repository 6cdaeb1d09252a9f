//! Recorded play-tests: a seed, what the player did, and what it should end in.

use std::fmt;
use std::str::FromStr;

use crate::plist::{Field, Tree};
use crate::{Direction, Id, Keyword, Name, Point, Slot, Ticks};

/// One thing that the player does. Items, responses and buttons go by their ids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Step that way, or attack, talk to or use what is there.
    Step(Direction),
    Wait,
    /// Talk to, use or open what is in front, underfoot or else beside.
    Interact,
    /// Talk to, use or open what is on this tile, which is beside the player or underfoot.
    InteractAt(Point),
    /// Strike that way, whoever is there.
    Attack(Direction),
    Shoot(Point),
    Block,
    /// Pick up what lies underfoot, or empty what is open, as far as it fits.
    PickUp,
    /// Take so many from what is open, or else from underfoot.
    Take(Id, u16),
    /// Put so many into what is open, or else on the floor.
    Drop(Id, u16),
    Throw(Id, Point),
    UseItem(Id),
    /// Wear an item from the pack, or else from what is open or underfoot.
    Wear(Id),
    TakeOff(Slot),
    /// Buy or sell so many in the shop that is open. It takes no time.
    Buy(Id, u16),
    Sell(Id, u16),
    /// Shut what is open, or leave the shop. It takes no time.
    Close,
    /// Press a button, with the tile that it is aimed at.
    Press(Id, Option<Point>),
    /// Go on to the next line of a conversation.
    Continue,
    Choose(Id),
    /// Time goes by on the real-time clock.
    Pass(Ticks),
}

impl Action {
    /// Whether it is done in the pack, and so leaves a chest open.
    pub fn is_rummaging(&self) -> bool {
        matches!(
            self,
            Self::PickUp
                | Self::Take(..)
                | Self::Drop(..)
                | Self::UseItem(_)
                | Self::Wear(_)
                | Self::TakeOff(_)
        )
    }
}

/// An id may hold spaces, so it always comes last.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(direction) => f.write_str(direction.word()),
            Self::Wait => f.write_str("wait"),
            Self::Interact => f.write_str("interact"),
            Self::InteractAt(at) => write!(f, "interact {at}"),
            Self::Attack(direction) => write!(f, "attack {}", direction.word()),
            Self::Shoot(at) => write!(f, "shoot {at}"),
            Self::Block => f.write_str("block"),
            Self::PickUp => f.write_str("pickUp"),
            Self::Take(id, count) => write!(f, "take {count} {id}"),
            Self::Drop(id, count) => write!(f, "drop {count} {id}"),
            Self::Throw(id, at) => write!(f, "throw {at} {id}"),
            Self::UseItem(id) => write!(f, "use {id}"),
            Self::Wear(id) => write!(f, "wear {id}"),
            Self::TakeOff(slot) => write!(f, "takeOff {}", slot.word()),
            Self::Buy(id, count) => write!(f, "buy {count} {id}"),
            Self::Sell(id, count) => write!(f, "sell {count} {id}"),
            Self::Close => f.write_str("close"),
            Self::Press(id, None) => write!(f, "press {id}"),
            Self::Press(id, Some(at)) => write!(f, "aim {at} {id}"),
            Self::Continue => f.write_str("continue"),
            Self::Choose(id) => write!(f, "choose {id}"),
            Self::Pass(ticks) => write!(f, "pass {}", ticks.0),
        }
    }
}

impl FromStr for Action {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        fn word<T: Keyword>(text: &str) -> Result<T, ()> {
            T::read(Tree::Text(text.into())).map_err(drop)
        }
        let (verb, rest) = text.split_once(' ').unwrap_or((text, ""));
        let (first, id) = rest.split_once(' ').unwrap_or((rest, ""));
        Ok(match (verb, rest) {
            ("wait", "") => Self::Wait,
            ("interact", "") => Self::Interact,
            ("interact", at) => Self::InteractAt(at.parse()?),
            ("attack", direction) => Self::Attack(word(direction)?),
            ("shoot", at) => Self::Shoot(at.parse()?),
            ("block", "") => Self::Block,
            ("pickUp", "") => Self::PickUp,
            ("take", _) => Self::Take(id.into(), first.parse().map_err(drop)?),
            ("drop", _) => Self::Drop(id.into(), first.parse().map_err(drop)?),
            ("throw", _) => Self::Throw(id.into(), first.parse()?),
            ("use", id) => Self::UseItem(id.into()),
            ("wear", id) => Self::Wear(id.into()),
            ("takeOff", slot) => Self::TakeOff(word(slot)?),
            ("buy", _) => Self::Buy(id.into(), first.parse().map_err(drop)?),
            ("sell", _) => Self::Sell(id.into(), first.parse().map_err(drop)?),
            ("close", "") => Self::Close,
            ("press", id) => Self::Press(id.into(), None),
            ("aim", _) => Self::Press(id.into(), Some(first.parse()?)),
            ("continue", "") => Self::Continue,
            ("choose", id) => Self::Choose(id.into()),
            ("pass", ticks) => Self::Pass(Ticks(ticks.parse().map_err(drop)?)),
            _ => Self::Step(word(text)?),
        })
    }
}

spelled_field!(Action, "an action, such as ne, wait, interact, continue, choose ID or use ID");

record! {
    pub struct Recording {
        seed: u32 as "seed" required,
        actions: Vec<Action> as "actions" required,
        /// The ending that the actions reach. Without one, the game must still be going.
        ending: Option<Name> as "ending",
    }
}
