//! The commonest events, typed in a few words.

use egui::Color32;
use tilesaga_analysis::typed::Completions;
use tilesaga_project::{AddToFlag, Event, ItemCount, Trigger};
use tilesaga_sim::{Domain, Schema};

use crate::theme::Colours;
use crate::widgets::{Language, event_shorthand};

const VERBS: [&str; 5] = ["set", "add", "give", "take", "end"];

/// The events that run last and unconditionally, as far back as they can be typed. The rest is left alone.
pub struct Shorthand<'s>(pub &'s Schema);

fn can_be_typed(event: &Event) -> bool {
    let text = event_shorthand(event);
    !text.contains(';') && parse(&text).as_ref() == Some(event)
}

/// What is left alone, and the events that are typed.
fn split(triggers: &[Trigger]) -> (Vec<Trigger>, Vec<Event>) {
    let (mut kept, mut typed) = (triggers.to_vec(), Vec::new());
    while let Some(last) = kept.last_mut().filter(|last| last.conditions.is_empty()) {
        match last.events.pop_if(|event| can_be_typed(event)) {
            Some(event) => typed.push(event),
            None if last.events.is_empty() => _ = kept.pop(),
            None => break,
        }
    }
    typed.reverse();
    (kept, typed)
}

impl Language for Shorthand<'_> {
    type Value = Vec<Trigger>;
    const EXAMPLE: &'static str =
        "set met; set quest = done; add trust 1; give coin 3; take key; end Dawn";

    fn hint(&self) -> &str {
        "set met; give coin 3"
    }

    fn colour(colours: &Colours) -> Color32 {
        colours.event
    }

    fn print(&self, triggers: &Self::Value) -> String {
        split(triggers).1.iter().map(|event| event_shorthand(event) + "; ").collect()
    }

    fn parse(&self, text: &str, before: &Self::Value) -> Result<Self::Value, String> {
        let parts = text.split(';').filter(|part| !part.trim().is_empty());
        let events: Option<Vec<_>> = parts.map(|part| parse(part).filter(can_be_typed)).collect();
        let events = events.ok_or_else(|| format!("Try: {}", Self::EXAMPLE))?;
        let mut triggers = split(before).0;
        match triggers.last_mut().filter(|last| last.conditions.is_empty()) {
            Some(last) => last.events.extend(events),
            None if events.is_empty() => {}
            None => triggers.push(Trigger::always(events)),
        }
        Ok(triggers)
    }

    fn complete(&self, text: &str) -> Completions {
        let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ';' | '=');
        let start = text.trim_end_matches(|letter| !is_gap(letter)).len();
        let (before, word) = text.split_at(start);
        let before = before.rsplit(';').next().unwrap_or_default();
        let before: Vec<_> = before.split(is_gap).filter(|word| !word.is_empty()).collect();
        let flags = |suits: fn(&Domain) -> bool| {
            // An undeclared flag may be no more than the half-typed word itself.
            let flags = self.0.flags().into_iter().filter(|(name, rule)| {
                suits(&rule.domain) && (rule.is_declared || !word.starts_with(name.as_str()))
            });
            flags.map(|(name, _)| name.to_string()).collect()
        };
        let mut words: Vec<String> = match before[..] {
            [] if word.is_empty() => Vec::new(),
            [] => VERBS.map(String::from).into(),
            ["set"] => flags(|_| true),
            ["add"] => flags(|domain| matches!(domain, Domain::Int { .. })),
            ["give" | "take"] => {
                let items = self.0.items().into_iter().map(|(name, _)| name.to_string());
                items.filter(|name| !word.starts_with(name)).collect()
            }
            ["set", flag] => match self.0.flag(flag).map(|rule| &rule.domain) {
                Some(Domain::Bool) if !word.is_empty() => vec!["true".into(), "false".into()],
                Some(Domain::Choice(values)) => {
                    values.iter().map(|(value, _)| value.to_string()).collect()
                }
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        let place = |each: &String| each.to_lowercase().find(&word.to_lowercase());
        words.retain(|each| !each.is_empty() && place(each).is_some());
        words.sort_by_key(|each| (each != word, place(each) != Some(0)));
        Completions { replaces: start..text.len(), words }
    }
}

fn parse(text: &str) -> Option<Event> {
    let (verb, rest) = text.trim().split_once(char::is_whitespace)?;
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
            Some(Event::set_flag(flag.trim(), value.trim_start_matches('=').trim()))
        }
        "add" => Some(Event::AddToFlag(AddToFlag {
            flag: name.into(),
            amount: count,
            ..Default::default()
        })),
        "give" => Some(Event::give_item(name, count)),
        "take" => {
            Some(Event::TakeItem(ItemCount { item: name.into(), count, ..Default::default() }))
        }
        "end" => Some(Event::end_game(rest)),
        _ => None,
    }
}
