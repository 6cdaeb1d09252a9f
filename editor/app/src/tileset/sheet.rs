//! The tiles, with what they say drawn over them.

use egui::{Align2, Rect, Ui, vec2};
use lucide_icons::Icon;
use tilesaga_project::{
    Area, Autotile, AutotileKind, Direction, Frame, Keyword, Point, Project, Spot, TileInfo,
    Tileset,
};

use super::{Mode, TilesetEditor};
use crate::desk::Desk;
use crate::map::ShownSheet;
use crate::theme::{icon_font, on_map, terrain_colour};

fn paint_meaning(sheet: &ShownSheet<'_>, project: &Project, info: &TileInfo, rect: Rect) {
    let size = (rect.size().min_elem() * 0.3).clamp(8.0, 14.0).round();
    if let Some(terrain) = info.terrain.as_ref().and_then(|name| project.terrains.get(name)) {
        sheet.painter.circle(
            rect.left_bottom() + vec2(0.6, -0.6) * size,
            size * 0.36,
            terrain_colour(terrain),
            (1.0, on_map::LABEL),
        );
    }
    let solid = info.solid.map(|solid| {
        if solid { (Icon::X, on_map::SOLID) } else { (Icon::Footprints, on_map::OPEN) }
    });
    let opaque = info.opaque.filter(|opaque| *opaque).map(|_| (Icon::EyeOff, on_map::CURSOR));
    let moving = (!info.animation.is_empty()).then_some((Icon::Film, on_map::ROAD));
    for (mark, corner) in
        [(solid, Align2::RIGHT_BOTTOM), (opaque, Align2::RIGHT_TOP), (moving, Align2::LEFT_TOP)]
    {
        let Some((symbol, colour)) = mark else { continue };
        let place = corner.align_size_within_rect(vec2(size, size), rect.shrink(1.0));
        sheet.painter.rect_filled(place, 3, on_map::LABEL);
        sheet.painter.text(
            place.center(),
            Align2::CENTER_CENTER,
            symbol.unicode(),
            icon_font(size - 2.0),
            colour,
        );
    }
}

/// The part of a tile that stands for a side or a corner or, with neither, for the tile itself.
fn part(kind: AutotileKind, rect: Rect, direction: Option<Direction>) -> Rect {
    let Point { x, y } = direction.map(Direction::offset).unwrap_or_default();
    let (step, size) = if kind == AutotileKind::Corners && direction.is_some() {
        (0.25, 0.5)
    } else {
        (1.0 / 3.0, 1.0 / 3.0)
    };
    Rect::from_center_size(
        rect.center() + vec2(x as f32, y as f32) * rect.size() * step,
        rect.size() * size,
    )
}

fn parts(kind: AutotileKind) -> impl Iterator<Item = Option<Direction>> {
    let directions = Direction::ALL
        .iter()
        .copied()
        .filter(move |direction| kind.bits() & direction.bit() != 0)
        .map(Some);
    directions.chain((kind != AutotileKind::Corners).then_some(None))
}

impl TilesetEditor {
    /// A stroke sets what the part that it begins on lacks, or clears what that has.
    fn mark(&mut self, sheet: &ShownSheet<'_>, autotile: &mut Autotile) -> Option<()> {
        let at = sheet.response.interact_pointer_pos()?;
        let tile = Some(sheet.camera.tile_at(at)).filter(|tile| sheet.extent.contains(*tile))?;
        let (spot, rect) = (Spot::at(tile)?, sheet.camera.tile_rect(tile));
        let direction = parts(autotile.kind)
            .find(|direction| part(autotile.kind, rect, *direction).contains(at))?;
        let (mask, bit) = (autotile.masks.get(&spot).copied(), direction.map_or(0, Direction::bit));
        match (*self.is_adding.get_or_insert(mask.is_none_or(|mask| mask & bit != bit)), mask) {
            (true, _) => autotile.masks.insert(spot, mask.unwrap_or(0) | bit),
            (false, Some(mask))
                if direction.is_some()
                    && (mask != bit || autotile.kind != AutotileKind::Corners) =>
            {
                autotile.masks.insert(spot, mask & !bit)
            }
            (false, _) => _ = autotile.masks.remove(&spot),
        }
        Some(())
    }

    fn autotile_marks(&mut self, sheet: &ShownSheet<'_>, autotile: &mut Autotile) {
        match sheet.dragged {
            Some(_) => _ = self.mark(sheet, autotile),
            None => self.is_adding = None,
        }
        for (spot, mask) in autotile.masks.iter() {
            for direction in parts(autotile.kind)
                .filter(|direction| direction.is_none_or(|direction| **mask & direction.bit() != 0))
            {
                sheet.painter.rect_filled(
                    part(autotile.kind, sheet.camera.tile_rect(spot.point()), direction),
                    0,
                    on_map::DENSITY.gamma_multiply(0.5),
                );
            }
        }
    }

    pub(super) fn sheet(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, tileset: &mut Tileset) {
        let (mut view, shown) = (std::mem::take(&mut self.sheet), tileset.clone());
        view.ui(ui, desk, &shown, |desk, sheet| {
            if self.mode == Mode::Autotile {
                return self
                    .autotile
                    .clone()
                    .and_then(|name| tileset.autotiles.get_mut(&name))
                    .into_iter()
                    .for_each(|autotile| self.autotile_marks(sheet, autotile));
            }
            let (project, visible) =
                (desk.project(), sheet.camera.visible(sheet.painter.clip_rect()));
            for (spot, info) in
                shown.tiles.iter().filter(|(spot, _)| visible.contains(spot.point()))
            {
                paint_meaning(sheet, &project, info, sheet.camera.tile_rect(spot.point()));
            }
            let is_released = sheet.response.clicked() || sheet.response.drag_stopped();
            match (sheet.dragged, self.first_selected()) {
                (Some(dragged), _) if self.mode == Mode::Select => self.selected = Some(dragged),
                (Some(dragged), None) if is_released => {
                    self.selected = Some(Area::around(dragged.min, 0))
                }
                (Some(dragged), Some(animated)) if is_released => {
                    let frames = dragged
                        .points()
                        .filter_map(Spot::at)
                        .map(|tile| Frame { tile, ..Frame::default() });
                    tileset.change_tile(animated, |info| info.animation.extend(frames));
                }
                _ => {}
            }
            self.selected.into_iter().for_each(|area| sheet.outline(area));
        });
        self.sheet = view;
    }
}
