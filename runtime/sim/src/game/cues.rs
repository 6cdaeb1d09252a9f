//! What waits to run, and the occasion on which it does.

use serde::{Deserialize, Serialize};
use tilesaga_project::{After, Id, Name, Point, Ticks, Trigger};

use super::harm::Wound;
use super::hooks::HookId;
use super::{Body, Due, Game, Happening, Outcome, Party, Serial};
use crate::Rules;

/// More cues than this, beyond those that were waiting, can only be hooks that set each other off.
const MOST_CUES: usize = 10_000;
/// Fuses that each light several more would fill any memory.
const MOST_FUSES: usize = 10_000;

/// A list of triggers, by the id of what holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Script {
    Hook(HookId),
    Use(Id),
    Landing(Id),
    Button(Id),
    /// A brain, and the place of one of its reactions.
    Reaction(Id, usize),
    Fuse(Id),
}

impl Script {
    fn triggers<'r>(&self, rules: &'r Rules) -> Option<&'r [Trigger]> {
        Some(match self {
            Self::Hook(id) => &id.find(rules)?.triggers,
            Self::Use(item) => &rules.items.get(item)?.on_use,
            Self::Landing(item) => &rules.items.get(item)?.on_landing,
            Self::Button(button) => &rules.buttons.get(button)?.triggers,
            Self::Reaction(brain, place) => {
                &rules.brains.get(brain)?.reactions.get(*place)?.triggers
            }
            Self::Fuse(fuse) => &rules.fuse(fuse)?.triggers,
        })
    }
}

/// Who and where the events of a script mean.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Occasion {
    /// Whose private flags they read and set.
    pub owner: Option<Id>,
    pub this: Option<Party>,
    pub other: Option<Body>,
    pub map: Id,
    pub at: Point,
}

/// Cues wait while a conversation or a shop is open.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Cue {
    Run(Script, Occasion),
    Talk(Id, Occasion),
    Shop(Id),
    OfferSave,
    Wounded(Wound),
    /// The hero's `died` hooks have run.
    Fallen,
    /// The player has stepped onto this tile, and its hooks have run.
    Stepped(Point),
    /// The player has used this tile, and its hooks have run.
    Open(Point),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fuse {
    after: Id,
    occasion: Occasion,
}

impl Game {
    pub(super) fn occasion_of(&self, party: &Party, other: Option<Body>) -> Occasion {
        let owner = match (self.prop_of_party(party), party) {
            (Some(prop), _) => Some(prop.id.clone()),
            (None, Party::Body(Body::Actor(id))) => Some(format!("#{}", id.0).into()),
            (None, Party::Body(Body::Walker(id))) => {
                Some(format!("#{}.{}", id.throng.0, id.index).into())
            }
            (None, Party::Object(_)) => None,
        };
        let at = self.whereabouts(party).unwrap_or(self.hero().position);
        Occasion { owner, this: Some(party.clone()), other, map: self.map.id.clone(), at }
    }

    pub(super) fn run_cues(&mut self) {
        for _ in 0..MOST_CUES + 10 * self.state.cues.len() {
            let Some(cue) = self.is_running().then(|| self.state.cues.pop_front()).flatten() else {
                return;
            };
            match cue {
                Cue::Run(script, occasion) => self.run_script(&script, &occasion),
                Cue::Talk(conversation, occasion) => self.begin_talk(&conversation, occasion),
                Cue::Shop(shop) => {
                    self.state.shop = Some(shop).filter(|shop| self.rules.shops.get(shop).is_some())
                }
                Cue::OfferSave => self.happenings.push(Happening::SaveOffered),
                Cue::Wounded(wound) => self.suffer(wound),
                Cue::Fallen if self.hero().health == 0 => self.state.outcome = Some(Outcome::Death),
                Cue::Stepped(at) if at == self.hero().position => self.sample_for_encounter(),
                Cue::Open(at) => self.open(at),
                Cue::Fallen | Cue::Stepped(_) => {}
            }
        }
        self.state.cues.clear();
        self.fault(format!(
            "Hooks on the map {} set each other off for ever, and were stopped.",
            self.map.name
        ));
    }

    fn run_script(&mut self, script: &Script, occasion: &Occasion) {
        let rules = self.rules.clone();
        if let Script::Hook(id) = script
            && id.find(&rules).is_some_and(|hook| hook.once)
            // An object remembers for itself, whether or not it is a creature just now.
            && let Some(keeper) = occasion.owner.clone()
            && !self.state.spent_hooks.insert((keeper, id.clone()))
        {
            return;
        }
        let triggers = script.triggers(&rules).unwrap_or_default();
        let ending = self.with_story(occasion, |story| story.fire(triggers).break_value());
        self.state.outcome = self.state.outcome.take().or(ending.map(Outcome::Ending));
    }

    pub(super) fn light(&mut self, after: &After, occasion: &Occasion) {
        if self.state.fuses.len() >= MOST_FUSES {
            return self.fault(format!("{MOST_FUSES} fuses are burning, so no more are lit."));
        }
        if let Some(id) = self.rules.fuse_id(after).cloned() {
            let serial = self.state.new_serial();
            self.state.fuses.insert(serial, Fuse { after: id, occasion: occasion.clone() });
            self.schedule(after.ticks.max(Ticks(1)), Due::Fuse(serial));
        }
    }

    pub(super) fn go_off(&mut self, fuse: Serial) {
        let fuse = self.state.fuses.remove(&fuse);
        self.state.cues.extend(fuse.map(|fuse| Cue::Run(Script::Fuse(fuse.after), fuse.occasion)));
    }

    /// The fuses that burn visibly on this map, each with its sprite.
    pub fn fuses(&self) -> impl Iterator<Item = (Point, &Name)> {
        let here = self.state.fuses.values().filter(|fuse| fuse.occasion.map == self.map.id);
        here.filter_map(|fuse| {
            Some((fuse.occasion.at, self.rules.fuse(&fuse.after)?.sprite.as_ref()?))
        })
    }
}
