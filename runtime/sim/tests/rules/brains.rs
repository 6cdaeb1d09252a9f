use tilesaga_project::Kind::{Brain, Creature, Effect, Faction, Item};
use tilesaga_project::{Attribute, Hook, HookKind, Project, Ticks};

use crate::scene::*;

/// The creature `it` stands at 1, with this brain.
fn with_brain(drawing: &str, faction: &str, brain: &str) -> Project {
    stage(
        drawing,
        &[("1", "it")],
        &[
            (Brain, &format!("{{mind={{{brain}}};}}")),
            (Creature, &format!("{{it={{faction={faction}; brain=mind; health=99;}};}}")),
        ],
    )
}

#[test]
fn an_idle_creature_stands_and_a_wanderer_does_not() {
    let moves = |brain| {
        let mut game = start(with_brain("..... ..1.. ..... ##### @....", "people", brain));
        (0..9).any(|_| (game.play("wait"), game.position("it")).1 != (2, 1))
    };
    assert_eq!(["behaviour=idle;", "behaviour=wander;"].map(moves), [false, true]);
}

#[test]
fn a_chaser_goes_for_the_nearest_hostile_whether_or_not_that_is_the_player() {
    let mut game = start(with_brain("@....Z..1", "people", "behaviour=idle;"));
    let happenings = game.wait_turns(4);
    assert_eq!((damage_to("it", &happenings).len(), damage_to("hero", &happenings).len()), (2, 0));
}

#[test]
fn a_hunter_finds_prey_that_it_cannot_see_and_turns_to_a_nearer_one() {
    let mut project = with_brain(
        "2...#1.............3 ....................  #################### @...................",
        "people",
        "behaviour=hunt; prey=game;",
    );
    define(&mut project, Faction, "{game={};}");
    define(&mut project, Creature, "{deer={faction=game; health=2;};}");
    cast(&mut project, "2", "deer");
    cast(&mut project, "3", "deer");
    let mut game = start(project);
    game.wait_turns(5);
    assert_eq!(game.position("deer"), (19, 0));
    game.wait_turns(19);
    assert_eq!(number_of("deer", &game), 0);
}

#[test]
fn a_chaser_finds_its_way_out_of_a_deep_pocket() {
    let row = |inside: &str| format!(".{inside:.<30}=.... ");
    let wall = format!(".{}.... ", "=".repeat(31));
    let open = format!("{} ", ".".repeat(36));
    let middle = format!("{}1=.@.. ", ".".repeat(30));
    let drawing =
        [open.clone(), wall.clone(), row("").repeat(10), middle, row("").repeat(10), wall, open]
            .concat();
    let mut game = start(with_brain(&drawing, "monsters", "behaviour=hunt; prey=people;"));
    assert!(hits_by("it", &game.wait_turns(90)) > 0);
}

#[test]
fn a_gatherer_picks_up_what_it_sees_wears_what_is_better_and_leaves_key_items() {
    let mut project = with_brain("1.2.3.4=@", "people", "behaviour=gather;");
    define(
        &mut project,
        Item,
        "{rag={slot=body; bonus={armour=1;};}; mail={slot=body; bonus={armour=4;};}; crown={key=YES;};}",
    );
    for (place, item) in [("2", "mail"), ("3", "rag"), ("4", "crown")] {
        let dropped = events(&format!("{{type=dropItem; itemName={item};}}"));
        project.object_mut("here", place).states = vec![on(HookKind::NewGame, dropped)];
    }
    let mut game = start(project);
    game.wait_turns(30);
    assert_eq!(game.find("it").unwrap().attribute(Attribute::Armour), 4);
    assert_eq!([2, 4, 6].map(|x| lying_at(&game, x, 0)), ["", "", "1 crown"]);
}

#[test]
fn one_who_flees_runs_from_its_place_and_from_hostiles() {
    let mut project = with_brain("21.......#@", "people", "behaviour=flee; reach=5;");
    project.object_mut("here", "1").states[0].route = Some("2".into());
    let mut game = start(project);
    game.wait_turns(10);
    assert_eq!(game.position("it"), (5, 0));
    let mut game = start(with_brain("@1......", "monsters", "behaviour=flee;"));
    game.wait_turns(10);
    assert_eq!(game.position("it"), (7, 0));
}

