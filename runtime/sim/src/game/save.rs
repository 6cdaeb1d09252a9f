//! Saves: a summary and then the state, both in CBOR.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilesaga_project::files::FORMAT;
use tilesaga_project::{Id, Name};

use super::{Game, StartError};
use crate::Rules;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error("the save is damaged, or is not a save")]
    Damaged,
    #[error("the save has format {0}, and this version reads only up to format {FORMAT}")]
    Newer(u32),
    #[error("the save belongs to another game")]
    OtherGame,
    #[error(transparent)]
    Start(#[from] StartError),
}

/// What a list of saves shows. It is read without the state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    format: u32,
    game: Option<Id>,
    pub map: Name,
    pub level: u16,
    /// The time played, on all maps.
    pub ticks: u64,
}

impl Summary {
    pub fn read(save: &[u8]) -> Result<Self, LoadError> {
        Self::take(&mut &*save)
    }

    fn take(save: &mut &[u8]) -> Result<Self, LoadError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Version { format } = ciborium::from_reader(*save).map_err(|_| LoadError::Damaged)?;
        if format > FORMAT {
            return Err(LoadError::Newer(format));
        }
        ciborium::from_reader(save).map_err(|_| LoadError::Damaged)
    }
}

impl Game {
    /// The ticks played, on all maps.
    pub fn time_played(&self) -> u64 {
        let worlds = self.state.elsewhere.values().chain([&self.state.world]);
        worlds.map(|world| world.timeline.now()).fold(0, u64::saturating_add)
    }

    pub fn save(&self) -> Vec<u8> {
        let summary = Summary {
            format: FORMAT,
            game: self.rules.project.settings.id.clone(),
            map: self.map.name.clone(),
            level: self.state.level,
            ticks: self.time_played(),
        };
        let mut save = Vec::new();
        // Nothing can fail in writing plain data to memory.
        _ = ciborium::into_writer(&summary, &mut save);
        _ = ciborium::into_writer(&self.state, &mut save);
        save
    }

    /// Goes on from a save, under rules that may have changed since.
    pub fn load(rules: Arc<Rules>, mut save: &[u8]) -> Result<Self, LoadError> {
        let summary = Summary::take(&mut save)?;
        if summary.game.is_some() && summary.game != rules.project.settings.id {
            return Err(LoadError::OtherGame);
        }
        let state = ciborium::from_reader(save).map_err(|_| LoadError::Damaged)?;
        Ok(Self::fitted(rules, state)?)
    }
}

/// Two games are the same when their states are.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.save() == other.save()
    }
}
