use tilesaga_project::map::{Layer, Tile};
use tilesaga_project::*;
use tilesaga_sim::{Game, Happening, Rules, StartError};

use crate::scene::*;

/// Two states: shut and solid until it is used, then open.
fn openable(mut events: Vec<Event>) -> Vec<ObjectState> {
    events.push(Event::set_flag("self.open", "true"));
    vec![
        ObjectState { conditions: is("self.open", "true"), ..ObjectState::default() },
        ObjectState { solid: true, opaque: true, ..on(HookKind::Use, events) },
    ]
}

fn faults(happenings: &[Happening]) -> usize {
    happenings.iter().filter(|happening| matches!(happening, Happening::Fault(_))).count()
}

#[test]
fn a_door_blocks_the_way_and_the_view_until_it_is_opened() {
    let mut project = world("@1.");
    project.object_mut("here", "1").states = openable(Vec::new());
    let mut game = start(project);
    assert!(!game.view().sees(Point::new(2, 0)));
    game.play("e");
    assert_eq!((game.position("hero"), game.view().sees(Point::new(2, 0))), ((0, 0), true));
    game.play("e, e");
    assert_eq!(game.position("hero"), (2, 0));
}

#[test]
fn each_chest_gives_its_treasure_once_even_if_it_was_copied_with_its_id() {
    let mut project = world("1@2");
    for name in ["1", "2"] {
        let chest = project.object_mut("here", name);
        (chest.id, chest.states) =
            (Some("chest".into()), openable(vec![Event::give_item("coin", 5)]));
    }
    let mut game = start(project);
    assert!(game.play("interact").contains(&Happening::Carried { item: "coin".into(), change: 5 }));
    game.play("interact");
    assert!(game.refuses("interact"));
    assert_eq!(game.story().count("coin"), 10);
}

#[test]
fn a_hook_runs_each_time_unless_it_is_marked_once() {
    let mut project = world("@1");
    let mut state = on(HookKind::Enter, vec![Event::give_item("first", 1)]);
    state.hooks[0].once = true;
    state.hooks.push(Hook::new(HookKind::Leave, vec![Event::give_item("every", 1)]));
    project.object_mut("here", "1").states = vec![state];
    let mut game = start(project);
    game.play("e, w, e, w, e");
    assert_eq!(["first", "every"].map(|item| game.story().count(item)), [1, 2]);
}

#[test]
fn a_teleport_lands_beside_whoever_stands_on_its_place_and_wakes_the_map() {
    let mut project = world("@1");
    project.maps.insert("there", map("#T.2"));
    project.object_mut("here", "1").states =
        vec![on(HookKind::Enter, vec![teleport("there", "T")])];
    project.object_mut("there", "2").states =
        vec![on(HookKind::MapEntered, vec![Event::give_item("visit", 1)])];
    let mut game = start(project);
    game.play("e");
    assert_eq!(
        (&**game.map_name(), game.position("hero"), game.story().count("visit")),
        ("there", (2, 0), 1)
    );
}

#[test]
fn a_teleport_to_nowhere_is_a_fault_and_the_game_goes_on() {
    let mut project = world("@1");
    project.object_mut("here", "1").states = vec![on(HookKind::Enter, vec![teleport("moon", "1")])];
    assert_eq!(faults(&start(project).play("e, wait")), 1);
}

#[test]
fn hooks_that_set_each_other_off_are_stopped() {
    let mut project = world("@1");
    project.maps.insert("there", map("1"));
    for (from, to) in [("here", "there"), ("there", "here")] {
        project.object_mut(from, "1").states =
            vec![on(HookKind::MapEntered, vec![teleport(to, "1")])];
    }
    assert_eq!(faults(&start(project).play("wait, wait")), 1);
}

#[test]
fn a_conditional_layer_is_solid_only_while_it_exists() {
    let mut project = world("1@.");
    let mut tileset = Tileset::default();
    tileset.change_tile(Spot::default(), |tile| tile.solid = Some(true));
    project.tilesets.insert("rocks", tileset);
    project.object_mut("here", "1").states = openable(vec![Event::set_flag("cleared", "true")]);
    let map = project.maps.get_mut("here").unwrap();
    let mut rubble = Layer::new("rubble", map);
    rubble.conditions = is("cleared", "false");
    rubble
        .cells
        .set(Point::new(2, 0), map.palette.cell(&Tile::new("rocks", Spot::default())).unwrap());
    map.layers.push(rubble);
    let mut game = start(project);
    assert!(game.refuses("e"));
    game.play("w, e");
    assert_eq!(game.position("hero"), (2, 0));
}

#[test]
fn a_spawn_point_keeps_up_its_number() {
    let mut project = world("@#.1...");
    let point = project.object_mut("here", "1");
    point.states = vec![ObjectState::default()];
    point.spawner =
        Some(Spawner { creature: "zombie".into(), every: Ticks(250), ..Spawner::default() });
    let mut game = start(project);
    let counts = [2, 1, 20].map(|turns| {
        game.wait_turns(turns);
        game.actors().count() - 1
    });
    assert_eq!(counts, [1, 2, 2]);
}

#[test]
fn time_stands_still_in_a_conversation_and_copied_conversations_stay_apart() {
    let mut project = world("1@...Z");
    let talk = |word: &str| {
        format!(
            "{{id=same; entryPoints=(a); dialog={{a={{text=Well; responses={{1={{ifSelected={{nextDialog=b;}};}};}};}}; b={{text={word};}};}};}}"
        )
    };
    project.conversations =
        files(&[("dialogs/baker.plist", &talk("Bread")), ("dialogs/smith.plist", &talk("Iron"))])
            .conversations;
    project.object_mut("here", "1").states = vec![ObjectState {
        solid: true,
        conversation: Some("baker".into()),
        ..ObjectState::default()
    }];
    let mut game = start(project);
    game.play("w");
    assert!(game.refuses("wait") && game.refuses("continue") && game.refuses("choose 2"));
    game.play("choose 1");
    assert_eq!(game.line().unwrap().text, "Bread");
    game.play("continue");
    assert_eq!((game.line(), game.now(), game.position("zombie")), (None, 0, (5, 0)));
}

#[test]
fn an_item_can_be_used_only_while_it_is_carried() {
    let mut project = world("1@Z");
    project.items = files(&[(
        "items.plist",
        "{herb={onUse=({events=({type=heal; amount=50;}, {type=takeItem; itemName=herb;});});};}",
    )])
    .items;
    project.object_mut("here", "1").states =
        vec![on(HookKind::NewGame, vec![Event::give_item("herb", 1)])];
    let mut game = start(project);
    let happenings = game.play("wait, use herb");
    assert!(happenings.iter().any(|each| matches!(each, Happening::Healed { amount: 3, .. })));
    assert!(game.refuses("use herb"));
}

#[test]
fn a_game_needs_a_start_and_a_hero() {
    let mut project = world("@");
    project.settings_mut().hero = None;
    assert_eq!(Game::new(Rules::new(project), 1).err(), Some(StartError::NoHero));
    assert_eq!(Game::new(Rules::new(world(".")), 1).err(), Some(StartError::NoStart));
}
