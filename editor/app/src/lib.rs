//! The editor's window.
//!
//! `shell` is the frame around everything: menus, tabs, files and background work. Each other folder is
//! one editor, which reads the project and hands back edits through a `Desk`.

mod command;
mod database;
mod desk;
mod dialog;
mod encounters;
mod image;
mod map;
mod playtest;
mod shell;
mod text;
mod theme;
mod tileset;
mod widgets;

pub use command::Command;
pub use shell::{Editor, FileQuestion, Samples, Surroundings, run};
pub use theme::install as install_theme;
