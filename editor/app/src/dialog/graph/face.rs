//! Draws one node's box from near.

use egui::emath::TSTransform;
use egui::{
    Align2, CornerRadius, Painter, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};
use lucide_icons::Icon;
use tilesaga_analysis::typed::print;
use tilesaga_player::fonts;
use tilesaga_project::{Exit, NodeId, Target};

use super::Graph;
use super::card::{Card, HEADER, PADDING, Strip, response_lines};
use super::pen::Pen;
use crate::dialog::editor::Script;
use crate::dialog::entries::entry_label;
use crate::theme::{Colours, colours};
use crate::widgets::severity_icon;
use crate::widgets::triggers_summary;

impl Graph {
    pub(super) fn paint_card(
        &self,
        ui: &Ui,
        painter: &Painter,
        script: &Script<'_, '_>,
        card: &Card,
        lettered_for: Option<f32>,
        spoken: Option<&NodeId>,
    ) {
        let colours = colours(ui);
        let transform = self.viewport.transform()
            * TSTransform::from_translation(self.carried(card.is_selected));
        let (rect, radius) = (transform * card.rect, (7.0 * transform.scaling) as u8);
        let outline = match card.severity {
            _ if spoken == Some(&card.id) => Stroke::new(3.0, colours.good),
            _ if self.is_lit(card) => Stroke::new(2.0, colours.accent),
            Some(severity) => Stroke::new(1.5, colours.of_severity(severity)),
            None => Stroke::new(1.0, colours.line),
        };
        painter.rect(rect, radius, colours.card, outline, StrokeKind::Outside);
        let header = if card.entry.is_some() {
            colours.good.gamma_multiply(0.25)
        } else {
            colours.weak.gamma_multiply(0.14)
        };
        painter.rect_filled(
            rect.with_max_y(rect.top() + HEADER * transform.scaling),
            CornerRadius { sw: 0, se: 0, ..radius.into() },
            header,
        );
        let describe = |rect: Rect, part: Option<Exit>, name: &dyn Fn() -> String| {
            let response = ui.interact(rect, ui.scope_id().with((&card.id, part)), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Group, true, name()));
        };
        describe(rect, None, &|| format!("Node {}", card.id));
        if let Some(severity) = card.severity {
            let corner = Align2::RIGHT_TOP
                .align_size_within_rect(Vec2::splat(HEADER * transform.scaling), rect);
            let name = || format!("Node {} has a finding: {}", card.id, severity.word());
            ui.interact(corner, ui.scope_id().with((&card.id, "finding")), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(Role::Image, true, name()));
        }
        let visible =
            self.viewport.visible().y_range().expand(40.0 + self.carried(card.is_selected).y.abs());
        for ((exit, port), (_, target)) in
            card.ports().zip(card.node.exits()).filter(|((_, port), _)| visible.contains(port.y))
        {
            let (centre, radius) = (transform * port, 4.5 * transform.scaling.max(0.7));
            match target.and_then(Target::node) {
                Some(id) if self.board.card(id).is_some() => {
                    painter.circle_filled(centre, radius, colours.accent)
                }
                Some(_) => painter.circle_filled(centre, radius, colours.error),
                None => {
                    painter.circle(centre, radius, colours.card, Stroke::new(1.3, colours.weak))
                }
            };
            describe(
                Rect::from_center_size(centre, Vec2::splat(2.0 * radius)),
                Some(exit),
                &|| match exit {
                    Exit::Response(index) => {
                        format!("Port of response {} of node {}", index + 1, card.id)
                    }
                    Exit::Branch(index) => {
                        format!("Port of branch {} of node {}", index + 1, card.id)
                    }
                    Exit::Next => format!("Port of node {}", card.id),
                },
            );
        }
        let Some(laid_out_for) = lettered_for else { return };
        let pen = Pen { painter, transform, laid_out_for };
        for (strip, rect) in card.strips().filter(|(_, rect)| rect.y_range().intersects(visible)) {
            if matches!(strip, Strip::Exit(_)) {
                painter.rect_filled(
                    (transform * rect).with_max_y((transform * rect).top() + 1.0),
                    0,
                    colours.line,
                );
            }
            letter(&pen, script, card, strip, rect.shrink2(vec2(PADDING, 0.0)), colours);
        }
    }
}

