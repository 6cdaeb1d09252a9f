//! Opening, saving, importing and exporting.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use tilesaga_analysis::{Finding, Severity};
use tilesaga_document::{Document, SaveJob, Watcher};
use tilesaga_project::files::{Location, Part};
use tilesaga_project::{Kind, Name, Site};
use tilesaga_tasks::{ExportError, Import, export_bundle, export_map, new_from};

use super::Editor;
use super::checking::Checking;
use super::prompts::Prompt;
use super::tabs::{Shared, Tabs};
use crate::desk::Request;

const SAVING: &str = "Saving";

/// What a file dialog should ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileQuestion {
    Folder { title: &'static str },
    Files { title: &'static str, extensions: Vec<&'static str> },
    NewFile { title: &'static str, name: String },
}

impl FileQuestion {
    pub fn title(&self) -> &'static str {
        let (Self::Folder { title } | Self::Files { title, .. } | Self::NewFile { title, .. }) =
            self;
        title
    }
}

pub fn native_dialog(question: &FileQuestion) -> Option<Vec<PathBuf>> {
    let (dialog, opened) = (rfd::FileDialog::new().set_title(question.title()), Instant::now());
    let paths = match question {
        FileQuestion::Folder { .. } => Vec::from_iter(dialog.pick_folder()),
        FileQuestion::Files { extensions, .. } => {
            dialog.add_filter(extensions.join(", "), extensions).pick_files().unwrap_or_default()
        }
        FileQuestion::NewFile { name, .. } => {
            Vec::from_iter(dialog.set_file_name(name).save_file())
        }
    };
    // On a Linux desktop without a portal or zenity, rfd answers as if cancelled, but sooner than anyone could.
    Some(paths).filter(|paths| !paths.is_empty() || opened.elapsed() > Duration::from_millis(400))
}

/// Why the open project is about to be closed.
#[derive(Clone, Debug)]
pub enum Leaving {
    ForNew,
    ForSample,
    For(PathBuf),
    ForGood,
}

#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    OpenFile,
    /// With what to do once it is saved.
    SaveAs(Option<Leaving>),
    Import,
    ExportBundle,
    ExportMap(Name),
}

impl Editor {
    pub(super) fn complain(&mut self, title: &str, message: impl ToString) {
        self.prompt = Some(Prompt::Message(title.into(), message.to_string()));
    }

    /// Whether a job needs the project to stay as it is.
    pub(super) fn is_blocked(&self) -> bool {
        self.jobs.iter().any(|job| job.is_exclusive)
    }

    pub(super) fn ask_for_files(&mut self, purpose: Purpose) {
        let question = match &purpose {
            Purpose::Open => FileQuestion::Folder { title: "Open a project's folder" },
            Purpose::OpenFile => {
                FileQuestion::Files { title: "Open a conversation file", extensions: vec!["plist"] }
            }
            Purpose::SaveAs(_) => FileQuestion::Folder { title: "Choose a folder for the project" },
            Purpose::Import => FileQuestion::Files {
                title: "Import conversations, images, fonts and sounds",
                extensions: Import::extensions(),
            },
            Purpose::ExportBundle => FileQuestion::NewFile {
                title: "Export the game",
                name: format!("{}.bundle", self.file_stem()),
            },
            Purpose::ExportMap(map) => FileQuestion::NewFile {
                title: "Export the map as a picture",
                name: format!("{map}.png"),
            },
        };
        let (dialog, title) = (self.surroundings.file_dialog.clone(), question.title());
        self.spawn(
            title,
            true,
            move || dialog(&question),
            move |editor, paths| match paths {
                Some(paths) => editor.use_files(purpose, paths),
                None => editor.prompt = Some(Prompt::Path(title, purpose, String::new())),
            },
        );
    }

    /// The project's title, as far as it can be a file's name.
    fn file_stem(&self) -> String {
        self.project_title()
            .replace(|letter: char| !letter.is_alphanumeric() && !" -_'".contains(letter), "-")
            .trim()
            .into()
    }

