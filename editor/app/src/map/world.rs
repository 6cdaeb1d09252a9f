//! All the maps and the teleports between them.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use egui::epaint::CubicBezierShape;
use egui::{
    Align2, CentralPanel, Color32, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, vec2,
};
use foldhash::HashMap;
use lucide_icons::Icon;
use tilesaga_player::canvas::{Camera, corner};
use tilesaga_player::fonts;
use tilesaga_project::{Kind, Map, Name, Object, Point, Project, Site, Table};

use super::objects::{link, paint_sprites};
use super::view::MapPicture;
use crate::Command;
use crate::desk::Desk;
use crate::theme::{self, colours, on_map};
use crate::widgets::{Viewport, centre, empty_state, toolbar, zoom_buttons};

/// The room between maps, in tiles.
const GAP: f32 = 8.0;
/// A map smaller than this on screen is only a box.
const SMALLEST_PICTURE: f32 = 48.0;

type End = (Name, Point);

/// A teleport and where it lands or, if it goes both ways, two teleports.
#[derive(Debug, PartialEq)]
struct Link {
    ends: [End; 2],
    is_two_way: bool,
}

/// Makes one link of any two teleports that land beside each other.
fn pair_up<'a>(teleports: impl Iterator<Item = &'a [End; 2]>) -> Vec<Link> {
    let mut by_maps: BTreeMap<_, Vec<Link>> = BTreeMap::new();
    let is_near = |a: &End, b: &End| a.0 == b.0 && a.1.steps_to(b.1) <= 2;
    for [from, to] in teleports {
        let links = by_maps.entry([(&from.0).min(&to.0), (&from.0).max(&to.0)]).or_default();
        let leads_back = |link: &&mut Link| {
            !link.is_two_way && is_near(&link.ends[0], to) && is_near(&link.ends[1], from)
        };
        match links.iter_mut().find(leads_back) {
            Some(link) => (link.ends[1], link.is_two_way) = (from.clone(), true),
            None => links.push(Link { ends: [from.clone(), to.clone()], is_two_way: false }),
        }
    }
    by_maps.into_values().flatten().collect()
}

/// Where each map lies, in tiles, and the links among them.
#[derive(Default)]
struct Atlas {
    maps: Table<Map>,
    templates: Table<Object>,
    places: BTreeMap<Name, Rect>,
    links: Vec<Link>,
}

impl Atlas {
    /// Maps stand in columns, by how many teleports they are from the start.
    fn of(project: &Project) -> Self {
        let expanded = project.expanded();
        let mut leads: BTreeMap<&Name, Vec<[End; 2]>> = BTreeMap::new();
        for (name, map) in expanded.maps.iter() {
            for (object, place) in map
                .objects
                .iter()
                .flat_map(|(_, object)| object.destinations().map(move |place| (object, place)))
            {
                leads.entry(name).or_default().extend(
                    project.object(place).map(|to| {
                        [(name.clone(), object.position), (place.map.clone(), to.position)]
                    }),
                );
            }
        }
        let (mut columns, mut seen) = (Vec::<Vec<&Name>>::new(), foldhash::HashSet::default());
        let start = project
            .settings
            .start
            .as_ref()
            .map(|start| &start.map)
            .filter(|map| project.maps.contains(*map));
        let tallest = project.maps.len().isqrt().max(2) + 1;
        for root in start.into_iter().chain(project.maps.keys()) {
            let mut queue = VecDeque::from([(root, columns.len().saturating_sub(1))]);
            while let Some((name, depth)) = queue.pop_front() {
                if seen.insert(name) {
                    let column = (depth..)
                        .find(|column| {
                            columns.get(*column).is_none_or(|column| column.len() < tallest)
                        })
                        .unwrap_or(depth);
                    columns.resize(columns.len().max(column + 1), Vec::new());
                    columns[column].push(name);
                    queue.extend(
                        leads.get(name).into_iter().flatten().map(|[_, (to, _)]| (to, column + 1)),
                    );
                }
            }
        }
        let size = |name: &Name| {
            project.maps.get(name).map_or(Vec2::ZERO, |map| {
                corner(map.area().end).to_vec2()
                    * vec2(1.0, f32::from(map.tile_height) / f32::from(map.tile_width))
            })
        };
        let (mut places, mut left) = (BTreeMap::new(), 0.0);
        for column in columns {
            let mut top = -column.iter().map(|name| size(name).y + GAP).sum::<f32>() / 2.0;
            for name in &column {
                places
                    .insert((*name).clone(), Rect::from_min_size(Pos2::new(left, top), size(name)));
                top += size(name).y + GAP;
            }
            left += column.iter().map(|name| size(name).x).fold(0.0, f32::max) + GAP;
        }
        Self {
            maps: project.maps.clone(),
            templates: project.templates.clone(),
            places,
            links: pair_up(leads.values().flatten()),
        }
    }

