//! A game in progress.

mod brains;
mod combat;
mod encounters;
mod hero;
mod movement;
mod objects;
mod script;
mod state;

use std::collections::VecDeque;
use std::sync::Arc;

pub use objects::Prop;
use objects::Props;
use script::Cue;
pub use state::{Actor, ActorId, Corpse, Origin, Outcome};
use state::{Due, State, World};
use tilesaga_project::{Action, Creature, HookKind, Id, Map, Name, Point, Ticks};

use crate::{Ground, LayerSet, Line, Rules, Story, View};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    #[error("the game has no start; place one on a map")]
    NoStart,
    #[error("the game has no hero; choose a creature in the game settings")]
    NoHero,
}

/// What an action led to, for the view to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    Moved {
        actor: ActorId,
        from: Point,
        to: Point,
    },
    /// `attacker` is the actor and its creature's name, unless an event did the harm.
    Hit {
        attacker: Option<(ActorId, Name)>,
        target: ActorId,
        creature: Name,
        at: Point,
        damage: u16,
    },
    Died {
        actor: ActorId,
        creature: Name,
        at: Point,
    },
    Encountered {
        actor: ActorId,
        creature: Name,
        terrain: Name,
        at: Point,
    },
    Healed(u16),
    /// The player has more of an item or, if `change` is negative, less.
    Carried {
        item: Name,
        change: i64,
    },
    LevelReached(u16),
    Arrived,
    /// The project asked for something that cannot be done.
    Fault(String),
}

#[derive(Clone, Debug)]
pub struct Game {
    rules: Arc<Rules>,
    state: State,
    // The rest follows from the rules and the state.
    map_name: Name,
    ground: Arc<Ground>,
    props: Props,
    view: View,
    cues: VecDeque<Cue>,
    happenings: Vec<Happening>,
}

impl Game {
    pub fn new(rules: Arc<Rules>, seed: u32) -> Result<Self, StartError> {
        let project = &rules.project;
        let start = project.settings.start.as_ref().ok_or(StartError::NoStart)?;
        let map = project.maps.shared(&start.map).ok_or(StartError::NoStart)?;
        let position =
            map.area().nearest(project.object(start).ok_or(StartError::NoStart)?.position);
        let hero = project
            .settings
            .hero
            .as_ref()
            .and_then(|name| rules.creature_id(name))
            .ok_or(StartError::NoHero)?;
        let mut game = Self {
            rules: rules.clone(),
            state: State::new(seed, World::new(Id::or_name(&map.id, &start.map), map.area())),
            map_name: start.map.clone(),
            ground: Arc::new(Ground::new(project, map.clone(), LayerSet::ALL)),
            props: Props::default(),
            view: View::default(),
            cues: VecDeque::new(),
            happenings: Vec::new(),
        };
        let health = rules.creature(&hero).map_or(1, |(_, creature)| creature.health);
        game.state.world.put(ActorId::HERO, Actor::new(hero, position, health, Origin::Hero));
        game.fit_objects();
        for (name, map) in project.maps.iter() {
            game.cue_hooks_of_map(name, map, HookKind::NewGame);
        }
        game.cue_hooks_of_map(&start.map, map, HookKind::MapEntered);
        game.run_cues();
        game.look();
        Ok(game)
    }

    /// Takes one action and runs the timeline up to the player's next turn.
    ///
    /// An action that cannot be taken, such as a step into a wall, gives `None` and changes nothing.
    pub fn act(&mut self, action: &Action) -> Option<Vec<Happening>> {
        if self.outcome().is_some() {
            return None;
        }
        let duration = self.hero_acts(action)?;
        self.run_cues();
        if let Some(duration) = duration.filter(|_| self.is_running()) {
            self.state.world.timeline.schedule(duration, Due::Turn(ActorId::HERO));
            self.state.world.hero_is_scheduled = true;
        }
        while self.is_running() && self.state.world.hero_is_scheduled {
            match self.state.world.timeline.advance() {
                Some(Due::Turn(ActorId::HERO)) | None => self.state.world.hero_is_scheduled = false,
                Some(Due::Turn(actor)) => self.take_turn(actor),
                Some(Due::Spawn(object)) => self.spawn_from(&object),
            }
            self.run_cues();
        }
        self.look();
        self.keep_to_the_cap();
        Some(std::mem::take(&mut self.happenings))
    }

    /// Time stands still during a conversation and after the end.
    fn is_running(&self) -> bool {
        self.state.outcome.is_none() && self.state.talk.is_none()
    }

    fn look(&mut self) {
        self.view = self.view_of(self.hero());
        for at in self.view.points() {
            self.state.world.seen.set(at, true);
        }
    }

    fn view_of(&self, actor: &Actor) -> View {
        let sight = self.creature(actor).map_or(0, |creature| creature.sight);
        View::new(actor.position, sight, |at| self.ground.at(at).opaque || self.props.is_opaque(at))
    }

    /// How long an actor's step takes. It is never nothing, or time would not pass.
    fn pace(&self, actor: &Actor) -> Ticks {
        self.creature(actor).map_or(Ticks::TURN, |creature| creature.step.max(Ticks(1)))
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn story(&self) -> Story<'_> {
        Story::new(&self.rules.schema, self.state.memory.clone())
    }

    pub fn map_name(&self) -> &Name {
        &self.map_name
    }

    pub fn map(&self) -> &Arc<Map> {
        self.ground.map()
    }

    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// The tick on the current map.
    pub fn now(&self) -> u64 {
        self.state.world.timeline.now()
    }

    pub fn hero(&self) -> &Actor {
        self.state.world.hero()
    }

    pub fn level(&self) -> u16 {
        self.state.level
    }

    pub fn experience(&self) -> u32 {
        self.state.experience
    }

    /// The living on this map, the hero first.
    pub fn actors(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.state.world.actors()
    }

    pub fn actor_at(&self, at: Point) -> Option<(ActorId, &Actor)> {
        let id = self.state.world.occupant(at)?;
        Some((id, self.state.world.actor(id)?))
    }

    pub fn corpses(&self) -> &[Corpse] {
        &self.state.world.corpses
    }

    pub fn creature(&self, actor: &Actor) -> Option<&Creature> {
        self.rules.creature(&actor.creature).map(|(_, creature)| &**creature)
    }

    pub fn creature_name(&self, actor: &Actor) -> Name {
        self.rules.creature(&actor.creature).map(|(name, _)| name.clone()).unwrap_or_default()
    }

    /// The player's field of view.
    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn has_seen(&self, at: Point) -> bool {
        self.state.world.seen.get(at)
    }

    /// The line of conversation on show.
    pub fn line(&self) -> Option<&Line> {
        self.state.talk.as_ref()?.dialogue.line.as_ref()
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.state.outcome.as_ref()
    }
}

/// Two games are the same when their states are.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}
