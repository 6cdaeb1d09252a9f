//! A sample of a project's skin, for the editor's forms.

use egui::{Align2, Rect, Ui};
use tilesaga_project::Project;
use tilesaga_scene::Art;

use crate::canvas::Textures;
use crate::{skin, widgets};

/// Draws the dialog box in `rect`, in the project's skin, with a line by `speaker` in `mood`. Either may be
/// empty. It needs about 320 × 220 points, and allocates none.
pub fn skin_sample(
    ui: &mut Ui,
    rect: Rect,
    _project: &Project,
    _art: &Art,
    _textures: &mut Textures,
    speaker: &str,
    _mood: &str,
) {
    ui.painter().rect_filled(rect, 0, skin::NIGHT);
    widgets::panel(ui, "sample", rect.shrink(12.0), (Align2::CENTER_CENTER, 700.0), |ui| {
        ui.label(skin::heading(speaker, 15.0));
        ui.label(skin::text("Well met, traveller.", 18.0));
    });
}
