//! Animates what has already happened. Nothing here feeds back into the game, or makes it wait.

use egui::{Color32, Pos2, Vec2, pos2};
use foldhash::{HashMap, HashSet};
use tilesaga_project::{Area, Id, Name, Point, Ticks};
use tilesaga_sim::{
    ActorId, Body, FINE, Game, Happening, Party, Serial, Someone, Stride, WalkerId,
};

pub use super::glide::Span;
use super::glide::{Glide, STRIDE_GAP};
use crate::canvas::{corner, middle};
use crate::skin;

/// The seconds in which one turn is shown.
pub const TURN: f64 = 0.14;
const FLASH: f64 = 0.24;
const LUNGE: f64 = 0.16;
const FALL: f64 = 0.3;
const PUFF: f64 = 0.4;
const FLOAT: f64 = 0.9;
const DAWN: f64 = 0.3;
/// On the real-time clock, even the slowest step is shown within so many seconds.
const SLOWEST_GLIDE: f64 = 0.6;
const MOST_MARKS: usize = 300;

pub struct Flight {
    pub sprite: Option<Name>,
    /// Where it was launched, which gives its heading.
    pub from: Point,
    pub to: Point,
    glide: Glide,
}

pub enum Sign {
    Blow,
    Puff,
    Words(String, Color32),
}

/// Something that shows on a tile for a moment.
pub struct Mark {
    pub sign: Sign,
    pub at: Point,
    pub span: Span,
}

#[derive(Default)]
pub struct Motion {
    glides: HashMap<ActorId, Glide>,
    /// The objects that are pushed or walk, and are not creatures.
    objects: HashMap<Id, Glide>,
    flights: HashMap<Serial, Flight>,
    /// Where the walkers on screen were before the last turn.
    walkers: HashMap<WalkerId, Pos2>,
    turn: Span,
    pub lunges: HashMap<ActorId, Span>,
    pub flashes: HashMap<Body, (Color32, Span)>,
    pub entrances: HashMap<Body, Span>,
    /// The dead who are still toppling, by tile.
    pub falls: HashMap<Point, Span>,
    pub marks: Vec<Mark>,
    /// The fading in of a map.
    pub dawn: Span,
    /// When the player was last struck by someone.
    pub hero_struck_at: Option<f64>,
    until: f64,
}

/// Where a walker is at a tick, in tiles.
fn walker_at(stride: &Stride<'_>, tick: f64) -> Pos2 {
    let place = |at: Point| pos2(at.x as f32, at.y as f32) / FINE as f32;
    let share = (tick - stride.began as f64) / f64::from(stride.creature.step.0.max(1));
    place(stride.from).lerp(place(stride.to), share.clamp(0.0, 1.0) as f32)
}

