//! Finding the uses of a name, and changing it everywhere.

use crate::identity::{copy_row, move_row};
use crate::mentions::{Mention, edit};
use crate::project::with_table;
use crate::*;

/// Anything that has a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Named {
    Definition(Kind, Name),
    Object { map: Name, object: Name },
    Choice { flag: Name, value: Name },
    Entity(Name),
    Ending(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("A name cannot be empty.")]
    Empty,
    #[error("A name cannot start or end with a space or a full stop.")]
    Padded,
    #[error("A name cannot hold “{0}”.")]
    Forbidden(char),
    #[error("A name can have at most 100 bytes.")]
    TooLong,
    #[error("Windows does not allow a file called “{0}”.")]
    Reserved(Name),
    #[error("“{0}” is already taken.")]
    Taken(Name),
    #[error("The name must end in “.{0}”.")]
    Extension(&'static str),
}

impl Named {
    pub fn name(&self) -> &Name {
        match self {
            Self::Definition(_, name) | Self::Entity(name) | Self::Ending(name) => name,
            Self::Object { object, .. } => object,
            Self::Choice { value, .. } => value,
        }
    }

    /// The extension that an image or sound needs and `new` lacks. Its file would not be found again.
    fn missing_extension(&self, new: &str) -> Option<&'static str> {
        let Self::Definition(kind, old) = self else { return None };
        let of = |name: &str| {
            let extension = name.rsplit_once('.')?.1;
            kind.extensions().iter().copied().find(|each| each.eq_ignore_ascii_case(extension))
        };
        let needed = of(old).or(of(new)).or(kind.extensions().first().copied());
        needed.filter(|_| needed != of(new))
    }

    fn is_meant_by(&self, site: &Site, mention: &Mention<'_>) -> bool {
        match (self, mention) {
            (Self::Definition(kind, name), Mention::Name(its_kind, its)) => {
                kind == its_kind && name == *its
            }
            (Self::Definition(Kind::Flag, name), Mention::Flag(_, its, _))
            | (Self::Definition(Kind::Item, name), Mention::Item(its, _))
            | (Self::Entity(name) | Self::Definition(Kind::Speaker, name), Mention::Entity(its))
            | (Self::Ending(name), Mention::Ending(its)) => name == *its,
            (Self::Definition(Kind::Flag, name), Mention::Text(text)) => {
                placeholders(text).any(|range| *name == &text[range])
            }
            (Self::Definition(Kind::Map, name), Mention::Place(_, place)) => place.map == *name,
            (Self::Object { map, object }, Mention::Place(_, place)) => {
                place.map == *map && place.place == *object
            }
            (Self::Object { map, object }, Mention::Neighbour(its)) => {
                object == *its && site.owner() == Some((Kind::Map, map))
            }
            (Self::Choice { flag, value }, Mention::Flag(_, its, Some(literal))) => {
                flag == *its && **value == ***literal
            }
            _ => false,
        }
    }

    fn respell(&self, site: &Site, mention: edit::Mention<'_>, new: &Name) {
        use edit::Mention;
        let slot = match (self, mention) {
            (Self::Definition(kind, _), Mention::Name(its_kind, its)) if *kind == its_kind => its,
            (Self::Definition(Kind::Flag, _), Mention::Flag(_, its, _))
            | (Self::Definition(Kind::Item, _), Mention::Item(its, _))
            | (Self::Entity(_) | Self::Definition(Kind::Speaker, _), Mention::Entity(its))
            | (Self::Ending(_), Mention::Ending(its)) => its,
            (Self::Definition(Kind::Map, _), Mention::Place(_, place)) => &mut place.map,
            (Self::Object { map, .. }, Mention::Place(_, place)) if place.map == *map => {
                &mut place.place
            }
            (Self::Object { map, .. }, Mention::Neighbour(its))
                if site.owner() == Some((Kind::Map, map)) =>
            {
                its
            }
            (Self::Definition(Kind::Flag, old), Mention::Text(text)) => {
                return *text = text.replace(&format!("{{{old}}}"), &format!("{{{new}}}"));
            }
            (Self::Choice { flag, value }, Mention::Flag(_, its, Some(literal)))
                if flag == its && **value == **literal =>
            {
                return *literal = new.as_str().into();
            }
            _ => return,
        };
        if slot == self.name() {
            *slot = new.clone();
        }
    }
}

impl Project {
    pub fn uses_of(&self, named: &Named) -> Vec<Site> {
        let is_audience = self.is_whole_audience(named);
        self.sites_where(|site, mention| match mention {
            Mention::Audience(name) => is_audience && *name == named.name(),
            _ => named.is_meant_by(site, mention),
        })
    }

