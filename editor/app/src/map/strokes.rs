//! The tools that paint: brush, bucket, shape and eraser.

use std::sync::Arc;

use egui::{Color32, Mesh, Painter, PointerButton, Stroke, StrokeKind};
use tilesaga_player::canvas::{Batch, Camera};
use tilesaga_project::map::{Mark, Region, Road};
use tilesaga_project::{Area, Map, Point};
use tilesaga_scene::{Look, Quad};
use tilesaga_sim::{Ground, LayerSet};

use super::MapEditor;
use super::editor::{Bench, Gesture, Pointer};
use super::kit::{Kit, Pot, Tool};
use super::paint::Stamp;
use crate::theme::on_map;

/// Past this many tiles, a preview is only an outline.
const MOST_PREVIEWED: usize = 1500;

/// On a map of more tiles than this, finding what the bucket would fill takes too long for a frame.
const MOST_FLOODED: usize = 512 * 512;

/// What the bucket would fill.
pub(super) struct FillPreview {
    /// The revision, layer, ink, Shift key and selection that it was found for.
    setting: (u64, usize, Pot, bool, Option<Arc<Region>>),
    region: Region,
}

/// The tiles that the brush covers when it is on a tile.
fn footprint(kit: &Kit, tile: Point) -> Area {
    let size = if kit.is_stamping() && !kit.stamp.is_empty() {
        kit.stamp.area().end
    } else {
        Point::new(kit.size, kit.size)
    };
    Area::sized(tile - Point::new((size.x - 1) / 2, (size.y - 1) / 2), size.x, size.y)
}

/// The tiles that the brush covers along a line.
fn trail(kit: &Kit, anchor: Point, from: Point, to: Point) -> Region {
    let mut tiles: Vec<Point> = Vec::new();
    for tile in from.line_to(to) {
        // Fences, paths and roads join by their sides, so they cannot step diagonally.
        let elbow = tiles
            .last()
            .filter(|_| matches!(kit.pot, Pot::Autotiles | Pot::Roads) && kit.tool == Tool::Brush)
            .map(|last| Point::new(tile.x, last.y));
        tiles.extend(elbow.into_iter().chain([tile]));
    }
    let shape = footprint(kit, anchor);
    if kit.is_stamping() {
        // Copies of a stamp sit side by side from where the stroke began, and never smear over each other.
        let snap = |along: i32, start: i32, first: i32, size: i32| {
            start + (along - first).div_euclid(size) * size
        };
        tiles.iter_mut().for_each(|tile| {
            *tile = Point::new(
                snap(tile.x, anchor.x, shape.min.x, shape.width()),
                snap(tile.y, anchor.y, shape.min.y, shape.height()),
            )
        });
        tiles.dedup();
    }
    let mut pieces: Vec<_> =
        tiles.into_iter().map(|tile| Region::rectangle(shape.moved(tile - anchor))).collect();
    while pieces.len() > 1 {
        pieces = pieces.chunks(2).map(|pair| pair[0].union(&pair[pair.len() - 1])).collect();
    }
    pieces.pop().unwrap_or_default()
}

fn dragged_area(from: Point, pointer: &Pointer) -> Area {
    let Point { x, y } = pointer.tile - from;
    let side = x.abs().max(y.abs());
    let signed = |along: i32| if along < 0 { -side } else { side };
    Area::spanning(
        from,
        if pointer.modifiers.shift {
            from + Point::new(signed(x), signed(y))
        } else {
            pointer.tile
        },
    )
}

fn shape(kit: &Kit, area: Area) -> Region {
    if kit.is_ellipse { Region::ellipse(area) } else { Region::rectangle(area) }
}

impl MapEditor {
    /// Paints or erases the part of a region that is in the map and in the selection.
    fn apply(&self, bench: &mut Bench<'_, '_>, region: Region, anchor: Point) {
        let bounds = region.bounds().within(bench.map.area());
        let region = if bounds == region.bounds() {
            region
        } else {
            region.intersection(&Region::rectangle(bounds))
        };
        let limited = self.selection.as_ref().map(|selection| region.intersection(selection));
        if !region.is_empty() && limited.as_ref().is_some_and(Region::is_empty) {
            return bench.desk.notice("That is outside the selection. Escape selects none.");
        }
        let (region, ink) = (limited.unwrap_or(region), bench.kit.ink());
        match bench.kit.tool {
            _ if region.is_empty() => {}
            Tool::Eraser => {
                bench.edit("Erase", |project, map| ink.erase(project, map, self.layer, &region))
            }
            _ => bench
                .edit("Paint", |project, map| ink.paint(project, map, self.layer, &region, anchor)),
        }
    }

    /// Where a stroke that begins now starts from.
    fn stroke_start(&self, pointer: &Pointer) -> Point {
        self.last_tile.filter(|_| pointer.modifiers.shift).unwrap_or(pointer.tile)
    }

