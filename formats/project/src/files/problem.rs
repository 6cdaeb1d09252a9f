//! Why a file could not be read or written.

use std::fmt;
use std::path::Path;

use crate::plist::{Misread, line_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    Unreadable,
    /// The file is well-formed, but says two things under one key, as a merge can leave it.
    DoubledKey,
    NewerFormat,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub kind: ProblemKind,
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl Problem {
    pub fn new(file: impl AsRef<Path>, cause: impl fmt::Display) -> Self {
        let file = file.as_ref().display().to_string();
        Self { kind: ProblemKind::Unreadable, file, line: None, cause: cause.to_string() }
    }

    pub(super) fn misread(file: &str, bytes: &[u8], misread: Misread) -> Self {
        let Misread { mut cause, path, line, is_doubled_key } = misread;
        if line.is_none() && !path.is_empty() {
            let last: Vec<_> =
                path[path.len().saturating_sub(8)..].iter().map(ToString::to_string).collect();
            cause = format!("{cause} (at {})", last.join(" › "));
        }
        Self {
            kind: if is_doubled_key { ProblemKind::DoubledKey } else { ProblemKind::Unreadable },
            line: line.or_else(|| line_of(bytes, &path, is_doubled_key)),
            ..Self::new(file, cause)
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Problem {}
