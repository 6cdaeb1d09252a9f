//! Placing, drawing and editing the objects on a map.

mod cast;
mod crowds;
mod inspector;
mod instance;
mod kinds;
mod markers;
mod panel;
mod placing;
mod presence;
mod short_form;
mod states;
mod tool;

pub(super) use cast::Expansion;
pub use inspector::template_form;
pub use kinds::fresh;
pub use markers::paint_sprites;
pub(super) use markers::{paint_cast, paint_markers};
pub(super) use panel::panel;
pub use placing::{Placing, link};
pub(super) use tool::Grip;
