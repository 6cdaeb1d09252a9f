//! Opens the native window.

use std::path::PathBuf;

use super::{Editor, Samples, Surroundings};

const SIZE: egui::Vec2 = egui::vec2(1440.0, 900.0);
/// Room for the title bar and the desktop's own bars.
const SURROUND: egui::Vec2 = egui::vec2(0.0, 100.0);

/// On a screen that the window would overrun, its status bar would be out of sight.
fn fit_small_screen(context: &egui::Context) {
    let screen = context.input(|input| input.viewport().monitor_size);
    if screen.is_some_and(|screen| (screen - SIZE - SURROUND).min_elem() < 0.0) {
        context.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if ui.ctx().cumulative_frame_nr() == 0 {
            fit_small_screen(ui.ctx());
        }
        Editor::ui(self, ui);
    }

    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        self.held_back.pace(context, input);
    }
}

/// Runs the editor on `path`, or else on the last project, or else on the sample.
pub fn run(samples: Samples, path: Option<PathBuf>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Tilesaga")
        .with_app_id("tilesaga")
        .with_icon(
            eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))
                .unwrap_or_default(),
        )
        .with_inner_size(SIZE)
        .with_min_inner_size([960.0, 600.0]);
    let create = |creation: &eframe::CreationContext<'_>| {
        crate::theme::install(&creation.egui_ctx);
        Ok(Box::new(Editor::new(&creation.egui_ctx, samples, Surroundings::desktop(), path))
            as Box<dyn eframe::App>)
    };
    eframe::run_native(
        "tilesaga",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(create),
    )
}
