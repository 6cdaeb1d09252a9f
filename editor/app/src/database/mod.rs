//! The tables of flags, items, creatures and the like, and the game's settings.

mod create;
mod flags;
mod forms;
mod settings;
mod table;

pub use create::{MapSize, create};
pub use settings::settings_page;
pub use table::{TableEditor, uses};
