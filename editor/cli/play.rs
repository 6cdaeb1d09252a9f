//! `tilesaga play`

use std::path::PathBuf;

use crate::output::{Answer, Outcome};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project folder or a bundle
    path: PathBuf,
    /// Makes chance fall the same way each time
    #[arg(long)]
    seed: Option<u32>,
}

pub fn run(Arguments { path, seed }: Arguments) -> Outcome {
    tilesaga_player::play(&path, seed)?;
    Ok(Answer::Yes)
}
