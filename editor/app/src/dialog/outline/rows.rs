//! Unrolls a conversation's graph into rows. Each node is written out once; later links to it are jumps.

use foldhash::HashSet;
use tilesaga_project::{Conversation, Exit, NodeId, Target};

/// A node's line or, with an exit, one of its responses or branches or its way on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub node: NodeId,
    pub exit: Option<Exit>,
}

pub struct Row {
    pub place: Place,
    pub depth: usize,
    /// Where it leads, if that is written out elsewhere.
    pub jump: Option<NodeId>,
    /// The row of the response or branch under which it stands.
    pub parent: Option<usize>,
    /// For the first line of a passage: its place among the entry points, if it has one.
    pub begins: Option<Option<usize>>,
}

pub fn of(conversation: &Conversation) -> Vec<Row> {
    let entries = || {
        conversation
            .entry_points
            .iter()
            .enumerate()
            .filter(|(_, id)| conversation.nodes.contains(*id))
    };
    let linked: HashSet<_> =
        conversation.nodes.iter().flat_map(|(_, node)| node.links()).map(|(_, to)| to).collect();
    let strays = conversation
        .nodes
        .keys()
        .filter(|id| !linked.contains(id))
        .chain(conversation.nodes.keys());
    let (mut rows, mut claimed): (Vec<Row>, HashSet<_>) =
        (Vec::new(), entries().map(|(_, id)| id).collect());
    for (entry, root) in
        entries().map(|(place, id)| (Some(place), id)).chain(strays.map(|id| (None, id)))
    {
        if entry.is_none() && !claimed.insert(root) {
            continue;
        }
        let (first, mut stack) = (rows.len(), vec![(root, None, 0, None)]);
        while let Some((id, exit, depth, parent)) = stack.pop() {
            let Some(node) = conversation.nodes.get(id) else { continue };
            let is_plain = node.responses.is_empty() && node.branches.is_empty();
            let leaves_by = exit.or(is_plain.then_some(Exit::Next));
            let target = node
                .exits()
                .find(|(each, _)| Some(*each) == leaves_by)
                .and_then(|(_, target)| target?.node());
            let follows = target
                .filter(|target| conversation.nodes.contains(*target) && claimed.insert(*target));
            let jump = target.filter(|_| follows.is_none()).cloned();
            rows.push(Row {
                place: Place { node: id.clone(), exit },
                depth,
                jump,
                parent,
                begins: (rows.len() == first).then_some(entry),
            });
            match (follows, exit) {
                (Some(next), None) => stack.push((next, None, depth, parent)),
                (Some(next), Some(_)) => stack.push((next, None, depth + 1, Some(rows.len() - 1))),
                (None, None) if !is_plain => {
                    let is_shown = |(exit, target): &(Exit, Option<&Target>)| {
                        *exit != Exit::Next || target.is_some() || !node.branches.is_empty()
                    };
                    let exits: Vec<_> = node
                        .exits()
                        .filter(is_shown)
                        .map(|(exit, _)| (id, Some(exit), depth + 1, parent))
                        .collect();
                    stack.extend(exits.into_iter().rev());
                }
                (None, _) => {}
            }
        }
    }
    rows
}
