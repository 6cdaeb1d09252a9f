//! Conditions: questions about flags and items. A list of them holds when all do.

use smol_str::SmolStr;

use crate::plist::{Field, Fields, Read, Tree};
use crate::{Literal, Name, Rest};

/// The most of one item that the player can carry.
pub const MAX_ITEMS: i64 = 9999;

keywords! {
    pub enum Operation {
        Equals = "equals" "is",
        NotEquals = "notEquals" "is not",
        LessThan = "lessThan" "less than",
        AtMost = "atMost" "at most",
        GreaterThan = "greaterThan" "more than",
        AtLeast = "atLeast" "at least",
    }
}

impl Operation {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equals => left == right,
            Self::NotEquals => left != right,
            Self::LessThan => left < right,
            Self::AtMost => left <= right,
            Self::GreaterThan => left > right,
            Self::AtLeast => left >= right,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Equals => Self::NotEquals,
            Self::NotEquals => Self::Equals,
            Self::LessThan => Self::AtLeast,
            Self::AtMost => Self::GreaterThan,
            Self::GreaterThan => Self::AtMost,
            Self::AtLeast => Self::LessThan,
        }
    }

    pub fn needs_order(self) -> bool {
        !matches!(self, Self::Equals | Self::NotEquals)
    }
}

record! {
    #[derive(Hash)]
    pub struct FlagTest {
        flag: Name as "flagName" required,
        operation: Operation as "operation" required,
        value: Literal as "flagValue" required,
    }
}

record! {
    #[derive(Hash)]
    pub struct ItemTest {
        item: Name as "itemName" required,
        operation: Operation as "operation" = Operation::AtLeast,
        count: i64 as "count" = 1,
    }
}

record! {
    pub struct Members {
        conditions: Vec<Condition> as "conditions" required,
    }
}

keywords! {
    pub enum Group {
        All = "all" "All of",
        Any = "any" "Any of",
        Not = "not" "Not all of",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Flag(FlagTest),
    Item(ItemTest),
    Group(Group, Vec<Condition>),
    /// A type that this version does not know. It is kept, and never holds.
    Unknown(SmolStr),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub test: Test,
    rest: Rest,
    group_rest: Rest,
}

impl From<Test> for Condition {
    fn from(test: Test) -> Self {
        Self { test, rest: Rest::default(), group_rest: Rest::default() }
    }
}

impl Condition {
    pub fn flag(flag: &str, operation: Operation, value: &str) -> Self {
        Test::Flag(FlagTest {
            flag: flag.into(),
            operation,
            value: value.into(),
            rest: Rest::default(),
        })
        .into()
    }

    pub fn item(item: &str, operation: Operation, count: i64) -> Self {
        Test::Item(ItemTest { item: item.into(), operation, count, rest: Rest::default() }).into()
    }

    pub fn group(group: Group, members: Vec<Self>) -> Self {
        Test::Group(group, members).into()
    }

    /// The condition that holds exactly when `conditions` do not, as plainly as it can be put.
    pub fn negation(conditions: &[Self]) -> Self {
        match conditions {
            [Self { test: Test::Flag(test), .. }] => {
                Self::flag(&test.flag, test.operation.negated(), &test.value)
            }
            [Self { test: Test::Item(test), .. }] => {
                Self::item(&test.item, test.operation.negated(), test.count)
            }
            [Self { test: Test::Group(Group::All, members), .. }] => Self::negation(members),
            [Self { test: Test::Group(Group::Not, members), .. }] => match &members[..] {
                [only] => only.clone(),
                _ => Self::group(Group::All, members.clone()),
            },
            _ => Self::group(Group::Not, conditions.to_vec()),
        }
    }
}

impl Field for Condition {
    fn read(tree: Tree) -> Read<Self> {
        let mut fields = Fields::of(tree)?;
        let kind: SmolStr = fields.require("type")?;
        let mut group_rest = Rest::default();
        let test = match &*kind {
            "flag" => Test::Flag(fields.require("params")?),
            "item" => Test::Item(fields.require("params")?),
            "all" | "any" | "not" => {
                let members: Members = fields.require("params")?;
                group_rest = members.rest;
                Test::Group(Group::read(Tree::Text(kind))?, members.conditions)
            }
            _ => Test::Unknown(kind),
        };
        Ok(Self { test, rest: fields.into_rest(), group_rest })
    }

    fn write(&self) -> Tree {
        let mut fields = Fields::around(&self.rest);
        let (kind, params) = match &self.test {
            Test::Flag(test) => (Tree::Text("flag".into()), Some(test.write())),
            Test::Item(test) => (Tree::Text("item".into()), Some(test.write())),
            Test::Group(group, members) => {
                let mut params = Fields::around(&self.group_rest);
                params.put_tree("conditions", members.write());
                (group.write(), Some(params.into_tree()))
            }
            Test::Unknown(kind) => (kind.write(), None),
        };
        fields.put_tree("type", kind);
        if let Some(params) = params {
            fields.put_tree("params", params);
        }
        fields.into_tree()
    }
}
