//! Draws objects on the canvas: their sprites, or else a marker.

use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use lucide_icons::Icon;
use tilesaga_player::canvas::{Batch, Camera};
use tilesaga_player::fonts;
use tilesaga_project::{
    Area, Map, Name, Object, ObjectKind, ObjectState, Project, STAND, Site, Sprite,
};
use tilesaga_scene::sprite_quad;
use tilesaga_sim::{Memory, Story};

use super::cast::{Cast, Expansion};
use super::kinds::kind_symbol;
use crate::desk::Desk;
use crate::map::editor::Bench;
use crate::map::kit::Tool;
use crate::theme::{colours, icon_font, on_map};

/// With more objects than this in view, each is only a dot.
const MOST_MARKERS: usize = 300;

/// How much shows of an object that is absent.
const FAINT: f32 = 0.4;

fn sprite_of<'p>(project: &'p Project, state: &ObjectState) -> Option<&'p Sprite> {
    project.sprites.get(
        state
            .sprite
            .as_ref()
            .or_else(|| project.creatures.get(state.creature.as_ref()?)?.sprite.as_ref())?,
    )
}

/// Paints a map's objects as they are in a new game.
pub fn paint_sprites(painter: &Painter, desk: &mut Desk<'_>, map: &Map, camera: Camera) {
    let (memory, project) = (egui::Id::unique("expansion").with(&map.id), desk.project());
    let objects = painter
        .ctx()
        .data_mut(|data| data.get_temp_mut_or_default::<Expansion>(memory).of(&project, map));
    let story = Story::new(desk.schema(), Memory::default());
    paint_cast(painter, desk, &Cast { objects, story }, camera);
}

pub fn paint_cast(painter: &Painter, desk: &mut Desk<'_>, cast: &Cast<'_>, camera: Camera) {
    let project = desk.project();
    let visible = if camera.tile_size().x < 6.0 {
        Area::default()
    } else {
        camera.visible(painter.clip_rect()).grown(4)
    };
    let mut figures = cast.around(visible);
    // A crate covers the plate that it stands on.
    figures.sort_by_key(|figure| (figure.position.y, figure.state().map(|state| state.solid)));
    let mut batch = Batch::new(painter, desk.textures);
    for figure in figures {
        let Some(state) = figure.state() else { continue };
        if let Some((quad, _)) = sprite_of(&project, state)
            .and_then(|sprite| sprite_quad(desk.art, sprite, STAND, state.facing, 0))
        {
            let tint = Color32::WHITE.gamma_multiply(if figure.is_absent() { FAINT } else { 1.0 });
            batch.add(quad, camera.tile_rect(figure.position).center_bottom(), camera.scale, tint);
        }
    }
}

fn marker(painter: &Painter, rect: Rect, symbol: Icon, colour: Color32) {
    let side = (rect.width() * 0.7).clamp(6.0, 26.0).round();
    painter.rect(
        Rect::from_center_size(rect.center(), vec2(side, side)),
        side / 4.0,
        colour,
        Stroke::new(1.0, on_map::CURSOR),
        StrokeKind::Outside,
    );
    if side >= 12.0 {
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            symbol.unicode(),
            icon_font((side * 0.7).round()),
            on_map::CURSOR,
        );
    }
}

fn name_tag(painter: &Painter, rect: Rect, name: &str) {
    let galley = painter.layout_no_wrap(name.into(), fonts::regular(11.5), on_map::CURSOR);
    let place =
        Align2::CENTER_BOTTOM.anchor_size(rect.center_top() - vec2(0.0, 5.0), galley.size());
    painter.rect_filled(place.expand2(vec2(4.0, 1.5)), 4, on_map::LABEL);
    painter.galley(place.min, galley, on_map::CURSOR);
}

