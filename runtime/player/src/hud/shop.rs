//! What the shop screen does: its two lists, its cursor and the quantity.

use std::sync::Arc;

use egui::Key;
use tilesaga_project::{Action, Item};
use tilesaga_sim::{ActorId, Definition, Game};

use crate::controls::keys::{Order, Press, order};
use crate::widgets::cycled;

/// Sets the quantity to as many as can be bought or sold.
pub const MOST: Key = Key::M;
/// Of what is free and never runs out, so many can be had at once.
const MOST_FREE: i64 = 99;
/// For so many seconds nothing is traded, because the keys were meant for the line that led here.
const RESPITE: f64 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Buy,
    Sell,
}

pub const SIDES: [Side; 2] = [Side::Buy, Side::Sell];

/// A row of a list.
pub struct Deal {
    pub side: Side,
    pub item: Arc<Definition<Item>>,
    /// Without one, the shop does not buy it.
    pub price: Option<u16>,
    /// How many there are to be had, unless they never run out.
    pub supply: Option<i64>,
}

impl Side {
    pub fn label(self) -> &'static str {
        if self == Self::Buy { "Buy" } else { "Sell" }
    }

    pub fn deals(self, game: &Game) -> Vec<Deal> {
        let deal = |item: &Arc<Definition<Item>>, price, supply| Deal {
            side: self,
            item: item.clone(),
            price,
            supply,
        };
        if self == Self::Buy {
            let wares = game.wares().into_iter();
            return wares.map(|ware| deal(ware.item, Some(ware.price), ware.stock)).collect();
        }
        let pack = game.pack(ActorId::HERO).into_iter();
        let pack = pack.filter(|(item, _)| Some(*item) != game.rules().currency());
        pack.map(|(item, count)| deal(item, game.offer_for(item), Some(count))).collect()
    }
}

impl Deal {
    /// How many can change hands at once.
    pub fn most(&self, game: &Game) -> u16 {
        let most = match (self.side, self.price) {
            (_, None) => 0,
            (Side::Sell, _) => i64::MAX,
            (Side::Buy, Some(price)) => {
                let affordable = game.money().checked_div(price.into()).unwrap_or(MOST_FREE);
                affordable.min(game.room_for(ActorId::HERO, &self.item))
            }
        };
        most.min(self.supply.unwrap_or(most)).clamp(0, u16::MAX.into()) as u16
    }
}

#[derive(Default)]
pub struct Counter {
    pub side: Side,
    /// The cursor's place in each list.
    places: [usize; 2],
    /// How many are wanted beyond one.
    extra: u16,
    /// Whether the keys have moved the cursor, so that it may be out of view.
    pub has_moved: bool,
    deaf_until: f64,
}

impl Counter {
    pub fn open(now: f64) -> Self {
        Self { deaf_until: now + RESPITE, ..Self::default() }
    }

    pub fn select(&mut self, side: Side, place: usize) {
        if (side, place) != (self.side, self.places[side as usize]) {
            (self.side, self.places[side as usize], self.extra) = (side, place, 0);
        }
    }

    /// The cursor's place among so many rows.
    pub fn place(&self, rows: usize) -> usize {
        self.places[self.side as usize].min(rows.saturating_sub(1))
    }

    pub fn current(&self, game: &Game) -> Option<Deal> {
        let deals = self.side.deals(game);
        let place = self.place(deals.len());
        deals.into_iter().nth(place)
    }

    pub fn quantity(&self) -> u16 {
        self.extra + 1
    }

    /// The buttons of the screen press these keys too.
    pub fn press(&mut self, game: &Game, press: Press, now: f64) -> Option<Action> {
        if let Some(way) = press.way() {
            let side = SIDES[cycled(self.side as usize, way.offset().x, SIDES.len())];
            let rows = side.deals(game).len();
            let place = self.places[side as usize].min(rows.saturating_sub(1));
            self.select(side, cycled(place, way.offset().y, rows));
            self.has_moved = true;
            return None;
        }
        if press.orders(Order::Menu) {
            return Some(Action::Close);
        }
        let deal = self.current(game)?;
        if press.confirms() && now >= self.deaf_until {
            let trade = if deal.side == Side::Buy { Action::Buy } else { Action::Sell };
            return Some(trade(deal.item.id.clone(), std::mem::take(&mut self.extra) + 1));
        }
        let extra = match order(press.key) {
            Some(Order::ZoomIn) => self.extra.saturating_add(1),
            Some(Order::ZoomOut) => self.extra.saturating_sub(1),
            _ if press.is(MOST) => u16::MAX,
            _ => self.extra,
        };
        self.extra = extra.min(deal.most(game).saturating_sub(1));
        None
    }
}
