use tilesaga_project::Kind::{Brain, Creature};
use tilesaga_project::{Access, Area, Hook, HookKind, ItemCount, ObjectState, Point, Project};
use tilesaga_sim::{Game, Happening};

use crate::scene::*;

const BRAINS: &str = "{
    listener = {behaviour=idle; reactions=(
        {command=count; does=runEvents; triggers=({events=({type=addToFlag; flagName=heard; amount=1;});});},
        {command=help; does=attack;}, {command=thief; does=attack;}, {command=focus; does=attack;},
        {command=come; does=come;}, {command=obey; does=obey; turns=5;},
        {command=rage; does=switchBrain; brain=chase;});};
    timid = {behaviour=idle; reactions=({command=fight; does=flee; turns=4;});};
    captain = {behaviour=idle; orders={command=focus; loudness=9; audience=(band);};};
}";
const CREATURES: &str = "{
    guard = {faction=people; brain=listener; groups=(guards, watch);};
    baker = {faction=people; brain=listener;};
    child = {faction=people; brain=timid;};
    goblin = {faction=monsters; brain=listener; groups=(band); health=99; strength=1;};
    chief = {faction=monsters; brain=captain; health=99;};
}";

fn town(drawing: &str, cast: &[(&str, &str)]) -> Project {
    stage(drawing, cast, &[(Brain, BRAINS), (Creature, CREATURES)])
}

/// The player has just made this noise.
fn shout(mut project: Project, noise: &str) -> Game {
    button(&mut project, "shout", &format!("{{type=utter; {noise}}}"));
    let mut game = start(project);
    game.play("press shout");
    game
}

fn hearers(mut game: Game) -> i64 {
    game.wait_turns(3);
    game.story().number("heard").unwrap()
}

#[test]
fn loudness_three_and_hearing_two_carry_five_tiles_along_either_axis_and_not_six() {
    let hears = |drawing: &str| {
        hearers(shout(town(drawing, &[("1", "guard")]), "command=count; loudness=3;"))
    };
    let corner = "@..... ...... ...... ...... ...... .....1";
    assert_eq!(
        ["@.##.1", "@.....1", "@ . . . . 1", "@ . . . . . 1", corner].map(hears),
        [1, 0, 1, 0, 1]
    );
}

#[test]
fn a_message_for_guards_leaves_the_baker_beside_them_unmoved() {
    let mut game = shout(
        town("@...1 ....2", &[("1", "guard"), ("2", "baker")]),
        "command=come; audience=(guards);",
    );
    game.wait_turns(3);
    assert_eq!((game.position("guard"), game.position("baker")), ((1, 0), (4, 1)));
}

#[test]
fn a_listener_gets_a_message_once_by_any_of_its_names_and_gets_all_that_came() {
    let project = || town("@1", &[("1", "guard")]);
    assert_eq!(hearers(shout(project(), "command=count; audience=(guards, watch, guard, 1);")), 1);
    let mut game = shout(project(), "command=count;");
    game.play("press shout, press shout");
    assert_eq!(game.story().number("heard"), Some(0));
    assert_eq!(hearers(game), 3);
}

#[test]
fn loudness_minus_one_reaches_every_map_when_the_player_arrives() {
    let mut project = town("@2..........1", &[("1", "guard")]);
    let mut there = project.maps.get("here").unwrap().clone();
    there.objects.remove("2");
    project.maps.insert("there", there);
    project.object_mut("here", "2").states =
        vec![on(HookKind::Enter, vec![teleport("there", "@")])];
    let mut game = shout(project, "command=count; loudness=-1;");
    assert_eq!(hearers(game.clone()), 1);
    game.play("wait, e");
    assert_eq!(hearers(game), 2);
}

#[test]
fn a_command_can_switch_a_brain() {
    let mut game = shout(town("@..1", &[("1", "goblin")]), "command=rage;");
    assert!(hits_by("goblin", &game.wait_turns(3)) > 0);
}

#[test]
fn one_who_obeys_takes_the_senders_side_for_a_time() {
    let mut game = shout(town("@..1", &[("1", "goblin")]), "command=obey;");
    let is_hostile =
        |turns| (game.wait_turns(turns), game.is_hostile(game.find("goblin").unwrap())).1;
    assert_eq!([5, 1].map(is_hostile), [false, true]);
}

#[test]
fn a_cry_for_help_sets_the_guard_on_the_attacker() {
    let mut project = town("@#Z2...1", &[("1", "guard"), ("2", "child")]);
    let cry = events("{type=utter; text=\"Help!\"; command=help;}");
    project.creatures.get_mut("child").unwrap().hooks = vec![Hook::new(HookKind::Hurt, cry)];
    project.creatures.get_mut("child").unwrap().health = 3;
    let happenings = start(project).wait_turns(8);
    assert_eq!(heard(&happenings), ["Help!"]);
    assert!(hits_by("guard", &happenings) > 0);
}

