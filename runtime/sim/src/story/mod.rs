//! Flags, items and conversations: all that a game needs even without maps.

mod dialogue;
mod memory;
mod schema;

pub use dialogue::{Dialogue, Fault, Line, Offer};
pub(crate) use memory::{Goods, Moment};
pub use memory::{Memory, Story};
pub use schema::{Domain, FlagRule, Schema, Value};
