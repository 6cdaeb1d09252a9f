//! Objects that move, and plates that feel what is on them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilesaga_project::{Direction, Id, PRIVATE_PREFIX, Point};

use super::{Game, Happening, Party, Prop};

/// An object is not where its state puts it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Displacement {
    /// It lasts only while the state puts the object here.
    pub from: Point,
    pub to: Point,
    /// What was pushed goes back when the map is entered again.
    pub is_pushed: bool,
}

impl Prop {
    fn is_pushable(&self) -> bool {
        self.object.pushable && self.state().solid
    }
}

impl Game {
    pub(super) fn move_object(&mut self, id: &Id, to: Point, is_pushed: bool) {
        let Some(position) = self.props.get(id).map(|prop| prop.position) else { return };
        let fate = self.state.world.fate(id);
        let from = fate.displacement.map_or(position, |earlier| earlier.from);
        fate.displacement = Some(Displacement { from, to, is_pushed });
        self.fit_object(id);
    }

    /// Pushes what is on a tile one further, if it gives. Nothing is pushed aslant, or onto a teleport.
    pub(super) fn push(&mut self, from: Point, direction: Direction) {
        let to = from + direction.offset();
        let mut solids = self.props.fixed_at(from).iter().filter(|prop| prop.state().solid);
        let Some(object) =
            solids.next().filter(|prop| prop.is_pushable()).map(|prop| prop.id.clone())
        else {
            return;
        };
        let gives = solids.next().is_none()
            && Direction::SIDES.contains(&direction)
            && !self.ground.at(from).solid
            && self.is_habitat(&self.hero().traits, from)
            && self.is_free(to)
            && self
                .props
                .fixed_at(to)
                .iter()
                .all(|prop| prop.object.destinations().next().is_none());
        if gives {
            self.move_object(&object, to, true);
            self.happenings.push(Happening::Pushed { object, from, to });
        }
    }

    /// Sets each plate's flag. One that several plates hold is true while any is pressed.
    pub(super) fn feel_plates(&mut self) {
        let mut flags = BTreeMap::new();
        for plate in self.props.plates.iter().filter_map(|id| self.props.get(id)) {
            let Some(flag) = &plate.object.holds else { continue };
            let is_pressed = self.state.world.cast.occupant(plate.position).is_some()
                || self
                    .props
                    .fixed_at(plate.position)
                    .iter()
                    .any(|prop| prop.object.pushable && prop.id != plate.id);
            let owner = flag.starts_with(PRIVATE_PREFIX).then(|| plate.id.clone());
            *flags.entry((flag.clone(), owner)).or_insert(false) |= is_pressed;
        }
        if flags.is_empty() {
            return;
        }
        self.with_story(&self.occasion_of(&Party::HERO, None), |story| {
            for ((flag, owner), is_pressed) in flags {
                story.owner = owner;
                if story.number(&flag) != Some(is_pressed.into()) {
                    story.set_number(&flag, is_pressed.into());
                }
            }
        });
    }
}
