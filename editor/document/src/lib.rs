//! An open project. Nothing else changes one: edits, undo, saving and changes on disk all pass through here.

mod document;
mod history;
mod journal;
mod save;
mod watch;

pub use document::{Document, EditRefused};
pub use journal::write_atomically;
pub use save::{SaveError, SaveJob, Saved};
pub use watch::{AssetChange, Watcher};
