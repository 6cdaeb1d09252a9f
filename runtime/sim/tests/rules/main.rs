#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod attacks;
mod brains;
mod combat;
mod conversations;
mod crowds;
mod encounters;
mod items;
mod movement;
mod noise;
mod objects;
mod puzzles;
mod random_play;
mod saves;
mod scene;
mod scenes;
mod shops;
mod sight;
mod time;