    /// The tiles that the bucket would fill.
    fn flooded(&self, bench: &Bench<'_, '_>, pointer: &Pointer) -> Region {
        match &self.selection {
            _ if !bench.map.area().contains(pointer.tile) => Region::default(),
            Some(selection) if pointer.modifiers.shift => (**selection).clone(),
            selection => {
                let alike = bench.kit.ink().alike(
                    &bench.desk.project(),
                    &bench.map,
                    self.layer,
                    pointer.tile,
                );
                let alike = selection
                    .as_ref()
                    .filter(|selection| selection.contains(pointer.tile))
                    .map(|selection| alike.intersection(selection))
                    .unwrap_or(alike);
                alike.connected_to([pointer.tile])
            }
        }
    }

    fn fill(&self, bench: &mut Bench<'_, '_>, pointer: &Pointer) {
        let region = self.flooded(bench, pointer);
        let anchor = region.bounds().min;
        self.apply(bench, region, anchor);
    }

    /// As [`Self::flooded`], but found again only when something has changed.
    fn preview_fill(&mut self, bench: &Bench<'_, '_>, pointer: &Pointer) -> Region {
        let setting = (
            bench.desk.revision(),
            self.layer,
            bench.kit.pot,
            pointer.modifiers.shift,
            self.selection.clone(),
        );
        let kept = self
            .fill_preview
            .take()
            .filter(|kept| kept.setting == setting && kept.region.contains(pointer.tile));
        let preview =
            kept.unwrap_or_else(|| FillPreview { setting, region: self.flooded(bench, pointer) });
        self.fill_preview.insert(preview).region.clone()
    }

    pub(super) fn use_paint_tool(&mut self, bench: &mut Bench<'_, '_>, pointer: &Pointer) {
        let tile = pointer.tile;
        match (pointer.pressed, bench.kit.tool) {
            (Some(PointerButton::Secondary), _) => {
                self.gesture = Some(Gesture::Pick { from: tile })
            }
            (Some(_), Tool::Bucket) => self.fill(bench, pointer),
            (Some(_), Tool::Shape) => self.gesture = Some(Gesture::Shape { from: tile }),
            (Some(_), _) => {
                self.gesture = Some(Gesture::Stroke {
                    anchor: self.stroke_start(pointer),
                    last: self.stroke_start(pointer),
                })
            }
            (None, _) => {}
        }
        match self.gesture {
            Some(Gesture::Stroke { anchor, last }) if last != tile || pointer.pressed.is_some() => {
                self.apply(
                    bench,
                    trail(bench.kit, anchor, last, tile),
                    footprint(bench.kit, anchor).min,
                );
                (self.gesture, self.last_tile) =
                    (Some(Gesture::Stroke { anchor, last: tile }), Some(tile));
            }
            Some(Gesture::Shape { from }) if pointer.is_released => {
                let area = dragged_area(from, pointer);
                self.apply(bench, shape(bench.kit, area), area.min);
            }
            Some(Gesture::Pick { from }) if pointer.is_released => {
                match Area::spanning(from, tile).within(bench.map.area()) {
                    area if area.is_empty() => {}
                    area if bench.kit.tool == Tool::Eraser => {
                        self.apply(bench, Region::rectangle(area), area.min)
                    }
                    area => self.pick(bench, area),
                }
            }
            _ => {}
        }
    }

    /// Loads the brush with what is on the map.
    fn pick(&mut self, bench: &mut Bench<'_, '_>, area: Area) {
        let (project, map, kit) = (bench.desk.project(), &bench.map, &mut *bench.kit);
        let autotile =
            map.tile(self.layer, area.min).filter(|_| area.count() == 1).and_then(|tile| {
                let mut autotiles = project.tilesets.get(&tile.tileset)?.autotiles.iter();
                autotiles
                    .find(|(_, autotile)| autotile.masks.contains(&tile.spot))
                    .map(|(name, _)| (tile.tileset.clone(), name.clone()))
            });
        match (kit.pot, autotile) {
            (Pot::Terrain, _) => {
                let ground = Ground::new(&project, map.clone(), LayerSet::ALL);
                kit.terrain = ground.terrain_name(ground.at(area.min).terrain).cloned();
            }
            (Pot::Collision, _) => kit.collision = map.collision.get(area.min),
            (Pot::Roads, _) => {
                kit.road = if map.roads.get(area.min) == Road::Escape {
                    Road::Escape
                } else {
                    Road::Junction
                }
            }
            (Pot::Density, _) => kit.density = map.density.get(area.min).number(),
            (Pot::Autotiles, Some(autotile)) => kit.autotile = autotile,
            (Pot::Tiles | Pot::Autotiles, _) => match Stamp::from_map(
                map,
                &self.picked_layers(map, kit),
                &Region::rectangle(area),
            ) {
                stamp if stamp.is_empty() => bench.desk.notice(
                    "This layer has no tiles there. Choose another, or press A to pick from all.",
                ),
                stamp => kit.load(Arc::new(stamp)),
            },
        }
    }

