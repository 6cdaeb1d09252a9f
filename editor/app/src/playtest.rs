//! Playing the game in a tab, and the recorded play-tests.

use egui::{CentralPanel, Frame, Label, ScrollArea, Ui};
use lucide_icons::Icon;
use tilesaga_player::{Host, Player};
use tilesaga_project::{Kind, Named, Project, Ticks};
use tilesaga_scene::Art;
use tilesaga_sim::{Rules, StartError};
use tilesaga_tasks::TestResult;

use crate::Command;
use crate::desk::{Desk, Request};
use crate::theme::{self, colours};
use crate::widgets::{button, centre, hint, icon, icon_button, section, toolbar};

pub struct Playtest {
    pub player: Player,
}

impl Playtest {
    pub fn new(project: &Project, art: &Art, host: Host) -> Result<Self, StartError> {
        Player::new(Rules::new(project.clone()), art.clone(), host).map(|player| Self { player })
    }

    fn record(&self, desk: &mut Desk<'_>) {
        let Some(recording) = self.player.recording() else {
            return desk
                .notice("A game that was loaded, or that ends in death, makes no play-test.");
        };
        let name = desk.project().free_name(Kind::Test, "playthrough");
        desk.notice(format!("Kept {} actions as the play-test {name}.", recording.actions.len()));
        desk.edit("Record a play-test", |project| project.tests.insert(name, recording));
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, has_keyboard: bool) {
        toolbar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            for (symbol, label, command) in
                [(Icon::Square, "Stop", Command::Stop), (Icon::RotateCcw, "Restart", Command::Play)]
            {
                if button(ui, symbol, label)
                    .on_hover_text(command.shortcut_text(ui.ctx()))
                    .clicked()
                {
                    desk.ask(Request::Run(command));
                }
            }
            if button(ui, Icon::FlaskConical, "Keep as a play-test")
                .on_hover_text("Records all that you have done, to be replayed after later edits")
                .clicked()
            {
                self.record(desk);
            }
            let game = self.player.game();
            let terrain = game.area_terrain().map_or("no terrain", |terrain| terrain);
            ui.weak(format!(
                "{} · {} · {terrain} · turn {}",
                game.map_name(),
                game.hero().position,
                game.time_played() / u64::from(Ticks::TURN.0)
            ));
        });
        let has_keyboard = has_keyboard && ui.memory(|memory| memory.focused().is_none());
        CentralPanel::default().frame(Frame::new()).show(ui, |ui| self.player.ui(ui, has_keyboard));
    }
}

/// `results` are those of the last run, with the revision that they are for.
pub fn tests_page(ui: &mut Ui, desk: &mut Desk<'_>, (revision, results): &(u64, Vec<TestResult>)) {
    centre(ui, |ui| {
        ui.horizontal(|ui| {
            if button(ui, Icon::Play, "Run all")
                .on_hover_text(Command::RunTests.hint(ui.ctx()))
                .clicked()
            {
                desk.ask(Request::Run(Command::RunTests));
            }
            hint(ui, "To record one, press F5, play, and choose “Keep as a play-test”.");
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (name, recording) in desk.project().tests.iter() {
                let result = results
                    .iter()
                    .find(|result| result.name == *name && *revision == desk.revision());
                let (symbol, colour, verdict) = match result.map(|result| &result.failure) {
                    None => (
                        Icon::CircleDashed,
                        colours(ui).weak,
                        "Not run since the last edit.".into(),
                    ),
                    Some(None) => (Icon::CircleCheck, colours(ui).good, "Passed.".into()),
                    Some(Some(failure)) => {
                        (Icon::CircleX, colours(ui).error, format!("Failed: {failure}."))
                    }
                };
                theme::card(ui).show(ui, |ui| {
                    section(ui, name, |ui| {
                        for (symbol, verb, request) in [
                            (Icon::Trash2, "Delete", Request::Delete(Kind::Test, name.clone())),
                            (
                                Icon::Pencil,
                                "Rename",
                                Request::Rename(Named::Definition(Kind::Test, name.clone())),
                            ),
                        ] {
                            if icon_button(ui, symbol, &format!("{verb} {name}")).clicked() {
                                desk.ask(request);
                            }
                        }
                    });
                    hint(
                        ui,
                        format!(
                            "{} actions{}",
                            recording.actions.len(),
                            recording
                                .ending
                                .as_ref()
                                .map(|ending| format!(", to the ending “{ending}”"))
                                .unwrap_or_default()
                        ),
                    );
                    ui.horizontal_top(|ui| {
                        ui.label(icon(symbol).color(colour));
                        ui.add(Label::new(verdict).wrap());
                    });
                });
            }
        });
    });
}
