//! What to draw for a map: the same lists of tiles and sprites for the game, the editor and PNG export.

mod art;
mod draw;
mod font;
mod raster;

pub use art::{Art, MAX_IMAGE_SIDE, Picture, Sheet, Source, decode_image};
pub use draw::{Look, Quad, Stage, Tiles, sprite_quad};
pub use font::check_font;
pub use raster::{Rgba, Thumbnails, blend, render};
