//! What a game needs from the machine that it runs on.

use std::path::PathBuf;
use std::sync::Arc;

use crate::sound::{Feed, device};

/// Begins to play a feed, and returns at once.
pub type Speaker = Arc<dyn Fn(Feed) + Send + Sync>;

/// The default has no folder and no sound, and begins to play at once.
#[derive(Clone, Default)]
pub struct Host {
    /// Where each game has a folder for its saves and its volume.
    pub folder: Option<PathBuf>,
    pub speaker: Option<Speaker>,
    /// The seed of every new game. Without one, each is different.
    pub seed: Option<u32>,
    /// Whether the game has a title screen, from which its window can be closed.
    pub has_title: bool,
}

impl Host {
    /// For a game in a window of its own.
    pub fn desktop(seed: Option<u32>) -> Self {
        Self { seed, has_title: true, ..Self::keeping("games") }
    }

    /// For a game inside the editor. Its saves are kept apart from those of real play.
    pub fn playtest() -> Self {
        Self::keeping("playtests")
    }

    fn keeping(folder: &str) -> Self {
        let folders = directories::ProjectDirs::from("", "", "Tilesaga");
        Self {
            folder: folders.map(|folders| folders.data_dir().join(folder)),
            speaker: Some(Arc::new(device::play)),
            ..Self::default()
        }
    }
}
