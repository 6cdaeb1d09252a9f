//! One living creature, and the traits that follow from its kind, level, gear and effects.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilesaga_project::{
    Attack, Attribute, Behaviour, Bonus, Brain, Creature, Direction, Id, Name, Point, Slot, Ticks,
};

use super::brains::Mind;
use super::effects::Affliction;
use super::harm::Threat;
use super::{ActorId, Game, Party};
use crate::rules::Side;
use crate::story::Goods;
use crate::{Definition, TerrainId};

/// How a creature came to be on the map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Origin {
    #[default]
    Hero,
    Object(Id),
    SpawnPoint(Id),
    Summoner(ActorId),
    Encounter,
    Event,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Actor {
    pub(super) creature: Id,
    pub position: Point,
    pub heading: Direction,
    pub health: u16,
    pub origin: Origin,
    pub is_blocking: bool,
    /// What it carries, worn or not. The player's is in the story's memory.
    pub(super) pack: Goods,
    pub(super) worn: BTreeMap<Slot, Id>,
    pub(super) afflictions: Vec<Affliction>,
    pub(super) next_attack: usize,
    pub(super) threat: Threat,
    pub(super) mind: Mind,
    #[serde(skip)]
    pub(super) traits: Arc<Traits>,
}

/// What the rules make of an actor's state. [`Game::refresh`] keeps it true.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Traits {
    pub creature: Arc<Definition<Creature>>,
    pub brain: Option<Arc<Definition<Brain>>>,
    pub faction: Option<Name>,
    pub side: Side,
    /// Whom it obeys, as a thrall or on command.
    pub master: Option<ActorId>,
    /// Its object's state is solid, so it bars the way and stays where it is put.
    pub is_solid: bool,
    /// Without one, it goes anywhere.
    pub habitat: Option<Vec<TerrainId>>,
    pub attacks: Vec<Arc<Definition<Attack>>>,
    pub health: u16,
    pub strength: u16,
    pub armour: u16,
    /// In percent of the usual.
    pub speed: u16,
    pub sight: u8,
    pub hearing: u8,
}

impl Traits {
    /// How long something takes. It is never nothing, or time would not pass.
    pub fn hasten(&self, ticks: Ticks) -> Ticks {
        let hastened = u64::from(ticks.0) * 100 / u64::from(self.speed.max(1));
        Ticks(hastened.clamp(1, u32::MAX.into()) as u32)
    }

    pub fn pace(&self) -> Ticks {
        self.hasten(self.creature.step)
    }

    /// Whether it reacts to any command.
    pub fn heeds(&self) -> bool {
        self.brain.as_ref().is_some_and(|brain| !brain.reactions.is_empty())
    }

    /// Whether it breaks off what it does to fight hostiles in view.
    pub fn fights(&self) -> bool {
        let fights = |brain: &Arc<Definition<Brain>>| {
            brain.fights || matches!(brain.behaviour, Behaviour::Chase | Behaviour::Guard)
        };
        self.master.is_some() || self.brain.as_ref().is_some_and(fights)
    }
}

impl Actor {
    pub(super) fn new(creature: Id, position: Point, origin: Origin) -> Self {
        let mind = Mind::at_home(position);
        Self {
            creature,
            position,
            heading: Direction::South,
            health: u16::MAX,
            origin,
            mind,
            ..Self::default()
        }
    }

    pub fn creature(&self) -> &Arc<Definition<Creature>> {
        &self.traits.creature
    }

    pub fn brain(&self) -> Option<&Arc<Definition<Brain>>> {
        self.traits.brain.as_ref()
    }

    /// An attribute with all that adds to it. Health is full health, and speed is in percent.
    pub fn attribute(&self, attribute: Attribute) -> u16 {
        let traits = &self.traits;
        match attribute {
            Attribute::Health => traits.health,
            Attribute::Strength => traits.strength,
            Attribute::Armour => traits.armour,
            Attribute::Speed => traits.speed,
            Attribute::Sight => traits.sight.into(),
            Attribute::Hearing => traits.hearing.into(),
        }
    }

    /// How long its step takes.
    pub fn pace(&self) -> Ticks {
        self.traits.pace()
    }

    /// The id of the item in a slot.
    pub fn worn(&self, slot: Slot) -> Option<&Id> {
        self.worn.get(&slot)
    }

    /// The ids of the effects that it is under.
    pub fn effects(&self) -> impl Iterator<Item = &Id> {
        self.afflictions.iter().map(|affliction| &affliction.effect)
    }
}

