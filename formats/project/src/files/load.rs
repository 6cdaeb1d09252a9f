//! Loading gives a value and a list of problems: one broken file leaves the rest usable.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::folder::open_file;
use super::{Part, Problem, ProblemKind};
use crate::Project;
use crate::plist::has_comments;

/// Tells one version of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes))
    }

    /// The fingerprint of a file, which is never in memory as a whole.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut hasher = Xxh3::new();
        io::copy(&mut io::BufReader::with_capacity(1 << 16, open_file(path)?), &mut hasher)?;
        Ok(Self(hasher.digest()))
    }
}

/// What is known of a file as it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileFacts {
    pub fingerprint: Fingerprint,
    /// Writing the file again would drop them.
    pub has_comments: bool,
}

impl FileFacts {
    pub fn of(part: &Part, bytes: &[u8]) -> Self {
        let is_asset = matches!(part, Part::File(kind, _) if !kind.extensions().is_empty());
        Self { fingerprint: Fingerprint::of(bytes), has_comments: !is_asset && has_comments(bytes) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Loaded {
    pub project: Project,
    /// The files that were read.
    pub files: BTreeMap<Part, FileFacts>,
    /// The files that could not be.
    pub problems: BTreeMap<Part, Problem>,
}

impl Loaded {
    /// Reads `parts` in parallel. `fetch` gives a part's bytes, and `name` what to call it in a problem.
    pub(super) fn read<'a>(
        parts: Vec<Part>,
        name: impl Fn(&Part) -> String + Sync,
        fetch: impl Fn(&Part) -> Result<Cow<'a, [u8]>, String> + Sync,
    ) -> Result<Self, Problem> {
        let read = |part: &Part| {
            let bytes = fetch(part).map_err(|cause| Problem::new(name(part), cause))?;
            let facts = FileFacts::of(part, &bytes);
            Ok((part.decode(&name(part), bytes.into_owned())?, facts))
        };
        let results: Vec<Result<_, Problem>> = parts.par_iter().map(read).collect();
        let mut loaded = Self::default();
        for (part, result) in parts.into_iter().zip(results) {
            match result {
                Ok((content, facts)) => {
                    content(&mut loaded.project);
                    loaded.files.insert(part, facts);
                }
                Err(problem) if problem.kind == ProblemKind::NewerFormat => return Err(problem),
                Err(problem) => _ = loaded.problems.insert(part, problem),
            }
        }
        Ok(loaded)
    }

    /// Reads a project from its files' paths and bytes.
    pub fn from_memory<'a>(
        files: impl IntoIterator<Item = (String, &'a [u8])>,
    ) -> Result<Self, Problem> {
        let files: BTreeMap<_, _> =
            files.into_iter().filter_map(|(path, bytes)| Some((Part::at(&path)?, bytes))).collect();
        Self::read(files.keys().cloned().collect(), Part::path, |part| {
            Ok(files.get(part).copied().unwrap_or_default().into())
        })
    }

    /// The project, if every file of it could be read.
    pub fn whole(self) -> Result<Project, Problem> {
        self.problems.into_values().next().map_or(Ok(self.project), Err)
    }
}
