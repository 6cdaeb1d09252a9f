//! Where creatures can stand, and how they get there.

use std::collections::{BTreeSet, VecDeque};

use tilesaga_project::{Area, Creature, Direction, Id, Point};

use super::{Actor, ActorId, Due, Game, Happening, Origin};
use crate::path;

/// How many tiles the search for the player's way to a click looks at.
const HERO_EFFORT: usize = 20_000;

impl Game {
    pub fn is_solid(&self, at: Point) -> bool {
        self.ground.at(at).solid || self.props.is_solid(at)
    }

    /// Whether a step would pass between two solid corners.
    pub(super) fn is_pinched(&self, from: Point, direction: Direction) -> bool {
        let Point { x, y } = direction.offset();
        x != 0
            && y != 0
            && self.is_solid(from + Point::new(x, 0))
            && self.is_solid(from + Point::new(0, y))
    }

    pub(super) fn suits(&self, creature: &Creature, at: Point) -> bool {
        !self.is_solid(at)
            && creature.can_stand_in(self.ground.terrain_name(self.ground.at(at).terrain))
    }

    /// Whether a creature could take a step, were nobody in its way.
    pub(super) fn can_step(&self, creature: &Creature, from: Point, direction: Direction) -> bool {
        self.suits(creature, from + direction.offset()) && !self.is_pinched(from, direction)
    }

    pub(super) fn step(&mut self, id: ActorId, direction: Direction) {
        let world = &mut self.state.world;
        let Some(actor) = world.actor_mut(id) else { return };
        actor.heading = direction;
        let (from, to) = (actor.position, actor.position + direction.offset());
        if let Some(other) = world.occupant(to) {
            self.happenings.push(Happening::Moved { actor: other, from: to, to: from });
        }
        world.shift(id, to);
        self.happenings.push(Happening::Moved { actor: id, from, to });
    }

    /// The tiles within `area` that connect to `seeds` through tiles that `is_open` accepts, nearest first.
    pub(super) fn flood(
        seeds: impl IntoIterator<Item = Point>,
        area: Area,
        is_open: impl Fn(Point) -> bool,
    ) -> impl Iterator<Item = Point> {
        let mut queue: VecDeque<_> = seeds.into_iter().collect();
        let mut met: BTreeSet<_> = queue.iter().copied().collect();
        std::iter::from_fn(move || {
            let here = queue.pop_front()?;
            let beside = Direction::SIDES.map(|side| here + side.offset());
            queue.extend(
                beside.into_iter().filter(|&at| area.contains(at) && is_open(at) && met.insert(at)),
            );
            Some(here)
        })
    }

    /// The free tile nearest to `at` on which a creature can stand.
    pub(super) fn room_near(&self, creature: &Creature, at: Point) -> Option<Point> {
        let area = Area::around(at, 12).within(self.map().area());
        Self::flood([at], area, |at| !self.is_solid(at))
            .find(|&at| self.suits(creature, at) && self.state.world.occupant(at).is_none())
    }

    /// Brings a creature to life at or near a tile, if there is room.
    pub(super) fn bring(&mut self, creature: &Id, at: Point, origin: Origin) -> Option<ActorId> {
        let (_, definition) = self.rules.creature(creature)?;
        let actor = Actor::new(
            creature.clone(),
            self.room_near(definition, at)?,
            definition.health,
            origin,
        );
        let id = self.state.world.new_actor_id();
        self.state.world.put(id, actor);
        self.state.world.timeline.schedule(tilesaga_project::Ticks(0), Due::Turn(id));
        Some(id)
    }

    /// The player's way to a tile, or as near as it gets, over ground that the player knows.
    ///
    /// It goes round whatever stepping on would set off, unless that is the goal.
    pub fn way_to(&self, goal: Point) -> Vec<Direction> {
        let Some(hero) = self.creature(self.hero()) else { return Vec::new() };
        path::find(self.hero().position, goal, HERO_EFFORT, |from, direction| {
            let to = from + direction.offset();
            let is_known = !self.map().fog || self.has_seen(to);
            if to == goal && is_known && self.can_interact_with(to) {
                return (!self.is_pinched(from, direction)).then_some(0);
            }
            let is_in_the_way =
                self.state.world.occupant(to).is_some() || self.props.is_trigger(to);
            (is_known && self.can_step(hero, from, direction))
                .then_some(if is_in_the_way && to != goal { 30 } else { 0 })
        })
    }
}
