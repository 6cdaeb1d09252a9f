//! Where items are: in packs, in objects and on the floor. Every move goes through [`Game::transfer`].

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use tilesaga_project::{Access, Area, Id, Item, ItemCount, MAX_ITEMS, Point, Slot};

use super::cues::Occasion;
use super::{Actor, ActorId, Body, Game, Happening};
use crate::story::Goods;
use crate::{Definition, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    Actor(ActorId),
    Floor(Point),
    Object(Id),
}

impl Holder {
    pub const HERO: Self = Self::Actor(ActorId::HERO);
}

/// So many of an item.
pub type Stack<'a> = (&'a Arc<Definition<Item>>, i64);

/// How full a pack is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Load {
    pub weight: i64,
    pub spaces: i64,
}

fn change(goods: &mut Goods, item: &Id, by: i64) {
    match goods.get(item).copied().unwrap_or(0).saturating_add(by) {
        ..=0 => goods.remove(item),
        count => goods.insert(item.clone(), count),
    };
}

pub(super) fn goods_of<'a>(rules: &Rules, list: impl IntoIterator<Item = &'a ItemCount>) -> Goods {
    let mut goods = Goods::new();
    for each in list {
        change(&mut goods, &rules.schema.item_id(&each.item), each.count.clamp(0, MAX_ITEMS));
    }
    goods
}

fn stack_size(item: &Item) -> i64 {
    if item.stack == 0 { MAX_ITEMS } else { item.stack.into() }
}

/// What a creature would choose between two items for a slot.
fn merit(rules: &Rules, item: &Item) -> i32 {
    let attack = item.attack.as_ref().and_then(|name| rules.attacks.named(name));
    let bonus = &item.bonus;
    let fighting = i32::from(bonus.strength)
        + i32::from(bonus.armour)
        + attack.map_or(0, |attack| i32::from(attack.damage));
    10 * fighting
        + [bonus.health, bonus.speed, bonus.sight, bonus.hearing].map(i32::from).iter().sum::<i32>()
}

/// The best of some goods for each slot.
pub(super) fn best_gear(rules: &Rules, goods: &Goods) -> BTreeMap<Slot, Id> {
    let mut gear: Vec<_> = goods
        .keys()
        .filter_map(|id| rules.items.get(id))
        .filter(|item| merit(rules, item) >= 0)
        .collect();
    gear.sort_by_key(|item| merit(rules, item));
    gear.into_iter().filter_map(|item| Some((item.slot?, item.id.clone()))).collect()
}

