//! Carries out in the world the events that the story has run.

use std::sync::Arc;

use tilesaga_project::{Area, EntityStand, Event, Name, Who, Whom};

use super::cues::{Cue, Occasion};
use super::harm::Cause;
use super::scene::{self, Act};
use super::{ActorId, Body, Game, Happening, Party};
use crate::story::Moment;
use crate::{Memory, Story};

impl Game {
    /// Lets `tell` change the story, then carries out the events that it ran.
    pub(super) fn with_story<T>(
        &mut self,
        occasion: &Occasion,
        tell: impl FnOnce(&mut Story<'_>) -> T,
    ) -> T {
        let rules = self.rules.clone();
        let mut story = Story::new(&rules.schema, self.state.memory.clone());
        story.owner = occasion.owner.clone();
        let told = tell(&mut story);
        let items = self.state.memory.items.clone();
        let mut waiting = Vec::new();
        let last_act = story.moments.iter().rposition(|(moment, _)| {
            matches!(moment, Moment::Event(index) if scene::is_staged(&story.events[*index]))
        });
        for (place, (moment, memory)) in story.moments.into_iter().enumerate() {
            self.recall(memory);
            match moment {
                Moment::Event(index) => {
                    waiting.extend(self.carry_out(&story.events[index], occasion))
                }
                Moment::Line if last_act > Some(place) => self.show_beat(Act::Line, false),
                Moment::Line => {}
            }
        }
        self.recall(story.memory);
        if !Arc::ptr_eq(&items, &self.state.memory.items) {
            self.take_stock(&items);
        }
        // What these open belongs to the hook that opens it, so it comes before later hooks.
        waiting.into_iter().rev().for_each(|cue| self.state.cues.push_front(cue));
        told
    }

    /// Makes the world what a moment of the story says.
    fn recall(&mut self, memory: Memory) {
        if !self.state.memory.is_copy_of(&memory) {
            self.state.memory = memory;
            self.follow_story();
        }
    }

    /// Gives the cue of an event that must wait until no conversation is open.
    fn carry_out(&mut self, event: &Event, occasion: &Occasion) -> Option<Cue> {
        let doer = occasion.this.as_ref().and_then(|this| this.body()?.actor());
        match event {
            Event::EntityStand(stand) => self.pose(stand),
            Event::Teleport(place) => self.teleport(place),
            Event::StartConversation(start) => {
                return self.talk_cue(&start.conversation, occasion.clone());
            }
            Event::OpenShop(open) => return self.shop_cue(&open.shop),
            Event::OfferSave(_) => return Some(Cue::OfferSave),
            Event::Walk(walk) => self.walk(&self.parties(&walk.whom, occasion), walk),
            Event::Face(face) => self.turn(&self.parties(&face.whom, occasion), face.facing),
            Event::Pause(pause) => self.show_beat(Act::Pause(pause.clone()), false),
            Event::MoveCamera(shot) => self.move_camera(shot),
            Event::Fade(fade) => self.show_beat(Act::Fade(fade.clone()), fade.together),
            Event::Shake(shake) => self.show_beat(Act::Shake(shake.clone()), shake.together),
            Event::ShowPicture(picture) => {
                self.show_beat(Act::Picture(picture.image.clone()), false)
            }
            Event::Heal(heal) => {
                self.bodies(&heal.whom, occasion).for_each(|body| self.heal(body, heal.amount))
            }
            Event::Hurt(hurt) => {
                for body in self.bodies(&hurt.whom, occasion) {
                    self.harm(
                        Cause::Indirect(doer.filter(|doer| body != Body::Actor(*doer))),
                        body,
                        hurt.amount,
                    );
                }
            }
            Event::GiveEffect(gift) => {
                for actor in self.bodies(&gift.whom, occasion).filter_map(Body::actor) {
                    self.afflict(actor, &gift.effect, doer.unwrap_or(ActorId::HERO));
                }
            }
            Event::SetBrain(set) => {
                for actor in self.bodies(&set.whom, occasion).filter_map(Body::actor) {
                    self.switch_brain(actor, &set.brain, occasion.at);
                }
            }
            Event::Remove(remove) => {
                self.parties(&remove.whom, occasion).iter().for_each(|party| self.remove(party))
            }
            Event::Spawn(spawn) => self.spawn_on_event(spawn, occasion),
            Event::DropItem(dropped) => self.drop_at(occasion, dropped),
            Event::Utter(noise) => self.utter(noise, occasion),
            Event::PlaySound(play) => {
                self.happenings
                    .extend(play.sound.clone().map(|sound| Happening::Sound { sound, at: None }));
            }
            Event::PlayMusic(play) => self.state.music = play.sound.clone(),
            Event::GrantExperience(grant) => self.gain_experience(grant.amount),
            Event::After(after) => self.light(after, occasion),
            // The story has seen to these.
            Event::SetFlag(_)
            | Event::AddToFlag(_)
            | Event::GiveItem(_)
            | Event::TakeItem(_)
            | Event::EndGame(_)
            | Event::OneOf(_)
            | Event::Call(_)
            | Event::Unknown(..) => {}
        }
        None
    }

    /// Those whom an event means.
    fn parties(&self, whom: &Whom, occasion: &Occasion) -> Vec<Party> {
        match whom.who {
            Who::Player => vec![Party::HERO],
            Who::This => Vec::from_iter(occasion.this.clone()),
            Who::Other => Vec::from_iter(occasion.other.map(Party::Body)),
            Who::Near if occasion.map != self.map.id => Vec::new(),
            Who::Near => self
                .bodies_within(Area::around(occasion.at, whom.radius.into()))
                .map(Party::Body)
                .collect(),
            Who::Named => whom.name.iter().flat_map(|name| self.called(name)).collect(),
        }
    }

    fn called(&self, name: &Name) -> Vec<Party> {
        let object = self
            .prop_named(name)
            .map(|prop| self.party_of(prop))
            .filter(|party| party.body().is_none());
        let bodies = self.bodies_within(self.map.area()).map(Party::Body);
        bodies.filter(|party| self.answers_to(party, name)).chain(object).collect()
    }

    fn bodies(&self, whom: &Whom, occasion: &Occasion) -> impl Iterator<Item = Body> + use<> {
        self.parties(whom, occasion).into_iter().filter_map(|party| party.body())
    }

    fn remove(&mut self, party: &Party) {
        if *party == Party::HERO {
            return;
        }
        self.happenings
            .extend(party.body().and_then(|body| self.someone(body)).map(Happening::Vanished));
        match party {
            Party::Body(Body::Walker(id)) => self.remove_walker(*id),
            Party::Body(Body::Actor(id)) if self.prop_of_party(party).is_none() => self.vanish(*id),
            _ => self.remove_object(party),
        }
    }

    /// An entity is the object of that name, or one whose conversation belongs to it.
    fn pose(&mut self, stand: &EntityStand) {
        let speaks_as = |name: &Name| {
            self.rules
                .conversations
                .named(name)
                .is_some_and(|conversation| conversation.entity == stand.entity)
        };
        let posing = self.props().filter(|prop| {
            prop.name == stand.entity || prop.state().conversation.as_ref().is_some_and(speaks_as)
        });
        for id in posing.map(|prop| prop.id.clone()).collect::<Vec<_>>() {
            self.state.world.fate(&id).pose = Some(stand.pose.clone());
        }
    }
}
