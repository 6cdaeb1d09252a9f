//! The grid in which the tiles that an attack hits are clicked.

use egui::{Align2, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use tilesaga_project::{Area, Attack, Point};

use crate::theme::{colours, icon_font};
use crate::widgets::{hint, icon_button, section};

const ATTACKER: Point = Point::new(0, 0);
/// How far the grid reaches from its middle, until it is made larger.
const USUAL_REACH: i32 = 3;
const LARGEST_CELL: f32 = 28.0;

fn presets(is_shot: bool) -> Vec<(&'static str, Vec<Point>)> {
    let one = ("One tile", vec![Attack::AHEAD]);
    if is_shot {
        return vec![one, ("Burst", Area::around(Attack::AHEAD, 1).points().collect())];
    }
    vec![
        one,
        ("Sweep", (-1..=1).map(|x| Point::new(x, -1)).collect()),
        ("Thrust", (1..=3).map(|y| Point::new(0, -y)).collect()),
        ("All round", Area::around(ATTACKER, 1).points().filter(|at| *at != ATTACKER).collect()),
    ]
}

/// The rules pass over any other tile.
fn can_be_hit(at: Point) -> bool {
    at.steps_to(ATTACKER) <= Attack::FARTHEST
}

fn tile(ui: &Ui, rect: Rect, at: Point, pattern: &mut Vec<Point>, is_shot: bool) {
    let (colours, is_hit) = (colours(ui), pattern.contains(&at));
    let is_free = is_shot || at != ATTACKER || is_hit;
    let sense = if is_free { Sense::click() } else { Sense::hover() };
    let response = ui.interact(rect, ui.scope_id().with(("tile", at.x, at.y)), sense);
    response.widget_info(|| {
        WidgetInfo::selected(Role::CheckBox, is_free, is_hit, format!("Tile {at}"))
    });
    let is_pointed_at = is_free && (response.hovered() || response.has_focus());
    let (fill, ink) = match is_hit {
        true => (colours.accent, colours.on_accent),
        false => (colours.control, colours.text),
    };
    let ring = if is_pointed_at { Stroke::new(1.5, colours.text) } else { Stroke::NONE };
    ui.painter().rect(rect.shrink(1.0), 3, fill, ring, StrokeKind::Inside);
    let mark = match is_shot {
        true => (at == Attack::AHEAD).then_some(Icon::Crosshair),
        false => (at == ATTACKER).then_some(Icon::User),
    };
    if let Some(mark) = mark {
        let font = icon_font((rect.width() * 0.65).round());
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, mark.unicode(), font, ink);
    }
    if response.clicked() {
        pattern.retain(|each| *each != at);
        pattern.extend((!is_hit).then_some(at));
    }
}

/// A strike's grid is centred on the attacker, and a shot's on where it lands.
pub fn pattern(ui: &mut Ui, pattern: &mut Vec<Point>, is_shot: bool) {
    let middle = if is_shot { Attack::AHEAD } else { ATTACKER };
    let hit = pattern.iter().filter(|at| can_be_hit(**at));
    let least = hit.map(|at| at.steps_to(middle) as i32).fold(USUAL_REACH, i32::max);
    // The size is kept, so that the grid does not shrink under the pointer as its rim is cleared.
    let memory = ui.scope_id().with("reach");
    let mut reach = ui.data(|data| data.get_temp(memory)).unwrap_or(least).max(least);
    section(ui, "Pattern", |ui| {
        for (symbol, name, by, is_possible) in [
            (Icon::Plus, "Larger grid", 1, reach < Attack::FARTHEST as i32),
            (Icon::Minus, "Smaller grid", -1, reach > least),
        ] {
            if ui.add_enabled_ui(is_possible, |ui| icon_button(ui, symbol, name)).inner.clicked() {
                reach += by;
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(memory, reach));
    hint(
        ui,
        match is_shot {
            true => "Click the tiles that it hits around where it lands. It flies upward.",
            false => "Click the tiles that it hits. The attacker faces upward.",
        },
    );
    ui.horizontal_wrapped(|ui| {
        for (label, tiles) in presets(is_shot) {
            if ui.button(label).clicked() {
                *pattern = tiles;
            }
        }
    });
    let area = Area::around(middle, reach);
    let count = area.width() as f32;
    let side = (ui.available_width() / count).floor().clamp(4.0, LARGEST_CELL);
    let (grid, _) = ui.allocate_exact_size(vec2(side, side) * count, Sense::hover());
    for at in area.points().filter(|at| can_be_hit(*at)) {
        let corner = grid.min + tilesaga_player::canvas::corner(at - area.min).to_vec2() * side;
        tile(ui, Rect::from_min_size(corner, vec2(side, side)), at, pattern, is_shot);
    }
}