    fn extent(&self) -> Rect {
        self.places.values().fold(Rect::NOTHING, |all, place| all.union(*place)).expand(3.0)
    }
}

pub struct WorldView {
    viewport: Viewport,
    atlas: Atlas,
    pictures: HashMap<Name, MapPicture>,
    dragged_from: Option<End>,
}

impl Default for WorldView {
    fn default() -> Self {
        Self {
            viewport: Viewport::new(0.005..=64.0),
            atlas: Atlas::default(),
            pictures: HashMap::default(),
            dragged_from: None,
        }
    }
}

fn paint_link(painter: &Painter, from: Pos2, to: Pos2, is_two_way: bool) {
    let bow = (to - from).rot90() * 0.12;
    let points = [from, from.lerp(to, 0.3) + bow, from.lerp(to, 0.7) + bow, to];
    for stroke in [Stroke::new(4.5, on_map::CURSOR), Stroke::new(2.5, on_map::TELEPORT)] {
        painter.add(CubicBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            stroke,
        ));
    }
    let outline = Stroke::new(1.5, on_map::CURSOR);
    painter.circle(from, 4.5, on_map::TELEPORT, outline);
    if is_two_way {
        painter.circle(to, 4.5, on_map::TELEPORT, outline);
    } else {
        let back = (points[2] - to).normalized() * 13.0;
        let head = vec![to, to + back + back.rot90() * 0.5, to + back - back.rot90() * 0.5];
        painter.add(Shape::convex_polygon(head, on_map::TELEPORT, outline));
    }
}

impl WorldView {
    fn camera(&self, name: &Name) -> Option<(Camera, &Arc<Map>)> {
        let (place, map) = (self.atlas.places.get(name)?, self.atlas.maps.shared(name)?);
        let cell = vec2(map.tile_width.into(), map.tile_height.into());
        Some((
            Camera {
                origin: self.viewport.transform() * place.min,
                scale: self.viewport.zoom / cell.x,
                cell,
            },
            map,
        ))
    }

    fn end_at(&self, screen: Pos2) -> Option<End> {
        let (name, _) = self
            .atlas
            .places
            .iter()
            .find(|(_, place)| place.contains(self.viewport.to_content(screen)))?;
        self.camera(name)
            .map(|(camera, map)| (name.clone(), map.area().nearest(camera.tile_at(screen))))
    }

    fn rect_of(&self, (name, tile): &End) -> Option<Rect> {
        self.camera(name).map(|(camera, _)| camera.tile_rect(*tile))
    }