fn letter(
    pen: &Pen<'_>,
    script: &Script<'_, '_>,
    card: &Card,
    strip: Strip,
    room: Rect,
    colours: &Colours,
) {
    let (node, schema) = (&card.node, script.desk.schema());
    let (body, small) = (fonts::regular(13.0), fonts::regular(11.5));
    let text_or = |text: &'_ str, blank: &'static str, room, anchor, lines| {
        pen.write(
            room,
            anchor,
            if text.is_empty() { blank } else { text },
            body.clone(),
            if text.is_empty() { colours.weak } else { colours.text },
            lines,
        );
    };
    let ends = |next: &Option<Target>| next.as_ref().and_then(Target::node).is_none();
    let before_end = |next: &Option<Target>| {
        room.with_max_x(
            room.right()
                - if ends(next) {
                    6.0 + pen.write(
                        room,
                        Align2::RIGHT_CENTER,
                        "end",
                        small.clone(),
                        colours.weak,
                        1,
                    )
                } else {
                    0.0
                },
        )
    };
    match strip {
        Strip::Header => {
            let mut room = room;
            if let Some(severity) = card.severity {
                pen.symbol(
                    room,
                    Align2::RIGHT_CENTER,
                    severity_icon(severity),
                    colours.of_severity(severity),
                );
                room.max.x -= 18.0;
            }
            let label =
                card.entry.map_or(card.id.to_string(), |place| entry_label(place, &card.id));
            room.max.x -= 8.0
                + pen.write(
                    room.with_min_x(room.left() + 80.0),
                    Align2::RIGHT_CENTER,
                    &label,
                    small,
                    colours.weak,
                    1,
                );
            pen.write(
                room,
                Align2::LEFT_CENTER,
                script.conversation.speaker(script.name, node),
                fonts::strong(12.5),
                colours.text,
                1,
            );
        }
        Strip::Guard => {
            let guard = match (node.otherwise, print(&node.conditions, schema)) {
                (true, guard) if guard.is_empty() => "otherwise".into(),
                (true, guard) => format!("otherwise, if {guard}"),
                (false, guard) if guard.is_empty() => "always".into(),
                (false, guard) => guard,
            };
            pen.aside(room.translate(vec2(0.0, 2.0)), Icon::LogIn, &guard, colours.condition);
        }
        Strip::Line => text_or(
            &node.text,
            "Double-click to write",
            room.shrink2(vec2(0.0, 6.0)),
            Align2::LEFT_TOP,
            card.lines(),
        ),
        Strip::Events(response) => {
            let triggers =
                response.map_or(&node.triggers, |index| &node.responses[index].1.outcome.triggers);
            pen.aside(
                room.translate(vec2(0.0, -3.0)),
                Icon::Zap,
                &triggers_summary(triggers),
                colours.event,
            );
        }
        Strip::Exit(Exit::Response(index)) => {
            let response = &node.responses[index].1;
            let room = before_end(&response.outcome.next);
            text_or(
                &response.text,
                "Empty response",
                room,
                Align2::LEFT_CENTER,
                response_lines(response),
            );
        }
        Strip::Condition(index) => {
            let guard = print(&node.responses[index].1.conditions, schema);
            pen.aside(room.translate(vec2(0.0, -3.0)), Icon::Funnel, &guard, colours.condition);
        }
        Strip::Exit(Exit::Branch(index)) => {
            let guard = Some(print(&node.branches[index].conditions, schema))
                .filter(|guard| !guard.is_empty());
            pen.aside(
                before_end(&node.branches[index].next),
                Icon::GitBranch,
                guard.as_deref().unwrap_or("always"),
                colours.condition,
            );
        }
        Strip::Exit(Exit::Next) => {
            pen.aside(room, Icon::Plus, "response", colours.weak);
            let word =
                match (node.responses.is_empty() && node.branches.is_empty(), ends(&node.next)) {
                    (true, true) => "end",
                    (true, false) => "then",
                    (false, true) if node.next.is_none() && node.branches.is_empty() => "else",
                    (false, true) => "else end",
                    (false, false) => "else",
                };
            pen.write(room, Align2::RIGHT_CENTER, word, small, colours.weak, 1);
        }
    }
}
