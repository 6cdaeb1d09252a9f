//! A pop-up that shows a map, to have one of its tiles clicked.

use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{
    Align2, Context, Id, Painter, Popup, PopupCloseBehavior, Pos2, Rect, RectAlign, Response, Role,
    ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;
use tilesaga_player::canvas::Camera;
use tilesaga_player::fonts;
use tilesaga_project::{Kind, Map, Name, Point, Project};

use super::{ListRow, Viewport, hint, icon_button, one_line};
use crate::Command;
use crate::desk::Desk;
use crate::map::{MapPicture, paint_grid, paint_sprites};
use crate::theme::{ROW, colours, on_map};

const LIST_WIDTH: f32 = 150.0;
/// With more objects than this in view, only the one under the pointer is named.
const MOST_NAMED: usize = 80;

fn last_map() -> Id {
    Id::unique("the map last looked at")
}

pub fn remember_map(context: &Context, map: &Name) {
    context.data_mut(|data| data.insert_temp(last_map(), map.clone()));
}

/// The map that is named, or else the one that the designer most likely has in mind.
pub fn likely_map(context: &Context, project: &Project, named: &Name) -> Name {
    let last = context.data(|data| data.get_temp::<Name>(last_map()));
    let start = project.settings.start.as_ref().map(|start| &start.map);
    let mut maps = [Some(named), last.as_ref(), start, project.maps.keys().next()].into_iter();
    maps.find_map(|map| map.filter(|map| project.maps.contains(*map))).cloned().unwrap_or_default()
}

struct Scout {
    map: Name,
    picture: MapPicture,
    viewport: Viewport,
    /// The size of the canvas that the map was last fitted to.
    fitted: Option<egui::Vec2>,
}

impl Scout {
    fn on(map: Name) -> Self {
        let viewport = Viewport::new(0.002..=8.0);
        Self { map, picture: MapPicture::default(), viewport, fitted: None }
    }

    fn maps(&mut self, ui: &mut Ui, project: &Project) {
        let names = project.names(Kind::Map);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, names.len(), |ui, rows| {
            for name in &names[rows] {
                let row =
                    ListRow { label: name, is_selected: *name == self.map, ..ListRow::default() };
                if row.show(ui).accessible_name(format!("Show {name}")).clicked() {
                    *self = Self::on(name.clone());
                }
            }
        });
    }

    fn canvas(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        map: &Arc<Map>,
        marked: Option<Point>,
        command: Option<Command>,
    ) -> Option<Point> {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let cell = vec2(map.tile_width.into(), map.tile_height.into());
        let size = vec2(map.area().width() as f32, map.area().height() as f32) * cell;
        let whole = Rect::from_min_size(Pos2::ZERO, size);
        let is_resized = self.fitted.replace(rect.size()) != Some(rect.size());
        if let Some(command) = command.or(is_resized.then_some(Command::ZoomToFit)) {
            self.viewport.run(command, whole, 2.0);
        }
        if !self.viewport.navigate(ui, &response) {
            self.viewport.centre -= response.drag_delta() / self.viewport.zoom;
        }
        self.viewport.stay_near(whole);
        let origin = self.viewport.transform() * Pos2::ZERO;
        let (camera, painter) =
            (Camera { origin, scale: self.viewport.zoom, cell }, &ui.painter_at(rect));
        ui.interact(camera.rect(map.area()), response.id.with("map"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map to pick from"));
        painter.rect_filled(rect, 5, colours(ui).canvas);
        painter.rect_filled(camera.rect(map.area()), 0, colours(ui).control);
        self.picture.paint(painter, desk, map, camera, None, |desk| {
            paint_sprites(painter, desk, map, camera)
        });
        paint_grid(painter, camera, map.area(), on_map::GRID);
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let pointed = pointer.map(|at| camera.tile_at(at)).filter(|at| map.area().contains(*at));
        paint_names(painter, camera, map, pointed);
        for (tile, colour) in [(marked, on_map::ROAD), (pointed, on_map::CURSOR)] {
            if let Some(tile) = tile {
                painter.rect_stroke(
                    camera.tile_rect(tile),
                    2,
                    Stroke::new(2.0, colour),
                    StrokeKind::Outside,
                );
            }
        }
        pointed.filter(|_| response.clicked())
    }
}

fn paint_names(painter: &Painter, camera: Camera, map: &Map, pointed: Option<Point>) {
    let visible = camera.visible(painter.clip_rect());
    let shown: Vec<_> =
        map.objects.iter().filter(|(_, it)| visible.contains(it.position)).collect();
    for (name, object) in &shown {
        let tile = camera.tile_rect(object.position);
        if object.states.is_empty() && object.template.is_none() {
            painter.circle(tile.center(), 4.0, on_map::MARKER, Stroke::new(1.0, on_map::CURSOR));
        }
        if shown.len() <= MOST_NAMED || pointed == Some(object.position) {
            let text = one_line(painter, name, fonts::regular(11.0), on_map::CURSOR, 120.0);
            let place = Align2::CENTER_TOP.anchor_size(tile.center_bottom(), text.size());
            painter.rect_filled(place.expand2(vec2(3.0, 0.0)), 3, on_map::LABEL);
            painter.galley(place.min, text, on_map::CURSOR);
        }
    }
}

/// Opens from a button, on `map` with a tile marked. `heading` fills the line above the map.
pub fn pick_tile(
    opener: &Response,
    desk: &mut Desk<'_>,
    (map, marked): (&Name, Option<Point>),
    heading: impl FnOnce(&mut Ui),
) -> Option<(Name, Point)> {
    let (context, memory, project) = (&opener.ctx, opener.id.with("scout"), desk.project());
    let window = context.content_rect();
    let size = (window.size() * 0.8).min(vec2(1100.0, 760.0));
    let popup = Popup::from_toggle_button_response(opener)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .at_position(window.center() - size / 2.0)
        .align(RectAlign::BOTTOM_START)
        .width(size.x);
    let shown = popup.accessible_name("Pick on the map").show(|ui| {
        ui.set_width(size.x);
        ui.set_height(size.y);
        let kept = ui.data(|data| data.get_temp::<Arc<Mutex<Scout>>>(memory));
        let kept = kept
            .unwrap_or_else(|| Arc::new(Mutex::new(Scout::on(likely_map(context, &project, map)))));
        ui.data_mut(|data| data.insert_temp(memory, kept.clone()));
        let (mut scout, mut command) = (kept.lock(), None);
        ui.horizontal(|ui| {
            heading(ui);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if icon_button(ui, Icon::X, "Close the map").clicked() {
                    ui.close();
                }
                for each in [Command::ZoomToFit, Command::ZoomOut, Command::ZoomIn] {
                    command = command
                        .or(icon_button(ui, each.icon(), each.label()).clicked().then_some(each));
                }
            });
        });
        let Some(shown) = project.maps.shared(&scout.map).cloned() else {
            hint(ui, "The project has no map yet.");
            return None;
        };
        let room = ui.available_rect_before_wrap();
        let (list, canvas) = room.split_left_right_at_x(room.left() + LIST_WIDTH);
        let part = |rect| {
            egui::UiBuilder::new().max_rect(rect).layout(egui::Layout::top_down(egui::Align::Min))
        };
        let marked = marked.filter(|_| scout.map == *map);
        let tile = scout.canvas(&mut ui.new_child(part(canvas)), desk, &shown, marked, command);
        scout.maps(&mut ui.new_child(part(list.with_max_x(list.right() - 6.0))), &project);
        let picked = (scout.map.clone(), tile?);
        remember_map(context, &picked.0);
        ui.close();
        Some(picked)
    });
    if shown.is_none() {
        context.data_mut(|data| data.remove::<Arc<Mutex<Scout>>>(memory));
    }
    shown?.inner
}
