//! What creatures do on their turns.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use tilesaga_project::{
    Area, Behaviour, Brain, Direction, Id, Keyword, Name, Object, Point, Ticks,
};

use super::actor::Traits;
use super::effects::Bond;
use super::noise::Message;
use super::ways::Plan;
use super::{Actor, ActorId, Body, Due, Game, Origin};

/// How far one who obeys lags behind its master.
const HEEL: u32 = 2;

/// What a creature has been told or provoked to do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Errand {
    /// Whom, and where they were last known to be.
    Attack(Body, Point),
    Come(Point),
    Flee(Point),
}

/// What a creature remembers. Each number is how many more of its turns that lasts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Mind {
    /// The brain that it has been switched to.
    pub brain: Option<Id>,
    pub home: Point,
    /// Where it was when, or from where, its brain was switched.
    post: Option<Point>,
    /// Where it last saw a hostile.
    pub sighting: Option<(Point, u16)>,
    pub errand: Option<(Errand, u16)>,
    pub obeying: Option<(Bond, u16)>,
    /// Whom a leader last named.
    focus: Option<(Body, u16)>,
    /// Whom it last struck at, or else was struck by.
    pub target: Option<Body>,
    pub inbox: Vec<Arc<Message>>,
    next_stop: usize,
    pub plan: Plan,
}

impl Mind {
    pub fn at_home(home: Point) -> Self {
        Self { home, ..Self::default() }
    }

    pub fn move_home(&mut self, home: Point) {
        (self.home, self.post, self.errand) = (home, None, None);
    }

    pub fn quarry(&self) -> Option<Body> {
        match self.errand {
            Some((Errand::Attack(quarry, _), _)) => Some(quarry),
            _ => None,
        }
    }
}

/// Uses up one turn of something remembered. Tells whether it has just been forgotten.
fn fade<T>(memory: &mut Option<(T, u16)>) -> bool {
    memory.take_if(|(_, turns)| turns.checked_sub(1).map(|left| *turns = left).is_none()).is_some()
}

/// What a creature decides to do with its turn.
enum Intent {
    Stand,
    Block,
    Wander,
    Approach(Point),
    RunFrom(Point),
    Fight(Body, Point),
    Gather(Point),
}

fn follow(here: Point, leader: Point, lag: u32) -> Intent {
    if here.steps_to(leader) > lag.max(1) { Intent::Approach(leader) } else { Intent::Stand }
}

impl Game {
    pub(super) fn take_turn(&mut self, id: ActorId) {
        if self.actor(id).is_none() {
            if self.state.world.cast.dormant.contains_key(&id) {
                self.wake(id);
                self.schedule(Ticks::TURN, Due::Turn(id));
            }
            return;
        }
        self.recollect(id);
        let Some(actor) = self.actor(id) else { return };
        let (traits, here) = (actor.traits.clone(), actor.position);
        let mut duration = traits.pace();
        match self.decide(id, &traits).unwrap_or(Intent::Stand) {
            Intent::Stand => {}
            Intent::Block => self
                .state
                .world
                .cast
                .get_mut(id)
                .into_iter()
                .for_each(|actor| actor.is_blocking = true),
            Intent::Wander => self.wander(id),
            Intent::Approach(goal) => self.approach(id, goal),
            Intent::RunFrom(place) => self.run_from(id, place),
            Intent::Fight(foe, at) => match self.attack_if_able(id, foe, at) {
                Some(taken) => duration = taken,
                None => self.approach(id, at),
            },
            Intent::Gather(at) if at == here => self.gather(id),
            Intent::Gather(at) => self.approach(id, at),
        }
        self.schedule(duration, Due::Turn(id));
    }

    fn mind(&mut self, id: ActorId) -> Option<&mut Mind> {
        Some(&mut self.state.world.cast.get_mut(id)?.mind)
    }

    /// Reads what it has heard, and lets what it remembers grow a turn older.
    fn recollect(&mut self, id: ActorId) {
        let inbox = self.mind(id).map(|mind| std::mem::take(&mut mind.inbox));
        inbox.iter().flatten().for_each(|message| self.react(id, message));
        let Some(actor) = self.state.world.cast.get_mut(id) else { return };
        actor.is_blocking = false;
        fade(&mut actor.mind.sighting);
        fade(&mut actor.mind.errand);
        fade(&mut actor.mind.focus);
        if fade(&mut actor.mind.obeying) {
            self.refresh(id, |actor| actor.mind.sighting = None);
        }
    }

