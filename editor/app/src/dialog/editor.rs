//! One conversation's tab.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{CentralPanel, Context, ScrollArea, Ui};
use tilesaga_analysis::{Code, Finding, Remedy, Witness};
use tilesaga_project::{Conversation, Kind, Name, NodeId, Site};

use super::edits::Copied;
use super::graph::Graph;
use super::outline::Outline;
use super::preview::Preview;
use super::stage::Stage;
use super::{entries, inspector};
use crate::Command;
use crate::command::Scope;
use crate::desk::{Desk, Request};
use crate::theme;
use crate::widgets::{command_button, preview_of, segments, side_panel, toolbar};

/// The conversation, as its views work on it.
pub(super) struct Script<'a, 'd> {
    pub desk: &'a mut Desk<'d>,
    pub name: &'a Name,
    pub conversation: Arc<Conversation>,
    /// The selected nodes, notes and groups.
    pub selection: &'a mut BTreeSet<NodeId>,
}

impl Script<'_, '_> {
    pub fn edit<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Conversation) -> T,
    ) -> Option<T> {
        let result = self
            .desk
            .edit(label, |project| project.conversations.get_mut(self.name).map(change))
            .flatten();
        self.conversation = self
            .desk
            .project()
            .conversations
            .shared(self.name)
            .unwrap_or(&self.conversation)
            .clone();
        result
    }

    pub fn select_only(&mut self, id: NodeId) {
        *self.selection = BTreeSet::from([id]);
    }

    /// What is selected, if that is one thing.
    pub fn only_selected(&self) -> Option<NodeId> {
        self.selection.first().filter(|_| self.selection.len() == 1).cloned()
    }

    pub fn site(&self, node: &NodeId) -> Site {
        Site::Node { conversation: self.name.clone(), node: node.clone() }
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.desk.checked.at(&Site::Definition(Kind::Conversation, self.name.clone()))
    }

    fn toggle_otherwise(&mut self) {
        let Some(id) =
            self.only_selected().filter(|id| self.conversation.entry_points.contains(id))
        else {
            return self.desk.notice("Only an entry point can be marked “otherwise”.");
        };
        self.edit("Change an entry point", |conversation| {
            conversation.nodes.get_mut(&id).map(|node| node.otherwise ^= true)
        });
    }

    /// Previews a witness of the selected node, or else the conversation's first.
    fn preview_witness(&mut self) {
        let own = self
            .only_selected()
            .and_then(|id| self.desk.checked.at(&self.site(&id)).find_map(preview_of));
        match own.or_else(|| self.findings().find_map(preview_of)) {
            Some(request) => self.desk.ask(request),
            None => self.desk.notice("No finding of this conversation has a witness."),
        }
    }

    fn go_to_next_finding(&mut self) {
        let mut seen = BTreeSet::new();
        let nodes = self.findings().flat_map(|finding| &finding.nodes);
        let nodes: Vec<_> =
            nodes.filter(|id| self.conversation.nodes.contains(*id) && seen.insert(*id)).collect();
        let after = nodes.iter().position(|id| self.selection.contains(*id)).map_or(0, |at| at + 1);
        match nodes.get(after).or(nodes.first()).map(|id| self.site(id)) {
            Some(site) => self.desk.go(site),
            None => self.desk.notice("No node of this conversation has a finding."),
        }
    }

    fn fix_overlaps(&mut self, remedy: Remedy) {
        if self.findings().any(|finding| finding.code == Code::EntryOverlap) {
            self.desk.ask(Request::Fix(self.name.clone(), None, remedy));
        } else {
            self.desk.notice("No two entry points of this conversation overlap.");
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Side {
    #[default]
    Node,
    Entries,
    Preview,
}

#[derive(Default)]
pub struct DialogEditor {
    shows_outline: bool,
    side: Side,
    selection: BTreeSet<NodeId>,
    graph: Graph,
    outline: Outline,
    preview: Preview,
    stage: Stage,
    /// Whether a control of the side panel had the keyboard in the last frame.
    side_has_keyboard: bool,
    side_wants_keyboard: bool,
}

impl DialogEditor {
    pub fn scope(&self) -> Scope {
        match self.shows_outline {
            // The game's keys must not edit: Backspace skips a scene, and deletes nodes.
            _ if self.stage.has_keyboard() => Scope::Conversation,
            true => Scope::Outline,
            false => Scope::Graph,
        }
    }

    pub fn hint(&self) -> &'static str {
        if self.shows_outline {
            "Enter: new line · Tab: new response · Shift+Tab: response one level out · Ctrl+I: if · Ctrl+T: events · Ctrl+J: link · Ctrl+R: speaker"
        } else {
            "Double-click to write · Drag from a port to link, or into space for a new node · Right-drag pans · Ctrl+wheel zooms"
        }
    }

    /// The game in which the conversation is being previewed on a map.
    pub fn rehearsal(&self) -> Option<&tilesaga_sim::Game> {
        self.stage.player().map(tilesaga_player::Player::game)
    }

    pub fn reveal(&mut self, node: NodeId) {
        self.selection = BTreeSet::from([node.clone()]);
        self.graph.reveal(node.clone());
        self.outline.reveal(node);
        if self.side == Side::Entries {
            self.side = Side::Node;
        }
    }

    pub fn preview_under(&mut self, from: Option<NodeId>, witness: &Witness) {
        (self.side, self.preview) = (Side::Preview, Preview::under(from, witness));
    }

    pub fn run(
        &mut self,
        command: Command,
        context: &Context,
        desk: &mut Desk<'_>,
        name: &Name,
        copied: &mut Copied,
    ) {
        let Some(conversation) = desk.project().conversations.shared(name).cloned() else { return };
        let script = &mut Script { desk, name, conversation, selection: &mut self.selection };
        match command {
            Command::SwitchView => {
                self.shows_outline ^= true;
                context.memory_mut(|memory| memory.stop_text_input());
                self.outline.take_keyboard();
                if let Some(node) = script.only_selected() {
                    self.graph.reveal(node.clone());
                    self.outline.reveal(node);
                }
            }
            Command::Preview => {
                self.preview.restart_from(
                    script.only_selected().filter(|id| script.conversation.nodes.contains(id)),
                );
                self.side = Side::Preview;
            }
            Command::PreviewFromStart => {
                self.preview.restart_from(None);
                self.side = Side::Preview;
            }
            Command::ToggleStage => self.stage.is_open ^= true,
            Command::ToSidePanel => {
                context.memory_mut(|memory| memory.stop_text_input());
                match self.side_has_keyboard {
                    true => self.outline.take_keyboard(),
                    false => self.side_wants_keyboard = true,
                }
            }
            Command::ToggleOtherwise => script.toggle_otherwise(),
            Command::PreviewWitness => script.preview_witness(),
            Command::NextFinding => script.go_to_next_finding(),
            Command::FixByOtherwise => script.fix_overlaps(Remedy::Otherwise),
            Command::FixByConditions => script.fix_overlaps(Remedy::AddCondition),
            _ if self.shows_outline => self.outline.run(command, script, &mut self.graph),
            _ => self.graph.run(command, context, script, copied),
        }
    }

    fn toolbar(&self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let mut shows_outline = self.shows_outline;
        for (is_outline, label) in [(false, "Graph"), (true, "Outline")] {
            ui.selectable_value(&mut shows_outline, is_outline, label)
                .on_hover_text(Command::SwitchView.hint(ui.ctx()));
        }
        if shows_outline != self.shows_outline {
            desk.ask(Request::Run(Command::SwitchView));
        }
        let groups: &[&[Command]] = match self.shows_outline {
            false => &[
                &[Command::NewNode, Command::NewEntryPoint, Command::NewNote, Command::GroupNodes],
                &[Command::SetCondition, Command::AddEvent, Command::SetSpeaker],
                &[Command::ArrangeNodes, Command::ZoomToFit],
                &[Command::Preview],
            ],
            true => &[
                &[Command::NewEntryPoint, Command::AddBranch, Command::JumpTo, Command::RemoveRow],
                &[Command::SetCondition, Command::AddEvent, Command::SetSpeaker],
                &[Command::Preview],
            ],
        };
        for group in groups {
            ui.separator();
            group.iter().for_each(|&command| command_button(ui, desk, command, false));
        }
        command_button(ui, desk, Command::ToggleStage, self.stage.is_open);
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, has_keyboard: bool) {
        let Some(conversation) = desk.project().conversations.shared(name).cloned() else { return };
        toolbar(ui, |ui| self.toolbar(ui, desk));
        let whole = Site::Definition(Kind::Conversation, name.clone());
        let overlaps = desk
            .checked
            .at(&whole)
            .take(10_000)
            .filter(|finding| finding.code == Code::EntryOverlap)
            .count();
        let script = &mut Script { desk, name, conversation, selection: &mut self.selection };
        let mut revealed = None;
        side_panel(ui, |ui| {
            let focused =
                ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
            self.side_has_keyboard = focused
                .is_some_and(|control| ui.max_rect().x_range().contains(control.rect.center().x));
            if std::mem::take(&mut self.side_wants_keyboard) {
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next));
            }
            let entries = if overlaps > 0 {
                format!("Entry points ({overlaps})")
            } else {
                "Entry points".into()
            };
            segments(
                ui,
                &mut self.side,
                &[(Side::Node, "Node"), (Side::Entries, &entries), (Side::Preview, "Preview")],
            );
            ui.separator();
            let area = ScrollArea::vertical().id_salt(self.side as u8).auto_shrink(false);
            match self.side {
                Side::Node => _ = area.show(ui, |ui| inspector::ui(ui, script)),
                Side::Entries => revealed = area.show(ui, |ui| entries::ui(ui, script)).inner,
                Side::Preview => {
                    revealed = self.preview.ui(ui, script, has_keyboard, self.stage.is_open)
                }
            }
        });
        if let Some(node) = revealed {
            script.select_only(node.clone());
            self.graph.reveal(node.clone());
            self.outline.reveal(node);
        }
        if let Some(node) = self.preview.newly_reached() {
            self.graph.reveal(node);
        }
        // Enter takes the keyboard from the field that it confirms, and must not begin a line as well.
        let is_confirming =
            self.side_has_keyboard && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let has_keyboard = has_keyboard && !is_confirming;
        self.stage.ui(ui, script.desk, name, &mut self.preview, has_keyboard);
        let has_keyboard = has_keyboard && !self.stage.has_keyboard();
        let spoken = self.preview.current().filter(|_| self.side == Side::Preview);
        match self.shows_outline {
            true => CentralPanel::default()
                .frame(theme::panel(ui).fill(theme::colours(ui).field))
                .show(ui, |ui| self.outline.ui(ui, script, &mut self.graph, has_keyboard)),
            false => CentralPanel::default()
                .frame(theme::canvas(ui))
                .show(ui, |ui| self.graph.ui(ui, script, spoken, has_keyboard)),
        };
    }
}
