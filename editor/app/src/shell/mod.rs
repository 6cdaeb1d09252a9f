//! The frame around the editors.

mod checking;
mod dispatch;
mod editor;
mod files;
mod findings;
mod jobs;
mod keys;
mod menus;
mod palette;
mod preferences;
mod prompts;
mod tabs;
mod tree;
mod window;

pub use editor::{Editor, Samples, Surroundings};
pub use files::FileQuestion;
pub use window::run;
