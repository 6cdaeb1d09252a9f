#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod combat;
mod conversations;
mod encounters;
mod movement;
mod objects;
mod scene;
mod sight;
mod time;
