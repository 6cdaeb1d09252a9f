//! The box in which a conversation is read and answered.

use egui::{Align, Key, Layout, Ui};
use tilesaga_project::Action;
use tilesaga_sim::Line;

use crate::skin;

#[derive(Default)]
pub struct TalkBox {
    /// The response that Enter gives.
    current: usize,
}

impl TalkBox {
    fn answer(&mut self, line: &Line, index: usize) -> Option<Action> {
        let action = match line.offers.get(index) {
            _ if line.offers.is_empty() => Action::Continue,
            offer => Action::Choose(offer?.id.clone()),
        };
        self.current = 0;
        Some(action)
    }

    pub fn press(&mut self, line: &Line, key: Key) -> Option<Action> {
        let count = line.offers.len().max(1);
        match (key, key.name().parse::<usize>()) {
            (Key::Enter | Key::Space | Key::E, _) => return self.answer(line, self.current),
            (_, Ok(number @ 1..)) => return self.answer(line, number - 1),
            (Key::ArrowDown | Key::S, _) => self.current = (self.current + 1) % count,
            (Key::ArrowUp | Key::W, _) => self.current = (self.current + count - 1) % count,
            _ => {}
        }
        None
    }

    pub fn ui(&mut self, ui: &mut Ui, line: &Line) -> Option<Action> {
        if !line.text.is_empty() {
            ui.label(skin::heading(line.speaker.as_str(), 15.0));
            ui.label(skin::text(&line.text, 18.0).line_height(Some(25.0)));
            ui.add_space(4.0);
        }
        if line.offers.is_empty() {
            let button = ui.with_layout(Layout::top_down(Align::Max), |ui| {
                skin::row(ui, skin::heading("Continue", 14.0), true)
            });
            return button.inner.clicked().then_some(Action::Continue);
        }
        let mut chosen = None;
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for (index, offer) in line.offers.iter().enumerate() {
                let row = skin::row(
                    ui,
                    skin::text(format!("{}.  {}", index + 1, offer.text), 16.0),
                    index == self.current,
                );
                if row.hovered() && ui.input(|input| input.pointer.is_moving()) {
                    self.current = index;
                }
                chosen = chosen.or(row.clicked().then_some(index));
            }
        });
        self.answer(line, chosen?)
    }
}
