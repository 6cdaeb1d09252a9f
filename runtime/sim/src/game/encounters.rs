//! Random encounters: what appears, when and where.

use rand::RngExt;
use rand::seq::IndexedRandom;
use tilesaga_project::{Area, Creature, EncounterRow, EncounterTable, Name, Point};

use super::{Actor, Game, Happening, Origin};
use crate::{area_terrain, sample_area};

/// Creatures appear from this many tiles away…
const NEAREST: u32 = 6;
/// …to this many, which is also how far "nearby" reaches.
const FARTHEST: u32 = 14;
/// Beyond this, a creature that the player cannot see vanishes.
const LEFT_BEHIND: u32 = 2 * FARTHEST;

impl Game {
    /// The terrain of the area around the player.
    pub fn area_terrain(&self) -> Option<&Name> {
        let terrain =
            area_terrain(self.hero().position, self.map().area(), |at| self.ground.at(at).terrain);
        self.ground.terrain_name(terrain)
    }

    /// Encounters stop while this many hostiles are nearby.
    pub fn hostile_cap(&self) -> usize {
        let settings = &self.rules.project.settings;
        usize::from(settings.hostile_cap)
            + usize::from(
                (self.state.level - 1).checked_div(settings.levels_per_hostile).unwrap_or(0),
            )
    }

    pub fn hostiles_nearby(&self) -> usize {
        self.actors().filter(|(_, actor)| self.is_nearby(actor) && self.is_hostile(actor)).count()
    }

    fn is_nearby(&self, actor: &Actor) -> bool {
        actor.position.steps_to(self.hero().position) <= FARTHEST
    }

    /// Creatures that were left behind would pass the cap by coming back, so they vanish while unseen.
    pub(super) fn keep_to_the_cap(&mut self) {
        let counts = |actor: &Actor| {
            actor.origin == Origin::Encounter && self.is_nearby(actor) && self.is_hostile(actor)
        };
        let mut nearby: Vec<_> = self
            .actors()
            .filter(|(_, actor)| counts(actor))
            .map(|(id, actor)| (id, actor.position))
            .collect();
        let excess = nearby.len().saturating_sub(self.hostile_cap());
        nearby.retain(|(_, at)| !self.view.sees(*at));
        nearby.sort_by_key(|(_, at)| at.steps_to(self.hero().position));
        for (id, _) in nearby.into_iter().rev().take(excess) {
            self.state.world.take(id);
        }
    }

    pub(super) fn sample_for_encounter(&mut self) {
        self.look();
        self.forget_those_left_behind();
        self.state.steps_since_encounter = self.state.steps_since_encounter.saturating_add(1);
        let rules = self.rules.clone();
        let Some(terrain) = self.area_terrain().cloned() else { return };
        let tables = rules.project.encounters.iter().map(|(_, table)| table);
        let serves = |table: &EncounterTable| {
            table.terrain.as_ref() == Some(&terrain)
                && table.map.as_ref().is_none_or(|map| *map == self.map_name)
        };
        let Some(table) =
            tables.filter(|table| serves(table)).min_by_key(|table| table.map.is_none())
        else {
            return;
        };
        let room = self.hostile_cap().saturating_sub(self.hostiles_nearby());
        // After the quiet steps, each step has the same chance, which gives the table's mean.
        let odds = u32::from(table.mean_steps.saturating_sub(table.fewest_steps.max(1))) + 1;
        if room > 0
            && self.state.steps_since_encounter >= table.fewest_steps.into()
            && self.state.encounter_stream.random_ratio(1, odds)
        {
            self.spawn_group(table, &terrain, room);
        }
    }

    fn forget_those_left_behind(&mut self) {
        let is_lost = |actor: &Actor| {
            actor.origin == Origin::Encounter
                && actor.position.steps_to(self.hero().position) > LEFT_BEHIND
                && !self.view.sees(actor.position)
        };
        let lost: Vec<_> =
            self.actors().filter(|(_, actor)| is_lost(actor)).map(|(id, _)| id).collect();
        for id in lost {
            self.state.world.take(id);
        }
    }

    /// How many more of a row's creature may appear, if the row applies.
    fn room_for(&self, row: &EncounterRow) -> usize {
        let applies = (row.lowest_level..=row.highest_level).contains(&self.state.level)
            && self.story().holds(&row.conditions);
        let Some(creature) = self.rules.creature_id(&row.creature).filter(|_| applies) else {
            return 0;
        };
        usize::from(row.most_alive)
            .saturating_sub(self.actors().filter(|(_, actor)| actor.creature == creature).count())
    }

    /// The free, unseen tiles from which a creature can walk toward the player.
    fn spawn_tiles(&self, creature: &Creature) -> Vec<Point> {
        let player = self.hero().position;
        let beside = Self::flood([player], sample_area(player), |at| !self.is_solid(at))
            .filter(|&at| self.suits(creature, at));
        let connected = Self::flood(beside, Area::around(player, FARTHEST as i32), |at| {
            self.suits(creature, at)
        });
        connected
            .filter(|&at| {
                at.steps_to(player) >= NEAREST
                    && !self.view.sees(at)
                    && self.state.world.occupant(at).is_none()
            })
            .collect()
    }

    fn spawn_group(&mut self, table: &EncounterTable, terrain: &Name, room: usize) {
        let rows: Vec<_> = table
            .rows
            .iter()
            .map(|row| (row, self.room_for(row)))
            .filter(|(_, room)| *room > 0)
            .collect();
        let Ok(&(row, own_room)) = rows
            .choose_weighted(&mut self.state.encounter_stream, |(row, _)| u64::from(row.weight))
        else {
            return;
        };
        let Some((id, creature)) = self
            .rules
            .creature_id(&row.creature)
            .zip(self.rules.project.creatures.get(&row.creature))
        else {
            return;
        };
        let mut tiles = self.spawn_tiles(creature);
        let stream = &mut self.state.encounter_stream;
        let Some(&centre) = tiles.choose(stream) else { return };
        let smallest = row.smallest_group.max(1);
        let size = usize::from(stream.random_range(smallest..=row.largest_group.max(smallest)));
        tiles.sort_by_key(|at| at.steps_to(centre));
        for at in tiles.into_iter().take(size.min(room).min(own_room)) {
            if let Some(actor) = self.bring(&id, at, Origin::Encounter) {
                self.happenings.push(Happening::Encountered {
                    actor,
                    creature: row.creature.clone(),
                    terrain: terrain.clone(),
                    at,
                });
            }
        }
        self.state.steps_since_encounter = 0;
    }
}
