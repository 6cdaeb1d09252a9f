//! The tileset editor: how an image is cut, and what its tiles mean.

mod panel;
mod sheet;

use egui::{CentralPanel, Ui};
use lucide_icons::Icon;
use tilesaga_project::{Area, Name, Point, Spot, Tileset};

use crate::desk::Desk;
use crate::map::SheetView;
use crate::widgets::{empty_state, inspector, segments, toolbar, zoom_buttons};
use crate::{Command, theme};

/// What a click on the sheet does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Select,
    Animate,
    Autotile,
}

#[derive(Default)]
pub struct TilesetEditor {
    mode: Mode,
    selected: Option<Area>,
    autotile: Option<Name>,
    /// The autotile that the sheet has scrolled to.
    revealed: Option<Name>,
    /// Whether the stroke under way adds to the autotile's masks or takes from them.
    is_adding: Option<bool>,
    sheet: SheetView,
}

impl TilesetEditor {
    fn first_selected(&self) -> Option<Spot> {
        Spot::at(self.selected?.min)
    }

    fn selected_spots(&self) -> impl Iterator<Item = Spot> + use<> {
        self.selected.unwrap_or(Area::sized(Point::default(), 0, 0)).points().filter_map(Spot::at)
    }

    /// Runs a zoom command.
    pub fn run(&mut self, command: Command) {
        self.sheet.run(command);
    }

    pub fn hint(&self) -> &'static str {
        match (self.mode, self.selected) {
            (Mode::Select, _) => {
                "Click or drag over tiles to say what they mean · Ctrl+wheel zooms"
            }
            (Mode::Animate, None) => "Click the tile that should move",
            (Mode::Animate, Some(_)) => {
                "Click or drag over tiles to add them as frames · Done goes on to another tile"
            }
            (Mode::Autotile, _) => {
                "Click or drag over the parts of tiles that the material covers · Again clears them"
            }
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, name: &Name) {
        let project = desk.project();
        let Some(tileset) = project.tilesets.get(name) else { return };
        toolbar(ui, |ui| {
            _ = segments(
                ui,
                &mut self.mode,
                &[
                    (Mode::Select, "Tiles"),
                    (Mode::Animate, "Animation"),
                    (Mode::Autotile, "Autotiles"),
                ],
            );
            ui.separator();
            zoom_buttons(ui, desk);
        });
        let form = |desk: &mut Desk<'_>, tileset: &mut Tileset| {
            inspector(ui, |ui| self.panel(ui, desk, name, tileset));
            CentralPanel::default().frame(theme::canvas(ui).inner_margin(12)).show(ui, |ui| {
                match desk.art.extent(tileset).is_empty() {
                    true => empty_state(
                        ui,
                        Icon::Grid3x3,
                        "Choose an image at the right to cut into tiles, or add single images.",
                    ),
                    false => self.sheet(ui, desk, tileset),
                }
            });
        };
        desk.revise("Change the tileset", tileset, form, |project, tileset| {
            project.tilesets.insert(name.clone(), tileset)
        });
    }
}
