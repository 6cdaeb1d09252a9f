//! Moves about the graph by the keyboard.

use egui::{Key, Modifiers, Ui};

use super::Graph;
use super::board::Board;
use super::card::Card;
use super::writing::Field;
use crate::dialog::editor::Script;

/// Left and Right follow a wire. Up and Down keep to the column.
fn neighbour<'b>(board: &'b Board, from: &Card, arrow: Key) -> Option<&'b Card> {
    let wires = board.wires.iter().map(|wire| (&board.cards[wire.from], &board.cards[wire.to]));
    let mut wires = wires.filter(|(start, end)| start.id != end.id);
    let below = |card: &Card| card.rect.top() - from.rect.top();
    match arrow {
        Key::ArrowRight => wires.find(|(start, _)| start.id == from.id).map(|(_, end)| end),
        Key::ArrowLeft => wires
            .filter(|(_, end)| end.id == from.id)
            .map(|(start, _)| start)
            .min_by_key(|start| start.rect.left() >= from.rect.left()),
        _ => board
            .cards
            .iter()
            .filter(|card| card.rect.x_range().intersects(from.rect.x_range()))
            .filter(
                |card| if arrow == Key::ArrowUp { below(card) < 0.0 } else { below(card) > 0.0 },
            )
            .min_by(|a, b| below(a).abs().total_cmp(&below(b).abs())),
    }
}

impl Graph {
    /// The arrows select a node and Enter writes in it. With nothing selected, both begin at the first entry point.
    pub(super) fn read_keys(&mut self, ui: &Ui, script: &mut Script<'_, '_>) {
        let is_free = self.writing.is_none()
            && self.drag.is_none()
            && ui.memory(|memory| memory.focused().is_none())
            && !ui.ctx().any_popup_open();
        let keys = [Key::Enter, Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
        let is_pressed =
            |key: &Key| is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, *key));
        let Some(key) = keys.into_iter().find(is_pressed) else { return };
        let first = script.conversation.entry_points.first();
        let first =
            first.filter(|_| script.selection.is_empty()).and_then(|id| self.board.card(id));
        let selected = script.only_selected();
        if key == Key::Enter {
            let Some(id) = selected.or(first.map(|card| card.id.clone())) else { return };
            let field =
                if script.conversation.nodes.contains(&id) { Field::Line } else { Field::Sticky };
            return self.begin_writing(script, id, field);
        }
        let next = selected.and_then(|id| neighbour(&self.board, self.board.card(&id)?, key));
        if let Some(card) = next.or(first) {
            script.select_only(card.id.clone());
            self.viewport
                .reveal(card.rect.with_max_y(card.rect.bottom().min(card.rect.top() + 300.0)));
        }
    }
}
