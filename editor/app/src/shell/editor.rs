//! The editor's state, and one frame of it.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{CentralPanel, Context, Frame, Panel, Theme, Ui, ViewportCommand};
use tilesaga_analysis::Report;
use tilesaga_document::{Document, Watcher};
use tilesaga_player::Host;
use tilesaga_player::canvas::{Camera, Textures};
use tilesaga_project::Project;
use tilesaga_scene::Art;
use tilesaga_sim::Game;

use super::checking::Checking;
use super::files::{FileQuestion, Leaving, native_dialog};
use super::findings::FindingsPanel;
use super::jobs::{Finish, Job};
use super::keys::{self, HeldBack};
use super::preferences::Preferences;
use super::prompts::Prompt;
use super::tabs::{Shared, Tabs, View};
use super::tree::Tree;
use crate::desk::{Desk, Request};
use crate::{Command, theme};

/// The projects that are built in.
#[derive(Clone)]
pub struct Samples {
    pub starter: Project,
    pub sample: Project,
}

/// Gives the paths that were chosen, none if the user cancelled, or `None` if no dialog can be shown.
pub type FileDialog = dyn Fn(&FileQuestion) -> Option<Vec<PathBuf>> + Send + Sync;

/// What the editor needs from the machine that it runs on.
pub struct Surroundings {
    pub preferences: Option<PathBuf>,
    pub file_dialog: Arc<FileDialog>,
    /// For the Play tab, and its speaker for the page of a sound.
    pub host: Host,
}

impl Surroundings {
    pub fn desktop() -> Self {
        let folders = directories::ProjectDirs::from("", "", "Tilesaga");
        Self {
            preferences: folders.map(|folders| folders.config_dir().join("preferences.json")),
            file_dialog: Arc::new(native_dialog),
            host: Host::playtest(),
        }
    }
}

pub struct Editor {
    pub(super) context: Context,
    pub(super) samples: Samples,
    pub(super) surroundings: Surroundings,
    pub(super) preferences: Preferences,
    pub(super) document: Document,
    pub(super) watcher: Option<Watcher>,
    pub(super) checking: Checking,
    pub(super) art: Art,
    textures: Textures,
    pub(super) tabs: Tabs,
    pub(super) shared: Shared,
    tree: Tree,
    pub(super) findings: FindingsPanel,
    pub(super) prompt: Option<Prompt>,
    pub(super) jobs: Vec<Job>,
    pub(super) after_saving: Option<Finish>,
    pub(super) requests: Vec<Request>,
    pub(super) notice: String,
    pub(super) held_back: HeldBack,
    pub(super) may_close: bool,
    /// Whether the last frame showed a menu or another popup, to which plain keys then belong.
    has_popup: bool,
    /// The revision that the panels have caught up with, and whether it had unsaved edits.
    pub(super) seen: Option<(u64, bool)>,
    title: String,
}

impl Editor {
    /// Opens `path`, or else the last project, or else the sample.
    pub fn new(
        context: &Context,
        samples: Samples,
        surroundings: Surroundings,
        path: Option<PathBuf>,
    ) -> Self {
        let preferences = Preferences::load(surroundings.preferences.clone());
        if let Some(dark) = preferences.dark {
            context.set_theme(Theme::from_dark_mode(dark));
        }
        let path = path.or(preferences.recent.first().filter(|last| last.exists()).cloned());
        let mut editor = Self {
            context: context.clone(),
            samples,
            surroundings,
            preferences,
            document: Document::default(),
            watcher: None,
            checking: Checking::new(context),
            art: Art::default(),
            textures: Textures::default(),
            tabs: Tabs::default(),
            shared: Shared::default(),
            tree: Tree::default(),
            findings: FindingsPanel::default(),
            prompt: None,
            jobs: Vec::new(),
            after_saving: None,
            requests: Vec::new(),
            notice: String::new(),
            held_back: HeldBack::default(),
            may_close: false,
            has_popup: false,
            seen: None,
            title: String::new(),
        };
        editor.leave_now(path.map_or(Leaving::ForSample, Leaving::For));
        editor
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The latest findings.
    pub fn report(&self) -> &Report {
        &self.checking.checked.report
    }

    /// The game that is being played or previewed, if its tab is showing.
    pub fn game(&self) -> Option<&Game> {
        match self.tabs.view()? {
            View::Play(playtest) => Some(playtest.player.game()),
            View::Conversation(editor) => editor.rehearsal(),
            _ => None,
        }
    }

    /// Where the showing map lies on the screen, in the painter or in play.
    pub fn camera(&self) -> Option<Camera> {
        match self.tabs.view()? {
            View::Map(editor) => editor.camera(),
            View::Play(playtest) => playtest.player.camera(),
            _ => None,
        }
    }

    /// Whether anything is still going on in the background.
    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty() || self.checking.is_behind(&self.document)
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.seen.is_some_and(|(_, is_unsaved)| is_unsaved)
    }

