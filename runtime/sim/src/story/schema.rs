//! The values that each flag can take, whether declared or inferred from its uses.

use std::collections::BTreeMap;
use std::fmt;

use foldhash::{HashMap, HashSet};
use tilesaga_project::mentions::{FlagUse, Mention};
use tilesaga_project::{
    Choice, DistinctIds, Flag, FlagKind, Id, Literal, Name, Project, Routine, Table,
};

/// A flag's values, each of which has a number: 0 or 1, the integer itself, or a choice's place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    Bool,
    Int { min: i64, max: i64 },
    Choice(Vec<(Name, Id)>),
}

/// A flag's value as people read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Choice(Name),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Choice(value) => value.fmt(f),
        }
    }
}

impl Domain {
    /// The lowest and highest number.
    pub fn bounds(&self) -> (i64, i64) {
        match self {
            Self::Bool => (0, 1),
            Self::Int { min, max } => (*min, *max),
            Self::Choice(values) => (0, values.len().saturating_sub(1) as i64),
        }
    }

    /// The number of a written value. An integer has one even outside the range.
    pub fn number(&self, literal: &Literal) -> Option<i64> {
        match self {
            Self::Bool => literal.as_bool().map(i64::from),
            Self::Int { .. } => literal.as_int(),
            Self::Choice(values) => {
                values.iter().position(|(name, _)| **name == **literal).map(|place| place as i64)
            }
        }
    }

    /// The number of a written value that the flag can hold.
    pub fn held_number(&self, literal: &Literal) -> Option<i64> {
        self.number(literal).filter(|&number| self.clamp(number) == number)
    }

    pub fn clamp(&self, number: i64) -> i64 {
        let (min, max) = self.bounds();
        number.min(max).max(min)
    }

    pub fn value(&self, number: i64) -> Value {
        match self {
            Self::Bool => Value::Bool(number != 0),
            Self::Int { .. } => Value::Int(number),
            Self::Choice(values) => Value::Choice(
                values.get(number as usize).map(|value| value.0.clone()).unwrap_or_default(),
            ),
        }
    }

    /// The values in words, to follow "can be".
    pub fn describe(&self) -> String {
        match self {
            Self::Bool => "true or false".into(),
            Self::Int { min, max } => format!("a whole number from {min} to {max}"),
            Self::Choice(values) => {
                const MOST_LISTED: usize = 12;
                let listed = values.iter().take(MOST_LISTED).map(|(name, _)| format!("“{name}”"));
                let others = (values.len() > MOST_LISTED).then(|| "another of its values".into());
                listed.chain(others).collect::<Vec<_>>().join(" or ")
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlagRule {
    pub id: Id,
    pub domain: Domain,
    pub initial: i64,
    pub is_declared: bool,
    /// An undeclared flag whose uses disagree on its type.
    pub is_disputed: bool,
}

impl FlagRule {
    fn new(id: Id, flag: &Flag) -> Self {
        let mut ids = DistinctIds::default();
        let choice = |value: &Choice| (value.name.clone(), ids.claim(&value.id, &value.name));
        let domain = match flag.kind {
            FlagKind::Bool => Domain::Bool,
            FlagKind::Int => Domain::Int { min: flag.min, max: flag.max.max(flag.min) },
            FlagKind::Choice => {
                let mut seen = HashSet::default();
                Domain::Choice(
                    flag.values
                        .iter()
                        .filter(|value| seen.insert(&value.name))
                        .map(choice)
                        .collect(),
                )
            }
        };
        let initial = domain
            .clamp(flag.initial.as_ref().and_then(|literal| domain.number(literal)).unwrap_or(0));
        Self { id, domain, initial, is_declared: true, is_disputed: false }
    }

    /// The declaration that means what this rule does.
    pub fn declaration(&self) -> Flag {
        let flag = Flag {
            initial: Some(self.domain.value(self.initial).to_string().into()),
            ..Flag::default()
        };
        match &self.domain {
            Domain::Bool => flag,
            &Domain::Int { min, max } => Flag { kind: FlagKind::Int, min, max, ..flag },
            Domain::Choice(values) => {
                let values = values.iter().map(|(name, _)| Choice::named(name.clone())).collect();
                Flag { kind: FlagKind::Choice, values, ..flag }
            }
        }
    }
}

/// What the uses of an undeclared flag say about it.
#[derive(Default)]
struct Evidence<'a> {
    values: Vec<&'a Literal>,
    seen: HashSet<&'a Literal>,
    is_added_to: bool,
}

impl Evidence<'_> {
    fn rule(&self, id: Id) -> FlagRule {
        let is_number = |value: &&Literal| value.as_int().is_some();
        let is_truth = |value: &&Literal| !is_number(value) && value.as_bool().is_some();
        // "yes" and "no" beside "maybe" are choices; "true" beside "maybe" is a slip.
        let is_plain_truth = |value: &&Literal| {
            ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(value))
        };
        let counts = self.is_added_to || self.values.iter().any(is_number);
        let (kind, is_disputed) = if counts {
            (FlagKind::Int, !self.values.iter().all(is_number))
        } else if self.values.iter().all(is_truth) {
            (FlagKind::Bool, false)
        } else {
            (FlagKind::Choice, self.values.iter().any(is_plain_truth))
        };
        let values = std::iter::once("").chain(self.values.iter().map(|value| value.as_str()));
        let flag = Flag { kind, values: values.map(Choice::named).collect(), ..Flag::default() };
        FlagRule { is_declared: false, is_disputed, ..FlagRule::new(id, &flag) }
    }
}

/// Every flag and item that a project declares or uses, and the routines that events can call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schema {
    flags: HashMap<Name, FlagRule>,
    items: HashMap<Name, Id>,
    pub(super) routines: Table<Routine>,
}

