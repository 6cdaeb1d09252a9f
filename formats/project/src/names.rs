//! Names, by which files refer to things, and ids, by which saves and recordings do.

use std::cmp::Ordering;

text_type! {
    /// What a designer calls something. It may change.
    Name
}

text_type! {
    /// What stays the same when something is renamed.
    Id
}

text_type! {
    /// The key of a node, note or group in its conversation.
    NodeId
}

/// Letters and digits that are hard to mistake for each other. It starts with a letter, so that no
/// reader takes it for a number.
fn random_key(length: usize) -> String {
    const SYMBOLS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
    let choices = |place| if place == 0 { 23 } else { SYMBOLS.len() };
    (0..length).map(|place| char::from(SYMBOLS[fastrand::usize(..choices(place))])).collect()
}

impl Id {
    pub fn random() -> Self {
        random_key(10).into()
    }

    /// The id of a definition: its own, or else its name.
    pub fn or_name(id: &Option<Self>, name: &str) -> Self {
        id.clone().unwrap_or_else(|| name.into())
    }
}

impl NodeId {
    pub fn random() -> Self {
        random_key(6).into()
    }
}

/// Numbers by value (2 before 10), then words.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let rank = |text: &str| text.parse::<i64>().map_or((1, 0), |number| (0, number));
    rank(a).cmp(&rank(b)).then_with(|| a.cmp(b))
}

/// `stem`, or else the first of `stem2`, `stem3`… that is free.
pub fn unused_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let base = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let numbered = (2..).map(|number: u64| format!("{base}{number}"));
    std::iter::once(stem.to_owned())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .unwrap_or_default()
        .into()
}
