//! The table of sprites, and the editor of each.

mod clips;
mod layout;

use std::time::Duration;

use egui::{Color32, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use tilesaga_player::canvas::Batch;
use tilesaga_project::{Area, Facing, Keyword, Kind, Name, Point, Project, Sprite, Table};
use tilesaga_scene::sprite_quad;

pub use self::clips::sheet_panel;
pub use self::layout::Layout;
use super::MapSize;
use super::sheet::Heading::{self, Number, Text};
use super::sheet::Record;
use crate::desk::Desk;
use crate::theme::colours;
use crate::widgets::{Picker, form, icon_button, joined, reference};

fn image_size(desk: &Desk<'_>, sprite: &Sprite) -> Option<Point> {
    desk.art.picture(&sprite.image).map(|picture| picture.area().end)
}

/// A button that shows a sprite standing.
fn thumbnail(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    sprite: &Sprite,
    name: &str,
    is_on: bool,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(40.0, 40.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on, name));
    let fill = ui.style().interact(&response).weak_bg_fill;
    let rim = Stroke::new(if is_on { 2.0 } else { 0.0 }, colours(ui).accent);
    ui.painter().rect(rect, 5, fill, rim, StrokeKind::Inside);
    Batch::new(ui.painter(), desk.textures).add_portrait(desk.art, sprite, rect.shrink(2.0));
    response.on_hover_text(name)
}

/// Cuts a sprite's image by one of the common layouts. Tells whether one was chosen.
pub fn layout_field(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &mut Sprite) -> bool {
    let Some(size) = image_size(desk, sprite) else { return false };
    let current = Layout::of(sprite, size);
    let picker = Picker::new("Layout", current.map_or("Its own", Layout::label));
    let labels = || Layout::OFFERED.map(|layout| layout.label().into()).into();
    let picked = form::row(ui, "Layout", |ui| picker.show(ui, labels));
    let mut chosen =
        Layout::OFFERED.into_iter().find(|layout| picked.as_deref() == Some(layout.label()));
    if let Some(Layout::OfEight(current)) = current {
        for (label, indexes) in [("Character", 0..4), ("", 4..8)] {
            form::row(ui, label, |ui| {
                for index in indexes {
                    let (layout, name) =
                        (Layout::OfEight(index), format!("Character {}", index + 1));
                    if thumbnail(ui, desk, &layout.cut(sprite, size), &name, index == current)
                        .clicked()
                    {
                        chosen = Some(layout);
                    }
                }
            });
        }
    }
    if let Some(layout) = chosen {
        *sprite = layout.cut(sprite, size);
    }
    chosen.is_some()
}

/// Plays a pose in each facing, standing on a tile.
pub fn preview(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite, pose: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 112.0), Sense::hover());
    let (painter, now) = (ui.painter_at(rect), ui.input(|input| input.time * 1000.0) as u64);
    painter.rect_filled(rect, 5, colours(ui).canvas);
    let has_facings = sprite.clips.iter().any(|clip| clip.facing.is_some());
    let facings = if has_facings { Facing::ALL } else { &Facing::ALL[..1] };
    let tile = egui::Vec2::from(MapSize::usual(&desk.project()).tile.map(f32::from));
    let frame = vec2(sprite.frame_width.into(), sprite.frame_height.into()).max(tile);
    let width = rect.width() / facings.len() as f32;
    let scale = (vec2(width - 4.0, rect.height() - 16.0) / frame).min_elem();
    let scale = if scale > 1.0 { scale.floor() } else { scale };
    for (index, &facing) in facings.iter().enumerate() {
        let feet = egui::pos2(
            rect.left() + (index as f32 + 0.5) * width,
            rect.center().y + frame.y * scale / 2.0,
        );
        let ground = Rect::from_center_size(feet - vec2(0.0, tile.y * scale / 2.0), tile * scale);
        painter.rect(
            ground,
            0,
            colours(ui).control,
            Stroke::new(1.0, colours(ui).line),
            StrokeKind::Inside,
        );
        if let Some((quad, change)) = sprite_quad(desk.art, sprite, pose, facing, now) {
            Batch::new(&painter, desk.textures).add(quad, feet, scale, Color32::WHITE);
            change
                .into_iter()
                .for_each(|wait| ui.ctx().request_repaint_after(Duration::from_millis(wait)));
        }
    }
}

fn anchor(ui: &mut Ui, sprite: &mut Sprite) {
    let (width, height) = (i32::from(sprite.frame_width), i32::from(sprite.frame_height));
    let before = sprite.anchor.unwrap_or(Point::new(width / 2, height));
    let mut anchor = before;
    ui.horizontal(|ui| {
        form::point(
            ui,
            "Anchor",
            &mut anchor,
            Area::around(Point::default(), 2 * width.max(height)),
        );
        ui.weak("the pixel at its feet");
        if sprite.anchor.is_some() && icon_button(ui, Icon::RotateCcw, "Reset the anchor").clicked()
        {
            sprite.anchor = None;
        }
    });
    if anchor != before {
        sprite.anchor = Some(anchor);
    }
}

impl Record for Sprite {
    const PURPOSE: &str =
        "A sprite shows a creature, item or object. Drop a sheet on the window to make one.";
    const HEADINGS: &[Heading] = &[Text("Image"), Number("Width"), Number("Height"), Text("Poses")];

    fn table(project: &mut Project) -> &mut Table<Self> {
        &mut project.sprites
    }

    fn cells(&self, _: &Project, _: &Name) -> Vec<String> {
        let [width, height] = [self.frame_width, self.frame_height].map(|side| side.to_string());
        vec![self.image.to_string(), width, height, joined(&clips::poses(self))]
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name) {
        reference::required(ui, desk, "Image", Kind::Image, &mut self.image);
        if layout_field(ui, desk, self) {
            clips::forget_choice(ui, name);
        }
        form::size(
            ui,
            "Frame",
            [&mut self.frame_width, &mut self.frame_height],
            1..=4096,
            "pixels",
        );
        anchor(ui, self);
        clips::form(ui, desk, name, self);
    }
}
