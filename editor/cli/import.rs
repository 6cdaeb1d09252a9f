//! `tilesaga import`

use std::path::PathBuf;

use tilesaga_document::Document;
use tilesaga_project::files::Part;
use tilesaga_tasks::Import;

use crate::output::{Answer, Outcome, print, print_json};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder
    project: PathBuf,
    /// Conversation files, images and sounds
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Prints one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { project, files, json }: Arguments) -> Outcome {
    let (mut document, _) = Document::open(&project)?;
    let import = Import::read(document.project(), &files)?;
    document.edit("Import", |project| import.add_to(project))?;
    document.save().map(|save| save.run()).transpose()?;
    let paths = import.parts.into_iter().map(|(kind, name)| Part::File(kind, name).path());
    if json {
        print_json(&serde_json::json!({"imported": paths.collect::<Vec<_>>()}))?;
    } else {
        print(paths.map(|path| format!("Imported {path}.")))?;
    }
    Ok(Answer::Yes)
}
