//! A conversation's nodes and links by number, so that both views can walk them without searching.

use std::sync::Arc;

use foldhash::HashMap;
use tilesaga_project::{Conversation, Exit, Node, NodeId, Target};

/// Where an exit leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Unset,
    End,
    Missing,
    Node(usize),
}

pub struct Slot {
    pub id: NodeId,
    pub node: Arc<Node>,
    pub exits: Vec<(Exit, Lead)>,
}

/// What an edit did.
pub struct Change {
    /// The slots that are new or hold a changed node.
    pub touched: Vec<usize>,
    pub has_removed: bool,
    /// Whether any node, exit, link or entry point came, went or changed.
    pub is_relinked: bool,
}

/// Slots keep their order, and new ones come last.
#[derive(Default)]
pub struct Links {
    pub conversation: Arc<Conversation>,
    pub slots: Vec<Slot>,
    numbers: HashMap<NodeId, usize>,
}

impl Links {
    pub fn number(&self, id: &NodeId) -> Option<usize> {
        self.numbers.get(id).copied()
    }

    /// Catches up with a conversation. Only the nodes that changed are read.
    pub fn follow(&mut self, conversation: &Arc<Conversation>) -> Change {
        let before = std::mem::replace(&mut self.conversation, conversation.clone());
        let changed: Vec<_> = conversation
            .nodes
            .changed_since(&before.nodes)
            .map(|id| (id, conversation.nodes.shared(id)))
            .collect();
        let gone = changed.iter().filter(|(_, node)| node.is_none());
        let gone: Vec<_> = gone.filter_map(|(id, _)| self.numbers.remove(*id)).collect();
        if !gone.is_empty() {
            self.close_up(&gone);
        }
        let (count, mut touched) = (self.slots.len(), Vec::new());
        for (id, node) in changed.into_iter().filter_map(|(id, node)| Some((id, node?.clone()))) {
            let number = *self.numbers.entry(id.clone()).or_insert(self.slots.len());
            match self.slots.get_mut(number) {
                Some(slot) => slot.node = node,
                None => self.slots.push(Slot { id: id.clone(), node, exits: Vec::new() }),
            }
            touched.push(number);
        }
        let mut is_relinked = !gone.is_empty() || before.entry_points != conversation.entry_points;
        let mut stale = touched.clone();
        if self.slots.len() > count {
            let misses = |slot: &Slot| slot.exits.iter().any(|(_, lead)| *lead == Lead::Missing);
            stale.extend((0..count).filter(|number| misses(&self.slots[*number])));
        }
        for number in stale {
            let exits = self.slots[number].node.exits().map(|(exit, to)| (exit, self.lead(to)));
            let exits = exits.collect();
            is_relinked |= self.slots[number].exits != exits;
            self.slots[number].exits = exits;
        }
        Change { touched, has_removed: !gone.is_empty(), is_relinked }
    }

    fn lead(&self, target: Option<&Target>) -> Lead {
        match target {
            None => Lead::Unset,
            Some(Target::End) => Lead::End,
            Some(Target::Node(id)) => self.number(id).map_or(Lead::Missing, Lead::Node),
        }
    }

    /// Drops some slots, and renumbers the rest.
    fn close_up(&mut self, gone: &[usize]) {
        let mut moved = vec![Some(0); self.slots.len()];
        gone.iter().for_each(|number| moved[*number] = None);
        moved.iter_mut().flatten().zip(0..).for_each(|(number, new)| *number = new);
        let mut stays = moved.iter();
        self.slots.retain(|_| stays.next().is_some_and(Option::is_some));
        self.numbers.values_mut().for_each(|number| *number = moved[*number].unwrap_or_default());
        for (_, lead) in self.slots.iter_mut().flat_map(|slot| &mut slot.exits) {
            if let Lead::Node(number) = *lead {
                *lead = moved[number].map_or(Lead::Missing, Lead::Node);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn after_any_edits_every_link_leads_where_the_conversation_says() {
        let random = &mut rand_pcg::Pcg32::new(1, 1);
        let (mut links, mut conversation) = (Links::default(), Conversation::default());
        for _ in 0..500 {
            for _ in 0..random.random_range(1..4) {
                let [id, to] =
                    [(); 2].map(|()| NodeId::from(random.random_range(0..9).to_string()));
                match random.random_range(0..3) {
                    0 => _ = conversation.nodes.remove(&id),
                    _ => conversation
                        .nodes
                        .insert(id, Node { next: Some(Target::Node(to)), ..Node::default() }),
                }
            }
            links.follow(&Arc::new(conversation.clone()));
            assert_eq!(links.slots.len(), conversation.nodes.len());
            for (id, node) in conversation.nodes.iter() {
                let slot = &links.slots[links.number(id).unwrap()];
                let to = node.next.as_ref().and_then(Target::node);
                let place = links.slots.iter().position(|slot| Some(&slot.id) == to);
                assert_eq!((&slot.id, &slot.node), (id, node));
                assert_eq!(slot.exits, [(Exit::Next, place.map_or(Lead::Missing, Lead::Node))]);
            }
        }
    }
}
