//! Attacks: choosing one, winding up, striking, and what flies.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilesaga_project::{Area, Attack, Direction, Id, Item, Name, Point, Summon, Ticks};

use super::cues::{Cue, Script};
use super::goods::Holder;
use super::{Actor, ActorId, Body, Due, Game, Happening, Origin, Refusal, Serial};
use crate::Definition;

/// How long a thrown item takes for a tile.
const THROWN_FLIGHT: Ticks = Ticks(20);

/// An attack that is winding up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Strike {
    attack: Option<Id>,
    aim: Point,
    /// Where it will fall, or what it will fly over.
    pub tiles: Vec<Point>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Payload {
    Shot(Id),
    Thrown(Id),
}

/// Something in flight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Missile {
    payload: Payload,
    sender: ActorId,
    damage: u16,
    pub from: Point,
    pub aim: Point,
    flown: u32,
    range: u32,
    flight: Ticks,
}

impl Missile {
    pub fn position(&self) -> Point {
        self.from.toward(self.aim, self.flown)
    }

    /// How long it takes for a tile.
    pub fn pace(&self) -> Ticks {
        self.flight
    }
}

/// An attack, or without one a bare blow at the tile ahead, which takes as long as a step.
type Choice = Option<Arc<Definition<Attack>>>;

impl Game {
    pub fn strikes(&self) -> impl Iterator<Item = (ActorId, &Strike)> {
        self.state.world.strikes.iter().map(|(id, strike)| (*id, strike))
    }

    /// What is in flight, each with its sprite.
    pub fn missiles(&self) -> impl Iterator<Item = (Serial, &Missile, Option<&Name>)> {
        self.state
            .world
            .missiles
            .iter()
            .map(|(serial, missile)| (*serial, missile, self.sprite_of(missile)))
    }

    fn sprite_of(&self, missile: &Missile) -> Option<&Name> {
        match &missile.payload {
            Payload::Shot(attack) => self.rules.attacks.get(attack)?.sprite.as_ref(),
            Payload::Thrown(item) => self.rules.items.get(item)?.sprite.as_ref(),
        }
    }

    pub(super) fn is_threatened(&self, id: ActorId, at: Point) -> bool {
        self.strikes().any(|(striker, strike)| striker != id && strike.tiles.contains(&at))
    }

    /// The tiles that a blow from `from` hits. Walls shield what lies behind them.
    fn pattern(&self, attack: Option<&Attack>, from: Point, facing: Direction) -> Vec<Point> {
        let offsets =
            attack.map_or_else(|| vec![facing.offset()], |attack| attack.turned(facing).collect());
        offsets
            .into_iter()
            .map(|offset| from + offset)
            .filter(|at| self.floor.is_clear(from, *at))
            .collect()
    }

    fn has_ammunition(&self, id: ActorId, attack: &Attack) -> bool {
        attack
            .ammunition
            .as_ref()
            .is_none_or(|item| self.count(&Holder::Actor(id), &self.rules.schema.item_id(item)) > 0)
    }

    fn summons_left(&self, id: ActorId, summon: &Summon) -> usize {
        let alive = self.state.world.cast.of_origin(&Origin::Summoner(id)).len();
        usize::from(summon.most_alive).saturating_sub(alive).min(summon.count.into())
    }

    /// Which way a creature must face for an attack to serve against someone at `at`, if it can.
    fn facing_for(
        &self,
        id: ActorId,
        actor: &Actor,
        attack: Option<&Attack>,
        at: Point,
    ) -> Option<Direction> {
        let here = actor.position;
        let ahead = Direction::along(here.toward(at, 1) - here).unwrap_or(actor.heading);
        let sees = || self.can_see(here, actor.traits.sight, at);
        let serves = match attack {
            // A walker can be on the attacker's own tile.
            None => here.steps_to(at) <= 1 && self.floor.is_clear(here, at),
            Some(attack) if !self.has_ammunition(id, attack) => false,
            Some(Attack { summon: Some(summon), .. }) => {
                self.summons_left(id, summon) > 0 && sees()
            }
            Some(attack) if attack.range > 0 => {
                (1..=attack.range.into()).contains(&here.steps_to(at))
                    && sees()
                    && self.floor.is_clear(here, at)
            }
            Some(_) if here == at => true,
            Some(attack) if here.steps_to(at) <= Attack::FARTHEST => {
                let facings = [0, 1, -1, 2, -2, 3, -3, 4].map(|eighths| ahead.turned(eighths));
                let facing = facings
                    .into_iter()
                    .find(|facing| attack.turned(*facing).any(|offset| here + offset == at));
                return facing.filter(|_| self.floor.is_clear(here, at));
            }
            Some(_) => false,
        };
        serves.then_some(ahead)
    }

    /// An actor's attacks with their places, from the one whose turn it is.
    fn cycle(actor: &Actor) -> impl Iterator<Item = (usize, &Arc<Definition<Attack>>)> {
        let attacks = &actor.traits.attacks;
        attacks
            .iter()
            .enumerate()
            .cycle()
            .skip(actor.next_attack.min(attacks.len()))
            .take(attacks.len())
    }

