//! The projects that are built into the executable.

use include_dir::{Dir, DirEntry, include_dir};
use tilesaga_project::Project;
use tilesaga_project::files::{Loaded, Problem};

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/samples/starter");
static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/samples/lantern");

fn load(folder: &Dir<'static>) -> Result<Project, Problem> {
    let entries = folder.entries().iter().chain(folder.dirs().flat_map(Dir::entries));
    let files = entries
        .filter_map(DirEntry::as_file)
        .map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    Loaded::from_memory(files)?.whole()
}

/// What a new project starts as.
pub fn starter() -> Result<Project, Problem> {
    load(&STARTER)
}

/// The game that the editor opens on the first time.
pub fn sample() -> Result<Project, Problem> {
    load(&SAMPLE)
}
