//! The one evaluator of conditions and events.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use tilesaga_project::{
    Condition, Event, Group, Id, MAX_ITEMS, Name, Object, Operation, PRIVATE_PREFIX, Routine, Test,
    Trigger, placeholders,
};

use super::{Domain, FlagRule, Schema, Value};

/// Routines that each call several others could run for years. No more are called after so many events.
const MOST_EVENTS: usize = 1_000_000;

/// How many there are of each item, by its id. No count is below one.
pub(crate) type Goods = BTreeMap<Id, i64>;

/// A choice is kept by its id, so that it outlives renaming and reordering.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Kept {
    Number(i64),
    Choice(Id),
}

/// The flags that differ from their initial values, and the items that the player carries.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Memory {
    /// By the owner of a private flag, then the flag.
    flags: Arc<BTreeMap<(Option<Id>, Id), Kept>>,
    pub(crate) items: Arc<Goods>,
    /// The random stream that `oneOf` draws from.
    pub luck: u64,
}

impl Memory {
    /// Whether no flag or item has been touched since one was cloned from the other.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.flags, &other.flags) && Arc::ptr_eq(&self.items, &other.items)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    /// The event at this place in [`Story::events`].
    Event(usize),
    /// A line is spoken.
    Line,
}

/// A memory, with what is needed to read it by name.
#[derive(Clone, Debug)]
pub struct Story<'a> {
    pub schema: &'a Schema,
    pub memory: Memory,
    /// The object that private flags belong to.
    pub owner: Option<Id>,
    /// Every event that has run, for the caller to show, or to carry out in the world.
    pub events: Vec<Event>,
    /// What the game has to carry out or show, in order, each with the memory of that moment.
    pub(crate) moments: Vec<(Moment, Memory)>,
}

impl<'a> Story<'a> {
    pub fn new(schema: &'a Schema, memory: Memory) -> Self {
        Self { schema, memory, owner: None, events: Vec::new(), moments: Vec::new() }
    }

    fn key(&self, name: &str, rule: &FlagRule) -> (Option<Id>, Id) {
        (self.owner.as_ref().filter(|_| name.starts_with(PRIVATE_PREFIX)).cloned(), rule.id.clone())
    }

    fn number_by(&self, name: &str, rule: &FlagRule) -> i64 {
        let kept = match (self.memory.flags.get(&self.key(name, rule)), &rule.domain) {
            (Some(Kept::Choice(id)), Domain::Choice(values)) => {
                values.iter().position(|value| value.1 == *id).map(|place| place as i64)
            }
            (Some(Kept::Number(number)), Domain::Bool | Domain::Int { .. }) => {
                Some(rule.domain.clamp(*number))
            }
            _ => None,
        };
        kept.unwrap_or(rule.initial)
    }

    /// The number of a flag's value in its [`Domain`].
    pub fn number(&self, flag: &str) -> Option<i64> {
        self.schema.flag(flag).map(|rule| self.number_by(flag, rule))
    }

    pub fn value(&self, flag: &str) -> Option<Value> {
        self.schema.flag(flag).map(|rule| rule.domain.value(self.number_by(flag, rule)))
    }

    /// Sets a flag to the value with this number, or the nearest that it can hold.
    pub fn set_number(&mut self, flag: &str, number: i64) {
        let Some(rule) = self.schema.flag(flag) else { return };
        let (key, number) = (self.key(flag, rule), rule.domain.clamp(number));
        let flags = Arc::make_mut(&mut self.memory.flags);
        match &rule.domain {
            _ if number == rule.initial => flags.remove(&key),
            Domain::Choice(values) => {
                flags.insert(key, Kept::Choice(values[number as usize].1.clone()))
            }
            Domain::Bool | Domain::Int { .. } => flags.insert(key, Kept::Number(number)),
        };
    }

    pub(crate) fn add_to(&mut self, flag: &str, amount: i64) {
        if let Some(Value::Int(number)) = self.value(flag) {
            self.set_number(flag, number.saturating_add(amount));
        }
    }

    pub fn count(&self, item: &str) -> i64 {
        self.memory.items.get(&self.schema.item_id(item)).copied().unwrap_or(0)
    }

    pub fn set_count(&mut self, item: &str, count: i64) {
        let (id, items) = (self.schema.item_id(item), Arc::make_mut(&mut self.memory.items));
        match count {
            ..=0 => items.remove(&id),
            _ => items.insert(id, count.min(MAX_ITEMS)),
        };
    }

    /// The items that the player carries, by name.
    pub fn carried(&self) -> Vec<(&'a Name, i64)> {
        self.schema
            .items()
            .into_iter()
            .filter_map(|(name, id)| Some((name, *self.memory.items.get(id)?)))
            .collect()
    }

