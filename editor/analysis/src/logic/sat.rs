//! Hands formulas to a SAT solver. A number is encoded by which of its thresholds it reaches, so a
//! range of millions costs no more than a range of ten.

use std::collections::BTreeMap;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use super::formula::{Formula, Gate, Values, Variable};

#[derive(Default)]
pub(super) struct Sat {
    solver: BasicSolver,
    /// By gate, for those that the solver knows.
    literals: Vec<Option<Lit>>,
    /// By variable.
    thresholds: Vec<BTreeMap<i64, Lit>>,
    clause: Vec<Lit>,
}

impl Sat {
    fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    fn literal(&mut self, formula: Formula, gates: &[Gate]) -> Lit {
        let literal =
            self.literals[formula.gate()].unwrap_or_else(|| self.encode(formula.gate(), gates));
        if formula.is_negated() { !literal } else { literal }
    }

    fn encode(&mut self, gate: usize, gates: &[Gate]) -> Lit {
        let literal = Lit::new(self.solver.new_var_default(), true);
        self.literals[gate] = Some(literal);
        match &gates[gate] {
            &Gate::AtLeast { variable, threshold } => {
                let ladder = &mut self.thresholds[variable];
                let lower =
                    ladder.range(..threshold).next_back().map(|(_, lower)| [!literal, *lower]);
                let higher =
                    ladder.range(threshold..).next().map(|(_, higher)| [!*higher, literal]);
                ladder.insert(threshold, literal);
                lower.into_iter().chain(higher).for_each(|clause| self.add(clause));
            }
            Gate::And(members) => {
                let members: Vec<_> =
                    members.iter().map(|member| self.literal(*member, gates)).collect();
                members.iter().for_each(|member| self.add([!literal, *member]));
                self.add(members.iter().map(|member| !*member).chain([literal]));
            }
        }
        literal
    }

    pub fn solve(
        &mut self,
        formula: Formula,
        gates: &[Gate],
        variables: &[Variable],
    ) -> Option<Values> {
        self.literals.resize(gates.len(), None);
        self.thresholds.resize(variables.len(), BTreeMap::new());
        let goal = self.literal(formula, gates);
        // No budget is set, so the solver always decides.
        if self.solver.solve_limited(&[goal]) != lbool::TRUE {
            return None;
        }
        let value = |(variable, ladder): (&Variable, &BTreeMap<i64, Lit>)| {
            ladder.iter().fold(variable.initial, |value, (&threshold, literal)| {
                if self.solver.value_lit(*literal) == lbool::TRUE {
                    value.max(threshold)
                } else {
                    value.min(threshold - 1)
                }
            })
        };
        Some(variables.iter().zip(&self.thresholds).map(value).collect())
    }
}
