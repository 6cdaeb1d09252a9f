//! One conversation's tab.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{CentralPanel, Context, ScrollArea, Ui};
use tilesaga_analysis::{Code, Witness};
use tilesaga_project::{Conversation, Kind, Name, NodeId, Site};

use super::edits::Copied;
use super::graph::Graph;
use super::outline::Outline;
use super::preview::Preview;
use super::{entries, inspector};
use crate::Command;
use crate::command::Scope;
use crate::desk::Desk;
use crate::theme;
use crate::widgets::{command_button, segments, side_panel, toolbar};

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
}

impl DialogEditor {
    pub fn scope(&self) -> Scope {
        if self.shows_outline { Scope::Outline } else { Scope::Graph }
    }

    pub fn hint(&self) -> &'static str {
        if self.shows_outline {
            "Enter: new line · Tab: new response · Shift+Tab: response one level out · Ctrl+I: if · Ctrl+T: event · Ctrl+J: go to · Ctrl+R: speaker"
        } else {
            "Double-click to write · Drag from a port to link, or into space for a new node · Right-drag pans · Ctrl+wheel zooms"
        }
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
            desk.ask(crate::desk::Request::Run(Command::SwitchView));
        }
        let groups: [&[Command]; 3] = match self.shows_outline {
            false => [
                &[Command::NewNode, Command::NewEntryPoint, Command::NewNote, Command::GroupNodes],
                &[Command::ArrangeNodes, Command::ZoomToFit],
                &[Command::Preview],
            ],
            true => [
                &[Command::NewEntryPoint, Command::AddBranch, Command::JumpTo],
                &[Command::SetCondition, Command::AddEvent, Command::SetSpeaker],
                &[Command::Preview],
            ],
        };
        for group in groups {
            ui.separator();
            group.iter().for_each(|&command| command_button(ui, desk, command, false));
        }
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
                Side::Preview => revealed = self.preview.ui(ui, script),
            }
        });
        if let Some(node) = revealed {
            script.select_only(node.clone());
            self.graph.reveal(node.clone());
            self.outline.reveal(node);
        }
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
