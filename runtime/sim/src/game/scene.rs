//! Cutscenes. The state changes at once, and the view is handed beats to show in order.

use std::sync::Arc;

use tilesaga_project::{
    Direction, Event, Facing, Fade, MoveCamera, Name, Pause, Place, Point, Shake, Walk,
};

use super::actor::Traits;
use super::{ActorId, Body, Game, Happening, Party};
use crate::View;
use crate::path::{self, Search};

/// How many tiles the search for a scripted walk looks at.
const EFFORT: u32 = 20_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    /// The path begins where the walk does.
    Walk {
        who: Party,
        path: Vec<Point>,
        milliseconds: u16,
    },
    /// Someone has turned, which the still shows.
    Turn,
    Pause(Pause),
    /// Without a tile, back to the player.
    Camera {
        to: Option<Point>,
        milliseconds: u16,
    },
    Fade(Fade),
    Shake(Shake),
    Picture(Option<Name>),
    /// The conversation's current line is spoken here, before the beats that follow.
    Line,
}

/// One step of a scene. Whatever happened after it waits until it has been shown.
#[derive(Clone)]
pub struct Beat {
    pub act: Act,
    /// The next beat starts with this one.
    pub together: bool,
    /// The game as this beat leaves it, to be drawn meanwhile.
    pub still: Arc<Game>,
}

impl std::fmt::Debug for Beat {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.act.fmt(f)
    }
}

impl PartialEq for Beat {
    fn eq(&self, other: &Self) -> bool {
        (&self.act, self.together) == (&other.act, other.together)
    }
}

impl Eq for Beat {}

/// Whether an event changes the picture so much that the line before it must be read first.
pub(super) fn is_staged(event: &Event) -> bool {
    matches!(
        event,
        Event::Walk(_)
            | Event::Face(_)
            | Event::Pause(_)
            | Event::MoveCamera(_)
            | Event::Fade(_)
            | Event::Shake(_)
            | Event::ShowPicture(_)
            | Event::Teleport(_)
    )
}

impl Game {
    pub(super) fn show_beat(&mut self, act: Act, together: bool) {
        self.look();
        let happenings = self.take_happenings();
        let still = Arc::new(self.clone());
        self.happenings = happenings;
        self.happenings.push(Happening::Scene(Beat { act, together, still }));
    }

    /// Where a place of a scene is: where its object stands now, or else where it was put.
    fn mark(&mut self, place: &Place) -> Option<Point> {
        let drawn =
            self.rules.locate(place).filter(|(map, _)| map.id == self.map.id).map(|(_, at)| at);
        if drawn.is_none() {
            self.fault(format!(
                "A scene needs {} on {}, but plays on {}.",
                place.place, place.map, self.map.name
            ));
        }
        drawn.map(|drawn| {
            self.prop_named(&place.place)
                .and_then(|prop| self.whereabouts(&self.party_of(prop)))
                .unwrap_or(drawn)
        })
    }

    pub(super) fn move_camera(&mut self, shot: &MoveCamera) {
        let to = shot.to.as_ref().and_then(|place| self.mark(place));
        self.show_beat(Act::Camera { to, milliseconds: shot.milliseconds }, shot.together);
    }

    /// Each walks to the place, or as near as there is a way and room. It sets off no hook.
    pub(super) fn walk(&mut self, parties: &[Party], walk: &Walk) {
        let Some(goal) = self.mark(&walk.to) else { return };
        for (index, who) in parties.iter().enumerate() {
            let Some(path) = self.path_of(who, goal) else { continue };
            if let [.., before, end] = path[..] {
                self.carry(who, end);
                self.set_facing(who, Direction::along(end - before));
            }
            if *who == Party::HERO {
                for eye in &path {
                    View::new(&self.floor, *eye, self.hero().traits.sight)
                        .points()
                        .for_each(|at| self.state.world.seen.add(at));
                }
            }
            let act = Act::Walk { who: who.clone(), path, milliseconds: walk.milliseconds };
            self.show_beat(act, walk.together || index + 1 < parties.len());
        }
    }

    fn path_of(&self, who: &Party, goal: Point) -> Option<Vec<Point>> {
        let (start, anywhere) = (self.whereabouts(who)?, Traits::default());
        let traits = match who.body() {
            Some(body) => &*self.actor(body.actor()?)?.traits,
            None => &anywhere,
        };
        let search = Search { start, goal, effort: EFFORT, enough: u32::MAX };
        let (steps, _) = path::find(search, |from, direction| {
            let to = from + direction.offset();
            // A solid goal is walked up to, and others are walked round if that is at all possible.
            (to == goal || self.can_step(traits, from, direction))
                .then(|| if to == goal || self.is_free(to) { 0 } else { 50 })
        });
        let mut path = vec![start];
        path.extend(steps.iter().scan(start, |at, step| {
            *at = *at + step.offset();
            Some(*at)
        }));
        while path
            .pop_if(|end| *end != start && !(self.is_free(*end) && self.is_habitat(traits, *end)))
            .is_some()
        {}
        Some(path)
    }

    fn carry(&mut self, who: &Party, to: Point) {
        match who {
            Party::Object(id) => self.move_object(id, to, false),
            Party::Body(Body::Actor(id)) => {
                self.state.world.strikes.remove(id);
                self.state.world.cast.shift(*id, to);
                self.state
                    .world
                    .cast
                    .get_mut(*id)
                    .into_iter()
                    .for_each(|actor| actor.mind.move_home(to));
                (self.stale.cap, self.stale.plates) = (true, true);
                if *id == ActorId::HERO {
                    self.lose_view();
                }
            }
            Party::Body(Body::Walker(_)) => {}
        }
    }

    pub(super) fn set_facing(&mut self, who: &Party, heading: Option<Direction>) {
        let Some(heading) = heading else { return };
        match who {
            Party::Object(id) => self.state.world.fate(id).facing = Some(heading.into()),
            Party::Body(body) => {
                let actor = body.actor().and_then(|id| self.state.world.cast.get_mut(id));
                actor.into_iter().for_each(|actor| actor.heading = heading);
            }
        }
    }

    pub(super) fn turn(&mut self, parties: &[Party], facing: Option<Facing>) {
        for who in parties {
            let to_the_player = || {
                self.whereabouts(who)
                    .and_then(|at| Direction::along(at.toward(self.hero().position, 1) - at))
            };
            self.set_facing(who, facing.map(Into::into).or_else(to_the_player));
        }
        self.show_beat(Act::Turn, false);
    }
}
