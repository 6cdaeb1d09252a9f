//! Removes overlaps without changing which entry point wins.

use tilesaga_project::{Condition, Conversation, Group, NodeId, Test};
use tilesaga_sim::{Domain, Schema};

use crate::entries::{entries, wins};
use crate::logic::Logic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Mark the later entry point `otherwise`.
    Otherwise,
    /// Give the later entry point a condition that shuts out the earlier.
    AddCondition,
}

/// Makes two entry points exclusive. Does nothing if they already are.
pub fn fix_overlap(
    conversation: &mut Conversation,
    schema: &Schema,
    pair: [&NodeId; 2],
    remedy: Remedy,
) {
    let before = conversation.clone();
    let logic = &mut Logic::new(schema);
    let (entries, _) = entries(&before, logic);
    let [earlier, later] =
        entries.iter().filter(|entry| pair.contains(&entry.id)).collect::<Vec<_>>()[..]
    else {
        return;
    };
    if !logic.is_possible(vec![earlier.open, later.open]) {
        return;
    }
    let Some((guard, node)) =
        before.nodes.get(earlier.id).zip(conversation.nodes.get_mut(later.id))
    else {
        return;
    };
    if remedy == Remedy::Otherwise {
        return node.otherwise = true;
    }
    let wins = wins(later, &entries, logic);
    let mut serves = |condition: &Condition| {
        logic.one(condition).is_some_and(|added| {
            !logic.is_possible(vec![wins, !added])
                && !logic.is_possible(vec![earlier.open, later.open, added])
        })
    };
    let mut parts = Vec::new();
    collect_parts(&guard.conditions, &mut parts);
    let mut candidates: Vec<_> = parts
        .into_iter()
        .flat_map(|part| [Condition::negation(std::slice::from_ref(part)), part.clone()])
        .collect();
    candidates.push(Condition::negation(&pruned(guard.conditions.clone(), |rest| {
        serves(&Condition::negation(rest))
    })));
    // A comparison with a bad value fails both ways round, so only this form is sure to negate it.
    candidates.push(Condition::group(Group::Not, guard.conditions.clone()));
    candidates.sort_by_key(size);
    node.conditions.extend(candidates.into_iter().find(serves).map(|added| plainly(added, schema)));
}

/// Makes all the entry points of a conversation exclusive.
pub fn fix_all_overlaps(conversation: &mut Conversation, schema: &Schema, remedy: Remedy) {
    let mut findings = Vec::new();
    crate::entries::check(&Default::default(), conversation, schema, &mut findings);
    // From the last pair back, so that each added condition is made from one that the writer wrote.
    for finding in findings.iter().rev() {
        if let [earlier, later] = &finding.nodes[..] {
            fix_overlap(conversation, schema, [earlier, later], remedy);
        }
    }
}

fn collect_parts<'c>(conditions: &'c [Condition], parts: &mut Vec<&'c Condition>) {
    for condition in conditions {
        parts.push(condition);
        if let Test::Group(_, members) = &condition.test {
            collect_parts(members, parts);
        }
    }
}

/// The number of comparisons.
fn size(condition: &Condition) -> usize {
    match &condition.test {
        Test::Group(_, members) => members.iter().map(size).sum(),
        _ => 1,
    }
}

/// Drops, one at a time, every part that `serves` can do without.
fn pruned(
    mut conditions: Vec<Condition>,
    mut serves: impl FnMut(&[Condition]) -> bool,
) -> Vec<Condition> {
    /// Removes the part that comes after `skip` others, groups before their members.
    fn remove(conditions: &mut Vec<Condition>, skip: &mut usize) -> bool {
        for index in 0..conditions.len() {
            let Some(left) = skip.checked_sub(1) else {
                conditions.remove(index);
                return true;
            };
            *skip = left;
            if let Test::Group(_, members) = &mut conditions[index].test
                && remove(members, skip)
            {
                return true;
            }
        }
        false
    }
    let mut kept = 0;
    loop {
        let mut shorter = conditions.clone();
        if !remove(&mut shorter, &mut { kept }) {
            return conditions;
        }
        if serves(&shorter) {
            conditions = shorter;
        } else {
            kept += 1;
        }
    }
}

/// Writes "is not true" as "is false", and a group of one as its member.
fn plainly(mut condition: Condition, schema: &Schema) -> Condition {
    match &mut condition.test {
        Test::Flag(test) if test.operation == tilesaga_project::Operation::NotEquals => {
            if let Some(truth) = test
                .value
                .as_bool()
                .filter(|_| schema.flag(&test.flag).is_some_and(|rule| rule.domain == Domain::Bool))
            {
                (test.operation, test.value) =
                    (test.operation.negated(), (!truth).to_string().into());
            }
        }
        Test::Group(Group::Any | Group::All, members) if members.len() == 1 => {
            return plainly(members.remove(0), schema);
        }
        _ => {}
    }
    condition
}
