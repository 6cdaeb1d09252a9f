//! Changes to a conversation's structure, shared by the graph, the outline and the inspector.

use std::collections::BTreeSet;

use foldhash::HashMap;
use tilesaga_project::{Branch, Conversation, Exit, Id, Name, Node, NodeId, Point, Target};

/// A new conversation, with one entry point to type into.
pub fn starter(entity: &Name) -> Conversation {
    let mut conversation =
        Conversation { id: Some(Id::random()), entity: entity.clone(), ..Conversation::default() };
    add_entry_point(&mut conversation, None);
    conversation
}

/// Findings call an entry point by its id, so that is a number and not random.
pub fn add_entry_point(conversation: &mut Conversation, position: Option<Point>) -> NodeId {
    let numbers =
        (conversation.entry_points.len() + 1..).map(|number| NodeId::from(number.to_string()));
    let mut free = numbers.filter(|id| !conversation.nodes.contains(id));
    let id = free.next().unwrap_or_else(NodeId::random);
    conversation.nodes.insert(id.clone(), Node { position, ..Node::default() });
    conversation.set_entry_point(&id, true);
    id
}

pub fn set_target(
    conversation: &mut Conversation,
    from: &NodeId,
    exit: Exit,
    target: Option<Target>,
) -> Option<()> {
    *conversation.nodes.get_mut(from)?.target_mut(exit)? = target;
    Some(())
}

/// Adds a node that an exit leads to or, with no exit, one that follows the line. It leads on to where that did.
pub fn insert_after(
    conversation: &mut Conversation,
    from: &NodeId,
    exit: Option<Exit>,
    position: Option<Point>,
) -> Option<NodeId> {
    let (follows_line, exit) = (exit.is_none(), exit.unwrap_or(Exit::Next));
    let source = conversation.nodes.get_mut(from)?;
    let mut node = Node { next: source.target_mut(exit)?.take(), position, ..Node::default() };
    if follows_line {
        // Responses follow a node's last line, so they move along to the new one.
        (node.responses, node.branches) =
            (std::mem::take(&mut source.responses), std::mem::take(&mut source.branches));
    }
    let id = conversation.add(node);
    set_target(conversation, from, exit, Some(Target::Node(id.clone())))?;
    Some(id)
}

/// Takes out a node and hands its ways on to the line before it, which undoes [`insert_after`].
pub fn join(conversation: &mut Conversation, before: &NodeId, id: &NodeId) -> Option<()> {
    let Node { responses, branches, next, .. } = conversation.nodes.get(id)?.clone();
    let line = conversation.nodes.get_mut(before)?;
    (line.responses, line.branches, line.next) = (responses, branches, next);
    remove(conversation, &BTreeSet::from([id.clone()]), Some(Target::Node(before.clone())));
    Some(())
}

/// Adds a response after the one at `after`, or else last.
pub fn add_response(node: &mut Node, after: Option<usize>) -> Exit {
    // What followed the line would now never be reached, so it follows the first response instead.
    let followed = node.next.take_if(|_| node.responses.is_empty() && node.branches.is_empty());
    let last = node.responses.add("");
    node.responses[last].1.outcome.next = followed;
    let index = after.map_or(last, |after| last.min(after + 1));
    if index < last {
        node.responses.reorder(last, index);
    }
    Exit::Response(index)
}

pub fn add_branch(node: &mut Node) -> Exit {
    node.branches.push(Branch::default());
    Exit::Branch(node.branches.len() - 1)
}

/// Removes nodes, notes and groups. Links to the nodes lead to `successor` instead.
pub fn remove(conversation: &mut Conversation, ids: &BTreeSet<NodeId>, successor: Option<Target>) {
    for id in ids {
        conversation.nodes.remove(id);
        conversation.notes.remove(id);
        conversation.groups.remove(id);
    }
    conversation.entry_points.retain(|id| !ids.contains(id));
    let links = conversation.nodes.iter().flat_map(|(from, node)| {
        node.links().filter(|(_, to)| ids.contains(*to)).map(move |(exit, _)| (from.clone(), exit))
    });
    for (from, exit) in links.collect::<Vec<_>>() {
        set_target(conversation, &from, exit, successor.clone());
    }
}

/// Removes those of `doomed` to which nothing else leads. Gives their number.
pub fn prune(conversation: &mut Conversation, mut doomed: BTreeSet<NodeId>) -> usize {
    let others = conversation.nodes.keys().filter(|id| !doomed.contains(*id));
    let mut living: Vec<_> = others.chain(&conversation.entry_points).collect();
    conversation.entry_points.iter().for_each(|id| _ = doomed.remove(id));
    while let Some(id) = living.pop() {
        let links = conversation.nodes.get(id).into_iter().flat_map(Node::links);
        living.extend(links.map(|(_, to)| to).filter(|to| doomed.remove(*to)));
    }
    remove(conversation, &doomed, None);
    doomed.len()
}

/// Nodes, notes and groups on the clipboard.
#[derive(Default)]
pub struct Copied {
    things: Conversation,
    /// The conversation that they are from.
    source: Name,
}

