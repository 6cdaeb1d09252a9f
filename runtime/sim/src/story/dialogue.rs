//! Plays a conversation, line by line.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use tilesaga_project::{Conversation, DistinctIds, Id, Name, Node, NodeId, Target};

use super::{Memory, Moment, Story};

/// A counter could keep a loop from repeating a state for billions of rounds.
const MOST_NODES_WITHOUT_A_CHOICE: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    #[error("a link leads to node {0}, which does not exist")]
    MissingNode(NodeId),
    #[error("node {0} comes round again and again without offering a response")]
    Loop(NodeId),
}

/// A response that is on offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub key: Name,
    pub id: Id,
    pub text: String,
}

/// What the player sees of a node. Its text is empty only if it has offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub node: NodeId,
    pub speaker: Name,
    pub mood: Name,
    pub text: String,
    pub offers: Vec<Offer>,
}

/// A conversation in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dialogue {
    /// Who speaks where neither a node nor the conversation says.
    name: Name,
    /// The line on show, or `None` once the conversation is over.
    pub line: Option<Line>,
    /// Set as soon as an event ends the game, though its line may still be on show.
    pub ending: Option<Name>,
    pub fault: Option<Fault>,
    /// How many of the latest events ran after the line on show. Any before those led to it.
    pub events_after_line: usize,
    since_last_choice: BTreeSet<(NodeId, Memory)>,
}

impl Dialogue {
    /// The entry points that are open, in order. In play, the first wins.
    pub fn open_entries<'c>(conversation: &'c Conversation, story: &Story<'_>) -> Vec<&'c NodeId> {
        let mut open = Vec::new();
        for id in &conversation.entry_points {
            let is_open =
                |node: &Node| (!node.otherwise || open.is_empty()) && story.holds(&node.conditions);
            if conversation.nodes.get(id).is_some_and(is_open) {
                open.push(id);
            }
        }
        open
    }

    /// Begins at the first open entry point. With none, the conversation is over at once.
    pub fn begin(name: &Name, conversation: &Conversation, story: &mut Story<'_>) -> Self {
        let entry = Self::open_entries(conversation, story).first().copied();
        Self::begin_at(name, conversation, entry, story)
    }

    pub fn begin_at(
        name: &Name,
        conversation: &Conversation,
        node: Option<&NodeId>,
        story: &mut Story<'_>,
    ) -> Self {
        let mut dialogue = Self {
            name: name.clone(),
            line: None,
            ending: None,
            fault: None,
            events_after_line: 0,
            since_last_choice: BTreeSet::new(),
        };
        dialogue.go_to(node, conversation, story);
        dialogue
    }

    /// Leaves a line that offers nothing. Tells whether it did.
    pub fn go_on(&mut self, conversation: &Conversation, story: &mut Story<'_>) -> bool {
        let Some(line) = self.line.take_if(|line| line.offers.is_empty()) else { return false };
        if let Some(node) = conversation.nodes.get(&line.node).filter(|_| self.ending.is_none()) {
            self.go_to(way_on(node, story), conversation, story);
        }
        true
    }

    /// Gives the first response on offer that `is_chosen` accepts. Tells whether there was one.
    pub fn choose(
        &mut self,
        is_chosen: impl Fn(&Offer) -> bool,
        conversation: &Conversation,
        story: &mut Story<'_>,
    ) -> bool {
        let chosen = self.line.as_ref().and_then(|line| {
            let offer = line.offers.iter().find(|offer| is_chosen(offer))?;
            conversation.nodes.get(&line.node)?.responses.iter().find(|(key, _)| *key == offer.key)
        });
        let Some((_, response)) = chosen else { return false };
        self.line = None;
        self.since_last_choice.clear();
        match story.fire(&response.outcome.triggers) {
            ControlFlow::Break(ending) => self.ending = Some(ending),
            ControlFlow::Continue(()) => self.go_to(
                response.outcome.next.as_ref().and_then(Target::node),
                conversation,
                story,
            ),
        }
        true
    }

    /// Runs nodes until one has something to show.
    fn go_to<'c>(
        &mut self,
        mut next: Option<&'c NodeId>,
        conversation: &'c Conversation,
        story: &mut Story<'_>,
    ) {
        while let Some(id) = next {
            let Some(node) = conversation.nodes.get(id) else {
                return self.fault = Some(Fault::MissingNode(id.clone()));
            };
            if !self.since_last_choice.insert((id.clone(), story.memory.clone()))
                || self.since_last_choice.len() > MOST_NODES_WITHOUT_A_CHOICE
            {
                return self.fault = Some(Fault::Loop(id.clone()));
            }
            let text = story.show(&node.text);
            let events_before = story.events.len();
            let (moments_before, memory_before) = (story.moments.len(), story.memory.clone());
            self.ending = story.fire(&node.triggers).break_value();
            self.events_after_line = story.events.len() - events_before;
            let mut ids = DistinctIds::default();
            let offered = node
                .responses
                .iter()
                .map(|(key, response)| (key, ids.claim(&response.id, key), response))
                .filter(|(.., response)| {
                    self.ending.is_none() && story.holds(&response.conditions)
                });
            let offers: Vec<_> = offered
                .map(|(key, id, response)| Offer {
                    key: key.clone(),
                    id,
                    text: story.show(&response.text),
                })
                .collect();
            if !text.is_empty() || !offers.is_empty() {
                let speaker = conversation.speaker(&self.name, node).into();
                story.moments.insert(moments_before, (Moment::Line, memory_before));
                return self.line = Some(Line {
                    node: id.clone(),
                    speaker,
                    mood: node.mood.clone(),
                    text,
                    offers,
                });
            }
            next = way_on(node, story).filter(|_| self.ending.is_none());
        }
    }
}

/// Where a node leads when no response is on offer.
fn way_on<'c>(node: &'c Node, story: &Story<'_>) -> Option<&'c NodeId> {
    let branch = node.branches.iter().find(|branch| story.holds(&branch.conditions));
    branch.map_or(&node.next, |branch| &branch.next).as_ref()?.node()
}
