//! Everything that will happen, in the order in which it will.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use tilesaga_project::Ticks;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timeline<T> {
    now: u64,
    /// By tick, then in the order of scheduling.
    queue: BTreeMap<u64, VecDeque<T>>,
}

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self { now: 0, queue: BTreeMap::new() }
    }
}

impl<T> Timeline<T> {
    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn schedule(&mut self, delay: Ticks, entry: T) {
        self.queue.entry(self.now.saturating_add(delay.0.into())).or_default().push_back(entry);
    }

    fn delay(&self, tick: u64) -> Ticks {
        Ticks(tick.saturating_sub(self.now).try_into().unwrap_or(u32::MAX))
    }

    /// How far ahead the earliest entry is.
    pub fn next_in(&self) -> Option<Ticks> {
        self.queue.keys().next().map(|tick| self.delay(*tick))
    }

    /// Takes the earliest entry, and moves the clock to it.
    pub fn advance(&mut self) -> Option<T> {
        let mut earliest = self.queue.first_entry()?;
        self.now = self.now.max(*earliest.key());
        let entry = earliest.get_mut().pop_front();
        if earliest.get().is_empty() {
            earliest.remove();
        }
        entry
    }

    /// Moves the clock over a span in which nothing is due.
    pub fn idle(&mut self, span: Ticks) {
        self.now = self.now.saturating_add(span.0.into());
    }

    /// Takes out some entries, each with how far ahead it was.
    pub fn extract(&mut self, is_wanted: impl Fn(&T) -> bool) -> Vec<(Ticks, T)> {
        let mut taken = Vec::new();
        for (tick, entries) in std::mem::take(&mut self.queue) {
            for entry in entries {
                if is_wanted(&entry) {
                    taken.push((self.delay(tick), entry));
                } else {
                    self.queue.entry(tick).or_default().push_back(entry);
                }
            }
        }
        taken
    }
}
