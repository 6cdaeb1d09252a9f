//! Noise: who hears a message, and what a brain does about its command.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilesaga_project::{Area, Deed, Kind, Name, Noise, Point};

use super::brains::Errand;
use super::crowds::Urge;
use super::cues::{Cue, Occasion, Script};
use super::effects::Bond;
use super::state::Awaited;
use super::{ActorId, Body, Game, Happening, Party, Speech};

/// A creature that is very slow to take its turn keeps only the latest so many messages.
const MOST_MESSAGES: usize = 256;

/// A command, as a creature hears it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Message {
    command: Name,
    sender: Option<Body>,
    /// The sender's target.
    target: Option<Body>,
    /// Without one, it comes from another map.
    at: Option<Point>,
    bond: Bond,
}

/// A message for all of an audience on a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Broadcast {
    message: Arc<Message>,
    audience: Vec<Name>,
}

impl Game {
    fn is_among(&self, body: Body, audience: &[Name]) -> bool {
        audience.is_empty() || audience.iter().any(|name| self.answers_to(&Party::Body(body), name))
    }

    pub(super) fn utter(&mut self, noise: &Noise, occasion: &Occasion) {
        let (sender, at) = (occasion.this.as_ref().and_then(Party::body), occasion.at);
        let is_here = occasion.map == self.map.id;
        let is_for_the_view = !noise.text.is_empty() || noise.sound.is_some();
        if is_for_the_view
            && (is_here || noise.loudness < 0)
            && (sender == Some(Body::HERO) || self.is_among(Body::HERO, &noise.audience))
        {
            let mut story = self.story();
            story.owner = occasion.owner.clone();
            let (sender, at) = if is_here { (sender, at) } else { (None, self.hero().position) };
            let speech = Speech {
                sender,
                at,
                text: story.show(&noise.text),
                sound: noise.sound.clone(),
                loudness: noise.loudness,
            };
            self.happenings.push(Happening::Heard(speech));
        }
        if !self.rules.is_heeded(&noise.command) {
            return;
        }
        let speaker = sender.and_then(Body::actor);
        let message = Message {
            command: noise.command.clone(),
            sender,
            target: occasion.other.or_else(|| self.actor(speaker?)?.mind.target),
            at: Some(at).filter(|_| is_here),
            bond: speaker.map(|speaker| self.bond_to(speaker)).unwrap_or_default(),
        };
        if noise.loudness < 0 {
            self.broadcast(message, &noise.audience);
        } else if is_here {
            self.deliver(
                &Arc::new(message),
                &noise.audience,
                Area::around(at, noise.loudness.into()),
            );
        }
    }

    fn broadcast(&mut self, message: Message, audience: &[Name]) {
        let distant = Broadcast {
            message: Arc::new(Message { at: None, ..message.clone() }),
            audience: audience.into(),
        };
        let awaited = Awaited::Broadcast(distant);
        for name in self.rules.project.names(Kind::Map) {
            if let Some(map) = self.rules.maps.id_of(&name).filter(|map| *map != self.map.id) {
                let world = self.state.world_of(&map);
                // Hearing the same thing again and again would crowd out all else.
                world.awaited.retain(|each| *each != awaited);
                world.keep(awaited.clone());
            }
        }
        self.deliver(&Arc::new(message), audience, self.map.area());
    }

    pub(super) fn deliver_everywhere(&mut self, broadcast: &Broadcast) {
        self.deliver(&broadcast.message, &broadcast.audience, self.map.area());
    }

    /// Gives a message to all of its audience whose squares of hearing overlap `audible`.
    fn deliver(&mut self, message: &Arc<Message>, audience: &[Name], audible: Area) {
        let is_meant =
            |game: &Self, body| Some(body) != message.sender && game.is_among(body, audience);
        for id in self.state.world.cast.within_earshot(audible) {
            let hears = |actor: &super::Actor| {
                actor.traits.heeds()
                    && audible.grown(actor.traits.hearing.into()).contains(actor.position)
            };
            if id != ActorId::HERO
                && self.actor(id).is_some_and(hears)
                && is_meant(self, Body::Actor(id))
                && let Some(actor) = self.state.world.cast.get_mut(id)
            {
                let inbox = &mut actor.mind.inbox;
                inbox.drain(..inbox.len().saturating_sub(MOST_MESSAGES - 1));
                inbox.push(message.clone());
            }
        }
        for throng in 0..self.state.world.throngs.len() {
            self.deliver_to_throng(throng, message, audience, audible);
        }
    }

