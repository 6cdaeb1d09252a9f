//! The editor's window, driven by real gestures.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod art;
mod autotiles;
mod checking;
mod conditions;
mod database;
mod events;
mod graph;
mod inn;
mod journey;
mod objects;
mod outline;
mod painting;
mod preview;
mod scenes;
mod settings;
mod shell;
mod states;
mod story_objects;
mod templates;
mod text;
mod tilesets;
mod window;
