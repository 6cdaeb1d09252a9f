//! The objects that are present, each in the state that flags and items give it.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use tilesaga_project::{
    Access, Area, Facing, HookKind, Id, Map, Name, Object, ObjectState, Point, STAND, SoundSource,
};

use super::{Game, Origin, Party};
use crate::rules::object_id;
use crate::{Definition, Floor, Ground, LayerSet, Story};

/// An object that is present.
#[derive(Clone, Debug)]
pub struct Prop {
    pub name: Name,
    /// Unique in the whole game, even where maps were copied.
    pub id: Id,
    /// Where its state puts it. A creature may have walked off since.
    pub position: Point,
    pub(super) object: Arc<Object>,
    pub(super) state: usize,
}

impl Prop {
    /// An object as it is under a story's flags and items, unless it is absent.
    fn of(map: &Map, id: &Id, name: &Name, story: &mut Story<'_>) -> Option<Self> {
        let object = map.objects.shared(name)?;
        story.owner = Some(id.clone());
        let state = story.state_of(object)?;
        let place = object.states[state].place.as_ref().and_then(|place| map.objects.get(place));
        let position = place.unwrap_or(object).position;
        Some(Self { name: name.clone(), id: id.clone(), position, object: object.clone(), state })
    }

    /// The objects of a map that are present under a story's flags and items.
    pub(super) fn all<'a>(
        map: &'a Definition<Map>,
        mut story: Story<'a>,
    ) -> impl Iterator<Item = Self> {
        let objects = map.objects.iter().filter(|(_, object)| !object.states.is_empty());
        objects.filter_map(move |(name, object)| {
            Self::of(map, &object_id(map, name, object), name, &mut story)
        })
    }

    pub fn state(&self) -> &ObjectState {
        &self.object.states[self.state]
    }

    pub(super) fn has_hook(&self, kind: HookKind) -> bool {
        self.state().hooks.iter().any(|hook| hook.on == kind)
    }

    fn is_obstacle(&self) -> bool {
        self.state().creature.is_none() && (self.state().solid || self.state().opaque)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Props {
    /// Every object that has a state, present or not.
    names: BTreeMap<Id, Name>,
    /// Those whose state can change.
    conditional: Arc<[Id]>,
    /// Those that hold a flag.
    pub plates: Vec<Id>,
    present: BTreeMap<Id, Prop>,
    /// Those that are not creatures, by tile and then by id.
    fixed: HashMap<Point, Vec<Prop>>,
}

impl Props {
    pub fn get(&self, id: &Id) -> Option<&Prop> {
        self.present.get(id)
    }

    pub fn fixed_at(&self, at: Point) -> &[Prop] {
        self.fixed.get(&at).map_or(&[], Vec::as_slice)
    }

    /// Makes an object present or absent. Tells whether an obstacle came or went.
    fn set(&mut self, id: &Id, prop: Option<Prop>) -> bool {
        let old = self.present.remove(id);
        if let Some(neighbours) = old.as_ref().and_then(|old| self.fixed.get_mut(&old.position)) {
            neighbours.retain(|each| each.id != *id);
        }
        let is_obstacle = old.iter().chain(&prop).any(Prop::is_obstacle);
        if let Some(prop) = prop {
            if prop.state().creature.is_none() {
                let neighbours = self.fixed.entry(prop.position).or_default();
                neighbours.insert(neighbours.partition_point(|each| each.id < *id), prop.clone());
            }
            self.present.insert(id.clone(), prop);
        }
        is_obstacle
    }
}

impl Game {
    pub fn props(&self) -> impl Iterator<Item = &Prop> {
        self.props.present.values()
    }

    /// The objects in an area that are not creatures, row by row.
    pub fn props_within(&self, area: Area) -> Vec<&Prop> {
        if area.count() <= self.props.fixed.len() {
            return area.points().flat_map(|at| self.props.fixed_at(at)).collect();
        }
        let tiles = self.props.fixed.iter().filter(|(at, _)| area.contains(**at));
        let mut props: Vec<_> = tiles.flat_map(|(_, props)| props).collect();
        props.sort_unstable_by_key(|prop| (prop.position.y, prop.position.x, &prop.id));
        props
    }

    /// The objects on a tile, a creature first.
    pub fn props_at(&self, at: Point) -> impl Iterator<Item = &Prop> {
        let creature = self.actor_at(at).and_then(|(_, actor)| self.prop_of(actor));
        creature.into_iter().chain(self.props.fixed_at(at))
    }

    /// The sound sources that are present, each where it is now.
    pub fn sound_sources(&self) -> impl Iterator<Item = (&Id, Point, &SoundSource)> {
        self.props().filter_map(|prop| {
            let source = prop.object.sound.as_ref()?;
            Some((&prop.id, self.whereabouts(&self.party_of(prop))?, source))
        })
    }

    /// How an object stands just now.
    pub fn bearing(&self, prop: &Prop) -> (&str, Facing) {
        let fate = self.state.world.fates.get(&prop.id);
        let pose = fate.and_then(|fate| fate.pose.as_deref()).unwrap_or(STAND);
        (pose, fate.and_then(|fate| fate.facing).unwrap_or(prop.state().facing))
    }

    /// Another object on this map, if it is present.
    pub(super) fn prop_named(&self, name: &Name) -> Option<&Prop> {
        self.props.get(&object_id(&self.map, name, self.map.objects.get(name)?))
    }

    /// An object as the story and its fate have it, unless it is absent.
    fn wanted_prop(&self, id: &Id, story: &mut Story<'_>) -> Option<Prop> {
        let mut prop = Prop::of(&self.map, id, self.props.names.get(id)?, story)?;
        let displacement = self.state.world.fates.get(id).and_then(|fate| fate.displacement);
        if let Some(moved) = displacement.filter(|moved| moved.from == prop.position) {
            prop.position = self.map.area().nearest(moved.to);
        }
        let is_gone = self.state.world.fates.get(id).is_some_and(|fate| {
            let is_taken = fate.contents.as_ref().is_some_and(BTreeMap::is_empty);
            fate.is_removed
                || fate.is_dead && prop.state().creature.is_some()
                || is_taken && prop.state().access == Access::Loose
        });
        (!is_gone).then_some(prop)
    }

    /// Finds the map's objects, layers and floor afresh. Gives the objects that have, or had, a life.
    pub(super) fn survey_objects(&mut self) -> Vec<Id> {
        let (rules, map) = (self.rules.clone(), self.map.clone());
        let objects = map.objects.iter().filter(|(_, object)| !object.states.is_empty());
        let names: BTreeMap<_, _> =
            objects.map(|(name, object)| (object_id(&map, name, object), name.clone())).collect();
        let can_change = |name: &Name| {
            map.objects.get(name).is_some_and(|object| !object.states[0].conditions.is_empty())
        };
        let conditional =
            names.iter().filter(|(_, name)| can_change(name)).map(|(id, _)| id.clone()).collect();
        let mut ids: Vec<_> = names.keys().cloned().collect();
        let is_plate =
            |name: &Name| map.objects.get(name).is_some_and(|object| object.holds.is_some());
        let plates =
            names.iter().filter(|(_, name)| is_plate(name)).map(|(id, _)| id.clone()).collect();
        self.props = Props { names, conditional, plates, ..Props::default() };
        let story = &mut Story::new(&rules.schema, self.state.memory.clone());
        for id in &ids {
            let prop = self.wanted_prop(id, story);
            self.props.set(id, prop);
        }
        self.fit_layers();
        self.lay_floor();
        let deleted =
            self.state.world.fates.keys().filter(|id| !self.props.names.contains_key(*id));
        ids.extend(deleted.cloned());
        ids
    }

    /// Makes the map's layers, objects and crowds what the flags and items now say.
    pub(super) fn follow_story(&mut self) {
        let layers_changed = self.fit_layers();
        self.fit_objects(&self.props.conditional.clone(), layers_changed);
        self.scatter_crowds();
    }

    pub(super) fn fit_object(&mut self, id: &Id) {
        self.fit_objects(std::slice::from_ref(id), false);
    }

    fn fit_objects(&mut self, ids: &[Id], mut floor_changed: bool) {
        let rules = self.rules.clone();
        let story = &mut Story::new(&rules.schema, self.state.memory.clone());
        self.stale.plates = true;
        let mut changed = Vec::new();
        for id in ids {
            let prop = self.wanted_prop(id, story);
            let bearing = |prop: &Prop| (prop.state, prop.position);
            if prop.as_ref().map(bearing) != self.props.get(id).map(bearing) {
                floor_changed |= self.props.set(id, prop);
                changed.push(id);
            }
        }
        if floor_changed {
            self.lay_floor();
        }
        changed.into_iter().for_each(|id| self.fit_life(id));
        if floor_changed {
            self.step_out_of_walls();
        }
    }

    /// Tells whether a layer came or went.
    fn fit_layers(&mut self) -> bool {
        let story = self.story();
        let layers = LayerSet::of(&self.map, |layer| story.holds(&layer.conditions));
        let has_changed = layers != self.ground.layers();
        if has_changed {
            self.ground = Arc::new(Ground::new(&self.rules.project, self.map.row.clone(), layers));
        }
        has_changed
    }

    fn lay_floor(&mut self) {
        let obstacles = self.props().filter(|prop| prop.is_obstacle());
        let obstacles: Vec<_> = obstacles
            .map(|prop| (prop.position, prop.state().solid, prop.state().opaque))
            .collect();
        let ground = self.ground.clone();
        self.floor = Arc::new(Floor::new(self.map.area(), move |area, squares| {
            ground.read(area, squares);
            for &(at, solid, opaque) in obstacles.iter().filter(|(at, ..)| area.contains(*at)) {
                let square =
                    &mut squares[((at.y - area.min.y) * area.width() + at.x - area.min.x) as usize];
                square.solid |= solid;
                square.opaque |= opaque;
            }
        }));
        self.lose_view();
    }

    /// Gives an object the creature, the timer and the hooks that its state asks for.
    pub(super) fn fit_life(&mut self, object: &Id) {
        let position = self.props.get(object).map(|prop| prop.position);
        if let Some(fate) = self.state.world.fates.get_mut(object) {
            fate.displacement.take_if(|moved| Some(moved.to) != position);
        }
        self.fit_creature(object);
        self.start_spawning(object);
        if let Some(party) = self.props.get(object).map(|prop| self.party_of(prop)) {
            self.start_hooks(&party);
        }
    }

    /// A creature keeps its health and its pack through every change of state, and through absence.
    fn fit_creature(&mut self, object: &Id) {
        let wanted = self.props.get(object).and_then(|prop| {
            Some((self.rules.creatures.id_of(prop.state().creature.as_ref()?)?, prop.clone()))
        });
        let world = &mut self.state.world;
        if wanted.is_none() && !world.fates.contains_key(object) {
            return;
        }
        let fate = world.fate(object);
        let home = wanted.as_ref().map(|(_, prop)| prop.position);
        let (id, has_moved) = (fate.actor, std::mem::replace(&mut fate.home, home) != home);
        if let Some(id) = id.filter(|_| has_moved) {
            world.strikes.remove(&id);
            let actor = world.cast.take(id);
            world.cast.dormant.extend(actor.map(|actor| (id, actor)));
        }
        let Some((creature, prop)) = wanted else { return };
        let Some(id) = id.or_else(|| {
            let actor = self.newborn(
                &creature,
                prop.position,
                Origin::Object(object.clone()),
                &prop.object.contents,
            )?;
            Some(self.enrol(actor))
        }) else {
            return;
        };
        self.state.world.fate(object).actor = Some(id);
        if let Some(actor) = self.state.world.cast.dormant.get_mut(&id) {
            actor.creature = creature;
            if has_moved {
                (actor.position, actor.heading) = (prop.position, prop.state().facing.into());
                actor.mind.move_home(prop.position);
                self.wake(id);
            }
        } else {
            self.refresh(id, |actor| actor.creature = creature);
        }
    }

    /// Takes an object out of the game for good.
    pub(super) fn remove_object(&mut self, party: &Party) {
        if let Some(id) = self.prop_of_party(party).map(|prop| prop.id.clone()) {
            self.state.world.fate(&id).is_removed = true;
            self.fit_object(&id);
        }
    }
}
