//! Plays an exported game. It holds no editor code.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Plays a game that was exported from Tilesaga.
#[derive(Parser)]
#[command(name = "tilesaga-player", version)]
struct Arguments {
    /// The game's bundle
    bundle: PathBuf,
    /// Makes chance fall the same way each time
    #[arg(long)]
    seed: Option<u32>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match tilesaga_player::play(&arguments.bundle, arguments.seed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
