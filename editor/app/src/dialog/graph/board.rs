//! Where every box and wire of a conversation is. It follows edits at the cost of what they change.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use foldhash::HashMap;
use tilesaga_project::{Conversation, Kind, Name, NodeId, Point, Site, Sticky};

use super::card::{Card, WIDTH};
use super::layout::{COLUMN, GAP, arrange};
use crate::desk::Checked;

pub struct Wire {
    pub from: usize,
    pub to: usize,
    /// From the top left corner of the box that it leaves.
    pub port: Vec2,
}

pub struct Board {
    conversation: Arc<Conversation>,
    pub cards: Vec<Card>,
    index: HashMap<NodeId, usize>,
    pub wires: Vec<Wire>,
    pub extent: Rect,
    /// Changes whenever a box moves or changes its size.
    pub version: u64,
    checked: Arc<Checked>,
    selection: BTreeSet<NodeId>,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            conversation: Arc::default(),
            cards: Vec::new(),
            index: HashMap::default(),
            wires: Vec::new(),
            extent: Rect::NOTHING,
            version: 0,
            checked: Arc::default(),
            selection: BTreeSet::new(),
        }
    }
}

pub fn point(at: Pos2) -> Point {
    Point::new(at.x.round() as i32, at.y.round() as i32)
}

pub fn sticky_rect(sticky: &Sticky) -> Rect {
    Rect::from_min_size(
        pos2(sticky.position.x as f32, sticky.position.y as f32),
        vec2(sticky.size.x as f32, sticky.size.y as f32).max(vec2(80.0, 40.0)),
    )
}

impl Board {
    pub fn card(&self, id: &NodeId) -> Option<&Card> {
        self.cards.get(*self.index.get(id)?)
    }

    pub fn follow(&mut self, conversation: &Arc<Conversation>) {
        if Arc::ptr_eq(&self.conversation, conversation) {
            return;
        }
        let before = std::mem::replace(&mut self.conversation, conversation.clone());
        let same_frame = before.entry_points == conversation.entry_points
            && before.notes == conversation.notes
            && before.groups == conversation.groups;
        if !(same_frame
            && conversation.nodes.changed_since(&before.nodes).all(|id| self.reword(id)))
        {
            self.rebuild();
        }
    }

    /// Takes in a change to a node that moves nothing. Tells whether it was one.
    fn reword(&mut self, id: &NodeId) -> bool {
        let Some((&index, node)) = self.index.get(id).zip(self.conversation.nodes.shared(id))
        else {
            return false;
        };
        let card = &mut self.cards[index];
        let mut new = Card::new(id.clone(), node.clone(), card.entry);
        new.rect = new.rect.translate(card.rect.min - new.rect.min);
        let is_same_shape = node.position == card.node.position
            && node.links().eq(card.node.links())
            && new.strips().eq(card.strips());
        card.node = node.clone();
        is_same_shape
    }

    fn rebuild(&mut self) {
        let conversation = self.conversation.clone();
        let entries: HashMap<_, _> = conversation.entry_points.iter().zip(0..).collect();
        let mut old = std::mem::take(&mut self.cards).into_iter().peekable();
        // Both lists are sorted by id, so a box can keep its marks without a search.
        let card = |(id, node): (&NodeId, &Arc<_>)| {
            while old.next_if(|old| old.id < *id).is_some() {}
            let (card, old) = (
                Card::new(id.clone(), Arc::clone(node), entries.get(id).copied()),
                old.next_if(|old| old.id == *id),
            );
            let (severity, lettered) =
                old.map(|old| (old.severity, old.lettered)).unwrap_or_default();
            Card { severity, lettered, ..card }
        };
        self.cards = conversation.nodes.iter().map(card).collect();
        if self.index.len() != self.cards.len()
            || self
                .cards
                .iter()
                .enumerate()
                .any(|(index, card)| self.index.get(&card.id) != Some(&index))
        {
            self.index = self.cards.iter().map(|card| card.id.clone()).zip(0..).collect();
        }
        self.wires.clear();
        for (from, card) in self.cards.iter().enumerate() {
            for ((_, port), (_, target)) in card.ports().zip(card.node.exits()) {
                let to = target.and_then(|target| self.index.get(target.node()?));
                self.wires.extend(to.map(|&to| Wire { from, to, port: port - card.rect.min }));
            }
        }
        let stickies = conversation
            .notes
            .iter()
            .chain(conversation.groups.iter())
            .map(|(_, sticky)| sticky_rect(sticky));
        let (placed, loose): (Vec<_>, Vec<_>) =
            (0..self.cards.len()).partition(|index| self.cards[*index].node.position.is_some());
        self.extent =
            placed.iter().map(|index| self.cards[*index].rect).fold(Rect::NOTHING, Rect::union);
        let origin = if placed.is_empty() {
            Pos2::ZERO
        } else {
            self.extent.left_bottom() + vec2(0.0, 3.0 * GAP)
        };
        for (index, corner) in loose.iter().zip(self.arranged(&loose)) {
            let rect = &mut self.cards[*index].rect;
            *rect = Rect::from_min_size(origin + corner.to_vec2(), rect.size());
            self.extent = self.extent.union(*rect);
        }
        self.extent = stickies.fold(self.extent, Rect::union);
        self.selection.clear();
        self.version += 1;
    }

