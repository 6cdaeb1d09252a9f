//! A sprite's clips: choosing one in the form, and filling it from the sheet.

use egui::{Align2, Id, Panel, PointerButton, Role, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use tilesaga_player::fonts;
use tilesaga_project::{Area, Clip, Facing, Keyword, Name, STAND, Spot, Sprite, Tileset, WALK};

use super::{preview, thumbnail};
use crate::desk::Desk;
use crate::map::{SheetView, ShownSheet};
use crate::theme::{self, on_map};
use crate::widgets::{Picker, button, form, hint, icon_button, section};

/// The form shows no more of a clip's frames than this.
const MOST_SHOWN: usize = 64;

/// The clip that is being worked on. It need not exist yet.
#[derive(Clone, PartialEq)]
struct Chosen {
    pose: Name,
    facing: Option<Facing>,
}

impl Chosen {
    fn memory(name: &Name) -> Id {
        Id::unique(("chosen clip", name))
    }

    fn recall(ui: &Ui, name: &Name, sprite: &Sprite) -> Self {
        let usual = || Self::nearest(sprite, WALK, Facing::Down);
        ui.data(|data| data.get_temp(Self::memory(name))).unwrap_or_else(usual)
    }

    fn nearest(sprite: &Sprite, pose: &str, facing: Facing) -> Self {
        let clip = sprite.clip(pose, facing);
        Self {
            pose: clip.map_or(STAND.into(), |clip| clip.pose.clone()),
            facing: clip.and_then(|clip| clip.facing),
        }
    }

    fn is(&self, clip: &Clip) -> bool {
        clip.pose == self.pose && clip.facing == self.facing
    }

    fn frames(&self, sprite: &Sprite) -> Vec<Spot> {
        let clip = sprite.clips.iter().find(|clip| self.is(clip));
        clip.map(|clip| clip.frames.clone()).unwrap_or_default()
    }

    /// A clip comes with its first frame, and goes with its last.
    fn set_frames(&self, sprite: &mut Sprite, frames: Vec<Spot>) {
        match sprite.clips.iter().position(|clip| self.is(clip)) {
            _ if frames.is_empty() => sprite.clips.retain(|clip| !self.is(clip)),
            Some(index) => sprite.clips[index].frames = frames,
            None => {
                let sibling = sprite.clips.iter().find(|clip| clip.pose == self.pose);
                let milliseconds = sibling.unwrap_or(&Clip::default()).milliseconds;
                let Self { pose, facing } = self.clone();
                // Of clips that fit equally the first is shown, so one for any facing stays behind the rest.
                let general =
                    sprite.clips.iter().position(|clip| clip.pose == pose && clip.facing.is_none());
                let clip = Clip { pose, facing, frames, milliseconds, ..Clip::default() };
                sprite.clips.insert(general.unwrap_or(sprite.clips.len()), clip);
            }
        }
    }
}

/// After a sprite has been cut anew, the clip that was chosen may be gone.
pub fn forget_choice(ui: &Ui, name: &Name) {
    ui.data_mut(|data| data.remove::<Chosen>(Chosen::memory(name)));
}

pub fn poses(sprite: &Sprite) -> Vec<Name> {
    let mut poses = Vec::new();
    for clip in &sprite.clips {
        if !poses.contains(&clip.pose) {
            poses.push(clip.pose.clone());
        }
    }
    poses
}

fn choose(ui: &mut Ui, sprite: &Sprite, chosen: &mut Chosen) {
    let offered = || {
        let own = poses(sprite);
        let usual =
            [STAND, WALK, "dead"].map(Name::from).into_iter().filter(|pose| !own.contains(pose));
        own.iter().cloned().chain(usual).collect()
    };
    let picker = Picker::new("Pose", &chosen.pose).or_new(true);
    if let Some(pose) = form::row(ui, "Pose", |ui| picker.show(ui, offered)) {
        let nearest = Chosen::nearest(sprite, &pose, chosen.facing.unwrap_or_default());
        *chosen = if nearest.pose == pose { nearest } else { Chosen { pose, facing: None } };
    }
    form::row(ui, "Facing", |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for facing in Facing::ALL.iter().copied().map(Some).chain([None]) {
            ui.selectable_value(&mut chosen.facing, facing, facing.map_or("Any", Keyword::label));
        }
    });
}

fn strip(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &mut Sprite, chosen: &Chosen) {
    let (mut frames, mut removed) = (chosen.frames(sprite), None);
    if frames.is_empty() {
        return hint(ui, "This clip has no frames. Click some on the sheet.");
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for (index, &spot) in frames.iter().enumerate().take(MOST_SHOWN) {
            let still = Sprite {
                clips: vec![Clip { frames: vec![spot], ..Clip::default() }],
                ..sprite.clone()
            };
            if thumbnail(ui, desk, &still, &format!("Remove frame {}", index + 1), false).clicked()
            {
                removed = Some(index);
            }
        }
    });
    if let Some(index) = removed {
        frames.remove(index);
        chosen.set_frames(sprite, frames);
    }
    if button(ui, Icon::Eraser, "Clear the clip").clicked() {
        chosen.set_frames(sprite, Vec::new());
    }
}