    pub(super) fn react(&mut self, id: ActorId, message: &Message) {
        let Some((brain, here)) =
            self.actor(id).and_then(|actor| Some((actor.brain()?.clone(), actor.position)))
        else {
            return;
        };
        for (place, reaction) in
            brain.reactions.iter().enumerate().filter(|(_, each)| each.command == message.command)
        {
            // What comes from another map is met where the player arrives.
            let at = message.at.unwrap_or(self.hero().position);
            let errand = match reaction.deed {
                Deed::Attack => {
                    let master = self.actor(id).and_then(|actor| actor.traits.master);
                    let target = message.target.filter(|target| {
                        target.actor().is_none_or(|it| it != id && Some(it) != master)
                    });
                    target
                        .and_then(|target| Some(Errand::Attack(target, self.position_of(target)?)))
                }
                Deed::Come => Some(Errand::Come(at)),
                Deed::Flee => Some(Errand::Flee(at)),
                Deed::Obey if message.bond.master.is_some() => {
                    self.refresh(id, |actor| {
                        actor.mind.obeying = Some((message.bond.clone(), reaction.turns));
                        (actor.mind.errand, actor.mind.sighting) = (None, None);
                    });
                    None
                }
                Deed::Obey => None,
                Deed::SwitchBrain => {
                    reaction
                        .brain
                        .iter()
                        .for_each(|brain| self.switch_brain(id, brain, message.at.unwrap_or(here)));
                    None
                }
                Deed::RunEvents => {
                    let occasion = self.occasion_of(&id.into(), message.sender);
                    self.state
                        .cues
                        .push_back(Cue::Run(Script::Reaction(brain.id.clone(), place), occasion));
                    None
                }
            };
            if let Some((actor, errand)) = self.state.world.cast.get_mut(id).zip(errand) {
                actor.mind.errand = Some((errand, reaction.turns));
            }
        }
    }

    /// Walkers keep to the roads, so they can only come, flee or run events.
    fn deliver_to_throng(
        &mut self,
        place: usize,
        message: &Message,
        audience: &[Name],
        audible: Area,
    ) -> Option<()> {
        let throng = &self.state.world.throngs[place];
        let (brain, creature) = (throng.brain()?.clone(), throng.creature()?);
        let is_meant = audience.is_empty() || audience.iter().any(|name| creature.answers_to(name));
        let (earshot, at) =
            (audible.grown(creature.hearing.into()), message.at.unwrap_or(self.hero().position));
        let reactions = brain
            .reactions
            .iter()
            .enumerate()
            .filter(|(_, each)| is_meant && each.command == message.command);
        for (number, reaction) in reactions {
            let throng = &mut self.state.world.throngs[place];
            match reaction.deed {
                Deed::Come | Deed::Flee => {
                    throng.urge(
                        earshot,
                        Urge {
                            place: at,
                            is_away: reaction.deed == Deed::Flee,
                            steps: reaction.turns,
                        },
                    );
                }
                Deed::RunEvents => {
                    let hearers: Vec<_> = throng.within(earshot).map(Body::Walker).collect();
                    for hearer in
                        hearers.into_iter().filter(|hearer| Some(*hearer) != message.sender)
                    {
                        let occasion = self.occasion_of(&Party::Body(hearer), message.sender);
                        self.state.cues.push_back(Cue::Run(
                            Script::Reaction(brain.id.clone(), number),
                            occasion,
                        ));
                    }
                }
                Deed::Attack | Deed::Obey | Deed::SwitchBrain => {}
            }
        }
        Some(())
    }
}
