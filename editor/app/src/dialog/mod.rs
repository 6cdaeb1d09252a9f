//! The conversation editor: a graph and an outline of the same nodes, with an inspector and a preview.

mod editor;
mod edits;
mod entries;
mod graph;
mod inspector;
mod links;
mod outline;
mod preview;

pub use editor::DialogEditor;
pub use edits::{Copied, starter};
