//! Carries out commands, and what panels ask for.

use tilesaga_analysis::{Remedy, fix_all_overlaps, fix_overlap};
use tilesaga_project::{Kind, Name, Named, NodeId, Project, Site};
use tilesaga_sim::Schema;

use super::Editor;
use super::files::{Leaving, Purpose};
use super::prompts::Prompt;
use super::tabs::{Page, View};
use crate::Command;
use crate::desk::Request;
use crate::playtest::Playtest;

impl Editor {
    pub(super) fn can_run(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.document.undo_label().is_some(),
            Command::Redo => self.document.redo_label().is_some(),
            Command::Stop => self.tabs.has(&Page::Play),
            Command::Rename => self.tabs.subject().is_some(),
            Command::CloseTab | Command::NextTab | Command::PreviousTab => {
                self.tabs.page().is_some()
            }
            _ => command.scope().covers(self.tabs.scope()),
        }
    }

    pub(super) fn run(&mut self, command: Command) {
        if !self.can_run(command) {
            return;
        }
        self.notice.clear();
        self.document.end_gesture();
        match command {
            Command::NewProject => self.leave(Leaving::ForNew),
            Command::Open => self.ask_for_files(Purpose::Open),
            Command::OpenFile => self.ask_for_files(Purpose::OpenFile),
            Command::OpenSample => self.leave(Leaving::ForSample),
            Command::Quit => self.leave(Leaving::ForGood),
            Command::Save => self.save(None),
            Command::SaveAs => self.ask_for_files(Purpose::SaveAs(None)),
            Command::Import => self.ask_for_files(Purpose::Import),
            Command::ExportBundle => self.begin_export(),
            Command::ExportMap | Command::ResizeMap => {
                let Some(Page::Definition(Kind::Map, map)) = self.tabs.page().cloned() else {
                    return;
                };
                match command {
                    Command::ExportMap => self.ask_for_files(Purpose::ExportMap(map)),
                    _ => self.prompt = Prompt::resize(self.document.project(), map),
                }
            }
            Command::Undo => self.document.undo(),
            Command::Redo => self.document.redo(),
            Command::Rename => self.prompt = self.tabs.subject().map(Prompt::rename),
            Command::Palette => self.prompt = Some(Prompt::Palette(Default::default())),
            Command::ShowKeys => self.prompt = Some(Prompt::Keys),
            Command::CloseTab => self.tabs.close_current(),
            Command::NextTab => self.tabs.cycle(1),
            Command::PreviousTab => self.tabs.cycle(-1),
            Command::ToggleFindings => self.findings.is_open ^= true,
            Command::ToggleTheme => {
                let dark = self.context.theme() != egui::Theme::Dark;
                self.context.set_theme(egui::Theme::from_dark_mode(dark));
                self.preferences.dark = Some(dark);
                self.preferences.store();
            }
            Command::NewMap => self.grant(Request::Create(Kind::Map)),
            Command::NewConversation => self.grant(Request::Create(Kind::Conversation)),
            Command::NewEncounters => self.grant(Request::Create(Kind::Encounters)),
            Command::NewTileset => self.grant(Request::Create(Kind::Tileset)),
            Command::Find => {
                if let Some(View::Search(search)) = self.tabs.open(Page::Search) {
                    search.take_keyboard();
                }
            }
            Command::ShowWorld => _ = self.tabs.open(Page::World),
            Command::ShowCreatures => _ = self.tabs.open(Page::Table(Kind::Creature)),
            Command::ShowBrains => _ = self.tabs.open(Page::Table(Kind::Brain)),
            Command::ShowAttacks => _ = self.tabs.open(Page::Table(Kind::Attack)),
            Command::ShowEffects => _ = self.tabs.open(Page::Table(Kind::Effect)),
            Command::ShowItems => _ = self.tabs.open(Page::Table(Kind::Item)),
            Command::ShowShops => _ = self.tabs.open(Page::Table(Kind::Shop)),
            Command::ShowSpeakers => _ = self.tabs.open(Page::Table(Kind::Speaker)),
            Command::ShowFactions => _ = self.tabs.open(Page::Table(Kind::Faction)),
            Command::ShowTerrains => _ = self.tabs.open(Page::Table(Kind::Terrain)),
            Command::ShowButtons => _ = self.tabs.open(Page::Table(Kind::Button)),
            Command::ShowRoutines => _ = self.tabs.open(Page::Table(Kind::Routine)),
            Command::ShowTemplates => _ = self.tabs.open(Page::Table(Kind::Template)),
            Command::ShowFlags => _ = self.tabs.open(Page::Table(Kind::Flag)),
            Command::ShowSprites => _ = self.tabs.open(Page::Table(Kind::Sprite)),
            Command::ShowWords => _ = self.tabs.open(Page::Words),
            Command::ShowSettings => _ = self.tabs.open(Page::Settings),
            Command::Play => self.play(),
            Command::Stop => self.tabs.close(&Page::Play),
            Command::RunTests => self.run_tests(),
            _ => {
                let context = self.context.clone();
                let (mut desk, panels) = self.desk();
                panels.tabs.run(command, &context, &mut desk, panels.shared);
            }
        }
        self.document.end_gesture();
        self.catch_up();
    }

    pub(super) fn grant(&mut self, request: Request) {
        let project = &self.document.project().clone();
        match request {
            Request::Run(command) => self.run(command),
            Request::Notice(notice) => self.notice = notice,
            Request::Go(site, tile) => match self.document.unreadable().get(&site.part()) {
                Some(problem) => self.complain(
                    "This file cannot be read",
                    format!(
                        "{problem}\n\nIt is left as it is. Mend it, and open the project again."
                    ),
                ),
                None => self.tabs.go(project, &mut self.shared, &site, tile),
            },
            Request::Create(kind) if Kind::ASSETS.contains(&kind) => self.run(Command::Import),
            Request::Create(kind) => self.prompt = Some(Prompt::create(project, kind)),
            Request::Rename(named) => self.prompt = Some(Prompt::rename(named)),
            Request::Duplicate(kind, name) => {
                let (stem, extension) = name
                    .rsplit_once('.')
                    .filter(|_| !kind.extensions().is_empty())
                    .map_or((&*name, String::new()), |(stem, end)| (stem, format!(".{end}")));
                let copy = project.free_name(kind, &format!("{stem} copy{extension}"));
                self.edit("Duplicate", |project| project.duplicate(kind, &name, &copy));
                self.grant(Request::Go(Site::Definition(kind, copy), None));
            }
            Request::Delete(kind, name) => self.ask_to_delete(Named::Definition(kind, name)),
            Request::DeleteObject(map, object) => self.ask_to_delete(Named::Object { map, object }),
            Request::Preview(conversation, from, witness) => {
                if let Some(View::Conversation(editor)) =
                    self.tabs.open(Page::Definition(Kind::Conversation, conversation))
                {
                    editor.preview_under(from, &witness);
                }
            }
            Request::Fix(conversation, pair, remedy) => {
                self.fix(project.clone(), conversation, pair, remedy)
            }
        }
    }

    /// Makes an edit that is an undo step of its own.
    pub(super) fn edit(&mut self, label: &str, change: impl FnOnce(&mut Project)) {
        self.document.end_gesture();
        if let Err(refusal) = self.document.edit(label, change) {
            self.complain(label, refusal);
        }
        self.document.end_gesture();
        self.catch_up();
    }

    /// Deletes what nothing else uses, and otherwise shows the uses first.
    fn ask_to_delete(&mut self, named: Named) {
        let mut uses = self.document.project().uses_of(&named);
        let itself = match named.clone() {
            Named::Definition(kind, name) => Some(Site::Definition(kind, name)),
            Named::Object { map, object } => Some(Site::Object { map, object }),
            _ => None,
        };
        uses.retain(|site| Some(site) != itself.as_ref());
        match uses.is_empty() {
            true => self.delete(&named),
            false => self.prompt = Some(Prompt::Delete(named, uses)),
        }
    }

    pub(super) fn delete(&mut self, named: &Named) {
        let name = named.name();
        self.edit(&format!("Delete {name}"), |project| match named {
            Named::Definition(kind, _) => project.remove(*kind, name),
            Named::Object { map, .. } => {
                _ = project.maps.get_mut(map).map(|map| map.objects.remove(name))
            }
            _ => {}
        });
        self.notice = format!("Deleted {name}. Undo brings it back.");
    }

    fn fix(&mut self, project: Project, name: Name, pair: Option<[NodeId; 2]>, remedy: Remedy) {
        let Some(before) = project.conversations.shared(&name).cloned() else { return };
        let mut fixed = (*before).clone();
        let work = move || {
            let schema = Schema::of(&project);
            match &pair {
                Some([earlier, later]) => {
                    fix_overlap(&mut fixed, &schema, [earlier, later], remedy)
                }
                None => fix_all_overlaps(&mut fixed, &schema, remedy),
            }
            fixed
        };
        self.spawn("Fixing", false, work, move |editor, fixed| {
            if editor.document.project().conversations.shared(&name) == Some(&before) {
                editor.edit("Fix overlap", |project| project.conversations.insert(name, fixed));
            } else {
                editor.notice =
                    "The conversation changed while it was being fixed. Try again.".into();
            }
        });
    }

    fn play(&mut self) {
        self.context.memory_mut(|memory| memory.stop_text_input());
        match Playtest::new(self.document.project(), &self.art, self.surroundings.host.clone()) {
            Ok(playtest) => self.tabs.show(Page::Play, View::Play(Box::new(playtest))),
            Err(_) if self.document.project().is_story_only() => {
                self.complain("There is no map to play on", "Preview a conversation from its own tab, or make a map and place the start on it.");
            }
            Err(error) => self.complain("The game cannot start", error),
        }
    }

    fn run_tests(&mut self) {
        let (project, revision) = (self.document.project().clone(), self.document.revision());
        self.tabs.open(Page::Tests);
        self.spawn(
            "Replaying",
            false,
            move || tilesaga_tasks::run_tests(&project),
            move |editor, results| editor.shared.test_results = (revision, results),
        );
    }
}
