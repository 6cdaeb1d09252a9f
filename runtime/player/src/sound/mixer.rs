//! Adds up the sounds that are playing. It knows no device and no game.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use tilesaga_project::Id;

use super::clip::Clip;

/// Frames a second.
pub const SAMPLE_RATE: u32 = 48_000;
const MOST_EFFECTS: usize = 24;
/// The same effect again within so many frames would only be louder, so it is left out.
const ECHO: u32 = SAMPLE_RATE / 20;
/// An effect that is not decoded within so many frames has missed its moment.
const PATIENCE: u32 = SAMPLE_RATE / 2;
/// The seconds that a whole change of loudness takes.
const MUSIC_FADE: f32 = 1.2;
const SOURCE_FADE: f32 = 0.35;

/// In percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volume {
    pub music: u8,
    pub effects: u8,
}

impl Default for Volume {
    fn default() -> Self {
        Self { music: 70, effects: 100 }
    }
}

/// How loud something is on the left and on the right.
pub type Gain = [f32; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// It plays once. The others loop.
    Effect,
    Music,
    Source(Id),
}

struct Voice {
    clip: Arc<Clip>,
    part: Part,
    /// In the clip's own frames.
    position: f64,
    /// In the mixer's frames.
    age: u32,
    gain: Gain,
    wanted: Gain,
}

impl Voice {
    /// Adds its next frames, and tells whether it has more.
    fn mix(&mut self, frames: &mut [[f32; 2]], volume: Volume) -> bool {
        self.age = self.age.saturating_add(frames.len() as u32);
        let is_effect = self.part == Part::Effect;
        let samples = match self.clip.decoded() {
            Some(Ok(samples)) => samples,
            Some(Err(_)) => return false,
            None => return self.wanted != [0.0; 2] && !(is_effect && self.age > PATIENCE),
        };
        let (level, fade) = match self.part {
            Part::Music => (volume.music, MUSIC_FADE),
            _ => (volume.effects, SOURCE_FADE),
        };
        // Loudness is heard as a ratio, and the square comes near enough to that.
        let (level, slope) =
            ((f32::from(level) / 100.0).powi(2), 1.0 / (fade * SAMPLE_RATE as f32));
        let (count, stride) = (samples.frames(), f64::from(samples.rate) / f64::from(SAMPLE_RATE));
        for frame in frames {
            if self.position >= count as f64 {
                if is_effect {
                    return false;
                }
                self.position %= count as f64;
            }
            let index = self.position as usize;
            let (this, next) = (samples.frame(index), samples.frame((index + 1) % count));
            let share = (self.position - index as f64) as f32;
            for side in 0..2 {
                self.gain[side] += (self.wanted[side] - self.gain[side]).clamp(-slope, slope);
                frame[side] +=
                    (this[side] + (next[side] - this[side]) * share) * self.gain[side] * level;
            }
            self.position += stride;
        }
        self.gain != [0.0; 2] || self.wanted != [0.0; 2]
    }
}

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    pub volume: Volume,
    /// While it is held, all is silent and stands still.
    pub is_held: bool,
}

impl Mixer {
    pub fn play(&mut self, clip: Arc<Clip>, gain: Gain) {
        let is_echo = |voice: &&mut Voice| {
            voice.part == Part::Effect && voice.age < ECHO && Arc::ptr_eq(&voice.clip, &clip)
        };
        if let Some(voice) = self.voices.iter_mut().find(is_echo) {
            voice.wanted = [0, 1].map(|side| voice.wanted[side].max(gain[side]));
            voice.gain = voice.wanted;
            return;
        }
        let mut effects =
            (0..self.voices.len()).filter(|&each| self.voices[each].part == Part::Effect);
        if let Some(oldest) = effects.next().filter(|_| effects.count() + 1 >= MOST_EFFECTS) {
            self.voices.remove(oldest);
        }
        self.voices.push(Voice {
            clip,
            part: Part::Effect,
            position: 0.0,
            age: 0,
            gain,
            wanted: gain,
        });
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    /// Fades these loops to their gains, and all others out.
    pub fn set_loops(&mut self, loops: Vec<(Part, Arc<Clip>, Gain)>) {
        let playing = self.voices.iter_mut().filter(|voice| voice.part != Part::Effect);
        playing.for_each(|voice| voice.wanted = [0.0; 2]);
        for (part, clip, wanted) in loops {
            let is_it = |voice: &&mut Voice| voice.part == part && Arc::ptr_eq(&voice.clip, &clip);
            match self.voices.iter_mut().find(is_it) {
                Some(voice) => voice.wanted = wanted,
                None => self.voices.push(Voice {
                    clip,
                    part,
                    position: 0.0,
                    age: 0,
                    gain: [0.0; 2],
                    wanted,
                }),
            }
        }
        self.voices.retain(|voice| voice.gain != [0.0; 2] || voice.wanted != [0.0; 2]);
    }

    fn fill(&mut self, samples: &mut [f32]) {
        if self.is_held {
            return;
        }
        let (frames, _) = samples.as_chunks_mut();
        self.voices.retain_mut(|voice| voice.mix(frames, self.volume));
        // What is too loud is bent toward the limit, which is gentler than cutting it off.
        for sample in samples.iter_mut().filter(|sample| sample.abs() > 0.75) {
            *sample = (0.75 + 0.25 * ((sample.abs() - 0.75) * 4.0).tanh()).copysign(*sample);
        }
    }
}

pub fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// All that a game sounds like, for a device to draw on.
#[derive(Clone)]
pub struct Feed(pub(super) Weak<Mutex<Mixer>>);

impl Feed {
    /// Writes the next frames, each a left and a right sample, at [`SAMPLE_RATE`].
    pub fn fill(&self, samples: &mut [f32]) {
        samples.fill(0.0);
        if let Some(mixer) = self.0.upgrade() {
            lock(&mixer).fill(samples);
        }
    }

    /// Whether its game is still there.
    pub fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub(super) fn hold(&self, is_held: bool) {
        if let Some(mixer) = self.0.upgrade() {
            lock(&mixer).is_held = is_held;
        }
    }
}
