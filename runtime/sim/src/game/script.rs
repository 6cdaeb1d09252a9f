//! Runs hooks, conversations and the events that act on the world.

use std::sync::Arc;

use tilesaga_project::{Action, EntityStand, Event, HookKind, Id, Name, Place, Point, Trigger};

use super::state::{Due, Talk, World};
use super::{ActorId, Game, Happening, Outcome};
use crate::{Dialogue, Ground, LayerSet, Story};

/// More cues than this from one action can only be hooks that set each other off.
const MOST_CUES: usize = 10_000;

/// Something that waits to run. Cues wait while a conversation is open.
#[derive(Clone, Debug)]
pub(super) enum Cue {
    Hook {
        owner: Id,
        once: Option<Id>,
        triggers: Vec<Trigger>,
    },
    Triggers {
        triggers: Vec<Trigger>,
        owner: Option<Id>,
    },
    Talk {
        conversation: Name,
        owner: Option<Id>,
    },
    /// The player has stepped onto this tile, and its hooks have run.
    Stepped(Point),
}

impl Game {
    pub(super) fn run_cues(&mut self) {
        for _ in 0..MOST_CUES {
            let Some(cue) = self.is_running().then(|| self.cues.pop_front()).flatten() else {
                return;
            };
            match cue {
                Cue::Hook { owner, once, triggers } => {
                    if once.is_none_or(|hook| self.state.spent_hooks.insert((owner.clone(), hook)))
                    {
                        self.fire(&triggers, Some(owner));
                    }
                }
                Cue::Triggers { triggers, owner } => self.fire(&triggers, owner),
                Cue::Talk { conversation, owner } => self.begin_talk(&conversation, owner),
                Cue::Stepped(at) if at == self.hero().position => self.sample_for_encounter(),
                Cue::Stepped(_) => {}
            }
        }
        self.cues.clear();
        self.happenings.push(Happening::Fault(format!(
            "Hooks on the map {} set each other off for ever, and were stopped.",
            self.map_name
        )));
    }

