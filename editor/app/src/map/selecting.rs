//! The tools that select tiles, and what can be done with a selection.

use std::sync::Arc;

use egui::{Context, Modifiers, PointerButton};
use tilesaga_project::map::Region;
use tilesaga_project::{Area, Map, Point};

use super::MapEditor;
use super::editor::{Bench, Gesture, Pointer, extent};
use super::kit::{Kit, Pot, Tool};
use super::paint::{Refusal, Stamp, clear, move_meaning, move_tiles};
use crate::Command;

const NO_SELECTION: &str = "Select some tiles first, with R, W or S.";

impl MapEditor {
    /// The layers that picking, copying and moving take from.
    pub(super) fn picked_layers(&self, map: &Map, kit: &Kit) -> Vec<usize> {
        if kit.all_layers {
            (0..map.layers.len())
                .filter(|layer| Refusal::check_layer(map, *layer).is_ok())
                .collect()
        } else {
            vec![self.layer]
        }
    }

    fn select(&mut self, region: Region, modifiers: Modifiers) {
        let before = self.selection.take().unwrap_or_default();
        let combined = match (modifiers.shift, modifiers.command) {
            (false, false) => region,
            (true, false) => before.union(&region),
            (false, true) => before.without(&region),
            (true, true) => before.intersection(&region),
        };
        self.selection = Some(Arc::new(combined)).filter(|selection| !selection.is_empty());
    }

    pub(super) fn use_select_tool(&mut self, bench: &mut Bench<'_, '_>, pointer: &Pointer) {
        let (tile, modifiers) = (pointer.tile, pointer.modifiers);
        let grabbed = self
            .selection
            .clone()
            .filter(|selection| selection.contains(tile) && modifiers.is_none());
        match (pointer.pressed, bench.kit.tool, grabbed) {
            (None, ..) => {}
            (Some(PointerButton::Secondary), ..) => self.selection = None,
            (_, _, Some(selection)) => {
                self.gesture = Some(Gesture::Move {
                    from: tile,
                    stamp: Stamp::from_map(
                        &bench.map,
                        &self.picked_layers(&bench.map, bench.kit),
                        &selection,
                    ),
                });
            }
            (_, Tool::RectangleSelect, _) => {
                self.gesture = Some(Gesture::Select { from: tile, modifiers })
            }
            _ if !bench.map.area().contains(tile) => self.select(Region::default(), modifiers),
            (_, tool, _) => {
                let alike =
                    bench.kit.ink().alike(&bench.desk.project(), &bench.map, self.layer, tile);
                self.select(
                    if tool == Tool::MagicWand { alike.connected_to([tile]) } else { alike },
                    modifiers,
                );
            }
        }
        match self.gesture.take_if(|_| pointer.is_released) {
            Some(Gesture::Select { from, modifiers }) => self.select(
                Region::rectangle(Area::spanning(from, tile).within(bench.map.area())),
                modifiers,
            ),
            Some(Gesture::Move { from, .. }) if from != tile => {
                self.move_selection(bench, tile - from)
            }
            _ => {}
        }
    }

    /// With all layers, the objects and painted marks in the selection come along.
    fn move_selection(&mut self, bench: &mut Bench<'_, '_>, by: Point) {
        let Some(selection) = self.selection.clone() else { return };
        let (layers, takes_all) = (self.picked_layers(&bench.map, bench.kit), bench.kit.all_layers);
        let moved = selection.moved(by).intersection(&Region::rectangle(bench.map.area()));
        bench.edit("Move tiles", |project, map| {
            if takes_all {
                move_meaning(map, &selection, by);
            }
            move_tiles(project, map, &layers, &selection, by)
        });
        self.select(moved, Modifiers::NONE);
    }

    pub(super) fn invert_selection(&mut self, map: &Map) {
        let selected = self.selection.take().unwrap_or_default();
        self.select(Region::rectangle(map.area()).without(&selected), Modifiers::NONE);
    }

    pub(super) fn crop_to_selection(&mut self, bench: &mut Bench<'_, '_>) {
        let Some(selection) = self.selection.take() else { return bench.desk.notice(NO_SELECTION) };
        bench.edit("Crop map", |_, map| {
            map.resize(selection.bounds().within(map.area()));
            Ok(())
        });
        self.viewport.fit(extent(&bench.map), self.viewport.zoom);
    }

    /// Copies, cuts or deletes.
    pub(super) fn edit_selection(
        &mut self,
        command: Command,
        context: &Context,
        bench: &mut Bench<'_, '_>,
    ) {
        let Some(selection) = self.selection.clone() else {
            return bench.desk.notice(NO_SELECTION);
        };
        let (layers, ink) = (self.picked_layers(&bench.map, bench.kit), bench.kit.ink());
        if command != Command::Delete {
            let stamp = Stamp::from_map(&bench.map, &layers, &selection);
            if stamp.is_empty() {
                return bench.desk.notice(
                    "This layer has no tiles there. Choose another, or press A to copy from all.",
                );
            }
            // The system sends a paste only while its own clipboard holds something.
            context.copy_text(format!(
                "{}×{} tiles of {}",
                stamp.area().width(),
                stamp.area().height(),
                bench.name
            ));
            bench.kit.copied = Some(Arc::new(stamp));
        }
        match (command, bench.kit.pot) {
            (Command::Copy, _) => {}
            (Command::Cut, _) | (_, Pot::Tiles | Pot::Autotiles) => {
                bench.edit(command.label(), |project, map| clear(project, map, &layers, &selection))
            }
            _ => bench.edit(command.label(), |project, map| {
                ink.erase(project, map, self.layer, &selection)
            }),
        }
    }
}