impl Game {
    pub(super) fn goods(&self, holder: &Holder) -> Cow<'_, Goods> {
        let world = &self.state.world;
        let kept = match holder {
            Holder::Actor(ActorId::HERO) => Some(&*self.state.memory.items),
            Holder::Actor(id) => self.actor(*id).map(|actor| &actor.pack),
            Holder::Floor(at) => world.piles.get(at),
            Holder::Object(id) => match world.fates.get(id).and_then(|fate| fate.contents.as_ref())
            {
                None => {
                    return Cow::Owned(goods_of(
                        &self.rules,
                        self.rules.object(id).iter().flat_map(|object| &object.contents),
                    ));
                }
                changed => changed,
            },
        };
        kept.map_or_else(Cow::default, Cow::Borrowed)
    }

    pub(super) fn count(&self, holder: &Holder, item: &Id) -> i64 {
        self.goods(holder).get(item).copied().unwrap_or(0)
    }

    /// The chests and loose objects on a tile, and then its floor.
    pub(super) fn holders_at(&self, at: Point) -> Vec<Holder> {
        let objects =
            self.props.fixed_at(at).iter().filter(|prop| prop.state().access != Access::Shut);
        objects.map(|prop| Holder::Object(prop.id.clone())).chain([Holder::Floor(at)]).collect()
    }

    /// Goods by the names of their items. What the rules no longer know lies dormant.
    fn stacks(&self, goods: &Goods) -> Vec<Stack<'_>> {
        let mut stacks: Vec<_> = goods
            .iter()
            .filter_map(|(id, count)| Some((self.rules.items.get(id)?, *count)))
            .collect();
        stacks.sort_by_key(|(item, _)| &item.name);
        stacks
    }

    /// What can be taken from a tile.
    pub fn stacks_at(&self, at: Point) -> Vec<Stack<'_>> {
        let mut all = Goods::new();
        for holder in self.holders_at(at) {
            self.goods(&holder).iter().for_each(|(item, count)| change(&mut all, item, *count));
        }
        self.stacks(&all)
    }

    /// What lies on the floor in an area, apart from objects.
    pub fn piles_within(&self, area: Area) -> impl Iterator<Item = (Point, Vec<Stack<'_>>)> {
        let columns =
            self.state.world.piles.range(area.min..).take_while(move |(at, _)| at.x < area.end.x);
        columns
            .filter(move |(at, _)| area.contains(**at))
            .map(|(at, goods)| (*at, self.stacks(goods)))
    }

    /// What an actor carries and does not wear.
    pub fn pack(&self, id: ActorId) -> Vec<Stack<'_>> {
        let mut goods = self.goods(&Holder::Actor(id)).into_owned();
        self.actor(id)
            .iter()
            .flat_map(|actor| actor.worn.values())
            .for_each(|item| change(&mut goods, item, -1));
        self.stacks(&goods)
    }

    /// Key items and money count for nothing, and what is worn takes no space.
    pub fn load_of(&self, id: ActorId) -> Load {
        let weigh = |(item, count): Stack<'_>| {
            if self.rules.always_fits(item) {
                0
            } else {
                i64::from(item.weight).saturating_mul(count)
            }
        };
        let measure = |(item, count): Stack<'_>| {
            if self.rules.always_fits(item) { 0 } else { (count - 1) / stack_size(item) + 1 }
        };
        Load {
            weight: self
                .stacks(&self.goods(&Holder::Actor(id)))
                .into_iter()
                .map(weigh)
                .fold(0, i64::saturating_add),
            spaces: self.pack(id).into_iter().map(measure).fold(0, i64::saturating_add),
        }
    }

    /// How many more of an item an actor can carry. It is below nothing if the actor has too many.
    pub fn room_for(&self, id: ActorId, item: &Definition<Item>) -> i64 {
        let Some(actor) = self.actor(id) else { return 0 };
        let (load, carried) = (self.load_of(id), self.count(&Holder::Actor(id), &item.id));
        let (creature, size) = (actor.creature(), stack_size(item));
        let packed = carried - i64::from(actor.worn.values().any(|worn| *worn == item.id));
        let by_space = (i64::from(creature.space) - load.spaces)
            .saturating_mul(size)
            .saturating_add((-packed).rem_euclid(size));
        let by_weight =
            (i64::from(creature.most_weight) - load.weight).checked_div_euclid(item.weight.into());
        let room = if self.rules.always_fits(item) {
            MAX_ITEMS
        } else {
            by_space.min(by_weight.unwrap_or(MAX_ITEMS))
        };
        room.min(MAX_ITEMS - carried)
    }

    /// Changes a count, and nothing that follows from it.
    fn put(&mut self, holder: &Holder, item: &Id, by: i64) {
        let mut goods = self.goods(holder).into_owned();
        change(&mut goods, item, by);
        let world = &mut self.state.world;
        match holder {
            Holder::Actor(ActorId::HERO) => self.state.memory.items = Arc::new(goods),
            Holder::Actor(id) => {
                world.cast.get_mut(*id).into_iter().for_each(|actor| actor.pack = goods.clone())
            }
            Holder::Floor(at) if goods.is_empty() => _ = world.piles.remove(at),
            Holder::Floor(at) => _ = world.piles.insert(*at, goods),
            Holder::Object(id) => world.fate(id).contents = Some(goods),
        }
    }

    /// Changes a count, and all that follows from it.
    pub(super) fn add(&mut self, holder: &Holder, item: &Id, count: i64) {
        self.put(holder, item, count);
        match holder {
            Holder::Actor(id) => self.fit_worn(*id),
            Holder::Object(id) => self.fit_object(id),
            Holder::Floor(_) => {}
        }
        if *holder == Holder::HERO {
            let name = self.rules.items.get(item).map(|item| item.name.clone());
            self.happenings.extend(name.map(|item| Happening::Carried { item, change: count }));
            self.follow_story();
        }
    }

    /// Moves so many of an item, or as many as there are. Without a place to go, they are used up.
    pub(super) fn transfer(
        &mut self,
        from: &Holder,
        to: Option<&Holder>,
        item: &Id,
        count: i64,
    ) -> i64 {
        let count = count.min(self.count(from, item));
        if count <= 0 {
            return 0;
        }
        if let (Holder::Object(object), Some(Holder::Actor(taker))) = (from, to) {
            self.notice_theft(object, *taker);
        }
        self.add(from, item, -count);
        to.into_iter().for_each(|to| self.add(to, item, count));
        count
    }

    /// Someone has gone from a tile, and left this behind.
    pub(super) fn scatter(&mut self, at: Point, goods: Goods) {
        self.stale.plates = true;
        goods.iter().for_each(|(item, count)| self.put(&Holder::Floor(at), item, *count));
    }

    pub(super) fn drop_at(&mut self, occasion: &Occasion, dropped: &ItemCount) {
        for (item, count) in goods_of(&self.rules, [dropped]) {
            change(
                self.state.world_of(&occasion.map).piles.entry(occasion.at).or_default(),
                &item,
                count,
            );
        }
    }

    /// Takes off what an actor no longer has, or what no longer goes in that slot.
    pub(super) fn fit_worn(&mut self, id: ActorId) {
        let Some(actor) = self.actor(id) else { return };
        let goods = self.goods(&Holder::Actor(id));
        let mut worn = actor.worn.clone();
        worn.retain(|slot, item| {
            goods.contains_key(item)
                && self.rules.items.get(item).is_none_or(|item| item.slot == Some(*slot))
        });
        if worn.len() != actor.worn.len() {
            self.refresh(id, |actor| actor.worn = worn);
        }
    }

    /// Reports what events have given and taken since the player had `before`. What does not fit falls.
    pub(super) fn take_stock(&mut self, before: &Goods) {
        let (rules, now) = (self.rules.clone(), self.state.memory.items.clone());
        self.fit_worn(ActorId::HERO);
        let lost = before.keys().filter(|item| !now.contains_key(*item));
        for item in lost.chain(now.keys()).filter_map(|id| rules.items.get(id)) {
            let change = now.get(&item.id).unwrap_or(&0) - before.get(&item.id).unwrap_or(&0);
            if change != 0 {
                self.happenings.push(Happening::Carried { item: item.name.clone(), change });
            }
            if change > 0 {
                self.spill(item, change);
            }
        }
    }

    /// Lets up to so many of an item fall at the player's feet, as far as they do not fit.
    pub(super) fn spill(&mut self, item: &Definition<Item>, most: i64) {
        let count = self.room_for(ActorId::HERO, item).saturating_neg().min(most);
        if count > 0 {
            self.put(&Holder::HERO, &item.id, -count);
            self.put(&Holder::Floor(self.hero().position), &item.id, count);
            self.happenings.push(Happening::Spilled { item: item.name.clone(), count });
            self.follow_story();
        }
    }

    /// Gives the hero the starting pack, and puts on the best of it.
    pub(super) fn equip_hero(&mut self) {
        let goods = goods_of(&self.rules, &self.hero().creature().pack);
        let worn = best_gear(&self.rules, &goods);
        self.state.memory.items =
            Arc::new(goods.into_iter().map(|(item, count)| (item, count.min(MAX_ITEMS))).collect());
        self.refresh(ActorId::HERO, |hero| (hero.worn, hero.health) = (worn, u16::MAX));
        self.follow_story();
    }

    /// An owner who sees something taken cries out.
    fn notice_theft(&mut self, object: &Id, taker: ActorId) -> Option<()> {
        let owner = self.party_of(self.prop_named(self.props.get(object)?.object.owner.as_ref()?)?);
        let is_seen = self.can_see(
            self.whereabouts(&owner)?,
            self.sight_of(&owner),
            self.actor(taker)?.position,
        );
        if is_seen && owner != taker.into() {
            self.utter(
                &self.rules.clone().project.settings.theft,
                &self.occasion_of(&owner, Some(Body::Actor(taker))),
            );
        }
        Some(())
    }

    /// What a creature could pick up from a tile, and from which holder.
    fn finds_at(&self, id: ActorId, at: Point) -> Vec<(Holder, Arc<Definition<Item>>)> {
        let is_loose = |holder: &Holder| !matches!(holder, Holder::Object(object) if self.props.get(object).is_some_and(|prop| prop.state().access == Access::Chest));
        let finds = self.holders_at(at).into_iter().filter(is_loose).flat_map(|holder| {
            self.stacks(&self.goods(&holder))
                .into_iter()
                .map(move |(item, _)| (holder.clone(), item.clone()))
        });
        finds.filter(|(_, item)| !item.is_key && self.room_for(id, item) > 0).collect()
    }

    /// The nearest tile in a creature's view that has something for it.
    pub(super) fn nearest_find(&self, id: ActorId, actor: &Actor) -> Option<Point> {
        let (eye, sight) = (actor.position, actor.traits.sight);
        let area = Area::around(eye, sight.into());
        let objects =
            self.props_within(area).into_iter().filter(|prop| prop.state().access == Access::Loose);
        let mut tiles: Vec<_> = objects
            .map(|prop| prop.position)
            .chain(self.piles_within(area).map(|(at, _)| at))
            .collect();
        tiles.sort_by_key(|at| at.distance_squared(eye));
        tiles.into_iter().find(|&at| {
            (at == eye || self.is_free(at) && self.is_habitat(&actor.traits, at))
                && self.can_see(eye, sight, at)
                && !self.finds_at(id, at).is_empty()
        })
    }

    /// A creature picks up what it can from underfoot, and wears the best that it has.
    pub(super) fn gather(&mut self, id: ActorId) {
        let Some(at) = self.position_of(Body::Actor(id)) else { return };
        for (holder, item) in self.finds_at(id, at) {
            self.transfer(&holder, Some(&Holder::Actor(id)), &item.id, self.room_for(id, &item));
        }
        let worn = best_gear(&self.rules, &self.goods(&Holder::Actor(id)));
        self.refresh(id, |actor| actor.worn = worn);
    }

    /// Takes a creature out of the game. What it picked up stays behind.
    pub(super) fn vanish(&mut self, id: ActorId) {
        self.state.world.strikes.remove(&id);
        let Some(mut actor) = self.state.world.cast.take(id) else {
            return;
        };
        for (item, count) in goods_of(&self.rules, &actor.traits.creature.pack) {
            change(&mut actor.pack, &item, -count);
        }
        self.scatter(actor.position, actor.pack);
    }
}
