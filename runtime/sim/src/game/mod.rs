//! A game in progress.

mod actor;
mod attacks;
mod brains;
mod cast;
mod crowds;
mod cues;
mod effects;
mod encounters;
mod events;
mod fit;
mod goods;
mod happening;
mod harm;
mod hero;
mod hooks;
mod movement;
mod noise;
mod objects;
mod pack;
mod party;
mod puzzles;
mod save;
mod scene;
mod senses;
mod shops;
mod spawning;
mod state;
mod talk;
mod ways;

use std::sync::{Arc, OnceLock};

pub use actor::{Actor, Origin};
pub use attacks::{Missile, Strike};
pub use crowds::{FINE, Stride};
pub use goods::{Load, Stack};
pub use happening::{Happening, Refusal, Someone, Speech};
pub use objects::Prop;
use objects::Props;
pub use party::{ActorId, Body, Party, WalkerId};
pub use save::{LoadError, Summary};
pub use scene::{Act, Beat};
pub use shops::Ware;
pub use state::{Corpse, Outcome, Serial};
use state::{Due, State, World};
pub use talk::Rehearsal;
use tilesaga_project::{Action, Area, Clock, HookKind, Map, Name, Point, Ticks};

use crate::roads::Roads;
use crate::{Definition, Floor, Ground, LayerSet, Line, Rules, Story, View};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    #[error("the game has no start; place one on a map")]
    NoStart,
    #[error("the game has no hero; choose a creature in the game settings")]
    NoHero,
}

/// What must be worked out again before anything else happens.
#[derive(Clone, Copy, Debug, Default)]
struct Stale {
    view: bool,
    cap: bool,
    plates: bool,
}

#[derive(Clone, Debug)]
pub struct Game {
    rules: Arc<Rules>,
    state: State,
    // The rest follows from the rules and the state.
    map: Arc<Definition<Map>>,
    ground: Arc<Ground>,
    floor: Arc<Floor>,
    /// Only a map with a crowd needs them.
    roads: Option<Arc<Roads>>,
    props: Props,
    view: View,
    /// The farthest view from the player's tile, which tells at once who can see the player.
    wide_view: OnceLock<View>,
    stale: Stale,
    happenings: Vec<Happening>,
}

impl Game {
    pub fn new(rules: Arc<Rules>, seed: u32) -> Result<Self, StartError> {
        let (map, position) = rules.start().ok_or(StartError::NoStart)?;
        let mut game = Self::at(&rules, seed, map, position)?;
        game.cue_new_game();
        game.cue_hooks_of_map(HookKind::MapEntered);
        game.settle();
        Ok(game)
    }

    /// A game in which only one conversation has begun, to preview a cutscene.
    pub fn rehearsal(rules: Arc<Rules>, rehearsal: Rehearsal<'_>) -> Result<Self, StartError> {
        let map = rules.maps.named(rehearsal.map).ok_or(StartError::NoStart)?;
        let mut game = Self::at(&rules, 0, map, map.area().nearest(rehearsal.at))?;
        game.state.memory = rehearsal.memory;
        game.fit_worn(ActorId::HERO);
        game.follow_story();
        game.rehearse(rehearsal.conversation, rehearsal.node);
        game.settle();
        Ok(game)
    }

    /// The hero on a map, before any hook has run.
    fn at(
        rules: &Arc<Rules>,
        seed: u32,
        map: &Arc<Definition<Map>>,
        position: Point,
    ) -> Result<Self, StartError> {
        let hero = rules.hero().ok_or(StartError::NoHero)?;
        let mut state = State::new(seed, World::new(map.id.clone()));
        state.music = map.music.clone();
        state.world.cast.hero = Actor::new(hero.id.clone(), position, Origin::Hero);
        let mut game = Self::around(rules.clone(), state, map.clone());
        game.fit_world();
        game.equip_hero();
        game.happenings.clear();
        Ok(game)
    }

    /// A game that is not yet fitted to its rules.
    fn around(rules: Arc<Rules>, state: State, map: Arc<Definition<Map>>) -> Self {
        Self {
            ground: Arc::new(Ground::new(&rules.project, map.row.clone(), LayerSet::ALL)),
            floor: Arc::new(Floor::new(Area::default(), |_, _| {})),
            rules,
            state,
            map,
            roads: None,
            props: Props::default(),
            view: View::default(),
            wide_view: OnceLock::new(),
            stale: Stale::default(),
            happenings: Vec::new(),
        }
    }

