//! One map's tab: its toolbar, canvas and panels.

use std::sync::Arc;

use egui::{
    Align2, CentralPanel, Modifiers, Painter, Panel, PointerButton, Pos2, Rect, Response, Role,
    Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;
use tilesaga_player::canvas::{Camera, corner};
use tilesaga_player::fonts;
use tilesaga_project::map::Region;
use tilesaga_project::{Area, Map, Name, Point, Project, Site};
use tilesaga_sim::{Ground, LayerSet, Sampler};

use super::kit::{Kit, Pot, Tool};
use super::objects::{self, Grip};
use super::paint::Stamp;
use super::strokes::FillPreview;
use super::supposing::{Supposing, faded};
use super::view::{MapPicture, Overlay, OverlayPicture, SheetView, paint_grid};
use super::{ink_panel, layers_panel};
use crate::Command;
use crate::desk::Desk;
use crate::theme::{self, colours, on_map};
use crate::widgets::{Viewport, command_button, form, side_panel, toggle, toolbar};

/// A drag that is under way.
pub(super) enum Gesture {
    Stroke {
        anchor: Point,
        last: Point,
    },
    Shape {
        from: Point,
    },
    /// With the right button: picking a stamp, or erasing.
    Pick {
        from: Point,
    },
    Select {
        from: Point,
        modifiers: Modifiers,
    },
    Move {
        from: Point,
        stamp: Stamp,
    },
    Object(Grip),
}

/// What the pointer does on the canvas in this frame.
pub(super) struct Pointer {
    /// The tile that it is on. In a drag, this may lie outside the map.
    pub tile: Point,
    pub pressed: Option<PointerButton>,
    pub is_released: bool,
    pub modifiers: Modifiers,
}

/// What the tools work on.
pub(super) struct Bench<'a, 'd> {
    pub desk: &'a mut Desk<'d>,
    pub name: &'a Name,
    pub map: Arc<Map>,
    pub kit: &'a mut Kit,
}

impl Bench<'_, '_> {
    /// Edits the map, or says why not.
    pub fn edit(
        &mut self,
        label: &str,
        change: impl FnOnce(&Project, &mut Map) -> Result<(), super::paint::Refusal>,
    ) {
        let (project, mut map) = (self.desk.project(), (*self.map).clone());
        match change(&project, &mut map) {
            Ok(()) => {
                _ = self.desk.edit(label, |project| project.maps.insert(self.name.clone(), map))
            }
            Err(refusal) => self.desk.notice(refusal.to_string()),
        }
        self.refresh();
    }

    pub fn refresh(&mut self) {
        self.map = self.desk.project().maps.shared(self.name).unwrap_or(&self.map).clone();
    }
}

pub struct MapEditor {
    /// Over the map's own pixels.
    pub(super) viewport: Viewport,
    pub(super) layer: usize,
    pub(super) selection: Option<Arc<Region>>,
    pub(super) object: Option<Name>,
    pub(super) gesture: Option<Gesture>,
    /// Where the last stroke ended, from which Shift draws a line.
    pub(super) last_tile: Option<Point>,
    pub(super) sheet: SheetView,
    pub(super) fill_preview: Option<FillPreview>,
    /// Whether a field had the keyboard in the last frame. Escape then only leaves the field.
    pub(super) was_typing: bool,
    /// A tile that a finding points at.
    marked: Option<Point>,
    supposing: Supposing,
    camera: Option<Camera>,
    picture: MapPicture,
    overlay: OverlayPicture,
    selection_overlay: OverlayPicture,
}

impl Default for MapEditor {
    fn default() -> Self {
        Self {
            viewport: Viewport::new(0.002..=16.0),
            layer: 0,
            selection: None,
            object: None,
            gesture: None,
            last_tile: None,
            sheet: SheetView::default(),
            fill_preview: None,
            was_typing: false,
            marked: None,
            supposing: Supposing::default(),
            camera: None,
            picture: MapPicture::default(),
            overlay: OverlayPicture::default(),
            selection_overlay: OverlayPicture::default(),
        }
    }
}

fn cell(map: &Map) -> egui::Vec2 {
    vec2(map.tile_width.into(), map.tile_height.into())
}

/// The map, in its own pixels.
pub(super) fn extent(map: &Map) -> Rect {
    Rect::from_min_size(Pos2::ZERO, corner(map.area().end).to_vec2() * cell(map))
}

/// The map with every layer but one faded.
fn dimmed_around(map: &Map, current: usize) -> Arc<Map> {
    let mut map = map.clone();
    for (_, layer) in map.layers.iter_mut().enumerate().filter(|(index, _)| *index != current) {
        layer.opacity /= 3;
    }
    Arc::new(map)
}

/// The zoom at which a tile is comfortably large.
pub(super) fn working_zoom(map: &Map) -> f32 {
    (32.0 / cell(map).max_elem()).log2().round().exp2()
}

impl MapEditor {
    pub fn camera(&self) -> Option<Camera> {
        self.camera
    }

    pub fn selected_object(&self) -> Option<&Name> {
        self.object.as_ref()
    }

    pub fn select_object(&mut self, name: Name) {
        self.object = Some(name);
    }

    /// Goes to an object or a tile. A map that is shown for the first time is shown whole.
    pub fn reveal(&mut self, project: &Project, kit: &mut Kit, site: &Site, tile: Option<Point>) {
        let Some(map) = site.owner().and_then(|(_, name)| project.maps.get(name)) else { return };
        if let Site::Object { object, .. } = site {
            (self.object, kit.tool, kit.placing) = (Some(object.clone()), Tool::Objects, None);
        } else if tile.is_some() {
            (kit.tool, kit.pot) = (Tool::Brush, Pot::Roads);
        }
        self.marked = tile;
        match tile.or_else(|| {
            Some(
                map.objects
                    .get(self.object.as_ref().filter(|_| matches!(site, Site::Object { .. }))?)?
                    .position,
            )
        }) {
            Some(tile) => self.viewport.look_at(
                ((corner(tile).to_vec2() + vec2(0.5, 0.5)) * cell(map)).to_pos2(),
                working_zoom(map),
            ),
            None if self.camera.is_none() => {
                self.viewport.fit(extent(map), 2.0 * working_zoom(map))
            }
            None => {}
        }
    }

    fn toolbar(ui: &mut Ui, desk: &mut Desk<'_>, kit: &mut Kit) {
        // So it stays on one line in the smallest window, and the map does not jump with the tool.
        ui.spacing_mut().item_spacing.x = 0.0;
        for group in super::commands::TOOLBAR {
            group.iter().for_each(|&command| command_button(ui, desk, command, kit.is_on(command)));
            ui.separator();
        }
        ui.spacing_mut().item_spacing.x = 2.0;
        if kit.tool == Tool::Shape {
            for (symbol, name, is_ellipse) in
                [(Icon::RectangleHorizontal, "Rectangle", false), (Icon::Circle, "Ellipse", true)]
            {
                if toggle(ui, symbol, name, kit.is_ellipse == is_ellipse).clicked() {
                    kit.is_ellipse = is_ellipse;
                }
            }
        } else if matches!(kit.tool, Tool::Brush | Tool::Eraser) && !kit.is_stamping() {
            ui.weak("Size");
            form::drag(ui, "Brush size", &mut kit.size, 1..=64);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, kit: &mut Kit) {
        let Some(map) = desk.project().maps.shared(name).cloned() else { return };
        self.layer = self.layer.min(map.layers.len().saturating_sub(1));
        self.object = self
            .object
            .take()
            .filter(|object| map.objects.contains(object) && kit.tool == Tool::Objects);
        kit.follow(&desk.project());
        toolbar(ui, |ui| Self::toolbar(ui, desk, kit));
        let bench = &mut Bench { desk, name, map, kit };
        self.read_stamp_keys(ui, bench);
        side_panel(ui, |ui| {
            if bench.kit.tool == Tool::Objects {
                return objects::panel(ui, bench, &mut self.object);
            }
            Panel::top("layers")
                .frame(
                    egui::Frame::new()
                        .inner_margin(egui::Margin { bottom: 8, ..Default::default() }),
                )
                .show(ui, |ui| {
                    layers_panel::ui(ui, bench, &mut self.layer);
                });
            ink_panel::ui(ui, bench, &mut self.sheet);
        });
        bench.refresh();
        CentralPanel::default().frame(theme::canvas(ui)).show(ui, |ui| self.canvas(ui, bench));
        self.was_typing = ui.ctx().text_edit_focused();
    }

    fn pointer(&self, ui: &Ui, response: &Response, camera: Camera) -> Option<Pointer> {
        let is_ours = response.is_pointer_button_down_on()
            || response.clicked()
            || response.secondary_clicked();
        let at = if self.gesture.is_some() {
            ui.ctx().pointer_latest_pos()
        } else {
            response.hover_pos()
        };
        ui.input(|input| {
            let pressed = [PointerButton::Primary, PointerButton::Secondary]
                .into_iter()
                .find(|button| is_ours && input.pointer.button_pressed(*button));
            let is_released = !input.pointer.primary_down() && !input.pointer.secondary_down();
            // Far outside the map a drag could ask for more tiles than there is memory for.
            let tile =
                Area::around(Point::default(), 3 * i32::from(tilesaga_project::map::MAX_SIDE))
                    .nearest(camera.tile_at(at?));
            Some(Pointer {
                tile,
                pressed: pressed.filter(|_| self.gesture.is_none()),
                is_released,
                modifiers: input.modifiers,
            })
        })
    }

    fn canvas(&mut self, ui: &mut Ui, bench: &mut Bench<'_, '_>) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map canvas"));
        let is_panning = self.viewport.navigate(ui, &response);
        self.viewport.stay_near(extent(&bench.map));
        let camera = Camera {
            origin: self.viewport.transform() * Pos2::ZERO,
            scale: self.viewport.zoom,
            cell: cell(&bench.map),
        };
        self.camera = Some(camera);

        let pointer =
            self.pointer(ui, &response, camera).filter(|_| !is_panning || self.gesture.is_some());
        if let Some(pointer) = &pointer {
            self.marked = self.marked.filter(|_| pointer.pressed.is_none());
            match bench.kit.tool {
                Tool::Objects => self.use_object_tool(bench, pointer),
                tool if tool.paints() => self.use_paint_tool(bench, pointer),
                _ => self.use_select_tool(bench, pointer),
            }
        }
        if pointer.as_ref().is_none_or(|pointer| pointer.is_released) {
            self.gesture = None;
        }

        // Animations play while the pointer is on the map, so that an editor left alone draws nothing.
        let time = pointer.as_ref().map(|_| (ui.input(|input| input.time) * 1000.0) as u64);
        self.paint_map(ui, &painter, bench, camera, time);
        if let Some(pointer) = &pointer {
            self.paint_cursor(&painter, bench, camera, pointer);
        }
        self.paint_readout(ui, &painter, bench, pointer.as_ref());
        if bench.kit.is_supposing {
            self.supposing.ui(ui, response.rect.min + vec2(8.0, 8.0), bench, self.object.as_ref());
        }
    }

    fn paint_map(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        bench: &mut Bench<'_, '_>,
        camera: Camera,
        time: Option<u64>,
    ) {
        let cast = &bench.cast();
        let (project, map, kit) = (&bench.desk.project(), &bench.map, &*bench.kit);
        let outline = camera.rect(map.area()).intersect(painter.clip_rect().expand(8.0));
        painter.rect(
            outline,
            0,
            colours(ui).panel,
            Stroke::new(1.0, colours(ui).line),
            StrokeKind::Outside,
        );
        if kit.shows_grid && ui.visuals().dark_mode {
            // The grid over the tiles is dark, and would not show where there are none yet.
            paint_grid(painter, camera, map.area(), colours(ui).line);
        }
        let is_dimmed = kit.highlights_layer && kit.tool != Tool::Objects;
        let shown = if is_dimmed { &dimmed_around(map, self.layer) } else { map };
        let shown = if kit.is_supposing { &faded(shown, &cast.story) } else { shown };
        self.picture.paint(painter, bench.desk, shown, camera, time, |desk| {
            objects::paint_cast(painter, desk, cast, camera)
        });
        let overlay = match kit.pot {
            _ if kit.shows_sampler => Some(Overlay::Sampler),
            _ if kit.tool == Tool::Objects => None,
            Pot::Tiles | Pot::Autotiles => None,
            Pot::Terrain => Some(Overlay::Terrain),
            Pot::Collision => Some(Overlay::Collision),
            Pot::Roads => Some(Overlay::Roads),
            Pot::Density => Some(Overlay::Density),
        };
        overlay
            .into_iter()
            .for_each(|overlay| self.overlay.paint(painter, project, map, camera, overlay));
        if kit.shows_grid {
            paint_grid(painter, camera, map.area(), on_map::GRID);
        }
        if let Some(selection) = &self.selection {
            self.selection_overlay.paint(
                painter,
                project,
                map,
                camera,
                Overlay::Region(selection.clone()),
            );
        }
        objects::paint_markers(ui, painter, bench, cast, camera, self.object.as_ref());
        if let Some(tile) = self.marked {
            painter.circle_stroke(
                camera.tile_rect(tile).center(),
                camera.tile_size().x.max(14.0),
                Stroke::new(3.0, on_map::SOLID),
            );
        }
    }

    /// The zoom, and what the tile under the pointer means to the game.
    fn paint_readout(
        &self,
        ui: &Ui,
        painter: &Painter,
        bench: &Bench<'_, '_>,
        pointer: Option<&Pointer>,
    ) {
        let tile = pointer.map(|pointer| pointer.tile);
        let mut parts = vec![format!("{:.0}%", (self.viewport.zoom * 100.0).max(1.0))];
        if let Some(tile) = tile.filter(|tile| bench.map.area().contains(*tile)) {
            let ground = Ground::new(&bench.desk.project(), bench.map.clone(), LayerSet::ALL);
            let square = |at| {
                let mut square = [Default::default()];
                ground.read(Area::around(at, 0), &mut square);
                square[0]
            };
            parts.push(format!("{}, {}", tile.x, tile.y));
            parts.extend(ground.terrain_name(square(tile).terrain).map(ToString::to_string));
            parts.extend(
                [(square(tile).solid, "solid"), (square(tile).opaque, "blocks sight")]
                    .into_iter()
                    .filter(|part| part.0)
                    .map(|part| part.1.into()),
            );
            if let Some(camera) = self.camera.filter(|_| bench.kit.shows_sampler) {
                let project = bench.desk.project();
                let sampler = Sampler::of(&project);
                let verdict = ground
                    .terrain_name(sampler.terrain(tile, bench.map.area(), |at| square(at).terrain));
                parts.push(verdict.map_or(
                    format!(
                        "no encounters: no terrain passes {}%",
                        project.settings.encounters.threshold
                    ),
                    |terrain| format!("encounters of {terrain}"),
                ));
                painter.rect_stroke(
                    camera.rect(sampler.area(tile)),
                    0,
                    Stroke::new(1.5, on_map::CURSOR),
                    StrokeKind::Inside,
                );
            }
        }
        if let Some(area) = pointer.and_then(|pointer| self.spanned(&bench.map, pointer)) {
            parts.push(format!("{} × {}", area.width(), area.height()));
        }
        let galley =
            painter.layout_no_wrap(parts.join("  ·  "), fonts::regular(12.0), colours(ui).text);
        let rect = Align2::LEFT_BOTTOM
            .anchor_size(painter.clip_rect().left_bottom() + vec2(14.0, -12.0), galley.size());
        let readout = ui.interact(rect, ui.scope_id().with("readout"), Sense::hover());
        readout.widget_info(|| WidgetInfo::labeled(Role::Status, true, galley.text()));
        painter.rect_filled(rect.expand2(vec2(7.0, 4.0)), 5, colours(ui).bar.gamma_multiply(0.92));
        painter.galley(pos2(rect.left(), rect.top()), galley, colours(ui).text);
    }
}

impl Kit {
    fn is_on(&self, command: Command) -> bool {
        match command {
            Command::RandomMode => self.is_random,
            Command::AllLayers => self.all_layers,
            Command::HighlightLayer => self.highlights_layer,
            Command::ToggleGrid => self.shows_grid,
            Command::ToggleFlags => self.is_supposing,
            Command::ToggleSampler => self.shows_sampler,
            _ => super::commands::tool_of(command).is_some_and(|(tool, pot)| {
                tool == self.tool && pot.is_none_or(|pot| pot == self.pot)
            }),
        }
    }
}
