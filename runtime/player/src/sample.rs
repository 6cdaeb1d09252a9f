//! A sample of a project's skin, for the editor's forms.

use egui::{Rect, Ui};
use tilesaga_project::{Id, Project};
use tilesaga_scene::Art;
use tilesaga_sim::{Line, Offer};

use crate::canvas::Textures;
use crate::hud::talk_box::{Reading, TalkBox};
use crate::skin::{self, Outfit};
use crate::widgets;

const LINE: &str = "Well met. Keep [b]off[/b] the [color=green]marsh[/color], [i]traveller[/i].";
const RESPONSES: [&str; 2] = ["I will.", "Farewell."];

/// Draws the dialog box in `rect`, in the project's skin, with a line by `speaker` in `mood`. Either may be
/// empty. It needs about 320 × 220 points, and allocates none.
pub fn skin_sample(
    ui: &mut Ui,
    rect: Rect,
    project: &Project,
    art: &Art,
    textures: &mut Textures,
    speaker: &str,
    mood: &str,
) {
    let offer = |text: &str| Offer { key: text.into(), id: Id::from(text), text: text.into() };
    let line = Line {
        node: "sample".into(),
        speaker: speaker.into(),
        mood: mood.into(),
        text: LINE.into(),
        offers: RESPONSES.map(offer).into(),
    };
    let reading = Reading { line: &line, offers: &line.offers, is_read: true };
    Outfit::of(ui.ctx(), project, art, textures).wear(|| {
        let ui = &mut widgets::region(ui, "skin sample", rect);
        ui.shrink_clip_rect(rect);
        ui.painter().rect_filled(rect, 0, skin::NIGHT);
        if let Some(picture) = skin::title_picture(ui.ctx(), project, art, textures) {
            picture.cover(ui.painter(), rect);
        }
        TalkBox::default().show(ui, rect.shrink(10.0), reading, project, art, textures);
    });
}