fn paint_route(painter: &Painter, camera: Camera, route: &Object, is_selected: bool) {
    let points: Vec<_> = std::iter::once(&route.position)
        .chain(&route.stops)
        .map(|stop| camera.tile_rect(*stop).center())
        .collect();
    let colour = on_map::CURSOR.gamma_multiply(if is_selected { 1.0 } else { 0.5 });
    painter.extend(points[1..].iter().map(|stop| Shape::circle_filled(*stop, 4.0, colour)));
    painter.add(Shape::closed_line(points, Stroke::new(2.0, colour)));
}

pub fn paint_markers(
    ui: &Ui,
    painter: &Painter,
    bench: &Bench<'_, '_>,
    cast: &Cast<'_>,
    camera: Camera,
    selected: Option<&Name>,
) {
    let project = bench.desk.project();
    let (visible, is_editing) =
        (camera.visible(painter.clip_rect()).grown(1), bench.kit.tool == Tool::Objects);
    let shown = cast.around(visible);
    let hovered = ui
        .ctx()
        .pointer_hover_pos()
        .filter(|at| painter.clip_rect().contains(*at))
        .map(|at| camera.tile_at(at));
    let mut dots = egui::Mesh::default();
    for figure in &shown {
        let (name, object) = (figure.name, figure.object);
        let (rect, is_selected) = (camera.tile_rect(figure.position), selected == Some(name));
        if shown.len() > MOST_MARKERS && !is_selected {
            dots.add_colored_rect(
                Rect::from_center_size(rect.center(), vec2(4.0, 4.0)),
                on_map::MARKER,
            );
            continue;
        }
        if !object.stops.is_empty() && is_editing {
            paint_route(painter, camera, object, is_selected);
        }
        let is_start = project
            .settings
            .start
            .as_ref()
            .is_some_and(|start| start.map == *bench.name && start.place == *name);
        let has_sprite = figure.state().is_some_and(|state| sprite_of(&project, state).is_some())
            && rect.width() >= 6.0;
        let colour =
            if object.kind == ObjectKind::Teleport { on_map::TELEPORT } else { on_map::MARKER };
        if is_start {
            marker(painter, rect, Icon::Flag, on_map::START);
        } else if !has_sprite {
            marker(
                painter,
                if is_editing { rect } else { rect.scale_from_center(0.7) },
                kind_symbol(object.kind),
                colour.gamma_multiply(if figure.is_absent() { FAINT } else { 1.0 }),
            );
        }
        if let Some(finding) = bench
            .desk
            .checked
            .at(&Site::Object { map: bench.name.clone(), object: name.clone() })
            .next()
        {
            painter.circle(
                rect.right_top(),
                5.0,
                colours(ui).of_severity(finding.severity()),
                Stroke::new(1.5, on_map::LABEL),
            );
        }
        if is_selected {
            painter.rect_stroke(rect, 2, Stroke::new(2.5, on_map::SELECTION), StrokeKind::Outside);
            if figure.position != object.position {
                let (home, stroke) =
                    (camera.tile_rect(object.position), Stroke::new(1.5, on_map::SELECTION));
                painter.rect_stroke(home, 2, stroke, StrokeKind::Inside);
                painter.line_segment([home.center(), rect.center()], stroke);
            }
            let reach = object
                .sound
                .as_ref()
                .map(|sound| camera.rect(Area::around(figure.position, sound.reach.into())));
            painter.extend(reach.map(|reach| {
                Shape::rect_stroke(
                    reach,
                    0,
                    Stroke::new(1.5, on_map::SELECTION),
                    StrokeKind::Inside,
                )
            }));
        }
    }
    painter.add(dots);
    for figure in shown {
        if selected == Some(figure.name) || hovered == Some(figure.position) {
            name_tag(painter, camera.tile_rect(figure.position), figure.name);
        }
    }
    if let Some((_, tile)) =
        bench.kit.link_from.as_ref().filter(|(map, _)| map == bench.name && is_editing)
    {
        marker(painter, camera.tile_rect(*tile), Icon::Link, on_map::TELEPORT);
    }
}
