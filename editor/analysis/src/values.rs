//! Values that a flag or an item count cannot hold.

use tilesaga_project::mentions::FlagUse;
use tilesaga_project::{Flag, FlagKind, Literal, MAX_ITEMS, Name};
use tilesaga_sim::{Domain, FlagRule};

/// What is wrong with one use of a flag.
pub(crate) fn of_use(
    name: &Name,
    rule: &FlagRule,
    usage: FlagUse,
    value: Option<&Literal>,
) -> Option<String> {
    let is_number = matches!(rule.domain, Domain::Int { .. });
    match (usage, value) {
        _ if rule.is_disputed => Some(format!(
            "The uses of {name} disagree on its type; declare it, and correct those that are wrong."
        )),
        (FlagUse::Set, None) if rule.domain != Domain::Bool => Some(format!(
            "A plate holds a flag true or false, but {name} is {}.",
            rule.domain.describe()
        )),
        (FlagUse::Added, _) if !is_number => {
            Some(format!("Nothing can be added to {name}, which is {}.", rule.domain.describe()))
        }
        (FlagUse::Compared(operation), _) if operation.needs_order() && !is_number => {
            Some(format!("The values of {name} have no order; it can only be equal or not."))
        }
        (_, Some(value)) if rule.domain.held_number(value).is_none() => Some(format!(
            "The flag {name} cannot be “{value}”; it can be {}.",
            rule.domain.describe()
        )),
        _ => None,
    }
}

pub(crate) fn of_count(item: &Name, count: i64) -> Option<String> {
    (!(0..=MAX_ITEMS).contains(&count)).then(|| {
        format!("The player cannot have {count} of {item}; counts run from 0 to {MAX_ITEMS}.")
    })
}

pub(crate) fn of_declaration(name: &Name, flag: &Flag, rule: &FlagRule) -> Option<String> {
    match (flag.kind, &rule.domain) {
        (FlagKind::Int, _) if flag.min > flag.max => {
            Some(format!("The lowest value of {name} is above its highest."))
        }
        (_, Domain::Choice(values)) if values.is_empty() => {
            Some(format!("The choice {name} has no values."))
        }
        (_, Domain::Choice(values)) if values.len() < flag.values.len() => {
            Some(format!("The choice {name} lists a value twice."))
        }
        _ => {
            let initial = flag
                .initial
                .as_ref()
                .filter(|initial| rule.domain.held_number(initial).is_none())?;
            Some(format!(
                "The flag {name} cannot start as “{initial}”; it can be {}.",
                rule.domain.describe()
            ))
        }
    }
}
