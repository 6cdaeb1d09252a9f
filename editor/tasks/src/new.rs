//! Starting a project.

use std::path::Path;
use std::sync::Arc;

use tilesaga_project::{Id, Project};

/// A new game that begins as `starter`. It has an id of its own, so it takes no other game's saves.
pub fn new_from(mut starter: Project) -> Project {
    Arc::make_mut(&mut starter.settings).id = Some(Id::random());
    starter
}

/// The project, titled after the folder that it is about to be saved in.
pub fn named_after(mut project: Project, folder: &Path) -> Project {
    if let Some(name) = folder.file_name() {
        Arc::make_mut(&mut project.settings).title = name.to_string_lossy().into();
    }
    project
}