    /// Runs a zoom command.
    pub fn run(&mut self, command: Command) {
        match command {
            // The view is measured in tiles, and the maps need not agree on their size.
            Command::ZoomActual => {
                self.viewport.zoom =
                    self.atlas.maps.iter().next().map_or(1.0, |(_, map)| map.tile_width.into())
            }
            _ => _ = self.viewport.run(command, self.atlas.extent(), 24.0),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let project = desk.project();
        if !self.atlas.maps.is_copy_of(&project.maps)
            || !self.atlas.templates.is_copy_of(&project.templates)
        {
            let is_first = self.atlas.places.is_empty();
            self.atlas = Atlas::of(&project);
            if is_first {
                self.viewport.fit(self.atlas.extent(), 24.0);
            }
        }
        if project.maps.is_empty() {
            return centre(ui, |ui| {
                empty_state(
                    ui,
                    Icon::Globe,
                    "There are no maps yet. Make one with the + beside Maps.",
                )
            });
        }
        toolbar(ui, |ui| zoom_buttons(ui, desk));
        CentralPanel::default().frame(theme::canvas(ui)).show(ui, |ui| self.canvas(ui, desk));
    }

    fn paint_maps(&mut self, ui: &Ui, painter: &Painter, desk: &mut Desk<'_>) {
        let (visible, mut pictures) = (self.viewport.visible(), std::mem::take(&mut self.pictures));
        let mut kept = HashMap::default();
        for (name, place) in self.atlas.places.iter().filter(|(_, place)| place.intersects(visible))
        {
            let (rect, Some((camera, map))) =
                (self.viewport.transform() * *place, self.camera(name))
            else {
                continue;
            };
            painter.rect(
                rect,
                0,
                colours(ui).panel,
                Stroke::new(1.0, colours(ui).line),
                StrokeKind::Outside,
            );
            if rect.size().max_elem() >= SMALLEST_PICTURE {
                let picture: &mut MapPicture =
                    kept.entry(name.clone()).or_insert(pictures.remove(name).unwrap_or_default());
                picture.paint(painter, desk, map, camera, None, |desk| {
                    paint_sprites(painter, desk, map, camera)
                });
                painter.text(
                    rect.left_top() - vec2(0.0, 4.0),
                    Align2::LEFT_BOTTOM,
                    name,
                    fonts::strong(13.0),
                    colours(ui).text,
                );
                ui.interact(rect, ui.scope_id().with(name), Sense::hover()).widget_info(|| {
                    WidgetInfo::labeled(Role::Image, true, format!("Picture of {name}"))
                });
            }
        }
        self.pictures = kept;
    }

    fn canvas(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "World canvas"));
        let is_panning = self.viewport.navigate(ui, &response);
        self.viewport.stay_near(self.atlas.extent());
        self.paint_maps(ui, &painter, desk);
        for Link { ends: [from, to], is_two_way } in &self.atlas.links {
            if let Some((from, to)) = self.rect_of(from).zip(self.rect_of(to))
                && from.union(to).intersects(response.rect)
            {
                paint_link(&painter, from.center(), to.center(), *is_two_way);
            }
        }

        let pointer = ui.ctx().pointer_latest_pos().filter(|_| response.contains_pointer());
        let under = pointer.and_then(|at| self.end_at(at));
        if response.drag_started_by(egui::PointerButton::Primary) && !is_panning {
            self.dragged_from =
                ui.input(|input| input.pointer.press_origin()).and_then(|at| self.end_at(at));
        }
        match self.dragged_from.as_ref().and_then(|from| self.rect_of(from)).zip(pointer) {
            Some((from, to)) => paint_link(&painter, from.center(), to, true),
            None if !is_panning => {
                self.viewport.centre -= response.drag_delta() / self.viewport.zoom
            }
            None => {}
        }
        if let Some(rect) = under.as_ref().and_then(|end| self.rect_of(end)) {
            painter.rect_stroke(rect, 0, Stroke::new(1.5, on_map::CURSOR), StrokeKind::Outside);
        }
        match (self.dragged_from.take_if(|_| !response.dragged()), under) {
            (Some(from), Some(to)) if from != to => {
                _ = desk
                    .edit("Link maps", |project| link(project, [(&from.0, from.1), (&to.0, to.1)]))
            }
            (_, Some((name, _))) if response.double_clicked() => {
                desk.go(Site::Definition(Kind::Map, name))
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn teleports_that_land_beside_each_other_are_one_link_and_a_trapdoor_is_another() {
        let end = |map: &str, x, y| (Name::from(map), Point::new(x, y));
        let trapdoor = [end("house", 1, 1), end("village", 20, 20)];
        let teleports = [
            [end("village", 8, 8), end("house", 4, 6)],
            trapdoor.clone(),
            [end("house", 4, 7), end("village", 8, 9)],
        ];
        let door = Link { ends: [end("village", 8, 8), end("house", 4, 7)], is_two_way: true };
        assert_eq!(pair_up(teleports.iter()), [door, Link { ends: trapdoor, is_two_way: false }]);
    }
}
