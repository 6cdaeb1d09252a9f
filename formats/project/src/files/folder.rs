//! Projects on disk.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Loaded, MAX_FILE_BYTES, Part, Problem};
use crate::{Keyword, Kind, Name};

/// Where a project's files are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Folder(PathBuf),
    /// One conversation file that belongs to no project.
    Lone(PathBuf),
}

pub(super) fn open_file(path: &Path) -> io::Result<fs::File> {
    let facts = fs::metadata(path)?;
    if !facts.is_file() {
        return Err(io::Error::other("this is not an ordinary file"));
    }
    if facts.len() > MAX_FILE_BYTES {
        return Err(io::Error::other("the file is larger than 1 GiB, the limit; split it"));
    }
    fs::File::open(path)
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::Read::read_to_end(&mut open_file(path)?, &mut bytes)?;
    Ok(bytes)
}

/// The parts that have a file in a project folder.
pub fn list_folder(root: &Path) -> Result<Vec<Part>, Problem> {
    let folders =
        Kind::ALL.iter().filter(|kind| kind.has_folder()).map(|kind| format!("{}/", kind.word()));
    let mut parts = Vec::new();
    for folder in
        std::iter::once(String::new()).chain(folders).filter(|folder| root.join(folder).is_dir())
    {
        let unreadable = |error| Problem::new(root.join(&folder), error);
        for entry in fs::read_dir(root.join(&folder)).map_err(unreadable)? {
            let name = entry.map_err(unreadable)?.file_name();
            parts.extend(Part::at(&format!("{folder}{}", name.to_string_lossy())));
        }
    }
    parts.sort();
    Ok(parts)
}

fn is_project(folder: &Path) -> bool {
    [Part::Settings, Part::Table(Kind::Flag)].iter().any(|part| folder.join(part.path()).is_file())
}

impl Location {
    /// The project that `path` is or belongs to, and the part that it names, if it is a file.
    pub fn find(path: &Path) -> Result<(Self, Option<Part>), Problem> {
        let full = path
            .canonicalize()
            .map_err(|error| Problem::new(path, format!("{error}; check the path")))?;
        if full.is_dir() {
            if is_project(&full) || full.join(Kind::Conversation.word()).is_dir() {
                return Ok((Self::Folder(full), None));
            }
            let cause = "this folder has no project.plist, flags.plist or dialogs; choose a project's folder, or make one with `tilesaga new`";
            return Err(Problem::new(path, cause));
        }
        for root in full.ancestors().skip(1).take(2).filter(|folder| is_project(folder)) {
            if let Some(part) = Part::within(root, &full) {
                return Ok((
                    Self::Folder(root.into()),
                    Some(part).filter(|part| *part != Part::Settings),
                ));
            }
        }
        let part = Self::lone_part(&full);
        Ok((Self::Lone(full), Some(part)))
    }

    fn lone_part(file: &Path) -> Part {
        Part::File(
            Kind::Conversation,
            Name::from(&*file.file_stem().unwrap_or_default().to_string_lossy()),
        )
    }

    pub fn path(&self) -> &Path {
        let (Self::Folder(path) | Self::Lone(path)) = self;
        path
    }

    /// The file that holds a part. A lone conversation has a place for no other.
    pub fn file(&self, part: &Part) -> Option<PathBuf> {
        match self {
            Self::Folder(root) => Some(root.join(part.path())),
            Self::Lone(file) => (*part == Self::lone_part(file)).then(|| file.clone()),
        }
    }

    /// What messages call a part's file.
    pub fn file_name(&self, part: &Part) -> String {
        match self {
            Self::Folder(_) => part.path(),
            Self::Lone(file) => file.file_name().unwrap_or_default().to_string_lossy().into(),
        }
    }

    pub fn load(&self) -> Result<Loaded, Problem> {
        let parts = match self {
            Self::Folder(root) => list_folder(root)?,
            Self::Lone(file) => vec![Self::lone_part(file)],
        };
        let fetch = |part: &Part| {
            read_file(&self.file(part).unwrap_or_default())
                .map(Into::into)
                .map_err(|error| error.to_string())
        };
        Loaded::read(parts, |part| self.file_name(part), fetch)
    }
}
