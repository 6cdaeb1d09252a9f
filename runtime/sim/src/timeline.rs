//! Everything that will happen, in the order in which it will.

use std::collections::BTreeMap;

use tilesaga_project::Ticks;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline<T> {
    now: u64,
    scheduled: u64,
    /// By tick, then by the order of scheduling.
    queue: BTreeMap<(u64, u64), T>,
}

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self { now: 0, scheduled: 0, queue: BTreeMap::new() }
    }
}

impl<T> Timeline<T> {
    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn schedule(&mut self, delay: Ticks, entry: T) {
        self.scheduled += 1;
        self.queue.insert((self.now + u64::from(delay.0), self.scheduled), entry);
    }

    pub fn cancel(&mut self, entry: &T)
    where
        T: PartialEq,
    {
        self.queue.retain(|_, each| each != entry);
    }

    /// Takes the earliest entry, and moves the clock to it.
    pub fn advance(&mut self) -> Option<T> {
        let ((tick, _), entry) = self.queue.pop_first()?;
        self.now = tick;
        Some(entry)
    }
}
