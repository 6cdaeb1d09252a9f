//! One sound, played outside any game.

use std::sync::{Arc, Mutex};

use egui::Context;
use tilesaga_project::Asset;

use super::clip::Clip;
use super::mixer::{Feed, Mixer, lock};
use super::{CENTRED, presence};
use crate::Speaker;

/// Plays a sound once. It stops when its last copy is dropped.
#[derive(Clone)]
pub struct Audition {
    mixer: Arc<Mutex<Mixer>>,
    clip: Arc<Clip>,
    /// The decoding thread holds a copy of this until the sound is with the mixer.
    decoding: std::sync::Weak<()>,
}

impl Audition {
    /// Returns at once, and decodes on another thread.
    pub fn play(file: Arc<Asset>, speaker: Option<&Speaker>) -> Self {
        let (mixer, clip, busy) = (Arc::default(), Arc::new(Clip::new(file)), Arc::new(()));
        let audition = Self { mixer, clip, decoding: Arc::downgrade(&busy) };
        speaker.into_iter().for_each(|speaker| speaker(audition.feed()));
        let Self { mixer, clip, .. } = audition.clone();
        let work = move || {
            clip.decode();
            lock(&mixer).play(clip, CENTRED);
            drop(busy);
        };
        _ = std::thread::Builder::new().name("sound decoder".into()).spawn(work);
        audition
    }

    fn feed(&self) -> Feed {
        Feed(Arc::downgrade(&self.mixer))
    }

    /// Why the file cannot be played, once that is known.
    pub fn fault(&self) -> Option<&str> {
        self.clip.decoded()?.as_ref().err().map(String::as_str)
    }

    /// Tells whether there is more to hear. It is silent in any frame in which this is not called.
    pub fn keep_playing(&self, context: &Context) -> bool {
        presence::keep(context, self.feed());
        let is_decoding = self.decoding.strong_count() > 0;
        let is_playing = is_decoding || self.fault().is_none() && !lock(&self.mixer).is_silent();
        if is_playing {
            context.request_repaint_after_secs(0.1);
        }
        is_playing
    }
}
