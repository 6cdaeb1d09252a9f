//! Crowds: thousands of light walkers on hidden roads.

use std::sync::Arc;

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use tilesaga_project::map::{Crowd, Mark, Road};
use tilesaga_project::{
    Area, Brain, Creature, Direction, DistinctIds, Id, Keyword, Name, Point, Ticks,
};

use super::hooks::is_timed;
use super::{Body, Due, Game, Party, Serial, WalkerId};
use crate::Definition;
use crate::census::Census;
use crate::roads::Roads;
use crate::rules::Side;

/// A walker's place is given in so many parts of a tile.
pub const FINE: i32 = 256;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Urge {
    pub place: Point,
    pub is_away: bool,
    pub steps: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Walker {
    from: Point,
    /// It counts as being on the tile that it heads for.
    to: Point,
    heading: Option<Direction>,
    urge: Option<Urge>,
    pub health: u16,
}

/// A random point inside a tile, clear of its rim.
fn inside(tile: Point, dice: u32) -> Point {
    let along = |tile: i32, dice: u32| tile * FINE + FINE / 8 + (dice & 0xff) as i32 * 3 / 4;
    Point::new(along(tile.x, dice), along(tile.y, dice >> 8))
}

impl Walker {
    pub fn tile(&self) -> Point {
        Point::new(self.to.x.div_euclid(FINE), self.to.y.div_euclid(FINE))
    }

    /// Sets off for the next tile: by any exit but the one that it came by, unless urged.
    fn step(&mut self, exits: u8, dice: u32) {
        let here = self.tile();
        let onward = exits & !self.heading.map_or(0, |heading| heading.bit().rotate_left(4));
        let mut ways = if onward == 0 { exits } else { onward };
        if let Some(urge) = &mut self.urge {
            let Point { x, y } = here - urge.place;
            let away = [y <= 0, x >= 0, y >= 0, x <= 0].into_iter().zip(Direction::SIDES);
            let away =
                away.fold(0, |ways, (is_away, side)| ways | (u8::from(is_away) * side.bit()));
            let serving = exits & if urge.is_away { away } else { !away };
            ways = if serving == 0 { ways } else { serving };
            urge.steps = urge.steps.saturating_sub(1);
            self.urge.take_if(|urge| urge.steps == 0);
        }
        // Drops the lowest bits without a branch, which a hundred thousand dice would mispredict.
        let skipped = ((dice >> 16) * ways.count_ones()) >> 16;
        let ways =
            (0..3).fold(ways, |ways, skip| ways & ways.wrapping_sub(u8::from(skip < skipped)));
        self.heading = Direction::ALL.get(ways.trailing_zeros() as usize).copied();
        self.from = self.to;
        if let Some(heading) = self.heading {
            self.to = inside(here + heading.offset(), dice);
        }
    }
}

/// What the rules make of a crowd.
#[derive(Clone, Debug)]
struct Kin {
    crowd: Crowd,
    creature: Arc<Definition<Creature>>,
    brain: Option<Arc<Definition<Brain>>>,
    side: Side,
    census: Census,
}

/// The walkers of one crowd. They all set off for their next tiles on the same beat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Throng {
    crowd: Id,
    serial: Serial,
    /// Each keeps its place in the list, even once gone.
    walkers: Vec<Option<Walker>>,
    last_beat: u64,
    urges: Vec<(Area, Urge)>,
    /// Without it, the crowd lies dormant.
    #[serde(skip)]
    kin: Option<Kin>,
}

impl Throng {
    pub fn creature(&self) -> Option<&Arc<Definition<Creature>>> {
        Some(&self.kin.as_ref()?.creature)
    }

    pub fn brain(&self) -> Option<&Arc<Definition<Brain>>> {
        self.kin.as_ref()?.brain.as_ref()
    }

    pub fn side(&self) -> Option<Side> {
        Some(self.kin.as_ref()?.side)
    }

    pub fn census(&self) -> Option<&Census> {
        Some(&self.kin.as_ref()?.census)
    }

    pub fn sprite(&self, index: u32) -> Option<&Name> {
        let sprites = &self.kin.as_ref()?.crowd.sprites;
        sprites.get((index as usize).checked_rem(sprites.len())?)
    }

    pub fn walker_id(&self, index: u32) -> WalkerId {
        WalkerId { throng: self.serial, index }
    }

    fn count_heads(&mut self) {
        let tiles = (0..)
            .zip(&self.walkers)
            .filter_map(|(index, walker)| Some((index, walker.as_ref()?.tile())));
        if let Some(kin) = &mut self.kin {
            kin.census.refill(tiles);
        }
    }

    /// Sends the walkers in an area toward a place, or away from it, from their next step on.
    pub fn urge(&mut self, area: Area, urge: Urge) {
        if self.census().is_some_and(|census| census.len() > 0) {
            self.urges.push((area, urge));
        }
    }

