//! What each kind of definition is when it is new.

use egui::Ui;
use tilesaga_project::map::{Layer, MAX_SIDE};
use tilesaga_project::*;

use crate::widgets::form;

#[derive(Clone, Copy)]
pub struct MapSize {
    tiles: [u16; 2],
    pub tile: [u16; 2],
}

impl MapSize {
    /// A screenful or two, of tiles like those that the project already has.
    pub fn usual(project: &Project) -> Self {
        let of_map = project.maps.iter().next().map(|(_, map)| [map.tile_width, map.tile_height]);
        let of_tileset = project
            .tilesets
            .iter()
            .next()
            .map(|(_, tileset)| [tileset.tile_width.max(1), tileset.tile_height.max(1)]);
        Self { tiles: [32, 24], tile: of_map.or(of_tileset).unwrap_or([32, 32]) }
    }

    pub fn form(&mut self, ui: &mut Ui) {
        form::size(ui, "Size", self.tiles.each_mut(), 1..=MAX_SIDE, "tiles");
        form::size(ui, "Tile size", self.tile.each_mut(), 1..=MAX_SIDE, "pixels");
    }
}

/// Tints that are easy to tell apart, for new terrains in turn.
const TERRAIN_COLOURS: [u32; 8] =
    [0x6ab04c, 0xf0c75e, 0x1e7a4a, 0xc07a3a, 0x3f8fe0, 0x9a6bd0, 0xe0608a, 0x40c8c0];

pub fn create(project: &mut Project, kind: Kind, name: &Name, size: MapSize) {
    let (id, name) = (Some(Id::random()), name.clone());
    match kind {
        Kind::Map => {
            let mut map = Map::new(size.tiles[0], size.tiles[1], size.tile[0], size.tile[1]);
            (map.id, map.fog) = (id, false);
            map.layers = ["Ground", "Things", "Roofs"].map(|name| Layer::new(name, &map)).into();
            map.layers[2].above_creatures = true;
            project.maps.insert(name, map);
        }
        Kind::Conversation => {
            project.conversations.insert(name.clone(), crate::dialog::starter(&name))
        }
        Kind::Encounters => {
            let is_unserved = |terrain: &&Name| {
                project.encounters.iter().all(|(_, table)| table.terrain.as_ref() != Some(terrain))
            };
            let terrain = Some(&name)
                .filter(|name| project.terrains.contains(*name))
                .or(project.terrains.keys().find(is_unserved))
                .cloned();
            project.encounters.insert(name, EncounterTable { id, terrain, ..Default::default() });
        }
        Kind::Tileset => project.tilesets.insert(
            name,
            Tileset {
                id,
                tile_width: size.tile[0],
                tile_height: size.tile[1],
                ..Default::default()
            },
        ),
        Kind::Flag => {
            // A flag that is already in use keeps the type that its uses gave it.
            let inferred =
                tilesaga_sim::Schema::of(project).flag(&name).map(|rule| rule.declaration());
            project.flags.insert(name, inferred.unwrap_or(Flag { id, ..Default::default() }));
        }
        Kind::Item => project.items.insert(name, Item { id, ..Default::default() }),
        Kind::Creature => project.creatures.insert(name, Creature { id, ..Default::default() }),
        Kind::Brain => project
            .brains
            .insert(name, Brain { id, behaviour: Behaviour::Chase, ..Default::default() }),
        Kind::Attack => project.attacks.insert(name, Attack { id, ..Default::default() }),
        Kind::Effect => project.effects.insert(name, Effect { id, ..Default::default() }),
        Kind::Button => project.buttons.insert(name, Button { id, ..Default::default() }),
        Kind::Routine => project.routines.insert(name, Routine { id, ..Default::default() }),
        Kind::Shop => project.shops.insert(name, Shop { id, ..Default::default() }),
        Kind::Speaker => project.speakers.insert(name, Speaker { id, ..Default::default() }),
        Kind::Template => {
            let chest = crate::map::fresh(project, ObjectKind::Chest, Point::default());
            project.templates.insert(name, chest)
        }
        Kind::Faction => project.factions.insert(name, Faction { id, ..Default::default() }),
        Kind::Terrain => {
            let order = project
                .terrains
                .iter()
                .map(|(_, terrain)| terrain.order.saturating_add(1))
                .max()
                .unwrap_or(0);
            let colour = TERRAIN_COLOURS[project.terrains.len() % TERRAIN_COLOURS.len()];
            project.terrains.insert(name, Terrain { id, order, colour, ..Default::default() });
        }
        Kind::Sprite => {
            let image = project.images.keys().next().cloned().unwrap_or_default();
            project.sprites.insert(
                name,
                Sprite {
                    id,
                    image,
                    frame_width: size.tile[0],
                    frame_height: size.tile[1],
                    ..Default::default()
                },
            );
        }
        // These are recorded or imported.
        Kind::Test | Kind::Image | Kind::Font | Kind::Sound => {}
    }
}
