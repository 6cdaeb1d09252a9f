//! Wounds, deaths and levels.

use serde::{Deserialize, Serialize};
use tilesaga_project::{Behaviour, HookKind, Level, Name};

use super::brains::Errand;
use super::cues::{Cue, Occasion};
use super::{ActorId, Body, Corpse, Game, Happening, Origin, Party};

/// The oldest corpses vanish beyond this many on a map. What they held stays.
const MOST_CORPSES: usize = 200;

/// The damage that a creature has dealt lately.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Threat {
    damage: u32,
    tick: u64,
}

impl Threat {
    const HALF_LIFE: u64 = 1000;

    pub fn at(self, now: u64) -> u32 {
        let halvings = (now / Self::HALF_LIFE).saturating_sub(self.tick / Self::HALF_LIFE);
        self.damage >> halvings.min(31)
    }
}

/// What does harm.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    Blow {
        attacker: ActorId,
        was_blocked: bool,
    },
    /// An event or an effect, and who is behind it.
    Indirect(Option<ActorId>),
}

/// A loss of health whose thresholds are still to fire.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Wound {
    body: Body,
    attacker: Option<ActorId>,
    health_before: u16,
    /// The lowest threshold that has fired.
    fired: Option<u8>,
}

impl Game {
    /// A body's health, and its full health.
    pub fn health_of(&self, body: Body) -> Option<(u16, u16)> {
        match body {
            Body::Actor(id) => self.actor(id).map(|actor| (actor.health, actor.traits.health)),
            Body::Walker(id) => {
                Some((self.walker(id)?.health, self.creature_of(body)?.health.max(1)))
            }
        }
    }

    fn set_health(&mut self, body: Body, health: u16) {
        let place = match body {
            Body::Actor(id) => self.state.world.cast.get_mut(id).map(|actor| &mut actor.health),
            Body::Walker(id) => self.walker_mut(id).map(|walker| &mut walker.health),
        };
        place.into_iter().for_each(|place| *place = health);
    }

    /// A blow lands, less the target's armour and block.
    pub(super) fn hit(&mut self, attacker: ActorId, target: Body, damage: u16) {
        let Some((at, creature)) = self.position_of(target).zip(self.creature_of(target)) else {
            return;
        };
        let actor = target.actor().and_then(|id| self.actor(id));
        let (armour, is_blocking) = actor
            .map_or((creature.armour, false), |actor| (actor.traits.armour, actor.is_blocking));
        let rules = self.rules.clone();
        let through = if is_blocking { rules.project.settings.through_block.min(100) } else { 100 };
        let damage = (u32::from(damage.saturating_sub(armour)) * u32::from(through) / 100) as u16;
        let this = Some(Party::Body(target));
        let occasion = Occasion {
            owner: None,
            this,
            other: Some(Body::Actor(attacker)),
            map: self.map.id.clone(),
            at,
        };
        self.utter(&rules.project.settings.fight, &occasion);
        self.harm(Cause::Blow { attacker, was_blocked: is_blocking }, target, damage);
    }

    pub(super) fn harm(&mut self, cause: Cause, target: Body, damage: u16) {
        let (attacker, striker, was_blocked) = match cause {
            Cause::Blow { attacker, was_blocked } => {
                (Some(attacker), self.someone(Body::Actor(attacker)), was_blocked)
            }
            Cause::Indirect(doer) => (doer, None, false),
        };
        let Some(((before, _), someone)) =
            self.health_of(target).filter(|health| health.0 > 0).zip(self.someone(target))
        else {
            return;
        };
        // Someone with a conversation may be needed for the story.
        let party = Party::Body(target);
        let is_needed = self
            .prop_of_party(&party)
            .is_some_and(|prop| prop.state().conversation.is_some() && !prop.state().mortal);
        self.set_health(target, before.saturating_sub(damage).max(is_needed.into()));
        let by = attacker.map(Body::Actor);
        self.happenings.push(Happening::Hit {
            attacker: striker,
            target: someone,
            damage,
            was_blocked,
        });
        if let Some(attacker) = attacker {
            self.provoke(attacker, target, damage);
        }
        let wound = Wound { body: target, attacker, health_before: before, fired: None };
        let cries = self.hook_cues(&party, by, |hook| hook.on == HookKind::Hurt);
        if cries.is_empty() {
            self.suffer(wound);
        } else {
            self.state.cues.extend(cries.into_iter().chain([Cue::Wounded(wound)]));
        }
    }