    /// Hands out the urges since the last beat. Marking tiles costs less than finding walkers for each.
    fn take_urges(&mut self, map: Area) {
        let urges = std::mem::take(&mut self.urges);
        let all = urges.iter().fold(Area::default(), |all, (area, _)| all.joined(area.within(map)));
        if all.is_empty() {
            return;
        }
        let place = |at: Point| ((at.y - all.min.y) * all.width() + at.x - all.min.x) as usize;
        let mut latest = vec![0_u32; all.count()];
        for (number, area) in
            (1..).zip(&urges).map(|(number, (area, _))| (number, area.within(all)))
        {
            for y in (area.min.y..area.end.y).filter(|_| !area.is_empty()) {
                latest[place(Point::new(area.min.x, y))..][..area.width() as usize].fill(number);
            }
        }
        for walker in self.walkers.iter_mut().flatten().filter(|walker| all.contains(walker.tile()))
        {
            if let Some(index) = latest[place(walker.tile())].checked_sub(1) {
                walker.urge = Some(urges[index as usize].1).filter(|urge| urge.steps > 0);
            }
        }
    }

    /// The walkers in an area, in order.
    pub fn within(&self, area: Area) -> impl Iterator<Item = WalkerId> {
        let mut indexes: Vec<_> = self
            .census()
            .iter()
            .flat_map(|census| census.within(area))
            .map(|(index, _)| index)
            .collect();
        indexes.sort_unstable();
        indexes.into_iter().map(|index| self.walker_id(index))
    }
}

/// A walker on its way between two points, which are in [`FINE`] parts of a tile.
#[derive(Clone, Copy, Debug)]
pub struct Stride<'a> {
    pub id: WalkerId,
    pub creature: &'a Definition<Creature>,
    pub sprite: Option<&'a Name>,
    pub tile: Point,
    pub heading: Option<Direction>,
    pub from: Point,
    pub to: Point,
    /// The tick at which it set off. It arrives a step of its creature's later.
    pub began: u64,
}

impl Game {
    pub(super) fn throng(&self, serial: Serial) -> Option<&Throng> {
        self.state
            .world
            .throngs
            .iter()
            .find(|throng| throng.serial == serial && throng.kin.is_some())
    }

    fn throng_mut(&mut self, serial: Serial) -> Option<&mut Throng> {
        self.state.world.throngs.iter_mut().find(|throng| throng.serial == serial)
    }

    pub(super) fn walker(&self, id: WalkerId) -> Option<&Walker> {
        self.throng(id.throng)?.walkers.get(id.index as usize)?.as_ref()
    }

    pub(super) fn walker_mut(&mut self, id: WalkerId) -> Option<&mut Walker> {
        self.throng_mut(id.throng)?.walkers.get_mut(id.index as usize)?.as_mut()
    }

    pub fn walker_count(&self) -> usize {
        self.state.world.throngs.iter().filter_map(Throng::census).map(Census::len).sum()
    }

    pub(super) fn walker_ids_within(&self, area: Area) -> Vec<WalkerId> {
        self.state.world.throngs.iter().flat_map(|throng| throng.within(area)).collect()
    }

