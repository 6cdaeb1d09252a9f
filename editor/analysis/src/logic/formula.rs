//! Formulas over whole-number variables. Every comparison becomes "at least", every group an "and".

use std::ops::Not;
use std::rc::Rc;

use foldhash::HashMap;
use tilesaga_project::{Condition, Group, MAX_ITEMS, Name, Operation, Test};
use tilesaga_sim::Schema;

use super::sat::Sat;

/// A gate, or its negation if the lowest bit is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Formula(u32);

impl Formula {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub(super) fn gate(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    AtLeast { variable: usize, threshold: i64 },
    And(Rc<[Formula]>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Flag(Name),
    Item(Name),
}

pub(super) struct Variable {
    pub subject: Subject,
    pub bounds: (i64, i64),
    pub initial: i64,
}

/// A number for each variable.
pub(crate) type Values = Vec<i64>;

pub(crate) struct Logic<'a> {
    pub(super) schema: &'a Schema,
    pub(super) variables: Vec<Variable>,
    pub(super) gates: Vec<Gate>,
    subjects: HashMap<Subject, usize>,
    /// Equal parts share a gate, so `x and not x` is seen to be false without a search.
    shared: HashMap<Gate, Formula>,
    sat: Option<Box<Sat>>,
}

impl<'a> Logic<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let gates = vec![Gate::And(Rc::new([]))];
        Self {
            schema,
            variables: Vec::new(),
            gates,
            subjects: HashMap::default(),
            shared: HashMap::default(),
            sat: None,
        }
    }

    /// `None` if a condition is of an unknown type, about which nothing can be proved.
    pub fn all(&mut self, conditions: &[Condition]) -> Option<Formula> {
        let members =
            conditions.iter().map(|condition| self.one(condition)).collect::<Option<_>>()?;
        Some(self.and(members))
    }

    pub fn one(&mut self, condition: &Condition) -> Option<Formula> {
        Some(match &condition.test {
            Test::Flag(test) => {
                let rule = self.schema.flag(&test.flag);
                match rule.and_then(|rule| Some((rule, rule.domain.number(&test.value)?))) {
                    Some((rule, number)) => {
                        let variable = self.variable(
                            Subject::Flag(test.flag.clone()),
                            rule.domain.bounds(),
                            rule.initial,
                        );
                        self.compare(variable, test.operation, number)
                    }
                    None if test.operation == Operation::NotEquals => Formula::TRUE,
                    None => Formula::FALSE,
                }
            }
            Test::Item(test) => {
                let variable = self.variable(Subject::Item(test.item.clone()), (0, MAX_ITEMS), 0);
                self.compare(variable, test.operation, test.count)
            }
            Test::Group(Group::All, members) => self.all(members)?,
            Test::Group(Group::Not, members) => !self.all(members)?,
            Test::Group(Group::Any, members) => {
                let members: Vec<_> =
                    members.iter().map(|member| self.one(member)).collect::<Option<_>>()?;
                self.or(members)
            }
            Test::Unknown(_) => return None,
        })
    }

    fn variable(&mut self, subject: Subject, bounds: (i64, i64), initial: i64) -> usize {
        *self.subjects.entry(subject).or_insert_with_key(|subject| {
            self.variables.push(Variable { subject: subject.clone(), bounds, initial });
            self.variables.len() - 1
        })
    }

    fn compare(&mut self, variable: usize, operation: Operation, number: i64) -> Formula {
        let (min, max) = self.variables[variable].bounds;
        let at_least = |logic: &mut Self, threshold: Option<i64>| match threshold {
            Some(threshold) if threshold <= min => Formula::TRUE,
            Some(threshold) if threshold <= max => {
                logic.share(Gate::AtLeast { variable, threshold })
            }
            _ => Formula::FALSE,
        };
        match operation {
            Operation::AtLeast => at_least(self, Some(number)),
            Operation::GreaterThan => at_least(self, number.checked_add(1)),
            Operation::Equals => {
                let sides =
                    vec![at_least(self, Some(number)), !at_least(self, number.checked_add(1))];
                self.and(sides)
            }
            Operation::NotEquals | Operation::LessThan | Operation::AtMost => {
                !self.compare(variable, operation.negated(), number)
            }
        }
    }

    fn share(&mut self, gate: Gate) -> Formula {
        *self.shared.entry(gate).or_insert_with_key(|gate| {
            self.gates.push(gate.clone());
            Formula((self.gates.len() as u32 - 1) << 1)
        })
    }

    pub fn and(&mut self, mut members: Vec<Formula>) -> Formula {
        members.retain(|member| *member != Formula::TRUE);
        members.sort_unstable();
        members.dedup();
        match members[..] {
            [] => Formula::TRUE,
            [only] => only,
            [Formula::FALSE, ..] => Formula::FALSE,
            _ if members.windows(2).any(|pair| pair[0] == !pair[1]) => Formula::FALSE,
            _ => self.share(Gate::And(members.into())),
        }
    }

    pub fn or(&mut self, members: impl IntoIterator<Item = Formula>) -> Formula {
        !self.and(members.into_iter().map(Not::not).collect())
    }

    pub fn holds(&self, formula: Formula, values: &Values) -> bool {
        formula.is_negated()
            != match &self.gates[formula.gate()] {
                Gate::AtLeast { variable, threshold } => values[*variable] >= *threshold,
                Gate::And(members) => members.iter().all(|member| self.holds(*member, values)),
            }
    }

    pub fn initial_values(&self) -> Values {
        self.variables.iter().map(|variable| variable.initial).collect()
    }

    /// Changes values toward making a formula hold, without looking back. `salt` varies its choices.
    fn coax(&self, formula: Formula, values: &mut Values, salt: &mut usize) {
        match &self.gates[formula.gate()] {
            _ if self.holds(formula, values) => {}
            Gate::AtLeast { variable, threshold } => {
                values[*variable] = threshold - i64::from(formula.is_negated())
            }
            Gate::And(members) if formula.is_negated() => {
                *salt = salt.wrapping_mul(31).wrapping_add(7);
                if let Some(member) = members.get((*salt >> 3) % members.len().max(1)) {
                    self.coax(!*member, values, salt);
                }
            }
            Gate::And(members) => {
                members.iter().for_each(|member| self.coax(*member, values, salt))
            }
        }
    }

    /// Values under which a formula holds, if a few greedy passes find some. Most conditions are that easy.
    pub fn guess(&self, formula: Formula) -> Option<Values> {
        let (mut values, mut salt) = (self.initial_values(), 0);
        (0..4)
            .any(|_| {
                self.coax(formula, &mut values, &mut salt);
                self.holds(formula, &values)
            })
            .then_some(values)
    }

    /// Values under which a formula holds, if there are any.
    pub fn solve(&mut self, formula: Formula) -> Option<Values> {
        if formula == Formula::FALSE {
            return None;
        }
        self.guess(formula).or_else(|| {
            self.sat.get_or_insert_default().solve(formula, &self.gates, &self.variables)
        })
    }

    pub fn is_possible(&mut self, members: Vec<Formula>) -> bool {
        let formula = self.and(members);
        self.solve(formula).is_some()
    }
}
