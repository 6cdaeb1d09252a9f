//! Which file holds which part of a project.

use std::borrow::Cow;
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::Arc;

use super::{FORMAT, Problem, ProblemKind};
use crate::plist::{Field, Fields, Read, Tree};
use crate::*;

/// What one file holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Settings,
    /// A whole table, such as `flags.plist`.
    Table(Kind),
    /// One row of a table that is a folder, such as `maps/village.plist`.
    File(Kind, Name),
}

impl Kind {
    /// The kinds that are files of their own formats, not plists.
    pub const ASSETS: [Self; 3] = [Self::Image, Self::Font, Self::Sound];

    pub fn is_asset(self) -> bool {
        Self::ASSETS.contains(&self)
    }

    pub fn has_folder(self) -> bool {
        self <= Self::Sound
    }

    /// The file name extensions of an asset; none for what is kept in plists.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Image => &["png"],
            Self::Font => &["ttf", "otf"],
            Self::Sound => &["ogg", "wav", "mp3", "flac"],
            _ => &[],
        }
    }
}

/// One file's worth of a project, ready to be put into one.
pub(super) type Content = Box<dyn FnOnce(&mut Project) + Send>;

impl Part {
    pub fn holding(kind: Kind, name: &Name) -> Self {
        if kind.has_folder() { Self::File(kind, name.clone()) } else { Self::Table(kind) }
    }

    /// The path within the project, with forward slashes.
    pub fn path(&self) -> String {
        match self {
            Self::Settings => "project.plist".into(),
            Self::Table(kind) => format!("{}.plist", kind.word()),
            Self::File(kind, name) if kind.is_asset() => {
                format!("{}/{name}", kind.word())
            }
            Self::File(kind, name) => format!("{}/{name}.plist", kind.word()),
        }
    }

    /// The part that a path within a project holds. No part's path leads out of the project.
    pub fn at(path: &str) -> Option<Self> {
        let kind = |word: &str| Kind::ALL.iter().copied().find(|kind| kind.word() == word);
        let Some((folder, file)) = path.split_once('/') else {
            return match path.strip_suffix(".plist")? {
                "project" => Some(Self::Settings),
                word => kind(word).filter(|kind| !kind.has_folder()).map(Self::Table),
            };
        };
        let kind = kind(folder).filter(|kind| kind.has_folder())?;
        let (stem, extension) = file.rsplit_once('.')?;
        if file.starts_with('.') || file.contains(['/', '\\']) {
            None
        } else if kind.extensions().is_empty() {
            (extension == "plist").then(|| Self::File(kind, stem.into()))
        } else {
            kind.extensions()
                .contains(&&*extension.to_lowercase())
                .then(|| Self::File(kind, file.into()))
        }
    }

    /// The part that a file holds, if it is one of the project in `root`.
    pub fn within(root: &Path, file: &Path) -> Option<Self> {
        Self::at(&file.strip_prefix(root).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/"))
    }

    /// Reads this part from the bytes of its file. `file` names it in a problem.
    pub(super) fn decode(&self, file: &str, bytes: Vec<u8>) -> Result<Content, Problem> {
        if let Self::File(kind, name) = self.clone()
            && kind.is_asset()
        {
            let asset = Asset(bytes);
            return Ok(Box::new(move |project| match kind {
                Kind::Image => project.images.insert(name, asset),
                Kind::Font => project.fonts.insert(name, asset),
                _ => project.sounds.insert(name, asset),
            }));
        }
        let bytes = &Arc::new(bytes);
        let tree = Tree::parse(bytes).map_err(|error| Problem::misread(file, bytes, error))?;
        if *self == Self::Settings
            && let Ok(format) =
                Fields::of(tree.clone()).and_then(|mut fields| fields.require::<u32>("format"))
            && format > FORMAT
        {
            let cause = format!(
                "the project has format {format}, and this Tilesaga reads up to {FORMAT}; open it with a newer release"
            );
            return Err(Problem { kind: ProblemKind::NewerFormat, ..Problem::new(file, cause) });
        }
        self.typed(tree).map_err(|error| Problem::misread(file, bytes, error))
    }

    fn typed(&self, tree: Tree) -> Read<Content> {
        fn put<T: Field + Send + 'static>(
            tree: Tree,
            put: impl FnOnce(&mut Project, T) + Send + 'static,
        ) -> Read<Content> {
            let value = T::read(tree)?;
            Ok(Box::new(move |project| put(project, value)))
        }
        match self.clone() {
            Self::Settings => put(tree, |project, settings| project.settings = Arc::new(settings)),
            Self::Table(Kind::Flag) => put(tree, |project, table| project.flags = table),
            Self::Table(Kind::Item) => put(tree, |project, table| project.items = table),
            Self::Table(Kind::Creature) => put(tree, |project, table| project.creatures = table),
            Self::Table(Kind::Brain) => put(tree, |project, table| project.brains = table),
            Self::Table(Kind::Attack) => put(tree, |project, table| project.attacks = table),
            Self::Table(Kind::Effect) => put(tree, |project, table| project.effects = table),
            Self::Table(Kind::Button) => put(tree, |project, table| project.buttons = table),
            Self::Table(Kind::Routine) => put(tree, |project, table| project.routines = table),
            Self::Table(Kind::Shop) => put(tree, |project, table| project.shops = table),
            Self::Table(Kind::Speaker) => put(tree, |project, table| project.speakers = table),
            Self::Table(Kind::Template) => put(tree, |project, table| project.templates = table),
            Self::Table(Kind::Faction) => put(tree, |project, table| project.factions = table),
            Self::Table(Kind::Terrain) => put(tree, |project, table| project.terrains = table),
            Self::Table(Kind::Sprite) => put(tree, |project, table| project.sprites = table),
            Self::File(Kind::Map, name) => put(tree, |project, row| project.maps.insert(name, row)),
            Self::File(Kind::Tileset, name) => {
                put(tree, |project, row| project.tilesets.insert(name, row))
            }
            Self::File(Kind::Encounters, name) => {
                put(tree, |project, row| project.encounters.insert(name, row))
            }
            Self::File(Kind::Test, name) => {
                put(tree, |project, row| project.tests.insert(name, row))
            }
            Self::File(Kind::Conversation, name) => put(tree, |project, mut row: Conversation| {
                row.settle_entry_points();
                project.conversations.insert(name, row);
            }),
            Self::Table(_) | Self::File(..) => Ok(Box::new(|_| ())),
        }
    }
}

