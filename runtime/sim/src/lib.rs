//! The rules of the game, as a pure state machine: rules, a state and an action in, happenings out.
//!
//! Nothing here reads a clock or a file, starts a thread, uses floats or depends on hash order.

mod census;
mod floor;
mod game;
mod ground;
mod path;
mod replay;
mod roads;
mod rules;
mod sampler;
mod sight;
mod story;
mod timeline;

pub use floor::Floor;
pub use game::*;
pub use ground::{Ground, LayerSet, Square, TerrainId};
pub use replay::{Divergence, replay};
pub use rules::{Catalogue, Definition, Rules};
pub use sampler::Sampler;
pub use sight::View;
pub use story::{Dialogue, Domain, Fault, FlagRule, Line, Memory, Offer, Schema, Story, Value};
