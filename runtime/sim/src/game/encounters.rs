//! Random encounters: what appears, when and where.

use rand::RngExt;
use rand::seq::IndexedRandom;
use tilesaga_project::{Area, EncounterRow, EncounterRules, EncounterTable, Name, Point};

use super::actor::Traits;
use super::movement::flood;
use super::{Actor, ActorId, Body, Game, Happening, Origin};
use crate::Sampler;

impl Game {
    fn encounter_rules(&self) -> &EncounterRules {
        &self.rules.project.settings.encounters
    }

    /// The terrain of the area around the player.
    pub fn area_terrain(&self) -> Option<&Name> {
        let sampler = Sampler::of(&self.rules.project);
        self.ground.terrain_name(
            sampler.terrain(self.hero().position, self.map.area(), |at| self.ground.at(at).terrain),
        )
    }

    /// Encounters stop while this many hostiles are nearby.
    pub fn hostile_cap(&self) -> usize {
        let rules = self.encounter_rules();
        let by_level = self.state.level.saturating_sub(1).checked_div(rules.levels_per_hostile);
        let by_attribute = rules.cap_attribute.and_then(|attribute| {
            self.hero().attribute(attribute).checked_div(rules.points_per_hostile)
        });
        [Some(rules.hostile_cap), by_level, by_attribute]
            .into_iter()
            .flatten()
            .map(usize::from)
            .sum()
    }

    fn nearby(&self) -> Area {
        Area::around(self.hero().position, self.encounter_rules().farthest.into())
    }

    pub fn hostiles_nearby(&self) -> usize {
        self.actors_within(self.nearby()).filter(|(_, actor)| self.is_hostile(actor)).count()
    }

    fn encountered(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.state
            .world
            .cast
            .of_origin(&Origin::Encounter)
            .iter()
            .filter_map(|id| Some((*id, self.actor(*id)?)))
    }

    /// Creatures that were left behind would pass the cap by coming back, so they vanish while unseen.
    pub(super) fn keep_to_the_cap(&mut self) {
        let (area, here) = (self.nearby(), self.hero().position);
        let nearby = self
            .encountered()
            .filter(|(_, actor)| area.contains(actor.position) && self.is_hostile(actor));
        let mut nearby: Vec<_> = nearby.map(|(id, actor)| (id, actor.position)).collect();
        let excess = nearby.len().saturating_sub(self.hostile_cap());
        nearby.retain(|(_, at)| !self.view.sees(*at));
        nearby.sort_by_key(|(_, at)| at.steps_to(here));
        nearby.into_iter().rev().take(excess).for_each(|(id, _)| self.vanish(id));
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
                && table.map.as_ref().is_none_or(|map| *map == self.map.name)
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
        let rules = self.encounter_rules();
        let is_lost = |actor: &Actor| {
            actor.position.steps_to(self.hero().position)
                > rules.left_behind.max(rules.farthest).into()
                && !self.view.sees(actor.position)
                && actor.traits.master.is_none()
        };
        let lost: Vec<_> =
            self.encountered().filter(|(_, actor)| is_lost(actor)).map(|(id, _)| id).collect();
        lost.into_iter().for_each(|id| self.vanish(id));
    }

    /// How many more of a row's creature may appear, if the row applies.
    fn room_for_row(&self, row: &EncounterRow) -> usize {
        let applies = (row.lowest_level..=row.highest_level).contains(&self.state.level)
            && self.story().holds(&row.conditions);
        let creature = self.rules.creatures.named(&row.creature).filter(|_| applies);
        creature.map_or(0, |creature| {
            usize::from(row.most_alive)
                .saturating_sub(self.state.world.cast.of_creature(&creature.id).len())
        })
    }

    /// The free, unseen tiles from which a creature can walk toward the player.
    fn spawn_tiles(&self, traits: &Traits) -> Vec<Point> {
        let (player, nearest) = (self.hero().position, self.encounter_rules().nearest.into());
        let suits = |at| !self.floor.is_solid(at) && self.is_habitat(traits, at);
        let sampled = Sampler::of(&self.rules.project).area(player);
        let beside =
            flood([player], sampled, |at| !self.floor.is_solid(at)).filter(|&at| suits(at));
        let connected = flood(beside, self.nearby(), suits);
        connected
            .filter(|&at| at.steps_to(player) >= nearest && !self.view.sees(at) && self.is_free(at))
            .collect()
    }

    fn spawn_group(&mut self, table: &EncounterTable, terrain: &Name, room: usize) -> Option<()> {
        let rows: Vec<_> = table
            .rows
            .iter()
            .map(|row| (row, self.room_for_row(row)))
            .filter(|(_, room)| *room > 0)
            .collect();
        let &(row, own_room) = rows
            .choose_weighted(&mut self.state.encounter_stream, |(row, _)| u64::from(row.weight))
            .ok()?;
        let creature = self.rules.creatures.id_of(&row.creature)?;
        let mut tiles = self.spawn_tiles(
            &self.newborn(&creature, Point::default(), Origin::Encounter, &[])?.traits,
        );
        let stream = &mut self.state.encounter_stream;
        let centre = *tiles.choose(stream)?;
        let smallest = row.smallest_group.max(1);
        let size = usize::from(stream.random_range(smallest..=row.largest_group.max(smallest)));
        tiles.sort_by_key(|at| at.steps_to(centre));
        self.state.steps_since_encounter = 0;
        for at in tiles.into_iter().take(size.min(room).min(own_room)) {
            let id = self.bring(&creature, at, Origin::Encounter)?;
            self.happenings.push(Happening::Encountered {
                who: self.someone(Body::Actor(id))?,
                terrain: terrain.clone(),
            });
        }
        Some(())
    }
}
