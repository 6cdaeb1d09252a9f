//! A project, prepared for play.

use std::ops::Deref;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use tilesaga_project::mentions::Mention;
use tilesaga_project::*;

use crate::Schema;

/// A row of the project, with its name and id.
#[derive(Debug, Default)]
pub struct Definition<T> {
    pub id: Id,
    pub name: Name,
    pub row: Arc<T>,
}

/// Under one set of rules, the id says it all.
impl<T> PartialEq for Definition<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T> Deref for Definition<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.row
    }
}

/// One table's definitions. The state finds them by id, and the project by name.
#[derive(Debug)]
pub struct Catalogue<T> {
    by_id: HashMap<Id, Arc<Definition<T>>>,
    by_name: HashMap<Name, Arc<Definition<T>>>,
}

impl<T> Catalogue<T> {
    fn new(definitions: impl Iterator<Item = Definition<T>>) -> Self {
        let all: Vec<_> = definitions.map(Arc::new).collect();
        Self {
            by_id: all.iter().map(|each| (each.id.clone(), each.clone())).collect(),
            by_name: all.into_iter().map(|each| (each.name.clone(), each)).collect(),
        }
    }

    fn of(table: &Table<T>, id: impl Fn(&T) -> &Option<Id>) -> Self {
        Self::new(table.iter().map(|(name, row)| Definition {
            id: Id::or_name(id(row), name),
            name: name.clone(),
            row: row.clone(),
        }))
    }

    pub fn get(&self, id: &Id) -> Option<&Arc<Definition<T>>> {
        self.by_id.get(id)
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Definition<T>>> {
        self.by_name.get(name)
    }

    pub(crate) fn id_of(&self, name: &str) -> Option<Id> {
        self.named(name).map(|definition| definition.id.clone())
    }
}

/// A faction's number under one set of rules. The first is for those of no faction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side(pub usize);

#[derive(Debug)]
pub struct Rules {
    pub project: Project,
    pub schema: Schema,
    pub attacks: Catalogue<Attack>,
    pub brains: Catalogue<Brain>,
    pub buttons: Catalogue<Button>,
    pub conversations: Catalogue<Conversation>,
    pub creatures: Catalogue<Creature>,
    pub effects: Catalogue<Effect>,
    pub factions: Catalogue<Faction>,
    /// An item that is used but not defined has the defaults.
    pub items: Catalogue<Item>,
    pub maps: Catalogue<Map>,
    pub shops: Catalogue<Shop>,
    pub sprites: Catalogue<Sprite>,
    sides: HashMap<Name, Side>,
    /// By side.
    foes: Vec<Vec<Side>>,
    objects: HashMap<Id, Arc<Object>>,
    fuses: Vec<(Id, After)>,
    /// The commands that some brain reacts to.
    heeded: HashSet<Name>,
}

/// An object's id, which is unique in the whole game even where maps were copied.
pub(crate) fn object_id(map: &Definition<Map>, name: &Name, object: &Object) -> Id {
    format!("{}/{}", map.id, Id::or_name(&object.id, name)).into()
}

fn foes(project: &Project, sides: &HashMap<Name, Side>) -> Vec<Vec<Side>> {
    let mut foes = vec![Vec::new(); sides.len() + 1];
    for (name, faction) in project.factions.iter() {
        for (&a, &b) in
            faction.hostile_to.iter().filter_map(|foe| sides.get(name).zip(sides.get(foe)))
        {
            for (one, other) in [(a, b), (b, a)] {
                if !foes[one.0].contains(&other) {
                    foes[one.0].push(other);
                }
            }
        }
    }
    foes
}

impl Rules {
    pub fn new(project: Project) -> Arc<Self> {
        let mut project = project.expanded();
        project.separate_ids();
        let schema = Schema::of(&project);
        let items = schema.items().into_iter().map(|(name, id)| Definition {
            id: id.clone(),
            name: name.clone(),
            row: project.items.shared(name).cloned().unwrap_or_default(),
        });
        let maps = Catalogue::of(&project.maps, |map| &map.id);
        let objects = maps.by_id.values().flat_map(|map| {
            map.objects.iter().map(|(name, object)| (object_id(map, name, object), object.clone()))
        });
        let sides = project.factions.keys().cloned().zip((1..).map(Side)).collect();
        let (mut fuses, mut fuse_ids) = (Vec::new(), DistinctIds::default());
        let mut heeded = HashSet::default();
        project.each_mention(&mut |site, mention| match mention {
            Mention::Event(Event::After(after)) => {
                fuses.push((fuse_ids.claim(&after.id, &site.to_string()), after.clone()))
            }
            Mention::Command(false, command) => _ = heeded.insert(command.clone()),
            _ => {}
        });
        Arc::new(Self {
            attacks: Catalogue::of(&project.attacks, |attack| &attack.id),
            brains: Catalogue::of(&project.brains, |brain| &brain.id),
            buttons: Catalogue::of(&project.buttons, |button| &button.id),
            conversations: Catalogue::of(&project.conversations, |conversation| &conversation.id),
            creatures: Catalogue::of(&project.creatures, |creature| &creature.id),
            effects: Catalogue::of(&project.effects, |effect| &effect.id),
            factions: Catalogue::of(&project.factions, |faction| &faction.id),
            items: Catalogue::new(items),
            shops: Catalogue::of(&project.shops, |shop| &shop.id),
            sprites: Catalogue::of(&project.sprites, |sprite| &sprite.id),
            objects: objects.collect(),
            maps,
            foes: foes(&project, &sides),
            sides,
            fuses,
            heeded,
            schema,
            project,
        })
    }

