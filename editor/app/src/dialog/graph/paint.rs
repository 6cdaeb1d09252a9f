//! Draws the graph: in full from near, and as one mesh of plain boxes and lines from afar.

use std::time::{Duration, Instant};

use egui::emath::TSTransform;
use egui::epaint::{CubicBezierShape, TextShape, Vertex, WHITE_UV};
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, CornerRadius, FontId, Mesh, Painter, Pos2, Rect, Role, Sense, Shape, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;
use tilesaga_analysis::typed::print;
use tilesaga_player::fonts;
use tilesaga_project::{Exit, NodeId, Sticky, Target, Trigger};

use super::board::sticky_rect;
use super::card::{Card, HEADER, LINE, PADDING, Strip};
use super::gestures::Drag;
use super::{Graph, READABLE};
use crate::dialog::editor::Script;
use crate::theme::{Colours, colours, icon_font};
use crate::widgets::{event_summary, severity_icon};

/// With more wires than this in view, they are drawn straight.
const MOST_CURVES: usize = 250;
/// How long a frame may spend laying text out anew. The rest keeps its last layout, scaled, for a frame or two.
const LETTERING_TIME: Duration = Duration::from_micros(1200);

/// Draws text that is laid out for one zoom at another.
struct Pen<'a> {
    painter: &'a Painter,
    transform: TSTransform,
    laid_out_for: f32,
}

impl Pen<'_> {
    /// Writes within a rectangle of the graph. Gives the width taken.
    fn write(
        &self,
        rect: Rect,
        anchor: Align2,
        text: &str,
        font: FontId,
        colour: Color32,
        lines: usize,
    ) -> f32 {
        let zoom = self.laid_out_for;
        let mut job = LayoutJob::simple(
            text.chars().take(80 * lines).collect(),
            FontId { size: font.size * zoom, ..font },
            colour,
            0.0,
        );
        job.wrap = TextWrapping {
            max_width: rect.width().max(1.0) * zoom,
            max_rows: lines,
            break_anywhere: lines == 1,
            ..Default::default()
        };
        job.sections
            .iter_mut()
            .filter(|_| lines > 1)
            .for_each(|section| section.format.line_height = Some(LINE * zoom));
        let galley = self.painter.layout_job(job);
        let size = galley.size() / zoom;
        let corner = self.transform * anchor.align_size_within_rect(size, rect).min;
        let mut shape = Shape::Text(TextShape::new(corner, galley, colour));
        if zoom != self.transform.scaling {
            let scale = self.transform.scaling / zoom;
            shape.transform(TSTransform::new(corner.to_vec2() * (1.0 - scale), scale));
        }
        self.painter.add(shape);
        size.x
    }

    fn symbol(&self, rect: Rect, anchor: Align2, symbol: Icon, colour: Color32) {
        self.write(
            rect,
            anchor,
            symbol.unicode().encode_utf8(&mut [0; 4]),
            icon_font(13.0),
            colour,
            1,
        );
    }

    /// A symbol and a line of small text after it. Gives the room that is left.
    fn aside(&self, rect: Rect, symbol: Icon, text: &str, colour: Color32) -> Rect {
        self.symbol(rect, Align2::LEFT_CENTER, symbol, colour);
        let taken = self.write(
            rect.with_min_x(rect.left() + 17.0),
            Align2::LEFT_CENTER,
            text,
            fonts::regular(11.5),
            colour,
            1,
        );
        rect.with_min_x(rect.left() + taken + 24.0)
    }
}

fn events(triggers: &[Trigger]) -> String {
    triggers
        .iter()
        .flat_map(|trigger| &trigger.events)
        .take(4)
        .map(event_summary)
        .collect::<Vec<_>>()
        .join(", ")
}

fn add_line(mesh: &mut Mesh, from: Pos2, to: Pos2, colour: Color32) {
    let (along, base) = (to - from, mesh.vertices.len() as u32);
    let across = if along.x.abs() > along.y.abs() { vec2(0.0, 0.5) } else { vec2(0.5, 0.0) };
    mesh.vertices.extend(
        [from - across, from + across, to - across, to + across].map(|pos| Vertex {
            pos,
            uv: WHITE_UV,
            color: colour,
        }),
    );
    mesh.indices.extend([base, base + 1, base + 2, base + 2, base + 1, base + 3]);
}

fn curve(from: Pos2, to: Pos2, zoom: f32, colour: Color32) -> Shape {
    let reach = vec2(((to.x - from.x).abs() * 0.5).clamp(36.0 * zoom, 160.0 * zoom), 0.0);
    let curve = CubicBezierShape::from_points_stroke(
        [from, from + reach, to - reach, to],
        false,
        Color32::TRANSPARENT,
        Stroke::NONE,
    );
    Shape::line(
        (0..=20).map(|step| curve.sample(step as f32 / 20.0)).collect(),
        Stroke::new(1.6, colour),
    )
}