    /// Makes the next of a creature's attacks that serves, and tells how long that takes.
    pub(super) fn attack_if_able(&mut self, id: ActorId, foe: Body, at: Point) -> Option<Ticks> {
        let actor = self.actor(id)?;
        let own = Self::cycle(actor).find_map(|(place, attack)| {
            Some((place + 1, Some(attack.clone()), self.facing_for(id, actor, Some(attack), at)?))
        });
        let (next, attack, facing) =
            own.or_else(|| Some((actor.next_attack, None, self.facing_for(id, actor, None, at)?)))?;
        let actor = self.state.world.cast.get_mut(id)?;
        (actor.next_attack, actor.mind.target) = (next, Some(foe));
        self.wind_up(id, attack, facing, at)
    }

    pub(super) fn hero_strikes(&mut self, facing: Direction) -> Ticks {
        let (id, hero) = (ActorId::HERO, self.hero());
        let aim = hero.position + facing.offset();
        let own = Self::cycle(hero)
            .find(|(_, attack)| attack.is_melee() && self.has_ammunition(id, attack));
        let (next, attack) = own
            .map_or((hero.next_attack, None), |(place, attack)| (place + 1, Some(attack.clone())));
        self.state.world.cast.hero.next_attack = next;
        self.wind_up(id, attack, facing, aim).unwrap_or(Ticks::TURN)
    }

    /// What the player shoots with: the first attack that flies or summons, and has ammunition if any has.
    pub fn hero_shot(&self) -> Option<&Arc<Definition<Attack>>> {
        let shots = self.hero().traits.attacks.iter().filter(|attack| !attack.is_melee());
        shots.min_by_key(|attack| !self.has_ammunition(ActorId::HERO, attack))
    }

    pub(super) fn hero_shoots(&mut self, aim: Point) -> Result<Ticks, Refusal> {
        let attack = self.hero_shot().ok_or(Refusal::NoShot)?.clone();
        if !self.has_ammunition(ActorId::HERO, &attack) {
            return Err(Refusal::NoAmmunition);
        }
        let here = self.hero().position;
        let facing = Direction::along(here.toward(aim, 1) - here).ok_or(Refusal::BadAim)?;
        self.wind_up(ActorId::HERO, Some(attack), facing, aim).ok_or(Refusal::BadAim)
    }

    /// The tiles that something flies over, up to a wall or the end of its range.
    pub fn flight_path(&self, from: Point, aim: Point, range: u32) -> Vec<Point> {
        let tile = |steps| from.toward(aim, steps);
        let open = (1..=range).take_while(|&steps| {
            from != aim && self.floor.lets_through(tile(steps - 1), tile(steps))
        });
        open.map(tile).collect()
    }

    fn wind_up(
        &mut self,
        id: ActorId,
        attack: Choice,
        facing: Direction,
        aim: Point,
    ) -> Option<Ticks> {
        let aimed_at =
            self.state.world.cast.occupant(aim).filter(|other| *other != id).map(Body::Actor);
        let actor = self.state.world.cast.get_mut(id)?;
        (actor.heading, actor.mind.target) = (facing, aimed_at.or(actor.mind.target));
        let (here, traits) = (actor.position, actor.traits.clone());
        let tiles = match attack.as_deref() {
            Some(attack) if attack.summon.is_some() => Vec::new(),
            Some(attack) if attack.range > 0 => {
                self.flight_path(here, aim, attack.range_toward(here, aim))
            }
            _ if aim == here => vec![here],
            attack => self.pattern(attack.map(|attack| &*attack.row), here, facing),
        };
        let strike = Strike { attack: attack.as_ref().map(|attack| attack.id.clone()), aim, tiles };
        let Some(attack) = attack else {
            self.strike(id, strike);
            return Some(traits.pace());
        };
        let wind_up =
            if attack.wind_up == Ticks(0) { Ticks(0) } else { traits.hasten(attack.wind_up) };
        if wind_up == Ticks(0) {
            self.strike(id, strike);
        } else {
            self.state.world.strikes.insert(id, strike);
            self.schedule(wind_up, Due::Strike(id));
        }
        Some(Ticks(wind_up.0.saturating_add(traits.hasten(attack.recovery).0)))
    }

    /// A wind-up ends.
    pub(super) fn release(&mut self, id: ActorId) {
        if let Some(strike) = self.state.world.strikes.remove(&id) {
            self.strike(id, strike);
        }
    }

