//! The tileset editor's inspector.

use std::time::Duration;

use egui::{Color32, Sense, TextEdit, Ui, vec2};
use lucide_icons::Icon;
use tilesaga_player::canvas::Batch;
use tilesaga_project::map::{Flip, Region, Tile};
use tilesaga_project::{
    Area, Autotile, AutotileKind, Id, Kind, Name, Named, Point, Site, Spot, TileInfo, Tileset,
    unused_name,
};
use tilesaga_scene::{Look, Quad, Source};

use super::{Mode, TilesetEditor};
use crate::desk::Desk;
use crate::widgets::{
    ListRow, Picker, Reorder, button, finding_cards, form, hint, icon_button, reference, section,
    segments, title,
};

/// A collection's tiles are kept in rows of this many.
const COLLECTION_COLUMNS: i32 = 8;

fn picture(ui: &mut Ui, desk: &mut Desk<'_>, source: Option<&Source>, side: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
    if let Some(source) = source {
        Batch::new(ui.painter(), desk.textures).add_fitted(
            Quad::standing(source, Flip::default(), Point::default()),
            rect,
            Color32::WHITE,
        );
    }
}

impl TilesetEditor {
    pub(super) fn panel(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        name: &Name,
        tileset: &mut Tileset,
    ) {
        title(ui, desk, Icon::Grid3x3, Named::Definition(Kind::Tileset, name.clone()));
        let checked = desk.checked;
        finding_cards(ui, desk, checked.at(&Site::Definition(Kind::Tileset, name.clone())));
        match self.mode {
            Mode::Select => {
                self.cutting(ui, desk, tileset);
                self.meaning(ui, desk, tileset);
            }
            Mode::Animate => self.animation(ui, desk, name, tileset),
            Mode::Autotile => self.autotiles(ui, tileset),
        }
    }

    fn cutting(&mut self, ui: &mut Ui, desk: &Desk<'_>, tileset: &mut Tileset) {
        let images = || desk.project().names(Kind::Image);
        form::optional_among(ui, "Image", &mut tileset.image, "None: a collection", images);
        if tileset.image.is_some() {
            form::size(
                ui,
                "Tile size",
                [&mut tileset.tile_width, &mut tileset.tile_height],
                1..=4096,
                "pixels",
            );
            form::number(ui, "Margin", &mut tileset.margin, 0..=4096, "pixels around the image");
            form::number(ui, "Spacing", &mut tileset.spacing, 0..=4096, "pixels between tiles");
        } else if let Some(image) = Picker::new("Add an image", "")
            .under(&button(ui, Icon::ImagePlus, "Add an image as a tile"), images)
        {
            let mut spots = Area::sized(Point::default(), COLLECTION_COLUMNS, u16::MAX.into())
                .points()
                .filter_map(Spot::at);
            let Some(spot) =
                spots.find(|spot| tileset.tiles.get(spot).is_none_or(|tile| tile.image.is_none()))
            else {
                return;
            };
            tileset.change_tile(spot, |tile| tile.image = Some(image));
            self.selected = Some(Area::around(spot.point(), 0));
        }
    }

    /// The form shows the first selected tile, and a change goes to them all.
    fn meaning(&self, ui: &mut Ui, desk: &mut Desk<'_>, tileset: &mut Tileset) {
        let Some(first) = self.first_selected() else {
            return hint(
                ui,
                "Click or drag over tiles to give them a terrain, or make them solid.",
            );
        };
        let count = self.selected_spots().count();
        section(
            ui,
            &if count == 1 { format!("Tile {first}") } else { format!("{count} tiles") },
            |_| (),
        );
        let mut shown = tileset.tiles.get(&first).cloned().unwrap_or_default();
        let mut apply = |change: &dyn Fn(&mut TileInfo)| {
            self.selected_spots().for_each(|spot| tileset.change_tile(spot, change))
        };
        let terrains = Picker::new("Terrain", shown.terrain.as_deref().unwrap_or_default())
            .or_none("As the tile beneath");
        if let Some(terrain) =
            form::row(ui, "Terrain", |ui| terrains.show(ui, || desk.project().names(Kind::Terrain)))
        {
            apply(&|tile| tile.terrain = Some(terrain.clone()).filter(|name| !name.is_empty()));
        }
        if form::row(ui, "Walking", |ui| {
            segments(
                ui,
                &mut shown.solid,
                &[(None, "As beneath"), (Some(true), "Solid"), (Some(false), "Open")],
            )
        }) {
            apply(&|tile| tile.solid = shown.solid);
        }
        if form::row(ui, "Sight", |ui| {
            segments(
                ui,
                &mut shown.opaque,
                &[(None, "As below"), (Some(true), "Opaque"), (Some(false), "Clear")],
            )
        }) {
            apply(&|tile| tile.opaque = shown.opaque);
        }
        if let Some(image) = shown.image.clone() {
            reference::optional(ui, desk, "Own image", Kind::Image, &mut shown.image);
            if shown.image != Some(image) {
                tileset.change_tile(first, |tile| tile.image = shown.image);
            }
        }
        hint(ui, "On a map, the topmost tile that says anything wins.");
    }

