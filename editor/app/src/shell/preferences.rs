//! What the editor remembers between runs.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const MOST_RECENT: usize = 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// Without a choice, the theme follows the system.
    pub dark: Option<bool>,
    #[serde(skip)]
    file: Option<PathBuf>,
}

impl Preferences {
    pub fn load(file: Option<PathBuf>) -> Self {
        let stored =
            file.as_ref().and_then(|file| serde_json::from_slice(&std::fs::read(file).ok()?).ok());
        Self { file, ..stored.unwrap_or_default() }
    }

    /// Preferences that cannot be kept are no reason to stop anyone's work.
    pub fn store(&self) {
        if let Some((file, json)) = self.file.as_ref().zip(serde_json::to_vec_pretty(self).ok()) {
            let _ = file.parent().map(std::fs::create_dir_all);
            let _ = std::fs::write(file, json);
        }
    }

    pub fn remember(&mut self, project: &Path) {
        let project = project.canonicalize().unwrap_or(project.into());
        if self.recent.first() != Some(&project) {
            self.recent.retain(|each| *each != project);
            self.recent.insert(0, project);
            self.recent.truncate(MOST_RECENT);
            self.store();
        }
    }
}
