//! The player's actions.

use tilesaga_project::{Action, Direction, HookKind, Id, Keyword, Point, Ticks};

use super::script::Cue;
use super::{ActorId, Game};

/// How long an action took; talking takes no time.
type Taken = Option<Ticks>;

impl Game {
    /// Gives `None` for an action that cannot be taken.
    pub(super) fn hero_acts(&mut self, action: &Action) -> Option<Taken> {
        let pace = self.pace(self.hero());
        match action {
            Action::Continue | Action::Choose(_) => self.answer(action).then_some(None),
            _ if self.state.talk.is_some() => None,
            Action::Wait => Some(Some(pace)),
            Action::Step(direction) => self.hero_steps(*direction).then_some(Some(pace)),
            Action::Interact => {
                let (here, heading) = (self.hero().position, self.hero().heading);
                let around = Direction::SIDES.into_iter().chain(Direction::ALL.iter().copied());
                let reachable = |direction: &Direction| !self.is_pinched(here, *direction);
                let beside = |direction: Direction| here + direction.offset();
                let mut candidates = Some(heading)
                    .filter(reachable)
                    .map(beside)
                    .into_iter()
                    .chain([here])
                    .chain(around.filter(reachable).map(beside));
                let target = candidates.find(|&at| self.can_interact_with(at))?;
                drop(candidates);
                self.interact_with(target);
                Some(Some(pace))
            }
            Action::UseItem(id) => self.use_item(id).then_some(Some(pace)),
        }
    }

    fn hero_steps(&mut self, direction: Direction) -> bool {
        let from = self.hero().position;
        let to = from + direction.offset();
        let Some(hero) = self.creature(self.hero()) else { return false };
        if self.is_pinched(from, direction) {
            return false;
        }
        let other = self.actor_at(to);
        if let Some((id, _)) = other.filter(|(_, other)| self.is_hostile(other)) {
            self.attack(ActorId::HERO, id);
            return true;
        }
        // A friend swaps places, if it can stand where the player does.
        let gives_way = |other| {
            !self.prop_of(other).is_some_and(|prop| prop.state().solid)
                && self.creature(other).is_some_and(|creature| self.suits(creature, from))
        };
        if !self.suits(hero, to) || other.is_some_and(|(_, other)| !gives_way(other)) {
            let can_interact = self.can_interact_with(to);
            if can_interact {
                self.interact_with(to);
            }
            return can_interact;
        }
        self.step(ActorId::HERO, direction);
        self.cue_hooks_at(from, HookKind::Leave);
        self.cue_hooks_at(to, HookKind::Enter);
        self.cues.push_back(Cue::Stepped(to));
        true
    }

    /// Whether there is someone to talk to or something to use on a tile.
    pub fn can_interact_with(&self, at: Point) -> bool {
        self.props_at(at)
            .any(|prop| prop.state().conversation.is_some() || prop.has_hook(HookKind::Use))
    }

    fn interact_with(&mut self, at: Point) {
        let toward = Direction::along(at - self.hero().position);
        if let Some(toward) = toward {
            self.state.world.hero_mut().heading = toward;
        }
        self.cue_hooks_at(at, HookKind::Use);
        let speaker = self
            .props_at(at)
            .find_map(|prop| Some((prop.id.clone(), prop.state().conversation.clone()?)));
        if let Some((object, conversation)) = speaker {
            let back = Direction::along(self.hero().position - at);
            let fate = self.state.world.fates.entry(object.clone()).or_default();
            fate.facing = back.map(Into::into);
            if let Some((actor, back)) =
                fate.actor.and_then(|id| self.state.world.actor_mut(id)).zip(back)
            {
                actor.heading = back;
            }
            self.cues.push_back(Cue::Talk { conversation, owner: Some(object) });
        }
    }

    fn use_item(&mut self, id: &Id) -> bool {
        let mut items = self.rules.project.items.iter();
        let found = items.find(|(name, item)| {
            Id::or_name(&item.id, name) == *id
                && !item.on_use.is_empty()
                && self.story().count(name) > 0
        });
        let cue =
            found.map(|(_, item)| Cue::Triggers { triggers: item.on_use.clone(), owner: None });
        let is_usable = cue.is_some();
        self.cues.extend(cue);
        is_usable
    }
}
