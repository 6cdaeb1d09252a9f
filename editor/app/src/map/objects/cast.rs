//! A map's objects as play would find them: instances written out, each in its state and its place.

use std::borrow::Cow;

use tilesaga_project::{Area, Id, Map, Name, Object, ObjectState, Point, Project, Table};
use tilesaga_sim::Story;

use crate::map::editor::Bench;
use crate::widgets::Supposed;

/// Keeps a map's objects expanded, at the cost of those that change.
#[derive(Clone, Default)]
pub struct Expansion {
    written: Table<Object>,
    templates: Table<Object>,
    expanded: Table<Object>,
}

impl Expansion {
    pub(super) fn of(&mut self, project: &Project, map: &Map) -> Table<Object> {
        if !self.templates.is_copy_of(&project.templates) {
            *self = Self { templates: project.templates.clone(), ..Self::default() };
        }
        for name in map.objects.changed_since(&self.written) {
            match map.objects.shared(name).map(|object| (object, object.expanded(project))) {
                Some((_, Cow::Owned(instance))) => self.expanded.insert(name.clone(), instance),
                Some((object, _)) => self.expanded.insert_shared(name.clone(), object.clone()),
                None => _ = self.expanded.remove(name),
            }
        }
        self.written = map.objects.clone();
        self.expanded.clone()
    }
}

pub struct Cast<'s> {
    /// Expanded.
    pub objects: Table<Object>,
    pub story: Story<'s>,
}

/// An object at one point of the story.
pub struct Figure<'o> {
    pub name: &'o Name,
    pub object: &'o Object,
    pub applying: Option<usize>,
    pub position: Point,
}

impl Figure<'_> {
    /// The state that applies, or else the last, which is its plainest.
    pub fn state(&self) -> Option<&ObjectState> {
        self.applying.map_or(self.object.states.last(), |index| self.object.states.get(index))
    }

    pub fn is_absent(&self) -> bool {
        self.applying.is_none() && !self.object.states.is_empty()
    }
}

impl Cast<'_> {
    pub fn figure<'o>(&self, name: &'o Name, object: &'o Object) -> Figure<'o> {
        let mut story = self.story.clone();
        story.owner = Some(Id::or_name(&object.id, name));
        let mut figure =
            Figure { name, object, applying: story.state_of(object), position: object.position };
        let place = figure.state().and_then(|state| self.objects.get(state.place.as_ref()?));
        figure.position = place.unwrap_or(object).position;
        figure
    }

    /// Those that stand in an area, or were placed in it, and every route.
    pub fn around(&self, area: Area) -> Vec<Figure<'_>> {
        let is_near = |object: &Object| area.contains(object.position) || !object.stops.is_empty();
        let may_come = |object: &Object| object.states.iter().any(|state| state.place.is_some());
        let objects = self.objects.iter().filter(|(_, object)| is_near(object) || may_come(object));
        let figures = objects.map(|(name, object)| self.figure(name, object));
        figures.filter(|figure| is_near(figure.object) || area.contains(figure.position)).collect()
    }
}

impl<'d> Bench<'_, 'd> {
    /// The map's objects, under the values that are supposed or else in a new game.
    pub(in crate::map) fn cast(&mut self) -> Cast<'d> {
        let supposed =
            if self.kit.is_supposing { &self.kit.supposed } else { &Supposed::default() };
        let story = supposed.story(self.desk.schema());
        Cast { objects: self.kit.expansion.of(&self.desk.project(), &self.map), story }
    }
}
