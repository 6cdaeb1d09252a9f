//! Placing, drawing and editing the objects on a map.

mod crowds;
mod inspector;
mod markers;
mod panel;
mod states;
mod templates;
mod tool;

pub(super) use markers::paint_markers;
pub use markers::paint_sprites;
pub(super) use panel::panel;
pub use templates::{Placing, link};
pub(super) use tool::Grip;
