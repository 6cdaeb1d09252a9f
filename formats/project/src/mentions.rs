//! The one list of every reference and every text in a project.
//!
//! Rename, find uses, search and the findings about names are all built on it.

use crate::*;

/// What is done with a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagUse {
    Compared(Operation),
    Set,
    Added,
}

/// Writes the walk once, for both shared and mutable borrows.
macro_rules! walk {
    ($iter:ident $get:ident $($mut:tt)?) => {
        pub enum Mention<'a> {
            Name(Kind, &'a $($mut)? Name),
            Flag(FlagUse, &'a $($mut)? Name, Option<&'a $($mut)? Literal>),
            /// An item, with how many are compared, given or taken.
            Item(&'a $($mut)? Name, i64),
            Place(&'a $($mut)? Place),
            /// An object on the same map as the site.
            Neighbour(&'a $($mut)? Name),
            /// Someone who speaks or poses. Entities need no definition.
            Entity(&'a $($mut)? Name),
            Ending(&'a $($mut)? Name),
            /// What a player reads. It may show flags.
            Text(&'a $($mut)? String),
            UnknownCondition(&'a str),
            UnknownEvent(&'a str),
        }

        type Visit<'v, 'a> = &'v mut dyn FnMut(Mention<'a>);

        fn names<'a>(kind: Kind, names: impl IntoIterator<Item = &'a $($mut)? Name>, visit: Visit<'_, 'a>) {
            names.into_iter().for_each(|name| visit(Mention::Name(kind, name)));
        }

        pub fn conditions<'a>(list: &'a $($mut)? [Condition], visit: Visit<'_, 'a>) {
            for condition in list {
                match & $($mut)? condition.test {
                    Test::Flag(FlagTest { flag, operation, value, .. }) => {
                        visit(Mention::Flag(FlagUse::Compared(*operation), flag, Some(value)));
                    }
                    Test::Item(ItemTest { item, count, .. }) => visit(Mention::Item(item, *count)),
                    Test::Group(_, members) => conditions(members, visit),
                    Test::Unknown(word) => visit(Mention::UnknownCondition(word)),
                }
            }
        }

        fn triggers<'a>(list: &'a $($mut)? [Trigger], visit: Visit<'_, 'a>) {
            for Trigger { conditions: guard, events, .. } in list {
                conditions(guard, visit);
                for event in events {
                    visit(match event {
                        Event::SetFlag(SetFlag { flag, value, .. }) => Mention::Flag(FlagUse::Set, flag, Some(value)),
                        Event::AddToFlag(AddToFlag { flag, .. }) => Mention::Flag(FlagUse::Added, flag, None),
                        Event::GiveItem(ItemCount { item, count, .. })
                        | Event::TakeItem(ItemCount { item, count, .. }) => Mention::Item(item, *count),
                        Event::EndGame(EndGame { ending, .. }) => Mention::Ending(ending),
                        Event::EntityStand(EntityStand { entity, .. }) => Mention::Entity(entity),
                        Event::Teleport(place) => Mention::Place(place),
                        Event::StartConversation(StartConversation { conversation, .. }) => {
                            Mention::Name(Kind::Conversation, conversation)
                        }
                        Event::Unknown(word, _) => Mention::UnknownEvent(word),
                        Event::Heal(_) | Event::Hurt(_) | Event::GrantExperience(_) => continue,
                    });
                }
            }
        }

        pub fn in_node<'a>(node: &'a $($mut)? Node, visit: Visit<'_, 'a>) {
            visit(Mention::Entity(& $($mut)? node.speaker));
            visit(Mention::Text(& $($mut)? node.text));
            conditions(& $($mut)? node.conditions, visit);
            triggers(& $($mut)? node.triggers, visit);
            for (_, response) in node.responses.$iter() {
                visit(Mention::Text(& $($mut)? response.text));
                conditions(& $($mut)? response.conditions, visit);
                triggers(& $($mut)? response.outcome.triggers, visit);
            }
            for branch in & $($mut)? node.branches {
                conditions(& $($mut)? branch.conditions, visit);
            }
        }

        pub fn in_object<'a>(object: &'a $($mut)? Object, visit: Visit<'_, 'a>) {
            names(Kind::Creature, object.spawner.$iter().map(|each| & $($mut)? each.creature), visit);
            names(Kind::Sound, object.sound.$iter().flat_map(|each| & $($mut)? each.sound), visit);
            for state in & $($mut)? object.states {
                conditions(& $($mut)? state.conditions, visit);
                state.place.$iter().chain(& $($mut)? state.route).for_each(|name| visit(Mention::Neighbour(name)));
                names(Kind::Sprite, & $($mut)? state.sprite, visit);
                names(Kind::Creature, & $($mut)? state.creature, visit);
                names(Kind::Conversation, & $($mut)? state.conversation, visit);
                for hook in & $($mut)? state.hooks {
                    triggers(& $($mut)? hook.triggers, visit);
                }
            }
        }

        /// Visits what one site mentions. A map's objects and a conversation's nodes are sites of their own.
        pub fn at<'a>(project: &'a $($mut)? Project, site: &Site, visit: Visit<'_, 'a>) -> Option<()> {
            match site {
                Site::Settings => {
                    let settings = settings(project);
                    names(Kind::Creature, & $($mut)? settings.hero, visit);
                    settings.start.$iter().for_each(|place| visit(Mention::Place(place)));
                }
                Site::Node { conversation, node } => {
                    in_node(project.conversations.$get(conversation)?.nodes.$get(node)?, visit);
                }
                Site::Object { map, object } => in_object(project.maps.$get(map)?.objects.$get(object)?, visit),
                Site::Definition(Kind::Conversation, name) => {
                    visit(Mention::Entity(& $($mut)? project.conversations.$get(name)?.entity));
                }
                Site::Definition(Kind::Map, name) => {
                    let map = project.maps.$get(name)?;
                    names(Kind::Tileset, & $($mut)? map.palette.tilesets, visit);
                    names(Kind::Terrain, & $($mut)? map.terrain_names, visit);
                    for layer in & $($mut)? map.layers {
                        conditions(& $($mut)? layer.conditions, visit);
                        names(Kind::Image, & $($mut)? layer.image, visit);
                    }
                }
                Site::Definition(Kind::Tileset, name) => {
                    let tileset = project.tilesets.$get(name)?;
                    names(Kind::Image, & $($mut)? tileset.image, visit);
                    tile_names(& $($mut)? tileset.tiles, visit);
                }
                Site::Definition(Kind::Encounters, name) => {
                    let table = project.encounters.$get(name)?;
                    names(Kind::Terrain, & $($mut)? table.terrain, visit);
                    names(Kind::Map, & $($mut)? table.map, visit);
                    for row in & $($mut)? table.rows {
                        visit(Mention::Name(Kind::Creature, & $($mut)? row.creature));
                        conditions(& $($mut)? row.conditions, visit);
                    }
                }
                Site::Definition(Kind::Creature, name) => {
                    let creature = project.creatures.$get(name)?;
                    names(Kind::Sprite, & $($mut)? creature.sprite, visit);
                    names(Kind::Faction, & $($mut)? creature.faction, visit);
                    names(Kind::Terrain, & $($mut)? creature.habitat, visit);
                    triggers(& $($mut)? creature.on_death, visit);
                }
                Site::Definition(Kind::Item, name) => {
                    let item = project.items.$get(name)?;
                    names(Kind::Sprite, & $($mut)? item.sprite, visit);
                    visit(Mention::Text(& $($mut)? item.description));
                    triggers(& $($mut)? item.on_use, visit);
                }
                Site::Definition(Kind::Flag, name) => {
                    for value in & $($mut)? project.flags.$get(name)?.values {
                        visit(Mention::Text(& $($mut)? value.journal));
                    }
                }
                Site::Definition(Kind::Faction, name) => {
                    names(Kind::Faction, & $($mut)? project.factions.$get(name)?.hostile_to, visit);
                }
                Site::Definition(Kind::Sprite, name) => {
                    visit(Mention::Name(Kind::Image, & $($mut)? project.sprites.$get(name)?.image));
                }
                Site::Definition(Kind::Test, name) => {
                    project.tests.$get(name)?.ending.$iter().for_each(|ending| visit(Mention::Ending(ending)));
                }
                Site::Definition(Kind::Image | Kind::Sound | Kind::Terrain, _) => {}
            }
            Some(())
        }
    };
}

walk!(iter get);

fn settings(project: &Project) -> &Settings {
    &project.settings
}

fn tile_names<'a>(tiles: &'a Table<TileInfo, Spot>, visit: Visit<'_, 'a>) {
    for (_, tile) in tiles.iter() {
        names(Kind::Terrain, &tile.terrain, visit);
        names(Kind::Image, &tile.image, visit);
    }
}

