//! Conversations within the game.

use serde::{Deserialize, Serialize};
use tilesaga_project::{Action, Conversation, Event, Id, Name, NodeId, Noise, Point};

use super::cues::{Cue, Occasion};
use super::{Body, Game, Outcome, Party, Refusal};
use crate::{Dialogue, Memory};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Talk {
    conversation: Id,
    occasion: Occasion,
    pub dialogue: Dialogue,
}

/// Where and from what a cutscene is previewed.
#[derive(Clone, Debug)]
pub struct Rehearsal<'a> {
    pub map: &'a Name,
    /// Where the player stands.
    pub at: Point,
    pub memory: Memory,
    pub conversation: &'a Name,
    /// Without one, it begins at its first open entry point.
    pub node: Option<&'a NodeId>,
}

impl Game {
    /// Begins a conversation on behalf of the object on this map that has it or starts it, if one does.
    pub(super) fn rehearse(&mut self, name: &Name, node: Option<&NodeId>) {
        let Some(conversation) = self.rules.conversations.named(name).cloned() else { return };
        let starts_it = |event: &Event| matches!(event, Event::StartConversation(start) if start.conversation == *name);
        let host = self.props().find(|prop| {
            prop.state().conversation.as_ref() == Some(name) || prop.object.events().any(starts_it)
        });
        let occasion = self
            .occasion_of(&host.map_or(Party::HERO, |prop| self.party_of(prop)), Some(Body::HERO));
        let dialogue = self.with_story(&occasion, |story| match node {
            Some(_) => Dialogue::begin_at(name, &conversation, node, story),
            None => Dialogue::begin(name, &conversation, story),
        });
        self.show(
            Talk { conversation: conversation.id.clone(), occasion, dialogue },
            &conversation,
        );
    }

    pub(super) fn talk_cue(&mut self, conversation: &Name, occasion: Occasion) -> Option<Cue> {
        let id = self.rules.conversations.id_of(conversation);
        if id.is_none() {
            self.fault(format!("There is no conversation called {conversation}."));
        }
        Some(Cue::Talk(id?, occasion))
    }

    pub(super) fn begin_talk(&mut self, id: &Id, occasion: Occasion) {
        let Some(conversation) = self.rules.conversations.get(id).cloned() else { return };
        let dialogue = self.with_story(&occasion, |story| {
            Dialogue::begin(&conversation.name, &conversation, story)
        });
        self.show(Talk { conversation: id.clone(), occasion, dialogue }, &conversation);
    }

    /// Takes the player's answer to the line on show.
    pub(super) fn answer(&mut self, action: &Action) -> Result<(), Refusal> {
        let mut talk = self.state.talk.take().ok_or(Refusal::NoAnswer)?;
        let Some(conversation) = self.rules.conversations.get(&talk.conversation).cloned() else {
            return Ok(());
        };
        let was_on_offer = |id: &Id| {
            talk.dialogue.line.iter().flat_map(|line| &line.offers).any(|offer| offer.id == *id)
        };
        let was_on_offer = matches!(action, Action::Choose(id) if was_on_offer(id));
        let is_answer = self.with_story(&talk.occasion, |story| match action {
            Action::Choose(id) => {
                talk.dialogue.choose(|offer| offer.id == *id, &conversation, story)
            }
            _ => talk.dialogue.go_on(&conversation, story),
        });
        if is_answer {
            self.show(talk, &conversation);
        } else if !was_on_offer {
            self.state.talk = Some(talk);
            return Err(Refusal::NoAnswer);
        }
        // Otherwise the response has been deleted since the game was saved, and the conversation ends.
        Ok(())
    }

    fn show(&mut self, talk: Talk, conversation: &Conversation) {
        if self.state.outcome.is_some() {
            return;
        }
        if let Some(line) = &talk.dialogue.line {
            if let Some(node) = conversation.nodes.get(&line.node) {
                let loudness = self.rules.project.settings.speech.into();
                let occasion = Occasion { other: Some(Body::HERO), ..talk.occasion.clone() };
                self.utter(&Noise::new("", &node.command, loudness), &occasion);
            }
            return self.state.talk = Some(talk);
        }
        self.state.outcome = talk.dialogue.ending.map(Outcome::Ending);
        if let Some(fault) = talk.dialogue.fault {
            self.fault(format!("The conversation stopped: {fault}."));
        }
    }
}
