//! Changes several files as one. Writing the journal is the commit; the files follow, after a crash
//! too.
//!
//! A journal is one line of JSON that lists the entries, then the new bytes of each in turn.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};
use tilesaga_project::files::{Fingerprint, Part, Problem};

use crate::SaveError;

const FOLDER: &str = ".tilesaga";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    path: String,
    /// `None` where there is no file.
    pub old: Option<Fingerprint>,
    pub new: Option<Fingerprint>,
    length: usize,
}

pub(crate) struct Change<'a> {
    pub part: Part,
    pub entry: Entry,
    /// `None` deletes the file.
    pub bytes: Option<Cow<'a, [u8]>>,
}

/// Replaces a file whole or not at all.
pub fn write_atomically<'a>(
    path: &Path,
    pieces: impl IntoIterator<Item = &'a [u8]>,
) -> Result<(), Problem> {
    let write = || {
        if path.metadata().is_ok_and(|facts| !facts.is_file()) {
            return Err(io::Error::other("this is not an ordinary file"));
        }
        // Through a link, so that the link stays one.
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        pieces.into_iter().try_for_each(|piece| file.write_all(piece))?;
        file.commit()
    };
    write().map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    Problem::new(
        path,
        format!("cannot be written: {error}; check the folder, its permissions and the free space"),
    )
}

fn fingerprint(path: &Path) -> Result<Option<Fingerprint>, Problem> {
    match Fingerprint::of_file(path) {
        Ok(fingerprint) => Ok(Some(fingerprint)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Problem::new(path, error)),
    }
}

impl<'a> Change<'a> {
    pub fn new(part: Part, old: Option<Fingerprint>, bytes: Option<Cow<'a, [u8]>>) -> Self {
        let (new, length) =
            (bytes.as_deref().map(Fingerprint::of), bytes.as_deref().map_or(0, <[u8]>::len));
        Self { entry: Entry { path: part.path(), old, new, length }, part, bytes }
    }

    /// Makes sure that the file holds nothing that this change would destroy.
    pub fn check(&self, file: &Path) -> Result<(), SaveError> {
        match fingerprint(file)? {
            found if found.is_none() || found == self.entry.old || found == self.entry.new => {
                Ok(())
            }
            _ => Err(SaveError::ChangedOnDisk(file.display().to_string())),
        }
    }

    pub fn apply(&self, file: &Path) -> Result<(), Problem> {
        let Some(bytes) = &self.bytes else {
            return fs::remove_file(file).or_else(|error| {
                if file.exists() { Err(cannot_write(file, &error)) } else { Ok(()) }
            });
        };
        file.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .map_err(|error| cannot_write(file, &error))?;
        write_atomically(file, [&**bytes])
    }
}

fn journal_path(root: &Path) -> PathBuf {
    root.join(FOLDER).join("journal")
}

/// Keeps other editors from saving until the file is dropped.
fn lock(root: &Path) -> Result<File, Problem> {
    let folder = root.join(FOLDER);
    let take = || {
        fs::create_dir_all(&folder)?;
        if !folder.join(".gitignore").exists() {
            fs::write(folder.join(".gitignore"), "*\n")?;
        }
        let file = File::options().create(true).append(true).open(folder.join("lock"))?;
        file.lock().map(|()| file)
    };
    take().map_err(|error| cannot_write(root, &error))
}

/// Where case is ignored, a file renamed only in case is its own successor, so deletions go first.
fn apply_all(root: &Path, changes: &[Change<'_>]) -> Result<(), Problem> {
    let (deletions, writes): (Vec<_>, Vec<_>) =
        changes.iter().partition(|change| change.bytes.is_none());
    deletions
        .into_iter()
        .chain(writes)
        .try_for_each(|change| change.apply(&root.join(change.part.path())))?;
    fs::remove_file(journal_path(root)).map_err(|error| cannot_write(&journal_path(root), &error))
}

fn check_all(root: &Path, changes: &[Change<'_>]) -> Result<(), SaveError> {
    let has_case_twin = |change: &Change<'_>| {
        let is_twin = |other: &Change<'_>| {
            other.bytes.is_some() != change.bytes.is_some()
                && other.entry.path.eq_ignore_ascii_case(&change.entry.path)
        };
        changes.iter().any(is_twin)
    };
    changes.iter().try_for_each(|change| {
        change
            .check(&root.join(change.part.path()))
            .or_else(|error| if has_case_twin(change) { Ok(()) } else { Err(error) })
    })
}

pub(crate) fn commit(root: &Path, changes: &[Change<'_>]) -> Result<(), SaveError> {
    if changes.is_empty() {
        return Ok(());
    }
    let _lock = lock(root)?;
    check_all(root, changes)?;
    // One file is replaced whole or not at all without a journal, unless one is left over to supersede.
    if let [only] = changes
        && !journal_path(root).exists()
    {
        return Ok(only.apply(&root.join(only.part.path()))?);
    }
    let entries: Vec<_> = changes.iter().map(|change| &change.entry).collect();
    let header = serde_json::to_string(&entries).map_err(|error| Problem::new(root, error))? + "\n";
    let bodies = changes.iter().filter_map(|change| change.bytes.as_deref());
    write_atomically(&journal_path(root), std::iter::once(header.as_bytes()).chain(bodies))?;
    Ok(apply_all(root, changes)?)
}

fn read_journal(journal: &[u8]) -> Option<Vec<Change<'_>>> {
    let (header, mut bodies) =
        journal.split_at(journal.iter().position(|byte| *byte == b'\n')? + 1);
    let entries: Vec<Entry> = serde_json::from_slice(header).ok()?;
    let change = |entry: Entry| {
        let body = bodies.split_off(..entry.length)?;
        let change = Change::new(Part::at(&entry.path)?, entry.old, entry.new.map(|_| body.into()));
        (change.entry.new == entry.new).then_some(change)
    };
    entries.into_iter().map(change).collect()
}

/// Finishes a save that was cut short. If its files have changed since, both versions are kept.
pub(crate) fn recover(root: &Path) -> Result<(), Problem> {
    let path = journal_path(root);
    if !path.exists() {
        return Ok(());
    }
    let _lock = lock(root)?;
    // Another editor may have finished its save while this one waited for the lock.
    let Ok(journal) = fs::read(&path) else { return Ok(()) };
    let changes = read_journal(&journal).ok_or_else(|| {
        Problem::new(
            &path,
            "this record of an unfinished save is damaged; delete it to open the project as it is",
        )
    })?;
    if check_all(root, &changes).is_ok() {
        return apply_all(root, &changes);
    }
    let aside = (1..)
        .map(|number: u32| root.join(FOLDER).join(format!("unfinished-save-{number}")))
        .find(|folder| !folder.exists())
        .unwrap_or_default();
    changes.iter().try_for_each(|change| change.apply(&aside.join(change.part.path())))?;
    fs::remove_file(&path).map_err(|error| cannot_write(&path, &error))?;
    let cause = format!(
        "a save was cut short, and its files have changed since. Its versions are now in {}; compare them, and open the project again",
        aside.display()
    );
    Err(Problem::new(root, cause))
}
