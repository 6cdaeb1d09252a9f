//! Who sees whom, and who is whose foe.

use tilesaga_project::{Area, Name, Point};

use super::hooks::OBJECT_SIGHT;
use super::{Actor, ActorId, Body, Game, Origin, Party, Someone};
use crate::View;
use crate::rules::Side;

/// Beyond this many tiles, one wide view from the player costs less than a look from each who looks.
const FAR: u32 = 16;

impl Game {
    pub(super) fn can_see(&self, eye: Point, sight: u8, at: Point) -> bool {
        if eye.steps_to(at) > FAR && at == self.hero().position {
            let view = || self.wide_view.get_or_init(|| View::new(&self.floor, at, u8::MAX));
            return View::reaches(at - eye, sight.into()) && view().sees(eye);
        }
        View::would_see(&self.floor, eye, sight, at)
    }

    /// The nearest body of some sides that `accept` takes, at a distance whose square is at most `rim`.
    pub(super) fn nearest(
        &self,
        sides: &[Side],
        from: Point,
        rim: u64,
        accept: impl Fn(Body, Point) -> bool,
    ) -> Option<(Body, Point)> {
        let mut best: Option<(u64, Body, Point)> = None;
        let mut search = |census: &crate::census::Census, body: &dyn Fn(u32) -> Body| {
            let found = census
                .nearest(from, best.map_or(rim, |best| best.0), &|key, at| accept(body(key), at));
            best = best
                .into_iter()
                .chain(found.map(|(distance, key, at)| (distance, body(key), at)))
                .min();
        };
        for census in sides.iter().filter_map(|side| self.state.world.cast.census(*side)) {
            search(census, &|key| Body::Actor(ActorId(key)));
        }
        for throng in &self.state.world.throngs {
            if let Some(census) =
                throng.census().filter(|_| throng.side().is_some_and(|side| sides.contains(&side)))
            {
                search(census, &|index| Body::Walker(throng.walker_id(index)));
            }
        }
        best.map(|(_, body, at)| (body, at))
    }

    pub(super) fn nearest_foe_in_view(&self, id: ActorId, actor: &Actor) -> Option<(Body, Point)> {
        let (eye, sight) = (actor.position, actor.traits.sight);
        self.nearest(
            self.rules.foes(actor.traits.side),
            eye,
            View::rim(sight.into()),
            |body, at| body != Body::Actor(id) && self.can_see(eye, sight, at),
        )
    }

    /// The nearest of a faction whom a party sees or, without a faction, the player if seen.
    pub(super) fn sighted_by(&self, party: &Party, faction: Option<&Name>) -> Option<Body> {
        let eye = self.whereabouts(party)?;
        let sight = self.sight_of(party);
        let Some(faction) = faction else {
            return Some(Body::HERO).filter(|_| self.can_see(eye, sight, self.hero().position));
        };
        let is_seen = |body, at| Some(body) != party.body() && self.can_see(eye, sight, at);
        let sides = [self.rules.side(Some(faction))];
        self.nearest(&sides, eye, View::rim(sight.into()), is_seen).map(|(body, _)| body)
    }

    pub(super) fn sight_of(&self, party: &Party) -> u8 {
        let sight = match party.body() {
            Some(Body::Actor(id)) => self.actor(id).map(|actor| actor.traits.sight),
            Some(walker) => self.creature_of(walker).map(|creature| creature.sight),
            None => None,
        };
        sight.unwrap_or(OBJECT_SIGHT)
    }

    /// The creatures in an area and then the walkers, each in order.
    pub(super) fn bodies_within(&self, area: Area) -> impl Iterator<Item = Body> + use<> {
        let actors = self.state.world.cast.within(area).into_iter().map(Body::Actor);
        actors.chain(self.walker_ids_within(area).into_iter().map(Body::Walker))
    }

    /// Whether an actor and the player would fight.
    pub fn is_hostile(&self, actor: &Actor) -> bool {
        actor.origin != Origin::Hero
            && (self.rules.foes(actor.traits.side).contains(&self.hero().traits.side)
                || actor.mind.quarry() == Some(Body::HERO))
    }

    /// The hostiles in the player's view, the nearest first.
    pub fn hostiles_in_view(&self) -> Vec<(ActorId, &Actor)> {
        let hero = self.hero();
        let near = self.actors_within(Area::around(hero.position, hero.traits.sight.into()));
        let mut hostiles: Vec<_> = near
            .filter(|(_, actor)| self.is_hostile(actor) && self.view.sees(actor.position))
            .collect();
        hostiles.sort_by_key(|(_, actor)| actor.position.distance_squared(hero.position));
        hostiles
    }

    pub(super) fn someone(&self, body: Body) -> Option<Someone> {
        Some(Someone {
            body,
            name: self.creature_of(body)?.name.clone(),
            at: self.position_of(body)?,
        })
    }
}
