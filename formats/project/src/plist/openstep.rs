//! Refuses the OpenStep text that the `plist` crate would misread in silence: it takes `007` for 7,
//! and skips punctuation, so that a missing value shifts every key after it.

use memchr::memmem;

use super::locate::line_at;
use super::{Misread, Read};

const PUNCTUATION: &[u8] = b"{}()=;,";

/// The length of the quoted string, comment, word or single character that `rest` begins with.
fn token_length(rest: &[u8]) -> usize {
    let through =
        |end: &[u8]| memmem::find(&rest[2..], end).map_or(rest.len(), |at| 2 + at + end.len());
    let ends_word = |byte: &u8| PUNCTUATION.contains(byte) || byte.is_ascii_whitespace();
    match rest {
        [b'/', b'/', ..] => through(b"\n"),
        [b'/', b'*', ..] => through(b"*/"),
        [b'"', inner @ ..] => {
            let mut is_escaped = false;
            let closes = |&byte: &u8| {
                let closes = byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                closes
            };
            inner.iter().position(closes).map_or(rest.len(), |at| at + 2)
        }
        _ => rest.iter().position(ends_word).unwrap_or(rest.len()).max(1),
    }
}

/// Whether a comment stands anywhere outside the strings.
pub(super) fn has_comments(mut rest: &[u8]) -> bool {
    while !matches!(rest, [] | [b'/', b'/' | b'*', ..]) {
        rest = &rest[token_length(rest)..];
    }
    !rest.is_empty()
}

pub(super) fn refuse_silent_misreads(bytes: &[u8]) -> Read<()> {
    let (mut at, mut previous): (_, &[u8]) = (0, b"");
    while at < bytes.len() {
        let token = &bytes[at..at + token_length(&bytes[at..])];
        let word = String::from_utf8_lossy(token);
        let refuse = |cause| Err(Misread::new(cause).on_line(line_at(bytes, at)));
        if previous == b"=" && matches!(token, b";" | b"}") {
            return refuse("a key has no value; write \"\" for an empty one".into());
        }
        if matches!(previous, b"=" | b"(" | b",")
            && let Ok(number) = word.parse::<i64>()
            && number.to_string() != word
        {
            return refuse(format!("{word} would be read as {number}; put it in quotes"));
        }
        if !token.trim_ascii().is_empty() && !matches!(token, [b'/', b'/' | b'*', ..]) {
            previous = token;
        }
        at += token.len();
    }
    Ok(())
}
