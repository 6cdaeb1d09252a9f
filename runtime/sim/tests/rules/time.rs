use tilesaga_project::*;

use crate::scene::*;

#[test]
fn in_ten_thousand_ticks_the_player_acts_100_times_a_tortoise_10_and_a_hare_304() {
    let mut game = scene("T@H");
    let mut happenings = game.wait_turns(99);
    // The tortoise's next turn is at tick 10,000, just before the player's 101st.
    assert_eq!(hits_by("tortoise", &happenings), 10);
    happenings.extend(game.wait_turns(1));
    assert_eq!((game.now(), hits_by("hare", &happenings)), (10_000, 304));
}

#[test]
fn during_an_action_of_500_ticks_a_zombie_of_200_acts_two_or_three_times() {
    let mut project = world("@Z");
    project.creatures.get_mut("hero").unwrap().step = Ticks(500);
    project.creatures.get_mut("zombie").unwrap().step = Ticks(200);
    let mut game = start(project);
    assert_eq!([(); 4].map(|()| hits_by("zombie", &game.play("wait"))), [3, 2, 3, 2]);
}

#[test]
fn a_map_stands_still_while_the_player_is_away() {
    let mut project = world("1@......Z");
    project.maps.insert("there", map("12"));
    project.object_mut("here", "1").states =
        vec![on(HookKind::Enter, vec![teleport("there", "1")])];
    project.object_mut("there", "2").states =
        vec![on(HookKind::Enter, vec![teleport("here", "@")])];
    let mut game = start(project);
    game.play("wait, w");
    assert!(game.find("zombie").is_none());
    game.wait_turns(50);
    game.play("e");
    assert_eq!((game.now(), game.position("zombie")), (200, (6, 0)));
}

#[test]
fn a_teleport_between_the_players_turns_leaves_no_turn_behind() {
    let mut project = world("@.=ZC");
    project.maps.insert("there", map("12"));
    project.object_mut("there", "2").states =
        vec![on(HookKind::Enter, vec![teleport("here", "@")])];
    let crab = project.creatures.get_mut("crab").unwrap();
    (crab.faction, crab.habitat) = (Some("people".into()), Vec::new());
    crab.hooks = vec![Hook::new(HookKind::Died, vec![teleport("there", "1")])];
    let mut game = start(project);
    game.play("wait");
    assert_eq!(*game.map_name(), "there");
    game.play("e");
    let arrival = game.now();
    game.wait_turns(10);
    assert_eq!(game.now() - arrival, 1000);
}
