//! Where every box and wire of a conversation is. It follows edits at the cost of what they change.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use foldhash::HashMap;
use tilesaga_project::{Conversation, Kind, Name, NodeId, Point, Site, Sticky};

use super::card::{Card, WIDTH};
use super::layout::{COLUMN, GAP, arrange};
use crate::desk::Checked;
use crate::dialog::links::{Lead, Links};

pub struct Wire {
    pub from: usize,
    pub to: usize,
    /// From the top left corner of the box that it leaves.
    pub port: Vec2,
}

pub struct Board {
    links: Links,
    /// One for each of the slots of `links`.
    pub cards: Vec<Card>,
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
            links: Links::default(),
            cards: Vec::new(),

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
        self.cards.get(self.links.number(id)?)
    }

    pub fn follow(&mut self, conversation: &Arc<Conversation>) {
        let before = self.links.conversation.clone();
        if Arc::ptr_eq(&before, conversation) {
            return;
        }
        let mut change = self.links.follow(conversation);
        if change.has_removed {
            self.cards.retain(|card| self.links.number(&card.id).is_some());
        }
        if before.entry_points != conversation.entry_points {
            let entries = before.entry_points.iter().chain(&conversation.entry_points);
            change.touched.extend(entries.filter_map(|id| self.links.number(id)));
        }
        let entries: HashMap<_, _> = conversation.entry_points.iter().zip(0..).collect();
        let mut has_moved = change.is_relinked
            || before.notes != conversation.notes
            || before.groups != conversation.groups;
        for number in change.touched {
            let slot = &self.links.slots[number];
            let mut card =
                Card::new(slot.id.clone(), slot.node.clone(), entries.get(&slot.id).copied());
            let Some(old) = self.cards.get_mut(number) else {
                self.cards.push(Card { is_selected: self.selection.contains(&slot.id), ..card });
                continue;
            };
            has_moved |= card.node.position != old.node.position || card.outlets != old.outlets;
            if !card.is_placed {
                card.rect = Rect::from_min_size(old.rect.min, card.rect.size());
            }
            let (is_selected, severity, lettered) = (old.is_selected, old.severity, old.lettered);
            *old = Card { is_selected, severity, lettered, ..card };
        }
        if has_moved {
            self.rewire();
            self.place_the_rest();
            self.version += 1;
        }
    }

    fn rewire(&mut self) {
        self.wires.clear();
        for (from, (slot, card)) in self.links.slots.iter().zip(&self.cards).enumerate() {
            for ((_, lead), down) in slot.exits.iter().zip(&card.outlets) {
                if let Lead::Node(to) = *lead {
                    self.wires.push(Wire { from, to, port: vec2(WIDTH, *down) });
                }
            }
        }
    }

    /// Lays out the boxes that have no stored place, beneath those that have.
    fn place_the_rest(&mut self) {
        let placed = self.cards.iter().filter(|card| card.is_placed);
        self.extent = placed.map(|card| card.rect).fold(Rect::NOTHING, Rect::union);
        let origin = if self.extent.is_finite() {
            self.extent.left_bottom() + vec2(0.0, 3.0 * GAP)
        } else {
            Pos2::ZERO
        };
        for (index, corner) in self.arranged(|card| !card.is_placed) {
            let rect = &mut self.cards[index].rect;
            *rect = Rect::from_min_size(origin + corner.to_vec2(), rect.size());
            self.extent = self.extent.union(*rect);
        }
        let Conversation { notes, groups, .. } = &*self.links.conversation;
        let stickies = notes.iter().chain(groups.iter()).map(|(_, sticky)| sticky_rect(sticky));
        self.extent = stickies.fold(self.extent, Rect::union);
    }

    /// Where some boxes would go if they were laid out by themselves.
    pub fn arranged(&self, is_member: impl Fn(&Card) -> bool) -> Vec<(usize, Pos2)> {
        let mut members: Vec<_> =
            (0..self.cards.len()).filter(|index| is_member(&self.cards[*index])).collect();
        if members.is_empty() {
            return Vec::new();
        }
        // The same conversation is laid out the same way, whatever edits led to it.
        members.sort_by_key(|index| &self.cards[*index].id);
        let mut place = vec![None; self.cards.len()];
        members.iter().enumerate().for_each(|(number, index)| place[*index] = Some(number));
        let links: Vec<_> =
            self.wires.iter().filter_map(|wire| place[wire.from].zip(place[wire.to])).collect();
        let entries = self.links.conversation.entry_points.iter();
        let roots: Vec<_> = entries.filter_map(|id| place[self.links.number(id)?]).collect();
        let heights: Vec<_> =
            members.iter().map(|index| self.cards[*index].rect.height()).collect();
        members.into_iter().zip(arrange(&heights, &links, &roots)).collect()
    }

    /// Writes into a conversation where its boxes are, so that changing one does not move the rest.
    pub fn pin(&self, conversation: &mut Conversation) {
        for card in self.cards.iter().filter(|card| !card.is_placed) {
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
                .filter_map(|id| self.links.number(id))
                .for_each(|index| self.cards[index].is_selected = true);
        }
    }

    pub fn mark_findings(&mut self, checked: &Arc<Checked>, name: &Name) {
        if Arc::ptr_eq(&self.checked, checked) {
            return;
        }
        self.checked = checked.clone();
        self.cards.iter_mut().for_each(|card| card.severity = None);
        for finding in checked.at(&Site::Definition(Kind::Conversation, name.clone())) {
            for index in finding.nodes.iter().filter_map(|id| self.links.number(id)) {
                self.cards[index].severity.get_or_insert(finding.severity());
            }
        }
    }
}
