//! The forms of items, creatures, factions, terrains and sprites.

use egui::Ui;
use lucide_icons::Icon;
use tilesaga_project::{
    Clip, Creature, Faction, Item, Kind, Name, Project, Sprite, Table, Terrain,
};

use crate::desk::Desk;
use crate::widgets::{button, form, hint, section, triggers};

pub fn ui(ui: &mut Ui, desk: &mut Desk<'_>, kind: Kind, name: &Name) {
    fn edit<T: Clone + PartialEq>(
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        name: &Name,
        table: fn(&mut Project) -> &mut Table<T>,
        form: fn(&mut Ui, &Desk<'_>, &mut T),
    ) {
        if let Some(row) = table(&mut desk.project()).get(name) {
            desk.revise(
                &format!("Change {name}"),
                row,
                |desk, row| form(ui, desk, row),
                |project, row| table(project).insert(name.clone(), row),
            );
        }
    }
    match kind {
        Kind::Item => edit(ui, desk, name, |project| &mut project.items, item),
        Kind::Creature => edit(ui, desk, name, |project| &mut project.creatures, creature),
        Kind::Faction => edit(ui, desk, name, |project| &mut project.factions, faction),
        Kind::Terrain => edit(ui, desk, name, |project| &mut project.terrains, terrain),
        _ => edit(ui, desk, name, |project| &mut project.sprites, sprite),
    }
}

fn item(ui: &mut Ui, desk: &Desk<'_>, item: &mut Item) {
    form::optional(ui, "Sprite", &desk.project(), Kind::Sprite, &mut item.sprite);
    form::paragraph(ui, "Description", &mut item.description, 2);
    section(ui, "When it is used", |_| ());
    triggers(ui, desk, &mut item.on_use);
}

fn creature(ui: &mut Ui, desk: &Desk<'_>, creature: &mut Creature) {
    let project = &desk.project();
    form::optional(ui, "Sprite", project, Kind::Sprite, &mut creature.sprite);
    form::optional(ui, "Faction", project, Kind::Faction, &mut creature.faction);
    form::optional(ui, "Brain", project, Kind::Brain, &mut creature.brain);
    form::number(ui, "Health", &mut creature.health, 1..=u16::MAX, "");
    form::number(ui, "Strength", &mut creature.strength, 0..=u16::MAX, "damage a hit");
    form::number(ui, "Armour", &mut creature.armour, 0..=u16::MAX, "less damage a hit");
    form::number(ui, "Step", &mut creature.step.0, 1..=100_000, "ticks; a turn is 100");
    form::number(ui, "Sight", &mut creature.sight, 0..=64, "tiles");
    form::number(ui, "Experience", &mut creature.experience, 0..=u16::MAX, "for the kill");
    form::several(ui, "Habitat", project.names(Kind::Terrain), &mut creature.habitat);
    hint(ui, "It never leaves these terrains. With none, it goes anywhere.");
    for hook in &mut creature.hooks {
        section(ui, tilesaga_project::Keyword::label(hook.on), |_| ());
        triggers(ui, desk, &mut hook.triggers);
    }
}

fn faction(ui: &mut Ui, desk: &Desk<'_>, faction: &mut Faction) {
    form::several(ui, "Hostile to", desk.project().names(Kind::Faction), &mut faction.hostile_to);
    hint(ui, "Hostility goes both ways, whichever side lists it.");
}

fn terrain(ui: &mut Ui, _: &Desk<'_>, terrain: &mut Terrain) {
    let [_, mut colour @ ..] = terrain.colour.to_be_bytes();
    if form::row(ui, "Colour", |ui| {
        ui.color_edit_button_srgb(&mut colour).accessible_name("Colour")
    })
    .changed()
    {
        terrain.colour = u32::from_be_bytes([0, colour[0], colour[1], colour[2]]);
    }
    form::number(ui, "Order", &mut terrain.order, -999..=999, "the lower wins a tie");
}

fn sprite(ui: &mut Ui, desk: &Desk<'_>, sprite: &mut Sprite) {
    form::reference(ui, "Image", &desk.project(), Kind::Image, &mut sprite.image);
    form::size(
        ui,
        "Frame",
        [&mut sprite.frame_width, &mut sprite.frame_height],
        1..=4096,
        "pixels",
    );
    let still = sprite
        .clips
        .first()
        .filter(|_| sprite.clips.len() == 1)
        .and_then(|clip| clip.frames.first().filter(|_| clip.frames.len() == 1));
    if let Some(&(mut spot)) = still.or(sprite.clips.is_empty().then_some(&Default::default())) {
        let before = spot;
        form::number(ui, "Column", &mut spot.column, 0..=4095, "");
        form::number(ui, "Row", &mut spot.row, 0..=4095, "");
        if spot != before {
            sprite.clips = vec![Clip { frames: vec![spot], ..Clip::default() }];
        }
    } else {
        let poses: std::collections::BTreeSet<_> =
            sprite.clips.iter().map(|clip| clip.pose.as_str()).collect();
        form::row(ui, "Poses", |ui| ui.label(poses.into_iter().collect::<Vec<_>>().join(", ")));
    }
    ui.horizontal_wrapped(|ui| {
        if button(ui, Icon::Footprints, "Walking character")
            .on_hover_text("Three columns, with rows facing down, left, right and up")
            .clicked()
        {
            sprite.clips = Sprite::walking_clips();
        }
        if button(ui, Icon::Image, "One still frame").clicked() {
            sprite.clips.clear();
        }
    });
}
