use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tilesaga_project::{Action, Direction, EncounterRow, EncounterTable, Keyword, Project};
use tilesaga_sim::{Game, Happening, Rules, Someone};

use crate::scene::*;

fn terrain(drawing: &str) -> Option<String> {
    scene(drawing).area_terrain().map(ToString::to_string)
}

#[test]
fn four_beach_tiles_of_sixteen_make_no_beach_and_five_do() {
    assert_eq!(terrain("bbbb .@.. .... ...."), None);
    assert_eq!(terrain("bbbb .@.. .... ...b").unwrap(), "beach");
}

#[test]
fn five_beach_tiles_and_eleven_of_forest_make_forest() {
    assert_eq!(terrain("bbbf b@ff ffff ffff").unwrap(), "forest");
}

#[test]
fn a_tie_goes_to_the_terrain_underfoot_and_then_to_the_projects_order() {
    assert_eq!(terrain("bbbb b@bb ffff ffff").unwrap(), "beach");
    assert_eq!(terrain("bbbb .@bb ffff ff..").unwrap(), "forest");
}

#[test]
fn fewer_tiles_are_sampled_at_the_edge_of_a_map() {
    assert_eq!(terrain("@... .... bbb. ....").unwrap(), "beach");
}

fn table(creature: &str, most_alive: u16) -> EncounterTable {
    let row = EncounterRow {
        creature: creature.into(),
        largest_group: 3,
        most_alive,
        ..EncounterRow::default()
    };
    EncounterTable {
        terrain: Some("beach".into()),
        fewest_steps: 3,
        mean_steps: 6,
        rows: vec![row],
        ..EncounterTable::default()
    }
}

/// A beach 25 tiles wide beside a forest, with crabs and at most one hare.
fn coast() -> Project {
    let mut drawing = format!("{}{} ", "b".repeat(25), "f".repeat(25)).repeat(50);
    drawing.replace_range(1..2, "@");
    let mut project = world(&drawing);
    let mut shore = table("crab", 9);
    shore.rows.extend(table("hare", 1).rows);
    project.creatures.get_mut("hare").unwrap().step = tilesaga_project::Ticks(300);
    project.encounters.insert("shore", shore);
    project
}

/// Walks in long straight lines, so that creatures are left behind and met again.
fn roam(game: &mut Game, steps: usize, mut watch: impl FnMut(&Game, &[Happening])) {
    let (mut rng, mut heading, mut taken) = (Pcg32::seed_from_u64(1), Direction::SouthEast, 0);
    while taken < steps {
        let happenings = game.act(&Action::Step(heading));
        if happenings.is_err() || rng.random_ratio(1, 20) {
            heading = *Direction::ALL.choose(&mut rng).unwrap();
        }
        taken += happenings.iter().inspect(|happenings| watch(game, happenings)).count();
    }
}

fn spawned(project: Project) -> Vec<String> {
    let mut names = Vec::new();
    roam(&mut start(project), 100, |_, happenings| {
        for happening in happenings {
            if let Happening::Encountered { who, .. } = happening {
                names.push(who.name.to_string());
            }
        }
    });
    names
}

#[test]
fn in_ten_thousand_steps_no_crab_appears_in_the_forest_or_in_view_and_no_cap_is_passed() {
    let mut project = coast();
    project.creatures.get_mut("crab").unwrap().step = tilesaga_project::Ticks(300);
    let mut spawns = 0;
    roam(&mut start(project), 10_000, |game, happenings| {
        for happening in happenings {
            if let Happening::Encountered { who: Someone { at, .. }, .. } = happening {
                assert!(!game.view().sees(*at));
                assert!((6..=14).contains(&at.steps_to(game.hero().position)));
                spawns += 1;
            }
        }
        let all = |name: &'static str| {
            game.actors().filter(move |(_, actor)| actor.creature().name == name)
        };
        assert!(all("crab").all(|(_, crab)| crab.position.x < 25));
        assert!(all("hare").count() <= 1);
        assert!(game.hostiles_nearby() <= game.hostile_cap());
    });
    assert!(spawns > 100, "only {spawns} spawns");
}

#[test]
fn the_same_seed_and_actions_give_the_same_game_and_another_seed_does_not() {
    let play = |seed| {
        let mut game = Game::new(Rules::new(coast()), seed).unwrap();
        let mut log = Vec::new();
        roam(&mut game, 100, |_, happenings| log.extend_from_slice(happenings));
        (game, log)
    };
    assert!(play(7) == play(7));
    assert!(play(7).1 != play(8).1);
}

#[test]
fn a_maps_own_table_overrides_the_terrains() {
    let mut project = coast();
    project
        .encounters
        .insert("zone", EncounterTable { map: Some("here".into()), ..table("tortoise", 3) });
    let names = spawned(project);
    assert!(!names.is_empty() && names.iter().all(|name| name == "tortoise"));
}

#[test]
fn rows_for_other_levels_or_with_failing_conditions_are_passed_over() {
    let mut project = coast();
    let rows = &mut project.encounters.get_mut("shore").unwrap().rows;
    (rows[0].lowest_level, rows[1].conditions) = (2, is("night", "true"));
    assert_eq!(spawned(project), [""; 0]);
}

#[test]
fn a_cap_of_nothing_stops_encounters() {
    let mut project = coast();
    project.settings_mut().encounters.hostile_cap = 0;
    assert_eq!(spawned(project), [""; 0]);
}
