//! Hooks: finding those of a party, cueing them, and keeping the timed ones on the timeline.

use serde::{Deserialize, Serialize};
use tilesaga_project::{DistinctIds, Hook, HookKind, Id, Kind, Object, Point, Ticks};

use super::cues::{Cue, Occasion, Script};
use super::{Body, Due, Game, Party, Prop};
use crate::Rules;

/// How far an object sees that is not a creature.
pub(super) const OBJECT_SIGHT: u8 = 8;

/// A hook, by the id of what holds it and then its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum HookId {
    Object(Id, Id),
    Creature(Id, Id),
}

/// Hooks, each with the number of its list and an id that none of the others has.
fn identified<'a>(
    lists: impl Iterator<Item = &'a [Hook]>,
) -> impl Iterator<Item = (usize, Id, &'a Hook)> {
    let mut ids = DistinctIds::default();
    let hooks = lists
        .enumerate()
        .flat_map(|(list, hooks)| (0..).zip(hooks).map(move |(place, hook)| (list, place, hook)));
    hooks.map(move |(list, place, hook)| {
        (list, ids.claim(&hook.id, &format!("{list}.{place}")), hook)
    })
}

/// Whether a hook runs from the timeline.
pub(super) fn is_timed(hook: &Hook) -> bool {
    matches!(hook.on, HookKind::Every | HookKind::Sees)
}

fn of_object(object: &Object) -> impl Iterator<Item = (usize, Id, &Hook)> {
    identified(object.states.iter().map(|state| state.hooks.as_slice()))
}

fn of_prop(prop: &Prop) -> impl Iterator<Item = (HookId, &Hook)> {
    let hooks = of_object(&prop.object).filter(|(state, ..)| *state == prop.state);
    hooks.map(|(_, id, hook)| (HookId::Object(prop.id.clone(), id), hook))
}

impl HookId {
    pub fn find<'r>(&self, rules: &'r Rules) -> Option<&'r Hook> {
        let found = match self {
            Self::Object(object, id) => of_object(rules.object(object)?).find(|each| each.1 == *id),
            Self::Creature(creature, id) => {
                identified([rules.creatures.get(creature)?.hooks.as_slice()].into_iter())
                    .find(|each| each.1 == *id)
            }
        };
        found.map(|(.., hook)| hook)
    }
}

impl Game {
    /// Those of a party's hooks that `is_wanted` accepts: its creature's, then its object's.
    pub(super) fn hooks_of(
        &self,
        party: &Party,
        is_wanted: impl Fn(&Hook) -> bool,
    ) -> Vec<(HookId, &Hook)> {
        let mut hooks = Vec::new();
        let creature = party.body().and_then(|body| self.creature_of(body));
        if let Some(creature) = creature.filter(|creature| creature.hooks.iter().any(&is_wanted)) {
            let own = identified([creature.hooks.as_slice()].into_iter());
            hooks
                .extend(own.map(|(_, id, hook)| (HookId::Creature(creature.id.clone(), id), hook)));
        }
        if let Some(prop) =
            self.prop_of_party(party).filter(|prop| prop.state().hooks.iter().any(&is_wanted))
        {
            hooks.extend(of_prop(prop));
        }
        hooks.retain(|(_, hook)| is_wanted(hook));
        hooks
    }

    pub(super) fn hook_cues(
        &self,
        party: &Party,
        other: Option<Body>,
        is_wanted: impl Fn(&Hook) -> bool,
    ) -> Vec<Cue> {
        let cue = |(id, _)| Cue::Run(Script::Hook(id), self.occasion_of(party, other));
        self.hooks_of(party, is_wanted).into_iter().map(cue).collect()
    }

    pub(super) fn cue_hooks(&mut self, party: &Party, kind: HookKind, other: Option<Body>) {
        let cues = self.hook_cues(party, other, |hook| hook.on == kind);
        self.state.cues.extend(cues);
    }

    /// The objects and the creature on a tile, other than the hero.
    pub(super) fn parties_at(&self, at: Point) -> impl Iterator<Item = Party> {
        let creature = self
            .state
            .world
            .cast
            .occupant(at)
            .map(Party::from)
            .filter(|party| *party != Party::HERO);
        creature
            .into_iter()
            .chain(self.props.fixed_at(at).iter().map(|prop| Party::Object(prop.id.clone())))
    }

