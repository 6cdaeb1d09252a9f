//! The panels over the game: health, pack, journal, log and the end.

use std::collections::VecDeque;

use egui::{Align, Align2, Color32, Layout, Rect, ScrollArea, Sense, Ui, UiBuilder, vec2};
use tilesaga_project::{Action, Id};
use tilesaga_scene::Art;
use tilesaga_sim::{Game, Outcome, Value};

use crate::canvas::{Batch, Textures};
use crate::{fonts, skin};

const MARGIN: f32 = 14.0;

/// A panel of a given width at one side of the screen. It scrolls if it would not fit.
pub fn panel<T>(
    ui: &mut Ui,
    screen: Rect,
    anchor: Align2,
    width: f32,
    add: impl FnOnce(&mut Ui) -> T,
) -> T {
    let (id, room) = (ui.scope_id().with(anchor.0.map(|align| align as u8)), screen.shrink(MARGIN));
    let height = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let rect = anchor.align_size_within_rect(vec2(width.min(room.width()), height), room);
    let builder = UiBuilder::new()
        .id_salt(id)
        .max_rect(rect.with_max_y(rect.top() + room.height()))
        .layout(Layout::top_down(Align::Min));
    let mut ui = ui.new_child(builder.sense(Sense::CLICK));
    ui.style_mut().interaction.selectable_labels = false;
    ui.spacing_mut().button_padding = vec2(8.0, 4.0);
    let shown = skin::panel().show(&mut ui, |ui| {
        ui.set_width(ui.available_width());
        ScrollArea::vertical().max_height(room.height() * 0.7).show(ui, add).inner
    });
    if shown.response.rect.height() != height {
        ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
        ui.ctx().request_discard("a panel of the game changed its height");
    }
    shown.inner
}

fn bar(ui: &mut Ui, share: f32, height: f32, colour: Color32) -> Rect {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(rect, 4, skin::NIGHT);
    ui.painter().rect_filled(
        rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)),
        4,
        colour,
    );
    rect
}

pub fn status(ui: &mut Ui, game: &Game) {
    let (health, full) =
        (game.hero().health, game.hero().attribute(tilesaga_project::Attribute::Health));
    ui.label(skin::heading(format!("Level {}", game.level()), 14.0));
    let rect = bar(ui, f32::from(health) / f32::from(full), 16.0, skin::BLOOD);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        format!("{health} / {full}"),
        fonts::strong(12.0),
        skin::INK,
    );
    if let Some(next) = game.next_level() {
        bar(ui, game.experience() as f32 / next.experience.max(1) as f32, 5.0, skin::EXPERIENCE);
    }
}

/// What the quest flags say just now.
pub fn journal(game: &Game) -> Vec<String> {
    let story = game.story();
    let entries = game.rules().project.flags.iter().filter_map(|(name, flag)| {
        let Value::Choice(current) = story.value(name)? else { return None };
        flag.values.iter().find(|value| value.name == current && !value.journal.is_empty())
    });
    entries.map(|value| story.show(&value.journal)).collect()
}

pub fn pack(
    ui: &mut Ui,
    game: &Game,
    journal: &[String],
    art: &Art,
    textures: &mut Textures,
) -> Option<Action> {
    let (project, carried, mut used) = (&game.rules().project, game.story().carried(), None);
    if !journal.is_empty() {
        ui.label(skin::heading("Journal", 14.0));
        journal.iter().for_each(|entry| _ = ui.label(skin::text(entry, 13.0)));
    }
    if !carried.is_empty() {
        ui.label(skin::heading("Pack", 14.0));
    }
    for (name, count) in carried {
        ui.horizontal(|ui| {
            let item = project.items.get(name);
            let (rect, _) = ui.allocate_exact_size(vec2(24.0, 24.0), Sense::hover());
            if let Some(sprite) = item.and_then(|item| project.sprites.get(item.sprite.as_ref()?)) {
                Batch::new(ui.painter(), textures).add_portrait(art, sprite, rect);
            }
            let label = ui.label(skin::text(
                if count > 1 { format!("{name} × {count}") } else { name.to_string() },
                13.0,
            ));
            let Some(item) = item else { return };
            if !item.description.is_empty() {
                label.on_hover_text(game.story().show(&item.description));
            }
            if !item.on_use.is_empty() && skin::row(ui, skin::heading("Use", 12.0), true).clicked()
            {
                used = Some(Action::UseItem(Id::or_name(&item.id, name)));
            }
        });
    }
    used
}

pub fn log(ui: &Ui, screen: Rect, lines: &VecDeque<String>) {
    let mut at = screen.left_bottom() + vec2(MARGIN, -MARGIN);
    for (age, line) in lines.iter().rev().enumerate() {
        let colour = if age == 0 { skin::INK } else { skin::FAINT_INK };
        let galley = ui.painter().layout(
            line.clone(),
            fonts::regular(13.0),
            colour,
            screen.width() - 4.0 * MARGIN,
        );
        let rect = Align2::LEFT_BOTTOM.anchor_size(at, galley.size() + vec2(14.0, 6.0));
        ui.painter().rect_filled(rect, 4, skin::PANEL.gamma_multiply(0.8));
        ui.painter().galley(rect.min + vec2(7.0, 3.0), galley, colour);
        at.y = rect.top() - 2.0;
    }
}

/// Tells whether the player wants to play again.
pub fn the_end(ui: &mut Ui, outcome: &Outcome) -> bool {
    ui.vertical_centered(|ui| {
        ui.add_space(10.0);
        match outcome {
            Outcome::Ending(ending) => {
                ui.label(skin::heading("The End", 32.0));
                ui.label(skin::text(ending.as_str(), 18.0));
            }
            Outcome::Death => {
                drop(ui.label(skin::heading("You have fallen", 28.0).color(skin::BLOOD)))
            }
        }
        ui.add_space(14.0);
        let again = skin::row(ui, skin::heading("Play again", 16.0), true).clicked();
        ui.add_space(10.0);
        again
    })
    .inner
}
