//! The objects that are present, each in the state that flags and items give it.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use tilesaga_project::{Facing, HookKind, Id, Map, Name, Object, ObjectState, Point, STAND, Ticks};

use super::script::Cue;
use super::{Actor, Due, Game, Origin};
use crate::{Ground, LayerSet, Story};

/// An object that is present.
#[derive(Clone, Debug)]
pub struct Prop {
    pub name: Name,
    /// Unique in the whole game, even where maps were copied.
    pub id: Id,
    /// Where its state puts it. A creature may have walked off since.
    pub position: Point,
    object: Arc<Object>,
    state: usize,
}

impl Prop {
    /// The objects of a map that are present under a story's flags and items.
    pub fn all<'a>(
        map_name: &Name,
        map: &'a Map,
        mut story: Story<'a>,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let map_id = Id::or_name(&map.id, map_name);
        map.objects.iter().filter(|(_, object)| !object.states.is_empty()).filter_map(
            move |(name, object)| {
                let id: Id = format!("{map_id}/{}", Id::or_name(&object.id, name)).into();
                story.owner = Some(id.clone());
                let state =
                    object.states.iter().position(|state| story.holds(&state.conditions))?;
                let place =
                    object.states[state].place.as_ref().and_then(|place| map.objects.get(place));
                Some(Self {
                    name: name.clone(),
                    id,
                    position: place.unwrap_or(object).position,
                    object: object.clone(),
                    state,
                })
            },
        )
    }

    pub fn state(&self) -> &ObjectState {
        &self.object.states[self.state]
    }

    pub(super) fn has_hook(&self, kind: HookKind) -> bool {
        self.state().hooks.iter().any(|hook| hook.on == kind)
    }

    pub(super) fn cues(&self, kind: HookKind) -> impl Iterator<Item = Cue> {
        let hooks = self.state().hooks.iter().enumerate().filter(move |(_, hook)| hook.on == kind);
        hooks.map(|(index, hook)| Cue::Hook {
            owner: self.id.clone(),
            once: hook.once.then(|| Id::or_name(&hook.id, &format!("{}.{index}", self.state))),
            triggers: hook.triggers.clone(),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Props {
    present: BTreeMap<Id, Prop>,
    /// Those that are not creatures, by tile.
    fixed: HashMap<Point, Vec<Prop>>,
}

impl Props {
    pub fn get(&self, id: &Id) -> Option<&Prop> {
        self.present.get(id)
    }

    fn fixed_at(&self, at: Point) -> impl Iterator<Item = &Prop> {
        self.fixed.get(&at).into_iter().flatten()
    }

    pub fn is_solid(&self, at: Point) -> bool {
        self.fixed_at(at).any(|prop| prop.state().solid)
    }

    pub fn is_opaque(&self, at: Point) -> bool {
        self.fixed_at(at).any(|prop| prop.state().opaque)
    }

    pub fn is_trigger(&self, at: Point) -> bool {
        self.fixed_at(at).any(|prop| prop.has_hook(HookKind::Enter))
    }
}

impl Game {
    pub fn props(&self) -> impl Iterator<Item = &Prop> {
        self.props.present.values()
    }

    /// The object that an actor is.
    pub fn prop_of(&self, actor: &Actor) -> Option<&Prop> {
        match &actor.origin {
            Origin::Object(id) => self.props.get(id),
            _ => None,
        }
    }

    /// The objects on a tile, a creature first.
    pub fn props_at(&self, at: Point) -> impl Iterator<Item = &Prop> {
        self.actor_at(at)
            .and_then(|(_, actor)| self.prop_of(actor))
            .into_iter()
            .chain(self.props.fixed_at(at))
    }

    /// How an object stands just now.
    pub fn bearing(&self, prop: &Prop) -> (&str, Facing) {
        let fate = self.state.world.fates.get(&prop.id);
        let pose = fate.and_then(|fate| fate.pose.as_deref()).unwrap_or(STAND);
        (pose, fate.and_then(|fate| fate.facing).unwrap_or(prop.state().facing))
    }

    pub(super) fn cue_hooks_at(&mut self, at: Point, kind: HookKind) {
        let cues: Vec<_> = self.props_at(at).flat_map(|prop| prop.cues(kind)).collect();
        self.cues.extend(cues);
    }

    pub(super) fn cue_hooks_of_map(&mut self, name: &Name, map: &Map, kind: HookKind) {
        let present = Prop::all(name, map, self.story()).filter(|prop| !self.is_dead(prop));
        let cues: Vec<_> = present.flat_map(|prop| prop.cues(kind).collect::<Vec<_>>()).collect();
        self.cues.extend(cues);
    }

    fn is_dead(&self, prop: &Prop) -> bool {
        prop.state().creature.is_some()
            && self.state.world.fates.get(&prop.id).is_some_and(|fate| fate.is_dead)
    }

    /// Makes the map's layers, objects and creatures what the flags and items say.
    pub(super) fn fit_objects(&mut self) {
        let (map, story) = (self.map().clone(), self.story());
        let layers = LayerSet::of(&map, |layer| story.holds(&layer.conditions));
        let mut props = Props::default();
        for prop in Prop::all(&self.map_name, &map, story).filter(|prop| !self.is_dead(prop)) {
            if prop.state().creature.is_none() {
                props.fixed.entry(prop.position).or_default().push(prop.clone());
            }
            props.present.insert(prop.id.clone(), prop);
        }
        if layers != self.ground.layers() {
            self.ground = Arc::new(Ground::new(&self.rules.project, map, layers));
        }
        self.props = props;
        let known: Vec<_> = self
            .state
            .world
            .fates
            .keys()
            .filter(|id| self.props.get(id).is_none())
            .chain(self.props.present.keys())
            .cloned()
            .collect();
        for id in known {
            self.fit_creature(&id);
            self.start_spawning(&id);
        }
    }

    fn fit_creature(&mut self, object: &Id) {
        let prop = self.props.get(object);
        let wanted = prop.and_then(|prop| {
            Some((
                self.rules.creature_id(prop.state().creature.as_ref()?)?,
                prop.position,
                prop.state().facing,
            ))
        });
        let world = &mut self.state.world;
        let fate = world.fates.get(object).cloned().unwrap_or_default();
        if let Some((creature, home, _)) = &wanted
            && fate.home == Some(*home)
            && let Some(actor) = fate.actor.and_then(|id| world.actor_mut(id))
        {
            return actor.creature = creature.clone();
        }
        if wanted.is_none() && fate.actor.is_none() {
            return;
        }
        let before = fate.actor.and_then(|id| world.take(id));
        let actor = wanted.as_ref().and_then(|(creature, home, _)| {
            self.bring(creature, *home, Origin::Object(object.clone()))
        });
        if let Some((actor, (_, _, facing))) =
            actor.and_then(|id| self.state.world.actor_mut(id)).zip(wanted.as_ref())
        {
            actor.heading = (*facing).into();
            actor.health = before.map_or(actor.health, |before| before.health);
        }
        let fate = self.state.world.fates.entry(object.clone()).or_default();
        (fate.actor, fate.home) = (actor, wanted.map(|(_, home, _)| home));
    }

    fn start_spawning(&mut self, object: &Id) {
        if self.props.get(object).is_some_and(|prop| prop.object.spawner.is_some())
            && !std::mem::replace(
                &mut self.state.world.fates.entry(object.clone()).or_default().is_spawning,
                true,
            )
        {
            self.state.world.timeline.schedule(Ticks(0), Due::Spawn(object.clone()));
        }
    }

    pub(super) fn spawn_from(&mut self, object: &Id) {
        let Some((spawner, at)) = self
            .props
            .get(object)
            .and_then(|prop| Some((prop.object.spawner.clone()?, prop.position)))
        else {
            return self.state.world.fates.entry(object.clone()).or_default().is_spawning = false;
        };
        self.state.world.timeline.schedule(spawner.every.max(Ticks(1)), Due::Spawn(object.clone()));
        let origin = Origin::SpawnPoint(object.clone());
        let alive = self.actors().filter(|(_, actor)| actor.origin == origin).count();
        if let Some(creature) =
            self.rules.creature_id(&spawner.creature).filter(|_| alive < spawner.most_alive.into())
        {
            self.bring(&creature, at, origin);
        }
    }
}
