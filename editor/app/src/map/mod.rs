//! The map painter.
//!
//! `paint` changes maps and knows nothing of the window, `view` draws them, and the tools and panels join the two.

mod commands;
mod editor;
mod ink_panel;
mod kit;
mod layers_panel;
mod objects;
mod paint;
mod resize;
mod selecting;
mod strokes;
mod supposing;
mod view;
mod world;

pub use editor::MapEditor;
pub use kit::Kit;
pub use objects::{fresh, paint_sprites, template_form};
pub use resize::Resize;
pub use view::{MapPicture, SheetView, ShownSheet, paint_grid};
pub use world::WorldView;