    /// Splits the editor into what a panel works with and the panels themselves.
    pub(super) fn desk(&mut self) -> (Desk<'_>, Panels<'_>) {
        let Self {
            surroundings,
            document,
            checking,
            art,
            textures,
            requests,
            tabs,
            shared,
            tree,
            findings,
            ..
        } = self;
        (
            Desk {
                document,
                checked: &checking.checked,
                art,
                textures,
                speaker: surroundings.host.speaker.as_ref(),
                requests,
            },
            Panels { tabs, shared, tree, findings },
        )
    }

    /// Brings all that is derived from the project up to date.
    pub(super) fn catch_up(&mut self) {
        if self.seen.is_some_and(|(revision, _)| revision == self.document.revision()) {
            return;
        }
        self.seen = Some((self.document.revision(), !self.document.unsaved_parts().is_empty()));
        let project = self.document.project();
        self.art.follow(project);
        self.tabs.follow(project);
        let title = format!(
            "{}{} – Tilesaga",
            if self.is_unsaved() { "• " } else { "" },
            self.project_title()
        );
        if title != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.context.request_repaint();
    }

    pub(super) fn project_title(&self) -> String {
        let folder = self.document.location().and_then(|location| location.path().file_name());
        match &self.document.project().settings.title {
            title if title.is_empty() => {
                folder.map_or("Untitled".into(), |name| name.to_string_lossy().into())
            }
            title => title.clone(),
        }
    }

    fn read_input(&mut self, ui: &Ui) {
        if ui.input(keys::begins_gesture) {
            self.document.end_gesture();
        }
        if ui.input(|input| input.viewport().close_requested()) && !self.may_close {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave(Leaving::ForGood);
        }
        if self.prompt.is_some() || self.is_blocked() {
            return;
        }
        let dropped: Vec<_> = ui.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()
        });
        if !dropped.is_empty() {
            self.import(dropped);
        }
        let (scope, is_typing) =
            (self.tabs.scope(), ui.ctx().text_edit_focused() || self.has_popup);
        let mut commands = Vec::new();
        ui.input_mut(|input| {
            input.events.retain(|event| {
                Command::asked_by(event, scope, is_typing)
                    .map(|command| commands.push(command))
                    .is_none()
            })
        });
        for command in commands {
            self.run(command);
            // The letter of a shortcut must not be typed into a field that the command opens.
            ui.input_mut(|input| {
                input.events.retain(|event| is_typing || !matches!(event, egui::Event::Text(_)))
            });
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        self.finish_jobs();
        for change in self.watcher.iter().flat_map(Watcher::changes) {
            self.document.take_in(change);
        }
        self.checking.listen();
        self.catch_up();
        self.read_input(ui);

        Panel::top("menus").frame(theme::bar(ui)).show(ui, |ui| self.menu_bar(ui));
        Panel::bottom("status").frame(theme::bar(ui)).show(ui, |ui| self.status_bar(ui));
        let has_keyboard = self.prompt.is_none() && !self.is_blocked();
        let (mut desk, Panels { tabs, shared, tree, findings }) = self.desk();
        Panel::left("tree")
            .frame(theme::panel(ui).inner_margin(6))
            .default_size(200.0)
            .size_range(150.0..=420.0)
            .show(ui, |ui| tree.ui(ui, &mut desk, tabs));
        findings.ui(ui, &mut desk);
        CentralPanel::default()
            .frame(Frame::new())
            .show(ui, |ui| tabs.ui(ui, &mut desk, shared, has_keyboard));
        self.show_prompt(ui);
        self.has_popup = ui.ctx().any_popup_open();

        for request in std::mem::take(&mut self.requests) {
            self.grant(request);
            ui.ctx().request_repaint();
        }
        if ui.input(keys::ends_gesture) {
            self.document.end_gesture();
        }
        self.catch_up();
        // A stroke is checked when it ends, so that the checker never competes with the brush.
        if !ui.input(|input| input.pointer.primary_down()) {
            self.checking.ask(&self.document);
        }
    }
}

pub(super) struct Panels<'a> {
    pub tabs: &'a mut Tabs,
    pub shared: &'a mut Shared,
    tree: &'a mut Tree,
    findings: &'a mut FindingsPanel,
}
