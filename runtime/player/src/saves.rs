//! What one game keeps on disk: its save slots and its volume.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use atomic_write_file::AtomicWriteFile;
use tilesaga_project::Settings;
use tilesaga_sim::{Game, LoadError, Rules, Summary};
use xxhash_rust::xxh3::xxh3_64;

use crate::sound::Volume;

pub const SLOTS: usize = 6;
const VOLUME: &str = "volume.txt";

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("this computer has no folder for saves")]
    NoFolder,
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Load(#[from] LoadError),
}

pub enum Slot {
    Empty,
    Saved { summary: Summary, age: Duration },
    Unreadable,
}

pub struct Saves(Option<PathBuf>);

/// A name that is safe on every file system, and that differs wherever the games do.
fn folder_name(settings: &Settings) -> String {
    let name = settings.id.as_ref().map_or(settings.title.clone(), ToString::to_string);
    let letters = name.chars().filter(char::is_ascii_alphanumeric).take(24);
    format!("{}-{:08x}", String::from_iter(letters), xxh3_64(name.as_bytes()) as u32)
        .trim_start_matches('-')
        .into()
}

fn file_name(slot: usize) -> String {
    format!("slot-{}.save", slot + 1)
}

impl Saves {
    pub fn new(games: Option<&Path>, settings: &Settings) -> Self {
        Self(games.map(|games| games.join(folder_name(settings))))
    }

    fn with_file<T>(
        &self,
        name: &str,
        work: impl FnOnce(&Path) -> io::Result<T>,
    ) -> Result<T, SaveError> {
        let path = self.0.as_ref().ok_or(SaveError::NoFolder)?.join(name);
        work(&path).map_err(|cause| SaveError::File { path, cause })
    }

    /// Replaces a file whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.with_file(name, |path| {
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            let mut file = AtomicWriteFile::open(path)?;
            file.write_all(bytes)?;
            file.commit()
        })
    }

    /// A slot's file is the game's save and then a checksum, since a changed byte may well still parse.
    pub fn save(&self, slot: usize, game: &Game) -> Result<(), SaveError> {
        let mut bytes = game.save();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        self.write(&file_name(slot), &bytes)
    }

    fn read(&self, slot: usize) -> Result<Vec<u8>, SaveError> {
        let bytes = self.with_file(&file_name(slot), |path| std::fs::read(path))?;
        match bytes.split_last_chunk() {
            Some((save, sum)) if xxh3_64(save).to_le_bytes() == *sum => Ok(save.into()),
            _ => Err(LoadError::Damaged.into()),
        }
    }

    pub fn load(&self, slot: usize, rules: Arc<Rules>) -> Result<Game, SaveError> {
        Ok(Game::load(rules, &self.read(slot)?)?)
    }

    pub fn slots(&self) -> Vec<Slot> {
        let slot = |slot| {
            let Ok(written) = self.with_file(&file_name(slot), |path| path.metadata()?.modified())
            else {
                return Slot::Empty;
            };
            let age = SystemTime::now().duration_since(written).unwrap_or_default();
            let summary = self.read(slot).ok().and_then(|save| Summary::read(&save).ok());
            summary.map_or(Slot::Unreadable, |summary| Slot::Saved { summary, age })
        };
        (0..SLOTS).map(slot).collect()
    }

    pub fn volume(&self) -> Volume {
        let text = self.with_file(VOLUME, |path| std::fs::read_to_string(path)).unwrap_or_default();
        let level = |name: &str, usual: u8| {
            let level = text.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok());
            level.unwrap_or(usual).min(100)
        };
        let usual = Volume::default();
        Volume { music: level("music", usual.music), effects: level("effects", usual.effects) }
    }

    pub fn keep_volume(&self, Volume { music, effects }: Volume) -> Result<(), SaveError> {
        self.write(VOLUME, format!("music {music}\neffects {effects}\n").as_bytes())
    }
}
