//! The conversation editor: a graph and an outline of the same nodes, with an inspector and a preview.

mod asides;
mod editor;
mod edits;
mod entries;
mod graph;
mod inspector;
mod links;
mod opening;
mod outline;
mod preview;
mod shorthand;
mod stage;

pub use editor::DialogEditor;
pub use edits::{Copied, starter};
