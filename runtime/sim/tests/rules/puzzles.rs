use tilesaga_project::Kind::Template;
use tilesaga_project::{Filling, HookKind, Kind, Named, ObjectState, Override, Point, Project};
use tilesaga_sim::{Game, Rules};

use crate::scene::*;

/// 1 is a crate, 2 a plate, and 3 a door that is shut unless the plate is pressed.
fn vault(drawing: &str) -> Project {
    let mut project = world(drawing);
    let solid = ObjectState { solid: true, ..Default::default() };
    let object = project.object_mut("here", "1");
    (object.pushable, object.states) = (true, vec![solid.clone()]);
    let object = project.object_mut("here", "2");
    (object.holds, object.states) = (Some("pressed".into()), vec![ObjectState::default()]);
    project.object_mut("here", "3").states =
        vec![ObjectState { conditions: is("pressed", "false"), ..solid }];
    project
}

fn is_open(game: &Game) -> bool {
    !game.floor().is_solid(game.map().objects.get("3").unwrap().position)
}

#[test]
fn a_crate_pushed_onto_a_plate_holds_the_door_open_and_so_does_whoever_stands_there() {
    let mut game = start(vault("@1.2..3"));
    assert_eq!([(); 4].map(|()| (game.play("e"), is_open(&game)).1), [false, true, true, false]);
}

#[test]
fn a_crate_is_not_pushed_aslant_into_a_wall_or_onto_a_teleport() {
    assert!(start(vault("@.2 .1. ... 3..")).refuses("se"));
    assert!(start(vault("@1#23")).refuses("e"));
    let mut project = vault("@1423");
    project.object_mut("here", "4").states = vec![on(HookKind::Enter, vec![teleport("here", "@")])];
    assert!(start(project).refuses("e"));
}

#[test]
fn a_crate_stays_through_a_save_and_goes_back_when_the_map_is_entered_again() {
    let mut project = vault("@12.3");
    project.maps.insert("there", map("1"));
    button(
        &mut project,
        "away",
        "{type=teleport; map=there; place=1;}, {type=teleport; map=here; place=\"@\";}",
    );
    let mut game = start(project);
    game.play("e");
    let mut game = Game::load(game.rules().clone(), &game.save()).unwrap();
    assert!(game.floor().is_solid(Point::new(2, 0)) && is_open(&game));
    game.play("press away");
    assert!(game.floor().is_solid(Point::new(1, 0)) && !is_open(&game));
}

/// Two chests from one template. The second gives a gem instead of a coin.
fn chests() -> Project {
    let template = r#"{chest={kind=chest; position="0,0"; states=(
        {solid=YES; conditions=({type=flag; params={flagName="self.open"; operation=equals; flagValue=true;};});},
        {solid=YES; hooks=({on=use; triggers=({events=({type=giveItem; itemName=coin;}, {type=setFlag; flagName="self.open"; flagValue=true;});});});});};}"#;
    let mut project =
        stage("1@2", &[], &[(Template, template), (Kind::Item, "{coin={}; gem={};}")]);
    ["1", "2"]
        .into_iter()
        .for_each(|name| project.object_mut("here", name).template = Some("chest".into()));
    let [field, value] = ["coin", "gem"].map(|item| Filling::Name(Kind::Item, item.into()));
    project.object_mut("here", "2").overrides =
        vec![Override { field, value, ..Default::default() }];
    project
}

#[test]
fn each_instance_of_a_template_has_its_own_private_flags_and_overrides() {
    let mut game = start(chests());
    game.play("w, e");
    assert!(game.refuses("w") && game.refuses("e"));
    assert_eq!(["coin", "gem"].map(|item| game.story().count(item)), [1, 1]);
}

#[test]
fn an_override_outlives_renaming_and_an_edited_template_reaches_a_saved_game() {
    let mut game = start(chests());
    game.play("w");
    let mut project = chests();
    project.rename(&Named::Definition(Kind::Item, "coin".into()), &"penny".into());
    project.templates.get_mut("chest").unwrap().states[0].solid = false;
    let mut game = Game::load(Rules::new(project), &game.save()).unwrap();
    game.play("e, w");
    assert_eq!(
        (["penny", "gem"].map(|item| game.story().count(item)), game.position("hero")),
        ([1, 1], (0, 0))
    );
}
