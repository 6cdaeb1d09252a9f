//! The rule that no two entry points of a conversation can be open at once.

use std::collections::BTreeMap;

use tilesaga_project::{Conversation, Kind, Name, NodeId, Site};
use tilesaga_sim::Schema;

use crate::logic::{Formula, Logic, Values};
use crate::{Code, Finding};

/// An entry point about which something can be proved.
pub(crate) struct Entry<'c> {
    pub id: &'c NodeId,
    pub open: Formula,
    is_otherwise: bool,
}

/// When an entry point is open and no earlier one is.
pub(crate) fn wins(entry: &Entry<'_>, entries: &[Entry<'_>], logic: &mut Logic<'_>) -> Formula {
    let earlier = entries.iter().take_while(|other| other.id != entry.id);
    logic.and(earlier.map(|other| !other.open).chain([entry.open]).collect())
}

/// The entry points as logic, and when none is open, if that is known.
pub(crate) fn entries<'c>(
    conversation: &'c Conversation,
    logic: &mut Logic<'_>,
) -> (Vec<Entry<'c>>, Option<Formula>) {
    let (mut entries, mut closed, mut knows_all) = (Vec::new(), Vec::new(), true);
    for (id, node) in
        conversation.entry_points.iter().filter_map(|id| Some((id, conversation.nodes.get(id)?)))
    {
        let Some(guard) = logic.all(&node.conditions) else {
            knows_all = false;
            continue;
        };
        if !node.otherwise {
            entries.push(Entry { id, open: guard, is_otherwise: false });
        } else if knows_all {
            let open = logic.and(closed.iter().copied().chain([guard]).collect());
            entries.push(Entry { id, open, is_otherwise: true });
        }
        closed.push(!guard);
    }
    (entries, knows_all.then(|| logic.and(closed)))
}

/// Values for each pair of entry points, by their places, that some values open together.
fn overlaps(entries: &[Entry<'_>], logic: &mut Logic<'_>) -> BTreeMap<(usize, usize), Values> {
    const PATIENCE: usize = 8;
    let (mut found, mut misses) = (BTreeMap::new(), 0);
    let limits: Vec<_> = entries.iter().map(|entry| logic.limits(entry.open)).collect();
    for (first, entry) in entries.iter().enumerate() {
        let may_overlap = |&second: &usize| {
            !entries[second].is_otherwise && !limits[first].excludes(&limits[second])
        };
        let mut rest: Vec<_> = (first + 1..entries.len()).filter(may_overlap).collect();
        rest.retain(|&second| {
            // Guessing pays where pairs overlap, and is given up where it keeps failing.
            if misses > PATIENCE + 4 * found.len() {
                return true;
            }
            let both = logic.and(vec![entry.open, entries[second].open]);
            let values = logic.guess(both);
            misses += usize::from(values.is_none());
            values.map(|values| found.insert((first, second), values)).is_none()
        });
        // One question covers all the remaining partners, so exclusive entry points cost one each.
        loop {
            let partner = logic.or(rest.iter().map(|&second| entries[second].open));
            let goal = logic.and(vec![entry.open, partner]);
            let Some(values) = logic.solve(goal) else { break };
            for second in rest.extract_if(.., |second| logic.holds(entries[*second].open, &values))
            {
                found.insert((first, second), values.clone());
            }
        }
    }
    found
}

pub(crate) fn check(
    name: &Name,
    conversation: &Conversation,
    schema: &Schema,
    findings: &mut Vec<Finding>,
) {
    let logic = &mut Logic::new(schema);
    let (mut entries, gap) = entries(conversation, logic);
    for never in entries.extract_if(.., |entry| logic.solve(entry.open).is_none()) {
        findings.push(Finding::at_node(
            Code::EntryNever,
            name,
            never.id,
            format!("No values open the entry point {}.", never.id),
        ));
    }
    for ((first, second), values) in overlaps(&entries, logic) {
        let (first, second) = (&entries[first], &entries[second]);
        let both = logic.and(vec![first.open, second.open]);
        let witness = logic.witness(both, &values);
        let message = format!("{witness}, both {} and {} are open.", first.id, second.id);
        let nodes = vec![first.id.clone(), second.id.clone()];
        findings.push(Finding {
            nodes,
            witness: Some(witness),
            ..Finding::at_node(Code::EntryOverlap, name, second.id, message)
        });
    }
    if let Some((gap, values)) = gap.and_then(|gap| Some((gap, logic.solve(gap)?))) {
        let witness = logic.witness(gap, &values);
        let entity = if conversation.entity.is_empty() { name } else { &conversation.entity };
        let message = format!("{witness}, no entry point is open, so {entity} says nothing.");
        findings.push(Finding {
            witness: Some(witness),
            ..Finding::new(
                Code::EntryGap,
                Site::Definition(Kind::Conversation, name.clone()),
                message,
            )
        });
    }
}