/// The colour that stands for a box from afar.
fn far_colour(card: &Card, is_lit: bool, colours: &Colours) -> Color32 {
    match (card.severity, card.entry) {
        _ if is_lit => colours.accent,
        (Some(severity), _) => colours.of_severity(severity),
        (None, Some(_)) => colours.good,
        (None, None) => colours.weak.gamma_multiply(0.7),
    }
}

impl Graph {
    /// How far the selection has been dragged, in a drag that is under way.
    fn carried(&self, is_selected: bool) -> Vec2 {
        if let (Some(Drag::Move { by, .. }), true) = (&self.drag, is_selected) {
            *by
        } else {
            Vec2::ZERO
        }
    }

    /// Whether a box is selected, or will be when the drag under way ends.
    fn is_lit(&self, card: &Card) -> bool {
        card.is_selected
            || matches!((&self.drag, self.pointer), (Some(Drag::Box { from }), Some(to)) if Rect::from_two_pos(*from, to).intersects(card.rect))
    }

    pub(super) fn paint(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        script: &Script<'_, '_>,
        spoken: Option<&NodeId>,
    ) {
        let (colours, transform) = (colours(ui), self.viewport.transform());
        for (stickies, is_group) in
            [(&script.conversation.groups, true), (&script.conversation.notes, false)]
        {
            stickies.iter().for_each(|(id, sticky)| {
                self.paint_sticky(ui, painter, id, sticky, is_group, script.selection.contains(id))
            });
        }
        self.paint_wires(painter, colours);
        let visible = self.viewport.visible().expand(8.0);
        let shown = (0..self.board.cards.len()).filter(|index| {
            let card = &self.board.cards[*index];
            card.rect.translate(self.carried(card.is_selected)).intersects(visible)
        });
        let shown: Vec<_> = shown.collect();
        if transform.scaling < READABLE {
            self.paint_from_afar(painter, &shown, colours);
        } else {
            let (began, frame) = (Instant::now(), ui.ctx().cumulative_frame_nr());
            let mut lettering = Duration::ZERO;
            for index in shown {
                let kept = self.board.cards[index]
                    .lettered
                    .filter(|(last, _)| last + 1 >= frame)
                    .map(|(_, zoom)| zoom);
                let zoom = if lettering < LETTERING_TIME { Some(transform.scaling) } else { kept };
                let before = began.elapsed();
                self.board.cards[index].lettered = zoom.map(|zoom| (frame, zoom));
                self.paint_card(ui, painter, script, &self.board.cards[index], zoom, spoken);
                if kept != Some(transform.scaling) {
                    lettering += began.elapsed() - before;
                    ui.ctx().request_repaint();
                }
            }
        }
        match (&self.drag, self.pointer) {
            (Some(Drag::Wire { port, .. }), Some(to)) => {
                _ = painter.add(curve(
                    transform * *port,
                    transform * to,
                    transform.scaling,
                    colours.accent,
                ))
            }
            (Some(Drag::Box { from }), Some(to)) => {
                painter.rect(
                    transform * Rect::from_two_pos(*from, to),
                    2,
                    colours.accent.gamma_multiply(0.12),
                    Stroke::new(1.0, colours.accent),
                    StrokeKind::Inside,
                );
            }
            _ if self.board.cards.is_empty() => {
                painter.text(
                    painter.clip_rect().center(),
                    Align2::CENTER_CENTER,
                    "Double-click to write the first line.",
                    fonts::regular(14.0),
                    colours.weak,
                );
            }
            _ => {}
        }
    }