#[test]
fn bystanders_run_from_a_fight_and_then_come_back() {
    let mut game = start(town("Z@.1......", &[("1", "child")]));
    game.play("w, w, wait, wait");
    assert_eq!(game.position("child"), (7, 0));
    game.wait_turns(8);
    assert_eq!(game.position("child"), (3, 0));
}

#[test]
fn taking_what_someone_owns_in_their_sight_brings_the_guards() {
    let theft = |drawing| {
        let mut project = town(drawing, &[("1", "guard"), ("2", "baker")]);
        let loaf = project.object_mut("here", "3");
        (loaf.owner, loaf.contents) =
            (Some("2".into()), vec![ItemCount { item: "bread".into(), ..Default::default() }]);
        loaf.states = vec![ObjectState { access: Access::Loose, ..Default::default() }];
        let happenings = start(project).play("interact, wait, wait, wait, wait, wait");
        (heard(&happenings).concat(), hits_by("guard", &happenings) > 0)
    };
    assert_eq!(theft("2.3@...1"), ("Thief!".into(), true));
    assert_eq!(theft("2#3@...1"), (String::new(), false));
}

#[test]
fn a_leader_orders_its_group_to_focus_on_the_foe_who_deals_the_most_damage() {
    let mut game = start(town("@1..2 ....3", &[("1", "chief"), ("2", "goblin"), ("3", "baker")]));
    assert_eq!(hits_by("goblin", &game.wait_turns(5)), 0);
    let happenings = game.play("e, wait, wait, wait, wait, wait");
    assert!(
        !damage_to("hero", &happenings).is_empty() && damage_to("baker", &happenings).is_empty()
    );
}

#[test]
fn reinforcements_appear_out_of_view_and_come() {
    let mut project = town("@1................", &[("1", "chief")]);
    let call = events("{type=spawn; creature=goblin; count=2; outOfView=YES; mostAlive=3;}");
    project.creatures.get_mut("chief").unwrap().hooks = vec![Hook::new(HookKind::Hurt, call)];
    let mut game = start(project);
    let appeared =
        |each: Happening| if let Happening::Appeared(who) = each { Some(who.at.x) } else { None };
    assert_eq!(Vec::from_iter(game.play("e").into_iter().filter_map(appeared)), [9, 10]);
    game.play("e, e, wait, wait, wait, wait");
    assert_eq!((number_of("goblin", &game), game.position("goblin")), (3, (2, 0)));
}

#[test]
fn those_nearby_overhear_a_lines_command() {
    let mut project = town("@3.1....2", &[("1", "guard"), ("2", "baker")]);
    project.conversations = files(&[(
        "dialogs/spy.plist",
        "{entryPoints=(a); dialog={a={text=Psst; command=count;};};}",
    )])
    .conversations;
    project.object_mut("here", "3").states =
        vec![ObjectState { conversation: Some("spy".into()), ..Default::default() }];
    let mut game = start(project);
    game.play("interact, continue");
    assert_eq!(hearers(game), 1);
}

#[test]
fn the_view_gets_texts_that_are_for_everyone_or_for_the_player() {
    let speech = |noise: &str| {
        let mut project = town("@........1", &[]);
        project.object_mut("here", "1").states =
            vec![on(HookKind::NewGame, events(&format!("{{type=utter; {noise}}}")))];
        start(project)
            .take_happenings()
            .into_iter()
            .find_map(|each| if let Happening::Heard(speech) = each { Some(speech) } else { None })
    };
    assert!(speech("text=Hi; audience=(guards);").is_none() && speech("command=count;").is_none());
    let speech = speech("text=Hi; audience=(hero); loudness=3;").unwrap();
    assert_eq!(
        [5, 6].map(|reach| speech.reaches(Area::around(Point::default(), reach))),
        [false, true]
    );
}

#[test]
fn maps_and_events_choose_the_music() {
    let mut project = town("@", &[]);
    project.maps.get_mut("here").unwrap().music = Some("harbour".into());
    project.maps.insert("there", map("1"));
    button(&mut project, "go", "{type=teleport; map=there; place=1;}");
    button(&mut project, "hush", "{type=playMusic;}");
    let mut game = start(project);
    game.play("press go");
    assert_eq!(*game.music().unwrap(), "harbour");
    game.play("press hush");
    assert_eq!(game.music(), None);
}

#[test]
fn no_call_sets_a_thrall_on_its_master() {
    let mut project = town("2@.1", &[("1", "guard"), ("2", "baker")]);
    define(&mut project, tilesaga_project::Kind::Effect, "{thrall={thrall=YES;};}");
    button(
        &mut project,
        "charm",
        "{type=giveEffect; effect=thrall; whom={who=named; name=guard;};}",
    );
    let cry = events("{type=utter; command=help;}");
    project.creatures.get_mut("baker").unwrap().hooks = vec![Hook::new(HookKind::Hurt, cry)];
    assert_eq!(
        hits_by("guard", &start(project).play("press charm, attack w, wait, wait, wait")),
        0
    );
}
