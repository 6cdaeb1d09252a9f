//! A game in a window of its own.

use std::path::Path;

use tilesaga_project::files::{Loaded, Problem};
use tilesaga_scene::Art;
use tilesaga_sim::{Rules, StartError};

use crate::{Host, Player, fonts};

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    File(#[from] Problem),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("no window can be opened: {0}")]
    Window(#[from] eframe::Error),
}

impl eframe::App for Player {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        Player::ui(self, ui, true);
    }
}

/// Plays a project or a bundle until the window is closed.
pub fn play(path: &Path, seed: Option<u32>) -> Result<(), PlayError> {
    let project = Loaded::from_path(path)?.whole()?;
    let title = Some(project.settings.title.clone())
        .filter(|title| !title.is_empty())
        .unwrap_or("Tilesaga".into());
    let art = Art::of(&project);
    let player = Player::new(Rules::new(project), art, Host::desktop(seed))?;
    let viewport = egui::ViewportBuilder::default()
        .with_title(title)
        .with_inner_size([1152.0, 720.0])
        .with_min_inner_size([720.0, 480.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |context: &eframe::CreationContext<'_>| {
        context.egui_ctx.set_fonts(fonts::definitions());
        context.egui_ctx.set_theme(egui::Theme::Dark);
        Ok(Box::new(player) as Box<dyn eframe::App>)
    };
    Ok(eframe::run_native("tilesaga-player", options, Box::new(create))?)
}
