//! Events: what conversations, objects and items make happen.

use smol_str::SmolStr;

use crate::plist::{Field, Fields, Read, Tree};
use crate::{
    Condition, Face, Fade, Id, Literal, MoveCamera, Name, Pause, Rest, Shake, ShowPicture, Ticks,
    Walk,
};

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

keywords! {
    pub enum Who {
        Player = "player" "The player",
        This = "self" "This creature or object",
        /// Whoever hurt it, was seen by it, was hit by the item or gave the command.
        Other = "other" "The other party",
        Near = "near" "Everyone near",
        Named = "named" "Everyone called",
    }
}

record! {
    /// Those whom an event acts on. They are on the player's map.
    pub struct Whom {
        who: Who as "who",
        /// An object, a creature or a group.
        name: Option<Name> as "name",
        /// In tiles from where the event happens, along either axis.
        radius: u8 as "radius" = 1,
    }
}

impl Whom {
    pub fn of(who: Who) -> Self {
        Self { who, ..Self::default() }
    }
}

record! {
    pub struct Amount {
        amount: u16 as "amount" required = 5,
    }
}

record! {
    pub struct HealthChange {
        amount: u16 as "amount" required = 5,
        whom: Whom as "whom",
    }
}

record! {
    pub struct GiveEffect {
        effect: Name as "effect" required,
        whom: Whom as "whom",
    }
}

record! {
    pub struct SetBrain {
        brain: Name as "brain" required,
        whom: Whom as "whom" = Whom::of(Who::This),
    }
}

record! {
    pub struct Remove {
        whom: Whom as "whom" = Whom::of(Who::This),
    }
}

record! {
    pub struct Spawn {
        /// Without one, the creature of the spawn point.
        creature: Option<Name> as "creature",
        count: u16 as "count" = 1,
        /// Without one, where the event happens. A spawn point keeps to its own limit.
        at: Option<Place> as "at",
        /// They appear as near as the player cannot see, and come.
        out_of_view: bool as "outOfView",
        /// The most of that creature on the map.
        most_alive: u16 as "mostAlive" = 20,
    }
}

record! {
    /// A message to whoever hears it.
    pub struct Noise {
        text: String as "text",
        command: Name as "command",
        /// How many tiles it carries. Below nothing, it reaches every map.
        loudness: i16 as "loudness" = 4,
        /// Objects, creatures and groups. With none, it is for everyone.
        audience: Vec<Name> as "audience",
        sound: Option<Name> as "sound",
    }
}

impl Noise {
    pub fn new(text: &str, command: &str, loudness: i16) -> Self {
        Self { text: text.into(), command: command.into(), loudness, ..Self::default() }
    }
}

record! {
    pub struct Play {
        /// Music without a sound is silence.
        sound: Option<Name> as "sound",
    }
}

record! {
    /// A fuse.
    pub struct After {
        id: Option<Id> as "id",
        ticks: Ticks as "ticks" required = Ticks(250),
        /// Drawn where the fuse was lit, while it burns.
        sprite: Option<Name> as "sprite",
        triggers: Vec<Trigger> as "triggers",
    }
}

record! {
    pub struct OneOf {
        chances: Vec<Chance> as "chances",
    }
}

record! {
    pub struct Chance {
        weight: u16 as "weight" = 1,
        triggers: Vec<Trigger> as "triggers",
    }
}

record! {
    pub struct Call {
        routine: Name as "routine" required,
    }
}

record! {
    /// Triggers with a name, which any event can call.
    pub struct Routine {
        id: Option<Id> as "id",
        triggers: Vec<Trigger> as "triggers",
    }
}

record! {
    pub struct StartConversation {
        conversation: Name as "conversation" required,
    }
}

record! {
    pub struct OpenShop {
        shop: Name as "shop" required,
    }
}

record! {
    pub struct OfferSave {}
}

impl Routine {
    /// How many routines can be running, each called by the one before.
    pub const DEEPEST: usize = 32;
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
                let mut blanks = vec![$(Self::$variant(Default::default())),*];
                for blank in &mut blanks {
                    if let Self::After(after) = blank {
                        after.id = Some(Id::random());
                    }
                }
                blanks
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
    Heal(HealthChange) = "heal" "Heal",
    Hurt(HealthChange) = "hurt" "Hurt",
    GiveEffect(GiveEffect) = "giveEffect" "Give effect",
    SetBrain(SetBrain) = "setBrain" "Set brain",
    Spawn(Spawn) = "spawn" "Spawn",
    Remove(Remove) = "remove" "Remove",
    DropItem(ItemCount) = "dropItem" "Drop item here",
    Utter(Noise) = "utter" "Make a noise",
    PlaySound(Play) = "playSound" "Play sound",
    PlayMusic(Play) = "playMusic" "Play music",
    GrantExperience(Amount) = "grantExperience" "Grant experience",
    StartConversation(StartConversation) = "startConversation" "Start conversation",
    OpenShop(OpenShop) = "openShop" "Open shop",
    OfferSave(OfferSave) = "offerSave" "Offer to save",
    Walk(Walk) = "walk" "Walk",
    Face(Face) = "face" "Face",
    Pause(Pause) = "pause" "Pause",
    MoveCamera(MoveCamera) = "moveCamera" "Move the camera",
    Fade(Fade) = "fade" "Fade",
    Shake(Shake) = "shake" "Shake",
    ShowPicture(ShowPicture) = "showPicture" "Show picture",
    After(After) = "after" "After a time",
    OneOf(OneOf) = "oneOf" "One of",
    Call(Call) = "call" "Call routine",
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

    /// Those whom it acts on, if it can be told whom.
    pub fn whom(&self) -> Option<&Whom> {
        match self {
            Self::Heal(HealthChange { whom, .. })
            | Self::Hurt(HealthChange { whom, .. })
            | Self::GiveEffect(GiveEffect { whom, .. })
            | Self::SetBrain(SetBrain { whom, .. })
            | Self::Walk(Walk { whom, .. })
            | Self::Face(Face { whom, .. })
            | Self::Remove(Remove { whom, .. }) => Some(whom),
            _ => None,
        }
    }

    /// The event as its file has it, for reports.
    pub fn as_written(&self) -> impl serde::Serialize + use<> {
        self.write()
    }
}
