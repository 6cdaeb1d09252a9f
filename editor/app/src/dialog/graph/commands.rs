//! The graph's commands and context menu.

use egui::{Button, Context, Pos2, Rect, Response, Ui, vec2};
use lucide_icons::Icon;
use tilesaga_project::{Exit, NodeId, Point, Sticky};

use super::Graph;
use super::arranging::frame_around;
use super::board::point;
use super::gestures::Hit;
use super::writing::{Field, Writing};
use crate::Command;
use crate::desk::Request;
use crate::dialog::asides::Aside;
use crate::dialog::editor::Script;
use crate::dialog::edits::{Copied, add_branch, add_entry_point, insert_after, remove, set_target};
use crate::widgets::icon;

impl Graph {
    /// Under the pointer if that is in view, or else in the middle.
    fn here(&self) -> Pos2 {
        self.pointer
            .filter(|at| self.viewport.visible().contains(*at))
            .unwrap_or(self.viewport.centre - vec2(120.0, 40.0))
    }

    fn selected_extent(&self, script: &Script<'_, '_>) -> Rect {
        self.everything(script)
            .filter(|(id, _)| script.selection.contains(*id))
            .fold(Rect::NOTHING, |all, (_, rect)| all.union(rect))
    }

    fn add_sticky(&mut self, script: &mut Script<'_, '_>, is_group: bool, rect: Rect) {
        let (id, text) = (NodeId::random(), if is_group { "Group" } else { "" });
        let sticky = Sticky {
            text: text.into(),
            position: point(rect.min),
            size: point(rect.size().to_pos2()),
            ..Sticky::default()
        };
        script.edit(if is_group { "Group nodes" } else { "New note" }, |conversation| {
            self.board.pin(conversation);
            if is_group { &mut conversation.groups } else { &mut conversation.notes }
                .insert(id.clone(), sticky);
        });
        self.begin_writing(script, id, Field::Sticky);
    }

    /// Types beside the response that is being written, or else beside the selected node's line.
    fn annotate(&mut self, command: Command, script: &mut Script<'_, '_>) {
        let Some(id) = script.only_selected().filter(|id| script.conversation.nodes.contains(id))
        else {
            return script.desk.notice("Select one node first.");
        };
        let (aside, exit) = match Aside::asked_by(command) {
            Some(aside) => (aside, self.writing.as_ref().and_then(Writing::exit)),
            None => (
                Aside::Condition,
                script
                    .edit("New branch", |conversation| {
                        conversation.nodes.get_mut(&id).map(add_branch)
                    })
                    .flatten(),
            ),
        };
        match aside.refusal(&script.conversation, &id, exit) {
            Some(refusal) => script.desk.notice(refusal),
            None => self.begin_writing(script, id, Field::Aside(aside, exit)),
        }
    }

    pub fn run(
        &mut self,
        command: Command,
        context: &Context,
        script: &mut Script<'_, '_>,
        copied: &mut Copied,
    ) {
        self.board.follow(&script.conversation);
        let is_dragging = self.drag.take().is_some();
        let needs_selection =
            matches!(command, Command::Copy | Command::Cut | Command::Delete | Command::GroupNodes);
        if needs_selection && !self.selected_extent(script).is_finite() {
            return script.desk.notice("Select some nodes first.");
        }
        match command {
            _ if self.viewport.run(command, self.board.extent, 1.0) => {}
            Command::NewNode => self.add_node(script, self.board.room_at(self.here()), |_, _| ()),
            Command::NewEntryPoint => {
                let last =
                    script.conversation.entry_points.last().and_then(|id| self.board.card(id));
                let position = last
                    .map_or(self.board.room_after(None), |card| self.board.room_at(card.rect.min));
                let added = script.edit("New entry point", |conversation| {
                    self.board.pin(conversation);
                    add_entry_point(conversation, Some(position))
                });
                added.into_iter().for_each(|id| self.begin_writing(script, id, Field::Line));
            }
            Command::SetCondition
            | Command::AddEvent
            | Command::SetSpeaker
            | Command::AddBranch => self.annotate(command, script),
            Command::NewNote => {
                self.add_sticky(script, false, Rect::from_min_size(self.here(), vec2(220.0, 100.0)))
            }
            Command::GroupNodes => {
                self.add_sticky(script, true, frame_around(self.selected_extent(script)))
            }
            Command::ArrangeNodes => self.arrange(script),
            Command::SelectAll => {
                *script.selection = self.everything(script).map(|(id, _)| id.clone()).collect()
            }
            Command::SelectNone if !is_dragging => script.selection.clear(),
            Command::Paste if copied.is_empty() => script.desk.notice("Copy some nodes first."),
            Command::Paste => {
                let name = script.name;
                let pasted = script.edit("Paste", |conversation| {
                    self.board.pin(conversation);
                    copied.paste(name, conversation, point(self.here()))
                });
                *script.selection = pasted.unwrap_or_default();
                self.pointer = Some(self.here() + vec2(24.0, 24.0));
            }
            _ => {}
        }
        if matches!(command, Command::Copy | Command::Cut) {
            *copied = Copied::of(script.name, &script.conversation, script.selection, |id| {
                self.board.card(id).map(|card| point(card.rect.min))
            });
            context.copy_text(copied.as_text());
        }
        if matches!(command, Command::Delete | Command::Cut) {
            let gone = std::mem::take(script.selection);
            script.edit(command.label(), |conversation| {
                self.board.pin(conversation);
                remove(conversation, &gone, None);
            });
        }
    }

