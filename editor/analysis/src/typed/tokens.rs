//! Splits a typed condition into words and signs.

use std::ops::Range;

use tilesaga_project::Operation;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A name or a value.
    Word(String),
    Compare(Operation),
    And,
    Or,
    Not,
    Item,
    Always,
    Never,
    Open,
    Close,
    /// Precedes the type of a condition that this version does not know.
    Unknown,
    Stray(char),
}

/// Longer signs come before those that they start with. The first spelling of each is the one printed.
const SIGNS: [(&str, Token); 16] = [
    ("==", Token::Compare(Operation::Equals)),
    ("!=", Token::Compare(Operation::NotEquals)),
    ("<=", Token::Compare(Operation::AtMost)),
    (">=", Token::Compare(Operation::AtLeast)),
    ("<", Token::Compare(Operation::LessThan)),
    (">", Token::Compare(Operation::GreaterThan)),
    ("=", Token::Compare(Operation::Equals)),
    ("≠", Token::Compare(Operation::NotEquals)),
    ("≤", Token::Compare(Operation::AtMost)),
    ("≥", Token::Compare(Operation::AtLeast)),
    ("&&", Token::And),
    ("||", Token::Or),
    ("!", Token::Not),
    ("(", Token::Open),
    (")", Token::Close),
    ("?", Token::Unknown),
];

pub(super) fn sign(operation: Operation) -> &'static str {
    SIGNS.iter().find(|(_, token)| *token == Token::Compare(operation)).map_or("", |(sign, _)| sign)
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_.-+".contains(letter)
}

fn word(text: &str) -> Token {
    match &*text.to_ascii_lowercase() {
        "and" => Token::And,
        "or" => Token::Or,
        "not" => Token::Not,
        "is" => Token::Compare(Operation::Equals),
        "item" => Token::Item,
        "always" => Token::Always,
        "never" => Token::Never,
        _ => Token::Word(text.into()),
    }
}

/// A name or value as it must be typed: in quotes, unless it is one plain word.
pub(crate) fn quoted(text: &str) -> String {
    if !text.is_empty() && text.chars().all(is_word_letter) && matches!(word(text), Token::Word(_))
    {
        text.into()
    } else {
        format!("\"{}\"", text.replace('"', "\"\""))
    }
}

/// Reads a quoted word, in which `""` is one quote. Gives it with its length, quotes included.
fn unquoted(text: &str) -> (Token, usize) {
    let (mut word, mut letters) = (String::new(), text.char_indices().skip(1).peekable());
    while let Some((at, letter)) = letters.next() {
        if letter == '"' && letters.next_if(|(_, next)| *next == '"').is_none() {
            return (Token::Word(word), at + 1);
        }
        word.push(letter);
    }
    (Token::Stray('"'), text.len())
}

pub(super) fn tokens(text: &str) -> Vec<(Token, Range<usize>)> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let (token, length) =
            if let Some((sign, token)) = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
                (token.clone(), sign.len())
            } else if first == '"' {
                unquoted(rest)
            } else if is_word_letter(first) {
                let length = rest.find(|letter| !is_word_letter(letter)).unwrap_or(rest.len());
                (word(&rest[..length]), length)
            } else {
                (Token::Stray(first), first.len_utf8())
            };
        let start = text.len() - rest.len();
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens
}