impl Project {
    /// Reads one file into the project, in place of what that part held.
    pub fn read_part(&mut self, part: &Part, file: &str, bytes: &[u8]) -> Result<(), Problem> {
        part.decode(file, bytes.to_vec()).map(|content| content(self))
    }

    /// The bytes of a part's file, or `None` if the project has no such file.
    pub fn write_part(&self, part: &Part) -> Result<Option<Cow<'_, [u8]>>, Problem> {
        let tree = match part {
            Part::Settings => Some(self.settings.write()),
            Part::Table(Kind::Flag) => Some(self.flags.write()),
            Part::Table(Kind::Item) => Some(self.items.write()),
            Part::Table(Kind::Creature) => Some(self.creatures.write()),
            Part::Table(Kind::Brain) => Some(self.brains.write()),
            Part::Table(Kind::Attack) => Some(self.attacks.write()),
            Part::Table(Kind::Effect) => Some(self.effects.write()),
            Part::Table(Kind::Button) => Some(self.buttons.write()),
            Part::Table(Kind::Routine) => Some(self.routines.write()),
            Part::Table(Kind::Shop) => Some(self.shops.write()),
            Part::Table(Kind::Speaker) => Some(self.speakers.write()),
            Part::Table(Kind::Template) => Some(self.templates.write()),
            Part::Table(Kind::Faction) => Some(self.factions.write()),
            Part::Table(Kind::Terrain) => Some(self.terrains.write()),
            Part::Table(Kind::Sprite) => Some(self.sprites.write()),
            Part::File(Kind::Map, name) => self.maps.get(name).map(Field::write),
            Part::File(Kind::Tileset, name) => self.tilesets.get(name).map(Field::write),
            Part::File(Kind::Encounters, name) => self.encounters.get(name).map(Field::write),
            Part::File(Kind::Test, name) => self.tests.get(name).map(Field::write),
            Part::File(Kind::Conversation, name) => self.conversations.get(name).map(Field::write),
            Part::File(Kind::Image, name) => {
                return Ok(self.images.get(name).map(|asset| Cow::from(&asset.0)));
            }
            Part::File(Kind::Font, name) => {
                return Ok(self.fonts.get(name).map(|asset| Cow::from(&asset.0)));
            }
            Part::File(Kind::Sound, name) => {
                return Ok(self.sounds.get(name).map(|asset| Cow::from(&asset.0)));
            }
            Part::Table(_) | Part::File(..) => None,
        };
        let room = match part {
            Part::File(Kind::Map, name) => self.maps.get(name).map_or(0, Map::room_for_file),
            _ => 0,
        };
        let bytes = tree.map(|tree| tree.into_xml(room)).transpose();
        bytes
            .map(|bytes| bytes.map(Cow::from))
            .map_err(|error| Problem::new(part.path(), error.cause))
    }

    /// The parts that differ from those of `older`. It costs what changed, not what exists.
    pub fn changed_parts(&self, older: &Self) -> Vec<Part> {
        let mut parts = Vec::from_iter((self.settings != older.settings).then_some(Part::Settings));
        for &kind in Kind::ALL {
            parts.extend(
                self.differing_from(older, kind).iter().map(|name| Part::holding(kind, name)),
            );
        }
        parts.dedup();
        parts
    }

    /// Every part that has a file.
    pub fn parts(&self) -> Vec<Part> {
        let mut parts = self.changed_parts(&Self::default());
        if parts.first() != Some(&Part::Settings) {
            parts.insert(0, Part::Settings);
        }
        parts
    }
}