    /// The place of an object's first state that holds.
    pub fn state_of(&self, object: &Object) -> Option<usize> {
        object.states.iter().position(|state| self.holds(&state.conditions))
    }

    pub fn holds(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds_one(condition))
    }

    pub fn holds_one(&self, condition: &Condition) -> bool {
        match &condition.test {
            Test::Flag(test) => {
                let rule = self.schema.flag(&test.flag);
                match rule.and_then(|rule| Some((rule, rule.domain.number(&test.value)?))) {
                    Some((rule, wanted)) => {
                        test.operation.holds(self.number_by(&test.flag, rule), wanted)
                    }
                    None => test.operation == Operation::NotEquals,
                }
            }
            Test::Item(test) => test.operation.holds(self.count(&test.item), test.count),
            Test::Group(Group::All, members) => self.holds(members),
            Test::Group(Group::Not, members) => !self.holds(members),
            Test::Group(Group::Any, members) => members.iter().any(|member| self.holds_one(member)),
            Test::Unknown(_) => false,
        }
    }

    /// Runs triggers in order. It breaks with the ending's name if one ends the game.
    pub fn fire(&mut self, triggers: &[Trigger]) -> ControlFlow<Name> {
        self.fire_within(triggers, &mut Vec::new())
    }

    /// `calling` holds the routines that are running, none of which is called again.
    fn fire_within(&mut self, triggers: &[Trigger], calling: &mut Vec<Name>) -> ControlFlow<Name> {
        for trigger in triggers {
            if self.holds(&trigger.conditions) {
                trigger.events.iter().try_for_each(|event| self.run(event, calling))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn run(&mut self, event: &Event, calling: &mut Vec<Name>) -> ControlFlow<Name> {
        self.events.push(event.clone());
        match event {
            Event::SetFlag(set) => {
                if let Some(number) =
                    self.schema.flag(&set.flag).and_then(|rule| rule.domain.number(&set.value))
                {
                    self.set_number(&set.flag, number);
                }
            }
            Event::AddToFlag(add) => self.add_to(&add.flag, add.amount),
            Event::GiveItem(gift) => {
                self.set_count(&gift.item, self.count(&gift.item).saturating_add(gift.count))
            }
            Event::TakeItem(loss) => {
                self.set_count(&loss.item, self.count(&loss.item).saturating_sub(loss.count))
            }
            Event::EndGame(end) => return ControlFlow::Break(end.ending.clone()),
            Event::OneOf(one_of) => {
                let mut stream = Pcg32::seed_from_u64(self.memory.luck);
                self.memory.luck = stream.random();
                if let Ok(chance) =
                    one_of.chances.choose_weighted(&mut stream, |chance| u64::from(chance.weight))
                {
                    self.fire_within(&chance.triggers, calling)?;
                }
            }
            Event::Call(call) => {
                if let Some(routine) = self.schema.routines.get(&call.routine)
                    && !calling.contains(&call.routine)
                    && calling.len() < Routine::DEEPEST
                    && self.events.len() < MOST_EVENTS
                {
                    calling.push(call.routine.clone());
                    self.fire_within(&routine.triggers, calling)?;
                    calling.pop();
                }
            }
            // These change no flag or item. The game carries them out.
            Event::EntityStand(_)
            | Event::Teleport(_)
            | Event::Heal(_)
            | Event::Hurt(_)
            | Event::GiveEffect(_)
            | Event::SetBrain(_)
            | Event::Spawn(_)
            | Event::Remove(_)
            | Event::DropItem(_)
            | Event::Utter(_)
            | Event::PlaySound(_)
            | Event::PlayMusic(_)
            | Event::After(_)
            | Event::GrantExperience(_)
            | Event::StartConversation(_)
            | Event::OpenShop(_)
            | Event::OfferSave(_)
            | Event::Walk(_)
            | Event::Face(_)
            | Event::Pause(_)
            | Event::MoveCamera(_)
            | Event::Fade(_)
            | Event::Shake(_)
            | Event::ShowPicture(_) => {
                self.moments.push((Moment::Event(self.events.len() - 1), self.memory.clone()))
            }
            Event::Unknown(..) => {}
        }
        ControlFlow::Continue(())
    }

    /// A text with each `{flagName}` replaced by the flag's value. Braces around anything else stay.
    pub fn show(&self, text: &str) -> String {
        let (mut shown, mut copied) = (String::new(), 0);
        for name in placeholders(text) {
            if let Some(value) = self.value(&text[name.clone()]) {
                shown += &text[copied..name.start - 1];
                shown += &value.to_string();
                copied = name.end + 1;
            }
        }
        shown + &text[copied..]
    }
}
