//! A Tilesaga project as an immutable value with shared structure, and the files that hold it.

#[macro_use]
mod plist;

mod attack;
mod condition;
mod conversation;
mod creature;
mod encounter;
mod event;
pub mod files;
mod flag;
mod geometry;
mod identity;
mod item;
mod look;
pub mod map;
pub mod markup;
pub mod mentions;
mod names;
mod object;
mod project;
mod recording;
mod rename;
mod scene;
mod settings;
mod shop;
mod sprite;
mod table;
mod template;
mod tileset;

pub use attack::{Attack, Effect, Summon};
pub use condition::{Condition, FlagTest, Group, ItemTest, MAX_ITEMS, Operation, Test};
pub use conversation::{
    Branch, Conversation, Exit, Node, Outcome, Response, Responses, Sticky, Target,
};
pub use creature::{Attribute, Behaviour, Bonus, Brain, Creature, Deed, Faction, Reaction};
pub use encounter::{EncounterRow, EncounterRules, EncounterTable, Terrain};
pub use event::*;
pub use flag::{Choice, Flag, FlagKind, Literal, PRIVATE_PREFIX, placeholders};
pub use geometry::{Area, Direction, Point};
pub use identity::DistinctIds;
pub use item::{Item, Slot};
pub use look::{NineSlice, Portrait, Skin, Speaker};
pub use map::Map;
pub use names::{Id, Name, NodeId, natural_order, unused_name};
pub use object::{Access, Hook, HookKind, Object, ObjectKind, ObjectState, SoundSource, Spawner};
pub use plist::{Keyword, Rest};
pub use project::{Asset, Kind, Project, Site};
pub use recording::{Action, Recording};
pub use rename::{NameError, Named};
pub use scene::*;
pub use settings::{Button, Clock, GameSounds, Level, Settings, Ticks};
pub use shop::{Shop, ShopRow};
pub use sprite::{Clip, Facing, STAND, Sprite, WALK};
pub use table::Table;
pub use template::{Filling, Override};
pub use tileset::{Autotile, AutotileKind, Frame, Spot, TileInfo, Tileset};
