//! Buying and selling.

use std::sync::Arc;

use tilesaga_project::{Id, Item, MAX_ITEMS, Name, Shop};

use super::cues::Cue;
use super::goods::Holder;
use super::{ActorId, Game, Refusal};
use crate::Definition;

/// Something that a shop sells.
#[derive(Clone, Copy, Debug)]
pub struct Ware<'a> {
    pub item: &'a Arc<Definition<Item>>,
    pub price: u16,
    /// Without one, it never runs out.
    pub stock: Option<i64>,
}

impl Game {
    pub(super) fn shop_cue(&mut self, name: &Name) -> Option<Cue> {
        let id = self.rules.shops.id_of(name);
        if id.is_none() {
            self.fault(format!("There is no shop called {name}."));
        }
        id.map(Cue::Shop)
    }

    /// The shop that is open. Time stands still until it is closed.
    pub fn shop(&self) -> Option<&Arc<Definition<Shop>>> {
        self.rules.shops.get(self.state.shop.as_ref()?)
    }

    /// What the open shop lists just now. Of several rows for one item, the first that holds applies.
    pub fn wares(&self) -> Vec<Ware<'_>> {
        let (mut wares, story) = (Vec::<Ware<'_>>::new(), self.story());
        let Some(shop) = self.shop() else { return wares };
        for row in shop.rows.iter().filter(|row| story.holds(&row.conditions)) {
            let is_new = |item: &&Arc<_>| {
                wares.iter().all(|ware| ware.item != *item) && Some(*item) != self.rules.currency()
            };
            if let Some(item) = self.rules.items.named(&row.item).filter(is_new) {
                let sold =
                    self.state.sold.get(&(shop.id.clone(), item.id.clone())).copied().unwrap_or(0);
                let stock = row.stock.map(|stock| i64::from(stock).saturating_sub(sold).max(0));
                wares.push(Ware { item, price: row.price, stock });
            }
        }
        wares
    }

    /// What the open shop pays for one of an item, if it buys that. It never pays more than it asks.
    pub fn offer_for(&self, item: &Definition<Item>) -> Option<u16> {
        let shop = self.shop()?;
        let listed =
            self.wares().into_iter().find(|ware| ware.item.id == item.id).map(|ware| ware.price);
        let is_wanted = !shop.listed_only && item.value > 0 && !self.rules.always_fits(item);
        let worth = listed.or(is_wanted.then_some(item.value))?;
        Some((u32::from(worth) * u32::from(shop.pays.min(100)) / 100) as u16)
    }

    pub fn money(&self) -> i64 {
        self.rules.currency().map_or(0, |currency| self.count(&Holder::HERO, &currency.id))
    }

    pub(super) fn buy(&mut self, id: &Id, count: u16) -> Result<(), Refusal> {
        let count = i64::from(count);
        let ware = self
            .wares()
            .into_iter()
            .find(|ware| ware.item.id == *id && count > 0)
            .ok_or(Refusal::NothingThere)?;
        let cost = count * i64::from(ware.price);
        if ware.stock.is_some_and(|stock| stock < count) {
            Err(Refusal::SoldOut)
        } else if cost > self.money() {
            Err(Refusal::TooDear)
        } else if self.room_for(ActorId::HERO, ware.item) < count {
            Err(Refusal::NoRoom)
        } else {
            self.trade(id, count, -cost);
            Ok(())
        }
    }

    pub(super) fn sell(&mut self, id: &Id, count: u16) -> Result<(), Refusal> {
        let count = i64::from(count);
        let is_carried = (1..=self.count(&Holder::HERO, id)).contains(&count);
        let item = self.rules.items.get(id).filter(|_| is_carried).ok_or(Refusal::NotCarried)?;
        let offer = self.offer_for(item).filter(|_| self.rules.currency().is_some());
        let earned = count * i64::from(offer.ok_or(Refusal::Unwanted)?);
        if self.money() + earned > MAX_ITEMS {
            return Err(Refusal::NoRoom);
        }
        self.trade(id, -count, earned);
        Ok(())
    }

    fn trade(&mut self, item: &Id, gained: i64, earned: i64) {
        if let Some(shop) = self.state.shop.clone() {
            let sold = self.state.sold.entry((shop, item.clone())).or_default();
            *sold = sold.saturating_add(gained);
        }
        self.add(&Holder::HERO, item, gained);
        if let Some(currency) = self.rules.currency().filter(|_| earned != 0).cloned() {
            self.add(&Holder::HERO, &currency.id, earned);
        }
    }
}
