//! The whole project, the kinds of thing in it, and the sites where they are mentioned.

use std::fmt;
use std::sync::Arc;

use crate::files::Part;
use crate::*;

/// The bytes of an image, sound or font file.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Asset(pub Vec<u8>);

impl fmt::Debug for Asset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}

/// Cloning is cheap, and a change to a clone copies only what it touches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Project {
    pub settings: Arc<Settings>,
    pub flags: Table<Flag>,
    pub items: Table<Item>,
    pub creatures: Table<Creature>,
    pub brains: Table<Brain>,
    pub attacks: Table<Attack>,
    pub effects: Table<Effect>,
    pub buttons: Table<Button>,
    pub routines: Table<Routine>,
    pub shops: Table<Shop>,
    pub speakers: Table<Speaker>,
    pub templates: Table<Object>,
    pub factions: Table<Faction>,
    pub terrains: Table<Terrain>,
    pub sprites: Table<Sprite>,
    pub conversations: Table<Conversation>,
    pub maps: Table<Map>,
    pub tilesets: Table<Tileset>,
    pub encounters: Table<EncounterTable>,
    pub tests: Table<Recording>,
    pub images: Table<Asset>,
    pub sounds: Table<Asset>,
    pub fonts: Table<Asset>,
}

keywords! {
    /// A table of the project. Its word is the name of its folder or file.
    pub enum Kind {
        Map = "maps" "map",
        Conversation = "dialogs" "conversation",
        Encounters = "encounters" "encounter table",
        Tileset = "tilesets" "tileset",
        Test = "tests" "play-test",
        Image = "images" "image",
        Font = "fonts" "font",
        Sound = "sounds" "sound",
        Flag = "flags" "flag",
        Item = "items" "item",
        Creature = "creatures" "creature",
        Brain = "brains" "brain",
        Attack = "attacks" "attack",
        Effect = "effects" "effect",
        Button = "buttons" "button",
        Routine = "routines" "routine",
        Shop = "shops" "shop",
        Speaker = "speakers" "speaker",
        Template = "templates" "template",
        Faction = "factions" "faction",
        Terrain = "terrains" "terrain",
        Sprite = "sprites" "sprite",
    }
}

/// Evaluates `$body` with `$table` bound to each given project's table of a [`Kind`].
macro_rules! with_table {
    ($kind:expr, $($table:ident = [$($project:tt)*]),+ => $body:expr) => {
        match $kind {
            Kind::Map => { $(let $table = $($project)*.maps;)+ $body }
            Kind::Conversation => { $(let $table = $($project)*.conversations;)+ $body }
            Kind::Encounters => { $(let $table = $($project)*.encounters;)+ $body }
            Kind::Tileset => { $(let $table = $($project)*.tilesets;)+ $body }
            Kind::Test => { $(let $table = $($project)*.tests;)+ $body }
            Kind::Image => { $(let $table = $($project)*.images;)+ $body }
            Kind::Sound => { $(let $table = $($project)*.sounds;)+ $body }
            Kind::Font => { $(let $table = $($project)*.fonts;)+ $body }
            Kind::Shop => { $(let $table = $($project)*.shops;)+ $body }
            Kind::Speaker => { $(let $table = $($project)*.speakers;)+ $body }
            Kind::Template => { $(let $table = $($project)*.templates;)+ $body }
            Kind::Flag => { $(let $table = $($project)*.flags;)+ $body }
            Kind::Item => { $(let $table = $($project)*.items;)+ $body }
            Kind::Creature => { $(let $table = $($project)*.creatures;)+ $body }
            Kind::Brain => { $(let $table = $($project)*.brains;)+ $body }
            Kind::Attack => { $(let $table = $($project)*.attacks;)+ $body }
            Kind::Effect => { $(let $table = $($project)*.effects;)+ $body }
            Kind::Button => { $(let $table = $($project)*.buttons;)+ $body }
            Kind::Routine => { $(let $table = $($project)*.routines;)+ $body }
            Kind::Faction => { $(let $table = $($project)*.factions;)+ $body }
            Kind::Terrain => { $(let $table = $($project)*.terrains;)+ $body }
            Kind::Sprite => { $(let $table = $($project)*.sprites;)+ $body }
        }
    };
}
pub(crate) use with_table;

/// The smallest part of a project that a finding or a search result can point at.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Site {
    Settings,
    Definition(Kind, Name),
    Node { conversation: Name, node: NodeId },
    Object { map: Name, object: Name },
}

impl Site {
    /// The definition that holds the site.
    pub fn owner(&self) -> Option<(Kind, &Name)> {
        match self {
            Self::Settings => None,
            Self::Definition(kind, name) => Some((*kind, name)),
            Self::Node { conversation, .. } => Some((Kind::Conversation, conversation)),
            Self::Object { map, .. } => Some((Kind::Map, map)),
        }
    }

    pub fn part(&self) -> Part {
        self.owner().map_or(Part::Settings, |(kind, name)| Part::holding(kind, name))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Settings => f.write_str("game settings"),
            Self::Definition(kind, name) => write!(f, "{} {name}", kind.label()),
            Self::Node { conversation, node } => write!(f, "{conversation}, node {node}"),
            Self::Object { map, object } => write!(f, "{map}, {object}"),
        }
    }
}

impl Project {
    pub fn has(&self, kind: Kind, name: &str) -> bool {
        with_table!(kind, table = [&self] => table.contains(name))
    }

    pub fn names(&self, kind: Kind) -> Vec<Name> {
        with_table!(kind, table = [&self] => table.keys().cloned().collect())
    }

    pub fn remove(&mut self, kind: Kind, name: &str) {
        with_table!(kind, table = [&mut self] => _ = table.remove(name));
    }

    /// Takes one definition from another project.
    pub fn copy_from(&mut self, other: &Self, kind: Kind, name: &Name) {
        with_table!(kind, ours = [&mut self], theirs = [&other] => {
            if let Some(row) = theirs.shared(name) {
                ours.insert_shared(name.clone(), row.clone());
            }
        });
    }

    /// The names in one table that were added, removed or changed since `older`.
    pub fn changed_since(&self, older: &Self, kind: Kind) -> Vec<Name> {
        with_table!(kind, new = [&self], old = [&older] => new.changed_since(old).cloned().collect())
    }

    /// Like [`Self::changed_since`], without what was only borrowed for a change or changed back.
    pub(crate) fn differing_from(&self, older: &Self, kind: Kind) -> Vec<Name> {
        with_table!(kind, new = [&self], old = [&older] => new.differing_from(old).cloned().collect())
    }

    /// Whether the player can talk to anyone at any time, and items need no definitions.
    pub fn is_story_only(&self) -> bool {
        self.maps.is_empty() && self.settings.start.is_none()
    }

    pub fn object(&self, place: &Place) -> Option<&Object> {
        self.maps.get(&place.map)?.objects.get(&place.place)
    }

    /// The conversation with this name, or else the first that an entity of this name has.
    pub fn conversation_of(&self, entity: &str) -> Option<&Name> {
        let by_name = self.conversations.keys().find(|name| **name == entity);
        by_name.or_else(|| {
            self.conversations.iter().find(|(_, each)| each.entity == entity).map(|(name, _)| name)
        })
    }
}
