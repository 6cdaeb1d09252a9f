//! The rules of the game, as a pure state machine: rules, a state and an action in, happenings out.
//!
//! Nothing here reads a clock or a file, starts a thread, uses floats or depends on hash order.

mod game;
mod ground;
mod path;
mod replay;
mod rules;
mod sampler;
mod sight;
mod story;
mod timeline;

pub use game::{Actor, ActorId, Corpse, Game, Happening, Origin, Outcome, Prop, StartError};
pub use ground::{Ground, LayerSet, Square, TerrainId};
pub use replay::{Divergence, replay};
pub use rules::Rules;
pub use sampler::{SAMPLE_SIDE, area_terrain, sample_area};
pub use sight::View;
pub use story::{Dialogue, Domain, Fault, FlagRule, Line, Memory, Offer, Schema, Story, Value};
