#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod brute_force;
mod database;
mod findings;
mod incremental;
mod random;
mod states;
mod text;
mod typing;

use std::collections::BTreeMap;

use tilesaga_analysis::{Checker, Finding};
use tilesaga_project::Project;
use tilesaga_project::files::Loaded;

/// Reads files from their paths and texts. OpenStep keeps them short.
fn load(files: &[(&str, &str)]) -> Loaded {
    Loaded::from_memory(files.iter().map(|(path, text)| (path.to_string(), text.as_bytes())))
        .unwrap()
}

fn check(project: &Project) -> Vec<Finding> {
    Checker::default().check(project, &BTreeMap::new()).findings
}