pub fn form(ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, sprite: &mut Sprite) {
    let mut chosen = Chosen::recall(ui, name, sprite);
    section(ui, "Clips", |ui| {
        let exists = sprite.clips.iter().any(|clip| clip.pose == chosen.pose);
        if exists
            && icon_button(ui, Icon::Trash2, &format!("Remove the pose {}", chosen.pose)).clicked()
        {
            sprite.clips.retain(|clip| clip.pose != chosen.pose);
        }
    });
    preview(ui, desk, sprite, &chosen.pose);
    let before = chosen.clone();
    choose(ui, sprite, &mut chosen);
    let timed = sprite.clips.iter().find(|clip| chosen.is(clip) && clip.frames.len() > 1);
    if let Some(old) = timed.map(|clip| clip.milliseconds) {
        let mut new = old;
        form::number(ui, "Each frame", &mut new, 1..=u16::MAX, "milliseconds, in every facing");
        let siblings =
            sprite.clips.iter_mut().filter(|clip| new != old && clip.pose == chosen.pose);
        siblings.for_each(|clip| clip.milliseconds = new);
    }
    strip(ui, desk, sprite, &chosen);
    if before != chosen || ui.input(|input| input.pointer.any_pressed()) {
        ui.data_mut(|data| data.insert_temp(Chosen::memory(name), chosen));
    }
}

/// Outlines a clip's frames, with their places in it.
fn mark(sheet: &ShownSheet<'_>, frames: &[Spot]) {
    let mut places = std::collections::BTreeMap::<Spot, Vec<String>>::new();
    for (spot, number) in frames.iter().zip(1..) {
        places.entry(*spot).or_default().push(u32::to_string(&number));
    }
    for (spot, numbers) in places {
        sheet.outline(Area::around(spot.point(), 0));
        let text =
            sheet.painter.layout_no_wrap(numbers.join(" "), fonts::strong(11.0), on_map::CURSOR);
        let corner = sheet.camera.tile_rect(spot.point()).min + vec2(5.0, 2.0);
        let place = Align2::LEFT_TOP.anchor_size(corner, text.size());
        sheet.painter.rect_filled(place.expand2(vec2(3.0, 0.0)), 2, on_map::LABEL);
        sheet.painter.galley(place.min, text, on_map::CURSOR);
    }
}

/// The chosen clip's frames after what the pointer has done on the sheet, if it has done anything.
fn picked(sheet: &ShownSheet<'_>, frames: &[Spot]) -> Option<Vec<Spot>> {
    let response = sheet.response;
    if response.secondary_clicked() {
        return Some(vec![Spot::at(sheet.camera.tile_at(response.interact_pointer_pos()?))?]);
    }
    let area = sheet.dragged?;
    sheet.outline(area);
    let is_done = response.ctx.input(|input| input.pointer.button_released(PointerButton::Primary));
    is_done.then(|| frames.iter().copied().chain(area.points().filter_map(Spot::at)).collect())
}

/// The sprite's image with its grid, under the table.
pub fn sheet_panel(ui: &mut Ui, desk: &mut Desk<'_>, view: &mut SheetView, name: &Name) {
    let project = desk.project();
    let Some(sprite) = project.sprites.get(name) else { return };
    let (chosen, room) = (Chosen::recall(ui, name, sprite), ui.available_height());
    let grid = Tileset {
        image: Some(sprite.image.clone()),
        tile_width: sprite.frame_width,
        tile_height: sprite.frame_height,
        ..Tileset::default()
    };
    let panel = Panel::bottom("sheet").frame(theme::canvas(ui).inner_margin(10)).resizable(true);
    panel.default_size(room * 0.6).size_range(100.0..=(room - 90.0).max(100.0)).show(ui, |ui| {
        hint(ui, "Click or drag over frames to add them to the clip. Right-click one to make it the only frame.");
        let frames = chosen.frames(sprite);
        let (memory, first) = (ui.scope_id().with("shown"), (name.clone(), frames.first().copied()));
        if ui.data(|data| data.get_temp(memory)).as_ref() != Some(&first) {
            first.1.into_iter().for_each(|spot| view.reveal(Area::around(spot.point(), 0)));
            ui.data_mut(|data| data.insert_temp(memory, first));
        }
        view.ui(ui, desk, &grid, |desk, sheet| {
            sheet.response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Sheet"));
            mark(sheet, &frames);
            if let Some(frames) = picked(sheet, &frames) {
                desk.edit(&format!("Change {name}"), |project| {
                    project.sprites.get_mut(name).map(|sprite| chosen.set_frames(sprite, frames))
                });
            }
        });
    });
}
