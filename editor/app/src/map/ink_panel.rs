//! Choosing what to paint with.

use std::sync::Arc;

use egui::{Color32, Rect, ScrollArea, Slider, Ui, vec2};
use lucide_icons::Icon;
use tilesaga_player::canvas::Batch;
use tilesaga_project::map::{Collision, Flip, Road};
use tilesaga_project::{Area, Keyword, Kind, Point, Site};
use tilesaga_scene::Quad;

use super::editor::Bench;
use super::kit::{Kit, Pot};
use super::paint::Stamp;
use super::view::SheetView;
use crate::desk::{Desk, Request};
use crate::theme::{ROW, colours, on_map, terrain_colour};
use crate::widgets::{ListRow, Picker, button, form, hint, icon_button, segments};

const POTS: [(Pot, &str); 6] = [
    (Pot::Tiles, "Tiles"),
    (Pot::Autotiles, "Autotiles"),
    (Pot::Terrain, "Terrain"),
    (Pot::Collision, "Collision"),
    (Pot::Roads, "Roads"),
    (Pot::Density, "Crowd"),
];

pub fn ui(ui: &mut Ui, bench: &mut Bench<'_, '_>, sheet: &mut SheetView) {
    let (desk, kit) = (&mut *bench.desk, &mut *bench.kit);
    ui.add_space(6.0);
    let mut pot = kit.pot;
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        if segments(ui, &mut pot, &POTS) {
            kit.dip(pot);
        }
    });
    if kit.pot == Pot::Tiles {
        return tiles(ui, desk, kit, sheet, bench.map.palette.tilesets.first());
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match kit.pot {
        Pot::Autotiles => autotiles(ui, desk, kit),
        Pot::Terrain => terrains(ui, desk, kit),
        Pot::Collision => {
            let tints = [Color32::TRANSPARENT, on_map::OPEN, on_map::SOLID, on_map::WALL, on_map::FOG];
            for (&collision, tint) in Collision::ALL.iter().zip(tints) {
                swatch(ui, kit, collision.label(), tint, |kit| &mut kit.collision, collision);
            }
            hint(ui, "What you paint here overrides what the tiles say.");
        }
        Pot::Roads => {
            swatch(ui, kit, "Road", on_map::ROAD, |kit| &mut kit.road, Road::Junction);
            swatch(ui, kit, "Escape", on_map::ESCAPE, |kit| &mut kit.road, Road::Escape);
            hint(ui, "Roads are for crowds, and hidden in play. The brush chooses straights and junctions, and an escape where a road leaves the map.");
        }
        Pot::Tiles | Pot::Density => {
            form::row(ui, "Density", |ui| {
                ui.add(Slider::new(&mut kit.density, 0..=9).show_value(false)).accessible_name("Density slider");
                form::drag(ui, "Density", &mut kit.density, 0..=9);
            });
            hint(ui, "Twice the density gives a road tile twice the chance that a walker starts there.");
        }
    });
}

/// A row that sets one of the kit's inks. Gives the place of its chip of colour.
fn swatch<T: PartialEq>(
    ui: &mut Ui,
    kit: &mut Kit,
    label: &str,
    tint: Color32,
    slot: fn(&mut Kit) -> &mut T,
    value: T,
) -> Rect {
    let row =
        ListRow { label, indent: 26.0, is_selected: *slot(kit) == value, ..ListRow::default() }
            .show(ui);
    let chip = Rect::from_center_size(
        row.rect.left_center() + vec2(16.0, 0.0),
        vec2(ROW - 4.0, ROW - 4.0),
    );
    ui.painter().rect(
        chip.shrink(2.0),
        3,
        tint,
        egui::Stroke::new(1.0, colours(ui).line),
        egui::StrokeKind::Inside,
    );
    if row.clicked() {
        *slot(kit) = value;
        kit.dip(kit.pot);
    }
    chip
}

