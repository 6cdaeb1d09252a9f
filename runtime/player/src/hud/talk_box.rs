//! The box in which a conversation is read and answered.

use egui::{Align, Layout, Ui};
use tilesaga_project::Action;
use tilesaga_sim::Line;

use crate::controls::keys::Press;
use crate::{skin, widgets};

#[derive(Default)]
pub struct TalkBox {
    /// The response that Enter gives.
    current: usize,
    /// Whether the keys have moved it, so that it may be out of view.
    has_moved: bool,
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

    pub fn press(&mut self, line: &Line, press: Press) -> Option<Action> {
        if let Some(way) = press.way() {
            self.current = widgets::cycled(self.current, way.offset().y, line.offers.len());
            self.has_moved = true;
        }
        match press.key.name().parse::<usize>() {
            Ok(number @ 1..) if !press.is_repeat => self.answer(line, number - 1),
            _ if press.confirms() => self.answer(line, self.current),
            _ => None,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, line: &Line) -> Option<Action> {
        if !line.text.is_empty() {
            ui.label(skin::heading(line.speaker.as_str(), 15.0));
            ui.label(skin::text(&line.text, 18.0).line_height(Some(25.0)));
            ui.add_space(4.0);
        }
        if line.offers.is_empty() {
            let chip = ui.with_layout(Layout::top_down(Align::Max), |ui| {
                widgets::chip(ui, "Enter", "Continue")
            });
            return chip.inner.clicked().then_some(Action::Continue);
        }
        let mut chosen = None;
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, offer) in line.offers.iter().enumerate() {
            let label = format!("{}.  {}", index + 1, offer.text);
            let row = widgets::row(ui, &label, "", index == self.current, true);
            if index == self.current && std::mem::take(&mut self.has_moved) {
                row.scroll_to_me(None);
            }
            if widgets::is_pointed_at(&row) {
                self.current = index;
            }
            chosen = chosen.or(row.clicked().then_some(index));
        }
        self.answer(line, chosen?)
    }
}
