//! The few values that show a finding to be real.

use std::fmt;

use tilesaga_project::Name;
use tilesaga_sim::{Story, Value};

use super::formula::{Formula, Gate, Logic, Subject, Values};

/// The flags and items that must differ from a new game. Putting any one back spoils it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Witness {
    pub flags: Vec<(Name, Value)>,
    pub items: Vec<(Name, i64)>,
    /// Whether it also relies on something keeping its initial value.
    relies_on_the_rest: bool,
}

impl Witness {
    /// Gives a story these values.
    pub fn apply(&self, story: &mut Story<'_>) {
        for (name, value) in &self.flags {
            if let Some(number) = story
                .schema
                .flag(name)
                .and_then(|rule| rule.domain.number(&value.to_string().into()))
            {
                story.set_number(name, number);
            }
        }
        for (name, count) in &self.items {
            story.set_count(name, *count);
        }
    }
}

/// Reads as the start of a sentence: "When met is true and the player has 3 coins".
impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = self.flags.iter().map(|(name, value)| format!("{name} is {value}"));
        let items = self.items.iter().map(|(name, count)| match count {
            1 => format!("the player has 1 {name}"),
            _ if name.ends_with(['s', 'x', 'h', 'y', 'z']) || name.ends_with("gold") => {
                format!("the player has {count} of {name}")
            }
            _ => format!("the player has {count} {name}s"),
        });
        let mut clauses: Vec<_> = flags.chain(items).collect();
        match (clauses.pop(), clauses.is_empty()) {
            (None, _) if self.relies_on_the_rest => f.write_str("In a new game"),
            (None, _) => f.write_str("At all times"),
            (Some(only), true) => write!(f, "When {only}"),
            (Some(last), false) => write!(f, "When {} and {last}", clauses.join(", ")),
        }
    }
}

impl Logic<'_> {
    /// Marks variables whose values are enough to make `formula`, which holds, hold.
    fn justify(&self, formula: Formula, values: &Values, needed: &mut [bool]) {
        match &self.gates[formula.gate()] {
            Gate::AtLeast { variable, .. } => needed[*variable] = true,
            Gate::And(members) if formula.is_negated() => {
                if let Some(failing) = members.iter().find(|member| !self.holds(**member, values)) {
                    self.justify(!*failing, values, needed);
                }
            }
            Gate::And(members) => {
                members.iter().for_each(|member| self.justify(*member, values, needed))
            }
        }
    }

    /// Reduces values under which `formula` holds to a witness.
    pub fn witness(&self, formula: Formula, values: &Values) -> Witness {
        let mut needed = vec![false; values.len()];
        self.justify(formula, values, &mut needed);
        let initial = self.initial_values();
        let mut values: Values = (0..values.len())
            .map(|index| if needed[index] { values[index] } else { initial[index] })
            .collect();
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for index in 0..values.len() {
                let kept = std::mem::replace(&mut values[index], initial[index]);
                if kept != initial[index] && self.holds(formula, &values) {
                    is_settled = false;
                } else {
                    values[index] = kept;
                }
            }
        }
        let mut witness =
            Witness { relies_on_the_rest: needed.contains(&true), ..Witness::default() };
        for (variable, value) in
            self.variables.iter().zip(values).filter(|(variable, value)| variable.initial != *value)
        {
            match &variable.subject {
                Subject::Flag(name) => witness.flags.extend(
                    self.schema.flag(name).map(|rule| (name.clone(), rule.domain.value(value))),
                ),
                Subject::Item(name) => witness.items.push((name.clone(), value)),
            }
        }
        witness
    }
}
