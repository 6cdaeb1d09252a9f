//! The page of an image or a sound.

use egui::{CentralPanel, Color32, Sense, Ui};
use lucide_icons::Icon;
use tilesaga_player::canvas::Batch;
use tilesaga_project::map::Flip;
use tilesaga_project::{Id, Kind, Name, Named, Point, Project, Site, Sprite, Tileset};
use tilesaga_scene::{Quad, Source};

use crate::desk::Desk;
use crate::theme;
use crate::widgets::{
    button, empty_state, finding_cards, form, inspector, kind_icon, section, site_links, title,
};

/// Makes a definition that uses the image, and goes there.
fn make(desk: &mut Desk<'_>, kind: Kind, image: &Name, add: impl FnOnce(&mut Project, Name)) {
    let name =
        desk.project().free_name(kind, image.rsplit_once('.').map_or(image, |(stem, _)| stem));
    desk.edit("Use an image", |project| add(project, name.clone()));
    desk.go(Site::Definition(kind, name));
}

fn uses_for(ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, source: &Source) {
    let (width, height) = (source.area.width() as u16, source.area.height() as u16);
    form::row(ui, "Size", |ui| ui.label(format!("{width} × {height} pixels")));
    let image = Some(name.clone());
    if button(ui, Icon::Grid3x3, "Make a tileset of it").clicked() {
        let usual = crate::database::MapSize::usual(&desk.project()).tile;
        let [tile_width, tile_height] =
            if width % usual[0] == 0 && height % usual[1] == 0 { usual } else { [16, 16] };
        let tileset = Tileset {
            id: Some(Id::random()),
            image,
            tile_width,
            tile_height,
            ..Tileset::default()
        };
        make(desk, Kind::Tileset, name, |project, name| project.tilesets.insert(name, tileset));
    }
    let sprite = Sprite {
        id: Some(Id::random()),
        image: name.clone(),
        frame_width: width,
        frame_height: height,
        ..Sprite::default()
    };
    if button(ui, Icon::PersonStanding, "Make a character of it")
        .on_hover_text("For a sheet of three columns, with rows facing down, left, right and up")
        .clicked()
    {
        let sprite = Sprite {
            frame_width: width / 3,
            frame_height: height / 4,
            clips: Sprite::walking_clips(),
            ..sprite
        };
        make(desk, Kind::Sprite, name, |project, name| project.sprites.insert(name, sprite));
    } else if button(ui, Icon::Image, "Make a still sprite of it").clicked() {
        make(desk, Kind::Sprite, name, |project, name| project.sprites.insert(name, sprite));
    }
}

pub fn asset_page(ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind, name: &Name) {
    let (source, named) = (
        desk.art.whole(name).filter(|_| kind == Kind::Image),
        Named::Definition(kind, name.clone()),
    );
    inspector(ui, |ui| {
        title(ui, desk, kind_icon(kind), named.clone());
        let checked = desk.checked;
        finding_cards(ui, desk, checked.at(&Site::Definition(kind, name.clone())));
        source.iter().for_each(|source| uses_for(ui, desk, name, source));
        section(ui, "Used by", |_| ());
        let uses = crate::database::uses(ui, desk, &named);
        site_links(ui, desk, "uses", &uses);
    });
    CentralPanel::default().frame(theme::canvas(ui).inner_margin(20)).show(ui, |ui| match source {
        Some(source) => {
            let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
            let room = egui::Rect::from_center_size(
                rect.center(),
                rect.size()
                    .min(egui::vec2(source.area.width() as f32, source.area.height() as f32) * 4.0),
            );
            Batch::new(ui.painter(), desk.textures).add_fitted(
                Quad::standing(&source, Flip::default(), Point::default()),
                room,
                Color32::WHITE,
            );
        }
        None if kind == Kind::Sound => empty_state(
            ui,
            Icon::Music,
            "Give this sound to a map as its music, or to a sound source, an attack or an event.",
        ),
        None => empty_state(ui, Icon::ImageOff, "This image cannot be shown."),
    });
}
