//! `tilesaga new`

use std::path::PathBuf;

use tilesaga_document::Document;
use tilesaga_tasks::{named_after, new_from};

use crate::output::{Answer, Outcome, print};
use crate::samples;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make the project in
    folder: PathBuf,
}

pub fn run(Arguments { folder }: Arguments) -> Outcome {
    Document::unsaved(named_after(new_from(samples::starter()?), &folder))
        .save_as(&folder)
        .run()?;
    print([format!("Made a project in {}.", folder.display())])?;
    Ok(Answer::Yes)
}