impl Copied {
    /// `position_of` tells where a node is shown, which its file may not.
    pub fn of(
        source: &Name,
        conversation: &Conversation,
        ids: &BTreeSet<NodeId>,
        position_of: impl Fn(&NodeId) -> Option<Point>,
    ) -> Self {
        let nodes = ids.iter().filter_map(|id| {
            Some((
                id.clone(),
                Node { position: position_of(id), ..conversation.nodes.get(id)?.clone() },
            ))
        });
        let stickies = |table: &tilesaga_project::Table<tilesaga_project::Sticky, NodeId>| {
            ids.iter().filter_map(|id| Some((id.clone(), table.get(id)?.clone()))).collect()
        };
        let things = Conversation {
            entry_points: conversation
                .entry_points
                .iter()
                .filter(|id| ids.contains(*id))
                .cloned()
                .collect(),
            nodes: nodes.collect(),
            notes: stickies(&conversation.notes),
            groups: stickies(&conversation.groups),
            ..Conversation::default()
        };
        Self { things, source: source.clone() }
    }

    pub fn is_empty(&self) -> bool {
        let Conversation { nodes, notes, groups, .. } = &self.things;
        nodes.is_empty() && notes.is_empty() && groups.is_empty()
    }

    /// What other programs get when it is pasted there.
    pub fn as_text(&self) -> String {
        let lines = self
            .things
            .nodes
            .iter()
            .map(|(_, node)| &node.text)
            .chain(self.things.notes.iter().map(|(_, note)| &note.text));
        lines.fold(String::new(), |text, line| text + line + "\n") + "\n"
    }

    /// Adds copies under new ids, with their top left corner at `corner`. Gives the ids.
    ///
    /// Links among the copies are kept. A link to a node that was not copied is kept only in the conversation
    /// that it is from. In another, the same id means something else.
    pub fn paste(
        &self,
        name: &Name,
        conversation: &mut Conversation,
        corner: Point,
    ) -> BTreeSet<NodeId> {
        let stickies = self
            .things
            .notes
            .iter()
            .chain(self.things.groups.iter())
            .map(|(_, sticky)| sticky.position);
        let positions =
            self.things.nodes.iter().filter_map(|(_, node)| node.position).chain(stickies);
        let shift = corner
            - positions.reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or(corner);
        let ids: HashMap<_, _> =
            self.things.nodes.keys().map(|old| (old, conversation.add(Node::default()))).collect();
        for (old, original) in self.things.nodes.iter() {
            let mut node = Node {
                position: original.position.map(|position| position + shift),
                ..(**original).clone()
            };
            node.responses.iter_mut().for_each(|(_, response)| response.id = Some(Id::random()));
            for (exit, to) in original.links() {
                let target = ids
                    .get(to)
                    .or(Some(to)
                        .filter(|to| *name == self.source && conversation.nodes.contains(*to)))
                    .cloned()
                    .map(Target::Node);
                node.target_mut(exit)
                    .into_iter()
                    .zip([target])
                    .for_each(|(slot, target)| *slot = target);
            }
            conversation.nodes.insert(ids[old].clone(), node);
        }
        conversation
            .entry_points
            .extend(self.things.entry_points.iter().filter_map(|old| ids.get(old)).cloned());
        let mut pasted: BTreeSet<_> = ids.into_values().collect();
        for (from, to) in [
            (&self.things.notes, &mut conversation.notes),
            (&self.things.groups, &mut conversation.groups),
        ] {
            for (_, sticky) in from.iter() {
                let id = NodeId::random();
                to.insert(
                    id.clone(),
                    tilesaga_project::Sticky {
                        position: sticky.position + shift,
                        ..(**sticky).clone()
                    },
                );
                pasted.insert(id);
            }
        }
        pasted
    }
}

pub fn remove_exit(node: &mut Node, exit: Exit) {
    match exit {
        Exit::Response(index) if index < node.responses.len() => _ = node.responses.remove(index),
        Exit::Branch(index) if index < node.branches.len() => _ = node.branches.remove(index),
        _ => node.next = None,
    }
}

/// The conditions of a response or a branch or, with no exit, those of the node as an entry point.
pub fn conditions_mut(
    node: &mut Node,
    exit: Option<Exit>,
) -> Option<&mut Vec<tilesaga_project::Condition>> {
    match exit {
        None => Some(&mut node.conditions),
        Some(Exit::Response(index)) => {
            node.responses.get_mut(index).map(|(_, response)| &mut response.conditions)
        }
        Some(Exit::Branch(index)) => {
            node.branches.get_mut(index).map(|branch| &mut branch.conditions)
        }
        Some(Exit::Next) => None,
    }
}

/// The triggers of a response or, with no exit, of the line.
pub fn triggers_mut(
    node: &mut Node,
    exit: Option<Exit>,
) -> Option<&mut Vec<tilesaga_project::Trigger>> {
    match exit {
        None => Some(&mut node.triggers),
        Some(Exit::Response(index)) => Some(&mut node.responses.get_mut(index)?.1.outcome.triggers),
        Some(_) => None,
    }
}
