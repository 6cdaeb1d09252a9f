#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod assets;
mod recovery;
mod saving;
mod undo;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use tilesaga_document::{Document, SaveError, SaveJob};

const SMITH: &str = "dialogs/smith.plist";
const BAKER: &str = "dialogs/baker.plist";
/// No save would write this, so a file that still holds it has not been rewritten.
const BY_HAND: &str = "{dialog={a={text=Hello;};};} // By hand";

/// A project on disk, with two conversations and an image.
struct Folder(TempDir);

impl Folder {
    fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn new() -> Self {
        let folder = Self::empty();
        for (file, text) in
            [("flags.plist", "{}"), (SMITH, BY_HAND), (BAKER, BY_HAND), ("images/art.png", "old")]
        {
            folder.write(file, text);
        }
        folder
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn open(&self) -> Document {
        Document::open(self.0.path()).unwrap().0
    }
}

trait Writing {
    fn say(&mut self, who: &str, text: &str);
    fn said(&self, who: &str) -> &str;
    fn run(&mut self, job: SaveJob) -> Result<(), SaveError>;
    fn save_now(&mut self) -> Result<(), SaveError>;
}

impl Writing for Document {
    fn say(&mut self, who: &str, text: &str) {
        self.edit("Type", |project| {
            project.conversations.get_mut(who).unwrap().nodes.get_mut("a").unwrap().text =
                text.into();
        })
        .unwrap();
    }

    fn said(&self, who: &str) -> &str {
        &self.project().conversations.get(who).unwrap().nodes.get("a").unwrap().text
    }

    fn run(&mut self, job: SaveJob) -> Result<(), SaveError> {
        job.run().map(|saved| self.saved(saved))
    }

    fn save_now(&mut self) -> Result<(), SaveError> {
        self.run(self.save().unwrap())
    }
}