    pub(crate) fn hero(&self) -> Option<&Arc<Definition<Creature>>> {
        self.creatures.named(self.project.settings.hero.as_ref()?)
    }

    pub fn currency(&self) -> Option<&Arc<Definition<Item>>> {
        self.items.named(self.project.settings.currency.as_ref()?)
    }

    /// Whether an item neither weighs nor takes space.
    pub(crate) fn always_fits(&self, item: &Definition<Item>) -> bool {
        item.is_key || self.project.settings.currency.as_ref() == Some(&item.name)
    }

    pub(crate) fn start(&self) -> Option<(&Arc<Definition<Map>>, Point)> {
        self.locate(self.project.settings.start.as_ref()?)
    }

    pub(crate) fn locate(&self, place: &Place) -> Option<(&Arc<Definition<Map>>, Point)> {
        let map = self.maps.named(&place.map)?;
        Some((map, map.area().nearest(map.objects.get(&place.place)?.position)))
    }

    pub(crate) fn side(&self, faction: Option<&Name>) -> Side {
        faction.and_then(|name| self.sides.get(name)).copied().unwrap_or_default()
    }

    pub(crate) fn foes(&self, side: Side) -> &[Side] {
        self.foes.get(side.0).map_or(&[], Vec::as_slice)
    }

    /// Whether those of a side stand together: it is a faction, and not hostile to itself.
    pub(crate) fn is_united(&self, side: Side) -> bool {
        side != Side::default() && !self.foes(side).contains(&side)
    }

    pub(crate) fn object(&self, id: &Id) -> Option<&Object> {
        self.objects.get(id).map(|object| &**object)
    }

    pub(crate) fn fuse(&self, id: &Id) -> Option<&After> {
        self.fuses.iter().find(|(each, _)| each == id).map(|(_, after)| after)
    }

    pub(crate) fn fuse_id(&self, after: &After) -> Option<&Id> {
        self.fuses.iter().find(|(_, each)| each == after).map(|(id, _)| id)
    }

    pub(crate) fn is_heeded(&self, command: &Name) -> bool {
        !command.is_empty() && self.heeded.contains(command)
    }
}
