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

#[test]
fn while_the_player_reads_a_book_a_zombie_acts_two_or_three_times() {
    let mut project = stage("@Z", &[], &[(Kind::Item, "{book={useTime=500; onUse=({});};}")]);
    project.creatures.get_mut("hero").unwrap().pack =
        vec![ItemCount { item: "book".into(), ..Default::default() }];
    project.creatures.get_mut("zombie").unwrap().step = Ticks(200);
    let mut game = start(project);
    assert_eq!([(); 4].map(|()| hits_by("zombie", &game.play("use book"))), [3, 2, 3, 2]);
}

const FUSE: &str =
    "{type=after; ticks=250; triggers=({events=({type=utter; text=Bang; loudness=-1;});});}";

#[test]
fn a_fuse_set_for_tick_250_goes_off_during_the_players_third_step_on_whatever_map() {
    for then in ["", ", {type=teleport; map=there; place=1;}"] {
        let mut project = world("@....");
        project.maps.insert("there", map("1...."));
        button(&mut project, "light", &format!("{FUSE}{then}"));
        let mut game = start(project);
        game.play("press light");
        assert_eq!([(); 4].map(|()| heard(&game.play("e")).len()), [0, 0, 1, 0]);
    }
}

#[test]
fn ties_run_in_the_order_in_which_they_were_scheduled() {
    let mut project = world("@");
    button(
        &mut project,
        "light",
        &["C", "A", "B"].map(|text| FUSE.replace("Bang", text)).join(", "),
    );
    assert_eq!(heard(&start(project).play("press light, wait, wait, wait")), ["C", "A", "B"]);
}

#[test]
fn the_real_time_clock_runs_without_the_player_who_must_finish_each_action() {
    let mut project = world("@.......Z");
    assert!(start(project.clone()).refuses("pass 10"));
    project.settings_mut().clock = Clock::RealTime;
    let mut game = start(project);
    game.play("pass 300, e, pass 99");
    assert!(game.refuses("e") && game.position("zombie") == (4, 0));
    game.play("pass 1, e");
}

#[test]
fn one_of_follows_its_weights_and_a_routine_does_not_call_itself() {
    let add = |flag| {
        format!(
            "triggers=({{events=({{type=addToFlag; flagName={flag}; amount=1;}}, {{type=call; routine=roll;}});}});"
        )
    };
    let roll = format!(
        "{{roll={{triggers=({{events=({{type=oneOf; chances=({{weight=3; {}}}, {{{}}});}});}});}};}}",
        add("often"),
        add("seldom")
    );
    let mut project = stage("@", &[], &[(Kind::Routine, &roll)]);
    button(&mut project, "roll", "{type=call; routine=roll;}");
    let mut game = start(project);
    game.play(&["press roll"; 1000].join(", "));
    let [often, seldom] = ["often", "seldom"].map(|flag| game.story().number(flag).unwrap());
    assert!(often + seldom == 1000 && (700..800).contains(&often));
}
