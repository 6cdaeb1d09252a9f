//! A tileset laid out as its image has it, for picking from and for editing.

use egui::{
    Color32, Painter, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    vec2,
};
use tilesaga_player::canvas::{Batch, Camera};
use tilesaga_project::map::Flip;
use tilesaga_project::{Area, Point, Spot, Tileset};
use tilesaga_scene::{Quad, Sheet};

use super::paint_grid;
use crate::Command;
use crate::desk::Desk;
use crate::theme::{colours, on_map};
use crate::widgets::zoom_step;

/// What the caller may draw on and read from.
pub struct ShownSheet<'a> {
    pub painter: &'a Painter,
    pub response: &'a Response,
    pub camera: Camera,
    pub extent: Area,
    /// The tiles that a press has been dragged across, while it lasts.
    pub dragged: Option<Area>,
}

impl ShownSheet<'_> {
    pub fn outline(&self, area: Area) {
        self.painter.rect(
            self.camera.rect(area),
            0,
            on_map::SELECTION.gamma_multiply(0.25),
            Stroke::new(2.0, on_map::CURSOR),
            StrokeKind::Inside,
        );
    }
}

#[derive(Default)]
pub struct SheetView {
    /// Without one, the sheet is as wide as the panel.
    zoom: Option<f32>,
    /// The zoom as last shown.
    scale: f32,
    pressed: Option<Point>,
    /// Tiles to scroll to.
    wanted: Option<Area>,
}

impl SheetView {
    /// Runs a zoom command.
    pub fn run(&mut self, command: Command) {
        self.zoom = match command {
            Command::ZoomIn => Some(zoom_step(self.scale, 1.0)),
            Command::ZoomOut => Some(zoom_step(self.scale, -1.0)),
            Command::ZoomActual => Some(1.0),
            _ => None,
        };
    }

    pub fn reveal(&mut self, area: Area) {
        self.wanted = Some(area);
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        tileset: &Tileset,
        over: impl FnOnce(&mut Desk<'_>, &ShownSheet<'_>),
    ) {
        let extent = desk.art.extent(tileset);
        let cell = vec2(tileset.tile_width.max(1).into(), tileset.tile_height.max(1).into());
        let fitted =
            (ui.available_width() / extent.width().max(1) as f32).floor().clamp(18.0, 64.0)
                / cell.x;
        let scale =
            self.zoom.map_or(fitted, |zoom| zoom.clamp(8.0 / cell.x, (256.0 / cell.x).max(1.0)));
        self.scale = scale;
        ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(
                vec2(extent.width() as f32, extent.height() as f32) * cell * scale,
                Sense::CLICK | Sense::DRAG,
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tileset"));
            if let Some(zoom) = Some(ui.input(|input| input.zoom_delta()))
                .filter(|zoom| *zoom != 1.0 && response.contains_pointer())
            {
                self.zoom = Some(scale * zoom);
            }
            let (painter, camera) =
                (&ui.painter_at(rect), Camera { origin: rect.min, scale, cell });
            if let Some(area) = self.wanted.take() {
                ui.scroll_to_rect(camera.rect(area), None);
            }
            painter.rect_filled(rect, 0, colours(ui).control);
            paint_tiles(painter, desk, tileset, camera, extent);
            paint_grid(painter, camera, extent, on_map::GRID);
            let pointer = response.interact_pointer_pos().filter(|_| {
                ui.input(|input| input.pointer.primary_down() || input.pointer.primary_released())
            });
            let tile =
                pointer.map(|at| extent.nearest(camera.tile_at(at))).filter(|_| !extent.is_empty());
            self.pressed = tile.and(self.pressed.or(tile));
            let dragged = self.pressed.zip(tile).map(|(from, to)| Area::spanning(from, to));
            over(desk, &ShownSheet { painter, response: &response, camera, extent, dragged });
        });
    }
}

fn paint_tiles(
    painter: &Painter,
    desk: &mut Desk<'_>,
    tileset: &Tileset,
    camera: Camera,
    extent: Area,
) {
    let (mut batch, picture) = (
        Batch::new(painter, desk.textures),
        tileset.image.as_ref().and_then(|image| desk.art.picture(image)),
    );
    for (at, spot) in camera
        .visible(painter.clip_rect())
        .within(extent)
        .points()
        .filter_map(|at| Some((at, Spot::at(at)?)))
    {
        let source = picture.map_or_else(
            || desk.art.tile(tileset, spot),
            |picture| Sheet::from(tileset).cut(picture, spot),
        );
        let Some(source) = source else { continue };
        let (quad, rect): (_, Rect) =
            (Quad::standing(&source, Flip::default(), Point::default()), camera.tile_rect(at));
        match picture {
            Some(_) => batch.add(quad, rect.left_bottom(), camera.scale, Color32::WHITE),
            None => batch.add_fitted(quad, rect, Color32::WHITE),
        }
    }
}
