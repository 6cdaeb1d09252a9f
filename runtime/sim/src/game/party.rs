//! Whoever can take part in something: a creature, a walker or an object.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilesaga_project::{Creature, Id, Name, Point};

use super::{Actor, Game, Origin, Prop, Serial};
use crate::Definition;
use crate::rules::Side;

/// An actor's number, which no other in the game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(pub(super) u32);

impl ActorId {
    pub const HERO: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WalkerId {
    pub(super) throng: Serial,
    pub(super) index: u32,
}

/// Something that lives, and can be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Body {
    Actor(ActorId),
    Walker(WalkerId),
}

impl Body {
    pub const HERO: Self = Self::Actor(ActorId::HERO);

    pub fn actor(self) -> Option<ActorId> {
        match self {
            Self::Actor(id) => Some(id),
            Self::Walker(_) => None,
        }
    }
}

/// An object that is a creature takes part as its body.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Party {
    Body(Body),
    Object(Id),
}

impl Party {
    pub const HERO: Self = Self::Body(Body::HERO);

    pub fn body(&self) -> Option<Body> {
        match self {
            Self::Body(body) => Some(*body),
            Self::Object(_) => None,
        }
    }
}

impl From<ActorId> for Party {
    fn from(id: ActorId) -> Self {
        Self::Body(Body::Actor(id))
    }
}

impl Definition<Creature> {
    pub(super) fn answers_to(&self, name: &Name) -> bool {
        self.name == *name || self.groups.contains(name)
    }
}

impl Game {
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.state.world.cast.get(id)
    }

    /// Where a body is, if it is on this map.
    pub fn position_of(&self, body: Body) -> Option<Point> {
        match body {
            Body::Actor(id) => Some(self.actor(id)?.position),
            Body::Walker(id) => Some(self.walker(id)?.tile()),
        }
    }

    pub(super) fn whereabouts(&self, party: &Party) -> Option<Point> {
        match party {
            Party::Body(body) => self.position_of(*body),
            Party::Object(id) => Some(self.props.get(id)?.position),
        }
    }

    pub fn creature_of(&self, body: Body) -> Option<&Arc<Definition<Creature>>> {
        match body {
            Body::Actor(id) => Some(self.actor(id)?.creature()),
            Body::Walker(id) => self.walker(id).and(self.throng(id.throng)?.creature()),
        }
    }

    pub(super) fn side_of(&self, body: Body) -> Option<Side> {
        match body {
            Body::Actor(id) => Some(self.actor(id)?.traits.side),
            Body::Walker(id) => self.throng(id.throng)?.side(),
        }
    }

    /// The object that an actor is.
    pub fn prop_of(&self, actor: &Actor) -> Option<&Prop> {
        match &actor.origin {
            Origin::Object(id) => self.props.get(id),
            _ => None,
        }
    }

    pub(super) fn prop_of_party(&self, party: &Party) -> Option<&Prop> {
        match party {
            Party::Body(body) => self.prop_of(self.actor(body.actor()?)?),
            Party::Object(id) => self.props.get(id),
        }
    }

    pub(super) fn party_of(&self, prop: &Prop) -> Party {
        let fate = self.state.world.fates.get(&prop.id).filter(|fate| fate.home.is_some());
        fate.and_then(|fate| fate.actor).map_or_else(|| Party::Object(prop.id.clone()), Party::from)
    }

    /// Whether a name is that of a party's object, its creature or one of its groups.
    pub(super) fn answers_to(&self, party: &Party, name: &Name) -> bool {
        let creature = party.body().and_then(|body| self.creature_of(body));
        creature.is_some_and(|creature| creature.answers_to(name))
            || self.prop_of_party(party).is_some_and(|prop| prop.name == *name)
    }
}
