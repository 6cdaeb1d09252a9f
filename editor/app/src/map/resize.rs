//! The form that resizes a map.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::map::MAX_SIDE;
use tilesaga_project::{Area, Direction, Keyword, Map, Point};

use crate::widgets::{form, hint, toggle};

pub struct Resize {
    before: Point,
    size: Point,
    /// The side or corner that stays put; the middle, without one.
    anchor: Option<Direction>,
}

impl Resize {
    pub fn new(map: &Map) -> Self {
        Self { before: map.area().end, size: map.area().end, anchor: Some(Direction::NorthWest) }
    }

    /// The new map, in the old one's tiles.
    pub fn area(&self) -> Area {
        let (toward, lost) =
            (self.anchor.map(Direction::offset).unwrap_or_default(), self.before - self.size);
        Area::sized(
            Point::new(lost.x * (toward.x + 1) / 2, lost.y * (toward.y + 1) / 2),
            self.size.x,
            self.size.y,
        )
    }

    pub fn form(&mut self, ui: &mut Ui) {
        form::size(ui, "Size", [&mut self.size.x, &mut self.size.y], 1..=MAX_SIDE.into(), "tiles");
        form::row(ui, "Keep in place", |ui| {
            egui::Grid::new("anchor").min_col_width(0.0).spacing([2.0, 2.0]).show(ui, |ui| {
                for offset in Area::around(Point::default(), 1).points() {
                    let anchor = Direction::along(offset);
                    let symbol = if anchor == self.anchor { Icon::Map } else { Icon::Dot };
                    if toggle(
                        ui,
                        symbol,
                        anchor.map_or("Middle", Keyword::label),
                        anchor == self.anchor,
                    )
                    .clicked()
                    {
                        self.anchor = anchor;
                    }
                    if offset.x == 1 {
                        ui.end_row();
                    }
                }
            });
        });
        hint(
            ui,
            "Objects move with their tiles. Those that would be cut off stay on the nearest edge.",
        );
    }
}
