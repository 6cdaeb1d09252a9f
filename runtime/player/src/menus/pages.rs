//! The pages that are only read: the controls and the journal.

use egui::{Align2, Label, Sense, Ui, vec2};
use tilesaga_sim::Game;

use crate::controls::aim::NEXT_TARGET;
use crate::controls::keys::{BINDINGS, SKIP, legend};
use crate::hud::shop::MOST;
use crate::hud::{bar, status};
use crate::session::Session;
use crate::{skin, widgets};

const KEYS_WIDTH: f32 = 122.0;

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(skin::heading(title, 14.0));
}

fn keys(ui: &mut Ui, keys: &[&str], does: &str) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(KEYS_WIDTH, 18.0), Sense::HOVER);
        keys.iter().fold(rect.min, |at, key| {
            widgets::keycap(ui.painter(), Align2::LEFT_TOP, at, key).right_top() + vec2(3.0, 0.0)
        });
        ui.add(Label::new(skin::text(does, 13.0).line_height(Some(skin::scaled(18.0)))).wrap());
    });
}

fn keyboard(ui: &mut Ui) {
    section(ui, "Keyboard");
    keys(ui, &["Arrows", "WASD"], "Walk, or attack or use what is there");
    keys(ui, &["Home", "PgUp"], "Walk north-west or north-east");
    keys(ui, &["End", "PgDn"], "Walk south-west or south-east");
    keys(ui, &["Shift", "Arrows"], "Attack that way");
    for binding in &BINDINGS {
        keys(ui, &binding.keys.iter().map(|key| legend(*key)).collect::<Vec<_>>(), binding.label);
    }
}

fn the_rest(ui: &mut Ui, game: &Game) {
    section(ui, "Mouse");
    keys(ui, &["Click"], "Walk there, and talk, open or attack");
    keys(ui, &["Right click"], "Attack beside you, shoot farther off, or block on your own tile");
    keys(ui, &["Wheel"], "Zoom");
    section(ui, "Aiming");
    keys(ui, &["Arrows"], "Move the cursor");
    keys(ui, &[legend(NEXT_TARGET)], "Next target");
    keys(ui, &["Enter", "Click"], "Confirm");
    section(ui, "In the pack");
    keys(ui, &["Arrows", "Drag"], "Choose and move things");
    keys(ui, &["Enter", "Right click"], "Take, use or wear");
    section(ui, "In a shop or a scene");
    keys(ui, &["+", "−", legend(MOST)], "Choose how many");
    keys(ui, &[legend(SKIP)], "Skip to the next choice");
    let buttons = game
        .buttons()
        .into_iter()
        .filter_map(|(button, _)| Some((bar::key(button)?, bar::label(game, button))));
    for (place, (key, label)) in buttons.enumerate() {
        if place == 0 {
            section(ui, "In this game");
        }
        keys(ui, &[legend(key)], &label);
    }
}

pub fn help(ui: &mut Ui, game: &Game) {
    ui.columns_const(|[left, right]| {
        keyboard(left);
        the_rest(right, game);
    });
}

pub fn journal(ui: &mut Ui, session: &Session) {
    let quests = status::quests(session.seen());
    section(ui, "Quests");
    if quests.is_empty() {
        ui.label(skin::faint("None just now.", 14.0));
    }
    quests.iter().for_each(|quest| status::quest(ui, quest, 15.0));
    section(ui, "What has happened, the latest first");
    for entry in session.log.entries() {
        ui.label(skin::text(entry.text(), 13.0).color(entry.ink()));
    }
}