impl Game {
    /// An actor's traits, unless its creature is missing from the rules.
    pub(super) fn traits_of(&self, actor: &Actor) -> Option<Traits> {
        let rules = &self.rules;
        let creature = rules.creatures.get(&actor.creature)?.clone();
        let worn = actor.worn.values().filter_map(|id| rules.items.get(id));
        let effects = actor.effects().filter_map(|id| rules.effects.get(id));
        let gained =
            if actor.origin == Origin::Hero { self.state.level.saturating_sub(1) } else { 0 };
        let levels = rules.project.settings.levels.iter().take(gained.into());
        let bonuses: Vec<&Bonus> = worn
            .clone()
            .map(|item| &item.bonus)
            .chain(effects.map(|effect| &effect.bonus))
            .collect();
        let total =
            |attribute, base: u16, gains: &mut dyn Iterator<Item = u16>, least, most: u16| {
                let added = bonuses.iter().map(|bonus| i64::from(bonus.of(attribute)));
                let sum: i64 = gains.chain([base]).map(i64::from).chain(added).sum();
                sum.clamp(least, most.into()) as u16
            };
        let plain = |attribute, base, least, most| {
            total(attribute, base, &mut None.into_iter(), least, most)
        };

        let chosen = actor.mind.brain.as_ref().and_then(|id| rules.brains.get(id));
        let mut brain = chosen.or_else(|| rules.brains.named(creature.brain.as_ref()?));
        let (mut faction, mut is_thrall) = (creature.faction.as_ref(), false);
        let mut bond = actor.mind.obeying.as_ref().map(|(bond, _)| bond);
        for affliction in &actor.afflictions {
            let Some(effect) = rules.effects.get(&affliction.effect) else { continue };
            brain = effect.brain.as_ref().and_then(|name| rules.brains.named(name)).or(brain);
            faction = effect.faction.as_ref().or(faction);
            if effect.thrall {
                (bond, is_thrall) = (Some(&affliction.bond), true);
            }
        }
        if let Some(bond) = bond {
            faction = bond.faction.as_ref().and_then(|id| Some(&rules.factions.get(id)?.name));
        }

        let mut attacks: Vec<_> =
            worn.filter_map(|item| rules.attacks.named(item.attack.as_ref()?)).cloned().collect();
        let is_armed = attacks.iter().any(|attack| attack.is_melee());
        let own = creature.attacks.iter().filter_map(|name| rules.attacks.named(name));
        attacks.extend(own.filter(|attack| !(is_armed && attack.is_melee())).cloned());

        let terrain = |name| TerrainId::among(self.ground.terrains(), name);
        let is_bound = !creature.habitat.is_empty() && !is_thrall;
        Some(Traits {
            is_solid: self.prop_of(actor).is_some_and(|prop| prop.state().solid),
            brain: brain.cloned(),
            faction: faction.cloned(),
            side: rules.side(faction),
            master: bond.and_then(|bond| bond.master),
            habitat: is_bound.then(|| creature.habitat.iter().filter_map(terrain).collect()),
            attacks,
            health: total(
                Attribute::Health,
                creature.health,
                &mut levels.clone().map(|level| level.health),
                1,
                u16::MAX,
            ),
            strength: total(
                Attribute::Strength,
                creature.strength,
                &mut levels.clone().map(|level| level.strength),
                0,
                u16::MAX,
            ),
            armour: total(
                Attribute::Armour,
                creature.armour,
                &mut levels.map(|level| level.armour),
                0,
                u16::MAX,
            ),
            speed: plain(Attribute::Speed, 100, 10, u16::MAX),
            sight: plain(Attribute::Sight, creature.sight.into(), 0, u8::MAX.into()) as u8,
            hearing: plain(Attribute::Hearing, creature.hearing.into(), 0, u8::MAX.into()) as u8,
            creature: creature.clone(),
        })
    }

    /// Gives an actor that is off the map its traits. Tells whether it has any.
    pub(super) fn endow(&self, actor: &mut Actor) -> bool {
        let Some(traits) = self.traits_of(actor) else { return false };
        actor.health = actor.health.min(traits.health);
        // Most are just like the others of their kind, and sharing keeps their traits in the cache.
        let kin = self
            .state
            .world
            .cast
            .of_creature(&actor.creature)
            .last()
            .and_then(|id| self.actor(*id));
        let shared = kin.map(|kin| &kin.traits).filter(|shared| ***shared == traits);
        actor.traits = shared.cloned().unwrap_or_else(|| Arc::new(traits));
        true
    }

    /// Changes something that an actor's traits follow from.
    pub(super) fn refresh(&mut self, id: ActorId, change: impl FnOnce(&mut Actor)) {
        let Some(mut actor) = self.state.world.cast.take(id) else { return };
        change(&mut actor);
        self.endow(&mut actor);
        self.state.world.cast.put(id, actor);
        self.start_hooks(&Party::from(id));
        self.stale.cap = true;
        self.stale.view |= id == ActorId::HERO;
    }
}
