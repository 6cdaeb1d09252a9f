//! Works out which files a save writes, and refuses one that would destroy something.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tilesaga_project::Project;
use tilesaga_project::files::{
    FileFacts, Fingerprint, Loaded, Location, Part, Problem, list_folder, read_file,
};

use crate::journal::{self, Change};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    File(#[from] Problem),
    #[error(
        "{0} was changed by another program since it was opened. Nothing was saved; use Save As to keep both versions."
    )]
    ChangedOnDisk(String),
    #[error("{} already holds a project. Choose an empty folder.", .0.display())]
    FolderTaken(PathBuf),
    #[error("A lone conversation file has no place for {0}. Use Save As to make it a project.")]
    NeedsProject(String),
}

/// A save that has been asked for.
#[derive(Debug)]
pub struct SaveJob {
    project: Project,
    target: Location,
    /// For Save As: where the project was, if anywhere.
    moves_from: Option<Option<Location>>,
    on_disk: Loaded,
}

/// A save that has succeeded.
#[derive(Debug)]
pub struct Saved {
    pub(crate) location: Location,
    pub(crate) on_disk: Loaded,
}

impl SaveJob {
    pub(crate) fn in_place(project: Project, target: Location, on_disk: Loaded) -> Self {
        Self { project, target, moves_from: None, on_disk }
    }

    pub(crate) fn elsewhere(
        project: Project,
        folder: &Path,
        from: Option<Location>,
        on_disk: Loaded,
    ) -> Self {
        Self { project, target: Location::Folder(folder.into()), moves_from: Some(from), on_disk }
    }

    /// For Save As, the old file of a part that was not edited, with its comments or its faults.
    fn carried_over(
        &self,
        part: &Part,
        edited: &BTreeSet<Part>,
    ) -> Result<Option<Vec<u8>>, Problem> {
        let source = self
            .moves_from
            .iter()
            .flatten()
            .find_map(|from| from.file(part))
            .filter(|_| !edited.contains(part));
        let Some(source) = source else { return Ok(None) };
        if self.on_disk.problems.contains_key(part) {
            return read_file(&source).map(Some).map_err(|error| Problem::new(source, error));
        }
        let is_as_opened = |bytes: &Vec<u8>| {
            self.on_disk
                .files
                .get(part)
                .is_some_and(|facts| facts.fingerprint == Fingerprint::of(bytes))
        };
        Ok(read_file(&source).ok().filter(is_as_opened))
    }

    fn changes(&self) -> Result<Vec<Change<'_>>, SaveError> {
        let edited: BTreeSet<_> =
            self.project.changed_parts(&self.on_disk.project).into_iter().collect();
        let parts: BTreeSet<_> = match &self.moves_from {
            None => edited.clone(),
            Some(_) if !list_folder(self.target.path())?.is_empty() => {
                return Err(SaveError::FolderTaken(self.target.path().into()));
            }
            Some(_) => self
                .project
                .parts()
                .into_iter()
                .chain(self.on_disk.problems.keys().cloned())
                .collect(),
        };
        let change = |part: Part| {
            let new = match self.carried_over(&part, &edited)? {
                Some(bytes) => Some(Cow::Owned(bytes)),
                None => self.project.write_part(&part)?,
            };
            let old = self
                .on_disk
                .files
                .get(&part)
                .filter(|_| self.moves_from.is_none())
                .map(|facts| facts.fingerprint);
            Ok::<_, Problem>(Change::new(part, old, new))
        };
        let mut changes: Vec<_> = parts.into_par_iter().map(change).collect::<Result<_, _>>()?;
        changes.retain(|change| change.entry.old != change.entry.new);
        Ok(changes)
    }

    /// Writes every changed file, or none.
    pub fn run(self) -> Result<Saved, SaveError> {
        let changes = self.changes()?;
        match &self.target {
            Location::Folder(root) => journal::commit(root, &changes)?,
            Location::Lone(file) => {
                if let Some(other) = changes.iter().find(|change| {
                    self.target.file(&change.part).is_none() || change.bytes.is_none()
                }) {
                    return Err(SaveError::NeedsProject(other.part.path()));
                }
                for change in &changes {
                    change.check(file)?;
                    change.apply(file)?;
                }
            }
        }
        let mut on_disk = Loaded { project: self.project.clone(), ..self.on_disk.clone() };
        if self.moves_from.is_some() {
            // A file that was deleted before the move is not in the new folder, should an undo bring it back.
            on_disk.files.clear();
        }
        for change in &changes {
            match &change.bytes {
                Some(bytes) => {
                    on_disk.files.insert(change.part.clone(), FileFacts::of(&change.part, bytes))
                }
                None => on_disk.files.remove(&change.part),
            };
        }
        Ok(Saved { location: self.target.clone(), on_disk })
    }
}
