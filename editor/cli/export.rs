//! `tilesaga export`

use std::path::PathBuf;

use tilesaga_document::Document;
use tilesaga_project::Kind;
use tilesaga_project::files::Part;
use tilesaga_tasks::{ExportError, export_bundle, export_map};

use crate::check::describe;
use crate::output::{Answer, Outcome, complain, print};

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// One file with the whole game, for tilesaga-player
    Bundle {
        /// The project's folder
        project: PathBuf,
        /// The file to write
        out: PathBuf,
    },
    /// A picture of a map's visible layers
    Map {
        /// The project's folder
        project: PathBuf,
        /// The map's name
        map: String,
        /// The .png file to write
        out: PathBuf,
    },
}

pub fn run(arguments: Arguments) -> Outcome {
    let (Arguments::Bundle { project, out } | Arguments::Map { project, out, .. }) = &arguments;
    let (document, _) = Document::open(project)?;
    let is_needed = |part: &Part| match (&arguments, part) {
        (Arguments::Map { map, .. }, Part::File(Kind::Map, name)) => **name == **map,
        (Arguments::Map { .. }, part) => matches!(part, Part::File(Kind::Tileset, _)),
        (Arguments::Bundle { .. }, _) => true,
    };
    if let Some((_, problem)) = document.unreadable().iter().find(|(part, _)| is_needed(part)) {
        return Err(problem.clone().into());
    }
    match &arguments {
        Arguments::Map { map, .. } => export_map(document.project(), map, out)?,
        Arguments::Bundle { .. } => match export_bundle(document.project(), out) {
            Err(ref refusal @ ExportError::HasErrors(ref errors)) => {
                let errors: Vec<_> =
                    errors.iter().map(|error| describe(&document, error)).collect();
                complain(format!("{refusal}\n{}", errors.join("\n")));
                return Ok(Answer::No);
            }
            result => result?,
        },
    }
    print([format!("Wrote {}.", out.display())])?;
    Ok(Answer::Yes)
}
