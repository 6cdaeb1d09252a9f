use std::collections::BTreeMap;

use tilesaga_project::Kind::{Brain, Creature, Faction};
use tilesaga_project::map::{Crowd, Density, Mark, Road};
use tilesaga_project::{Hook, HookKind, ObjectState, Point, Project, Spawner, Ticks};
use tilesaga_sim::{FINE, Game, Happening, Refusal, Rules, WalkerId};

use crate::scene::*;

/// A crowd on the roads of a drawing: `-`, `|`, `+` and `E` for an escape.
pub fn city(drawing: &str, size: u32) -> Project {
    let mut project = stage(
        &drawing.replace(['-', '|', '+', 'E'], "."),
        &[],
        &[
            (Faction, "{citizens={};}"),
            (
                Brain,
                "{hunt={behaviour=hunt; prey=citizens;}; shy={behaviour=idle; reactions=({command=boo; does=flee;});};}",
            ),
            (
                Creature,
                "{citizen={faction=citizens; health=3; brain=shy;}; robot={brain=hunt; strength=3;};}",
            ),
        ],
    );
    let map = project.maps.get_mut("here").unwrap();
    for (at, letter) in map.area().points().zip(drawing.split_whitespace().flat_map(str::chars)) {
        let pieces = [
            ('-', Road::LeftRight),
            ('|', Road::UpDown),
            ('+', Road::Junction),
            ('E', Road::Escape),
        ];
        map.roads.set(
            at,
            pieces.iter().find(|piece| piece.0 == letter).map_or(Road::None, |piece| piece.1),
        );
    }
    map.crowds = vec![Crowd {
        creature: "citizen".into(),
        size,
        escaped: Some("escaped".into()),
        ..Crowd::default()
    }];
    project
}

fn tiles(game: &Game) -> BTreeMap<WalkerId, Point> {
    game.walkers_within(game.map().area()).map(|walker| (walker.id, walker.tile)).collect()
}

const BLOCKS: &str = "
    +--++--+
    |..||..|
    +--++--+
    +--++--+
    |.@||..|
    +--++--+";

#[test]
fn a_thousand_walkers_never_leave_the_road_or_turn_back_even_where_junctions_touch() {
    let mut game = start(city(BLOCKS, 1000));
    let (mut before, mut last) = (BTreeMap::new(), tiles(&game));
    for _ in 0..60 {
        game.play("wait");
        let now = tiles(&game);
        assert_eq!(now.len(), 1000);
        for (id, at) in &now {
            assert!(game.map().roads.get(*at) != Road::None && at.distance_squared(last[id]) == 1);
            assert_ne!(before.get(id), Some(at));
        }
        before = std::mem::replace(&mut last, now);
    }
}

#[test]
fn walkers_head_for_different_points_of_a_tile_and_set_off_either_way() {
    let mut project = city("@.. ---", 200);
    project.maps.get_mut("here").unwrap().density.set(Point::new(1, 1), Density::from_number(1));
    let mut game = start(project);
    game.play("wait");
    let points: std::collections::BTreeSet<_> =
        game.walkers_within(game.map().area()).map(|walker| walker.to).collect();
    let western = points.iter().filter(|to| to.x < FINE).count();
    assert!(points.len() > 190 && (70..130).contains(&western));
    game.play("wait");
    assert!(tiles(&game).values().all(|at| at.x == 1), "they turn back at a dead end");
}

#[test]
fn twice_the_density_gives_twice_the_chance_and_each_game_scatters_anew() {
    let mut project = city("@.. ---", 9000);
    let map = project.maps.get_mut("here").unwrap();
    map.density.set(Point::new(0, 1), Density::from_number(3));
    map.density.set(Point::new(1, 1), Density::from_number(6));
    let [one, two] =
        [1, 2].map(|seed| tiles(&Game::new(Rules::new(project.clone()), seed).unwrap()));
    let on = |x| one.values().filter(|at| at.x == x).count();
    assert!((2850..3150).contains(&on(0)) && on(0) + on(1) == 9000 && one != two);
}

#[test]
fn walkers_leave_by_an_escape_and_are_counted() {
    let mut game = start(city("@... ---E", 50));
    game.wait_turns(8);
    assert_eq!((game.walker_count(), game.story().number("escaped")), (0, Some(50)));
}

