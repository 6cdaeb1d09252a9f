//! The player's actions.

use std::sync::Arc;

use tilesaga_project::{Action, Button, Direction, HookKind, Id, Keyword, Point, Ticks};

use super::cues::{Cue, Script};
use super::{Actor, ActorId, Body, Game, Party, Refusal};
use crate::Definition;

impl Game {
    /// Tells how long the action takes, if it takes any time.
    pub(super) fn hero_acts(&mut self, action: &Action) -> Result<Option<Ticks>, Refusal> {
        let (pace, here) = (self.hero().pace(), self.hero().position);
        let in_a_step = |done: Result<(), Refusal>| done.map(|()| pace);
        let duration = match action {
            Action::Continue | Action::Choose(_) => return self.answer(action).map(|()| None),
            _ if self.state.talk.is_some() => Err(Refusal::Talking),
            Action::Buy(item, count) => return self.buy(item, *count).map(|()| None),
            Action::Sell(item, count) => return self.sell(item, *count).map(|()| None),
            Action::Close if self.state.shop.take().is_some() => return Ok(None),
            _ if self.state.shop.is_some() => Err(Refusal::Shopping),
            Action::Close => {
                return self.state.open.take().map(|_| None).ok_or(Refusal::NothingThere);
            }
            Action::Pass(span) if self.is_real_time() => {
                self.pass(*span);
                return Ok(None);
            }
            Action::Pass(_) => Err(Refusal::NoClock),
            _ if self.busy_for() > Ticks(0) => Err(Refusal::Busy),
            Action::Wait | Action::Block => Ok(pace),
            Action::Step(direction) => self.hero_steps(*direction),
            Action::Interact => {
                in_a_step(self.interact_with(self.within_reach().ok_or(Refusal::NothingThere)?))
            }
            Action::InteractAt(at) if self.is_within_reach(*at) => {
                in_a_step(self.interact_with(*at))
            }
            Action::InteractAt(_) => Err(Refusal::NothingThere),
            Action::Attack(direction) => Ok(self.hero_strikes(*direction)),
            Action::Shoot(aim) => self.hero_shoots(*aim),
            Action::PickUp => in_a_step(self.take_all(self.at_hand())),
            Action::Take(item, count) => {
                in_a_step(self.take(self.at_hand(), item, (*count).into()))
            }
            Action::Drop(item, count) => in_a_step(self.put_down(item, *count)),
            Action::Throw(item, aim) => in_a_step(self.hero_throws(item, *aim)),
            Action::UseItem(item) => self.use_item(item),
            Action::Wear(item) => in_a_step(self.wear(item)),
            Action::TakeOff(slot) => in_a_step(self.take_off(*slot)),
            Action::Press(button, aim) => self.press(button, aim.unwrap_or(here)),
        }?;
        self.state.world.cast.hero.is_blocking = *action == Action::Block;
        if !action.is_rummaging() {
            self.state.open = None;
        }
        Ok(Some(duration).filter(|duration| *duration > Ticks(0)))
    }

    fn hero_steps(&mut self, direction: Direction) -> Result<Ticks, Refusal> {
        let hero = self.hero();
        let (from, to, pace) = (hero.position, hero.position + direction.offset(), hero.pace());
        if self.floor.is_pinched(from, direction) {
            return Err(Refusal::Barred);
        }
        self.push(to, direction);
        let hero = self.hero();
        let other = self.actor_at(to).map(|(_, other)| other);
        if other.is_some_and(|other| self.is_hostile(other)) {
            return Ok(self.hero_strikes(direction));
        }
        // A friend swaps places, if it can stand where the player does.
        let gives_way = |other: &Actor| {
            !other.traits.is_solid && self.can_step(&other.traits, to, direction.turned(4))
        };
        if !self.can_step(&hero.traits, from, direction)
            || other.is_some_and(|other| !gives_way(other))
        {
            return self.interact_with(to).map(|()| pace).map_err(|_| Refusal::Barred);
        }
        self.cue_hooks_at(from, HookKind::Leave);
        self.step(ActorId::HERO, direction);
        self.cue_hooks_at(to, HookKind::Enter);
        self.state.cues.push_back(Cue::Stepped(to));
        Ok(pace)
    }

    /// Whether a tile has someone to talk to, or something to use, open or pick up.
    pub fn can_interact_with(&self, at: Point) -> bool {
        self.can_address(at) || self.has_goods(at)
    }

    /// Whether a tile has someone to talk to, or something to use.
    fn can_address(&self, at: Point) -> bool {
        self.props_at(at).any(|prop| prop.state().conversation.is_some())
            || self
                .parties_at(at)
                .any(|party| !self.hooks_of(&party, |hook| hook.on == HookKind::Use).is_empty())
    }

    fn is_within_reach(&self, at: Point) -> bool {
        let here = self.hero().position;
        here.steps_to(at) <= 1
            && Direction::along(at - here).is_none_or(|way| !self.floor.is_pinched(here, way))
    }

    /// What [`Action::Interact`] would act on: what is in front, underfoot or else beside.
    pub fn within_reach(&self) -> Option<Point> {
        let here = self.hero().position;
        let around = Direction::SIDES
            .iter()
            .chain(Direction::ALL)
            .map(|direction| here + direction.offset());
        let mut tiles = [here + self.hero().heading.offset(), here].into_iter().chain(around);
        tiles.find(|&at| self.is_within_reach(at) && self.can_interact_with(at))
    }

    fn interact_with(&mut self, at: Point) -> Result<(), Refusal> {
        if !self.can_interact_with(at) {
            return Err(Refusal::NothingThere);
        }
        let here = self.hero().position;
        self.face(ActorId::HERO, at);
        self.cue_hooks_at(at, HookKind::Use);
        let speaker = self
            .props_at(at)
            .find_map(|prop| Some((self.party_of(prop), prop.state().conversation.clone()?)));
        if let Some((party, conversation)) = speaker {
            self.set_facing(&party, Direction::along(here - at));
            let talk = self.talk_cue(&conversation, self.occasion_of(&party, Some(Body::HERO)));
            self.state.cues.extend(talk);
        }
        self.state.cues.push_back(Cue::Open(at));
        Ok(())
    }

    /// The buttons of the HUD in order, each with whether it can be pressed.
    pub fn buttons(&self) -> Vec<(&Arc<Definition<Button>>, bool)> {
        let story = self.story();
        let all =
            self.rules.project.buttons.keys().filter_map(|name| self.rules.buttons.named(name));
        let mut buttons: Vec<_> =
            all.map(|button| (button, story.holds(&button.conditions))).collect();
        buttons.sort_by_key(|(button, _)| button.order);
        buttons
    }

    fn press(&mut self, id: &Id, aim: Point) -> Result<Ticks, Refusal> {
        let button =
            self.rules.buttons.get(id).filter(|button| self.story().holds(&button.conditions));
        let button = button.ok_or(Refusal::Unavailable)?;
        let time = button.time;
        let at = if button.aimed { aim } else { self.hero().position };
        if !self.map.area().contains(at) {
            return Err(Refusal::BadAim);
        }
        let aimed_at = self
            .bodies_within(tilesaga_project::Area::around(at, 0))
            .find(|body| *body != Body::HERO);
        let mut occasion = self.occasion_of(&Party::HERO, aimed_at);
        occasion.at = at;
        self.state.cues.push_back(Cue::Run(Script::Button(id.clone()), occasion));
        Ok(time)
    }
}
