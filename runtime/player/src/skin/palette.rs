//! The colours of panels and of what is written on them, worked out from the few that a project gives.

use egui::Color32;
use tilesaga_project::Skin;

use super::{GOLD, INK, NIGHT, colour};

/// The least difference in brightness, from 0 to 1, at which lettering can be read.
const CONTRAST: f32 = 0.42;

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub paper: Color32,
    /// The ground of a list.
    pub well: Color32,
    /// The ground of what is chosen.
    pub raised: Color32,
    /// Frames and rules.
    pub trim: Color32,
    pub accent: Color32,
    pub ink: Color32,
    pub faint: Color32,
    /// The ink of what cannot be chosen.
    pub dull: Color32,
}

/// A colour, made as much lighter or darker as it takes to be read on a ground.
pub fn legible(colour: Color32, ground: Color32) -> Color32 {
    let (own, behind) = (colour.intensity(), ground.intensity());
    if (own - behind).abs() >= CONTRAST {
        colour
    } else if behind > 0.5 {
        colour.lerp_to_gamma(Color32::BLACK, 1.0 - (behind - CONTRAST) / own)
    } else {
        colour.lerp_to_gamma(Color32::WHITE, (behind + CONTRAST - own) / (1.0 - own))
    }
}

impl Palette {
    pub const BUILT_IN: Self = Self {
        paper: Color32::from_rgba_premultiplied(24, 21, 39, 246),
        well: Color32::from_rgb(16, 14, 27),
        raised: Color32::from_rgb(62, 54, 92),
        trim: Color32::from_rgb(150, 120, 70),
        accent: GOLD,
        ink: INK,
        faint: super::FAINT_INK,
        dull: Color32::from_rgb(112, 106, 130),
    };

    /// `panel` is the colour in the middle of the panels' image, if they have one.
    pub fn of(skin: &Skin, panel: Option<Color32>) -> Self {
        let paper = panel.or(skin.paper.map(colour));
        if paper.is_none() && skin.ink.is_none() && skin.accent.is_none() {
            return Self::BUILT_IN;
        }
        let paper = paper.unwrap_or(Self::BUILT_IN.paper);
        let is_light = paper.intensity() > 0.5;
        let ink = skin.ink.map_or(if is_light { NIGHT } else { INK }, colour);
        let accent = skin.accent.map_or(legible(GOLD, paper), colour);
        Self {
            paper,
            well: paper.lerp_to_gamma(NIGHT, if is_light { 0.08 } else { 0.4 }),
            raised: paper.lerp_to_gamma(accent, 0.2),
            trim: accent.lerp_to_gamma(paper, 0.35),
            accent,
            ink,
            faint: ink.lerp_to_gamma(paper, 0.27),
            dull: ink.lerp_to_gamma(paper, 0.55),
        }
    }
}