    /// How many objects, creatures and groups of creatures answer to a name.
    pub fn answering_to(&self, name: &Name) -> usize {
        let objects = self.maps.iter().filter(|(_, map)| map.objects.contains(name)).count();
        let is_group = self.creatures.iter().any(|(_, creature)| creature.groups.contains(name));
        objects + usize::from(self.creatures.contains(name)) + usize::from(is_group)
    }

    /// Whether an audience of this name can mean nothing else.
    fn is_whole_audience(&self, named: &Named) -> bool {
        matches!(named, Named::Definition(Kind::Creature, _) | Named::Object { .. })
            && self.answering_to(named.name()) == 1
    }

    /// Whether `named` may be called `new`. For something new, give it an empty name.
    pub fn check_name(&self, named: &Named, new: &str) -> Result<(), NameError> {
        let is_file = matches!(named, Named::Definition(kind, _) if kind.has_folder());
        let forbidden = |c: &char| {
            c.is_control() || "{}\"".contains(*c) || (is_file && "/\\:*?<>|".contains(*c))
        };
        let stem = new.split('.').next().unwrap_or(new).to_ascii_lowercase();
        let is_device = matches!(
            stem.as_bytes(),
            b"con"
                | b"prn"
                | b"aux"
                | b"nul"
                | [b'c', b'o', b'm', b'1'..=b'9']
                | [b'l', b'p', b't', b'1'..=b'9']
        );
        let siblings = match named {
            Named::Definition(kind, _) => self.names(*kind),
            Named::Object { map, .. } => {
                self.maps.get(map).iter().flat_map(|map| map.objects.keys().cloned()).collect()
            }
            Named::Choice { flag, .. } => self
                .flags
                .get(flag)
                .iter()
                .flat_map(|flag| &flag.values)
                .map(|value| value.name.clone())
                .collect(),
            Named::Entity(_) | Named::Ending(_) => Vec::new(),
        };
        // Two files whose names differ only in case are one file on Windows and macOS.
        let clashes = |other: &&Name| {
            *other != named.name()
                && (**other == new || (is_file && other.to_lowercase() == new.to_lowercase()))
        };
        if new.is_empty() {
            Err(NameError::Empty)
        } else if new.trim_matches([' ', '.']) != new {
            Err(NameError::Padded)
        } else if let Some(c) = new.chars().find(forbidden) {
            Err(NameError::Forbidden(c))
        } else if new.len() > 100 {
            Err(NameError::TooLong)
        } else if is_file && is_device {
            Err(NameError::Reserved(new.into()))
        } else if let Some(extension) = named.missing_extension(new) {
            Err(NameError::Extension(extension))
        } else if let Some(other) = siblings.iter().find(clashes) {
            Err(NameError::Taken(other.clone()))
        } else if matches!(named, Named::Definition(Kind::Flag, old) if !old.is_empty() && *old != new)
            && !self.uses_of(&Named::Definition(Kind::Flag, new.into())).is_empty()
            && self.flags.contains(named.name())
        {
            // An undeclared flag of that name is in use, and would silently become this one.
            Err(NameError::Taken(new.into()))
        } else {
            Ok(())
        }
    }

    /// A name like `stem` that a new definition may take.
    pub fn free_name(&self, kind: Kind, stem: &str) -> Name {
        let taken: foldhash::HashSet<String> =
            self.names(kind).iter().map(|name| name.to_lowercase()).collect();
        unused_name(stem, |name| taken.contains(&name.to_lowercase()))
    }

    /// Renames something and every mention of it. Its id stays what it was.
    pub fn rename(&mut self, named: &Named, new: &Name) {
        let is_audience = self.is_whole_audience(named);
        for site in self.uses_of(named) {
            edit::at(self, &site, &mut |mention| match mention {
                edit::Mention::Audience(name) if is_audience && name == named.name() => {
                    *name = new.clone()
                }
                _ => named.respell(&site, mention, new),
            });
        }
        match named {
            Named::Definition(kind, old) => {
                with_table!(kind, table = [&mut self] => move_row(table, old, new))
            }
            Named::Object { map, object } => {
                if let Some(map) = self.maps.get_mut(map) {
                    move_row(&mut map.objects, object, new);
                }
            }
            Named::Choice { flag, value } => {
                let Some(flag) = self.flags.get_mut(flag) else { return };
                if flag.initial.as_deref() == Some(value) {
                    flag.initial = Some(new.as_str().into());
                }
                for choice in flag.values.iter_mut().filter(|choice| choice.name == *value) {
                    choice.id = Some(Id::or_name(&choice.id, value));
                    choice.name = new.clone();
                }
            }
            Named::Entity(old) if !self.speakers.contains(new) => {
                move_row(&mut self.speakers, old, new)
            }
            Named::Entity(_) | Named::Ending(_) => {}
        }
    }

    /// Copies a definition under a new name and id.
    pub fn duplicate(&mut self, kind: Kind, old: &Name, new: &Name) {
        with_table!(kind, table = [&mut self] => copy_row(table, old, new));
    }
}