#[test]
fn a_crowd_appears_once_its_conditions_hold() {
    let mut project = city("@.. ---", 5);
    project.maps.get_mut("here").unwrap().crowds[0].conditions = is("noon", "true");
    button(&mut project, "ring", "{type=setFlag; flagName=noon; flagValue=true;}");
    let mut game = start(project);
    assert_eq!(
        ["wait", "press ring", "press ring"]
            .map(|action| (game.play(action), game.walker_count()).1),
        [0, 5, 5]
    );
}

#[test]
fn walkers_block_nobody_can_be_hit_and_have_hooks() {
    let mut project = city("@+.", 3);
    let count = events("{type=addToFlag; flagName=fallen; amount=1;}");
    project.creatures.get_mut("citizen").unwrap().hooks = vec![Hook::new(HookKind::Died, count)];
    let mut game = start(project);
    assert_eq!(damage_to("citizen", &game.play("e, e, attack w")), [4, 4, 4]);
    assert_eq!(
        (game.walker_count(), game.corpses().count(), game.story().number("fallen")),
        (0, 3, Some(3))
    );
}

#[test]
fn walkers_hear_a_noise_and_flee_along_the_road() {
    let mut project = city("@--------------------", 100);
    button(&mut project, "boo", "{type=utter; command=boo; loudness=30;}");
    let mut game = start(project);
    game.play("wait, press boo");
    game.wait_turns(10);
    assert!(tiles(&game).values().all(|at| at.x > 10));
}

#[test]
fn two_hundred_robots_each_close_on_whichever_walker_is_nearest_now() {
    let ring = format!("+{}+ ", "-".repeat(78));
    let mut drawing = format!("{ring}{}{ring}", format!("|{}| ", ".".repeat(78)).repeat(78));
    drawing.replace_range(82..83, "@");
    let mut project = city(&drawing, 1000);
    let robots = (0..200).map(|index| Point::new(11 + index % 20 * 3, 25 + index / 20 * 3));
    for at in robots {
        let states = vec![ObjectState { creature: Some("robot".into()), ..Default::default() }];
        project.maps.get_mut("here").unwrap().objects.insert(
            at.to_string(),
            tilesaga_project::Object { position: at, states, ..Default::default() },
        );
    }
    let mut game = start(project);
    for _ in 0..3 {
        // The crowd's beat comes after the robots' turns, so they act on where it stands now.
        let walkers = tiles(&game);
        let gap = |at: &Point| walkers.values().map(|walker| walker.distance_squared(*at)).min();
        let closing = |each: &&Happening| matches!(each, Happening::Moved { from, to, .. } if gap(to) < gap(from));
        assert_eq!(game.play("wait").iter().filter(closing).count(), 200);
    }
    game.wait_turns(60);
    assert!(game.walker_count() < 100);
}

#[test]
fn buttons_deploy_robots_at_a_spawn_point_up_to_its_limit_and_recall_them() {
    let mut project = city("@...1...", 0);
    let pad = project.object_mut("here", "1");
    pad.states = vec![ObjectState::default()];
    pad.spawner = Some(Spawner { creature: "robot".into(), every: Ticks(0), ..Spawner::default() });
    button(
        &mut project,
        "deploy",
        "{type=spawn; at={map=here; place=1;};}, {type=setFlag; flagName=out; flagValue=true;}",
    );
    button(&mut project, "recall", "{type=remove; whom={who=named; name=robot;};}");
    project.buttons.get_mut("recall").unwrap().conditions = is("out", "true");
    let mut game = start(project);
    assert_eq!(game.act(&"press recall".parse().unwrap()), Err(Refusal::Unavailable));
    let actions = ["wait", "press deploy", "press deploy", "press deploy", "press recall"];
    assert_eq!(
        actions.map(|action| (game.play(action), number_of("robot", &game)).1),
        [0, 1, 2, 2, 0]
    );
}

#[test]
fn an_aimed_buttons_events_happen_on_the_chosen_tile() {
    let mut project = city("@......", 0);
    button(&mut project, "drop", "{type=spawn; creature=robot;}");
    project.buttons.get_mut("drop").unwrap().aimed = true;
    let mut game = start(project);
    game.play("aim 5,0 drop");
    assert!(game.position("robot") == (5, 0) && game.refuses("aim 9,0 drop"));
}
