//! From typed text to conditions.

use std::fmt;
use std::iter::Peekable;

use tilesaga_project::{Condition, Group, Operation, Test};
use tilesaga_sim::{Domain, Schema};

use super::means_item;
use super::tokens::{Token, quoted, tokens};

/// Groups any deeper would not fit within a plist's nesting limit.
pub const MAX_NESTING: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypingError(String);

impl fmt::Display for TypingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

type Parsed<T> = Result<T, TypingError>;

fn refuse<T>(message: impl Into<String>) -> Parsed<T> {
    Err(TypingError(message.into()))
}

struct Parser<'a> {
    tokens: Peekable<std::vec::IntoIter<Token>>,
    schema: &'a Schema,
    /// The conditions of unknown types that the text may keep.
    unknown: Vec<&'a Condition>,
}

fn collect_unknown<'a>(conditions: &'a [Condition], unknown: &mut Vec<&'a Condition>) {
    for condition in conditions {
        match &condition.test {
            Test::Unknown(_) => unknown.push(condition),
            Test::Group(_, members) => collect_unknown(members, unknown),
            Test::Flag(_) | Test::Item(_) => {}
        }
    }
}

fn depth(conditions: &[Condition]) -> usize {
    let of_one = |condition: &Condition| {
        if let Test::Group(_, members) = &condition.test { 1 + depth(members) } else { 0 }
    };
    conditions.iter().map(of_one).max().unwrap_or(0)
}

/// Reads a typed condition. `before` is what the text replaces.
pub fn parse(
    text: &str,
    schema: &Schema,
    before: &[Condition],
) -> Result<Vec<Condition>, TypingError> {
    let tokens: Vec<_> = tokens(text).into_iter().map(|(token, _)| token).collect();
    if tokens.is_empty() {
        return Ok(Vec::new());
    }
    let mut parser = Parser { tokens: tokens.into_iter().peekable(), schema, unknown: Vec::new() };
    collect_unknown(before, &mut parser.unknown);
    let conditions = parser.any(0)?;
    match parser.tokens.next() {
        None if depth(&conditions) > MAX_NESTING => too_deep(),
        None => Ok(conditions),
        Some(Token::Close) => refuse("This “)” closes nothing."),
        Some(Token::Stray(letter)) => stray(letter),
        Some(_) => refuse("Join the parts with “and” or “or”. A name with spaces goes in quotes."),
    }
}

fn too_deep<T>() -> Parsed<T> {
    refuse(format!("Groups can be nested {MAX_NESTING} deep at most."))
}

fn stray<T>(letter: char) -> Parsed<T> {
    refuse(if letter == '"' {
        "A closing quote is missing.".into()
    } else {
        format!("“{letter}” means nothing here.")
    })
}

/// Each rule gives a list of conditions that must all hold.
impl Parser<'_> {
    fn eat(&mut self, token: &Token) -> bool {
        self.tokens.next_if_eq(token).is_some()
    }

    fn any(&mut self, depth: usize) -> Parsed<Vec<Condition>> {
        let mut choices = vec![self.all(depth)?];
        while self.eat(&Token::Or) {
            choices.push(self.all(depth)?);
        }
        if choices.len() == 1 {
            return Ok(choices.remove(0));
        }
        let as_one = |mut all: Vec<Condition>| {
            if all.len() == 1 { all.remove(0) } else { Condition::group(Group::All, all) }
        };
        Ok(vec![Condition::group(Group::Any, choices.into_iter().map(as_one).collect())])
    }

    fn all(&mut self, depth: usize) -> Parsed<Vec<Condition>> {
        let mut all = self.one(depth)?;
        while self.eat(&Token::And) {
            all.extend(self.one(depth)?);
        }
        Ok(all)
    }

    fn one(&mut self, depth: usize) -> Parsed<Vec<Condition>> {
        if depth > 3 * MAX_NESTING {
            return too_deep();
        }
        let single = match self.tokens.next() {
            Some(Token::Not) => {
                match self.tokens.next_if(|token| matches!(token, Token::Word(_))) {
                    Some(Token::Word(name)) => {
                        self.test(&name, means_item(self.schema, &name), false)?
                    }
                    _ => Condition::negation(&self.one(depth + 1)?),
                }
            }
            Some(Token::Open) => {
                let inner = self.any(depth + 1)?;
                return if self.eat(&Token::Close) {
                    Ok(inner)
                } else {
                    refuse("A “)” is missing.")
                };
            }
            Some(Token::Always) => return Ok(Vec::new()),
            Some(Token::Never) => Condition::group(Group::Any, Vec::new()),
            Some(Token::Item) => {
                let name = self.word("Name an item.")?;
                self.test(&name, true, true)?
            }
            Some(Token::Word(name)) => self.test(&name, means_item(self.schema, &name), true)?,
            Some(Token::Unknown) => {
                let kind = Test::Unknown(self.word("Name a flag or an item.")?.into());
                let Some(index) = self.unknown.iter().position(|each| each.test == kind) else {
                    return stray('?');
                };
                self.unknown.remove(index).clone()
            }
            Some(Token::Stray(letter)) => return stray(letter),
            _ => return refuse("Name a flag or an item."),
        };
        Ok(vec![single])
    }

    fn word(&mut self, complaint: &str) -> Parsed<String> {
        match self.tokens.next() {
            Some(Token::Word(word)) => Ok(word),
            Some(Token::Stray(letter)) => stray(letter),
            _ => refuse(complaint),
        }
    }

    /// The test of a name, or its opposite unless `wanted`.
    fn test(&mut self, name: &str, is_item: bool, wanted: bool) -> Parsed<Condition> {
        let meant = |operation: Operation| if wanted { operation } else { operation.negated() };
        let Some(Token::Compare(mut operation)) =
            self.tokens.next_if(|token| matches!(token, Token::Compare(_)))
        else {
            return match self
                .schema
                .flag(name)
                .filter(|rule| rule.is_declared)
                .map(|rule| &rule.domain)
            {
                _ if is_item => Ok(Condition::item(name, meant(Operation::AtLeast), 1)),
                None | Some(Domain::Bool) => {
                    Ok(Condition::flag(name, Operation::Equals, &wanted.to_string()))
                }
                Some(domain) => refuse(format!(
                    "Compare it, as in {} == {}.",
                    quoted(name),
                    quoted(&domain.value(domain.clamp(1)).to_string())
                )),
            };
        };
        if operation == Operation::Equals && self.eat(&Token::Not) {
            operation = Operation::NotEquals;
        }
        let value = self.word("A value is missing.")?;
        match value.parse() {
            Ok(count) if is_item => Ok(Condition::item(name, meant(operation), count)),
            Err(_) if is_item => refuse(format!("Compare the item {name} with a number.")),
            _ => Ok(Condition::flag(name, meant(operation), &value)),
        }
    }
}
