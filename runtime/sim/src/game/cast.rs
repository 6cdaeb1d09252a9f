//! The creatures on one map, and the indexes that find them.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::{Deserialize, Serialize, Serializer};
use tilesaga_project::{Area, Id, Point};

use super::{Actor, ActorId, Origin};
use crate::census::Census;
use crate::rules::Side;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Cast {
    pub hero: Actor,
    /// Side by side in memory, because thousands take their turns one after another.
    #[serde(serialize_with = "in_order")]
    others: Vec<(ActorId, Actor)>,
    /// Those off the map for now: their object is absent, their creature missing, or there is no room.
    pub dormant: BTreeMap<ActorId, Actor>,
    #[serde(skip)]
    index: Index,
}

fn in_order<S: Serializer>(actors: &[(ActorId, Actor)], out: S) -> Result<S::Ok, S::Error> {
    let mut actors = Vec::from_iter(actors);
    actors.sort_unstable_by_key(|(id, _)| id);
    actors.serialize(out)
}

#[derive(Clone, Debug, Default)]
struct Index {
    area: Area,
    /// Where each is in the list.
    places: HashMap<ActorId, u32>,
    occupants: HashMap<Point, ActorId>,
    /// By side.
    censuses: Vec<Census>,
    by_origin: HashMap<Origin, BTreeSet<ActorId>>,
    by_creature: HashMap<Id, BTreeSet<ActorId>>,
    /// Nobody who reacts to commands hears farther than this.
    keenest: Option<u8>,
}

impl Cast {
    /// Takes everyone off a map that now covers `area`, and gives all but the hero, in order.
    pub fn clear(&mut self, area: Area) -> BTreeMap<ActorId, Actor> {
        self.index = Index { area, ..Index::default() };
        self.others.drain(..).collect()
    }

    /// Frees the indexes of a map that the player has left.
    pub fn rest(&mut self) {
        (self.hero, self.index) = Default::default();
    }

    #[inline]
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        if id == ActorId::HERO {
            return Some(&self.hero);
        }
        Some(&self.others.get(*self.index.places.get(&id)? as usize)?.1)
    }

    /// For changing what no index and no trait depends on.
    #[inline]
    pub fn get_mut(&mut self, id: ActorId) -> Option<&mut Actor> {
        if id == ActorId::HERO {
            return Some(&mut self.hero);
        }
        Some(&mut self.others.get_mut(*self.index.places.get(&id)? as usize)?.1)
    }

    /// Everyone on the map, in order.
    pub fn ids(&self) -> Vec<ActorId> {
        let mut ids: Vec<_> = self.index.occupants.values().copied().collect();
        ids.sort_unstable();
        ids
    }

    /// Those in an area, in order.
    pub fn within(&self, area: Area) -> Vec<ActorId> {
        let members = self.index.censuses.iter().flat_map(|census| census.within(area));
        let mut ids: Vec<_> = members.map(|(key, _)| ActorId(key)).collect();
        ids.sort_unstable();
        ids
    }

    #[inline]
    pub fn occupant(&self, at: Point) -> Option<ActorId> {
        self.index.occupants.get(&at).copied()
    }

    pub fn census(&self, side: Side) -> Option<&Census> {
        self.index.censuses.get(side.0)
    }

    pub fn of_origin(&self, origin: &Origin) -> &BTreeSet<ActorId> {
        self.index.by_origin.get(origin).unwrap_or(const { &BTreeSet::new() })
    }

    pub fn of_creature(&self, creature: &Id) -> &BTreeSet<ActorId> {
        self.index.by_creature.get(creature).unwrap_or(const { &BTreeSet::new() })
    }

    /// Those who may hear and heed what is audible in an area, in order.
    pub fn within_earshot(&self, audible: Area) -> Vec<ActorId> {
        self.index
            .keenest
            .map(|keenest| self.within(audible.grown(keenest.into())))
            .unwrap_or_default()
    }

    /// Puts an actor on its tile, which must be free.
    pub fn put(&mut self, id: ActorId, actor: Actor) {
        let (index, side) = (&mut self.index, actor.traits.side.0);
        if index.censuses.len() <= side {
            index.censuses.resize_with(side + 1, || Census::new(index.area));
        }
        index.censuses[side].insert(id.0, actor.position);
        index.occupants.insert(actor.position, id);
        index.by_origin.entry(actor.origin.clone()).or_default().insert(id);
        index.by_creature.entry(actor.creature.clone()).or_default().insert(id);
        index.keenest = index.keenest.max(actor.traits.heeds().then_some(actor.traits.hearing));
        if id == ActorId::HERO {
            self.hero = actor;
        } else {
            index.places.insert(id, self.others.len() as u32);
            self.others.push((id, actor));
        }
    }

    /// Takes an actor off the map. Its turns on the timeline come to nothing.
    pub fn take(&mut self, id: ActorId) -> Option<Actor> {
        self.get(id).filter(|actor| self.occupant(actor.position) == Some(id))?;
        let index = &mut self.index;
        let actor = match index.places.remove(&id) {
            None => self.hero.clone(),
            Some(place) => {
                let (_, actor) = self.others.swap_remove(place as usize);
                index
                    .places
                    .extend(self.others.get(place as usize).map(|(moved, _)| (*moved, place)));
                actor
            }
        };
        index.censuses[actor.traits.side.0].remove(id.0, actor.position);
        index.occupants.remove(&actor.position);
        let sets =
            [index.by_origin.get_mut(&actor.origin), index.by_creature.get_mut(&actor.creature)];
        sets.into_iter().flatten().for_each(|set| _ = set.remove(&id));
        Some(actor)
    }

    /// Moves an actor. Whoever stands at `to` takes its place, and is returned.
    pub fn shift(&mut self, id: ActorId, to: Point) -> Option<ActorId> {
        let from = self.carry(id, to)?;
        self.index.occupants.remove(&from);
        let displaced = self.index.occupants.insert(to, id)?;
        self.carry(displaced, from);
        self.index.occupants.insert(from, displaced);
        Some(displaced)
    }

    fn carry(&mut self, id: ActorId, to: Point) -> Option<Point> {
        let actor = self.get_mut(id)?;
        let (from, side) = (std::mem::replace(&mut actor.position, to), actor.traits.side);
        self.index.censuses.get_mut(side.0)?.shift(id.0, from, to);
        Some(from)
    }
}
