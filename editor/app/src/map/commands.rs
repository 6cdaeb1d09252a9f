//! The map painter's commands and keys.

use std::sync::Arc;

use egui::{Context, Event, Ui};
use tilesaga_project::Name;
use tilesaga_project::map::Region;

use super::MapEditor;
use super::editor::{Bench, extent, working_zoom};
use super::kit::{Kit, Pot, Tool};
use super::paint::Stamp;
use crate::Command;
use crate::desk::Desk;

pub(super) const TOOLBAR: [&[Command]; 5] = [
    &[
        Command::StampBrush,
        Command::TerrainBrush,
        Command::Bucket,
        Command::ShapeFill,
        Command::Eraser,
    ],
    &[Command::RectangleSelect, Command::MagicWand, Command::SelectSame, Command::ObjectTool],
    &[Command::TagTerrain, Command::TagCollision, Command::RoadBrush, Command::DensityBrush],
    &[
        Command::RandomMode,
        Command::FlipHorizontally,
        Command::FlipVertically,
        Command::RotateRight,
    ],
    &[
        Command::AllLayers,
        Command::HighlightLayer,
        Command::ToggleGrid,
        Command::ToggleSampler,
        Command::ToggleFlags,
    ],
];

/// The tool that a command takes up, and the ink, if it changes that too.
pub(super) fn tool_of(command: Command) -> Option<(Tool, Option<Pot>)> {
    Some(match command {
        Command::StampBrush => (Tool::Brush, Some(Pot::Tiles)),
        Command::TerrainBrush => (Tool::Brush, Some(Pot::Autotiles)),
        Command::TagTerrain => (Tool::Brush, Some(Pot::Terrain)),
        Command::TagCollision => (Tool::Brush, Some(Pot::Collision)),
        Command::RoadBrush => (Tool::Brush, Some(Pot::Roads)),
        Command::DensityBrush => (Tool::Brush, Some(Pot::Density)),
        Command::Bucket => (Tool::Bucket, None),
        Command::ShapeFill => (Tool::Shape, None),
        Command::Eraser => (Tool::Eraser, None),
        Command::RectangleSelect => (Tool::RectangleSelect, None),
        Command::MagicWand => (Tool::MagicWand, None),
        Command::SelectSame => (Tool::SelectSame, None),
        Command::ObjectTool => (Tool::Objects, None),
        _ => return None,
    })
}

impl MapEditor {
    pub fn run(
        &mut self,
        command: Command,
        context: &Context,
        desk: &mut Desk<'_>,
        name: &Name,
        kit: &mut Kit,
    ) {
        let Some(map) = desk.project().maps.shared(name).cloned() else { return };
        if self.viewport.run(command, extent(&map), 2.0 * working_zoom(&map)) {
            return;
        }
        let is_dragging = self.gesture.take().is_some();
        let bench = &mut Bench { desk, name, map, kit };
        let kit = &mut *bench.kit;
        let mut transform = |change: fn(&Stamp) -> Stamp| kit.stamp = Arc::new(change(&kit.stamp));
        match command {
            Command::FlipHorizontally => transform(Stamp::flipped_horizontally),
            Command::FlipVertically => transform(Stamp::flipped_vertically),
            Command::RotateRight => transform(Stamp::turned_clockwise),
            Command::RotateLeft => transform(|stamp| {
                stamp.turned_clockwise().flipped_horizontally().flipped_vertically()
            }),
            Command::RandomMode => kit.is_random ^= true,
            Command::LayerAbove => {
                self.layer = (self.layer + 1).min(bench.map.layers.len().saturating_sub(1))
            }
            Command::LayerBelow => self.layer = self.layer.saturating_sub(1),
            Command::AllLayers => kit.all_layers ^= true,
            Command::HighlightLayer => kit.highlights_layer ^= true,
            Command::InvertSelection => self.invert_selection(&bench.map),
            Command::CropMap => self.crop_to_selection(bench),
            Command::ToggleGrid => kit.shows_grid ^= true,
            Command::ToggleSampler => kit.shows_sampler ^= true,
            Command::ToggleFlags => kit.is_supposing ^= true,
            Command::SelectAll => {
                self.selection = Some(Arc::new(Region::rectangle(bench.map.area())))
            }
            Command::SelectNone if is_dragging || self.was_typing => {}
            Command::SelectNone if kit.tool == Tool::Objects && kit.placing.is_some() => {
                (kit.placing, kit.link_from) = (None, None)
            }
            Command::SelectNone => (self.selection, self.object) = (None, None),
            Command::Copy | Command::Cut | Command::Delete | Command::Paste
                if kit.tool == Tool::Objects =>
            {
                self.edit_objects(command, context, bench)
            }
            Command::Copy | Command::Cut | Command::Delete => {
                self.edit_selection(command, context, bench)
            }
            Command::Paste => match kit.copied.clone() {
                Some(stamp) => {
                    (kit.tool, kit.is_random, self.selection) = (Tool::Brush, false, None);
                    kit.load(stamp);
                }
                None => bench.desk.notice("No tiles have been copied."),
            },
            _ => {
                if let Some((tool, pot)) = tool_of(command) {
                    (kit.tool, kit.pot, kit.placing) = (tool, pot.unwrap_or(kit.pot), None);
                }
            }
        }
    }

    /// Ctrl and a digit stores the stamp; the digit alone takes it up again.
    pub(super) fn read_stamp_keys(&mut self, ui: &Ui, bench: &mut Bench<'_, '_>) {
        let digit = |event: &Event| match event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                Some((key.name().parse::<usize>().ok()?.checked_sub(1)?, modifiers.command))
            }
            _ => None,
        };
        let is_free =
            !ui.ctx().text_edit_focused() && ui.memory(|memory| memory.top_modal_layer().is_none());
        for (slot, stores) in ui.input(|input| {
            input.events.iter().filter(|_| is_free).filter_map(digit).collect::<Vec<_>>()
        }) {
            match bench.kit.stored[slot].clone() {
                _ if stores => {
                    bench.kit.stored[slot] = Some(bench.kit.stamp.clone());
                    bench.desk.notice(format!(
                        "Stored the stamp. Press {} to take it up again.",
                        slot + 1
                    ));
                }
                Some(stamp) => bench.kit.load(stamp),
                None => bench.desk.notice(format!(
                    "No stamp is stored there. Ctrl+{} stores the current one.",
                    slot + 1
                )),
            }
        }
    }
}
