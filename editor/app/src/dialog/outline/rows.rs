//! Unrolls a conversation's graph into rows. Each node is written out once; later links to it are jumps.

use tilesaga_project::{Condition, Exit, Node, NodeId, Trigger};

use crate::dialog::links::{Lead, Links};

/// A node's line or, with an exit, one of its responses or branches or its way on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub node: NodeId,
    pub exit: Option<Exit>,
}

pub struct Row {
    pub place: Place,
    pub depth: usize,
    /// Whether it leads to a node that is written out elsewhere, or is missing.
    pub jumps: bool,
    /// Whether the conversation ends after it.
    pub ends: bool,
    /// The row of the response or branch under which it stands.
    pub parent: Option<usize>,
    /// For the first line of a passage: its place among the entry points, if it has one.
    pub begins: Option<Option<usize>>,
}

/// Fills `rows` anew. Their memory is kept, since getting it costs more than filling it.
pub fn unroll(links: &Links, rows: &mut Vec<Row>) {
    rows.clear();
    let entries = links.conversation.entry_points.iter().enumerate();
    let entries: Vec<_> =
        entries.filter_map(|(place, id)| Some((place, links.number(id)?))).collect();
    let mut claimed = vec![false; links.slots.len()];
    entries.iter().for_each(|(_, root)| claimed[*root] = true);
    for (place, root) in entries {
        passage(links, root, Some(place), &mut claimed, rows);
    }
    // Of what no entry point reaches, the nodes that nothing links to begin passages first.
    let mut strays: Vec<_> = (0..claimed.len()).filter(|number| !claimed[*number]).collect();
    let mut is_linked = vec![false; claimed.len()];
    for (_, lead) in strays.iter().flat_map(|number| &links.slots[*number].exits) {
        if let Lead::Node(to) = lead {
            is_linked[*to] = true;
        }
    }
    strays.sort_by_key(|number| (is_linked[*number], &links.slots[*number].id));
    for root in strays {
        if !std::mem::replace(&mut claimed[root], true) {
            passage(links, root, None, &mut claimed, rows);
        }
    }
}

/// Writes out a node and all that it leads to and no other row has claimed.
fn passage(
    links: &Links,
    root: usize,
    entry: Option<usize>,
    claimed: &mut [bool],
    rows: &mut Vec<Row>,
) {
    let (first, mut stack) = (rows.len(), vec![(root, None::<(Exit, Lead)>, 0, None)]);
    while let Some((number, way, depth, parent)) = stack.pop() {
        let slot = &links.slots[number];
        let is_plain = slot.exits.len() == 1;
        let lead = way.or(slot.exits.first().copied().filter(|_| is_plain)).map(|(_, lead)| lead);
        let follows = match lead {
            Some(Lead::Node(to)) if !std::mem::replace(&mut claimed[to], true) => Some(to),
            _ => None,
        };
        rows.push(Row {
            place: Place { node: slot.id.clone(), exit: way.map(|(exit, _)| exit) },
            depth,
            jumps: follows.is_none() && matches!(lead, Some(Lead::Node(_) | Lead::Missing)),
            ends: matches!(lead, Some(Lead::End | Lead::Unset)),
            parent,
            begins: (rows.len() == first).then_some(entry),
        });
        match (follows, way) {
            (Some(next), None) => stack.push((next, None, depth, parent)),
            (Some(next), Some(_)) => stack.push((next, None, depth + 1, Some(rows.len() - 1))),
            (None, None) if !is_plain => {
                let has_branch = slot.exits.iter().any(|(exit, _)| matches!(exit, Exit::Branch(_)));
                let shown = slot
                    .exits
                    .iter()
                    .filter(|way| has_branch || **way != (Exit::Next, Lead::Unset));
                stack.extend(shown.rev().map(|way| (number, Some(*way), depth + 1, parent)));
            }
            (None, _) => {}
        }
    }
}

/// What a row says, when it applies and what it does.
pub fn contents(node: &Node, exit: Option<Exit>) -> Option<(&str, &[Condition], &[Trigger])> {
    Some(match exit {
        None => (&node.text, &node.conditions, &node.triggers),
        Some(Exit::Response(index)) => node.responses.get(index).map(|(_, response)| {
            (&*response.text, &*response.conditions, &*response.outcome.triggers)
        })?,
        Some(Exit::Branch(index)) => ("", &node.branches.get(index)?.conditions, &[]),
        Some(Exit::Next) => ("", &[], &[]),
    })
}
