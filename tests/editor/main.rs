//! The editor's window, driven by real gestures.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod journey;
mod objects;
mod painting;
mod shell;
mod tilesets;
mod window;