    /// The rectangle that is being dragged out.
    pub(super) fn spanned(&self, map: &Map, pointer: &Pointer) -> Option<Area> {
        match *self.gesture.as_ref()? {
            Gesture::Shape { from } => Some(dragged_area(from, pointer)),
            Gesture::Pick { from } | Gesture::Select { from, .. } => {
                Some(Area::spanning(from, pointer.tile).within(map.area()))
            }
            _ => None,
        }
    }

    /// Shows what the tool would do.
    pub(super) fn paint_cursor(
        &mut self,
        painter: &Painter,
        bench: &mut Bench<'_, '_>,
        camera: Camera,
        pointer: &Pointer,
    ) {
        let (kit, tile) = (&*bench.kit, pointer.tile);
        let start = self.stroke_start(pointer);
        let region = match &self.gesture {
            Some(Gesture::Shape { from }) => shape(kit, dragged_area(*from, pointer)),
            Some(Gesture::Pick { .. } | Gesture::Select { .. }) => {
                Region::rectangle(self.spanned(&bench.map, pointer).unwrap_or_default())
            }
            Some(Gesture::Move { from, stamp }) => {
                let target = self
                    .selection
                    .as_ref()
                    .map(|selection| selection.bounds().moved(tile - *from))
                    .unwrap_or_default();
                paint_stamp(painter, bench.desk, camera, stamp, target, target.min);
                Region::rectangle(target)
            }
            Some(Gesture::Stroke { anchor, .. }) => trail(kit, *anchor, tile, tile),
            Some(Gesture::Object(_)) => return,
            None if matches!(kit.tool, Tool::Brush | Tool::Eraser) => {
                trail(kit, start, start, tile)
            }
            None if kit.tool == Tool::Bucket && bench.map.area().count() <= MOST_FLOODED => {
                self.preview_fill(bench, pointer)
            }
            None => Region::rectangle(Area::around(tile, 0)),
        };
        let visible = camera.visible(painter.clip_rect()).within(region.bounds());
        let is_filling = matches!(
            (kit.tool, &self.gesture),
            (Tool::Bucket, None) | (Tool::Shape, Some(Gesture::Shape { .. }))
        );
        let is_tiling = is_filling && kit.pot == Pot::Tiles && !kit.is_random;
        let shows_stamp = (is_tiling || (kit.is_stamping() && self.gesture.is_none()))
            && region.count() <= MOST_PREVIEWED;
        let anchor = if is_filling { region.bounds().min } else { footprint(kit, start).min };
        let (mut mesh, stride) = (Mesh::default(), (2.0 / camera.tile_size().y).ceil() as i32);
        for y in (visible.min.y..visible.end.y).step_by(stride.max(1) as usize) {
            for run in region
                .runs(y)
                .iter()
                .map(|run| Area::sized(Point::new(run.start, y), run.len() as i32, stride))
            {
                if shows_stamp {
                    paint_stamp(painter, bench.desk, camera, &kit.stamp, run, anchor);
                }
                let colour =
                    if kit.tool == Tool::Eraser { on_map::SOLID } else { on_map::SELECTION };
                mesh.add_colored_rect(
                    camera.rect(run),
                    colour.gamma_multiply(if shows_stamp || kit.tool == Tool::Objects {
                        0.1
                    } else {
                        0.35
                    }),
                );
            }
        }
        painter.add(mesh);
        if start == tile || self.gesture.is_some() {
            let outline = if kit.tool == Tool::Bucket && self.gesture.is_none() {
                Area::around(tile, 0)
            } else {
                region.bounds()
            };
            painter.rect_stroke(
                camera.rect(outline),
                0,
                Stroke::new(1.5, on_map::CURSOR),
                StrokeKind::Outside,
            );
        }
    }
}

/// A see-through copy of what a stamp would put in an area.
fn paint_stamp(
    painter: &Painter,
    desk: &mut crate::desk::Desk<'_>,
    camera: Camera,
    stamp: &Stamp,
    area: Area,
    anchor: Point,
) {
    let (project, size, area) =
        (desk.project(), stamp.area().end, area.within(camera.visible(painter.clip_rect())));
    let mut batch = Batch::new(painter, desk.textures);
    for at in area.points().filter(|_| area.count() <= MOST_PREVIEWED && !stamp.is_empty()) {
        for tile in stamp.tiles_at(Point::new(
            (at.x - anchor.x).rem_euclid(size.x),
            (at.y - anchor.y).rem_euclid(size.y),
        )) {
            if let Some((source, _)) = Look::of(&project, desk.art, &tile).at(0) {
                let foot =
                    Point::new(at.x * camera.cell.x as i32, (at.y + 1) * camera.cell.y as i32);
                let quad = Quad::standing(source, tile.flip, foot);
                batch.add(quad, camera.origin, camera.scale, Color32::WHITE.gamma_multiply(0.8));
            }
        }
    }
}
