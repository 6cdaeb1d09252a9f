//! Text with markup, laid out, that can be painted a few rows and letters at a time.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, Galley, Painter, Pos2, Rect, Vec2, vec2};
use tilesaga_project::markup;

use crate::skin;

#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: f32,
    pub ink: Color32,
    /// What it is written on. The colours of the markup are fitted to that.
    pub ground: Color32,
}

pub struct Prose {
    galley: Arc<Galley>,
    /// The bold runs alone. Struck again a little aside, they are bold in any font.
    overstrike: Option<Arc<Galley>>,
}

impl Prose {
    pub fn new(painter: &Painter, text: &str, lettering: Lettering, width: f32) -> Self {
        let (Lettering { size, ink, ground }, runs) = (lettering, markup::runs(text));
        let lay_out = |only_bold: bool| {
            let mut job = LayoutJob::default();
            job.wrap.max_width = width.max(1.0);
            for run in &runs {
                let color = run.colour.map_or(ink, |rgb| skin::legible(skin::colour(rgb), ground));
                let format = TextFormat {
                    font_id: if run.is_bold { skin::strong(size) } else { skin::regular(size) },
                    color: if only_bold && !run.is_bold { Color32::TRANSPARENT } else { color },
                    italics: run.is_italic,
                    ..TextFormat::default()
                };
                job.append(run.text, 0.0, format);
            }
            painter.layout_job(job)
        };
        let is_struck_twice = skin::has_own_font() && runs.iter().any(|run| run.is_bold);
        Self { galley: lay_out(false), overstrike: is_struck_twice.then(|| lay_out(true)) }
    }

    pub fn size(&self) -> Vec2 {
        self.galley.size()
    }

    pub fn rows(&self) -> usize {
        self.galley.rows.len()
    }

    /// The letters of some rows, without markup. Each row but the first begins after a break.
    pub fn letters(&self, rows: Range<usize>) -> String {
        let rows = self.galley.rows.get(rows).unwrap_or_default().iter();
        let letters = rows.flat_map(|row| {
            row.glyphs.iter().map(|glyph| glyph.chr).chain(row.ends_with_newline.then_some('\n'))
        });
        letters.collect()
    }

    pub fn plain(&self) -> &str {
        self.galley.text()
    }

    pub fn paint(&self, painter: &Painter, at: Pos2) {
        painter.galley(at, self.galley.clone(), Color32::PLACEHOLDER);
        if let Some(bold) = &self.overstrike {
            painter.galley(at + vec2(1.0, 0.0), bold.clone(), Color32::PLACEHOLDER);
        }
    }

    /// Paints the first so many of [`Self::letters`], with the rows `pitch` apart.
    pub fn paint_rows(
        &self,
        painter: &Painter,
        at: Pos2,
        rows: Range<usize>,
        pitch: f32,
        mut letters: usize,
    ) {
        for (place, row) in (0u16..).zip(self.galley.rows.get(rows).unwrap_or_default()) {
            let corner = at + vec2(0.0, (f32::from(place) * pitch).round());
            let width = row.glyphs.get(letters).map_or(row.size.x + 8.0, |next| next.pos.x);
            let window = Rect::from_min_size(corner, vec2(width, row.size.y));
            if letters > 0 {
                let window = window.with_min_x(corner.x - 4.0);
                self.paint(&painter.with_clip_rect(window), corner - row.pos.to_vec2());
            }
            letters = letters.saturating_sub(row.glyphs.len() + usize::from(row.ends_with_newline));
        }
    }
}
