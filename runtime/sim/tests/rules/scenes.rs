use tilesaga_project::{Facing, HookKind, ObjectState, Point, Project};
use tilesaga_sim::{Act, Beat, Game, Happening, Memory, Rehearsal, Rules};

use crate::scene::*;

fn beats(happenings: &[Happening]) -> Vec<&Beat> {
    happenings
        .iter()
        .filter_map(|each| if let Happening::Scene(beat) = each { Some(beat) } else { None })
        .collect()
}

fn paths(happenings: &[Happening]) -> Vec<Vec<(i32, i32)>> {
    let path = |beat: &Beat| match &beat.act {
        Act::Walk { path, .. } => Some(path.iter().map(|at| (at.x, at.y)).collect()),
        _ => None,
    };
    beats(happenings).into_iter().filter_map(path).collect()
}

fn walk(who: &str, to: &str) -> String {
    format!("{{type=walk; whom={{who=named; name={who};}}; to={{map=here; place=\"{to}\";}};}}")
}

/// Object 1 is a solid character who is not a creature.
fn set(drawing: &str, script: &str) -> Project {
    let mut project = world(drawing);
    project.object_mut("here", "1").states =
        vec![ObjectState { solid: true, ..Default::default() }];
    button(&mut project, "go", script);
    project
}

fn place_of(game: &Game, name: &str) -> Option<Point> {
    game.props().find(|prop| prop.name == name).map(|prop| prop.position)
}

#[test]
fn characters_walk_round_walls_in_no_game_time_and_stay_where_they_end() {
    let mut game = start(set("1#2@ ....", &walk("1", "2")));
    assert_eq!(paths(&game.play("press go")), [[(0, 0), (1, 1), (2, 0)]]);
    assert!(game.now() == 0 && game.refuses("w") && !game.floor().is_solid(Point::default()));
    let loaded = Game::load(game.rules().clone(), &game.save()).unwrap();
    assert_eq!(place_of(&loaded, "1"), Some(Point::new(2, 0)));
}

#[test]
fn a_walk_to_someone_ends_beside_them_and_sets_off_no_hook() {
    let mut project = set("@2.1", &walk("hero", "1"));
    project.object_mut("here", "2").states =
        vec![on(HookKind::Enter, events("{type=utter; text=Trap;}"))];
    let mut game = start(project);
    assert!(heard(&game.play("press go")).is_empty());
    assert_eq!(game.position("hero"), (2, 0));
}

#[test]
fn a_character_walks_off_before_the_flag_that_follows_takes_it_away() {
    let mut project = set(
        "@1..2",
        &format!("{}, {{type=setFlag; flagName=gone; flagValue=true;}}", walk("1", "2")),
    );
    project.object_mut("here", "1").states[0].conditions = is("gone", "false");
    let mut game = start(project);
    let happenings = game.play("press go");
    assert_eq!(
        (place_of(&beats(&happenings)[0].still, "1"), place_of(&game, "1")),
        (Some(Point::new(4, 0)), None)
    );
}

#[test]
fn a_fade_shows_the_old_map_going_and_the_new_one_coming() {
    let mut project =
        set("@1", "{type=fade;}, {type=teleport; map=there; place=1;}, {type=fade; way=in;}");
    project.maps.insert("there", map("1"));
    let happenings = start(project).play("press go");
    assert_eq!(
        Vec::from_iter(beats(&happenings).iter().map(|beat| beat.still.map_name().as_str())),
        ["here", "there"]
    );
}

#[test]
fn a_character_turns_to_the_player_or_as_told() {
    for (facing, expected) in [("", Facing::Left), ("facing=up;", Facing::Up)] {
        let mut game =
            start(set("@..1", &format!("{{type=face; whom={{who=named; name=1;}}; {facing}}}")));
        game.play("press go");
        assert_eq!(game.bearing(game.props().next().unwrap()).1, expected);
    }
}

#[test]
fn a_line_is_read_between_the_events_that_lead_to_it_and_its_own() {
    let mut project = set("@1.2", "");
    let nodes = "a={triggers=({events=({type=shake;});}); nextDialog=b;};
        b={text=Farewell; mood=sad; triggers=({events=({type=walk; to={map=here; place=2;};});});};";
    project.conversations =
        files(&[("dialogs/exit.plist", &format!("{{entryPoints=(a); dialog={{{nodes}}};}}"))])
            .conversations;
    project.object_mut("here", "1").states[0].conversation = Some("exit".into());
    let (map, conversation) = (&"here".into(), &"exit".into());
    let rehearsal = Rehearsal {
        map,
        at: Point::default(),
        memory: Memory::default(),
        conversation,
        node: None,
    };
    let rehearsed =
        Game::rehearsal(Rules::new(project.clone()), rehearsal).unwrap().take_happenings();
    let mut game = start(project);
    let happenings = game.play("e");
    let shown = beats(&happenings);
    assert!(matches!(
        shown[..],
        [
            Beat { act: Act::Shake(_), .. },
            Beat { act: Act::Line, .. },
            Beat { act: Act::Walk { .. }, .. }
        ]
    ));
    assert_eq!(place_of(&shown[1].still, "1"), Some(Point::new(1, 0)));
    assert!(rehearsed == happenings && game.line().unwrap().mood == "sad");
}

#[test]
fn a_walk_to_another_map_is_a_fault() {
    let mut project = set("@1", "{type=walk; to={map=there; place=1;};}");
    project.maps.insert("there", map("1"));
    assert!(matches!(start(project).play("press go")[..], [Happening::Fault(_)]));
}