fn tiles(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    kit: &mut Kit,
    sheet: &mut SheetView,
    first_used: Option<&tilesaga_project::Name>,
) {
    let project = desk.project();
    if !project.tilesets.contains(&kit.tileset) {
        kit.tileset = first_used
            .into_iter()
            .chain(project.tilesets.keys())
            .find(|name| project.tilesets.contains(*name))
            .cloned()
            .unwrap_or_default();
    }
    let Some(tileset) = project.tilesets.get(&kit.tileset) else {
        hint(ui, "There is no tileset yet. Drop a PNG on the window, and make a tileset of it.");
        if button(ui, Icon::Download, "Import an image").clicked() {
            desk.ask(Request::Create(Kind::Image));
        }
        return;
    };
    let name = kit.tileset.clone();
    if kit.stamp.is_empty() {
        let first = Area::around(Point::default(), 0);
        (kit.stamp, kit.picked) = (Arc::new(Stamp::from_tileset(&name, first)), Some(first));
    }
    ui.horizontal(|ui| {
        if let Some(picked) = Picker::new("Current tileset", &name)
            .width(ui.available_width() - 30.0)
            .show(ui, || project.names(Kind::Tileset))
        {
            (kit.tileset, kit.picked) = (picked, None);
        }
        if icon_button(ui, Icon::Pencil, "Edit the tileset").clicked() {
            desk.go(Site::Definition(Kind::Tileset, name.clone()));
        }
    });
    sheet.ui(ui, desk, tileset, |_, sheet| {
        if let Some(area) = sheet.dragged {
            kit.load(Arc::new(Stamp::from_tileset(&name, area)));
            kit.picked = Some(area);
        }
        kit.picked.into_iter().for_each(|area| sheet.outline(area));
    });
}

fn autotiles(ui: &mut Ui, desk: &mut Desk<'_>, kit: &mut Kit) {
    let project = desk.project();
    let all = project.tilesets.iter().flat_map(|(owner, tileset)| {
        tileset
            .autotiles
            .iter()
            .map(move |(name, autotile)| ((owner.clone(), name.clone()), tileset, autotile))
    });
    let all: Vec<_> = all.collect();
    if all.iter().all(|(key, ..)| *key != kit.autotile) {
        kit.autotile = all.first().map(|(key, ..)| key.clone()).unwrap_or_default();
    }
    for (key, tileset, autotile) in &all {
        let chip =
            swatch(ui, kit, &key.1, Color32::TRANSPARENT, |kit| &mut kit.autotile, key.clone());
        let fullest = autotile
            .masks
            .iter()
            .max_by_key(|(spot, mask)| (mask.count_ones(), std::cmp::Reverse(*spot)));
        if let Some(source) = fullest.and_then(|(spot, _)| desk.art.tile(tileset, *spot)) {
            Batch::new(ui.painter(), desk.textures).add_fitted(
                Quad::standing(&source, Flip::default(), Point::default()),
                chip,
                Color32::WHITE,
            );
        }
    }
    hint(
        ui,
        if all.is_empty() {
            "No tileset has an autotile yet. Make one in the tileset editor."
        } else {
            "Borders and corners are chosen for you, whatever the order of your strokes."
        },
    );
}

fn terrains(ui: &mut Ui, desk: &mut Desk<'_>, kit: &mut Kit) {
    for (name, terrain) in desk.project().terrains.iter() {
        swatch(ui, kit, name, terrain_colour(terrain), |kit| &mut kit.terrain, Some(name.clone()));
    }
    swatch(ui, kit, "As the tiles say", Color32::TRANSPARENT, |kit| &mut kit.terrain, None);
    if button(ui, Icon::Plus, "New terrain").clicked() {
        desk.ask(Request::Create(Kind::Terrain));
    }
    hint(
        ui,
        "What you paint here overrides what the tiles say. Press V to see where each terrain's encounters happen.",
    );
}
