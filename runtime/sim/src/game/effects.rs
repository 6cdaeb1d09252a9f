//! Effects: poison, haste, a thrall.

use serde::{Deserialize, Serialize};
use tilesaga_project::{Id, Name, Ticks};

use super::harm::Cause;
use super::{ActorId, Body, Due, Game, Happening, Serial};

/// Whom a creature serves, and on which side that puts it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Bond {
    pub master: Option<ActorId>,
    pub faction: Option<Id>,
}

/// An effect that a creature is under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Affliction {
    pub effect: Id,
    /// To whoever gave it.
    pub bond: Bond,
    /// These match entries on the timeline. Giving the effect again puts off its end, and keeps its pulse.
    pulse: Serial,
    lapse: Serial,
}

impl Game {
    pub(super) fn bond_to(&self, master: ActorId) -> Bond {
        let faction = self
            .actor(master)
            .and_then(|master| self.rules.factions.id_of(master.traits.faction.as_ref()?));
        Bond { master: Some(master), faction }
    }

    pub(super) fn afflict(&mut self, id: ActorId, effect: &Name, giver: ActorId) {
        let Some((effect, target)) =
            self.rules.effects.named(effect).cloned().zip(self.someone(Body::Actor(id)))
        else {
            return;
        };
        if effect.thrall && (id == giver || id == ActorId::HERO) {
            return;
        }
        let (bond, lapse) = (self.bond_to(giver), self.state.new_serial());
        let mut pulse = lapse;
        self.refresh(id, |actor| {
            let old = actor.afflictions.iter().position(|each| each.effect == effect.id);
            pulse = old.map_or(lapse, |old| actor.afflictions.remove(old).pulse);
            actor.afflictions.push(Affliction { effect: effect.id.clone(), bond, pulse, lapse });
            if effect.thrall || effect.faction.is_some() {
                (actor.mind.errand, actor.mind.sighting) = (None, None);
            }
        });
        if pulse == lapse && effect.health_change != 0 {
            self.schedule(Ticks(0), Due::Pulse(id, pulse));
        }
        self.schedule(effect.duration, Due::Lapse(id, lapse));
        self.happenings.push(Happening::Affected { target, effect: effect.name.clone() });
    }

    pub(super) fn pulse(&mut self, id: ActorId, pulse: Serial) {
        let affliction = self
            .actor(id)
            .and_then(|actor| actor.afflictions.iter().find(|each| each.pulse == pulse));
        let Some((giver, effect)) = affliction.and_then(|each| {
            Some((each.bond.master, self.rules.effects.get(&each.effect)?.clone()))
        }) else {
            return;
        };
        self.schedule(effect.pulse.max(Ticks(1)), Due::Pulse(id, pulse));
        match effect.health_change {
            gain @ 0.. => self.heal(Body::Actor(id), gain.unsigned_abs()),
            loss => self.harm(
                Cause::Indirect(giver.filter(|giver| *giver != id)),
                Body::Actor(id),
                loss.unsigned_abs(),
            ),
        }
    }

    pub(super) fn lapse(&mut self, id: ActorId, lapse: Serial) {
        let end = |actor: &mut super::Actor| actor.afflictions.retain(|each| each.lapse != lapse);
        match self.state.world.cast.dormant.get_mut(&id) {
            Some(actor) => end(actor),
            None => self.refresh(id, end),
        }
    }
}
