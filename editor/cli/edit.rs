//! `tilesaga [PATH]`

use std::path::PathBuf;

use tilesaga_app::Samples;
use tilesaga_project::files::Location;

use crate::output::{Answer, Outcome};
use crate::samples;

pub fn run(path: Option<PathBuf>) -> Outcome {
    // A mistyped command looks like a path, and should not open a window.
    path.as_deref().map(Location::find).transpose()?;
    let samples = Samples { starter: samples::starter()?, sample: samples::sample()? };
    tilesaga_app::run(samples, path)
        .map_err(|error| format!("no window can be opened: {error}"))?;
    Ok(Answer::Yes)
}