    /// The walkers who are on, or head for, the tiles of an area.
    pub fn walkers_within(&self, area: Area) -> impl Iterator<Item = Stride<'_>> {
        self.state.world.throngs.iter().flat_map(move |throng| {
            throng.within(area).filter_map(|id| {
                let (walker, creature) =
                    (throng.walkers.get(id.index as usize)?.as_ref()?, throng.creature()?);
                Some(Stride {
                    id,
                    creature,
                    sprite: throng.sprite(id.index).or(creature.sprite.as_ref()),
                    tile: walker.tile(),
                    heading: walker.heading,
                    from: walker.from,
                    to: walker.to,
                    began: throng.last_beat,
                })
            })
        })
    }

    pub(super) fn remove_walker(&mut self, id: WalkerId) {
        if let Some(throng) = self.throng_mut(id.throng)
            && let Some((walker, kin)) = throng
                .walkers
                .get_mut(id.index as usize)
                .and_then(Option::take)
                .zip(throng.kin.as_mut())
        {
            kin.census.remove(id.index, walker.tile());
        }
    }

    /// The map's crowds, each with its id.
    fn crowds(&self) -> Vec<(Id, &Crowd)> {
        let mut ids = DistinctIds::default();
        self.map.crowds.iter().map(|crowd| (ids.claim(&crowd.id, &crowd.creature), crowd)).collect()
    }

    /// Joins the throng at this place in the list to the rules.
    fn fit_throng(&mut self, place: usize) {
        self.roads.get_or_insert_with(|| Arc::new(Roads::of(&self.map)));
        let crowd =
            self.crowds().into_iter().find(|(id, _)| *id == self.state.world.throngs[place].crowd);
        let kin = crowd.and_then(|(_, crowd)| {
            let creature = self.rules.creatures.named(&crowd.creature)?.clone();
            Some(Kin {
                crowd: crowd.clone(),
                brain: creature
                    .brain
                    .as_ref()
                    .and_then(|brain| self.rules.brains.named(brain))
                    .cloned(),
                side: self.rules.side(creature.faction.as_ref()),
                census: Census::new(self.map.area()),
                creature,
            })
        });
        let throng = &mut self.state.world.throngs[place];
        throng.kin = kin;
        throng.count_heads();
        if throng.creature().is_some_and(|creature| creature.hooks.iter().any(is_timed)) {
            for id in throng.within(self.map.area()).collect::<Vec<_>>() {
                self.start_hooks(&Party::Body(Body::Walker(id)));
            }
        }
    }

    pub(super) fn fit_throngs(&mut self) {
        (0..self.state.world.throngs.len()).for_each(|place| self.fit_throng(place));
        self.scatter_crowds();
    }

    /// Scatters each crowd whose time has come.
    pub(super) fn scatter_crowds(&mut self) {
        let is_due = |(id, crowd): &(Id, &Crowd)| {
            self.state.world.throngs.iter().all(|throng| throng.crowd != *id)
                && self.story().holds(&crowd.conditions)
        };
        let due = self.crowds().into_iter().filter(is_due).filter_map(|(id, crowd)| {
            Some((
                id,
                crowd.size.min(Crowd::LARGEST),
                self.rules.creatures.named(&crowd.creature)?.health.max(1),
            ))
        });
        for (crowd, size, health) in due.collect::<Vec<_>>() {
            let (walkers, serial) = (self.new_walkers(size, health), self.state.new_serial());
            let throng = Throng {
                crowd,
                serial,
                walkers,
                last_beat: self.now(),
                urges: Vec::new(),
                kin: None,
            };
            self.state.world.throngs.push(throng);
            self.fit_throng(self.state.world.throngs.len() - 1);
            self.schedule(Ticks(0), Due::Beat(serial));
        }
    }

    /// Twice the density gives twice the chance. Where no road has a density, all are as likely.
    fn new_walkers(&mut self, size: u32, health: u16) -> Vec<Option<Walker>> {
        let tiles: Vec<_> = self
            .map
            .roads
            .painted()
            .filter(|(_, road)| *road != Road::Escape)
            .map(|(at, _)| at)
            .collect();
        let by_density =
            WeightedIndex::new(tiles.iter().map(|at| self.map.density.get(*at).number() as u64));
        let Ok(chances) = by_density.or_else(|_| WeightedIndex::new(tiles.iter().map(|_| 1)))
        else {
            return Vec::new();
        };
        let stream = &mut self.state.crowd_stream;
        let mut picks: Vec<_> = chances.sample_iter(&mut *stream).take(size as usize).collect();
        // Neighbours on the map are then neighbours in memory.
        picks.sort_unstable();
        let walker = |pick: usize| {
            let at = inside(tiles[pick], stream.random());
            Some(Walker { from: at, to: at, heading: None, urge: None, health })
        };
        picks.into_iter().map(walker).collect()
    }

    /// A crowd's walkers have reached their points. Some escape, and the rest set off again.
    pub(super) fn beat(&mut self, serial: Serial) {
        let Some(kin) = self.throng(serial).and_then(|throng| throng.kin.as_ref()) else {
            return self.schedule(Ticks::TURN, Due::Beat(serial));
        };
        let (step, flag) = (kin.creature.step.max(Ticks(1)), kin.crowd.escaped.clone());
        let Some(roads) = self.roads.clone() else { return };
        let (now, state) = (self.now(), &mut self.state);
        let Some(throng) = state.world.throngs.iter_mut().find(|throng| throng.serial == serial)
        else {
            return;
        };
        throng.take_urges(self.map.area());
        let mut escaped = 0;
        for place in &mut throng.walkers {
            let Some(walker) = place else { continue };
            match roads.exits(walker.tile()) {
                Some(exits) => walker.step(exits, state.crowd_stream.next_u32()),
                // Without a road, which only an edit can bring about, it leaves uncounted.
                None => {
                    escaped += i64::from(
                        place
                            .take()
                            .is_some_and(|gone| self.map.roads.get(gone.tile()) == Road::Escape),
                    )
                }
            }
        }
        throng.last_beat = now;
        throng.count_heads();
        if throng.census().is_some_and(|census| census.len() > 0) {
            self.schedule(step, Due::Beat(serial));
        }
        if let Some(flag) = flag.filter(|_| escaped > 0) {
            self.with_story(&self.occasion_of(&Party::HERO, None), |story| {
                story.add_to(&flag, escaped)
            });
        }
    }
}
