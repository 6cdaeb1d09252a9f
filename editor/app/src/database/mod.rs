//! The tables of flags, items, creatures and the like, and the game's settings.

mod attacks;
mod bonus;
mod brains;
mod buttons;
mod create;
mod creatures;
mod effects;
mod factions;
mod flags;
mod items;
mod pattern;
mod settings;
mod sheet;
mod shops;
mod skin;
mod speakers;
pub mod sprites;
mod table;
mod templates;
mod terrains;

pub use create::{MapSize, create};
pub use settings::settings_page;
pub use sheet::TABLES;
pub use table::{TableEditor, uses};
