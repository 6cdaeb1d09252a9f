//! Flags: what the story remembers.

use std::ops::Range;

use crate::plist::{Field, Read, Tree};
use crate::{Id, Name};

/// A flag whose name starts with this belongs to the object whose state or hook uses it.
pub const PRIVATE_PREFIX: &str = "self.";

text_type! {
    /// A flag's value as written. What it means depends on the flag's type.
    Literal
}

impl Literal {
    pub fn as_bool(&self) -> Option<bool> {
        let is = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(self.trim()));
        is(["true", "yes", "1"]).then_some(true).or(is(["false", "no", "0"]).then_some(false))
    }

    pub fn as_int(&self) -> Option<i64> {
        self.trim().parse().ok()
    }
}

keywords! {
    pub enum FlagKind {
        Bool = "bool" "Yes or no",
        Int = "int" "Number",
        Choice = "choice" "Choice",
    }
}

record! {
    pub struct Flag {
        id: Option<Id> as "id",
        kind: FlagKind as "type" required,
        initial: Option<Literal> as "initial",
        min: i64 as "min" = i64::from(i32::MIN),
        max: i64 as "max" = i64::from(i32::MAX),
        values: Vec<Choice> as "values",
    }
}

/// One value of a choice flag. Files hold just its name until there is more to say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    pub name: Name,
    pub id: Option<Id>,
    /// What the quest journal says while the flag has this value.
    pub journal: String,
    rest: Option<crate::Rest>,
}

impl Choice {
    pub fn named(name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

record! {
    pub struct FullChoice {
        name: Name as "name" required,
        id: Option<Id> as "id",
        journal: String as "journal",
    }
}

impl Field for Choice {
    fn read(tree: Tree) -> Read<Self> {
        if !matches!(tree, Tree::Dict(_)) {
            return Name::read(tree).map(Self::named);
        }
        let FullChoice { name, id, journal, rest } = FullChoice::read(tree)?;
        Ok(Self { name, id, journal, rest: Some(rest) })
    }

    fn write(&self) -> Tree {
        let Self { name, id, journal, rest } = self.clone();
        if id.is_none() && journal.is_empty() && rest.is_none() {
            return name.write();
        }
        FullChoice { name, id, journal, rest: rest.unwrap_or_default() }.write()
    }
}

/// Each `{flagName}` in a text: the range of the name, without its braces.
pub fn placeholders(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices('{').filter_map(|(open, _)| {
        let length = text[open + 1..].find(['{', '}', '\n'])?;
        let name = open + 1..open + 1 + length;
        (length > 0 && text[name.end..].starts_with('}')).then_some(name)
    })
}
