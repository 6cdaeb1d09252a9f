//! Tells in words what has happened.

use std::collections::VecDeque;

use egui::Color32;
use tilesaga_sim::{Body, Game, Happening, Someone};

use crate::skin;

const MOST_LINES: usize = 100;

pub struct Entry {
    words: String,
    colour: Color32,
    /// How often it has happened in a row.
    times: u32,
    /// The moment at which it last did.
    pub written: f64,
}

impl Entry {
    /// Its colour in the skin that is worn.
    pub fn ink(&self) -> Color32 {
        match self.colour {
            skin::INK => skin::palette().ink,
            skin::FAINT_INK => skin::palette().faint,
            skin::GOLD => skin::palette().accent,
            other => skin::on_paper(other),
        }
    }

    pub fn text(&self) -> String {
        if self.times > 1 {
            format!("{} (×{})", self.words, self.times)
        } else {
            self.words.clone()
        }
    }
}

#[derive(Default)]
pub struct Log {
    entries: VecDeque<Entry>,
    /// The line that told of the last harm to the player.
    pub last_harm: String,
}

impl Log {
    pub fn write(&mut self, words: String, colour: Color32, now: f64) {
        match self.entries.front_mut().filter(|last| last.words == words) {
            Some(last) => (last.times, last.written) = (last.times.saturating_add(1), now),
            None => self.entries.push_front(Entry { words, colour, times: 1, written: now }),
        }
        self.entries.truncate(MOST_LINES);
    }

    pub fn tell(&mut self, game: &Game, happenings: &[Happening], now: f64) {
        for happening in happenings {
            let Some((words, colour)) = describe(game, happening) else { continue };
            if matches!(happening, Happening::Hit { target, .. } if target.body == Body::HERO) {
                self.last_harm.clone_from(&words);
            }
            self.write(words, colour, now);
        }
    }

    /// The latest first.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }
}

pub fn counted(item: &str, count: i64) -> String {
    if count == 1 { item.into() } else { format!("{item} × {count}") }
}

/// A line for the log, unless the player would not notice.
fn describe(game: &Game, happening: &Happening) -> Option<(String, Color32)> {
    let is_hero = |someone: &Someone| someone.body == Body::HERO;
    let is_seen = |someone: &Someone| game.view().sees(someone.at);
    Some(match happening {
        Happening::Hit { attacker, target, damage, was_blocked } => {
            let how = if *was_blocked { ", through a block" } else { "" };
            let (who, colour) = match attacker {
                Some(attacker) if is_hero(attacker) => {
                    (format!("You hit the {}", target.name), skin::INK)
                }
                Some(attacker) if is_hero(target) => {
                    (format!("The {} hits you", attacker.name), skin::HURT)
                }
                None if is_hero(target) => ("You are hurt".into(), skin::HURT),
                _ if !is_seen(target) => return None,
                Some(attacker) => {
                    (format!("The {} hits the {}", attacker.name, target.name), skin::FAINT_INK)
                }
                None => (format!("The {} is hurt", target.name), skin::FAINT_INK),
            };
            (format!("{who} for {damage}{how}."), colour)
        }
        Happening::Died(dead) if is_hero(dead) => ("You fall.".into(), skin::HURT),
        Happening::Died(dead) if is_seen(dead) => (format!("The {} falls.", dead.name), skin::INK),
        Happening::Healed { target, amount: amount @ 1.. } if is_hero(target) => {
            (format!("You recover {amount} health."), skin::HEALING)
        }
        Happening::Affected { target, effect } if is_hero(target) => {
            (format!("You come under {effect}."), skin::MAGIC)
        }
        Happening::Affected { target, effect } if is_seen(target) => {
            (format!("The {} comes under {effect}.", target.name), skin::MAGIC)
        }
        Happening::Appeared(who) if is_seen(who) => {
            (format!("The {} appears.", who.name), skin::FAINT_INK)
        }
        Happening::Vanished(who) if is_seen(who) => {
            (format!("The {} vanishes.", who.name), skin::FAINT_INK)
        }
        Happening::Carried { item, change: change @ 1.. } => {
            (format!("Gained: {}.", counted(item, *change)), skin::GOLD)
        }
        // Each shot would otherwise take a line.
        Happening::Carried { item, change: -1 }
            if game.hero_shot().is_some_and(|shot| shot.ammunition.as_ref() == Some(item)) =>
        {
            return None;
        }
        Happening::Carried { item, change } => {
            (format!("Parted with: {}.", counted(item, change.saturating_neg())), skin::FAINT_INK)
        }
        Happening::Spilled { item, count } => {
            (format!("No room for {}: it falls at your feet.", counted(item, *count)), skin::HURT)
        }
        Happening::LevelReached(level) => (format!("You reach level {level}!"), skin::GOLD),
        Happening::Fault(message) => (message.clone(), skin::HURT),
        _ => return None,
    })
}