/// The same walk, for changing what it finds.
pub mod edit {
    use super::FlagUse;
    use crate::*;

    walk!(iter_mut get_mut mut);

    fn settings(project: &mut Project) -> &mut Settings {
        std::sync::Arc::make_mut(&mut project.settings)
    }

    fn tile_names<'a>(tiles: &'a mut Table<TileInfo, Spot>, visit: Visit<'_, 'a>) {
        for tile in tiles.rows_mut() {
            names(Kind::Terrain, &mut tile.terrain, visit);
            names(Kind::Image, &mut tile.image, visit);
        }
    }
}

impl Project {
    /// Visits what one definition mentions, its nodes or objects included.
    pub fn each_mention_in<'a>(
        &'a self,
        kind: Kind,
        name: &Name,
        visit: &mut dyn FnMut(&Site, Mention<'a>),
    ) {
        let site = Site::Definition(kind, name.clone());
        at(self, &site, &mut |mention| visit(&site, mention));
        if kind == Kind::Conversation
            && let Some(conversation) = self.conversations.get(name)
        {
            for (id, node) in conversation.nodes.iter() {
                let site = Site::Node { conversation: name.clone(), node: id.clone() };
                in_node(node, &mut |mention| visit(&site, mention));
            }
        } else if kind == Kind::Map
            && let Some(map) = self.maps.get(name)
        {
            for (key, object) in map.objects.iter() {
                let site = Site::Object { map: name.clone(), object: key.clone() };
                in_object(object, &mut |mention| visit(&site, mention));
            }
        }
    }

    pub fn each_mention<'a>(&'a self, visit: &mut dyn FnMut(&Site, Mention<'a>)) {
        at(self, &Site::Settings, &mut |mention| visit(&Site::Settings, mention));
        for &kind in Kind::ALL {
            for name in self.names(kind) {
                self.each_mention_in(kind, &name, visit);
            }
        }
    }

    /// The sites with a mention that `is_wanted` accepts, each once.
    pub fn sites_where(&self, is_wanted: impl Fn(&Site, &Mention<'_>) -> bool) -> Vec<Site> {
        let mut sites = Vec::new();
        self.each_mention(&mut |site, mention| {
            if is_wanted(site, &mention) && sites.last() != Some(site) {
                sites.push(site.clone());
            }
        });
        sites
    }
}
