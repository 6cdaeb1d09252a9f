//! Templates: one object's definition, which many placed objects share.
//!
//! Whatever a template names or says is a field, and an instance can put another value in its place.

use std::borrow::Cow;

use crate::mentions::edit;
use crate::plist::{Field, Fields, Read, Tree};
use crate::{Kind, Name, Object, Place, Project};

/// Something that an object names or says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filling {
    /// Flags and items too.
    Name(Kind, Name),
    Place(Place),
    /// An object on the same map.
    Neighbour(Name),
    Text(String),
}

impl Default for Filling {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl Field for Filling {
    fn read(tree: Tree) -> Read<Self> {
        let mut fields = Fields::of(tree.clone())?;
        if let Some(kind) = fields.take_with("kind", Kind::read)? {
            Ok(Self::Name(kind, fields.require("name")?))
        } else if let Some(object) = fields.take_with("object", Name::read)? {
            Ok(Self::Neighbour(object))
        } else if let Some(text) = fields.take_with("text", String::read)? {
            Ok(Self::Text(text))
        } else {
            Place::read(tree).map(Self::Place)
        }
    }

    fn write(&self) -> Tree {
        let mut fields = Fields::default();
        match self {
            Self::Name(kind, name) => {
                fields.put_tree("kind", kind.write());
                fields.put_tree("name", name.write());
            }
            Self::Place(place) => return place.write(),
            Self::Neighbour(object) => fields.put_tree("object", object.write()),
            Self::Text(text) => fields.put_tree("text", text.write()),
        }
        fields.into_tree()
    }
}

impl Filling {
    fn of(mention: &edit::Mention<'_>) -> Option<Self> {
        use edit::Mention;
        Some(match mention {
            Mention::Name(kind, name) => Self::Name(*kind, (**name).clone()),
            Mention::Flag(_, name, _) if name.starts_with(crate::PRIVATE_PREFIX) => return None,
            Mention::Flag(_, name, _) => Self::Name(Kind::Flag, (**name).clone()),
            Mention::Item(name, _) => Self::Name(Kind::Item, (**name).clone()),
            Mention::Place(_, place) => Self::Place((**place).clone()),
            Mention::Neighbour(name) => Self::Neighbour((**name).clone()),
            Mention::Text(text) if !text.is_empty() => Self::Text((**text).clone()),
            _ => return None,
        })
    }

    fn put_into(&self, mention: edit::Mention<'_>) {
        use edit::Mention;
        match (self, mention) {
            (
                Self::Name(_, value),
                Mention::Name(_, name) | Mention::Flag(_, name, _) | Mention::Item(name, _),
            )
            | (Self::Neighbour(value), Mention::Neighbour(name)) => *name = value.clone(),
            (Self::Place(value), Mention::Place(_, place)) => *place = value.clone(),
            (Self::Text(value), Mention::Text(text)) => *text = value.clone(),
            _ => {}
        }
    }
}

record! {
    /// Wherever the template has `field`, this instance has `value`.
    pub struct Override {
        field: Filling as "field" required,
        value: Filling as "value" required,
    }
}

impl Object {
    /// What an instance of this template can override, in order and each once. Its contents are apart.
    pub fn fields(&self) -> Vec<Filling> {
        let (mut fields, mut object) = (Vec::new(), Self { contents: Vec::new(), ..self.clone() });
        edit::in_object(&mut object, &mut |mention| {
            fields.extend(Filling::of(&mention).filter(|field| !fields.contains(field)));
        });
        fields
    }

    /// The object with what its template gives it, unless it has none.
    ///
    /// It has the template's states and whatever else it does not set itself.
    pub fn expanded<'a>(&'a self, project: &Project) -> Cow<'a, Self> {
        let Some(template) = self.template.as_ref().and_then(|name| project.templates.get(name))
        else {
            return Cow::Borrowed(self);
        };
        let mut object = Self {
            contents: Vec::new(),
            overrides: Vec::new(),
            template: None,
            ..template.clone()
        };
        edit::in_object(&mut object, &mut |mention| {
            let field = Filling::of(&mention);
            let own = self.overrides.iter().find(|each| Some(&each.field) == field.as_ref());
            if let Some(own) = own {
                own.value.put_into(mention);
            }
        });
        Cow::Owned(Self {
            id: self.id.clone(),
            position: self.position,
            stops: self.stops.clone(),
            template: self.template.clone(),
            contents: if self.contents.is_empty() { &template.contents } else { &self.contents }
                .clone(),
            owner: self.owner.clone().or(object.owner),
            ..object
        })
    }
}

impl Project {
    /// The project with each instance of a template written out, as play and the checker see it.
    pub fn expanded(&self) -> Self {
        let mut project = self.clone();
        for (name, map) in self.maps.iter().filter(|_| !self.templates.is_empty()) {
            for (key, object) in map.objects.iter() {
                if let Cow::Owned(object) = object.expanded(self)
                    && let Some(map) = project.maps.get_mut(name)
                {
                    map.objects.insert(key.clone(), object);
                }
            }
        }
        project
    }
}
