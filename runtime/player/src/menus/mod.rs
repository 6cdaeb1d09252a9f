//! The screens around the game, and what each offers: title, pause, saves, volume, help and the end.

mod pages;
mod view;

use std::time::Duration;

use tilesaga_project::Ticks;
use tilesaga_sim::{Game, Outcome};

use crate::controls::keys::{Order, Press};
use crate::saves::Slot;
use crate::session::Session;
use crate::sound::Volume;
use crate::widgets::cycled;

/// For so many seconds the last screen ignores keys, which were meant for the fight or the last line.
const RESPITE: f64 = 0.8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Save,
    Load,
    Volume,
    Help,
    Journal,
    End,
    /// A question, the answer that goes ahead, and with what.
    Confirm(&'static str, &'static str, Request),
}

/// What a menu asks of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    NewGame,
    Save(usize),
    Load(usize),
    SetVolume(Volume),
    Title,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dial {
    Music,
    Effects,
}

impl Dial {
    fn level(self, volume: Volume) -> u8 {
        if self == Self::Music { volume.music } else { volume.effects }
    }

    fn set(self, volume: Volume, level: i32) -> Option<Request> {
        let level = level.clamp(0, 100) as u8;
        let turned = if self == Self::Music {
            Volume { music: level, ..volume }
        } else {
            Volume { effects: level, ..volume }
        };
        (turned != volume).then_some(Request::SetVolume(turned))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Choice {
    Open(Page),
    Back,
    Ask(Request),
    Turn(Dial),
}

struct Entry {
    label: String,
    detail: String,
    /// Without one, it cannot be chosen.
    choice: Option<Choice>,
}

impl Entry {
    fn new(label: &str, choice: Choice) -> Self {
        Self { label: label.into(), detail: String::new(), choice: Some(choice) }
    }
}

/// What the menus need to know.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub session: &'a Session,
    pub slots: &'a [Slot],
    pub volume: Volume,
    pub has_title: bool,
    /// Whether the menu offers to save.
    pub can_save: bool,
}

fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|(seconds, _)| age.as_secs() >= *seconds) {
        Some((seconds, unit)) if age.as_secs() < 2 * seconds => format!("1 {unit} ago"),
        Some((seconds, unit)) => format!("{} {unit}s ago", age.as_secs() / seconds),
        None => "just now".into(),
    }
}

/// Game time, as the player knows it.
fn played(game: &Game, ticks: u64) -> String {
    let seconds = ticks / u64::from(game.rules().project.settings.ticks_per_second.max(1));
    if game.is_real_time() {
        format!("{}:{:02}", seconds / 60, seconds % 60)
    } else {
        format!("turn {}", ticks / u64::from(Ticks::TURN.0))
    }
}