    pub(super) fn use_files(&mut self, purpose: Purpose, paths: Vec<PathBuf>) {
        let Some(path) = paths.first().cloned() else { return };
        let project = self.document.project().clone();
        match purpose {
            Purpose::Open | Purpose::OpenFile => self.leave(Leaving::For(path)),
            Purpose::Import => self.import(paths),
            Purpose::SaveAs(_) if self.is_saving() => {
                self.after_saving = Some(Box::new(|editor| editor.use_files(purpose, paths)))
            }
            Purpose::SaveAs(then) => {
                // Someone who picks Documents wants a folder in it, not a dozen files strewn about.
                let is_shown = |entry: &std::fs::DirEntry| {
                    !entry.file_name().to_string_lossy().starts_with('.')
                };
                let holds_other_things = std::fs::read_dir(&path)
                    .is_ok_and(|entries| entries.flatten().any(|entry| is_shown(&entry)))
                    && Location::find(&path).is_err();
                let folder = if holds_other_things { path.join(self.file_stem()) } else { path };
                self.run_save(self.document.save_as(&folder), then);
            }
            Purpose::ExportMap(map) => {
                let path =
                    if path.extension().is_none() { path.with_extension("png") } else { path };
                self.spawn(
                    "Exporting",
                    false,
                    move || {
                        export_map(&project, &map, &path).map(|()| path).map_err(ExportError::from)
                    },
                    Self::exported,
                );
            }
            Purpose::ExportBundle => match self.document.unreadable().values().next().cloned() {
                Some(problem) => self.exported(Err(problem.into())),
                None => self.spawn(
                    "Exporting",
                    false,
                    move || export_bundle(&project, &path).map(|()| path),
                    Self::exported,
                ),
            },
        }
    }

    fn exported(&mut self, result: Result<PathBuf, ExportError>) {
        match result {
            Ok(path) => self.notice = format!("Exported to {}.", path.display()),
            Err(ExportError::HasErrors(errors)) => {
                self.findings.is_open = true;
                let message = match errors.len() {
                    1 => "The project has an error. Click it under Findings to go to it.".into(),
                    count => format!(
                        "The project has {count} errors. Click each under Findings to go to it."
                    ),
                };
                self.complain("Nothing was exported", message);
            }
            Err(error) => self.complain("Nothing was exported", error),
        }
    }

    /// Asks where to put the bundle, unless it is already known that it would be refused.
    pub(super) fn begin_export(&mut self) {
        // A broken asset matters only if the game uses it, which the export finds out.
        let stops_it = |finding: &&Finding| {
            finding.severity() == Severity::Error
                && !matches!(finding.site, Site::Definition(kind, _) if Kind::ASSETS.contains(&kind))
        };
        let errors: Vec<_> = self.report().findings.iter().filter(stops_it).cloned().collect();
        match errors.is_empty() || self.checking.is_behind(&self.document) {
            true => self.ask_for_files(Purpose::ExportBundle),
            false => self.exported(Err(ExportError::HasErrors(errors))),
        }
    }

    pub(super) fn import(&mut self, files: Vec<PathBuf>) {
        let project = self.document.project().clone();
        self.spawn(
            "Importing",
            true,
            move || Import::read(&project, &files),
            |editor, import| match import {
                Ok(import) => {
                    editor.edit("Import", |project| import.add_to(project));
                    editor.notice = format!(
                        "Imported {}.",
                        import
                            .parts
                            .iter()
                            .map(|(_, name)| name.as_str())
                            .collect::<Vec<_>>()
                            .join(", ")
                    );
                    editor.requests.extend(import.parts.last().map(|(kind, name)| {
                        Request::Go(Site::Definition(*kind, name.clone()), None)
                    }));
                }
                Err(problem) => editor.complain("Nothing was imported", problem),
            },
        );
    }

    /// Saves, after asking whatever needs to be asked.
    pub(super) fn save(&mut self, then: Option<Leaving>) {
        match self.document.comments_at_risk() {
            parts if parts.is_empty() => self.save_now(then),
            parts => {
                self.prompt = Some(Prompt::Comments(
                    parts.iter().map(|part| self.document.file_name(part)).collect(),
                    then,
                ))
            }
        }
    }