impl Schema {
    pub fn of(project: &Project) -> Self {
        let (mut flag_ids, mut item_ids) = (DistinctIds::default(), DistinctIds::default());
        let mut flags: HashMap<_, _> = project
            .flags
            .iter()
            .map(|(name, flag)| (name.clone(), FlagRule::new(flag_ids.claim(&flag.id, name), flag)))
            .collect();
        let mut items: HashMap<_, _> = project
            .items
            .iter()
            .map(|(name, item)| (name.clone(), item_ids.claim(&item.id, name)))
            .collect();
        let mut undeclared: BTreeMap<Name, Evidence<'_>> = BTreeMap::new();
        project.each_mention(&mut |_, mention| match mention {
            Mention::Flag(usage, name, value) if !flags.contains_key(name) => {
                let evidence = undeclared.entry(name.clone()).or_default();
                evidence.is_added_to |= usage == FlagUse::Added;
                if let Some(value) = value.filter(|value| evidence.seen.insert(value)) {
                    evidence.values.push(value);
                }
            }
            Mention::Item(name, _) if !items.contains_key(name) => {
                drop(items.insert(name.clone(), item_ids.claim(&None, name)))
            }
            _ => {}
        });
        flags.extend(
            undeclared
                .iter()
                .map(|(name, evidence)| (name.clone(), evidence.rule(flag_ids.claim(&None, name)))),
        );
        Self { flags, items, routines: project.routines.clone() }
    }

    pub fn flag(&self, name: &str) -> Option<&FlagRule> {
        self.flags.get(name)
    }

    pub fn has_item(&self, name: &str) -> bool {
        self.items.contains_key(name)
    }

    pub fn item_id(&self, name: &str) -> Id {
        self.items.get(name).cloned().unwrap_or_else(|| name.into())
    }

    /// The flags, sorted by name.
    pub fn flags(&self) -> Vec<(&Name, &FlagRule)> {
        let mut flags: Vec<_> = self.flags.iter().collect();
        flags.sort_unstable_by_key(|(name, _)| *name);
        flags
    }

    /// The items, sorted by name.
    pub fn items(&self) -> Vec<(&Name, &Id)> {
        let mut items: Vec<_> = self.items.iter().collect();
        items.sort_unstable();
        items
    }
}