    fn strike(&mut self, id: ActorId, Strike { attack, aim, tiles }: Strike) {
        let Some((from, strength)) =
            self.actor(id).map(|actor| (actor.position, actor.traits.strength))
        else {
            return;
        };
        let Some(attack) = attack.and_then(|attack| self.rules.attacks.get(&attack).cloned())
        else {
            return self.hit_tiles(id, tiles, strength, None);
        };
        if !self.has_ammunition(id, &attack) {
            return;
        }
        if let Some(item) = &attack.ammunition {
            self.transfer(&Holder::Actor(id), None, &self.rules.schema.item_id(item), 1);
        }
        self.happenings
            .extend(attack.sound.clone().map(|sound| Happening::Sound { sound, at: Some(from) }));
        let damage = attack.damage.saturating_add(strength);
        if let Some(summon) = &attack.summon {
            self.summon(id, &summon.creature, self.summons_left(id, summon));
        } else if attack.range > 0 {
            let (payload, range) =
                (Payload::Shot(attack.id.clone()), attack.range_toward(from, aim));
            self.launch(Missile {
                payload,
                sender: id,
                damage,
                from,
                aim,
                flown: 0,
                range,
                flight: attack.flight,
            });
        } else {
            self.hit_tiles(id, tiles, damage, attack.effect.as_ref());
        }
    }

    fn hit_tiles(
        &mut self,
        attacker: ActorId,
        tiles: Vec<Point>,
        damage: u16,
        effect: Option<&Name>,
    ) {
        let bodies = tiles.iter().flat_map(|at| self.bodies_within(Area::around(*at, 0)));
        let mut bodies: Vec<_> = bodies.filter(|body| *body != Body::Actor(attacker)).collect();
        bodies.sort_unstable();
        bodies.dedup();
        self.happenings.push(Happening::Struck { actor: attacker, tiles });
        for body in bodies {
            self.hit(attacker, body, damage);
            if let Some((actor, effect)) = body.actor().zip(effect) {
                self.afflict(actor, effect, attacker);
            }
        }
    }

    pub(super) fn throw(&mut self, item: &Definition<Item>, aim: Point) {
        let from = self.hero().position;
        self.face(ActorId::HERO, from.toward(aim, 1));
        self.launch(Missile {
            payload: Payload::Thrown(item.id.clone()),
            sender: ActorId::HERO,
            damage: item.throw_damage,
            from,
            aim,
            flown: 0,
            range: from.steps_to(aim).min(item.throw_range.into()),
            flight: THROWN_FLIGHT,
        });
    }

    fn launch(&mut self, missile: Missile) {
        let serial = self.state.new_serial();
        self.schedule(missile.flight, Due::Flight(serial));
        self.state.world.missiles.insert(serial, missile);
    }

    /// A missile flies one tile on, or lands.
    pub(super) fn fly(&mut self, serial: Serial) {
        let Some(mut missile) = self.state.world.missiles.remove(&serial) else { return };
        let (from, to) =
            (missile.position(), missile.from.toward(missile.aim, missile.flown.saturating_add(1)));
        if missile.flown >= missile.range || !self.floor.lets_through(from, to) {
            return self.land(missile);
        }
        missile.flown += 1;
        self.happenings.push(Happening::Flew {
            missile: serial,
            sprite: self.sprite_of(&missile).cloned(),
            from,
            to,
        });
        if missile.flown == missile.range || self.in_the_way_of(&missile).is_some() {
            return self.land(missile);
        }
        self.schedule(missile.flight, Due::Flight(serial));
        self.state.world.missiles.insert(serial, missile);
    }

    /// A shot flies past the sender's own side.
    fn in_the_way_of(&self, missile: &Missile) -> Option<Body> {
        let sender = Body::Actor(missile.sender);
        let spared = self.side_of(sender).filter(|side| {
            matches!(missile.payload, Payload::Shot(_)) && self.rules.is_united(*side)
        });
        let is_spared = |body| body == sender || spared.is_some() && self.side_of(body) == spared;
        self.bodies_within(Area::around(missile.position(), 0)).find(|body| !is_spared(*body))
    }

    fn land(&mut self, missile: Missile) {
        let (at, rules) = (missile.position(), self.rules.clone());
        match &missile.payload {
            Payload::Shot(attack) => {
                let Some(attack) = rules.attacks.get(attack) else { return };
                let facing = Direction::along(missile.from.toward(missile.aim, 1) - missile.from)
                    .unwrap_or_default();
                let tiles = attack.turned(facing).map(|offset| at - facing.offset() + offset);
                let tiles = tiles.filter(|tile| self.floor.is_clear(at, *tile)).collect();
                self.hit_tiles(missile.sender, tiles, missile.damage, attack.effect.as_ref());
            }
            Payload::Thrown(item) => {
                let struck = self.in_the_way_of(&missile);
                let mut occasion = self.occasion_of(&missile.sender.into(), struck);
                occasion.at = at;
                self.state.cues.push_back(Cue::Run(Script::Landing(item.clone()), occasion));
                if let Some(body) = struck.filter(|_| missile.damage > 0) {
                    self.hit(missile.sender, body, missile.damage);
                }
                if rules.items.get(item).is_none_or(|item| !item.consumed) {
                    self.add(&Holder::Floor(at), item, 1);
                }
            }
        }
    }
}
