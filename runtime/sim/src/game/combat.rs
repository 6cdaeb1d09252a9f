//! Hits, deaths and levels.

use tilesaga_project::{Direction, HookKind, Level};

use super::script::Cue;
use super::{Actor, ActorId, Corpse, Game, Happening, Origin, Outcome};

/// The oldest corpses vanish beyond this many on a map.
const MOST_CORPSES: usize = 200;

impl Game {
    /// Whether an actor and the player would fight.
    pub fn is_hostile(&self, actor: &Actor) -> bool {
        actor.origin != Origin::Hero && self.are_hostile(actor, self.hero())
    }

    pub(super) fn are_hostile(&self, a: &Actor, b: &Actor) -> bool {
        self.creature(a).zip(self.creature(b)).is_some_and(|(a, b)| self.rules.are_hostile(a, b))
    }

    /// An attribute with what the player's levels add to it.
    fn raised(&self, actor: &Actor, base: u16, gain: impl Fn(&Level) -> u16) -> u16 {
        let levels =
            if actor.origin == Origin::Hero { usize::from(self.state.level - 1) } else { 0 };
        self.rules
            .project
            .settings
            .levels
            .iter()
            .take(levels)
            .map(gain)
            .fold(base, u16::saturating_add)
    }

    pub fn full_health(&self, actor: &Actor) -> u16 {
        self.raised(
            actor,
            self.creature(actor).map_or(1, |creature| creature.health.max(1)),
            |level| level.health,
        )
    }

    pub fn strength(&self, actor: &Actor) -> u16 {
        self.raised(actor, self.creature(actor).map_or(0, |creature| creature.strength), |level| {
            level.strength
        })
    }

    pub(super) fn attack(&mut self, attacker: ActorId, target: ActorId) {
        let world = &self.state.world;
        let Some((striker, struck)) = world.actor(attacker).zip(world.actor(target)) else {
            return;
        };
        let damage = self
            .strength(striker)
            .saturating_sub(self.creature(struck).map_or(0, |creature| creature.armour));
        let toward = Direction::along(struck.position - striker.position);
        if let Some((striker, toward)) = self.state.world.actor_mut(attacker).zip(toward) {
            striker.heading = toward;
        }
        self.harm(Some(attacker), target, damage);
    }

    pub(super) fn harm(&mut self, attacker: Option<ActorId>, target: ActorId, damage: u16) {
        let Some(actor) = self.state.world.actor(target) else { return };
        // Someone with a conversation may be needed for the story, and cannot die.
        let least =
            u16::from(self.prop_of(actor).is_some_and(|prop| prop.state().conversation.is_some()));
        let (creature, at, health) = (
            self.creature_name(actor),
            actor.position,
            actor.health.saturating_sub(damage).max(least),
        );
        let named =
            attacker.and_then(|id| Some((id, self.creature_name(self.state.world.actor(id)?))));
        self.happenings.push(Happening::Hit {
            attacker: named,
            target,
            creature: creature.clone(),
            at,
            damage,
        });
        if let Some(actor) = self.state.world.actor_mut(target) {
            actor.health = health;
        }
        if health == 0 {
            self.happenings.push(Happening::Died { actor: target, creature, at });
            self.die(target, attacker == Some(ActorId::HERO));
        }
    }

    fn die(&mut self, id: ActorId, by_hero: bool) {
        if id == ActorId::HERO {
            return self.state.outcome = Some(Outcome::Death);
        }
        let Some(actor) = self.state.world.take(id) else { return };
        let Some(creature) = self.creature(&actor).cloned() else { return };
        self.cues.push_back(Cue::Triggers { triggers: creature.on_death, owner: None });
        if let Origin::Object(object) = &actor.origin {
            self.cues.extend(
                self.props.get(object).into_iter().flat_map(|prop| prop.cues(HookKind::Died)),
            );
            let fate = self.state.world.fates.entry(object.clone()).or_default();
            (fate.is_dead, fate.actor) = (true, None);
            self.fit_objects();
        }
        let corpses = &mut self.state.world.corpses;
        corpses.push(Corpse { creature: actor.creature, position: actor.position });
        corpses.drain(..corpses.len().saturating_sub(MOST_CORPSES));
        if by_hero {
            self.gain_experience(creature.experience);
        }
    }

    pub(super) fn heal(&mut self, amount: u16) {
        let healed = amount.min(self.full_health(self.hero()).saturating_sub(self.hero().health));
        self.state.world.hero_mut().health += healed;
        self.happenings.push(Happening::Healed(healed));
    }

    /// The level after the player's, unless that is the last.
    pub fn next_level(&self) -> Option<&Level> {
        self.rules
            .project
            .settings
            .levels
            .get(usize::from(self.state.level - 1))
            .filter(|_| self.state.level < u16::MAX)
    }

    pub(super) fn gain_experience(&mut self, amount: u16) {
        self.state.experience = self.state.experience.saturating_add(amount.into());
        while let Some(gain) = self
            .next_level()
            .filter(|level| level.experience <= self.state.experience)
            .map(|level| level.health)
        {
            self.state.level += 1;
            let hero = self.state.world.hero_mut();
            hero.health = hero.health.saturating_add(gain);
            self.happenings.push(Happening::LevelReached(self.state.level));
        }
    }
}