    /// A fighter who is hit goes to look for a foe, and holds a grudge against a stranger.
    fn provoke(&mut self, attacker: ActorId, target: Body, damage: u16) -> Option<()> {
        let now = self.now();
        let striker = self.state.world.cast.get_mut(attacker)?;
        striker.threat =
            Threat { damage: striker.threat.at(now).saturating_add(damage.into()), tick: now };
        let (from, side) = (striker.position, striker.traits.side);
        let struck = self.state.world.cast.get_mut(target.actor()?)?;
        struck.mind.target.get_or_insert(Body::Actor(attacker));
        let brain = struck.traits.brain.as_ref().filter(|_| struck.traits.fights())?;
        let memory = brain.memory;
        // A guard would otherwise stand at its post and be shot from beyond its reach.
        let is_sniped = brain.behaviour == Behaviour::Guard && from.steps_to(struck.position) > 1;
        if self.rules.foes(struck.traits.side).contains(&side) && !is_sniped {
            struck.mind.sighting = Some((from, memory));
        } else if struck.traits.side != side && struck.traits.master != Some(attacker) {
            struck.mind.errand = Some((Errand::Attack(Body::Actor(attacker), from), memory));
        }
        Some(())
    }

    /// Fires the highest threshold that a wound has passed and comes back for the next, or else lets it kill.
    ///
    /// Each is looked for afresh, because the one before may have switched the object's state.
    pub(super) fn suffer(&mut self, wound: Wound) {
        let Some((health, full)) = self.health_of(wound.body) else { return };
        let party = Party::Body(wound.body);
        let is_passed = |hook: &tilesaga_project::Hook| {
            let threshold = u32::from(hook.percent) * u32::from(full);
            hook.on == HookKind::HealthBelow
                && wound.fired.is_none_or(|fired| hook.percent < fired)
                && (u32::from(health) * 100 + 1..=u32::from(wound.health_before) * 100)
                    .contains(&threshold)
        };
        let highest = self.hooks_of(&party, is_passed).iter().map(|(_, hook)| hook.percent).max();
        if highest.is_some() {
            let by = wound.attacker.map(Body::Actor);
            let mut cues =
                self.hook_cues(&party, by, |hook| is_passed(hook) && Some(hook.percent) == highest);
            cues.push(Cue::Wounded(Wound { fired: highest, ..wound }));
            cues.into_iter().rev().for_each(|cue| self.state.cues.push_front(cue));
        } else if health == 0 {
            self.die(wound.body, wound.attacker);
        }
    }

    fn die(&mut self, body: Body, killer: Option<ActorId>) {
        let Some((someone, creature)) = self.someone(body).zip(self.creature_of(body).cloned())
        else {
            return;
        };
        let position = someone.at;
        self.happenings.push(Happening::Died(someone));
        self.cue_hooks(&Party::Body(body), HookKind::Died, killer.map(Body::Actor));
        if body == Body::HERO {
            return self.state.cues.push_back(Cue::Fallen);
        }
        let sprite = self.own_sprite(body).and_then(|name| self.rules.sprites.id_of(name));
        let corpses = &mut self.state.world.corpses;
        corpses.push_back(Corpse { creature: creature.id.clone(), position, sprite });
        corpses.drain(..corpses.len().saturating_sub(MOST_CORPSES));
        match body {
            Body::Walker(id) => self.remove_walker(id),
            Body::Actor(id) => self.bury(id),
        }
        let serves_hero = |id: ActorId| {
            let serves = |actor: &super::Actor| {
                actor.traits.master == Some(ActorId::HERO)
                    || actor.origin == Origin::Summoner(ActorId::HERO)
            };
            id == ActorId::HERO || self.actor(id).is_some_and(serves)
        };
        if killer.is_some_and(serves_hero) {
            self.gain_experience(creature.experience);
        }
    }

    /// The sprite that a body has instead of its creature's.
    fn own_sprite(&self, body: Body) -> Option<&Name> {
        match body {
            Body::Actor(id) => self.prop_of(self.actor(id)?)?.state().sprite.as_ref(),
            Body::Walker(id) => self.throng(id.throng)?.sprite(id.index),
        }
    }

    fn bury(&mut self, id: ActorId) {
        self.state.world.strikes.remove(&id);
        let Some(actor) = self.state.world.cast.take(id) else { return };
        self.scatter(actor.position, actor.pack);
        if let Origin::Object(object) = &actor.origin {
            let fate = self.state.world.fate(object);
            (fate.is_dead, fate.actor) = (true, None);
            self.fit_object(object);
        }
    }

    pub(super) fn heal(&mut self, body: Body, amount: u16) {
        let Some(((health, full), target)) = self.health_of(body).zip(self.someone(body)) else {
            return;
        };
        let amount = amount.min(full.saturating_sub(health));
        self.set_health(body, health + amount);
        self.happenings.push(Happening::Healed { target, amount });
    }

    /// The level after the player's, unless that is the last.
    pub fn next_level(&self) -> Option<&Level> {
        let levels = &self.rules.project.settings.levels;
        levels
            .get(usize::from(self.state.level.saturating_sub(1)))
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
            self.refresh(ActorId::HERO, |hero| hero.health = hero.health.saturating_add(gain));
            self.happenings.push(Happening::LevelReached(self.state.level));
        }
    }
}
