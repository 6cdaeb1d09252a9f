//! Where creatures can stand, and how they come to stand there.

use std::collections::VecDeque;

use foldhash::HashSet;
use tilesaga_project::{Area, Direction, Point};

use super::actor::Traits;
use super::{Actor, ActorId, Game, Happening, Origin};

/// How far from where it should be a creature is put, for want of room.
const ELBOW_ROOM: i32 = 12;

/// The tiles within `area` that connect to `seeds` through tiles that `is_open` accepts, nearest first.
pub(super) fn flood(
    seeds: impl IntoIterator<Item = Point>,
    area: Area,
    is_open: impl Fn(Point) -> bool,
) -> impl Iterator<Item = Point> {
    let mut queue: VecDeque<_> = seeds.into_iter().collect();
    let mut met: HashSet<_> = queue.iter().copied().collect();
    std::iter::from_fn(move || {
        let here = queue.pop_front()?;
        let beside = Direction::SIDES.map(|side| here + side.offset());
        queue.extend(
            beside.into_iter().filter(|&at| area.contains(at) && is_open(at) && met.insert(at)),
        );
        Some(here)
    })
}

impl Game {
    #[inline]
    pub(super) fn is_free(&self, at: Point) -> bool {
        !self.floor.is_solid(at) && self.state.world.cast.occupant(at).is_none()
    }

    #[inline]
    pub(super) fn is_habitat(&self, traits: &Traits, at: Point) -> bool {
        let holds = |habitat: &Vec<_>| {
            self.ground.at(at).terrain.is_some_and(|terrain| habitat.contains(&terrain))
        };
        traits.habitat.as_ref().is_none_or(holds)
    }

    /// Whether a creature could take a step, were nobody in its way. One that is astray goes anywhere.
    #[inline]
    pub(super) fn can_step(&self, traits: &Traits, from: Point, direction: Direction) -> bool {
        let to = from + direction.offset();
        !self.floor.is_solid(to)
            && !self.floor.is_pinched(from, direction)
            && (self.is_habitat(traits, to) || !self.is_habitat(traits, from))
    }

    #[inline]
    pub(super) fn is_free_step(&self, actor: &Actor, direction: Direction) -> bool {
        self.can_step(&actor.traits, actor.position, direction)
            && self.state.world.cast.occupant(actor.position + direction.offset()).is_none()
    }

    pub(super) fn step(&mut self, id: ActorId, direction: Direction) {
        let Some(actor) = self.state.world.cast.get_mut(id) else { return };
        actor.heading = direction;
        let (from, to) = (actor.position, actor.position + direction.offset());
        self.stale.plates = true;
        self.stale.cap |= matches!(actor.origin, Origin::Hero | Origin::Encounter);
        if id == ActorId::HERO {
            self.lose_view();
        }
        if let Some(other) = self.state.world.cast.shift(id, to) {
            self.happenings.push(Happening::Moved { actor: other, from: to, to: from });
        }
        self.happenings.push(Happening::Moved { actor: id, from, to });
    }

    pub(super) fn face(&mut self, id: ActorId, at: Point) {
        if let Some(actor) = self.state.world.cast.get_mut(id) {
            actor.heading = Direction::along(at - actor.position).unwrap_or(actor.heading);
        }
    }

    /// The free tile nearest to `at` on which a creature can stand. Only from inside a wall is one crossed.
    pub(super) fn room_near(&self, traits: &Traits, at: Point) -> Option<Point> {
        let at = self.map.area().nearest(at);
        let area = Area::around(at, ELBOW_ROOM).within(self.map.area());
        let suits = |at: &Point| self.is_free(*at) && self.is_habitat(traits, *at);
        Some(at)
            .filter(suits)
            .or_else(|| flood([at], area, |at| !self.floor.is_solid(at)).find(suits))
            .or_else(|| {
                flood([at], area, |_| true).take_while(|_| self.floor.is_solid(at)).find(suits)
            })
    }

    /// Puts an actor on or near its tile. With no room it lies dormant, but the hero always gets a place.
    pub(super) fn place(&mut self, id: ActorId, mut actor: Actor) {
        let is_hero = id == ActorId::HERO;
        let stays = Some(actor.position).filter(|at| is_hero && self.is_free(*at));
        let room = stays.or_else(|| self.room_near(&actor.traits, actor.position));
        let cast = &mut self.state.world.cast;
        if room.is_none() && !is_hero {
            cast.dormant.insert(id, actor);
            return;
        }
        actor.position = room.unwrap_or(self.map.area().nearest(actor.position));
        let ousted =
            cast.occupant(actor.position).and_then(|other| Some((other, cast.take(other)?)));
        cast.dormant.extend(ousted);
        cast.put(id, actor);
        self.stale.plates = true;
        if is_hero {
            self.lose_view();
        }
    }

    pub(super) fn step_out_of_walls(&mut self) {
        for id in self.state.world.cast.ids() {
            if self.actor(id).is_some_and(|actor| self.floor.is_solid(actor.position))
                && let Some(actor) = self.state.world.cast.take(id)
            {
                self.place(id, actor);
            }
        }
    }

    /// Brings a dormant actor back, if it has a creature, its object is present and there is room.
    pub(super) fn wake(&mut self, id: ActorId) {
        let world = &mut self.state.world;
        let is_absent = |actor: &Actor| matches!(&actor.origin, Origin::Object(object) if world.fates.get(object).is_none_or(|fate| fate.home.is_none()));
        if world.cast.dormant.get(&id).is_none_or(is_absent) {
            return;
        }
        let Some(mut actor) = world.cast.dormant.remove(&id) else { return };
        if self.endow(&mut actor) {
            self.place(id, actor);
            self.start_hooks(&id.into());
        } else {
            self.state.world.cast.dormant.insert(id, actor);
        }
    }
}
