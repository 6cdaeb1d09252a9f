//! Shows a game and feeds it input. One egui widget, in the editor and in the exported player alike.

pub mod canvas;
mod controls;
mod cutscene;
pub mod fonts;
mod host;
mod hud;
mod log;
mod menus;
mod player;
mod prose;
mod sample;
mod saves;
mod session;
mod skin;
mod sound;
mod widgets;
mod window;
mod world;

pub use controls::keys::is_game_key;
pub use host::{Host, Speaker};
pub use player::Player;
pub use sample::skin_sample;
pub use sound::{Audition, Feed, SAMPLE_RATE};
pub use window::{PlayError, play};
