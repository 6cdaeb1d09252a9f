//! Lettering on the graph.

use egui::emath::TSTransform;
use egui::epaint::TextShape;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Rect, Shape};
use lucide_icons::Icon;
use tilesaga_player::fonts;

use super::card::LINE;
use crate::theme::icon_font;

/// Draws text that is laid out for one zoom at another.
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub transform: TSTransform,
    pub laid_out_for: f32,
}

impl Pen<'_> {
    /// Writes within a rectangle of the graph. Gives the width taken.
    pub fn write(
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

    pub fn symbol(&self, rect: Rect, anchor: Align2, symbol: Icon, colour: Color32) {
        self.write(
            rect,
            anchor,
            symbol.unicode().encode_utf8(&mut [0; 4]),
            icon_font(13.0),
            colour,
            1,
        );
    }

    /// A symbol and a line of small text after it.
    pub fn aside(&self, rect: Rect, symbol: Icon, text: &str, colour: Color32) {
        self.symbol(rect, Align2::LEFT_CENTER, symbol, colour);
        self.write(
            rect.with_min_x(rect.left() + 17.0),
            Align2::LEFT_CENTER,
            text,
            fonts::regular(11.5),
            colour,
            1,
        );
    }
}
