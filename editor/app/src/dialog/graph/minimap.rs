//! The whole graph in a corner, to see where one is and to go elsewhere.

use std::sync::Arc;

use egui::emath::RectTransform;
use egui::{Align2, Mesh, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::board::Board;
use crate::theme::colours;
use crate::widgets::Viewport;

#[derive(Default)]
pub struct Minimap {
    /// The mesh, with the version of the board, the place and the theme that it is for.
    drawn: Option<((u64, Rect, bool), Arc<Mesh>)>,
}

impl Minimap {
    pub fn ui(&mut self, ui: &mut Ui, canvas: Rect, board: &Board, viewport: &mut Viewport) {
        if !board.extent.is_finite() || viewport.visible().contains_rect(board.extent) {
            return;
        }
        let (frame, colours) = (
            Align2::RIGHT_BOTTOM.align_size_within_rect(vec2(168.0, 112.0), canvas.shrink(10.0)),
            colours(ui),
        );
        let scale = (frame.shrink(6.0).size() / board.extent.size()).min_elem();
        let shrink = RectTransform::from_to(
            board.extent,
            Rect::from_center_size(frame.center(), board.extent.size() * scale),
        );
        let response =
            ui.interact(frame, ui.scope_id().with("minimap"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
        if let Some(at) = response.interact_pointer_pos() {
            viewport.centre = shrink.inverse().transform_pos_clamped(at);
            ui.ctx().request_repaint();
        }
        let key = (board.version, frame, ui.visuals().dark_mode);
        let (_, mesh) = self.drawn.take().filter(|(drawn, _)| *drawn == key).unwrap_or_else(|| {
            // Of boxes that fall on one pixel, one is enough.
            let (mut mesh, mut taken) = (Mesh::default(), foldhash::HashSet::default());
            for card in &board.cards {
                let rect = shrink.transform_rect(card.rect);
                if taken.insert((rect.left() as i32, rect.top() as i32)) {
                    mesh.add_colored_rect(
                        Rect::from_min_size(rect.min, rect.size().max(vec2(1.0, 1.0))),
                        if card.entry.is_some() { colours.good } else { colours.weak },
                    );
                }
            }
            (key, Arc::new(mesh))
        });
        let painter = ui.painter_at(frame);
        painter.rect(
            frame,
            6,
            colours.panel.gamma_multiply(0.94),
            Stroke::new(1.0, colours.line),
            StrokeKind::Inside,
        );
        painter.add(Shape::Mesh(mesh.clone()));
        let view = shrink.transform_rect(viewport.visible()).intersect(frame.shrink(2.0));
        painter.rect(
            view,
            1,
            colours.accent.gamma_multiply(0.14),
            Stroke::new(1.5, colours.accent),
            StrokeKind::Outside,
        );
        self.drawn = Some((key, mesh));
    }
}
