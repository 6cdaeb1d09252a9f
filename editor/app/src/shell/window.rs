//! Opens the native window.

use std::path::PathBuf;

use super::{Editor, Samples, Surroundings};

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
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
        .with_inner_size([1440.0, 900.0])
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
