//! Chooses what is heard and how loudly: effects, music and the sources on the map.

mod audition;
mod clip;
pub mod device;
mod mixer;
mod presence;

use std::sync::{Arc, Mutex};

use egui::Context;
use foldhash::HashMap;
use tilesaga_project::{Asset, GameSounds, Name, Point, Project, Table};
use tilesaga_sim::{Body, Game, Happening};

pub use self::audition::Audition;
use self::clip::Clip;
pub use self::mixer::{Feed, SAMPLE_RATE, Volume};
use self::mixer::{Gain, Mixer, Part, lock};
use crate::Speaker;
use crate::canvas::corner;
use crate::session::Session;
use crate::world::bubbles::earshot;

/// From how many tiles away a blow or a shot is heard.
const EFFECT_REACH: u8 = 16;
/// A noise that reaches the view is never quieter than this, however far away it is.
const FAINTEST_NOISE: f32 = 0.3;
const MOST_SOURCES: usize = 8;
const CENTRED: Gain = [1.0; 2];

/// From 1 on the player's own tile, it falls to nothing just beyond `reach`.
fn nearness(game: &Game, at: Point, reach: u8) -> f32 {
    let distance = corner(at).distance(corner(game.hero().position));
    (1.0 - distance / (f32::from(reach) + 1.0)).max(0.0)
}

/// What is off to one side is quieter on the other.
fn panned(game: &Game, at: Point, loudness: f32) -> Gain {
    let side = ((at - game.hero().position).x as f32 / 12.0).clamp(-0.6, 0.6);
    [loudness * (1.0 - side.max(0.0)), loudness * (1.0 + side.min(0.0))]
}

/// The sound that something makes.
fn effect<'a>(
    session: &Session,
    sounds: &'a GameSounds,
    happening: &'a Happening,
) -> Option<(&'a Name, Gain)> {
    let game = session.seen();
    let (sound, at) = match happening {
        Happening::Heard(speech) if speech.reaches(earshot(session)) => {
            let loudness = nearness(game, speech.at, EFFECT_REACH).max(FAINTEST_NOISE);
            return Some((speech.sound.as_ref()?, panned(game, speech.at, loudness)));
        }
        Happening::Sound { sound, at } => (Some(sound), *at),
        Happening::Hit { target, was_blocked, .. } => (
            sounds.block.as_ref().filter(|_| *was_blocked).or(sounds.hit.as_ref()),
            Some(target.at),
        ),
        Happening::Died(dead) => (sounds.death.as_ref(), Some(dead.at)),
        Happening::Healed { target, amount: 1.. } if target.body == Body::HERO => {
            (sounds.heal.as_ref(), None)
        }
        Happening::Carried { change: 1.., .. } => (sounds.pick_up.as_ref(), None),
        Happening::Spilled { .. } => (sounds.drop.as_ref(), None),
        Happening::Carried { .. } if session.has_dropped => (sounds.drop.as_ref(), None),
        Happening::LevelReached(_) => (sounds.level_up.as_ref(), None),
        _ => return None,
    };
    let gain = at.map_or(CENTRED, |at| panned(game, at, nearness(game, at, EFFECT_REACH)));
    Some((sound?, gain)).filter(|_| gain != [0.0; 2])
}

fn decode_aside(clips: Vec<Arc<Clip>>) {
    let work = move || clips.iter().for_each(|clip| clip.decode());
    _ = std::thread::Builder::new().name("sound decoder".into()).spawn(work);
}

pub struct Sound {
    mixer: Arc<Mutex<Mixer>>,
    /// Empty if there is no speaker.
    files: Table<Asset>,
    clips: HashMap<Name, Arc<Clip>>,
    /// The clips that were asked for and are not yet known to be good.
    unproven: Vec<Name>,
}

impl Sound {
    pub fn new(project: &Project, speaker: Option<&Speaker>, volume: Volume) -> Self {
        let mixer = Arc::new(Mutex::new(Mixer::default()));
        lock(&mixer).volume = volume;
        let mut sound = Self {
            mixer,
            files: Table::default(),
            clips: HashMap::default(),
            unproven: Vec::new(),
        };
        if let Some(speaker) = speaker.filter(|_| !project.sounds.is_empty()) {
            speaker(sound.feed());
            sound.files = project.sounds.clone();
            let clips = sound
                .files
                .iter()
                .map(|(name, file)| (name.clone(), Arc::new(Clip::new(file.clone()))));
            sound.clips = clips.filter(|(_, clip)| clip.is_short()).collect();
            sound.unproven = sound.clips.keys().cloned().collect();
            decode_aside(sound.clips.values().cloned().collect());
        }
        sound
    }