    pub(super) fn save_now(&mut self, then: Option<Leaving>) {
        if self.is_saving() {
            return self.after_saving = Some(Box::new(|editor| editor.save_now(then)));
        }
        match self.document.save() {
            Some(job) => self.run_save(job, then),
            None => self.ask_for_files(Purpose::SaveAs(then)),
        }
    }

    fn run_save(&mut self, job: SaveJob, then: Option<Leaving>) {
        self.spawn(
            SAVING,
            then.is_some(),
            || job.run(),
            |editor, saved| match saved {
                Ok(saved) => {
                    editor.document.saved(saved);
                    editor.settle_in();
                    editor.notice = format!(
                        "Saved to {}.",
                        editor
                            .document
                            .location()
                            .map(|location| location.path().display().to_string())
                            .unwrap_or_default()
                    );
                    then.into_iter().for_each(|leaving| editor.leave(leaving));
                    editor.after_saving.take().into_iter().for_each(|next| next(editor));
                }
                Err(error) => {
                    (editor.prompt, editor.after_saving) =
                        (Some(Prompt::SaveFailed(error.to_string())), None)
                }
            },
        );
    }

    /// Editing goes on during a save, but another save, or leaving, waits for it.
    fn is_saving(&self) -> bool {
        self.jobs.iter().any(|job| job.label == SAVING)
    }

    /// Closes the project, after asking about unsaved edits.
    pub(super) fn leave(&mut self, leaving: Leaving) {
        if self.is_saving() {
            self.after_saving = Some(Box::new(|editor| editor.leave(leaving)));
        } else if self.is_unsaved() {
            self.prompt = Some(Prompt::Unsaved(leaving));
        } else {
            self.leave_now(leaving);
        }
    }

    pub(super) fn leave_now(&mut self, leaving: Leaving) {
        match leaving {
            Leaving::ForNew => {
                self.adopt(Document::unsaved(new_from(self.samples.starter.clone())), None)
            }
            Leaving::ForSample => self.adopt(Document::unsaved(self.samples.sample.clone()), None),
            Leaving::For(path) => self.spawn(
                "Opening",
                true,
                move || Document::open(&path),
                |editor, opened| match opened {
                    Ok((document, part)) => editor.adopt(document, part),
                    Err(problem) => editor.complain("The project cannot be opened", problem),
                },
            ),
            Leaving::ForGood => {
                self.may_close = true;
                self.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    fn adopt(&mut self, document: Document, part: Option<Part>) {
        (self.document, self.tabs, self.shared) = (document, Tabs::default(), Shared::default());
        self.checking = Checking::new(&self.context);
        self.jobs.clear();
        self.notice.clear();
        self.settle_in();
        let project = self.document.project();
        let start = project
            .settings
            .start
            .as_ref()
            .map(|start| (Kind::Map, start.map.clone()))
            .filter(|(kind, name)| project.has(*kind, name));
        let first = || {
            [Kind::Map, Kind::Conversation]
                .into_iter()
                .find_map(|kind| Some((kind, project.names(kind).into_iter().next()?)))
        };
        let shown = if let Some(Part::File(kind, name)) = part {
            Some((kind, name))
        } else {
            start.or_else(first)
        };
        if let Some((kind, name)) = shown {
            self.grant(Request::Go(Site::Definition(kind, name), None));
        }
        self.findings.is_open |= !self.document.unreadable().is_empty();
    }

    /// Takes note of where the project is.
    fn settle_in(&mut self) {
        let context = self.context.clone();
        self.watcher = match self.document.location() {
            Some(Location::Folder(root)) => {
                Watcher::new(root, move || context.request_repaint()).ok()
            }
            _ => None,
        };
        if let Some(location) = self.document.location() {
            self.preferences.remember(location.path());
        }
        self.seen = None;
        self.catch_up();
    }
}
