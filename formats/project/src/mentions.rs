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

/// What is done with a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceUse {
    /// The player comes to stand there.
    Arrival,
    Other,
}

/// Writes the walk once, for both shared and mutable borrows.
macro_rules! walk {
    ($iter:ident $get:ident $($mut:tt)?) => {
        pub enum Mention<'a> {
            Name(Kind, &'a $($mut)? Name),
            Flag(FlagUse, &'a $($mut)? Name, Option<&'a $($mut)? Literal>),
            /// An item, with how many are compared, given or taken.
            Item(&'a $($mut)? Name, i64),
            Place(PlaceUse, &'a $($mut)? Place),
            /// An object on the same map as the site.
            Neighbour(&'a $($mut)? Name),
            /// Someone who speaks or poses. Entities need no definition.
            Entity(&'a $($mut)? Name),
            /// An object, a creature or a group that a noise or an event is meant for.
            Audience(&'a $($mut)? Name),
            /// A group that a creature belongs to.
            Group(&'a $($mut)? Name),
            /// A command that is given or, if false, one that is reacted to.
            Command(bool, &'a $($mut)? Name),
            /// An event, before what it mentions. The walk that edits leaves it out.
            Event(&'a Event),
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

        fn items<'a>(list: &'a $($mut)? [ItemCount], visit: Visit<'_, 'a>) {
            for ItemCount { item, count, .. } in list {
                visit(Mention::Item(item, *count));
            }
        }

        fn whom<'a>(whom: &'a $($mut)? Whom, visit: Visit<'_, 'a>) {
            if whom.who == Who::Named {
                whom.name.$iter().for_each(|name| visit(Mention::Audience(name)));
            }
        }

        fn noise<'a>(noise: &'a $($mut)? Noise, visit: Visit<'_, 'a>) {
            visit(Mention::Text(& $($mut)? noise.text));
            visit(Mention::Command(true, & $($mut)? noise.command));
            noise.audience.$iter().for_each(|name| visit(Mention::Audience(name)));
            names(Kind::Sound, & $($mut)? noise.sound, visit);
        }

        fn event<'a>(event: &'a $($mut)? Event, visit: Visit<'_, 'a>) {
            match announce(event, visit) {
                Event::SetFlag(SetFlag { flag, value, .. }) => visit(Mention::Flag(FlagUse::Set, flag, Some(value))),
                Event::AddToFlag(AddToFlag { flag, .. }) => visit(Mention::Flag(FlagUse::Added, flag, None)),
                Event::GiveItem(moved) | Event::TakeItem(moved) | Event::DropItem(moved) => {
                    visit(Mention::Item(& $($mut)? moved.item, moved.count));
                }
                Event::EndGame(EndGame { ending, .. }) => visit(Mention::Ending(ending)),
                Event::EntityStand(EntityStand { entity, .. }) => visit(Mention::Entity(entity)),
                Event::Teleport(place) => visit(Mention::Place(PlaceUse::Arrival, place)),
                Event::StartConversation(start) => names(Kind::Conversation, [& $($mut)? start.conversation], visit),
                Event::Heal(change) | Event::Hurt(change) => whom(& $($mut)? change.whom, visit),
                Event::GiveEffect(gift) => {
                    names(Kind::Effect, [& $($mut)? gift.effect], visit);
                    whom(& $($mut)? gift.whom, visit);
                }
                Event::SetBrain(set) => {
                    names(Kind::Brain, [& $($mut)? set.brain], visit);
                    whom(& $($mut)? set.whom, visit);
                }
                Event::Spawn(spawn) => {
                    names(Kind::Creature, & $($mut)? spawn.creature, visit);
                    spawn.at.$iter().for_each(|place| visit(Mention::Place(PlaceUse::Other, place)));
                }
                Event::Remove(remove) => whom(& $($mut)? remove.whom, visit),
                Event::Utter(uttered) => noise(uttered, visit),
                Event::PlaySound(play) | Event::PlayMusic(play) => names(Kind::Sound, & $($mut)? play.sound, visit),
                Event::After(after) => {
                    names(Kind::Sprite, & $($mut)? after.sprite, visit);
                    triggers(& $($mut)? after.triggers, visit);
                }
                Event::OneOf(one_of) => {
                    one_of.chances.$iter().for_each(|chance| triggers(& $($mut)? chance.triggers, visit));
                }
                Event::Call(call) => names(Kind::Routine, [& $($mut)? call.routine], visit),
                Event::Unknown(word, _) => visit(Mention::UnknownEvent(word)),
                Event::OpenShop(open) => names(Kind::Shop, [& $($mut)? open.shop], visit),
                Event::Walk(walk) => {
                    whom(& $($mut)? walk.whom, visit);
                    visit(Mention::Place(PlaceUse::Other, & $($mut)? walk.to));
                }
                Event::Face(face) => whom(& $($mut)? face.whom, visit),
                Event::MoveCamera(shot) => shot.to.$iter().for_each(|place| visit(Mention::Place(PlaceUse::Other, place))),
                Event::ShowPicture(picture) => names(Kind::Image, & $($mut)? picture.image, visit),
                Event::GrantExperience(_) | Event::OfferSave(_) | Event::Pause(_) | Event::Fade(_) | Event::Shake(_) => {}
            }
        }

        fn triggers<'a>(list: &'a $($mut)? [Trigger], visit: Visit<'_, 'a>) {
            for Trigger { conditions: guard, events, .. } in list {
                conditions(guard, visit);
                events.$iter().for_each(|each| event(each, visit));
            }
        }

        fn hooks<'a>(list: &'a $($mut)? [Hook], visit: Visit<'_, 'a>) {
            for hook in list {
                names(Kind::Faction, & $($mut)? hook.faction, visit);
                triggers(& $($mut)? hook.triggers, visit);
            }
        }

        pub fn in_node<'a>(node: &'a $($mut)? Node, visit: Visit<'_, 'a>) {
            visit(Mention::Entity(& $($mut)? node.speaker));
            visit(Mention::Text(& $($mut)? node.text));
            visit(Mention::Command(true, & $($mut)? node.command));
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
            items(& $($mut)? object.contents, visit);
            object.owner.$iter().for_each(|name| visit(Mention::Neighbour(name)));
            object.holds.$iter().for_each(|flag| visit(Mention::Flag(FlagUse::Set, flag, None)));
            names(Kind::Template, & $($mut)? object.template, visit);
            for Override { field, value, .. } in & $($mut)? object.overrides {
                for filling in [field, value] {
                    visit(match filling {
                        Filling::Name(Kind::Flag, name) => Mention::Flag(FlagUse::Compared(Operation::Equals), name, None),
                        Filling::Name(Kind::Item, name) => Mention::Item(name, 1),
                        Filling::Name(kind, name) => Mention::Name(*kind, name),
                        Filling::Place(place) => Mention::Place(PlaceUse::Other, place),
                        Filling::Neighbour(name) => Mention::Neighbour(name),
                        Filling::Text(text) => Mention::Text(text),
                    });
                }
            }
            for state in & $($mut)? object.states {
                conditions(& $($mut)? state.conditions, visit);
                state.place.$iter().chain(& $($mut)? state.route).for_each(|name| visit(Mention::Neighbour(name)));
                names(Kind::Sprite, & $($mut)? state.sprite, visit);
                names(Kind::Creature, & $($mut)? state.creature, visit);
                names(Kind::Conversation, & $($mut)? state.conversation, visit);
                hooks(& $($mut)? state.hooks, visit);
            }
        }

        /// Visits what one site mentions. A map's objects and a conversation's nodes are sites of their own.
        pub fn at<'a>(project: &'a $($mut)? Project, site: &Site, visit: Visit<'_, 'a>) -> Option<()> {
            match site {
                Site::Settings => {
                    let settings = settings(project);
                    names(Kind::Creature, & $($mut)? settings.hero, visit);
                    settings.start.$iter().for_each(|place| visit(Mention::Place(PlaceUse::Arrival, place)));
                    settings.currency.$iter().for_each(|item| visit(Mention::Item(item, 1)));
                    let Skin { panel, button, font, title_picture, .. } = & $($mut)? settings.skin;
                    let frames = [panel, button].into_iter().flatten().map(|frame| & $($mut)? frame.image);
                    names(Kind::Image, frames.chain(title_picture), visit);
                    names(Kind::Font, font, visit);
                    noise(& $($mut)? settings.theft, visit);
                    noise(& $($mut)? settings.fight, visit);
                    let GameSounds { title, hit, block, death, heal, pick_up, drop, level_up, rest: _ } =
                        & $($mut)? settings.sounds;
                    let sounds = [title, hit, block, death, heal, pick_up, drop, level_up];
                    names(Kind::Sound, sounds.into_iter().flatten(), visit);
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
                    names(Kind::Sound, & $($mut)? map.music, visit);
                    for crowd in & $($mut)? map.crowds {
                        names(Kind::Creature, [& $($mut)? crowd.creature], visit);
                        names(Kind::Sprite, & $($mut)? crowd.sprites, visit);
                        conditions(& $($mut)? crowd.conditions, visit);
                        crowd.escaped.$iter().for_each(|flag| visit(Mention::Flag(FlagUse::Added, flag, None)));
                    }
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
                    names(Kind::Brain, & $($mut)? creature.brain, visit);
                    names(Kind::Attack, & $($mut)? creature.attacks, visit);
                    creature.groups.$iter().for_each(|name| visit(Mention::Group(name)));
                    items(& $($mut)? creature.pack, visit);
                    hooks(& $($mut)? creature.hooks, visit);
                }
                Site::Definition(Kind::Brain, name) => {
                    let brain = project.brains.$get(name)?;
                    names(Kind::Faction, & $($mut)? brain.prey, visit);
                    names(Kind::Creature, & $($mut)? brain.leader, visit);
                    brain.orders.$iter().for_each(|orders| noise(orders, visit));
                    for reaction in & $($mut)? brain.reactions {
                        visit(Mention::Command(false, & $($mut)? reaction.command));
                        names(Kind::Brain, & $($mut)? reaction.brain, visit);
                        triggers(& $($mut)? reaction.triggers, visit);
                    }
                }
                Site::Definition(Kind::Attack, name) => {
                    let attack = project.attacks.$get(name)?;
                    names(Kind::Sprite, & $($mut)? attack.sprite, visit);
                    attack.ammunition.$iter().for_each(|item| visit(Mention::Item(item, 1)));
                    names(Kind::Effect, & $($mut)? attack.effect, visit);
                    names(Kind::Creature, attack.summon.$iter().map(|each| & $($mut)? each.creature), visit);
                    names(Kind::Sound, & $($mut)? attack.sound, visit);
                }
                Site::Definition(Kind::Effect, name) => {
                    let effect = project.effects.$get(name)?;
                    names(Kind::Faction, & $($mut)? effect.faction, visit);
                    names(Kind::Brain, & $($mut)? effect.brain, visit);
                }
                Site::Definition(Kind::Button, name) => {
                    let button = project.buttons.$get(name)?;
                    visit(Mention::Text(& $($mut)? button.label));
                    names(Kind::Sprite, & $($mut)? button.sprite, visit);
                    conditions(& $($mut)? button.conditions, visit);
                    triggers(& $($mut)? button.triggers, visit);
                }
                Site::Definition(Kind::Routine, name) => {
                    triggers(& $($mut)? project.routines.$get(name)?.triggers, visit);
                }
                Site::Definition(Kind::Shop, name) => {
                    for row in & $($mut)? project.shops.$get(name)?.rows {
                        visit(Mention::Item(& $($mut)? row.item, 1));
                        conditions(& $($mut)? row.conditions, visit);
                    }
                }
                Site::Definition(Kind::Speaker, name) => {
                    let speaker = project.speakers.$get(name)?;
                    visit(Mention::Text(& $($mut)? speaker.display_name));
                    names(Kind::Image, speaker.portraits.$iter().map(|each| & $($mut)? each.image), visit);
                }
                Site::Definition(Kind::Template, name) => in_object(project.templates.$get(name)?, visit),
                Site::Definition(Kind::Item, name) => {
                    let item = project.items.$get(name)?;
                    names(Kind::Sprite, & $($mut)? item.sprite, visit);
                    visit(Mention::Text(& $($mut)? item.description));
                    names(Kind::Attack, & $($mut)? item.attack, visit);
                    triggers(& $($mut)? item.on_use, visit);
                    triggers(& $($mut)? item.on_landing, visit);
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
                Site::Definition(Kind::Image | Kind::Font | Kind::Sound | Kind::Terrain, _) => {}
            }
            Some(())
        }
    };
}

walk!(iter get);

fn announce<'a>(event: &'a Event, visit: Visit<'_, 'a>) -> &'a Event {
    visit(Mention::Event(event));
    event
}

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
    use super::{FlagUse, PlaceUse};
    use crate::*;

    walk!(iter_mut get_mut mut);

    fn announce<'a>(event: &'a mut Event, _: Visit<'_, 'a>) -> &'a mut Event {
        event
    }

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