    pub(super) fn switch_brain(&mut self, id: ActorId, brain: &Name, post: Point) {
        if let Some(brain) = self.rules.brains.id_of(brain) {
            self.refresh(id, |actor| {
                (actor.mind.brain, actor.mind.post) = (Some(brain), Some(post))
            });
        }
    }

    fn decide(&mut self, id: ActorId, traits: &Traits) -> Option<Intent> {
        let actor = self.actor(id)?;
        let (here, home) = (actor.position, actor.mind.home);
        let is_rooted = traits.is_solid && !self.is_hostile(actor);
        if is_rooted || !self.is_habitat(traits, here) {
            return Some(Intent::Approach(home));
        }
        let brain = traits.brain.as_ref().map(|brain| &*brain.row);
        if brain.is_some_and(|brain| brain.blocks) && self.is_threatened(id, here) {
            return Some(Intent::Block);
        }
        if let Some(orders) = brain.filter(|brain| brain.orders.is_some()) {
            self.lead(id, orders);
        }
        self.urgent_errand(id)
            .or_else(|| self.fight(id, traits))
            .or_else(|| self.run_errand(id))
            .or_else(|| self.recall_foe(id, traits))
            .or_else(|| Some(follow(here, self.actor(traits.master?)?.position, HEEL)))
            .or_else(|| self.behave(id, traits))
    }

    /// Running away and attacking a quarry in sight come before all else.
    fn urgent_errand(&mut self, id: ActorId) -> Option<Intent> {
        let actor = self.actor(id)?;
        match actor.mind.errand? {
            (Errand::Flee(place), _) => Some(Intent::RunFrom(place)),
            (Errand::Attack(quarry, _), turns) => {
                let at = self.position_of(quarry);
                let is_seen =
                    at.is_some_and(|at| self.can_see(actor.position, actor.traits.sight, at));
                if is_seen || at.is_none() {
                    self.mind(id)?.errand = at.map(|at| (Errand::Attack(quarry, at), turns));
                }
                at.filter(|_| is_seen).map(|at| Intent::Fight(quarry, at))
            }
            (Errand::Come(_), _) => None,
        }
    }

    fn run_errand(&mut self, id: ActorId) -> Option<Intent> {
        let actor = self.state.world.cast.get_mut(id)?;
        match actor.mind.errand?.0 {
            Errand::Come(place) if place.steps_to(actor.position) <= 1 => {
                actor.mind.errand = None;
                Some(Intent::Stand)
            }
            Errand::Attack(_, place) | Errand::Come(place) => Some(Intent::Approach(place)),
            Errand::Flee(_) => None,
        }
    }

    fn fight(&mut self, id: ActorId, traits: &Traits) -> Option<Intent> {
        let actor = self.actor(id).filter(|_| traits.fights())?;
        let (foe, at) = self.nearest_foe_in_view(id, actor)?;
        if let Some(brain) = traits.brain.as_ref().filter(|_| traits.master.is_none()) {
            let is_lured = at.steps_to(self.post(actor)) > brain.reach.into()
                && at.steps_to(actor.position) > 1;
            if brain.behaviour == Behaviour::Guard && is_lured && actor.mind.errand.is_none() {
                return None;
            }
            self.mind(id)?.sighting = Some((at, brain.memory));
        }
        Some(Intent::Fight(foe, at))
    }

    /// Goes to where it last saw a hostile, unless it has a post or a master to stay by.
    fn recall_foe(&self, id: ActorId, traits: &Traits) -> Option<Intent> {
        let roams = traits.master.is_none() && traits.brain.as_ref()?.behaviour != Behaviour::Guard;
        let (at, _) = self.actor(id)?.mind.sighting.filter(|_| roams && traits.fights())?;
        Some(Intent::Approach(at))
    }

    fn route(&self, actor: &Actor) -> Option<&Object> {
        self.map.objects.get(self.prop_of(actor)?.state().route.as_ref()?)
    }

    /// The place that it has been given to guard or flee.
    fn given_place(&self, actor: &Actor) -> Option<Point> {
        actor.mind.post.or_else(|| Some(self.route(actor)?.position))
    }

    fn post(&self, actor: &Actor) -> Point {
        self.given_place(actor).unwrap_or(actor.mind.home)
    }