    /// Cues what the player sets off on a tile.
    pub(super) fn cue_hooks_at(&mut self, at: Point, kind: HookKind) {
        for party in self.parties_at(at).collect::<Vec<_>>() {
            self.cue_hooks(&party, kind, Some(Body::HERO));
        }
    }

    pub(super) fn cue_hooks_of_map(&mut self, kind: HookKind) {
        let objects = self
            .props()
            .filter(|prop| prop.state().creature.is_none())
            .map(|prop| Party::Object(prop.id.clone()));
        let parties: Vec<_> =
            self.state.world.cast.ids().into_iter().map(Party::from).chain(objects).collect();
        for party in parties {
            self.cue_hooks(&party, kind, Some(Body::HERO));
        }
    }

    /// Cues the `newGame` hooks of this map, and then those of the objects on every other.
    pub(super) fn cue_new_game(&mut self) {
        self.cue_hooks_of_map(HookKind::NewGame);
        let mut cues = Vec::new();
        for name in self.rules.project.names(Kind::Map) {
            let Some(map) = self.rules.maps.named(&name).filter(|map| map.id != self.map.id) else {
                continue;
            };
            for prop in Prop::all(map, self.story()).filter(|prop| prop.has_hook(HookKind::NewGame))
            {
                let occasion = Occasion {
                    owner: Some(prop.id.clone()),
                    this: Some(Party::Object(prop.id.clone())),
                    other: Some(Body::HERO),
                    map: map.id.clone(),
                    at: prop.position,
                };
                let hooks = of_prop(&prop).filter(|(_, hook)| hook.on == HookKind::NewGame);
                cues.extend(hooks.map(|(id, _)| Cue::Run(Script::Hook(id), occasion.clone())));
            }
        }
        self.state.cues.extend(cues);
    }

    /// Puts a party's `every` and `sees` hooks on the timeline, unless they are there.
    pub(super) fn start_hooks(&mut self, party: &Party) {
        let first = |(id, hook): (HookId, &Hook)| {
            let period = u64::from(if hook.on == HookKind::Sees { 0 } else { hook.ticks.0.max(1) });
            // Walkers are spread over the period, so that a crowd does not speak as one.
            let share = match party {
                Party::Body(Body::Walker(walker)) => {
                    u64::from(walker.index.wrapping_mul(0x9e37_79b9))
                }
                _ => 1 << 32,
            };
            (id, Ticks(((period * share) >> 32) as u32))
        };
        let hooks = self.hooks_of(party, is_timed);
        for (id, delay) in hooks.into_iter().map(first).collect::<Vec<_>>() {
            let ticking = (party.clone(), id);
            if !self.state.ticking.contains_key(&ticking) {
                self.state.ticking.insert(ticking.clone(), false);
                self.schedule(delay, Due::Hook(Box::new(ticking)));
            }
        }
    }

    /// An `every` hook runs. A `sees` hook looks once a turn, and runs when someone has come into sight.
    pub(super) fn tick_hook(&mut self, ticking: Box<(Party, HookId)>) {
        let (party, id) = &*ticking;
        let hooks = self.hooks_of(party, is_timed);
        let Some((_, hook)) = hooks.into_iter().find(|(each, _)| each == id) else {
            self.state.ticking.remove(&ticking);
            return;
        };
        let (period, runs, seen) = if hook.on == HookKind::Sees {
            let seen = self.sighted_by(party, hook.faction.as_ref());
            let saw = self.state.ticking.insert((*ticking).clone(), seen.is_some()) == Some(true);
            (Ticks::TURN, seen.is_some() && !saw, seen)
        } else {
            (hook.ticks.max(Ticks(1)), true, None)
        };
        if runs {
            let cue = Cue::Run(Script::Hook(id.clone()), self.occasion_of(party, seen));
            self.state.cues.push_back(cue);
        }
        self.schedule(period, Due::Hook(ticking));
    }
}
