use tilesaga_project::Kind::Item;
use tilesaga_project::map::Collision;
use tilesaga_project::{Kind, Named, ObjectState, Point, Project, Table};
use tilesaga_sim::{Game, LoadError, Rules, Summary};

use crate::scene::*;

fn reload(game: &Game, edit: impl FnOnce(&mut Project)) -> Game {
    let mut project = game.rules().project.clone();
    edit(&mut project);
    Game::load(Rules::new(project), &game.save()).unwrap()
}

fn wounded() -> Game {
    let mut project = stage("@Z...1", &[], &[(Item, "{coin={};}")]);
    button(&mut project, "pay", "{type=giveItem; itemName=coin; count=7;}");
    let mut game = start(project);
    game.play("press pay, e");
    game
}

#[test]
fn a_save_outlives_the_renaming_of_all_that_it_holds() {
    let game = reload(&wounded(), |project| {
        for (kind, old) in [
            (Kind::Map, "here"),
            (Kind::Creature, "zombie"),
            (Kind::Creature, "hero"),
            (Item, "coin"),
        ] {
            project.rename(&Named::Definition(kind, old.into()), &format!("{old}2").into());
        }
    });
    assert_eq!(
        (game.find("zombie2").unwrap().health, game.hero().health, game.story().count("coin2")),
        (3, 997, 7)
    );
    assert_eq!(Summary::read(&game.save()).unwrap().map, "here2");
}

#[test]
fn what_is_missing_lies_dormant_until_it_is_back() {
    let game = wounded();
    let mut without = reload(&game, |project| {
        project.remove(Kind::Creature, "zombie");
        project.remove(Item, "coin");
        project.buttons = Default::default();
    });
    without.wait_turns(3);
    assert_eq!((without.actors().count(), without.story().carried().len()), (1, 0));
    let mut again = without.under(game.rules().clone()).unwrap();
    again.wait_turns(2);
    assert_eq!((again.find("zombie").unwrap().health, again.story().count("coin")), (3, 7));
}

#[test]
fn whoever_is_inside_a_new_wall_steps_out_and_new_things_start_fresh() {
    let game = reload(&wounded(), |project| {
        let map = project.maps.get_mut("here").unwrap();
        (0..2).for_each(|x| map.collision.set(Point::new(x, 0), Collision::Wall));
        cast(project, "1", "tortoise");
    });
    assert_eq!(["zombie", "hero", "tortoise"].map(|name| game.position(name).0), [2, 3, 5]);
}

#[test]
fn a_player_whose_map_is_gone_goes_to_the_start() {
    let game = reload(&wounded(), |project| {
        project.maps = Table::from_iter([("other".into(), map("..@"))]);
        project.settings_mut().start.as_mut().unwrap().map = "other".into();
    });
    assert_eq!((game.position("hero"), game.story().count("coin")), ((2, 0), 7));
}

#[test]
fn a_guard_stands_where_the_flags_say_after_a_bribe_and_after_loading() {
    let mut project = world("@T..1");
    let states = &mut project.object_mut("here", "T").states;
    states.insert(
        0,
        ObjectState {
            conditions: is("bribed", "true"),
            place: Some("1".into()),
            ..states[0].clone()
        },
    );
    button(&mut project, "bribe", "{type=setFlag; flagName=bribed; flagValue=true;}");
    let mut game = start(project);
    game.play("press bribe");
    assert_eq!(
        [game.position("tortoise"), reload(&game, |_| ()).position("tortoise")],
        [(4, 0); 2]
    );
}

#[test]
fn a_save_that_is_cut_short_or_of_another_game_is_refused() {
    let mut project = world("@");
    project.settings_mut().id = Some("first".into());
    let save = start(project.clone()).save();
    for length in [0, 9, save.len() / 2, save.len() - 1] {
        assert_eq!(
            Game::load(Rules::new(project.clone()), &save[..length]).err(),
            Some(LoadError::Damaged)
        );
    }
    project.settings_mut().id = Some("second".into());
    assert_eq!(Game::load(Rules::new(project), &save).err(), Some(LoadError::OtherGame));
}
