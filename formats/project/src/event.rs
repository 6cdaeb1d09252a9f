//! Events: what conversations, objects and items make happen.

use smol_str::SmolStr;

use crate::plist::{Field, Fields, Read, Tree};
use crate::{Condition, Literal, Name, Rest};

record! {
    /// If the conditions hold when its turn comes, its events run in order.
    pub struct Trigger {
        conditions: Vec<Condition> as "conditions",
        events: Vec<Event> as "events",
    }
}

impl Trigger {
    pub fn always(events: Vec<Event>) -> Self {
        Self { events, ..Self::default() }
    }
}

record! {
    pub struct SetFlag {
        flag: Name as "flagName" required,
        value: Literal as "flagValue" required,
    }
}

record! {
    pub struct AddToFlag {
        flag: Name as "flagName" required,
        amount: i64 as "amount" required = 1,
    }
}

record! {
    pub struct ItemCount {
        item: Name as "itemName" required,
        count: i64 as "count" = 1,
    }
}

record! {
    pub struct EndGame {
        ending: Name as "ending" required,
    }
}

record! {
    pub struct EntityStand {
        entity: Name as "entityName" required,
        pose: Name as "action" required = crate::STAND.into(),
    }
}

record! {
    /// A named object on a map.
    pub struct Place {
        map: Name as "map" required,
        place: Name as "place" required,
    }
}

impl Place {
    pub fn new(map: impl Into<Name>, place: impl Into<Name>) -> Self {
        Self { map: map.into(), place: place.into(), rest: Rest::default() }
    }
}

record! {
    pub struct Amount {
        amount: u16 as "amount" required = 5,
    }
}

record! {
    pub struct StartConversation {
        conversation: Name as "conversation" required,
    }
}

macro_rules! events {
    ($($variant:ident($fields:ty) = $word:literal $label:literal,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Event {
            $($variant($fields),)*
            /// A type that this version does not know. It is kept, and skipped.
            Unknown(SmolStr, Rest),
        }

        impl Event {
            /// One blank event of each known type.
            pub fn blanks() -> Vec<Self> {
                vec![$(Self::$variant(Default::default())),*]
            }

            /// The `type` in files.
            pub fn word(&self) -> &str {
                match self {
                    $(Self::$variant(_) => $word,)*
                    Self::Unknown(word, _) => word,
                }
            }

            pub fn label(&self) -> &str {
                match self {
                    $(Self::$variant(_) => $label,)*
                    Self::Unknown(word, _) => word,
                }
            }
        }

        impl Field for Event {
            fn read(tree: Tree) -> Read<Self> {
                let mut fields = Fields::of(tree)?;
                let word: SmolStr = fields.require("type")?;
                match &*word {
                    $($word => Field::read(fields.into_tree()).map(Self::$variant),)*
                    _ => Ok(Self::Unknown(word, fields.into_rest())),
                }
            }

            fn write(&self) -> Tree {
                let tree = match self {
                    $(Self::$variant(fields) => fields.write(),)*
                    Self::Unknown(_, rest) => Fields::around(rest).into_tree(),
                };
                Fields::of(tree).map_or(Tree::Absent, |mut fields| {
                    fields.put_tree("type", Tree::Text(self.word().into()));
                    fields.into_tree()
                })
            }
        }
    };
}

events! {
    SetFlag(SetFlag) = "setFlag" "Set flag",
    AddToFlag(AddToFlag) = "addToFlag" "Add to flag",
    GiveItem(ItemCount) = "giveItem" "Give item",
    TakeItem(ItemCount) = "takeItem" "Take item",
    EndGame(EndGame) = "endGame" "End the game",
    EntityStand(EntityStand) = "entityStand" "Change pose",
    Teleport(Place) = "teleport" "Teleport",
    Heal(Amount) = "heal" "Heal",
    Hurt(Amount) = "hurt" "Hurt",
    GrantExperience(Amount) = "grantExperience" "Grant experience",
    StartConversation(StartConversation) = "startConversation" "Start conversation",
}

impl Event {
    pub fn set_flag(flag: &str, value: &str) -> Self {
        Self::SetFlag(SetFlag { flag: flag.into(), value: value.into(), rest: Rest::default() })
    }

    pub fn give_item(item: &str, count: i64) -> Self {
        Self::GiveItem(ItemCount { item: item.into(), count, rest: Rest::default() })
    }

    pub fn end_game(ending: &str) -> Self {
        Self::EndGame(EndGame { ending: ending.into(), rest: Rest::default() })
    }

    /// The event as its file has it, for reports.
    pub fn as_written(&self) -> impl serde::Serialize + use<> {
        self.write()
    }
}
