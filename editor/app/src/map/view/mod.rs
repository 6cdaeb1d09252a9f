//! Drawing maps and tilesets, at a cost that follows what is on screen.

mod overlay;
mod pages;
mod picture;
mod sheet;

pub use overlay::Overlay;
pub use picture::{MapPicture, OverlayPicture, paint_grid};
pub use sheet::{SheetView, ShownSheet};
