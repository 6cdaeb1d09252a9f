//! The ranges to which a formula plainly confines its variables. They settle most pairs of entry
//! points, such as `stage == 1` and `stage == 2`, at a glance.

use std::collections::BTreeMap;

use super::formula::{Formula, Gate, Logic};

/// The lowest and highest value of some variables, in their order.
pub(crate) struct Limits(Vec<(usize, (i64, i64))>);

impl Limits {
    /// Whether the two formulas can never hold together. `false` proves nothing.
    pub fn excludes(&self, other: &Self) -> bool {
        self.0.iter().any(|(variable, (min, max))| {
            let theirs = other
                .0
                .binary_search_by_key(variable, |(each, _)| *each)
                .map(|place| other.0[place].1);
            theirs.is_ok_and(|(their_min, their_max)| their_max < *min || *max < their_min)
        })
    }
}

impl Logic<'_> {
    pub fn limits(&self, formula: Formula) -> Limits {
        let (mut limits, mut required) = (BTreeMap::new(), vec![formula]);
        while let Some(formula) = required.pop() {
            match &self.gates[formula.gate()] {
                &Gate::AtLeast { variable, threshold } => {
                    let (min, max) =
                        limits.entry(variable).or_insert(self.variables[variable].bounds);
                    match formula.is_negated() {
                        true => *max = (threshold - 1).min(*max),
                        false => *min = threshold.max(*min),
                    }
                }
                Gate::And(_) if formula.is_negated() => {}
                Gate::And(members) => required.extend(members.iter()),
            }
        }
        Limits(limits.into_iter().collect())
    }
}
