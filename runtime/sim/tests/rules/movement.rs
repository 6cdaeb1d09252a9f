use tilesaga_project::{Action, HookKind, Point};

use crate::scene::*;

#[test]
fn nobody_steps_into_a_wall_off_the_map_or_between_two_solid_corners() {
    let mut game = scene(
        "
        .#.
        #@.
        ..#",
    );
    assert!(game.refuses("n") && game.refuses("nw") && game.refuses("se"));
    game.play("ne");
    assert!(game.refuses("e"));
}

#[test]
fn a_zombie_cannot_strike_between_two_solid_corners() {
    let mut game = scene(
        "
        Z=
        =@",
    );
    assert_eq!(hits_by("zombie", &game.wait_turns(5)), 0);
    assert!(game.refuses("nw"));
}

#[test]
fn a_zombie_walks_round_a_u_shaped_wall_of_glass() {
    let mut game = scene(
        "
        .........
        .=====...
        .....=...
        ....Z=.@.
        .....=...
        .=====...
        .........",
    );
    assert_eq!(hits_by("zombie", &game.wait_turns(11)), 0);
    assert!(hits_by("zombie", &game.wait_turns(2)) > 0);
}

#[test]
fn a_zombie_that_loses_sight_waits_at_the_last_sighting_and_wanders_on_its_21st_turn() {
    let mut project = world(
        "
        ......1#2
        .Z...@.#.
        .......#.",
    );
    project.object_mut("here", "1").states = vec![on(HookKind::Enter, vec![teleport("here", "2")])];
    let mut game = start(project);
    game.play("wait, ne");
    game.wait_turns(2);
    for _ in 4..=20 {
        assert_eq!(game.position("zombie"), (5, 1));
        game.play("wait");
    }
    assert_eq!(game.position("zombie"), (5, 1));
    game.play("wait");
    assert_ne!(game.position("zombie"), (5, 1));
}

#[test]
fn a_crab_stops_at_the_edge_of_the_beach() {
    let mut game = scene(
        "
        bbbb....
        bCbb..@.
        bbbb....",
    );
    game.wait_turns(20);
    assert_eq!(game.position("crab"), (3, 1));
}

#[test]
fn a_chaser_goes_round_another_creature() {
    let mut game = scene(
        "
        .....
        Z.T@.
        .....",
    );
    assert!(hits_by("zombie", &game.wait_turns(4)) > 0);
}

#[test]
fn a_patrol_walks_its_route_again_and_again() {
    let mut project = world("Z1...#@");
    project.creatures.get_mut("zombie").unwrap().brain = Some("patrol".into());
    project.object_mut("here", "Z").states[0].route = Some("1".into());
    project.object_mut("here", "1").stops = vec![Point::new(3, 0)];
    let mut game = start(project);
    let xs = [(); 7].map(|()| {
        game.play("wait");
        game.position("zombie").0
    });
    assert_eq!(xs, [1, 2, 3, 2, 1, 2, 3]);
}

#[test]
fn the_player_swaps_places_with_a_friend() {
    let mut project = world("@T");
    let tortoise = project.creatures.get_mut("tortoise").unwrap();
    (tortoise.faction, tortoise.brain) = (None, None);
    let mut game = start(project);
    game.play("e");
    assert_eq!((game.position("tortoise"), game.position("hero")), ((0, 0), (1, 0)));
}

#[test]
fn the_way_to_a_click_goes_round_a_teleport() {
    let mut project = world(
        "
        @.1..
        .....",
    );
    project.object_mut("here", "1").states = vec![on(HookKind::Enter, vec![teleport("here", "@")])];
    let mut game = start(project);
    for direction in game.way_to(Point::new(4, 0)) {
        game.act(&Action::Step(direction)).unwrap();
    }
    assert_eq!(game.position("hero"), (4, 0));
}
