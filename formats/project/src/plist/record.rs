//! Structs that are stored as a `<dict>`.

use std::hash::{Hash, Hasher};

use smol_str::SmolStr;

use super::{Field, Misread, Read, Tree};
use crate::natural_order;

/// What a record's file said beyond its fields: unknown keys, key order and spelling.
///
/// It travels with the record, and plays no part in comparing records.
#[derive(Clone, Debug, Default)]
pub struct Rest(Vec<(SmolStr, Tree)>);

impl PartialEq for Rest {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Rest {}

impl Hash for Rest {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A `<dict>` whose fields are being taken out or put back.
#[derive(Default)]
pub(crate) struct Fields(Vec<(SmolStr, Tree)>);

impl Fields {
    pub fn of(tree: Tree) -> Read<Self> {
        match tree {
            Tree::Dict(entries) => Ok(Self(entries)),
            other => Err(other.is_not("a <dict>")),
        }
    }

    pub fn around(rest: &Rest) -> Self {
        Self(rest.0.clone())
    }

    fn slot(&mut self, key: &str) -> Option<&mut Tree> {
        self.0.iter_mut().find(|(each, _)| each == key).map(|(_, value)| value)
    }

    pub fn take_with<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(Tree) -> Read<T>,
    ) -> Read<Option<T>> {
        let Some(slot) = self.slot(key) else { return Ok(None) };
        // Short values stay, so that an unchanged one is written back as it was spelled.
        let tree = match slot {
            Tree::Array(_) | Tree::Dict(_) | Tree::Excerpt(_) => std::mem::take(slot),
            Tree::Text(text) if text.is_heap_allocated() => std::mem::take(slot),
            short => short.clone(),
        };
        read(tree).map(Some).map_err(|error| error.under(key))
    }

    pub fn take<T: Field>(&mut self, key: &str) -> Read<Option<T>> {
        self.take_with(key, T::read)
    }

    pub fn require<T: Field>(&mut self, key: &str) -> Read<T> {
        self.take(key)?.ok_or_else(|| Misread::new(format!("the key “{key}” is missing; add it")))
    }

    pub fn put_tree(&mut self, key: &'static str, tree: Tree) {
        match self.slot(key) {
            Some(slot) => *slot = tree,
            None => insert_sorted(&mut self.0, SmolStr::new_static(key), tree),
        }
    }

    /// Writes a field, unless it has its default and the file did not name it.
    pub fn put<T: Field + PartialEq>(&mut self, key: &'static str, value: &T, default: Option<&T>) {
        let unchanged = match self.slot(key) {
            Some(slot) => !slot.is_absent() && T::read(slot.clone()).is_ok_and(|old| old == *value),
            None => default == Some(value),
        };
        if !unchanged {
            self.put_tree(key, value.write());
        }
    }

    pub fn into_rest(self) -> Rest {
        Rest(self.0)
    }

    pub fn into_tree(self) -> Tree {
        Tree::Dict(self.0)
    }
}

/// Keys that two branches add in sorted position rarely meet, so git can merge them.
pub(crate) fn insert_sorted(entries: &mut Vec<(SmolStr, Tree)>, key: SmolStr, value: Tree) {
    let after = entries.iter().rposition(|(each, _)| natural_order(each, &key).is_lt());
    entries.insert(after.map_or(0, |index| index + 1), (key, value));
}

/// Defines a struct with its plist keys: `field: Type as "key" [required] [= default],`.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {$(
            $(#[$field_meta:meta])*
            $field:ident: $type:ty as $key:literal $($required:ident)? $(= $default:expr)?,
        )*}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
            pub rest: $crate::Rest,
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: record!(@default $type $(, $default)?),)* rest: Default::default() }
            }
        }

        #[allow(unused_mut, reason = "a record may have no fields")]
        impl $crate::plist::Field for $name {
            fn read(tree: $crate::plist::Tree) -> $crate::plist::Read<Self> {
                let mut fields = $crate::plist::Fields::of(tree)?;
                Ok(Self {
                    $($field: record!(@take fields, $key, [$($required)?] $type $(, $default)?),)*
                    rest: fields.into_rest(),
                })
            }

            fn write(&self) -> $crate::plist::Tree {
                let mut fields = $crate::plist::Fields::around(&self.rest);
                $(
                    let default = record!(@omitted [$($required)?] $type $(, $default)?);
                    fields.put($key, &self.$field, default.as_ref());
                )*
                fields.into_tree()
            }
        }
    };
    (@default $type:ty) => { <$type>::default() };
    (@default $type:ty, $default:expr) => { $default };
    (@take $fields:ident, $key:literal, [required] $($ignored:tt)*) => { $fields.require($key)? };
    (@take $fields:ident, $key:literal, [] $($default:tt)*) => {
        match $fields.take($key)? {
            Some(value) => value,
            None => record!(@default $($default)*),
        }
    };
    (@omitted [required] $($ignored:tt)*) => { None };
    (@omitted [] $($default:tt)*) => { Some(record!(@default $($default)*)) };
}

/// Defines a [`Keyword`](super::Keyword) enum: `Variant = "word" "Label",`. The first is the default.
macro_rules! keywords {
    (
        $(#[$meta:meta])*
        pub enum $name:ident {
            $($(#[$variant_meta:meta])* $variant:ident = $word:literal $label:literal,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)*
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::Keyword>::ALL[0]
            }
        }

        impl $crate::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }

            fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }
        }
    };
}

/// Stores a type as the string that its `Display` writes and its `FromStr` reads.
macro_rules! spelled_field {
    ($type:ty, $wanted:literal) => {
        impl $crate::plist::Field for $type {
            fn read(tree: $crate::plist::Tree) -> $crate::plist::Read<Self> {
                let parsed = tree.spelling().and_then(|text| text.parse().ok());
                parsed.ok_or_else(|| tree.is_not($wanted))
            }

            fn write(&self) -> $crate::plist::Tree {
                $crate::plist::Tree::Text(smol_str::format_smolstr!("{self}"))
            }
        }
    };
}

/// Defines a cheaply cloned string type.
macro_rules! text_type {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name(smol_str::SmolStr);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl std::ops::Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl std::borrow::Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text.into())
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, other: &&str) -> bool {
                self.0 == *other
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&self.0)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl $crate::plist::Field for $name {
            fn read(tree: $crate::plist::Tree) -> $crate::plist::Read<Self> {
                $crate::plist::Field::read(tree).map(Self)
            }

            fn write(&self) -> $crate::plist::Tree {
                $crate::plist::Tree::Text(self.0.clone())
            }
        }
    };
}
