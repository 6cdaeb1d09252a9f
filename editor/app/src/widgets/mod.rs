//! The controls that every editor shares.

mod buttons;
mod conditions;
mod findings;
pub mod form;
mod layout;
mod picker;
mod triggers;
mod typed;
mod viewport;

pub use buttons::{
    ListRow, button, command_button, icon, icon_button, kind_icon, primary_button, segments,
    toggle, zoom_buttons,
};
pub use conditions::{TypedConditions, conditions};
pub use findings::{finding_actions, finding_cards, preview_of, severity_icon, site_links};
pub use layout::{
    Reorder, centre, empty_state, hint, inspector, one_line, section, side_panel, title, toolbar,
};
pub use picker::{Chooser, Picker};
pub use triggers::{event_form, event_summary, flag_value, place_form, triggers};
pub use typed::{Language, begin_typing, typed};
pub use viewport::{Viewport, zoom_step};
