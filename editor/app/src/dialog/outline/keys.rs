//! What the keys do in the outline.

use std::collections::BTreeSet;

use egui::{Key, Modifiers, Ui};
use tilesaga_project::{Exit, Node, Target};

use super::jump::Jump;
use super::rows::Place;
use super::{Mode, Outline};
use crate::Command;
use crate::dialog::asides::Aside;
use crate::dialog::editor::Script;
use crate::dialog::edits::{
    add_branch, add_entry_point, add_response, insert_after, join, prune, remove, remove_exit,
    set_target,
};
use crate::dialog::graph::Graph;

pub fn pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    ui.input_mut(|input| {
        input.modifiers.matches_exact(modifiers) && input.consume_key(modifiers, key)
    })
}

impl Outline {
    fn change_node<T>(
        script: &mut Script<'_, '_>,
        label: &str,
        place: &Place,
        change: impl FnOnce(&mut Node) -> T,
    ) -> Option<T> {
        script
            .edit(label, |conversation| conversation.nodes.get_mut(&place.node).map(change))
            .flatten()
    }

    /// Adds a response to a line, or one after a response.
    fn new_response(&mut self, script: &mut Script<'_, '_>, place: Place) {
        let after = if let Some(Exit::Response(index)) = place.exit { Some(index) } else { None };
        let exit =
            Self::change_node(script, "New response", &place, |node| add_response(node, after));
        self.go_to(Place { exit, ..place }, Mode::Text);
    }

    fn new_line(&mut self, script: &mut Script<'_, '_>, graph: &mut Graph, place: &Place) {
        let position = graph.place_after(&script.conversation, Some(&place.node));
        let added = script.edit("New line", |conversation| {
            insert_after(conversation, &place.node, place.exit, position)
        });
        added
            .flatten()
            .into_iter()
            .for_each(|node| self.go_to(Place { node, exit: None }, Mode::Text));
    }

    /// Removes a row that says and does nothing. What follows a line moves up in its place.
    fn remove_row(&mut self, script: &mut Script<'_, '_>, place: &Place) {
        let Some(node) = script.conversation.nodes.get(&place.node).cloned() else { return };
        let is_entry = script.conversation.entry_points.contains(&place.node);
        let leads_on =
            self.rows.get(self.index + 1).is_some_and(|next| next.parent == Some(self.index));
        let line_before =
            self.index.checked_sub(1).and_then(|index| self.rows.get(index)).filter(|row| {
                let leads_here =
                    |line: &Node| line.next.as_ref().and_then(Target::node) == Some(&place.node);
                row.place.exit.is_none()
                    && !is_entry
                    && script.conversation.nodes.get(&row.place.node).is_some_and(leads_here)
            });
        let is_plain = node.responses.is_empty() && node.branches.is_empty();
        match place.exit {
            Some(exit @ Exit::Response(_)) if node.exits().count() == 2 && node.next.is_none() => {
                Self::change_node(script, "Remove", place, |node| {
                    node.next = node.target_mut(exit).and_then(Option::take);
                    remove_exit(node, exit);
                });
            }
            Some(_) if leads_on => {
                return script
                    .desk
                    .notice("Lines follow this row. Ctrl+Shift+K removes it with them.");
            }
            Some(exit) => {
                _ = Self::change_node(script, "Remove", place, |node| remove_exit(node, exit))
            }
            None if !is_plain
                && node.triggers.is_empty()
                && let Some(before) = line_before =>
            {
                script.edit("Remove", |conversation| {
                    join(conversation, &before.place.node, &place.node)
                });
            }
            None if is_plain && node.triggers.is_empty() && !(is_entry && node.next.is_some()) => {
                let successor = node.next.filter(|next| next.node() != Some(&place.node));
                script.edit("Remove", |conversation| {
                    remove(conversation, &BTreeSet::from([place.node.clone()]), successor)
                });
            }
            None => return script.desk.notice(
                "This line still has responses, events or lines after it. Ctrl+Shift+K removes it.",
            ),
        }
        self.move_to(self.index.saturating_sub(1));
    }

    pub(super) fn jump(&mut self, script: &mut Script<'_, '_>, place: Place, target: Target) {
        script.edit("Link", |conversation| {
            set_target(conversation, &place.node, place.exit.unwrap_or(Exit::Next), Some(target))
        });
        self.go_to(place, Mode::Text);
    }

    /// Removes a row whatever it says, with the lines under it to which nothing else leads.
    fn remove_passage(&mut self, script: &mut Script<'_, '_>, place: &Place) {
        let Some((row, after)) = self.rows.get(self.index..).and_then(<[_]>::split_first) else {
            return;
        };
        let is_entry = matches!(row.begins, Some(Some(_)));
        let under = after
            .iter()
            .take_while(|each| each.begins.is_none() && (is_entry || each.depth > row.depth));
        let under =
            under.filter(|each| each.place.exit.is_none()).map(|each| each.place.node.clone());
        let under: BTreeSet<_> = under.collect();
        let count = script.edit("Remove", |conversation| {
            let node = conversation.nodes.get_mut(&place.node)?;
            match place.exit {
                Some(exit) => remove_exit(node, exit),
                None => {
                    let is_plain = !is_entry && node.exits().count() == 1;
                    let successor = node
                        .next
                        .take()
                        .filter(|next| is_plain && next.node() != Some(&place.node));
                    remove(conversation, &BTreeSet::from([place.node.clone()]), successor);
                }
            }
            Some(prune(conversation, under))
        });
        match count.flatten() {
            Some(1) => script.desk.notice("Removed the row and the line under it."),
            Some(count @ 2..) => {
                script.desk.notice(format!("Removed the row and {count} lines under it."))
            }
            _ => {}
        }
        self.move_to(self.index.saturating_sub(1));
    }

