//! The command that lays nodes out, and keeps groups and notes with them.

use egui::{Pos2, Rect, vec2};
use tilesaga_project::{NodeId, Sticky};

use super::Graph;
use super::board::{point, sticky_rect};
use super::card::HEADER;
use super::layout::GAP;
use crate::dialog::editor::Script;

/// A group's frame, with room for its title.
pub fn frame_around(members: Rect) -> Rect {
    let frame = members.expand(20.0);
    frame.with_min_y(frame.top() - HEADER)
}

/// Where a box was, and where it goes.
type Move = (Rect, Rect);

/// A group goes around the boxes that it held.
fn group_after(frame: Rect, moves: &[Move]) -> Option<Rect> {
    let members = || moves.iter().filter(|(from, _)| frame.contains_rect(*from));
    members()
        .any(|(from, to)| from != to)
        .then(|| frame_around(members().fold(Rect::NOTHING, |all, (_, to)| all.union(*to))))
}

/// A note follows the nearest box, and then rises until nothing covers it.
fn note_after(note: Rect, moves: &[Move], notes: &[Rect]) -> Rect {
    let distance = |(from, _): &&Move| from.distance_sq_to_pos(note.center());
    let nearest = moves.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let mut note = nearest.map_or(note, |(from, to)| note.translate(to.min - from.min));
    let others = moves.iter().map(|(_, to)| to).chain(notes);
    let mut column: Vec<_> =
        others.filter(|other| other.x_range().intersects(note.x_range())).collect();
    column.sort_by(|a, b| b.bottom().total_cmp(&a.bottom()));
    for other in column {
        if other.intersects(note) {
            note = note.translate(vec2(0.0, other.top() - GAP - note.bottom()));
        }
    }
    note
}

fn place(sticky: &mut Sticky, rect: Rect) {
    (sticky.position, sticky.size) = (point(rect.min), point(rect.size().to_pos2()));
}

impl Graph {
    /// Lays out the selected nodes where they are, or else all nodes.
    pub(super) fn arrange(&mut self, script: &mut Script<'_, '_>) {
        let cards = &self.board.cards;
        let selected = || cards.iter().filter(|card| script.selection.contains(&card.id));
        let is_partial = selected().nth(1).is_some();
        let corners =
            self.board.arranged(|card| !is_partial || script.selection.contains(&card.id));
        let extent = selected().fold(Rect::NOTHING, |all, card| all.union(card.rect));
        let origin = if is_partial { extent.min } else { Pos2::ZERO };
        let mut moves: Vec<Move> = cards.iter().map(|card| (card.rect, card.rect)).collect();
        for (index, corner) in corners {
            moves[index].1 = Rect::from_min_size(origin + corner.to_vec2(), moves[index].0.size());
        }
        let before = script.conversation.clone();
        let mut notes: Vec<Rect> = Vec::new();
        for (_, note) in before.notes.iter() {
            notes.push(note_after(sticky_rect(note), &moves, &notes));
        }
        let groups: Vec<(&NodeId, Rect)> = before
            .groups
            .iter()
            .filter_map(|(id, group)| Some((id, group_after(sticky_rect(group), &moves)?)))
            .collect();
        script.edit("Lay out", |conversation| {
            for (card, (from, to)) in cards.iter().zip(&moves) {
                if (from != to || !card.is_placed)
                    && let Some(node) = conversation.nodes.get_mut(&card.id)
                {
                    node.position = Some(point(to.min));
                }
            }
            for (id, rect) in before.notes.keys().zip(notes) {
                conversation.notes.get_mut(id).into_iter().for_each(|note| place(note, rect));
            }
            for (id, rect) in groups {
                conversation.groups.get_mut(id).into_iter().for_each(|group| place(group, rect));
            }
        });
        self.board.follow(&script.conversation);
        if !is_partial {
            self.viewport.fit(self.board.extent, 1.0);
        }
    }
}
