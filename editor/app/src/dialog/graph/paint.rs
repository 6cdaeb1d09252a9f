//! Draws the graph: in full from near, and as one mesh of plain boxes and lines from afar.

use std::time::{Duration, Instant};

use egui::epaint::{CubicBezierShape, Vertex, WHITE_UV};
use egui::{
    Align2, Color32, Mesh, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;
use tilesaga_player::fonts;
use tilesaga_project::{NodeId, Sticky};

use super::board::sticky_rect;
use super::card::{Card, HEADER, LINE, PADDING};
use super::gestures::Drag;
use super::pen::Pen;
use super::{Graph, READABLE};
use crate::dialog::editor::Script;
use crate::theme::{Colours, colours};

/// With more wires than this in view, they are drawn straight.
const MOST_CURVES: usize = 250;
/// How long a frame may spend laying text out anew. The rest keeps its last layout, scaled, for a frame or two.
const LETTERING_TIME: Duration = Duration::from_micros(1200);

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
    pub(super) fn carried(&self, is_selected: bool) -> Vec2 {
        if let (Some(Drag::Move { by, .. }), true) = (&self.drag, is_selected) {
            *by
        } else {
            Vec2::ZERO
        }
    }

    /// Whether a box is selected, or will be when the drag under way ends.
    pub(super) fn is_lit(&self, card: &Card) -> bool {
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
}
