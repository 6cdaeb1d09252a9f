//! What the HUD tells: the player's state, the quests and the log.

use egui::{Align, Align2, Layout, Pos2, Sense, Ui, vec2};
use tilesaga_project::Attribute;
use tilesaga_sim::{Game, Value};

use crate::session::Session;
use crate::world::Gallery;
use crate::{skin, widgets};

const LOG_LINES: usize = 5;
/// So many seconds after it was written, a line leaves the screen. The journal's page keeps it.
const LOG_STAY: f64 = 12.0;

pub fn health(ui: &mut Ui, game: &Game, width: f32) {
    let (health, full) = (game.hero().health, game.hero().attribute(Attribute::Health));
    let (rect, _) = ui.allocate_exact_size(vec2(width, 18.0), Sense::HOVER);
    skin::gauge(ui.painter(), rect, f32::from(health) / f32::from(full.max(1)), skin::BLOOD);
    skin::outlined(
        ui.painter(),
        rect.center(),
        &format!("{health} / {full}"),
        skin::fixed(12.0),
        skin::INK,
    );
    widgets::announce(ui, rect, &format!("Health {health} of {full}"));
}

/// What the player has of the currency, if the game has one.
pub fn money(ui: &mut Ui, game: &Game, gallery: &mut Gallery, size: f32) {
    let Some(currency) = game.rules().currency() else { return };
    let (words, accent) = (format!("{} {}", game.money(), currency.name), skin::palette().accent);
    let galley = widgets::line(
        ui.painter(),
        &words,
        skin::strong(size),
        accent,
        ui.available_width() - 22.0,
    );
    let (rect, _) = ui.allocate_exact_size(galley.size() + vec2(22.0, 0.0), Sense::HOVER);
    let icon = Align2::LEFT_CENTER.align_size_within_rect(vec2(16.0, 16.0), rect);
    gallery.paint_item(ui.painter(), game, currency, icon);
    widgets::put(ui.painter(), Align2::RIGHT_CENTER, rect.right_center(), galley);
    widgets::announce(ui, rect, &words);
}

pub fn hero(ui: &mut Ui, game: &Game, gallery: &mut Gallery) {
    ui.horizontal(|ui| {
        ui.label(skin::heading(format!("Level {}", game.level()), 14.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(egui::Label::new(skin::faint(game.map_name().as_str(), 12.0)).truncate());
        });
    });
    health(ui, game, ui.available_width());
    if let Some(next) = game.next_level() {
        let levels = &game.rules().project.settings.levels;
        let last = usize::from(game.level()).checked_sub(2).and_then(|index| levels.get(index));
        let from = last.map_or(0, |level| level.experience);
        let share = game.experience().saturating_sub(from) as f32
            / next.experience.saturating_sub(from).max(1) as f32;
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 5.0), Sense::HOVER);
        skin::gauge(ui.painter(), rect, share, skin::EXPERIENCE);
    }
    money(ui, game, gallery, 13.0);
    let effects = game.hero().effects().filter_map(|id| game.rules().effects.get(id));
    let blocking = game.hero().is_blocking.then_some(("blocking", skin::STEEL));
    for (name, colour) in
        effects.map(|each| (each.name.as_str(), skin::colour(each.colour))).chain(blocking)
    {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(10.0, 16.0), Sense::HOVER);
            ui.painter().add(skin::diamond(rect.center(), 5.0, colour));
            ui.add(egui::Label::new(skin::text(name, 13.0)).truncate());
        });
    }
}

/// What the quest flags say just now.
pub fn quests(game: &Game) -> Vec<String> {
    let story = game.story();
    let flags = game.rules().project.flags.iter().filter(|(_, flag)| !flag.values.is_empty());
    let entries = flags.filter_map(|(name, flag)| {
        let Value::Choice(current) = story.value(name)? else { return None };
        flag.values.iter().find(|value| value.name == current && !value.journal.is_empty())
    });
    entries.map(|value| story.show(&value.journal)).collect()
}

pub fn quest(ui: &mut Ui, text: &str, size: f32) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(8.0, skin::scaled(size * 1.25)), Sense::HOVER);
        ui.painter().add(skin::diamond(rect.center(), 3.5, skin::palette().trim));
        ui.add(egui::Label::new(skin::text(text, size)).wrap());
    });
}

/// The latest lines, upward from a lower left corner.
pub fn log(ui: &Ui, mut at: Pos2, width: f32, session: &Session) {
    for entry in session.log.entries().take(LOG_LINES) {
        let left = entry.written + LOG_STAY - session.now();
        if left <= 0.0 {
            break;
        }
        ui.ctx().request_repaint_after_secs(left as f32);
        let galley =
            ui.painter().layout(entry.text(), skin::regular(13.0), entry.ink(), width - 14.0);
        let rect = Align2::LEFT_BOTTOM.anchor_size(at, galley.size() + vec2(14.0, 6.0));
        ui.painter().rect_filled(rect, 3, skin::palette().paper);
        widgets::put(ui.painter(), Align2::CENTER_CENTER, rect.center(), galley);
        widgets::announce(ui, rect, &entry.text());
        at.y = rect.top() - 2.0;
    }
}
