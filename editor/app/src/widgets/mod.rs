//! The controls that every editor shares.

mod buttons;
mod conditions;
mod events;
mod findings;
pub mod form;
mod hooks;
mod key;
mod layout;
mod map_popup;
pub mod noise;
mod picker;
pub mod place;
pub mod reference;
mod scenes;
mod story;
mod summary;
mod supposed;
mod triggers;
mod typed;
mod viewport;

pub use buttons::{
    ListRow, button, command_button, definition_actions, definition_menu, icon, icon_button,
    kind_icon, primary_button, segments, toggle, zoom_buttons,
};
pub use conditions::{TypedConditions, conditions, conditions_or};
pub use findings::{finding_actions, finding_cards, preview_of, severity_icon, site_links};
pub use hooks::hooks;
pub use key::key_field;
pub use layout::{
    Reorder, centre, empty_state, hint, inspector, one_line, section, side_panel, title, toolbar,
    wide_inspector,
};
pub use map_popup::{pick_tile, remember_map};
pub use picker::{Chooser, Picker};
pub use place::place_form;
pub use story::flag_value;
pub use summary::{event_shorthand, event_summary, joined, triggers_summary};
pub use supposed::Supposed;
pub use triggers::triggers;
pub use typed::{Language, begin_typing, typed};
pub use viewport::{Viewport, zoom_step};
