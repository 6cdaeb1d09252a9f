//! The typeface of the game and the editor, and a project's own beside it.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Id};
use tilesaga_project::Asset;
use tilesaga_scene::check_font;

const STRONG: &str = "strong";
const ICONS: &str = "icons";
const REGULAR_WEIGHT: f32 = 400.0;
const STRONG_WEIGHT: f32 = 620.0;

fn weighted(data: FontData, weight: f32) -> Arc<FontData> {
    let coords = VariationCoords::new([(b"wght", weight)]);
    Arc::new(data.tweak(FontTweak { coords, ..FontTweak::default() }))
}

pub fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, family, weight) in [
        ("regular", FontFamily::Proportional, REGULAR_WEIGHT),
        (STRONG, FontFamily::Name(STRONG.into()), STRONG_WEIGHT),
    ] {
        let data = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
        fonts.font_data.insert(name.into(), weighted(data, weight));
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES);
    fonts.font_data.insert(ICONS.into(), Arc::new(icons));
    fonts.families.insert(FontFamily::Name(ICONS.into()), vec![ICONS.into(), "regular".into()]);
    fonts
}

/// The families of a project's font.
pub(crate) struct Typeface {
    pub regular: FontFamily,
    pub strong: FontFamily,
}

struct Shared(Arc<Asset>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0.0
    }
}

/// Adds a font under families of its own. Gives nothing if it is damaged, or until egui has taken it up.
pub(crate) fn install(context: &Context, file: &Arc<Asset>) -> Option<Typeface> {
    // The context keeps the file from here on, so no other can come to have its address.
    let address = format!("{:p}", Arc::as_ptr(file));
    let check = || (file.clone(), check_font(&file.0).is_ok());
    let id = Id::unique(("font", &address));
    if !context.data_mut(|data| data.get_temp_mut_or_insert_with(id, check).1) {
        return None;
    }
    let names = ["regular", STRONG].map(|weight| format!("{weight} {address}"));
    let [regular, strong] = names.clone().map(|name| FontFamily::Name(name.into()));
    if context.fonts(|fonts| fonts.definitions().families.contains_key(&regular)) {
        return Some(Typeface { regular, strong });
    }
    let mut fonts = context.fonts(|fonts| fonts.definitions().clone());
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, weight) in names.into_iter().zip([REGULAR_WEIGHT, STRONG_WEIGHT]) {
        let data = FontData::from_blob(Arc::new(Shared(file.clone())), 0);
        fonts.font_data.insert(name.clone(), weighted(data, weight));
        let family = FontFamily::Name(name.as_str().into());
        fonts.families.insert(family, [vec![name], fallbacks.clone()].concat());
    }
    context.set_fonts(fonts);
    context.request_repaint();
    None
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}
