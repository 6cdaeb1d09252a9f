//! The page of an image, a font or a sound.

use std::sync::Arc;

use egui::{CentralPanel, Color32, Sense, Ui};
use lucide_icons::Icon;
use tilesaga_player::Audition;
use tilesaga_player::canvas::Batch;
use tilesaga_project::map::Flip;
use tilesaga_project::{Id, Kind, Name, Named, Point, Project, Site, Sprite, Tileset, WALK};
use tilesaga_scene::{Quad, Source};

use crate::Command;
use crate::database::sprites::{self, Layout};
use crate::database::{MapSize, create};
use crate::desk::{Desk, Request};
use crate::theme;
use crate::widgets::{
    button, empty_state, finding_cards, form, inspector, kind_icon, primary_button, section,
    site_links, title,
};

/// Makes a definition that uses the image, and goes there.
fn make(desk: &mut Desk<'_>, kind: Kind, image: &Name, add: impl FnOnce(&mut Project, Name)) {
    let stem = image.rsplit_once('.').map_or(&**image, |(stem, _)| stem);
    // RPG Maker marks a sheet's layout with these.
    let plain = Some(stem.trim_start_matches(['$', '!'])).filter(|plain| !plain.is_empty());
    let name = desk.project().free_name(kind, plain.unwrap_or(stem));
    desk.edit("Use an image", |project| add(project, name.clone()));
    desk.go(Site::Definition(kind, name));
}

/// Gives the hero a sprite, and the game a hero if it has none.
fn dress_the_hero(project: &mut Project, sprite: Name) {
    let hero =
        project.settings.hero.clone().unwrap_or_else(|| project.free_name(Kind::Creature, "hero"));
    if !project.creatures.contains(&hero) {
        create(project, Kind::Creature, &hero, MapSize::usual(project));
        Arc::make_mut(&mut project.settings).hero = Some(hero.clone());
    }
    project
        .creatures
        .get_mut(&hero)
        .into_iter()
        .for_each(|hero| hero.sprite = Some(sprite.clone()));
}

/// Shows the image as the sprite that it seems to be, and offers to make that.
fn as_a_sprite(ui: &mut Ui, desk: &mut Desk<'_>, image: &Name, size: Point) {
    let memory = ui.scope_id().with(("draft", size.x, size.y));
    let blank = Sprite { image: image.clone(), ..Sprite::default() };
    let kept = ui.data(|data| data.get_temp(memory));
    let mut draft = kept.unwrap_or_else(|| Layout::guess(image, size).cut(&blank, size));
    section(ui, "As a sprite", |_| ());
    sprites::layout_field(ui, desk, &mut draft);
    let is_character = !draft.clips.is_empty();
    if is_character {
        sprites::preview(ui, desk, &draft, WALK);
    }
    let is_hero =
        is_character && primary_button(ui, Icon::Play, "Make it the hero and play").clicked();
    if button(ui, Icon::PersonStanding, "Make a sprite of it").clicked() || is_hero {
        make(desk, Kind::Sprite, image, |project, name| {
            project
                .sprites
                .insert(name.clone(), Sprite { id: Some(Id::random()), ..draft.clone() });
            if is_hero {
                dress_the_hero(project, name);
            }
        });
    }
    if is_hero {
        desk.ask(Request::Run(Command::Play));
    }
    ui.data_mut(|data| data.insert_temp(memory, draft));
}

fn uses_for(ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, source: &Source) {
    let (width, height) = (source.area.width() as u16, source.area.height() as u16);
    form::row(ui, "Size", |ui| ui.label(format!("{width} × {height} pixels")));
    as_a_sprite(ui, desk, name, source.area.end);
    section(ui, "As tiles", |_| ());
    let image = Some(name.clone());
    if button(ui, Icon::Grid3x3, "Make a tileset of it").clicked() {
        let usual = MapSize::usual(&desk.project()).tile;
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
}

/// The button that plays a sound, or stops it.
fn audition(ui: &mut Ui, desk: &Desk<'_>, name: &Name) {
    let id = egui::Id::unique("audition");
    let last = ui.data(|data| data.get_temp::<(Name, Audition)>(id));
    let last = last.filter(|(played, _)| played == name).map(|(_, audition)| audition);
    if last.as_ref().is_some_and(|audition| audition.keep_playing(ui.ctx())) {
        if button(ui, Icon::Square, "Stop the sound").clicked() {
            ui.data_mut(|data| data.remove::<(Name, Audition)>(id));
        }
    } else if button(ui, Icon::Play, "Play the sound").clicked()
        && let Some(file) = desk.project().sounds.shared(name)
    {
        let audition = Audition::play(file.clone(), desk.speaker);
        ui.data_mut(|data| data.insert_temp(id, (name.clone(), audition)));
    }
    if let Some(fault) = last.as_ref().and_then(Audition::fault) {
        ui.colored_label(theme::colours(ui).error, format!("It cannot be played: {fault}."));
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
        if kind == Kind::Font && button(ui, Icon::Type, "Use it in the game").clicked() {
            desk.edit("Change the font", |project| {
                Arc::make_mut(&mut project.settings).skin.font = Some(name.clone())
            });
        }
        if kind == Kind::Sound {
            audition(ui, desk, name);
        }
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
        None if kind == Kind::Font => empty_state(
            ui,
            Icon::Type,
            "The Skin page of the game’s settings shows the game’s font.",
        ),
        None => empty_state(ui, Icon::ImageOff, "This image cannot be shown."),
    });
}
