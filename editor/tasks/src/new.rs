//! Starting a project.

use std::path::Path;
use std::sync::Arc;

use tilesaga_project::Project;

/// The project, titled after the folder that it is about to be saved in.
pub fn named_after(mut project: Project, folder: &Path) -> Project {
    if let Some(name) = folder.file_name() {
        Arc::make_mut(&mut project.settings).title = name.to_string_lossy().into();
    }
    project
}
