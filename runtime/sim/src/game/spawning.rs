//! Bringing creatures to life: by spawn points, events and summons.

use serde::{Deserialize, Serialize};
use tilesaga_project::{Area, Id, ItemCount, Name, Point, Spawn, Ticks};

use super::brains::Errand;
use super::cues::Occasion;
use super::goods::{best_gear, goods_of};
use super::movement::flood;
use super::state::Awaited;
use super::{Actor, ActorId, Body, Due, Game, Happening, Origin};
use crate::rules::object_id;

/// How far to look for a tile that the player cannot see, and for how many turns those put there come.
const OFF_SCREEN: u16 = 48;

/// Creatures that are to appear.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Muster {
    creature: Id,
    count: u16,
    at: Point,
    origin: Origin,
    /// Of a spawn point's own or, without one, of that creature.
    most_alive: u16,
    out_of_view: bool,
}

impl Game {
    /// A creature with its pack, wearing the best of it.
    pub(super) fn newborn(
        &self,
        creature: &Id,
        at: Point,
        origin: Origin,
        extra: &[ItemCount],
    ) -> Option<Actor> {
        let mut actor = Actor::new(creature.clone(), at, origin);
        actor.pack =
            goods_of(&self.rules, self.rules.creatures.get(creature)?.pack.iter().chain(extra));
        actor.worn = best_gear(&self.rules, &actor.pack);
        self.endow(&mut actor).then_some(actor)
    }

    /// Gives an actor its number and its first turn. It is dormant until it is woken.
    pub(super) fn enrol(&mut self, actor: Actor) -> ActorId {
        let id = ActorId(self.state.new_serial().0);
        self.state.world.cast.dormant.insert(id, actor);
        self.schedule(Ticks(0), Due::Turn(id));
        id
    }

    /// Brings a creature to life at or near a tile, if there is room.
    pub(super) fn bring(&mut self, creature: &Id, at: Point, origin: Origin) -> Option<ActorId> {
        let mut actor = self.newborn(creature, at, origin, &[])?;
        actor.position = self.room_near(&actor.traits, at)?;
        actor.mind.home = actor.position;
        let id = self.enrol(actor);
        self.wake(id);
        Some(id)
    }

    fn announce(&mut self, id: ActorId) {
        self.happenings.extend(self.someone(Body::Actor(id)).map(Happening::Appeared));
    }

    /// Those summoned take the summoner's side, where that is not their own.
    pub(super) fn summon(
        &mut self,
        summoner: ActorId,
        creature: &Name,
        count: usize,
    ) -> Option<()> {
        let (creature, at) =
            (self.rules.creatures.id_of(creature)?, self.actor(summoner)?.position);
        for _ in 0..count {
            let id = self.bring(&creature, at, Origin::Summoner(summoner))?;
            if self.side_of(Body::Actor(id)) != self.side_of(Body::Actor(summoner)) {
                let bond = self.bond_to(summoner);
                self.refresh(id, |actor| actor.mind.obeying = Some((bond, u16::MAX)));
            }
            self.announce(id);
        }
        Some(())
    }

    pub(super) fn start_spawning(&mut self, object: &Id) {
        let has_timer = |prop: &super::Prop| {
            prop.object.spawner.as_ref().is_some_and(|spawner| spawner.every > Ticks(0))
        };
        if self.props.get(object).is_some_and(has_timer)
            && !std::mem::replace(&mut self.state.world.fate(object).is_spawning, true)
        {
            self.schedule(Ticks(0), Due::Spawn(object.clone()));
        }
    }

    pub(super) fn spawn_on_time(&mut self, object: &Id) {
        let point = self
            .props
            .get(object)
            .and_then(|prop| Some((prop.object.spawner.clone()?, prop.position)));
        let Some((spawner, at)) = point.filter(|(spawner, _)| spawner.every > Ticks(0)) else {
            return self.state.world.fate(object).is_spawning = false;
        };
        self.schedule(spawner.every, Due::Spawn(object.clone()));
        if let Some(creature) = self.rules.creatures.id_of(&spawner.creature) {
            let origin = Origin::SpawnPoint(object.clone());
            self.muster(&Muster {
                creature,
                count: 1,
                at,
                origin,
                most_alive: spawner.most_alive,
                out_of_view: false,
            });
        }
    }

    pub(super) fn spawn_on_event(&mut self, spawn: &Spawn, occasion: &Occasion) {
        let rules = self.rules.clone();
        let (map, at, object) = match &spawn.at {
            None => (&occasion.map, occasion.at, occasion.owner.clone()),
            Some(place) => {
                let Some(((map, at), object)) =
                    rules.locate(place).zip(rules.project.object(place))
                else {
                    return self.miss(place);
                };
                (&map.id, at, Some(object_id(map, &place.place, object)))
            }
        };
        let point = object.and_then(|id| Some((rules.object(&id)?.spawner.as_ref()?, id)));
        let name = spawn.creature.as_ref().or(point.as_ref().map(|(spawner, _)| &spawner.creature));
        let Some(creature) = name.and_then(|name| rules.creatures.id_of(name)) else {
            return self.fault("A spawn event names no creature that exists.".into());
        };
        let (origin, most_alive) = point
            .map_or((Origin::Event, spawn.most_alive), |(spawner, id)| {
                (Origin::SpawnPoint(id), spawner.most_alive)
            });
        let muster = Muster {
            creature,
            count: spawn.count,
            at,
            origin,
            most_alive,
            out_of_view: spawn.out_of_view,
        };
        if *map == self.map.id {
            self.muster(&muster);
        } else {
            self.state.world_of(map).keep(Awaited::Muster(muster));
        }
    }

    pub(super) fn muster(&mut self, muster: &Muster) {
        let cast = &self.state.world.cast;
        let alive = match muster.origin {
            Origin::SpawnPoint(_) => cast.of_origin(&muster.origin),
            _ => cast.of_creature(&muster.creature),
        };
        let count =
            usize::from(muster.most_alive).saturating_sub(alive.len()).min(muster.count.into());
        let tiles = if muster.out_of_view {
            self.unseen_tiles(muster, count)
        } else {
            vec![muster.at; count]
        };
        for at in tiles {
            let Some(id) = self.bring(&muster.creature, at, muster.origin.clone()) else { return };
            if let Some(actor) = self.state.world.cast.get_mut(id).filter(|_| muster.out_of_view) {
                actor.mind.errand = Some((Errand::Come(muster.at), OFF_SCREEN));
            }
            self.announce(id);
        }
    }

    /// The free tiles nearest to a muster's place that the player cannot see.
    fn unseen_tiles(&mut self, muster: &Muster, count: usize) -> Vec<Point> {
        self.look();
        let Some(actor) = self.newborn(&muster.creature, muster.at, Origin::Event, &[]) else {
            return Vec::new();
        };
        let tiles = flood([muster.at], Area::around(muster.at, OFF_SCREEN.into()), |at| {
            !self.floor.is_solid(at)
        });
        tiles
            .filter(|&at| {
                self.is_free(at) && self.is_habitat(&actor.traits, at) && !self.view.sees(at)
            })
            .take(count)
            .collect()
    }
}
