//! Draws one row of the outline.

use egui::text::LayoutJob;
use egui::{Align2, Rect, Ui, pos2, vec2};
use lucide_icons::Icon;
use tilesaga_analysis::typed::print;
use tilesaga_player::fonts;
use tilesaga_project::{Exit, Node};

use super::rows::{Row, contents};
use crate::Command;
use crate::dialog::editor::Script;
use crate::dialog::entries::entry_label;
use crate::dialog::inspector::describe;
use crate::theme::{colours, icon_font};
use crate::widgets::triggers_summary;
use crate::widgets::{one_line, severity_icon};

/// Of a row with one line of text.
pub const HEIGHT: f32 = 28.0;
pub const INDENT: f32 = 22.0;
const GUTTER: f32 = 22.0;
const MOST_LINES: usize = 12;

pub fn guides(ui: &Ui, rect: Rect, depth: usize) {
    for level in 0..depth {
        let x = rect.left() + GUTTER + level as f32 * INDENT + 7.0;
        ui.painter().vline(x, rect.y_range(), (1.0, colours(ui).line));
    }
}

/// Draws a row's text where its field would have it. Gives the height of the row.
pub fn text(ui: &Ui, row: &Row, text: &str, room: Rect) -> f32 {
    let colour = if row.place.exit.is_some() { colours(ui).accent } else { colours(ui).text };
    let text = text.chars().take(200 * MOST_LINES).collect();
    let mut job =
        LayoutJob::simple(text, fonts::regular(13.0), colour, (room.width() - 14.0).max(1.0));
    job.wrap.max_rows = MOST_LINES;
    let galley = ui.painter().layout_job(job);
    let (all, first) = (galley.size().y, galley.size().y / galley.rows.len().max(1) as f32);
    ui.painter().galley(room.left_center() + vec2(7.0, -first / 2.0), galley, colour);
    (HEIGHT + all - first).round()
}

/// Something beside a row's text that is shown whole under the pointer.
pub struct Trimming {
    pub rect: Rect,
    pub text: String,
    /// What a click on it does, in its row.
    pub command: Option<Command>,
}

/// Draws all of a row but its text. Gives the room that is left for that, and what was drawn.
pub fn trimmings(
    ui: &Ui,
    script: &Script<'_, '_>,
    row: &Row,
    node: &Node,
    rect: Rect,
    depth: usize,
) -> Option<(Rect, Vec<Trimming>)> {
    let mut drawn = Vec::new();
    let (painter, colours, (_, conditions, triggers)) =
        (ui.painter(), colours(ui), contents(node, row.place.exit)?);
    let mut room = rect
        .with_max_y(rect.top() + HEIGHT)
        .with_min_x(rect.left() + GUTTER + depth as f32 * INDENT)
        .with_max_x(rect.right() - 8.0);
    if let Some(finding) = script
        .desk
        .checked
        .at(&script.site(&row.place.node))
        .next()
        .filter(|_| row.place.exit.is_none())
    {
        let mark = rect.with_max_x(rect.left() + GUTTER);
        drawn.push(Trimming { rect: mark, text: finding.message.clone(), command: None });
        painter.text(
            pos2(rect.left(), room.center().y),
            Align2::LEFT_CENTER,
            severity_icon(finding.severity()).unicode(),
            icon_font(14.0),
            colours.of_severity(finding.severity()),
        );
    }
    let lead = match (row.place.exit, row.begins) {
        (None, Some(Some(_))) => Some((Icon::LogIn, colours.good)),
        (None, Some(None)) => Some((Icon::Unlink, colours.weak)),
        (None, None) => None,
        (Some(Exit::Response(_)), _) => Some((Icon::ChevronRight, colours.accent)),
        (Some(_), _) => Some((Icon::GitBranch, colours.condition)),
    };
    if let Some((symbol, colour)) = lead {
        painter.text(
            room.left_center(),
            Align2::LEFT_CENTER,
            symbol.unicode(),
            icon_font(14.0),
            colour,
        );
    }
    room.min.x += 19.0;
    let guard = print(conditions, script.desk.schema());
    let (label, colour, guard) = match row.place.exit {
        None => (
            script.conversation.speaker(script.name, node).to_owned(),
            colours.weak,
            Some(guard).filter(|_| matches!(row.begins, Some(Some(_)))),
        ),
        Some(Exit::Response(_)) => (String::new(), colours.weak, Some(guard)),
        Some(Exit::Branch(_)) => (
            format!("if {}", if guard.is_empty() { "always" } else { &guard }),
            colours.condition,
            None,
        ),
        Some(Exit::Next) => ("else".into(), colours.condition, None),
    };
    if !label.is_empty() {
        let text = label;
        let label = one_line(
            painter,
            &text,
            fonts::strong(12.5),
            colour,
            room.width() * if row.place.exit.is_none() { 0.25 } else { 0.6 },
        );
        let command = match row.place.exit {
            None => Some(Command::SetSpeaker),
            Some(Exit::Branch(_)) => Some(Command::SetCondition),
            Some(_) => None,
        };
        drawn.push(Trimming { rect: room.with_max_x(room.left() + label.size().x), text, command });
        room.min.x += label.size().x + 6.0;
        painter.galley(
            pos2(room.left() - label.size().x - 6.0, room.center().y - label.size().y / 2.0),
            label,
            colour,
        );
    }
    let otherwise =
        (row.place.exit.is_none() && node.otherwise && guard.is_some()).then(|| "otherwise".into());
    let link =
        node.links().find(|(exit, _)| row.jumps && *exit == row.place.exit.unwrap_or(Exit::Next));
    let jump = link.map(|(_, id)| {
        script
            .conversation
            .nodes
            .get(id)
            .map_or(format!("missing {id}"), |node| describe(id, node).to_string())
    });
    let entry = row.begins.flatten().map(|place| entry_label(place, &row.place.node));
    let end = row.ends.then(|| "end".into());
    let chips = [
        (Icon::LogIn, entry, colours.good, None),
        (Icon::CircleStop, end, colours.weak, Some(Command::JumpTo)),
        (Icon::CornerDownRight, jump, colours.accent, Some(Command::FollowLink)),
        (Icon::Zap, Some(triggers_summary(triggers)), colours.event, Some(Command::AddEvent)),
        (Icon::Funnel, guard, colours.condition, Some(Command::SetCondition)),
        (Icon::Funnel, otherwise, colours.condition, None),
    ];
    for (symbol, whole, colour, command) in chips {
        let Some(whole) = whole.filter(|text| !text.is_empty()) else { continue };
        let text = one_line(painter, &whole, fonts::regular(11.5), colour, room.width() * 0.33);
        let chip =
            Align2::RIGHT_CENTER.anchor_size(room.right_center(), vec2(text.size().x + 29.0, 20.0));
        painter.rect_filled(chip, 10, colour.gamma_multiply(0.13));
        painter.text(
            chip.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            symbol.unicode(),
            icon_font(12.0),
            colour,
        );
        painter.galley(chip.left_center() + vec2(21.0, -text.size().y / 2.0), text, colour);
        room.max.x = chip.left() - 5.0;
        drawn.push(Trimming { rect: chip, text: whole, command });
    }
    Some((room, drawn))
}