impl Motion {
    /// Begins to show what has happened in and about the area on screen.
    pub fn show(&mut self, game: &Game, happenings: &[Happening], shown: Area, turn: Span) {
        self.forget(turn.began);
        let (area, hero) = (shown.grown(4), game.hero().position);
        let is_near = |at: Point| area.contains(at) || at.steps_to(hero) <= 8;
        // On the real-time clock, a move takes as long on screen as in the game.
        let timed = |pace: Option<Ticks>, slack: f64| match pace.filter(|_| game.is_real_time()) {
            Some(pace) => {
                let per_second = f64::from(game.rules().project.settings.ticks_per_second.max(1));
                Span::new(turn.began, (f64::from(pace.0) / per_second * slack).min(SLOWEST_GLIDE))
            }
            None => turn,
        };
        let (mut moved, mut flown) = (HashSet::default(), HashSet::default());
        // What a missile does is shown when it is seen to land, and a reply after the player's own blow.
        let (mut when, mut is_landing) = (turn.began, false);
        for happening in happenings {
            match happening {
                Happening::Moved { actor, from, to } if is_near(*to) || is_near(*from) => {
                    // Only the player's steps are timed to the tick. Slack keeps the others from halting.
                    let slack = if *actor == ActorId::HERO { 1.0 } else { 1.1 };
                    let span = timed(game.actor(*actor).map(|actor| actor.pace()), slack);
                    let glide = self.glides.entry(*actor).or_insert_with(|| Glide::resting(*from));
                    glide.extend(*to, span, moved.insert(*actor));
                    self.last_until(span.end() + STRIDE_GAP);
                }
                Happening::Pushed { object, from, to } => {
                    let span = timed(Some(game.hero().pace()), 1.0);
                    let glide = self.objects.entry(object.clone());
                    glide.or_insert_with(|| Glide::resting(*from)).extend(*to, span, true);
                    self.last_until(span.end() + STRIDE_GAP);
                }
                Happening::Flew { missile, sprite, from, to } if is_near(*to) => {
                    let flying = game.missiles().find(|(serial, ..)| serial == missile);
                    let flight = self.flights.entry(*missile).or_insert_with(|| Flight {
                        sprite: sprite.clone(),
                        from: *from,
                        to: *to,
                        glide: Glide::resting(*from),
                    });
                    let span =
                        timed(Some(flying.map_or(Ticks(20), |(_, each, _)| each.pace())), 1.1);
                    flight.to = *to;
                    flight.glide.extend(*to, span, flown.insert(*missile));
                    when = span.end();
                    self.last_until(when);
                }
                Happening::Struck { actor, tiles } => {
                    if !is_landing {
                        let is_reply = *actor != ActorId::HERO && !game.is_real_time();
                        when = turn.began + if is_reply { TURN / 2.0 } else { 0.0 };
                    }
                    if tiles.iter().any(|at| is_near(*at)) {
                        self.lunges
                            .extend((!is_landing).then_some((*actor, Span::new(when, LUNGE))));
                        tiles.iter().for_each(|at| self.mark(Sign::Blow, *at, when, FLASH));
                    }
                }
                Happening::Hit { target, damage, was_blocked, attacker } if is_near(target.at) => {
                    let is_hero = target.body == Body::HERO;
                    let (words, colour) = match (was_blocked, damage) {
                        (true, 0) => ("Blocked".into(), skin::STEEL),
                        (true, _) => (format!("Blocked {damage}"), skin::STEEL),
                        (false, 0) => ("0".into(), skin::FAINT_INK),
                        (false, _) => {
                            (damage.to_string(), if is_hero { skin::HURT } else { skin::INK })
                        }
                    };
                    self.flash(target, skin::HIT_FLASH, when);
                    self.float(words, colour, target.at, when);
                    if is_hero && attacker.is_some() {
                        self.hero_struck_at = Some(turn.began);
                    }
                }
                Happening::Healed { target, amount: amount @ 1.. } if is_near(target.at) => {
                    self.flash(target, skin::HEALING, when);
                    self.float(format!("+{amount}"), skin::HEALING, target.at, when);
                }
                Happening::Affected { target, effect } if is_near(target.at) => {
                    let colour = game.rules().effects.named(effect).map(|effect| effect.colour);
                    let colour = colour.map_or(skin::MAGIC, skin::colour);
                    self.float(effect.to_string(), colour, target.at, when);
                }
                Happening::LevelReached(level) => {
                    self.float(format!("Level {level}"), skin::GOLD, hero, when);
                }
                Happening::Died(dead) if is_near(dead.at) => {
                    self.falls.insert(dead.at, Span::new(when, FALL));
                    self.last_until(when + FALL);
                }
                Happening::Appeared(who) if is_near(who.at) => {
                    self.entrances.insert(who.body, Span::new(turn.began, PUFF));
                    self.mark(Sign::Puff, who.at, turn.began, PUFF);
                }
                Happening::Vanished(who) if is_near(who.at) => {
                    self.mark(Sign::Puff, who.at, turn.began, PUFF);
                }
                Happening::Arrived => {
                    let dawn = Span::new(turn.began, DAWN);
                    *self = Self { dawn, until: dawn.end(), ..Self::default() };
                }
                _ => {}
            }
            is_landing = matches!(happening, Happening::Flew { .. });
        }
    }

    /// Begins a walk in a cutscene, and tells how long it takes.
    pub fn walk(&mut self, who: &Party, path: &[Point], milliseconds: u16, now: f64) -> Span {
        let actor = who.body().and_then(Body::actor);
        // The step that set the scene off is finished first.
        let unfinished = actor.and_then(|id| self.glides.get(&id)).zip(path.first());
        let unfinished = unfinished.filter(|(glide, start)| {
            glide.leads_to(**start, now) && glide.at(now).distance(middle(**start)) > 0.3
        });
        let start = unfinished.map(|(glide, _)| glide.at(now));
        let path = start.into_iter().chain(path.iter().copied().map(middle)).collect();
        let Some(glide) = Glide::staged(path, milliseconds, now) else { return Span::default() };
        let span = glide.span;
        match (who, actor) {
            (Party::Object(id), _) => self.objects.extend([(id.clone(), glide)]),
            (_, actor) => self.glides.extend(actor.map(|id| (id, glide))),
        }
        self.last_until(span.end() + STRIDE_GAP);
        span
    }

    /// Puts all who walk in a cutscene where they are going.
    pub fn end_walks(&mut self) {
        self.glides.retain(|_, glide| !glide.is_staged);
        self.objects.retain(|_, glide| !glide.is_staged);
    }