    fn follow_link(&mut self, script: &mut Script<'_, '_>, place: &Place) {
        let nodes = &script.conversation.nodes;
        let mut links = nodes.get(&place.node).into_iter().flat_map(Node::links);
        let link = links
            .find(|(exit, to)| *exit == place.exit.unwrap_or(Exit::Next) && nodes.contains(*to));
        match link {
            Some((_, to)) => self.go_to(Place { node: to.clone(), exit: None }, Mode::Text),
            None => script.desk.notice("This row leads to no line."),
        }
    }

    /// The keys that move between rows and make new ones. `is_empty` tells that the row has no text.
    pub(super) fn read_keys(
        &mut self,
        ui: &Ui,
        script: &mut Script<'_, '_>,
        graph: &mut Graph,
        place: Place,
        is_empty: bool,
    ) {
        let plain = |key| pressed(ui, Modifiers::NONE, key);
        let steps =
            [(Key::ArrowUp, -1), (Key::ArrowDown, 1), (Key::PageUp, -12), (Key::PageDown, 12)];
        if let Some((_, by)) = steps.into_iter().find(|(key, _)| plain(*key)) {
            self.move_to(self.index.saturating_add_signed(by));
        } else if plain(Key::Enter) {
            self.new_line(script, graph, &place);
        } else if plain(Key::Tab) {
            self.new_response(script, place);
        } else if pressed(ui, Modifiers::SHIFT, Key::Tab) {
            let mut enclosing =
                std::iter::successors(self.rows.get(self.index), |row| self.rows.get(row.parent?))
                    .skip(1);
            let outer = enclosing.find(|row| matches!(row.place.exit, Some(Exit::Response(_))));
            // At the outermost level it does as Tab does, or the next words would join this row's.
            self.new_response(script, outer.map_or(place, |row| row.place.clone()));
        } else if is_empty && plain(Key::Backspace) {
            self.remove_row(script, &place);
        }
    }

    fn reorder(&mut self, script: &mut Script<'_, '_>, place: Place, by: isize) {
        let shifted =
            |index: usize, count: usize| index.checked_add_signed(by).filter(|to| *to < count);
        let moved = script.edit("Reorder", |conversation| match place.exit {
            Some(Exit::Response(from)) => {
                let responses = &mut conversation.nodes.get_mut(&place.node)?.responses;
                shifted(from, responses.len())
                    .inspect(|to| responses.reorder(from, *to))
                    .map(Exit::Response)
            }
            Some(Exit::Branch(from)) => {
                let branches = &mut conversation.nodes.get_mut(&place.node)?.branches;
                shifted(from, branches.len())
                    .inspect(|to| branches.swap(from, *to))
                    .map(Exit::Branch)
            }
            _ => {
                let entries = &mut conversation.entry_points;
                let from = entries.iter().position(|id| *id == place.node)?;
                shifted(from, entries.len()).map(|to| entries.swap(from, to)).and(None)
            }
        });
        self.go_to(Place { exit: moved.flatten().or(place.exit), ..place }, Mode::Text);
    }

    pub fn run(&mut self, command: Command, script: &mut Script<'_, '_>, graph: &mut Graph) {
        self.follow(&script.conversation);
        if command == Command::NewEntryPoint {
            let position = graph.place_after(&script.conversation, None);
            let added = script
                .edit("New entry point", |conversation| add_entry_point(conversation, position));
            return added
                .into_iter()
                .for_each(|node| self.go_to(Place { node, exit: None }, Mode::Text));
        }
        let Some(place) = self.cursor.clone() else { return };
        match command {
            _ if let Some(aside) = Aside::asked_by(command) => {
                let exit = place.exit.filter(|_| aside != Aside::Speaker);
                match aside.refusal(&script.conversation, &place.node, exit) {
                    Some(refusal) => script.desk.notice(refusal),
                    None => self.go_to(Place { exit, ..place }, Mode::Aside(aside)),
                }
            }
            Command::JumpTo => self.go_to(place, Mode::Jump(Jump::within(&script.conversation))),
            Command::FollowLink => self.follow_link(script, &place),
            Command::RemoveRow => self.remove_passage(script, &place),
            Command::AddBranch => {
                let exit = Self::change_node(script, "New branch", &place, add_branch);
                self.go_to(Place { exit, ..place }, Mode::Aside(Aside::Condition));
            }
            Command::MoveUp => self.reorder(script, place, -1),
            Command::MoveDown => self.reorder(script, place, 1),
            _ => {}
        }
    }
}
