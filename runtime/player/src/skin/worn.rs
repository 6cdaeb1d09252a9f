//! The skin in which a game is being drawn. It is worn for the length of one call, and egui's own style is
//! never touched, so nothing around the game changes.

use std::cell::RefCell;

use egui::{Color32, Context, FontId, Vec2, vec2};
use tilesaga_project::{NineSlice, Project};
use tilesaga_scene::Art;

use super::palette::{Palette, legible};
use super::slices::Slices;
use crate::canvas::Textures;
use crate::fonts::{self, Typeface};

pub struct Outfit {
    palette: Palette,
    panel: Option<Slices>,
    button: Option<Slices>,
    /// Without one, the built-in font.
    typeface: Option<Typeface>,
    text_scale: f32,
}

thread_local! {
    static WORN: RefCell<Outfit> = const { RefCell::new(Outfit::BUILT_IN) };
}

impl Outfit {
    const BUILT_IN: Self = Self {
        palette: Palette::BUILT_IN,
        panel: None,
        button: None,
        typeface: None,
        text_scale: 1.0,
    };

    /// Whatever is missing or damaged is as in the built-in skin.
    pub fn of(context: &Context, project: &Project, art: &Art, textures: &mut Textures) -> Self {
        let skin = &project.settings.skin;
        let mut slices =
            |slice: &Option<NineSlice>| Slices::of(context, slice.as_ref()?, art, textures);
        let (panel, button) = (slices(&skin.panel), slices(&skin.button));
        let font = skin.font.as_ref().and_then(|name| project.fonts.shared(name));
        Self {
            palette: Palette::of(skin, panel.and_then(|panel| panel.ground)),
            panel,
            button,
            typeface: font.and_then(|file| fonts::install(context, file)),
            text_scale: f32::from(skin.text_size.clamp(50, 200)) / 100.0,
        }
    }

    pub fn wear<T>(self, draw: impl FnOnce() -> T) -> T {
        let before = WORN.replace(self);
        let drawn = draw();
        WORN.set(before);
        drawn
    }
}

pub fn palette() -> Palette {
    WORN.with_borrow(|worn| worn.palette)
}

pub(super) fn panel() -> Option<Slices> {
    WORN.with_borrow(|worn| worn.panel)
}

pub fn button() -> Option<Slices> {
    WORN.with_borrow(|worn| worn.button)
}

/// A colour, fitted to be read on a panel.
pub fn on_paper(colour: Color32) -> Color32 {
    legible(colour, palette().paper)
}

/// A colour, fitted to be read on a button.
pub fn on_button(colour: Color32) -> Color32 {
    button().and_then(|button| button.ground).map_or(colour, |ground| legible(colour, ground))
}

/// The gap between a panel's edge and what it holds.
pub fn padding() -> Vec2 {
    vec2(14.0, 12.0).max(Vec2::splat(panel().map_or(0.0, Slices::corner).min(40.0)))
}

/// A length that grows with the text.
pub fn scaled(length: f32) -> f32 {
    (length * WORN.with_borrow(|worn| worn.text_scale)).round()
}

/// Whether the font is the project's, which may have no bold of its own.
pub fn has_own_font() -> bool {
    WORN.with_borrow(|worn| worn.typeface.is_some())
}

pub fn regular(size: f32) -> FontId {
    let size = scaled(size);
    let own = WORN.with_borrow(|worn| Some(worn.typeface.as_ref()?.regular.clone()));
    own.map_or(fonts::regular(size), |family| FontId::new(size, family))
}

pub fn strong(size: f32) -> FontId {
    fixed(scaled(size))
}

/// Strong lettering that must fit something of a fixed size, such as a key or a tile.
pub fn fixed(size: f32) -> FontId {
    let own = WORN.with_borrow(|worn| Some(worn.typeface.as_ref()?.strong.clone()));
    own.map_or(fonts::strong(size), |family| FontId::new(size, family))
}
