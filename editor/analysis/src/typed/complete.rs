//! What a writer may be about to type.

use std::ops::Range;

use tilesaga_sim::{Domain, Schema};

use super::means_item;
use super::tokens::{Token, quoted, tokens};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The bytes that a chosen word takes the place of.
    pub replaces: Range<usize>,
    pub words: Vec<String>,
}

/// The words that can stand at the end of `text`, those that begin as the last word does first.
pub fn complete(text: &str, schema: &Schema) -> Completions {
    let mut tokens = tokens(text);
    let is_unfinished = |(token, range): &mut (Token, Range<usize>)| {
        range.end == text.len()
            && (text.ends_with(char::is_alphanumeric)
                || matches!(token, Token::Word(_) | Token::Stray('"')))
    };
    let replaces = tokens.pop_if(is_unfinished).map_or(text.len()..text.len(), |(_, range)| range);
    let before: Vec<_> = tokens.into_iter().map(|(token, _)| token).collect();
    let plain = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
    let items = || schema.items().into_iter().map(|(name, _)| name);
    let domain = |name: &str| schema.flag(name).map(|rule| &rule.domain);
    let mut words: Vec<String> = match &before[..] {
        [.., Token::Word(name), Token::Compare(_)]
        | [.., Token::Word(name), Token::Compare(_), Token::Not] => match domain(name) {
            Some(Domain::Bool) => plain(&["true", "false"]),
            Some(Domain::Choice(values)) => values.iter().map(|(value, _)| quoted(value)).collect(),
            _ => Vec::new(),
        },
        [.., Token::Compare(_), Token::Word(_)] | [.., Token::Close] => plain(&["and", "or"]),
        [.., Token::Word(name)] => match domain(name) {
            Some(Domain::Bool) => plain(&["and", "or"]),
            Some(Domain::Choice(_)) => plain(&["==", "!="]),
            _ => plain(&[">=", "<=", "==", "!=", ">", "<"]),
        },
        [.., Token::Item] => items().map(|name| quoted(name)).collect(),
        _ => {
            // An undeclared flag may be no more than the half-typed word itself.
            let flags = schema.flags().into_iter().filter(|(name, rule)| {
                rule.is_declared
                    || !name.is_empty() && !text[replaces.clone()].starts_with(name.as_str())
            });
            let names =
                flags.map(|(name, _)| name).chain(items().filter(|name| means_item(schema, name)));
            names.map(|name| quoted(name)).chain(["not".into()]).collect()
        }
    };
    let typed = text[replaces.clone()].trim_start_matches('"').to_lowercase();
    let place = |word: &String| word.trim_start_matches('"').to_lowercase().find(&typed);
    words.retain(|word| place(word).is_some());
    words.sort_by_key(|word| (*word != text[replaces.clone()], place(word) != Some(0)));
    Completions { replaces, words }
}
