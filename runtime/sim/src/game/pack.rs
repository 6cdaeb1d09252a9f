//! What the player does with items.

use std::sync::Arc;

use tilesaga_project::{Access, Id, Item, Point, Slot, Ticks};

use super::cues::{Cue, Script};
use super::goods::Holder;
use super::{ActorId, Game, Party, Refusal};
use crate::Definition;

impl Game {
    /// The tile whose chest or corpse is open.
    pub fn opened(&self) -> Option<Point> {
        self.state.open
    }

    /// The tile that the player takes from and puts on: what is open, or else underfoot.
    pub fn at_hand(&self) -> Point {
        self.state.open.unwrap_or(self.hero().position)
    }

    fn chest_at(&self, at: Point) -> Option<Holder> {
        let chest =
            self.props.fixed_at(at).iter().find(|prop| prop.state().access == Access::Chest);
        chest.map(|chest| Holder::Object(chest.id.clone()))
    }

    pub(super) fn has_goods(&self, at: Point) -> bool {
        self.chest_at(at).is_some() || !self.stacks_at(at).is_empty()
    }

    /// A chest or a corpse opens. What merely lies there is picked up, and opens only if some is left.
    pub(super) fn open(&mut self, at: Point) {
        if at.steps_to(self.hero().position) > 1 {
            return;
        }
        if self.chest_at(at).is_none() && !self.corpses().any(|corpse| corpse.position == at) {
            _ = self.take_all(at);
        }
        self.state.open = Some(at).filter(|at| self.has_goods(*at));
    }

    pub(super) fn take_all(&mut self, at: Point) -> Result<(), Refusal> {
        let items: Vec<_> =
            self.stacks_at(at).into_iter().map(|(item, _)| item.id.clone()).collect();
        let results: Vec<_> = items.iter().map(|item| self.take(at, item, i64::MAX)).collect();
        results.into_iter().reduce(Result::or).unwrap_or(Err(Refusal::NothingThere))
    }

    pub(super) fn take(&mut self, at: Point, id: &Id, count: i64) -> Result<(), Refusal> {
        let lying = self.stacks_at(at).into_iter().find(|(item, _)| item.id == *id);
        let (item, _) = lying.filter(|_| count > 0).ok_or(Refusal::NothingThere)?;
        let mut wanted = count.min(self.room_for(ActorId::HERO, item));
        if wanted <= 0 {
            return Err(Refusal::NoRoom);
        }
        for holder in self.holders_at(at) {
            wanted -= self.transfer(&holder, Some(&Holder::HERO), id, wanted);
        }
        Ok(())
    }

    fn carried(&self, id: &Id) -> Result<Arc<Definition<Item>>, Refusal> {
        self.rules
            .items
            .get(id)
            .filter(|_| self.count(&Holder::HERO, id) > 0)
            .cloned()
            .ok_or(Refusal::NotCarried)
    }

    fn partable(&self, id: &Id) -> Result<Arc<Definition<Item>>, Refusal> {
        Some(self.carried(id)?).filter(|item| !item.is_key).ok_or(Refusal::KeyItem)
    }

    pub(super) fn put_down(&mut self, id: &Id, count: u16) -> Result<(), Refusal> {
        self.partable(id)?;
        let at = self.at_hand();
        let place =
            self.chest_at(at).filter(|_| self.state.open.is_some()).unwrap_or(Holder::Floor(at));
        let moved = self.transfer(&Holder::HERO, Some(&place), id, count.into());
        if moved > 0 { Ok(()) } else { Err(Refusal::NotCarried) }
    }

    pub(super) fn hero_throws(&mut self, id: &Id, aim: Point) -> Result<(), Refusal> {
        let item = self.partable(id)?;
        if aim == self.hero().position {
            return Err(Refusal::BadAim);
        }
        self.transfer(&Holder::HERO, None, id, 1);
        self.throw(&item, aim);
        Ok(())
    }

    pub(super) fn use_item(&mut self, id: &Id) -> Result<Ticks, Refusal> {
        let item = self.carried(id)?;
        if item.on_use.is_empty() {
            return Err(Refusal::Useless);
        }
        if item.consumed {
            self.transfer(&Holder::HERO, None, id, 1);
        }
        let occasion = self.occasion_of(&Party::HERO, None);
        self.state.cues.push_back(Cue::Run(Script::Use(id.clone()), occasion));
        Ok(self.hero().traits.hasten(item.use_time))
    }

    pub(super) fn wear(&mut self, id: &Id) -> Result<(), Refusal> {
        let item = self.rules.items.get(id).cloned().ok_or(Refusal::NotCarried)?;
        let slot = item
            .slot
            .filter(|slot| self.hero().worn(*slot) != Some(id))
            .ok_or(Refusal::Unwearable)?;
        if self.count(&Holder::HERO, id) == 0 {
            // It goes straight on, so it needs no space.
            let holders = self.holders_at(self.at_hand());
            let holder = holders
                .iter()
                .find(|holder| self.count(holder, id) > 0)
                .ok_or(Refusal::NotCarried)?;
            let weight = self.load_of(ActorId::HERO).weight + i64::from(item.weight);
            if !item.is_key && item.weight > 0 && weight > self.hero().creature().most_weight.into()
            {
                return Err(Refusal::NoRoom);
            }
            self.transfer(holder, Some(&Holder::HERO), id, 1);
        }
        let old = self.hero().worn(slot).and_then(|old| self.rules.items.get(old)).cloned();
        self.refresh(ActorId::HERO, |hero| _ = hero.worn.insert(slot, id.clone()));
        if let Some(old) = old {
            self.spill(&old, 1);
        }
        Ok(())
    }

    pub(super) fn take_off(&mut self, slot: Slot) -> Result<(), Refusal> {
        let spaces = self.load_of(ActorId::HERO).spaces;
        let item = self.state.world.cast.hero.worn.remove(&slot).ok_or(Refusal::NothingThere)?;
        if self.load_of(ActorId::HERO).spaces > spaces.max(self.hero().creature().space.into()) {
            self.state.world.cast.hero.worn.insert(slot, item);
            return Err(Refusal::NoRoom);
        }
        self.refresh(ActorId::HERO, |_| {});
        Ok(())
    }
}