    fn feed(&self) -> Feed {
        Feed(Arc::downgrade(&self.mixer))
    }

    fn clip(&mut self, name: &Name) -> Option<Arc<Clip>> {
        if !self.clips.contains_key(name) {
            let clip = Arc::new(Clip::new(self.files.shared(name)?.clone()));
            decode_aside(vec![clip.clone()]);
            self.clips.insert(name.clone(), clip);
            self.unproven.push(name.clone());
        }
        self.clips.get(name).cloned()
    }

    pub fn volume(&self) -> Volume {
        lock(&self.mixer).volume
    }

    pub fn set_volume(&self, volume: Volume) {
        lock(&self.mixer).volume = volume;
    }

    /// Plays something by which to judge the volume of effects.
    pub fn try_out(&mut self, sounds: &GameSounds) {
        if let Some(clip) =
            sounds.pick_up.iter().chain(&sounds.hit).find_map(|name| self.clip(name))
        {
            lock(&self.mixer).play(clip, CENTRED);
        }
    }

    fn set_loops(&mut self, wanted: Vec<(Part, &Name, Gain)>) {
        let loops = wanted
            .into_iter()
            .filter_map(|(part, name, gain)| Some((part, self.clip(name)?, gain)));
        let loops = loops.collect();
        lock(&self.mixer).set_loops(loops);
        // Music takes much memory, so only a few pieces are kept that nothing plays.
        let is_idle = |clip: &Arc<Clip>| !clip.is_short() && Arc::strong_count(clip) == 1;
        if self.clips.values().filter(|clip| is_idle(clip)).count() > 3 {
            self.clips.retain(|_, clip| !is_idle(clip));
        }
    }

    pub fn play_title(&mut self, sounds: &GameSounds) {
        self.set_loops(sounds.title.iter().map(|name| (Part::Music, name, CENTRED)).collect());
    }

    /// Plays the session's news, and fits the loops to where the player is. A deaf view hears no noises.
    pub fn follow(&mut self, session: &Session, is_deaf: bool) {
        if self.files.is_empty() {
            return;
        }
        let game = session.seen();
        let sounds = &game.rules().project.settings.sounds;
        let news =
            session.news.iter().filter(|each| !(is_deaf && matches!(each, Happening::Heard(_))));
        for (name, gain) in news.filter_map(|each| effect(session, sounds, each)) {
            if let Some(clip) = self.clip(name) {
                lock(&self.mixer).play(clip, gain);
            }
        }
        let sources = game.sound_sources().filter_map(|(id, at, source)| {
            let loudness = nearness(game, at, source.reach).powi(2);
            Some((loudness, id, at, source.sound.as_ref()?)).filter(|_| loudness > 0.0)
        });
        let mut sources: Vec<_> = sources.collect();
        sources.sort_by(|a, b| b.0.total_cmp(&a.0));
        let sources = sources.into_iter().take(MOST_SOURCES);
        let sources = sources.map(|(loudness, id, at, name)| {
            (Part::Source(id.clone()), name, panned(game, at, loudness))
        });
        self.set_loops(
            game.music()
                .map(|name| (Part::Music, name, CENTRED))
                .into_iter()
                .chain(sources)
                .collect(),
        );
    }

    /// What is wrong with the files that have been decoded since it was last asked.
    pub fn faults(&mut self) -> Vec<String> {
        let mut faults = Vec::new();
        self.unproven.retain(|name| {
            let Some(clip) = self.clips.get(name) else { return false };
            if let Some(Err(cause)) = clip.decoded() {
                faults.push(format!("The sound {name} cannot be played: {cause}."));
            }
            clip.decoded().is_none()
        });
        faults
    }

    /// Must be called in each frame that shows the game. In a frame that does not, it falls silent.
    pub fn keep_playing(&self, context: &Context) {
        presence::keep(context, self.feed());
    }
}
