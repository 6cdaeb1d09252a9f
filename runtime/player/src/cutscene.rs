//! Plays the beats of a cutscene in order. The game is already in its final state, so the time that they
//! take, or skipping them, changes nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use tilesaga_sim::{Act, Beat, Game, Happening};

use crate::world::motion::{Motion, Span};
use crate::world::staging::Staging;

/// How far the game's current line has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cue {
    /// It comes after all the beats, unless one of them calls for it.
    #[default]
    Unread,
    /// The beats wait while it is read.
    Reading,
    Read,
}

#[derive(Default)]
pub struct Cutscene {
    /// What has happened and has yet to be shown.
    waiting: VecDeque<Happening>,
    /// What is drawn instead of the game.
    still: Option<Arc<Game>>,
    /// When what is next may begin.
    next_at: f64,
    /// When all that has begun will be over.
    over_at: f64,
    pub cue: Cue,
    pub staging: Staging,
}

fn beat(happening: &Happening) -> Option<&Beat> {
    if let Happening::Scene(beat) = happening { Some(beat) } else { None }
}

impl Cutscene {
    pub fn still(&self) -> Option<&Game> {
        self.still.as_deref()
    }

    /// Whether anything is left to show.
    pub fn is_playing(&self) -> bool {
        self.still.is_some()
    }

    /// Keeps the first beat and all that follows it, and gives back what can be shown at once.
    pub fn hold_back(&mut self, mut happenings: Vec<Happening>) -> Vec<Happening> {
        if let Some(first) = happenings.iter().position(|each| beat(each).is_some()) {
            self.still = beat(&happenings[first]).map(|beat| beat.still.clone());
            self.waiting.extend(happenings.drain(first..));
        }
        happenings
    }

    /// Ends all that has begun, and lets the next begin.
    pub fn hurry(&mut self, motion: &mut Motion) {
        (self.next_at, self.over_at) = (0.0, 0.0);
        if self.cue == Cue::Reading {
            self.cue = Cue::Read;
        }
        self.staging.hurry();
        motion.end_walks();
    }

    /// Begins the next beat, or gives the happenings before it. Gives nothing while it must wait.
    pub fn step(&mut self, game: &Game, motion: &mut Motion, now: f64) -> Option<Vec<Happening>> {
        if !self.is_playing() || now < self.next_at || self.cue == Cue::Reading {
            return None;
        }
        let before = self.waiting.iter().take_while(|each| beat(each).is_none()).count();
        if before > 0 {
            let next = self.waiting.get(before).and_then(beat);
            self.still = Some(next.map_or_else(|| game.clone().into(), |beat| beat.still.clone()));
            return Some(self.waiting.drain(..before).collect());
        }
        match self.waiting.pop_front() {
            Some(Happening::Scene(beat)) => self.begin(beat, game, motion, now),
            // A line can be spoken while the last of a scene goes on, but the player cannot act.
            _ if now < self.over_at && (game.line().is_none() || self.cue == Cue::Read) => {
                return None;
            }
            _ => self.still = None,
        }
        Some(Vec::new())
    }

    fn begin(&mut self, beat: Beat, game: &Game, motion: &mut Motion, now: f64) {
        let span = match &beat.act {
            Act::Walk { who, path, milliseconds } => motion.walk(who, path, *milliseconds, now),
            Act::Pause(pause) => Span::of_milliseconds(now, pause.milliseconds),
            act => self.staging.begin(act, motion.hero(&beat.still, now), now),
        };
        // A tremor or a glance in the thick of a fight is no reason to clear the screen.
        self.staging.is_set |= !matches!(beat.act, Act::Shake(_) | Act::Turn);
        self.over_at = self.over_at.max(span.end());
        self.next_at = if beat.together { now } else { self.over_at };
        if beat.act == Act::Line && game.line().is_some_and(|line| !line.text.is_empty()) {
            self.cue = Cue::Reading;
        }
        self.still = Some(beat.still);
    }
}
