//! Keeps a definition's id through a rename, and tells copies apart.

use std::sync::Arc;

use foldhash::HashSet;

use crate::project::with_table;
use crate::*;

/// A row that keeps its identity when it is renamed.
pub(crate) trait Identified {
    fn id(&self) -> &Option<Id> {
        &None
    }

    fn id_mut(&mut self) -> Option<&mut Option<Id>> {
        None
    }
}

macro_rules! identified {
    ($($type:ty),*) => {$(
        impl Identified for $type {
            fn id(&self) -> &Option<Id> {
                &self.id
            }

            fn id_mut(&mut self) -> Option<&mut Option<Id>> {
                Some(&mut self.id)
            }
        }
    )*};
}

identified!(
    Map,
    Conversation,
    EncounterTable,
    Tileset,
    Flag,
    Item,
    Creature,
    Brain,
    Attack,
    Effect,
    Button,
    Routine,
    Shop,
    Speaker,
    Faction,
    Terrain,
    Sprite,
    Object
);
impl Identified for Asset {}
impl Identified for Recording {}

pub(crate) fn move_row<T: Identified + Clone>(table: &mut Table<T>, old: &Name, new: &Name) {
    if let Some(mut row) = table.remove(old) {
        if let Some(id) = Arc::make_mut(&mut row).id_mut() {
            *id = Some(Id::or_name(id, old));
        }
        table.insert_shared(new.clone(), row);
    }
}

pub(crate) fn copy_row<T: Identified + Clone>(table: &mut Table<T>, old: &Name, new: &Name) {
    if let Some(mut row) = table.get(old).cloned() {
        if let Some(id) = row.id_mut() {
            *id = Some(Id::random());
        }
        table.insert(new.clone(), row);
    }
}

/// Hands out ids, each only once. Two things share one when a file or a block of one has been copied.
#[derive(Debug, Default)]
pub struct DistinctIds(HashSet<Id>);

impl DistinctIds {
    /// The id of a definition or, if that is taken, one made from it and the name.
    pub fn claim(&mut self, id: &Option<Id>, name: &str) -> Id {
        let mut id = Id::or_name(id, name);
        while !self.0.insert(id.clone()) {
            id = format!("{id}@{name}").into();
        }
        id
    }
}

/// The rows whose ids an earlier row has, each with the id to take instead.
fn clashes<T: Identified>(table: &Table<T>) -> Vec<(Name, Id)> {
    let mut ids = DistinctIds::default();
    let clash = |(name, row): (&Name, &Arc<T>)| {
        let id = ids.claim(row.id(), name);
        (id != Id::or_name(row.id(), name)).then(|| (name.clone(), id))
    };
    table.iter().filter_map(clash).collect()
}

fn separate<T: Identified + Clone>(table: &mut Table<T>) {
    for (name, id) in clashes(table) {
        if let Some(slot) = table.get_mut(&name).and_then(T::id_mut) {
            *slot = Some(id);
        }
    }
}

impl Project {
    /// Gives each definition and object an id that no other of its kind has, the same way each time.
    pub fn separate_ids(&mut self) {
        for &kind in Kind::ALL {
            with_table!(kind, table = [&mut self] => separate(table));
        }
        for (name, map) in self.maps.clone().iter() {
            if !clashes(&map.objects).is_empty()
                && let Some(map) = self.maps.get_mut(name)
            {
                separate(&mut map.objects);
            }
        }
    }
}