    fn paint_from_afar(&self, painter: &Painter, shown: &[usize], colours: &Colours) {
        let (transform, mut mesh) = (self.viewport.transform(), Mesh::default());
        mesh.reserve_vertices(4 * shown.len());
        for card in shown.iter().map(|index| &self.board.cards[*index]) {
            let rect = transform * card.rect.translate(self.carried(card.is_selected));
            let rect = Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(1.0)));
            if transform.scaling > 0.12 {
                mesh.add_colored_rect(rect, colours.card);
                mesh.add_colored_rect(
                    rect.with_max_y(rect.top() + HEADER * transform.scaling),
                    far_colour(card, self.is_lit(card), colours),
                );
            } else {
                mesh.add_colored_rect(rect, far_colour(card, self.is_lit(card), colours));
            }
        }
        painter.add(mesh);
    }

    fn paint_wires(&self, painter: &Painter, colours: &Colours) {
        let (transform, visible) =
            (self.viewport.transform(), self.viewport.visible().expand(60.0));
        let wires = self.board.wires.iter().filter_map(|wire| {
            let (from, to) = (&self.board.cards[wire.from], &self.board.cards[wire.to]);
            let (start, end) = (
                from.rect.min + wire.port + self.carried(from.is_selected),
                to.inlet() + self.carried(to.is_selected),
            );
            let is_lit = from.is_selected || to.is_selected;
            // A long wire that only passes over the view tells nothing, and thousands of them would hide the boxes.
            let is_shown = visible.contains(start)
                || visible.contains(end)
                || (is_lit && Rect::from_two_pos(start, end).intersects(visible));
            let colour = if is_lit {
                colours.accent
            } else {
                colours.weak.gamma_multiply_u8(if end.x < start.x { 70 } else { 170 })
            };
            is_shown.then(|| (transform * start, transform * end, colour))
        });
        let wires: Vec<_> = wires.collect();
        if wires.len() <= MOST_CURVES {
            return painter.extend(
                wires
                    .into_iter()
                    .map(|(from, to, colour)| curve(from, to, transform.scaling, colour)),
            );
        }
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(4 * wires.len());
        wires
            .into_iter()
            .filter(|(from, to, _)| from.distance_sq(*to) > 4.0)
            .for_each(|(from, to, colour)| add_line(&mut mesh, from, to, colour));
        painter.add(mesh);
    }

    fn paint_sticky(
        &self,
        ui: &Ui,
        painter: &Painter,
        id: &NodeId,
        sticky: &Sticky,
        is_group: bool,
        is_selected: bool,
    ) {
        let (colours, transform, rect) = (
            colours(ui),
            self.viewport.transform(),
            sticky_rect(sticky).translate(self.carried(is_selected)),
        );
        if !rect.intersects(self.viewport.visible()) {
            return;
        }
        let fill = if is_group { colours.accent.gamma_multiply(0.07) } else { colours.note };
        let outline = Stroke::new(
            if is_selected { 2.0 } else { 1.0 },
            if is_selected { colours.accent } else { colours.line },
        );
        painter.rect(transform * rect, 6, fill, outline, StrokeKind::Outside);
        let name = || format!("{} {}", if is_group { "Group" } else { "Note" }, sticky.text);
        ui.interact(transform * rect, ui.scope_id().with(id), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Group, true, name()));
        // A group's title stays readable from afar, where it is the only landmark.
        if is_group && transform.scaling < READABLE {
            painter.text(
                (transform * rect).left_top(),
                Align2::LEFT_BOTTOM,
                &sticky.text,
                fonts::strong(12.0),
                colours.text,
            );
        } else if transform.scaling >= READABLE {
            let pen =
                Pen { painter, transform, laid_out_for: (transform.scaling * 16.0).round() / 16.0 };
            let (font, lines) = if is_group {
                (fonts::strong(14.0), 1)
            } else {
                (fonts::regular(13.0), ((rect.height() - 2.0 * PADDING) / LINE).max(1.0) as usize)
            };
            pen.write(
                rect.shrink(PADDING),
                Align2::LEFT_TOP,
                &sticky.text,
                font,
                colours.text,
                lines,
            );
            pen.symbol(rect.shrink(2.0), Align2::RIGHT_BOTTOM, Icon::MoveDiagonal2, colours.weak);
        }
    }

    fn paint_card(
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
            let label = card
                .entry
                .map_or(card.id.to_string(), |place| format!("entry {} · {}", place + 1, card.id));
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
        Strip::Events => {
            _ = pen.aside(
                room.translate(vec2(0.0, -2.0)),
                Icon::Zap,
                &events(&node.triggers),
                colours.event,
            )
        }
        Strip::Exit(Exit::Response(index)) => {
            let response = &node.responses[index].1;
            text_or(
                &response.text,
                "Empty response",
                before_end(&response.outcome.next),
                Align2::LEFT_CENTER,
                1,
            );
        }
        Strip::Detail(index) => {
            let (response, mut room) = (&node.responses[index].1, room.translate(vec2(0.0, -3.0)));
            if !response.conditions.is_empty() {
                room = pen.aside(
                    room,
                    Icon::Funnel,
                    &print(&response.conditions, schema),
                    colours.condition,
                );
            }
            if !response.outcome.triggers.is_empty() && room.width() > 40.0 {
                pen.aside(room, Icon::Zap, &events(&response.outcome.triggers), colours.event);
            }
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
