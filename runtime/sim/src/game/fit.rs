//! Fits a state to its rules: for a new game, another map, a save and edited rules alike.
//!
//! New things start fresh, missing ones lie dormant, and whoever is inside a wall steps out. A state that
//! already fits is left as it is.

use std::sync::Arc;

use tilesaga_project::{HookKind, Map, Place, Point};

use super::state::{Awaited, Due, State, World};
use super::{ActorId, Game, Happening, Party, StartError};
use crate::{Definition, Ground, LayerSet, Rules};

impl Game {
    /// The same game under edited rules.
    pub fn under(&self, rules: Arc<Rules>) -> Result<Self, StartError> {
        Self::fitted(rules, self.state.clone())
    }

    pub(super) fn fitted(rules: Arc<Rules>, mut state: State) -> Result<Self, StartError> {
        let hero = &mut state.world.cast.hero;
        if rules.creatures.get(&hero.creature).is_none() {
            hero.creature = rules.hero().ok_or(StartError::NoHero)?.id.clone();
        }
        let map = match rules.maps.get(&state.world.map) {
            Some(map) => map,
            None => {
                let (map, position) = rules.start().ok_or(StartError::NoStart)?;
                state.move_hero(map, position);
                map
            }
        };
        if state.music.as_ref().is_some_and(|music| !rules.project.sounds.contains(music)) {
            state.music = map.music.clone();
        }
        state.shop.take_if(|shop| rules.shops.get(shop).is_none());
        let mut game = Self::around(rules.clone(), state, map.clone());
        game.fit_world();
        game.fit_worn(ActorId::HERO);
        game.look();
        game.stale.cap = false;
        Ok(game)
    }

    pub(super) fn fit_world(&mut self) {
        let actors = self.state.world.cast.clear(self.map.area());
        let objects = self.survey_objects();
        let mut homeless = Vec::new();
        for (id, mut actor) in actors {
            if !self.endow(&mut actor) {
                self.state.world.cast.dormant.insert(id, actor);
            } else if self.is_free(actor.position) {
                self.state.world.cast.put(id, actor);
            } else {
                homeless.push((id, actor));
            }
        }
        homeless.into_iter().for_each(|(id, actor)| self.place(id, actor));
        objects.iter().for_each(|object| self.fit_life(object));
        let mut hero = self.hero().clone();
        self.endow(&mut hero);
        self.place(ActorId::HERO, hero);
        for id in self.state.world.cast.ids() {
            self.start_hooks(&id.into());
        }
        self.fit_throngs();
        for awaited in std::mem::take(&mut self.state.world.awaited) {
            match awaited {
                Awaited::Broadcast(broadcast) => self.deliver_everywhere(&broadcast),
                Awaited::Muster(muster) => self.muster(&muster),
            }
        }
    }

    /// Reports a place that does not exist.
    pub(super) fn miss(&mut self, place: &Place) {
        self.fault(format!("There is no place {} on a map called {}.", place.place, place.map));
    }

    pub(super) fn teleport(&mut self, place: &Place) {
        let Some((map, position)) = self.rules.locate(place).map(|(map, at)| (map.clone(), at))
        else {
            return self.miss(place);
        };
        self.state.open = None;
        self.state.world.strikes.remove(&ActorId::HERO);
        if map.id == self.map.id {
            if let Some(mut hero) = self.state.world.cast.take(ActorId::HERO) {
                hero.position = position;
                self.place(ActorId::HERO, hero);
            }
        } else {
            self.state.move_hero(&map, position);
            self.ground =
                Arc::new(Ground::new(&self.rules.project, map.row.clone(), LayerSet::ALL));
            (self.map, self.roads) = (map, None);
            self.fit_world();
            self.cue_hooks_of_map(HookKind::MapEntered);
        }
        self.stale.cap = true;
        self.happenings.push(Happening::Arrived);
    }
}

impl State {
    /// Takes the hero to another map, with the fuses and all else on the timeline that goes along.
    fn move_hero(&mut self, map: &Definition<Map>, position: Point) {
        let entered = self.elsewhere.remove(&map.id).unwrap_or_else(|| World::new(map.id.clone()));
        let mut left = std::mem::replace(&mut self.world, entered);
        for fate in self.world.fates.values_mut() {
            fate.displacement.take_if(|moved| moved.is_pushed);
        }
        let luggage = left.timeline.extract(|due| match due {
            Due::Turn(id) | Due::Strike(id) | Due::Pulse(id, _) | Due::Lapse(id, _) => {
                *id == ActorId::HERO
            }
            Due::Hook(ticking) => ticking.0 == Party::HERO,
            Due::Fuse(_) => true,
            Due::Flight(_) | Due::Spawn(_) | Due::Beat(_) => false,
        });
        for (delay, due) in luggage {
            if !matches!(due, Due::Turn(_) | Due::Strike(_)) {
                self.world.timeline.schedule(delay, due);
            }
        }
        let hero = &mut self.world.cast.hero;
        std::mem::swap(hero, &mut left.cast.hero);
        (hero.position, hero.threat) = (position, Default::default());
        left.cast.rest();
        left.strikes.remove(&ActorId::HERO);
        (left.hero_is_scheduled, left.hero_is_free_at) = (false, 0);
        self.elsewhere.insert(left.map.clone(), left);
        self.music = map.music.clone().or(self.music.take());
    }
}
