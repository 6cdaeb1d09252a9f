//! The game, played by real keys and clicks on maps that are drawn as text.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod clock;
mod fighting;
mod menus;
mod noise;
mod pack;
#[allow(dead_code, reason = "the rules' own tests use the rest")]
#[path = "../../../sim/tests/rules/scene.rs"]
mod scene;
mod scenes;
mod screen;
mod shops;
mod skins;
mod sound;
mod talking;
mod walking;
