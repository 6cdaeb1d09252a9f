//! The commonest events, typed in a few words.

use tilesaga_project::{AddToFlag, Event, ItemCount};

pub const EXAMPLES: &str =
    "set met · set quest = done · add trust 1 · give coin 3 · take key · end Dawn";

pub fn parse(text: &str) -> Result<Event, &'static str> {
    let (verb, rest) = text.trim().split_once(char::is_whitespace).ok_or(EXAMPLES)?;
    let rest = rest.trim();
    let counted = rest
        .rsplit_once(char::is_whitespace)
        .and_then(|(name, count)| Some((name.trim(), count.parse().ok()?)));
    let led_by_count = rest
        .split_once(char::is_whitespace)
        .and_then(|(count, name)| Some((name.trim(), count.parse().ok()?)));
    let (name, count) = counted.or(led_by_count).unwrap_or((rest, 1));
    match &*verb.to_lowercase() {
        "set" => {
            let (flag, value) = rest
                .split_once('=')
                .or(rest.split_once(char::is_whitespace))
                .unwrap_or((rest, "true"));
            Ok(Event::set_flag(flag.trim(), value.trim_start_matches('=').trim()))
        }
        "add" => Ok(Event::AddToFlag(AddToFlag {
            flag: name.into(),
            amount: count,
            ..Default::default()
        })),
        "give" => Ok(Event::give_item(name, count)),
        "take" => Ok(Event::TakeItem(ItemCount { item: name.into(), count, ..Default::default() })),
        "end" => Ok(Event::end_game(rest)),
        _ => Err(EXAMPLES),
    }
}
