//! Silences what is no longer on show, as when the editor turns to another tab.

use egui::{Context, Plugin, Ui};

use super::Feed;

/// Each feed, and whether it was on show in this frame.
#[derive(Default)]
struct Presence(Vec<(Feed, bool)>);

/// Lets a feed play for this frame.
pub fn keep(context: &Context, feed: Feed) {
    let plugin = context.plugin_or_default::<Presence>();
    let feeds = &mut plugin.lock().0;
    feeds.retain(|(each, _)| !each.0.ptr_eq(&feed.0));
    feeds.push((feed, true));
}

impl Plugin for Presence {
    fn debug_name(&self) -> &'static str {
        "the game's sound"
    }

    fn on_end_pass(&mut self, _: &mut Ui) {
        self.0.retain_mut(|(feed, was_shown)| {
            feed.hold(!*was_shown);
            std::mem::take(was_shown)
        });
    }
}