impl Situation<'_> {
    /// Asks first, if going ahead would lose what has been played.
    fn leaving(self, answer: &'static str, request: Request) -> Choice {
        if self.session.is_saved || self.session.game().outcome().is_some() {
            return Choice::Ask(request);
        }
        Choice::Open(Page::Confirm("What you have not saved will be lost.", answer, request))
    }

    fn slot(self, page: &Page, index: usize, slot: &Slot) -> Entry {
        let detail = match slot {
            Slot::Empty => "empty".into(),
            Slot::Unreadable => "cannot be read".into(),
            Slot::Saved { summary, age } => {
                let played = played(self.session.game(), summary.ticks);
                format!("{} · level {} · {played} · {}", summary.map, summary.level, ago(*age))
            }
        };
        let choice = match (page, slot) {
            (Page::Save, Slot::Empty) => Some(Choice::Ask(Request::Save(index))),
            (Page::Save, _) => Some(Choice::Open(Page::Confirm(
                "This slot already holds a save.",
                "Replace it",
                Request::Save(index),
            ))),
            (_, Slot::Empty) => None,
            (_, Slot::Unreadable) => Some(Choice::Ask(Request::Load(index))),
            (_, Slot::Saved { .. }) => Some(self.leaving("Load anyway", Request::Load(index))),
        };
        Entry { label: format!("Slot {}", index + 1), detail, choice }
    }

    fn entries(self, page: &Page) -> Vec<Entry> {
        let open = |label, page| Some(Entry::new(label, Choice::Open(page)));
        let ask = |label, request| Some(Entry::new(label, Choice::Ask(request)));
        let back = |label| Some(Entry::new(label, Choice::Back));
        let ages = self.slots.iter().enumerate().filter_map(|(index, slot)| match slot {
            Slot::Saved { age, .. } => Some((*age, index)),
            _ => None,
        });
        let latest = |label| ask(label, Request::Load(ages.clone().min()?.1));
        let load = open("Load", Page::Load)
            .filter(|_| self.slots.iter().any(|slot| !matches!(slot, Slot::Empty)));
        let (volume, help) = (open("Volume", Page::Volume), open("Controls", Page::Help));
        let title = Some(Entry::new("Title screen", self.leaving("Leave anyway", Request::Title)))
            .filter(|_| self.has_title);
        let entries = match page {
            Page::Title => {
                vec![
                    latest("Continue"),
                    ask("New game", Request::NewGame),
                    load,
                    volume,
                    help,
                    ask("Quit", Request::Quit),
                ]
            }
            Page::Pause => {
                vec![
                    back("Resume"),
                    open("Save", Page::Save).filter(|_| self.can_save),
                    load,
                    volume,
                    help,
                    title,
                ]
            }
            Page::End => vec![
                latest("Back to the last save")
                    .filter(|_| self.session.game().outcome() == Some(&Outcome::Death)),
                ask("Play again", Request::NewGame),
                load,
                title,
            ],
            Page::Save | Page::Load => {
                let slots = self
                    .slots
                    .iter()
                    .enumerate()
                    .map(|(index, slot)| Some(self.slot(page, index, slot)));
                slots.chain([back("Back")]).collect()
            }
            Page::Volume => {
                let dial = |label, dial| Some(Entry::new(label, Choice::Turn(dial)));
                vec![dial("Music", Dial::Music), dial("Effects", Dial::Effects), back("Back")]
            }
            Page::Help | Page::Journal => vec![back("Back")],
            Page::Confirm(_, answer, request) => vec![ask(answer, *request), back("Cancel")],
        };
        entries.into_iter().flatten().collect()
    }
}

#[derive(Default)]
pub struct Menus {
    /// The pages that are open, each with the place of its cursor.
    stack: Vec<(Page, usize)>,
    /// What went wrong with the last request.
    trouble: Option<String>,
    deaf_until: f64,
    /// By how many rows the keys have moved since the last frame.
    nudge: i32,
}

impl Menus {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Whether no game has begun yet.
    pub fn is_at_title(&self) -> bool {
        matches!(self.stack.first(), Some((Page::Title, _)))
    }

    pub fn open(&mut self, page: Page, now: f64) {
        self.deaf_until = if page == Page::End { now + RESPITE } else { 0.0 };
        self.trouble = None;
        // One Enter too many must lose nothing, so a question starts on Cancel.
        let cursor = usize::from(matches!(page, Page::Confirm(..)));
        self.stack.push((page, cursor));
    }

    pub fn close(&mut self) {
        *self = Self::default();
    }

    pub fn complain(&mut self, words: String) {
        self.stack.pop_if(|(page, _)| matches!(page, Page::Confirm(..)));
        self.trouble = Some(words);
    }

    fn choose(&mut self, choice: Choice, now: f64) -> Option<Request> {
        match choice {
            Choice::Ask(request) => return Some(request),
            Choice::Open(page) => self.open(page, now),
            Choice::Back => {
                self.stack.pop_if(|(page, _)| !matches!(page, Page::Title | Page::End));
                self.trouble = None;
            }
            Choice::Turn(_) => {}
        }
        None
    }

    pub fn press(&mut self, situation: Situation<'_>, press: Press) -> Option<Request> {
        let now = situation.session.now();
        let (page, cursor) = self.stack.last_mut().filter(|_| now >= self.deaf_until)?;
        let entries = situation.entries(page);
        let choice = entries.get(*cursor).and_then(|entry| entry.choice.clone());
        if let Some(offset) = press.way().map(|way| way.offset()) {
            *cursor = cycled(*cursor, offset.y, entries.len());
            self.nudge += offset.y;
            let Some(Choice::Turn(dial)) = choice else { return None };
            return dial
                .set(situation.volume, i32::from(dial.level(situation.volume)) + 10 * offset.x);
        }
        let own_key = match page {
            Page::Help => Order::Help,
            Page::Journal => Order::Journal,
            _ => Order::Menu,
        };
        if press.orders(Order::Menu) || press.orders(own_key) {
            return self.choose(Choice::Back, now);
        }
        self.choose(choice.filter(|_| press.confirms())?, now)
    }
}
