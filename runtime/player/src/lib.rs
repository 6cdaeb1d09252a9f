//! Shows a game and feeds it input. One egui widget, in the editor and in the exported player alike.

pub mod canvas;
mod controls;
pub mod fonts;
mod hud;
mod log;
mod motion;
mod player;
mod skin;
mod talk_box;
mod window;
mod world;

pub use player::Player;
pub use window::{PlayError, play};