    /// Where some boxes would go if they were laid out by themselves.
    pub fn arranged(&self, members: &[usize]) -> Vec<Pos2> {
        if members.is_empty() {
            return Vec::new();
        }
        let mut place = vec![None; self.cards.len()];
        members.iter().enumerate().for_each(|(number, index)| place[*index] = Some(number));
        let links: Vec<_> =
            self.wires.iter().filter_map(|wire| place[wire.from].zip(place[wire.to])).collect();
        let roots: Vec<_> = self
            .conversation
            .entry_points
            .iter()
            .filter_map(|id| place[*self.index.get(id)?])
            .collect();
        arrange(
            &members.iter().map(|index| self.cards[*index].rect.height()).collect::<Vec<_>>(),
            &links,
            &roots,
        )
    }

    /// Writes into a conversation where its boxes are, so that changing one does not move the rest.
    pub fn pin(&self, conversation: &mut Conversation) {
        for card in self.cards.iter().filter(|card| card.node.position.is_none()) {
            conversation
                .nodes
                .get_mut(&card.id)
                .into_iter()
                .for_each(|node| node.position = Some(point(card.rect.min)));
        }
    }

    /// The first free place at or below a corner.
    pub fn room_at(&self, corner: Pos2) -> Point {
        let mut rect = Rect::from_min_size(corner, vec2(WIDTH, 150.0));
        let mut column: Vec<_> = self
            .cards
            .iter()
            .map(|card| card.rect)
            .filter(|other| other.x_range().intersects(rect.x_range()))
            .collect();
        column.sort_by(|a, b| a.top().total_cmp(&b.top()));
        for other in column {
            if other.intersects(rect) {
                rect = rect.translate(vec2(0.0, other.bottom() + GAP - rect.top()));
            }
        }
        point(rect.min)
    }

    /// A free place to the right of a node, or else beneath everything.
    pub fn room_after(&self, node: Option<&NodeId>) -> Point {
        match node.and_then(|id| self.card(id)) {
            Some(card) => self.room_at(card.rect.min + vec2(COLUMN, 0.0)),
            None if self.extent.is_finite() => {
                point(self.extent.left_bottom() + vec2(0.0, 2.0 * GAP))
            }
            None => Point::default(),
        }
    }

    pub fn mark_selection(&mut self, selection: &BTreeSet<NodeId>) {
        if self.selection != *selection {
            self.selection = selection.clone();
            self.cards.iter_mut().for_each(|card| card.is_selected = false);
            selection
                .iter()
                .filter_map(|id| self.index.get(id))
                .for_each(|index| self.cards[*index].is_selected = true);
        }
    }

    pub fn mark_findings(&mut self, checked: &Arc<Checked>, name: &Name) {
        if Arc::ptr_eq(&self.checked, checked) {
            return;
        }
        self.checked = checked.clone();
        self.cards.iter_mut().for_each(|card| card.severity = None);
        for finding in checked.at(&Site::Definition(Kind::Conversation, name.clone())) {
            for index in finding.nodes.iter().filter_map(|id| self.index.get(id)) {
                self.cards[*index].severity.get_or_insert(finding.severity());
            }
        }
    }
}