    /// The actors who walk in a cutscene. Where they are going may be far off screen.
    pub fn staged_actors(&self) -> impl Iterator<Item = ActorId> {
        self.glides.iter().filter(|(_, glide)| glide.is_staged).map(|(id, _)| *id)
    }

    pub fn moves_objects(&self, now: f64) -> bool {
        self.objects.values().any(|glide| glide.is_live(now))
    }

    /// The way that an object is on, to the tile where it stands.
    pub fn of_object(&self, id: &Id, tile: Point, now: f64) -> Option<&Glide> {
        self.objects.get(id).filter(|glide| glide.leads_to(tile, now))
    }

    /// The way that an actor is on, to the tile where it stands.
    pub fn of_actor(&self, actor: ActorId, tile: Point, now: f64) -> Option<&Glide> {
        self.glides.get(&actor).filter(|glide| glide.leads_to(tile, now))
    }

    fn forget(&mut self, now: f64) {
        self.glides.retain(|_, glide| glide.is_live(now));
        self.objects.retain(|_, glide| glide.is_live(now));
        self.flights.retain(|_, flight| now < flight.glide.span.end());
        self.lunges.retain(|_, span| now < span.end());
        self.flashes.retain(|_, (_, span)| now < span.end());
        self.entrances.retain(|_, span| now < span.end());
        self.falls.retain(|_, span| now < span.end());
        self.marks.retain(|mark| now < mark.span.end());
    }

    fn last_until(&mut self, end: f64) {
        self.until = self.until.max(end);
    }

    fn flash(&mut self, who: &Someone, colour: Color32, when: f64) {
        self.flashes.insert(who.body, (colour, Span::new(when, FLASH)));
    }

    fn mark(&mut self, sign: Sign, at: Point, when: f64, length: f64) {
        if self.marks.len() < MOST_MARKS {
            self.marks.push(Mark { sign, at, span: Span::new(when, length) });
            self.last_until(when + length);
        }
    }

    /// Words rise from a tile one after another, so that each can be read.
    fn float(&mut self, words: String, colour: Color32, at: Point, when: f64) {
        let before =
            self.marks.iter().filter(|mark| mark.at == at && matches!(mark.sign, Sign::Words(..)));
        let free = before.map(|mark| mark.span.began + FLOAT / 4.0).fold(when, f64::max);
        self.mark(Sign::Words(words, colour), at, free.min(when + FLOAT), FLOAT);
    }

    /// Where the walkers on screen are drawn. A turn may hold several of their strides, or part of one,
    /// so they glide from there to where it leaves them.
    pub fn walkers_before_turn(
        &self,
        game: &Game,
        shown: Area,
        now: f64,
    ) -> HashMap<WalkerId, Pos2> {
        if game.is_real_time() {
            return HashMap::default();
        }
        let place = |stride: Stride<'_>| (stride.id, self.walker(&stride, game.now() as f64, now));
        game.walkers_within(shown.grown(4)).map(place).collect()
    }

    pub fn move_walkers(&mut self, before: HashMap<WalkerId, Pos2>, turn: Span) {
        if !before.is_empty() {
            self.last_until(turn.end() + STRIDE_GAP);
        }
        (self.walkers, self.turn) = (before, turn);
    }

    /// Where a walker is drawn, in tiles.
    pub fn walker(&self, stride: &Stride<'_>, tick: f64, now: f64) -> Pos2 {
        let at = walker_at(stride, tick);
        self.walkers.get(&stride.id).map_or(at, |before| before.lerp(at, self.turn.share(now)))
    }

    pub fn walkers_are_moving(&self, now: f64) -> bool {
        !self.walkers.is_empty() && now < self.turn.end() + STRIDE_GAP
    }

    /// Where an actor that stands on a tile is drawn while it is on its way there.
    pub fn glide(&self, actor: ActorId, tile: Point, now: f64) -> Option<Pos2> {
        self.of_actor(actor, tile, now).map(|glide| glide.at(now))
    }

    /// Where the player is drawn, in tiles.
    pub fn hero(&self, game: &Game, now: f64) -> Pos2 {
        let tile = game.hero().position;
        self.glide(ActorId::HERO, tile, now).unwrap_or(middle(tile))
    }

    /// The missiles that are seen to move, each with where it is.
    pub fn flights(&self, now: f64) -> impl Iterator<Item = (Serial, &Flight, Pos2)> {
        let moving = self.flights.iter().filter(move |(_, flight)| now < flight.glide.span.end());
        moving.map(move |(serial, flight)| (*serial, flight, flight.glide.at(now)))
    }

    pub fn is_playing(&self, now: f64) -> bool {
        now < self.until
    }
}

/// The way from one tile to another, as a vector of length 1.
pub fn heading(from: Point, to: Point) -> Vec2 {
    (corner(to) - corner(from)).normalized()
}
