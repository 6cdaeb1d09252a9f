use tilesaga_project::*;
use tilesaga_sim::{Divergence, Happening, Outcome, Rules, replay};

use crate::scene::*;

#[test]
fn stepping_into_a_hostile_attacks_it_and_armour_subtracts() {
    let mut game = scene("@Z");
    game.play("e");
    assert_eq!((game.find("zombie").unwrap().health, game.hero().health), (3, 997));
    assert_eq!(game.position("hero"), (0, 0));
}

#[test]
fn the_dead_fire_their_triggers_give_experience_and_can_be_walked_over() {
    let mut project = world("@Z");
    project.creatures.get_mut("zombie").unwrap().hooks =
        vec![Hook::new(HookKind::Died, vec![Event::give_item("bone", 2)])];
    project.object_mut("here", "Z").states[0].hooks =
        vec![Hook::new(HookKind::Died, vec![Event::set_flag("won", "true")])];
    let mut game = start(project);
    assert!(game.play("e, e, e").contains(&Happening::LevelReached(2)));
    assert_eq!((game.story().count("bone"), game.story().number("won")), (2, Some(1)));
    assert_eq!(
        [Attribute::Strength, Attribute::Health].map(|each| game.hero().attribute(each)),
        [5, 1004]
    );
    assert_eq!(game.corpses().next().unwrap().position, game.hero().position);
    assert!(game.find("zombie").is_none());
}

#[test]
fn nothing_can_be_done_after_the_player_has_died() {
    let mut project = world("@Z");
    project.creatures.get_mut("hero").unwrap().health = 5;
    let mut game = start(project);
    game.wait_turns(2);
    assert_eq!(game.outcome(), Some(&Outcome::Death));
    assert!(game.refuses("wait"));
}

#[test]
fn a_play_test_says_where_it_no_longer_fits_the_game() {
    let mut project = world("@Z");
    project.creatures.get_mut("zombie").unwrap().hooks =
        vec![Hook::new(HookKind::Died, vec![Event::end_game("peace")])];
    let rules = Rules::new(project);
    let run = |actions: &[&str]| {
        let actions = actions.iter().map(|action| action.parse().unwrap()).collect();
        replay(&rules, &Recording { actions, ending: Some("peace".into()), ..Recording::default() })
    };
    assert_eq!(run(&["e", "e"]), Ok(()));
    assert!(matches!(run(&["e"]), Err(Divergence::WrongEnd { .. })));
    assert!(matches!(run(&["e", "n"]), Err(Divergence::Refused { number: 2, .. })));
}