    /// What its brain does when nothing else calls.
    fn behave(&mut self, id: ActorId, traits: &Traits) -> Option<Intent> {
        let actor = self.actor(id)?;
        let here = actor.position;
        let Some(brain) = traits.brain.as_ref().filter(|brain| brain.behaviour != Behaviour::Idle)
        else {
            // Someone whom the designer has placed goes back after being pushed aside or frightened off.
            let is_placed = matches!(actor.origin, Origin::Object(_)) && actor.mind.post.is_none();
            let home = actor.mind.home;
            return (is_placed && self.is_free(home)).then_some(Intent::Approach(home));
        };
        let reach = u32::from(brain.reach);
        Some(match brain.behaviour {
            Behaviour::Idle => Intent::Stand,
            Behaviour::Wander | Behaviour::Chase => Intent::Wander,
            Behaviour::Patrol => Intent::Approach(self.next_stop(id)?),
            Behaviour::Hunt => {
                let prey = brain.prey.as_ref().and_then(|faction| {
                    self.nearest(&[self.rules.side(Some(faction))], here, u64::MAX, |body, _| {
                        body != Body::Actor(id)
                    })
                });
                prey.map_or(Intent::Wander, |(prey, at)| Intent::Fight(prey, at))
            }
            Behaviour::Gather => {
                self.nearest_find(id, actor).map_or(Intent::Wander, Intent::Gather)
            }
            Behaviour::Flee => match (self.nearest_foe_in_view(id, actor), self.given_place(actor))
            {
                (Some((_, foe)), _) => Intent::RunFrom(foe),
                (None, Some(place)) if place.steps_to(here) < reach => Intent::RunFrom(place),
                (None, Some(_)) => Intent::Stand,
                (None, None) => Intent::Wander,
            },
            Behaviour::Guard => {
                let post = self.post(actor);
                // Many can guard one place, so those who find it taken stand round it.
                if self.is_free(post) {
                    Intent::Approach(post)
                } else {
                    follow(here, post, reach.min(HEEL))
                }
            }
            Behaviour::Follow => follow(here, self.leader(id, here, brain)?, reach),
        })
    }

    fn leader(&self, id: ActorId, here: Point, brain: &Brain) -> Option<Point> {
        let Some(name) = &brain.leader else { return Some(self.hero().position) };
        let leaders = self.state.world.cast.of_creature(&self.rules.creatures.named(name)?.id);
        let places = leaders
            .iter()
            .filter(|leader| **leader != id)
            .filter_map(|leader| Some(self.actor(*leader)?.position));
        places.min_by_key(|at| at.distance_squared(here))
    }

    fn next_stop(&mut self, id: ActorId) -> Option<Point> {
        let actor = self.actor(id)?;
        let route = self.route(actor)?;
        let stops = route.stops.len() + 1;
        let stop =
            |index: usize| index.checked_sub(1).map_or(route.position, |index| route.stops[index]);
        let current = actor.mind.next_stop % stops;
        let is_reached =
            actor.position.steps_to(stop(current)) <= u32::from(!self.is_free(stop(current)));
        let next = (current + usize::from(is_reached)) % stops;
        let goal = stop(next);
        self.mind(id)?.next_stop = next;
        Some(goal)
    }

    /// A leader names the foe in view who has lately dealt the most damage.
    fn lead(&mut self, id: ActorId, brain: &Brain) -> Option<()> {
        let leader = self.actor(id)?;
        let (eye, sight, foes) =
            (leader.position, leader.traits.sight, self.rules.foes(leader.traits.side));
        let in_view = self.actors_within(Area::around(eye, sight.into())).filter(|(_, other)| {
            foes.contains(&other.traits.side) && self.can_see(eye, sight, other.position)
        });
        let threats = in_view.map(|(foe, other)| (other.threat.at(self.now()), Body::Actor(foe)));
        let (_, foe) = threats.filter(|(threat, _)| *threat > 0).max()?;
        if leader.mind.focus.is_none_or(|(named, _)| named != foe) {
            self.mind(id)?.focus = Some((foe, brain.memory));
            self.utter(brain.orders.as_ref()?, &self.occasion_of(&id.into(), Some(foe)));
        }
        Some(())
    }

    fn wander(&mut self, id: ActorId) {
        if let Some(&direction) = Direction::ALL.choose(&mut self.state.brain_stream)
            && self.actor(id).is_some_and(|actor| self.is_free_step(actor, direction))
        {
            self.step(id, direction);
        }
    }

    fn run_from(&mut self, id: ActorId, place: Point) {
        let Some(actor) = self.actor(id) else { return };
        let distance =
            |direction: &Direction| (actor.position + direction.offset()).distance_squared(place);
        let free =
            Direction::ALL.iter().copied().filter(|direction| self.is_free_step(actor, *direction));
        if let Some(direction) = free
            .max_by_key(distance)
            .filter(|best| distance(best) >= actor.position.distance_squared(place))
        {
            self.step(id, direction);
        }
    }
}
