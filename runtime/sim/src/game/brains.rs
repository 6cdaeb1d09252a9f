//! What creatures do on their turns.

use rand::seq::IndexedRandom;
use tilesaga_project::{Brain, Creature, Direction, Keyword, Point};

use super::{Actor, ActorId, Due, Game};
use crate::{View, path};

/// How many tiles a creature's search for a way looks at.
const EFFORT: usize = 600;
/// Going through another creature means waiting for it, which is worth a detour of this many steps.
const CROWDING: u32 = 6;

impl Game {
    pub(super) fn take_turn(&mut self, id: ActorId) {
        let Some(actor) = self.state.world.actor(id).cloned() else { return };
        self.state.world.timeline.schedule(self.pace(&actor), Due::Turn(id));
        let Some((_, creature)) = self.rules.creature(&actor.creature).cloned() else { return };
        if self.prop_of(&actor).is_some_and(|prop| prop.state().solid) && !self.is_hostile(&actor) {
            return;
        }
        match creature.brain {
            Brain::Idle => {}
            Brain::Wander => self.wander(id, &actor, &creature),
            Brain::Patrol => self.patrol(id, &actor, &creature),
            Brain::Chase => self.chase(id, &actor, &creature),
        }
    }

    fn is_free_step(&self, creature: &Creature, from: Point, direction: Direction) -> bool {
        self.can_step(creature, from, direction)
            && self.state.world.occupant(from + direction.offset()).is_none()
    }

    fn wander(&mut self, id: ActorId, actor: &Actor, creature: &Creature) {
        if let Some(&direction) = Direction::ALL.choose(&mut self.state.brain_stream)
            && self.is_free_step(creature, actor.position, direction)
        {
            self.step(id, direction);
        }
    }

    fn patrol(&mut self, id: ActorId, actor: &Actor, creature: &Creature) {
        let route = self
            .prop_of(actor)
            .and_then(|prop| self.map().objects.get(prop.state().route.as_ref()?));
        let Some(route) = route else { return };
        let stop = |index: usize| {
            (index % (route.stops.len() + 1))
                .checked_sub(1)
                .map_or(route.position, |index| route.stops[index])
        };
        let next_stop = (actor.next_stop + usize::from(stop(actor.next_stop) == actor.position))
            % (route.stops.len() + 1);
        let goal = stop(next_stop);
        if let Some(actor) = self.state.world.actor_mut(id) {
            actor.next_stop = next_stop;
        }
        self.approach(id, actor, creature, goal);
    }

    fn chase(&mut self, id: ActorId, actor: &Actor, creature: &Creature) {
        let prey = self.nearest_hostile_in_view(id, actor, creature);
        let sighting = match (prey, actor.sighting) {
            (Some((_, at)), _) => Some((at, creature.memory)),
            (None, Some((at, turns))) => turns.checked_sub(1).map(|turns| (at, turns)),
            (None, None) => None,
        };
        if let Some(actor) = self.state.world.actor_mut(id) {
            actor.sighting = sighting;
        }
        let is_in_reach = |at: Point| {
            at.steps_to(actor.position) == 1
                && Direction::along(at - actor.position)
                    .is_some_and(|toward| !self.is_pinched(actor.position, toward))
        };
        match (prey, sighting) {
            (Some((prey, at)), _) if is_in_reach(at) => self.attack(id, prey),
            (_, Some((at, _))) => self.approach(id, actor, creature, at),
            _ => self.wander(id, actor, creature),
        }
    }

    fn nearest_hostile_in_view(
        &self,
        id: ActorId,
        actor: &Actor,
        creature: &Creature,
    ) -> Option<(ActorId, Point)> {
        let near = self.actors().filter(|(other_id, other)| {
            *other_id != id
                && View::reaches(other.position - actor.position, creature.sight.into())
                && self.are_hostile(actor, other)
        });
        let view = std::cell::LazyCell::new(|| self.view_of(actor));
        let in_view = near.map(|(id, other)| (id, other.position)).filter(|(_, at)| view.sees(*at));
        in_view.min_by_key(|(_, at)| at.steps_to(actor.position))
    }

    fn approach(&mut self, id: ActorId, actor: &Actor, creature: &Creature, goal: Point) {
        let way = path::find(actor.position, goal, EFFORT, |from, direction| {
            let to = from + direction.offset();
            let is_crowded = to != goal && self.state.world.occupant(to).is_some();
            self.can_step(creature, from, direction).then_some(if is_crowded {
                CROWDING
            } else {
                0
            })
        });
        if let Some(&direction) =
            way.first().filter(|direction| self.is_free_step(creature, actor.position, **direction))
        {
            self.step(id, direction);
        }
    }
}
