//! Tells whether a font file can be drawn with.

use std::sync::Arc;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::ControlBoundsPen;
use skrifa::{FontRef, MetadataProvider};

/// No line and no letter of a sound font is larger than so many times its size.
const MOST_EMS: f32 = 12.0;

/// Reads a font with the parsers of egui, which panics on one that they refuse or that has giant letters.
pub fn check_font(bytes: &[u8]) -> Result<(), String> {
    fault(bytes).map_or(Ok(()), |cause| {
        Err(format!("this is not a whole TrueType or OpenType font ({cause}); export it again"))
    })
}

fn fault(bytes: &[u8]) -> Option<&'static str> {
    let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes.to_vec());
    let (Ok(font), Some(_)) =
        (FontRef::from_index(bytes, 0), harfrust::Font::new(harfrust::font::Blob::from(shared), 0))
    else {
        return Some("its header is damaged");
    };
    let mut tables = font.table_directory().table_records().iter();
    if tables
        .any(|table| u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64)
    {
        return Some("it is cut short");
    }
    let metrics = font.metrics(Size::unscaled(), LocationRef::default());
    let most = f32::from(metrics.units_per_em) * MOST_EMS;
    if !(1.0..=most).contains(&(metrics.ascent - metrics.descent + metrics.leading)) {
        return Some("its lines have no sensible height");
    }
    let glyphs = font.outline_glyphs();
    if font.charmap().mappings().next().is_none() || glyphs.iter().next().is_none() {
        return Some("it has no letters");
    }
    let is_giant = glyphs.iter().any(|(_, glyph)| {
        let mut pen = ControlBoundsPen::default();
        _ = glyph.draw(Size::unscaled(), &mut pen);
        pen.bounding_box().is_some_and(|it| (it.x_max - it.x_min).max(it.y_max - it.y_min) > most)
    });
    is_giant.then_some("a letter is far too large")
}