    fn animation(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name, tileset: &mut Tileset) {
        let Some(spot) = self.first_selected() else {
            return hint(ui, "Click the tile that should move.");
        };
        section(ui, &format!("Frames of tile {spot}"), |ui| {
            self.selected = self.selected.filter(|_| !button(ui, Icon::Check, "Done").clicked())
        });
        hint(ui, "Click or drag over tiles to add them as frames.");
        let look = Look::of(&desk.project(), desk.art, &Tile::new(name.clone(), spot));
        let frame = look.at((ui.input(|input| input.time) * 1000.0) as u64);
        picture(ui, desk, frame.map(|(source, _)| source), 96.0);
        frame
            .and_then(|(_, change)| change)
            .into_iter()
            .for_each(|change| ui.ctx().request_repaint_after(Duration::from_millis(change)));
        let mut frames =
            tileset.tiles.get(&spot).map(|tile| tile.animation.clone()).unwrap_or_default();
        let (mut asked, count) = (None, frames.len());
        for (index, frame) in frames.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                picture(ui, desk, desk.art.tile(tileset, frame.tile).as_ref(), 32.0);
                form::drag(
                    ui,
                    &format!("Length of frame {}", index + 1),
                    &mut frame.milliseconds,
                    10..=60_000,
                );
                ui.weak("ms");
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    Reorder::buttons(ui, &format!("frame {}", index + 1), index, count, &mut asked)
                });
            });
        }
        Reorder::apply(asked, &mut frames);
        tileset.change_tile(spot, |tile| tile.animation = frames);
    }

    fn autotiles(&mut self, ui: &mut Ui, tileset: &mut Tileset) {
        section(ui, "Autotiles", |ui| {
            if let Some(name) = self
                .autotile
                .as_ref()
                .filter(|_| icon_button(ui, Icon::X, "Remove the autotile").clicked())
            {
                tileset.autotiles.remove(name);
                tileset
                    .autotiles
                    .rows_mut()
                    .for_each(|other| other.joins.retain(|joined| joined != name));
            }
            if icon_button(ui, Icon::Plus, "Add an autotile").clicked() {
                let name = unused_name("autotile", |name| tileset.autotiles.contains(name));
                tileset.autotiles.insert(
                    name.clone(),
                    Autotile { id: Some(Id::random()), ..Autotile::default() },
                );
                self.autotile = Some(name);
            }
        });
        self.autotile = self
            .autotile
            .take()
            .filter(|name| tileset.autotiles.contains(name))
            .or(tileset.autotiles.keys().next().cloned());
        for (name, autotile) in tileset.autotiles.iter() {
            let row = ListRow {
                label: name,
                detail: &format!("{} tiles", autotile.masks.len()),
                is_selected: self.autotile.as_ref() == Some(name),
                ..ListRow::default()
            };
            if row.show(ui).clicked() {
                self.autotile = Some(name.clone());
                self.revealed = None;
            }
        }
        let Some((name, mut autotile)) = self
            .autotile
            .clone()
            .and_then(|name| Some((name.clone(), tileset.autotiles.get(&name)?.clone())))
        else {
            return hint(
                ui,
                "An autotile is the set of tiles of one material, such as a path, from which the terrain brush chooses.",
            );
        };
        if self.revealed.replace(name.clone()).as_ref() != Some(&name) {
            let tiles: Region = autotile.masks.keys().map(|spot| spot.point()).collect();
            if !tiles.is_empty() {
                self.sheet.reveal(tiles.bounds());
            }
        }
        ui.separator();
        let new_name = rename_field(ui, &name).filter(|new| !tileset.autotiles.contains(new));
        form::keyword(ui, "Matched by", &mut autotile.kind);
        hint(
            ui,
            match autotile.kind {
                AutotileKind::Corners => {
                    "On each tile, click the corners that the material covers."
                }
                AutotileKind::Edges => {
                    "On each tile, click the middle, and the sides that the material reaches."
                }
                AutotileKind::Mixed => {
                    "On each tile, click the middle, and the sides and corners that the material reaches."
                }
            },
        );
        if autotile.kind != AutotileKind::Corners {
            form::several(
                ui,
                "Draws no border toward",
                tileset.autotiles.keys().filter(|other| **other != name).cloned().collect(),
                &mut autotile.joins,
            );
        }
        if let Some(new) = &new_name {
            tileset.autotiles.remove(&name);
            tileset
                .autotiles
                .rows_mut()
                .flat_map(|other| &mut other.joins)
                .filter(|joined| **joined == name)
                .for_each(|joined| *joined = new.clone());
            self.autotile = Some(new.clone());
        }
        tileset.autotiles.insert(new_name.unwrap_or(name), autotile);
    }
}

/// Gives the new name once it has been typed.
fn rename_field(ui: &mut Ui, name: &Name) -> Option<Name> {
    let id = ui.scope_id().with(name);
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(name.to_string());
    let response = form::row(ui, "Name", |ui| {
        form::add_field(ui, "Autotile name", TextEdit::singleline(&mut text).id(id))
    });
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    Some(text.trim().into()).filter(|new: &Name| response.lost_focus() && !new.is_empty())
}