    fn exit_menu(&mut self, ui: &mut Ui, script: &mut Script<'_, '_>, id: &NodeId, exit: Exit) {
        let is_linked = script
            .conversation
            .nodes
            .get(id)
            .is_some_and(|node| node.links().any(|(each, _)| each == exit));
        if item(ui, Icon::BetweenVerticalStart, "Insert a node here") {
            let position: Point = self.board.room_after(Some(id));
            let added = script.edit("New node", |conversation| {
                self.board.pin(conversation);
                insert_after(conversation, id, Some(exit), Some(position))
            });
            added.flatten().into_iter().for_each(|id| self.begin_writing(script, id, Field::Line));
        }
        if is_linked && item(ui, Icon::Unlink, "Unlink") {
            script.edit("Unlink", |conversation| set_target(conversation, id, exit, None));
        }
        if exit != Exit::Next && item(ui, Icon::Funnel, "Type a condition") {
            self.begin_writing(script, id.clone(), Field::Aside(Aside::Condition, Some(exit)));
        }
        if matches!(exit, Exit::Response(_)) && item(ui, Icon::Zap, "Type the response's events") {
            self.begin_writing(script, id.clone(), Field::Aside(Aside::Events, Some(exit)));
        }
        if exit != Exit::Next
            && item(
                ui,
                Icon::X,
                if matches!(exit, Exit::Branch(_)) {
                    "Remove the branch"
                } else {
                    "Remove the response"
                },
            )
        {
            script.edit("Remove", |conversation| {
                conversation
                    .nodes
                    .get_mut(id)
                    .map(|node| crate::dialog::edits::remove_exit(node, exit))
            });
        }
        ui.separator();
    }

    fn node_menu(&mut self, ui: &mut Ui, script: &mut Script<'_, '_>, id: &NodeId) {
        let is_entry = script.conversation.entry_points.contains(id);
        if item(
            ui,
            Icon::LogIn,
            if is_entry { "Not an entry point" } else { "Make an entry point" },
        ) {
            script.edit("Change entry points", |conversation| {
                conversation.set_entry_point(id, !is_entry)
            });
        }
    }

    pub(super) fn context_menu(&mut self, response: &Response, script: &mut Script<'_, '_>) {
        // The pointer moves on while the menu is open.
        let memory = response.id.with("menu opened at");
        if response.secondary_clicked() {
            response.ctx.data_mut(|data| data.insert_temp(memory, self.here()));
        }
        response.context_menu(|ui| {
            self.pointer = ui.data(|data| data.get_temp(memory));
            let hit = self.pointer.and_then(|at| self.hit(script, at));
            match &hit {
                Some(Hit::Port(id, exit, _)) => self.exit_menu(ui, script, id, *exit),
                Some(Hit::Card(id, strip)) if let Some(exit) = strip.exit() => {
                    self.exit_menu(ui, script, id, exit)
                }
                _ => {}
            }
            let commands: &[Command] = match &hit {
                None => &[
                    Command::NewNode,
                    Command::NewEntryPoint,
                    Command::NewNote,
                    Command::Paste,
                    Command::SelectAll,
                    Command::ArrangeNodes,
                ],
                Some(Hit::Sticky(_) | Hit::StickyCorner(_)) => {
                    &[Command::Cut, Command::Copy, Command::Delete]
                }
                Some(hit) => {
                    self.node_menu(ui, script, hit.id());
                    &[
                        Command::AddEvent,
                        Command::AddBranch,
                        Command::Preview,
                        Command::GroupNodes,
                        Command::Cut,
                        Command::Copy,
                        Command::Delete,
                    ]
                }
            };
            for command in
                commands.iter().filter(|command| item(ui, command.icon(), command.label()))
            {
                script.desk.ask(Request::Run(*command));
            }
        });
    }
}

fn item(ui: &mut Ui, symbol: Icon, label: &str) -> bool {
    ui.add(Button::new((icon(symbol).weak(), label)))
        .accessible_name(format!("Menu: {label}"))
        .clicked()
}
