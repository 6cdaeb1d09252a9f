//! The project being edited, with its history and what is known of its files.

use std::collections::BTreeMap;
use std::path::Path;

use tilesaga_project::files::{FileFacts, Loaded, Location, Part, Problem};
use tilesaga_project::{Asset, Kind, Project, Table};

use crate::history::History;
use crate::{AssetChange, SaveJob, Saved, journal};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}. That file cannot be changed here until it is mended and the project opened again.")]
pub struct EditRefused(Problem);

#[derive(Debug, Default)]
pub struct Document {
    project: Project,
    history: History,
    revision: u64,
    location: Option<Location>,
    /// The project as its files have it, and what is known of them.
    on_disk: Loaded,
}

impl Document {
    /// A project that has no folder yet.
    pub fn unsaved(project: Project) -> Self {
        Self {
            on_disk: Loaded { project: project.clone(), ..Loaded::default() },
            project,
            ..Self::default()
        }
    }

    /// Opens the project that `path` is or belongs to. If `path` is one of its files, that part is given too.
    pub fn open(path: &Path) -> Result<(Self, Option<Part>), Problem> {
        let (location, part) = Location::find(path)?;
        if let Location::Folder(root) = &location {
            journal::recover(root)?;
        }
        let on_disk = location.load()?;
        Ok((
            Self {
                project: on_disk.project.clone(),
                location: Some(location),
                on_disk,
                ..Self::default()
            },
            part,
        ))
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// The files that could not be read. They are never overwritten.
    pub fn unreadable(&self) -> &BTreeMap<Part, Problem> {
        &self.on_disk.problems
    }

    /// What messages call a part's file.
    pub fn file_name(&self, part: &Part) -> String {
        self.location.as_ref().map_or_else(|| part.path(), |location| location.file_name(part))
    }

    /// A number that changes whenever the project does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The parts that differ from their files.
    pub fn unsaved_parts(&self) -> Vec<Part> {
        self.project.changed_parts(&self.on_disk.project)
    }

    /// The files whose comments the next save would drop.
    pub fn comments_at_risk(&self) -> Vec<Part> {
        let has_comments =
            |part: &Part| self.on_disk.files.get(part).is_some_and(|facts| facts.has_comments);
        self.unsaved_parts().into_iter().filter(has_comments).collect()
    }

    /// Changes the project. Until [`Self::end_gesture`], further edits join the same undo step.
    pub fn edit<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Project) -> T,
    ) -> Result<T, EditRefused> {
        let mut edited = self.project.clone();
        let result = change(&mut edited);
        if edited != self.project {
            let is_blocked = |problems: &BTreeMap<Part, Problem>| {
                edited
                    .changed_parts(&self.project)
                    .iter()
                    .find_map(|part| problems.get(part).cloned())
            };
            if let Some(problem) =
                Some(self.unreadable()).filter(|problems| !problems.is_empty()).and_then(is_blocked)
            {
                return Err(EditRefused(problem));
            }
            self.history.record(label, std::mem::replace(&mut self.project, edited));
            self.revision += 1;
        }
        Ok(result)
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.project);
        self.revision += 1;
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.project);
        self.revision += 1;
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo_label()
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo_label()
    }

    /// The work of saving, to be run on any thread. `None` if the project has no place yet.
    pub fn save(&self) -> Option<SaveJob> {
        Some(SaveJob::in_place(self.project.clone(), self.location.clone()?, self.on_disk.clone()))
    }

    /// The work of saving the whole project into a folder that holds none.
    pub fn save_as(&self, folder: &Path) -> SaveJob {
        SaveJob::elsewhere(
            self.project.clone(),
            folder,
            self.location.clone(),
            self.on_disk.clone(),
        )
    }

    /// Takes note of a save that succeeded.
    pub fn saved(&mut self, saved: Saved) {
        (self.location, self.on_disk) = (Some(saved.location), saved.on_disk);
    }

    /// Takes in an image or sound that another program wrote.
    ///
    /// The new file replaces the old throughout the history, so that undoing a brush stroke and saving
    /// never writes old art over new. One that has an unsaved replacement here is left for the save to report.
    pub fn take_in(&mut self, AssetChange { kind, name, asset }: AssetChange) {
        let part = Part::File(kind, name.clone());
        let facts = FileFacts::of(&part, &asset.0);
        if self.on_disk.files.get(&part) == Some(&facts) || self.unsaved_parts().contains(&part) {
            return;
        }
        let old = assets(&mut self.on_disk.project, kind).shared(&name).cloned();
        for project in
            self.history.versions_mut().chain([&mut self.project, &mut self.on_disk.project])
        {
            let assets = assets(project, kind);
            if assets.shared(&name) == old.as_ref() {
                assets.insert_shared(name.clone(), asset.clone());
            }
        }
        self.on_disk.problems.remove(&part);
        self.on_disk.files.insert(part, facts);
        self.revision += 1;
    }
}

fn assets(project: &mut Project, kind: Kind) -> &mut Table<Asset> {
    match kind {
        Kind::Image => &mut project.images,
        Kind::Font => &mut project.fonts,
        _ => &mut project.sounds,
    }
}
