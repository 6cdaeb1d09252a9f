//! What the pack screen does: its three columns, its cursor, and how things move among them.

use std::sync::Arc;

use egui::Key;
use tilesaga_project::{Action, Id, Item, Keyword, Slot};
use tilesaga_sim::{ActorId, Definition, Game};

use crate::controls::keys::{Order, Press};
use crate::widgets::cycled;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Worn,
    Pack,
    /// The open chest or corpse, or else the floor.
    Beside,
}

pub const COLUMNS: [Column; 3] = [Column::Worn, Column::Pack, Column::Beside];

/// A row of a column: some of an item, or a slot with nothing in it.
#[derive(Clone)]
pub struct Row {
    pub column: Column,
    pub slot: Option<Slot>,
    pub item: Option<Arc<Definition<Item>>>,
    pub count: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    Act(Action),
    Throw(Id),
    Close,
}

/// Something that can be done, by its key or its button.
pub struct Verb {
    pub key: Key,
    pub label: &'static str,
    pub wish: Wish,
}

impl Column {
    pub fn rows(self, game: &Game) -> Vec<Row> {
        let row = |slot, item: Option<&Arc<_>>, count| Row {
            column: self,
            slot,
            item: item.cloned(),
            count,
        };
        let stacks = match self {
            Self::Worn => {
                let worn = |slot| game.rules().items.get(game.hero().worn(slot)?);
                return Slot::ALL.iter().map(|&slot| row(Some(slot), worn(slot), 1)).collect();
            }
            Self::Pack => game.pack(ActorId::HERO),
            Self::Beside => game.stacks_at(game.at_hand()),
        };
        stacks.into_iter().map(|(item, count)| row(None, Some(item), count)).collect()
    }
}

impl Row {
    /// What takes so many of it to another column.
    fn moved(&self, to: Column, count: i64) -> Option<Action> {
        let (id, count) = (self.item.as_ref()?.id.clone(), count.try_into().unwrap_or(u16::MAX));
        Some(match (self.column, to) {
            _ if self.column == to => return None,
            (_, Column::Worn) => Action::Wear(id),
            (_, Column::Beside) => Action::Drop(id, count),
            (Column::Beside, Column::Pack) => Action::Take(id, count),
            (_, Column::Pack) => Action::TakeOff(self.slot?),
        })
    }

    pub fn dragged_to(&self, column: Column) -> Option<Wish> {
        self.moved(column, self.count).map(Wish::Act)
    }

    /// What can be done with it, the likeliest first.
    pub fn verbs(&self, game: &Game) -> Vec<Verb> {
        let Some(item) = &self.item else { return Vec::new() };
        let mut verbs = Vec::new();
        let mut offer = |applies: bool, key, label, wish: Option<Wish>| {
            verbs.extend(wish.filter(|_| applies).map(|wish| Verb { key, label, wish }));
        };
        let moved = |to, count| self.moved(to, count).map(Wish::Act);
        let (is_carried, is_several) = (self.column != Column::Beside, self.count > 1);
        let (put, put_one) =
            if game.opened().is_some() { ("Store", "Store one") } else { ("Drop", "Drop one") };
        let can_part = is_carried && !item.is_key;
        offer(!is_carried, Key::X, "Take", moved(Column::Pack, self.count));
        offer(!is_carried && is_several, Key::Z, "Take one", moved(Column::Pack, 1));
        offer(self.column == Column::Worn, Key::R, "Take off", moved(Column::Pack, 1));
        offer(
            is_carried && !item.on_use.is_empty(),
            Key::U,
            "Use",
            Some(Wish::Act(Action::UseItem(item.id.clone()))),
        );
        offer(item.slot.is_some(), Key::R, "Wear", moved(Column::Worn, 1));
        offer(can_part, Key::X, put, moved(Column::Beside, self.count));
        offer(can_part && is_several, Key::Z, put_one, moved(Column::Beside, 1));
        offer(can_part, Key::T, "Throw", Some(Wish::Throw(item.id.clone())));
        verbs
    }
}

pub struct Pack {
    pub column: Column,
    /// The cursor's place in each column.
    places: [usize; 3],
    /// Whether it was opened to choose something to throw.
    pub is_for_throwing: bool,
    /// Whether the keys have moved the cursor, so that it may be out of view.
    pub has_moved: bool,
    pub dragged: Option<Row>,
    /// When it was first shown.
    pub since: Option<f64>,
}

impl Pack {
    pub fn open(game: &Game) -> Self {
        let column = if game.opened().is_some() { Column::Beside } else { Column::Pack };
        Self {
            column,
            places: [0; 3],
            is_for_throwing: false,
            has_moved: true,
            dragged: None,
            since: None,
        }
    }

    /// With the cursor on what is best for throwing, if anything can be thrown.
    pub fn open_to_throw(game: &Game) -> Option<Self> {
        let stacks = game.pack(ActorId::HERO).into_iter().enumerate().rev();
        let (best, _) = stacks
            .filter(|(_, (item, _))| !item.is_key)
            .max_by_key(|(_, (item, _))| (!item.on_landing.is_empty(), item.throw_damage))?;
        let mut pack = Self { is_for_throwing: true, ..Self::open(game) };
        pack.select(Column::Pack, best);
        Some(pack)
    }

    pub fn select(&mut self, column: Column, place: usize) {
        (self.column, self.places[column as usize]) = (column, place);
    }

    /// The cursor's place among so many rows.
    pub fn place(&self, rows: usize) -> usize {
        self.places[self.column as usize].min(rows.saturating_sub(1))
    }

    pub fn current(&self, game: &Game) -> Option<Row> {
        let rows = self.column.rows(game);
        rows.get(self.place(rows.len())).cloned()
    }

    /// What Enter or a double click does with a row. It never drops anything on the floor.
    pub fn usual(&self, game: &Game, row: &Row) -> Option<Verb> {
        let mut verbs = row.verbs(game).into_iter();
        match row.column {
            Column::Beside => verbs.next(),
            _ if self.is_for_throwing => verbs.find(|verb| verb.key == Key::T),
            Column::Pack if game.opened().is_some() => verbs.find(|verb| verb.key == Key::X),
            _ => verbs.find(|verb| matches!(verb.key, Key::U | Key::R)),
        }
    }

    /// What can be done whatever the cursor is on.
    pub fn general_verbs(game: &Game) -> Vec<Verb> {
        let take_all = Verb { key: Key::G, label: "Take all", wish: Wish::Act(Action::PickUp) };
        let take_all = Some(take_all).filter(|_| !game.stacks_at(game.at_hand()).is_empty());
        take_all
            .into_iter()
            .chain([Verb { key: Key::Escape, label: "Close", wish: Wish::Close }])
            .collect()
    }

    pub fn press(&mut self, game: &Game, press: Press) -> Option<Wish> {
        if let Some(way) = press.way() {
            self.column = COLUMNS[cycled(self.column as usize, way.offset().x, COLUMNS.len())];
            let rows = self.column.rows(game).len();
            self.select(self.column, cycled(self.place(rows), way.offset().y, rows));
            self.has_moved = true;
            return None;
        }
        if press.orders(Order::Pack) {
            return Some(Wish::Close);
        }
        let row = self.current(game);
        let verb = if press.confirms() {
            self.usual(game, &row?)
        } else {
            let own = row.map(|row| row.verbs(game)).unwrap_or_default();
            own.into_iter().chain(Self::general_verbs(game)).find(|verb| press.is(verb.key))
        };
        Some(verb?.wish)
    }
}