#[test]
fn a_guard_fights_only_near_its_post_and_goes_back_to_it() {
    let mut game = start(with_brain("1....@.....", "monsters", "behaviour=guard; reach=3;"));
    game.wait_turns(3);
    assert_eq!(game.position("it"), (0, 0));
    assert!(hits_by("it", &game.play("w, w, wait, wait, wait")) > 0);
    game.play("e, e, e, e, wait, wait, wait, wait");
    assert_eq!(game.position("it"), (0, 0));
}

#[test]
fn a_follower_stays_by_its_leader() {
    let mut game = start(with_brain("1@........", "people", "behaviour=follow; reach=2;"));
    game.play("e, e, e, e, e, e, wait, wait");
    assert_eq!(game.position("it"), (5, 0));
    let mut game =
        start(with_brain("@#1......T", "monsters", "behaviour=follow; reach=1; leader=tortoise;"));
    game.wait_turns(9);
    assert_eq!(game.position("it").0 + 1, game.position("tortoise").0);
}

#[test]
fn a_stranger_who_fights_strikes_back_and_one_of_the_same_side_does_not() {
    let strikes_back = |faction| {
        let mut project = with_brain("@1", faction, "behaviour=idle; fights=YES;");
        define(&mut project, Faction, "{beasts={};}");
        hits_by("it", &start(project).play("attack e, wait")) > 0
    };
    assert_eq!(["beasts", "people"].map(strikes_back), [true, false]);
}

#[test]
fn a_thralled_crab_follows_into_the_forest_and_afterwards_walks_home() {
    let mut project =
        stage("bbCbf@ffffffff", &[], &[(Effect, "{thrall={thrall=YES; duration=1000;};}")]);
    button(
        &mut project,
        "charm",
        "{type=giveEffect; effect=thrall; whom={who=named; name=crab;};}",
    );
    let mut game = start(project);
    game.play("press charm, e, e, e, e, e, e, wait, wait");
    assert_eq!(game.position("crab"), (9, 0));
    assert!(!game.is_hostile(game.find("crab").unwrap()));
    game.wait_turns(12);
    assert_eq!(game.position("crab"), (3, 0));
}

#[test]
fn a_thrall_fights_its_old_friends_and_its_kills_count_for_the_player() {
    let mut project = stage(
        "@1.Z",
        &[("1", "troll")],
        &[
            (Effect, "{thrall={thrall=YES;};}"),
            (Creature, "{troll={faction=monsters; strength=9;};}"),
        ],
    );
    button(
        &mut project,
        "charm",
        "{type=giveEffect; effect=thrall; whom={who=named; name=troll;};}",
    );
    let mut game = start(project);
    game.play("press charm, wait, wait, wait");
    assert_eq!((number_of("zombie", &game), game.experience()), (0, 10));
}

#[test]
fn an_event_sets_a_brain() {
    let mut project = with_brain("@....1", "monsters", "behaviour=idle;");
    button(&mut project, "rouse", "{type=setBrain; brain=chase; whom={who=near; radius=5;};}");
    let mut game = start(project);
    game.play("wait, press rouse, wait, wait");
    assert_eq!(game.position("it"), (3, 0));
}

#[test]
fn sees_fires_each_time_that_the_player_comes_into_sight() {
    let mut project = with_brain("1........@", "people", "behaviour=idle;");
    project.creatures.get_mut("it").unwrap().hooks =
        vec![Hook::new(HookKind::Sees, events("{type=utter; text=Halt;}"))];
    let mut game = start(project);
    let calls = ["wait", "w", "wait", "e", "w"].map(|action| heard(&game.play(action)).len());
    assert_eq!(calls, [0, 1, 0, 0, 1]);
}

#[test]
fn a_creature_mutters_every_so_often_until_it_dies() {
    let mut project = world("@Z");
    project.creatures.get_mut("zombie").unwrap().hooks = vec![Hook {
        ticks: Ticks(250),
        ..Hook::new(HookKind::Every, events("{type=utter; text=Brains;}"))
    }];
    let mut game = start(project);
    assert_eq!(heard(&game.wait_turns(11)).len(), 4);
    game.play("e, e");
    assert_eq!(heard(&game.wait_turns(11)).len(), 0);
}
