//! From conditions to the text that a writer would type.

use tilesaga_project::{Condition, Group, Operation, Test};
use tilesaga_sim::{Domain, Schema, Story};

use super::means_item;
use super::tokens::{quoted, sign};

/// No conditions give an empty text.
pub fn print(conditions: &[Condition], schema: &Schema) -> String {
    match conditions {
        [] => String::new(),
        _ => joined(conditions, " and ", schema),
    }
}

fn joined(members: &[Condition], word: &str, schema: &Schema) -> String {
    let member = |member: &Condition| one(member, members.len() > 1, schema);
    members.iter().map(member).collect::<Vec<_>>().join(word)
}

fn one(condition: &Condition, has_siblings: bool, schema: &Schema) -> String {
    match &condition.test {
        Test::Flag(test) => {
            let is_bool = schema.flag(&test.flag).is_none_or(|rule| rule.domain == Domain::Bool);
            let truth = test.value.as_bool().filter(|_| {
                is_bool && test.value.as_int().is_none() && !test.operation.needs_order()
            });
            match truth.map(|truth| truth == (test.operation == Operation::Equals)) {
                Some(true) => quoted(&test.flag),
                Some(false) => format!("not {}", quoted(&test.flag)),
                None => format!(
                    "{} {} {}",
                    quoted(&test.flag),
                    sign(test.operation),
                    quoted(&test.value)
                ),
            }
        }
        Test::Item(test) => {
            let prefix = if means_item(schema, &test.item) { "" } else { "item " };
            format!("{prefix}{} {} {}", quoted(&test.item), sign(test.operation), test.count)
        }
        Test::Group(group, members) if members.is_empty() => {
            if *group == Group::All { "always" } else { "never" }.into()
        }
        Test::Group(Group::Not, members) => format!("not ({})", joined(members, " and ", schema)),
        Test::Group(_, members) if members.len() == 1 => one(&members[0], has_siblings, schema),
        Test::Group(group, members) => {
            let text = joined(members, if *group == Group::Any { " or " } else { " and " }, schema);
            if has_siblings { format!("({text})") } else { text }
        }
        Test::Unknown(kind) => format!("?{}", quoted(kind)),
    }
}

/// The first clause of `conditions` that does not hold.
pub fn failing_clause<'c>(conditions: &'c [Condition], story: &Story<'_>) -> Option<&'c Condition> {
    let failing = conditions.iter().find(|condition| !story.holds_one(condition))?;
    match &failing.test {
        Test::Group(Group::All, members) => failing_clause(members, story),
        _ => Some(failing),
    }
}
