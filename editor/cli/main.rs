//! The `tilesaga` executable: the editor, and the commands that need no window.

mod check;
mod edit;
mod export;
mod import;
mod new;
mod output;
mod play;
mod samples;
mod talk;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Makes tile-based RPGs. Without a command, opens the editor.
#[derive(Parser)]
#[command(name = "tilesaga", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A project folder or a conversation file to open in the editor
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Makes a small starter project
    New(new::Arguments),
    /// Lists the findings for a project or one conversation file
    Check(check::Arguments),
    /// Plays a conversation in the terminal
    Talk(talk::Arguments),
    /// Brings conversation files, images and sounds into a project
    Import(import::Arguments),
    /// Writes the game, or a map, for others to use
    #[command(subcommand)]
    Export(export::Arguments),
    /// Plays the game in a window
    Play(play::Arguments),
    /// Replays the recorded play-tests without a window
    Test(test::Arguments),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let answer = match arguments.command {
        None => edit::run(arguments.path),
        Some(Command::New(arguments)) => new::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Talk(arguments)) => talk::run(arguments),
        Some(Command::Import(arguments)) => import::run(arguments),
        Some(Command::Export(arguments)) => export::run(arguments),
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::Test(arguments)) => test::run(arguments),
    };
    match answer {
        Ok(output::Answer::Yes) => ExitCode::SUCCESS,
        Ok(output::Answer::No) => ExitCode::from(1),
        Err(error) => {
            output::complain(error);
            ExitCode::from(2)
        }
    }
}
