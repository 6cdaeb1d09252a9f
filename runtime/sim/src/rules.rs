//! A project, prepared for play.

use std::sync::Arc;

use foldhash::HashMap;
use tilesaga_project::{Conversation, Creature, Id, Name, Project, Table};

use crate::Schema;

/// A definition with its name.
pub(crate) type Definition<T> = (Name, Arc<T>);

/// The state refers to definitions by id; the rules find them.
#[derive(Debug)]
pub struct Rules {
    pub project: Project,
    pub schema: Schema,
    creatures: HashMap<Id, Definition<Creature>>,
    conversations: HashMap<Id, Definition<Conversation>>,
}

fn by_id<T>(table: &Table<T>, id: impl Fn(&T) -> &Option<Id>) -> HashMap<Id, Definition<T>> {
    table
        .iter()
        .map(|(name, row)| (Id::or_name(id(row), name), (name.clone(), row.clone())))
        .collect()
}

impl Rules {
    pub fn new(mut project: Project) -> Arc<Self> {
        project.separate_ids();
        Arc::new(Self {
            schema: Schema::of(&project),
            creatures: by_id(&project.creatures, |creature| &creature.id),
            conversations: by_id(&project.conversations, |conversation| &conversation.id),
            project,
        })
    }

    pub fn creature(&self, id: &Id) -> Option<&Definition<Creature>> {
        self.creatures.get(id)
    }

    pub(crate) fn creature_id(&self, name: &Name) -> Option<Id> {
        self.project.creatures.get(name).map(|creature| Id::or_name(&creature.id, name))
    }

    pub(crate) fn conversation(&self, id: &Id) -> Option<&Definition<Conversation>> {
        self.conversations.get(id)
    }

    pub(crate) fn are_hostile(&self, a: &Creature, b: &Creature) -> bool {
        let lists = |one: &Name, other: &Name| {
            self.project.factions.get(one).is_some_and(|one| one.hostile_to.contains(other))
        };
        a.faction.as_ref().zip(b.faction.as_ref()).is_some_and(|(a, b)| lists(a, b) || lists(b, a))
    }
}