    /// Takes one action. Unless the clock is real-time, the timeline then runs to the player's next turn.
    ///
    /// An action that is refused changes nothing.
    pub fn act(&mut self, action: &Action) -> Result<Vec<Happening>, Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::Over);
        }
        let duration = self.hero_acts(action)?;
        self.settle();
        if let Some(duration) = duration.filter(|_| self.is_running()) {
            let (is_real_time, world) = (self.is_real_time(), &mut self.state.world);
            if is_real_time {
                world.hero_is_free_at = world.timeline.now().saturating_add(duration.0.into());
            } else {
                world.timeline.schedule(duration, Due::Turn(ActorId::HERO));
                world.hero_is_scheduled = true;
            }
        }
        while self.is_running() && self.state.world.hero_is_scheduled {
            self.run_next();
        }
        Ok(self.take_happenings())
    }

    /// What has happened outside any action, such as when the game began.
    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    /// Runs what is due in the next so many ticks. Two spans in a row do what their sum does.
    fn pass(&mut self, mut span: Ticks) {
        while self.is_running() {
            match self.state.world.timeline.next_in().filter(|delay| *delay < span) {
                Some(delay) => span.0 -= delay.0,
                None => return self.state.world.timeline.idle(span),
            }
            self.run_next();
        }
    }

    fn run_next(&mut self) {
        match self.state.world.timeline.advance() {
            Some(Due::Turn(ActorId::HERO)) | None => self.state.world.hero_is_scheduled = false,
            Some(Due::Turn(actor)) => self.take_turn(actor),
            Some(Due::Strike(actor)) => self.release(actor),
            Some(Due::Flight(missile)) => self.fly(missile),
            Some(Due::Pulse(actor, pulse)) => self.pulse(actor, pulse),
            Some(Due::Lapse(actor, lapse)) => self.lapse(actor, lapse),
            Some(Due::Fuse(fuse)) => self.go_off(fuse),
            Some(Due::Hook(ticking)) => self.tick_hook(ticking),
            Some(Due::Spawn(object)) => self.spawn_on_time(&object),
            Some(Due::Beat(throng)) => self.beat(throng),
        }
        self.settle();
    }

    fn schedule(&mut self, delay: Ticks, due: Due) {
        self.state.world.timeline.schedule(delay, due);
    }

    /// Runs what waits to run, and brings what follows from the state up to date.
    #[inline]
    fn settle(&mut self) {
        if !self.state.cues.is_empty() {
            self.run_cues();
        }
        self.look();
        if std::mem::take(&mut self.stale.cap) {
            self.keep_to_the_cap();
        }
        // A plate can bring or remove what stands on another, but not for ever.
        for _ in 0..8 {
            if !std::mem::take(&mut self.stale.plates) || self.props.plates.is_empty() {
                break;
            }
            self.feel_plates();
            self.look();
        }
    }

    #[inline]
    fn look(&mut self) {
        if std::mem::take(&mut self.stale.view) {
            self.view = View::new(&self.floor, self.hero().position, self.hero().traits.sight);
            self.view.points().for_each(|at| self.state.world.seen.add(at));
        }
    }

    fn lose_view(&mut self) {
        (self.stale.view, self.wide_view) = (true, OnceLock::new());
    }

    fn fault(&mut self, message: String) {
        self.happenings.push(Happening::Fault(message));
    }

    /// Time stands still during a conversation, in a shop and after the end.
    fn is_running(&self) -> bool {
        self.state.outcome.is_none() && self.state.talk.is_none() && self.state.shop.is_none()
    }

    pub fn is_real_time(&self) -> bool {
        self.rules.project.settings.clock == Clock::RealTime
    }

    /// On the real-time clock, how long until the player can act again.
    pub fn busy_for(&self) -> Ticks {
        let left = self.state.world.hero_is_free_at.saturating_sub(self.now());
        Ticks(if self.is_real_time() { left.try_into().unwrap_or(u32::MAX) } else { 0 })
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn story(&self) -> Story<'_> {
        Story::new(&self.rules.schema, self.state.memory.clone())
    }

    pub fn map_name(&self) -> &Name {
        &self.map.name
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map.row
    }

    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    pub fn floor(&self) -> &Floor {
        &self.floor
    }

    /// The tick on the current map.
    pub fn now(&self) -> u64 {
        self.state.world.timeline.now()
    }

    pub fn hero(&self) -> &Actor {
        &self.state.world.cast.hero
    }

    pub fn level(&self) -> u16 {
        self.state.level
    }

    pub fn experience(&self) -> u32 {
        self.state.experience
    }

    /// The living on this map, the hero first.
    pub fn actors(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.state.world.cast.ids().into_iter().filter_map(|id| Some((id, self.actor(id)?)))
    }

    /// The living in an area, at a cost that follows their number.
    pub fn actors_within(&self, area: Area) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.state.world.cast.within(area).into_iter().filter_map(|id| Some((id, self.actor(id)?)))
    }

    pub fn actor_at(&self, at: Point) -> Option<(ActorId, &Actor)> {
        let id = self.state.world.cast.occupant(at)?;
        Some((id, self.actor(id)?))
    }

    pub fn corpses(&self) -> impl Iterator<Item = &Corpse> {
        self.state.world.corpses.iter()
    }

    /// The player's field of view.
    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn has_seen(&self, at: Point) -> bool {
        self.state.world.seen.has(at)
    }

    /// The line of conversation on show.
    pub fn line(&self) -> Option<&Line> {
        self.state.talk.as_ref()?.dialogue.line.as_ref()
    }

    pub fn music(&self) -> Option<&Name> {
        self.state.music.as_ref()
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.state.outcome.as_ref()
    }
}