    /// Lets `tell` change the story, then carries out in the world the events that it ran.
    fn with_story<T>(&mut self, owner: Option<Id>, tell: impl FnOnce(&mut Story<'_>) -> T) -> T {
        let rules = self.rules.clone();
        let before = Story::new(&rules.schema, self.state.memory.clone());
        let mut story = Story { owner, ..before.clone() };
        let told = tell(&mut story);
        if story.memory != before.memory {
            self.state.memory = story.memory.clone();
            self.fit_objects();
        }
        let mut reported = Vec::new();
        for event in &story.events {
            match event {
                Event::GiveItem(moved) | Event::TakeItem(moved) => {
                    let change = story.count(&moved.item) - before.count(&moved.item);
                    if change != 0 && !reported.contains(&&moved.item) {
                        reported.push(&moved.item);
                        self.happenings
                            .push(Happening::Carried { item: moved.item.clone(), change });
                    }
                }
                Event::EntityStand(stand) => self.pose(stand),
                Event::Teleport(place) => self.teleport(place),
                Event::Heal(heal) => self.heal(heal.amount),
                Event::Hurt(hurt) => self.harm(None, ActorId::HERO, hurt.amount),
                Event::GrantExperience(grant) => self.gain_experience(grant.amount),
                Event::StartConversation(start) => {
                    self.cues.push_back(Cue::Talk {
                        conversation: start.conversation.clone(),
                        owner: story.owner.clone(),
                    });
                }
                Event::SetFlag(_)
                | Event::AddToFlag(_)
                | Event::EndGame(_)
                | Event::Unknown(..) => {}
            }
            if self.state.outcome.is_some() {
                break;
            }
        }
        told
    }

    fn fire(&mut self, triggers: &[Trigger], owner: Option<Id>) {
        let ending = self.with_story(owner, |story| story.fire(triggers).break_value());
        self.state.outcome = self.state.outcome.take().or(ending.map(Outcome::Ending));
    }

    fn begin_talk(&mut self, name: &Name, owner: Option<Id>) {
        let Some(conversation) = self.rules.project.conversations.shared(name).cloned() else {
            return self
                .happenings
                .push(Happening::Fault(format!("There is no conversation called {name}.")));
        };
        let dialogue =
            self.with_story(owner.clone(), |story| Dialogue::begin(name, &conversation, story));
        self.show(Talk { conversation: Id::or_name(&conversation.id, name), owner, dialogue });
    }

    /// Takes the player's answer to the line on show. Tells whether it is one.
    pub(super) fn answer(&mut self, action: &Action) -> bool {
        let Some(mut talk) = self.state.talk.take() else { return false };
        let Some((_, conversation)) = self.rules.conversation(&talk.conversation).cloned() else {
            return true;
        };
        let is_answer = self.with_story(talk.owner.clone(), |story| match action {
            Action::Choose(id) => {
                talk.dialogue.choose(|offer| offer.id == *id, &conversation, story)
            }
            _ => talk.dialogue.go_on(&conversation, story),
        });
        self.show(talk);
        is_answer
    }

    fn show(&mut self, talk: Talk) {
        if self.state.outcome.is_some() {
            return;
        }
        if talk.dialogue.line.is_some() {
            return self.state.talk = Some(talk);
        }
        self.state.outcome = talk.dialogue.ending.map(Outcome::Ending);
        self.happenings.extend(
            talk.dialogue
                .fault
                .map(|fault| Happening::Fault(format!("The conversation stopped: {fault}."))),
        );
    }

    /// An entity is the object of that name, or one whose conversation belongs to it.
    fn pose(&mut self, stand: &EntityStand) {
        let project = &self.rules.project;
        let speaks_as = |name: &Name| {
            project
                .conversations
                .get(name)
                .is_some_and(|conversation| conversation.entity == stand.entity)
        };
        let posing = self.props().filter(|prop| {
            prop.name == stand.entity || prop.state().conversation.as_ref().is_some_and(speaks_as)
        });
        for id in posing.map(|prop| prop.id.clone()).collect::<Vec<_>>() {
            self.state.world.fates.entry(id).or_default().pose = Some(stand.pose.clone());
        }
    }

    fn teleport(&mut self, place: &Place) {
        let rules = self.rules.clone();
        let Some((map, object)) =
            rules.project.maps.shared(&place.map).zip(rules.project.object(place))
        else {
            return self.happenings.push(Happening::Fault(format!(
                "There is no place {} on a map called {}.",
                place.place, place.map
            )));
        };
        let Some(mut hero) = self.state.world.take(ActorId::HERO) else { return };
        let changes_map = place.map != self.map_name;
        if changes_map {
            let id = Id::or_name(&map.id, &place.map);
            let entered =
                self.state.elsewhere.remove(&id).unwrap_or_else(|| World::new(id, map.area()));
            let mut left = std::mem::replace(&mut self.state.world, entered);
            // A turn that was still to come would be a second one when the player returns.
            left.timeline.cancel(&Due::Turn(ActorId::HERO));
            left.hero_is_scheduled = false;
            self.state.elsewhere.insert(left.map.clone(), left);
            self.map_name = place.map.clone();
            self.ground = Arc::new(Ground::new(&rules.project, map.clone(), LayerSet::ALL));
            self.fit_objects();
            self.cue_hooks_of_map(&place.map, map, HookKind::MapEntered);
        }
        let wanted = map.area().nearest(object.position);
        hero.position = self
            .creature(&hero)
            .and_then(|creature| self.room_near(creature, wanted))
            .unwrap_or(wanted);
        if let Some(crushed) = self.state.world.occupant(hero.position) {
            self.state.world.take(crushed);
        }
        self.state.world.put(ActorId::HERO, hero);
        self.happenings.push(Happening::Arrived);
    }
}
