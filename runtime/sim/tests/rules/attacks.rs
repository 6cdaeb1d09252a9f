use tilesaga_project::Kind::{Attack, Brain, Creature, Effect, Item};
use tilesaga_project::{
    Attribute, Direction, Hook, HookKind, Keyword, ObjectState, Point, Project,
};
use tilesaga_sim::{Happening, Outcome, Refusal};

use crate::scene::*;

fn ogre(drawing: &str) -> Project {
    stage(
        drawing,
        &[("1", "ogre")],
        &[
            (Attack, r#"{smash={damage=7; windUp=100; pattern=("0,-1", "0,-2");};}"#),
            (Creature, "{ogre={faction=monsters; brain=chase; strength=0; attacks=(smash);};}"),
        ],
    )
}

#[test]
fn a_pattern_is_shown_during_the_wind_up_and_hits_whoever_is_there_when_it_ends() {
    let mut game = start(ogre("1.@"));
    assert_eq!(damage_to("hero", &game.play("wait")), []);
    let shown: Vec<_> = game.strikes().flat_map(|(_, strike)| strike.tiles.clone()).collect();
    assert_eq!(shown, [Point::new(1, 0), Point::new(2, 0)]);
    assert_eq!(damage_to("hero", &game.play("wait")), [7]);
}

#[test]
fn a_strike_can_be_dodged() {
    let mut game = start(ogre("1.@ ..."));
    assert_eq!(damage_to("hero", &game.play("wait, s")), []);
}

#[test]
fn a_strike_hits_a_friend_who_is_in_the_way() {
    assert_eq!(damage_to("tortoise", &start(ogre("1T@")).wait_turns(2)), [7]);
}

#[test]
fn a_creature_that_dies_in_its_wind_up_never_strikes() {
    let mut project = ogre("1@");
    project.creatures.get_mut("ogre").unwrap().health = 1;
    assert_eq!(damage_to("hero", &start(project).play("wait, w, wait")), []);
}

#[test]
fn a_pattern_keeps_its_number_of_tiles_whichever_way_it_is_turned() {
    let pattern = tilesaga_project::Area::around(Point::default(), 3).points().collect();
    let attack = tilesaga_project::Attack { pattern, ..Default::default() };
    for &facing in Direction::ALL {
        assert_eq!(attack.turned(facing).collect::<std::collections::BTreeSet<_>>().len(), 49);
        assert!(tilesaga_project::Attack::default().turned(facing).eq([facing.offset()]));
    }
}

#[test]
fn a_creature_cycles_through_its_attacks_and_recovers_after_each() {
    let mut game = start(stage(
        "1@",
        &[("1", "cat")],
        &[
            (Attack, "{claw={damage=1;}; bite={damage=5; recovery=300;};}"),
            (
                Creature,
                "{cat={faction=monsters; brain=chase; strength=0; attacks=(claw, claw, bite);};}",
            ),
        ],
    ));
    let turns = [(); 7].map(|()| damage_to("hero", &game.play("wait")).iter().sum::<u16>());
    assert_eq!(turns, [1, 1, 5, 0, 1, 1, 5]);
}

#[test]
fn armour_subtracts_down_to_nothing_and_a_block_then_halves_until_the_next_action() {
    let hurt = |armour| {
        let mut project = world("@Z");
        project.creatures.get_mut("zombie").unwrap().strength = 7;
        project.creatures.get_mut("hero").unwrap().armour = armour;
        damage_to("hero", &start(project).play("wait, block, wait"))
    };
    assert_eq!((hurt(2), hurt(9)), (vec![5, 2, 5], vec![0, 0, 0]));
}

#[test]
fn a_brain_that_blocks_does_so_when_a_strike_is_about_to_land() {
    let mut game = start(stage(
        "@1",
        &[("1", "knight")],
        &[
            (Attack, "{swing={damage=4; windUp=150;};}"),
            (Brain, "{wary={behaviour=chase; blocks=YES;};}"),
            (
                Creature,
                "{knight={faction=monsters; brain=wary;}; hero={faction=people; strength=0; attacks=(swing);};}",
            ),
        ],
    ));
    assert_eq!(damage_to("knight", &game.play("e")), [2]);
}

fn archery(drawing: &str) -> Project {
    stage(drawing, &[], &[
        (Attack, "{arrow={damage=1; range=6; flight=40; ammunition=arrow;};}"),
        (Item, "{bow={slot=weapon; attack=arrow;}; arrow={};}"),
        (Creature, "{hero={faction=people; health=99; strength=1; pack=({itemName=bow;}, {itemName=arrow; count=2;});};
            dummy={faction=monsters;};
            archer={faction=monsters; brain=chase; attacks=(arrow); pack=({itemName=arrow; count=1;});};}"),
    ])
}

#[test]
fn a_projectile_takes_time_to_fly_and_uses_up_ammunition() {
    let mut project = archery("@....1");
    cast(&mut project, "1", "dummy");
    let mut game = start(project);
    assert_eq!(damage_to("dummy", &game.play("shoot 5,0")), []);
    assert_eq!(game.missiles().next().unwrap().1.position(), Point::new(2, 0));
    assert_eq!(damage_to("dummy", &game.play("shoot 1,0, wait, wait")), [2, 2]);
    assert_eq!(game.act(&"shoot 5,0".parse().unwrap()), Err(Refusal::NoAmmunition));
}

#[test]
fn a_projectile_stops_at_a_wall_and_at_the_end_of_its_range() {
    for drawing in ["@.=1", "@......1"] {
        let mut project = archery(drawing);
        cast(&mut project, "1", "dummy");
        let mut game = start(project);
        assert_eq!(damage_to("dummy", &game.play("shoot 3,0, wait, wait, wait")), []);
        assert_eq!(game.missiles().count(), 0);
    }
}

#[test]
fn an_archer_shoots_from_afar_and_closes_in_when_out_of_arrows() {
    let mut project = archery("@....1");
    cast(&mut project, "1", "archer");
    let mut game = start(project);
    assert_eq!(damage_to("hero", &game.wait_turns(3)), [3]);
    assert_eq!(damage_to("hero", &game.wait_turns(3)), [2]);
    assert_eq!(game.position("archer"), (1, 0));
}

#[test]
fn a_shot_flies_past_the_shooters_own_side() {
    let mut project = archery("@...2.1");
    cast(&mut project, "1", "archer");
    cast(&mut project, "2", "dummy");
    let happenings = start(project).wait_turns(3);
    assert_eq!(
        (damage_to("dummy", &happenings), damage_to("hero", &happenings)),
        (vec![], vec![3])
    );
}

#[test]
fn a_guard_who_is_shot_from_beyond_its_reach_goes_for_the_archer() {
    let mut project = archery("@....1");
    define(&mut project, Brain, "{post={behaviour=guard; reach=2;};}");
    project.creatures.get_mut("dummy").unwrap().brain = Some("post".into());
    cast(&mut project, "1", "dummy");
    let mut game = start(project);
    game.play("shoot 5,0");
    assert!(hits_by("dummy", &game.wait_turns(8)) > 0);
}

#[test]
fn a_daemon_raises_skeletons_up_to_its_limit_and_again_when_one_falls() {
    let mut game = start(stage(
        "@....1..",
        &[("1", "daemon")],
        &[
            (Attack, "{raise={summon={creature=skeleton; count=2; mostAlive=3;};};}"),
            (
                Creature,
                "{daemon={faction=monsters; brain=chase; attacks=(raise);};
            skeleton={faction=monsters; brain=chase; health=1;};}",
            ),
        ],
    ));
    assert_eq!([(); 4].map(|()| (game.play("wait"), number_of("skeleton", &game)).1), [2, 3, 3, 3]);
    game.wait_turns(3);
    let happenings = game.play("e");
    assert!(happenings.iter().any(|each| matches!(each, Happening::Appeared(_))));
    assert_eq!((number_of("skeleton", &game), game.corpses().count()), (3, 1));
}

#[test]
fn poison_hurts_at_each_pulse_until_it_wears_off() {
    let mut project = stage("@", &[], &[(Effect, "{poison={duration=300; healthChange=-2;};}")]);
    button(&mut project, "sip", "{type=giveEffect; effect=poison;}");
    let mut game = start(project);
    game.play("press sip");
    assert_eq!(damage_to("hero", &game.wait_turns(10)), [2, 2, 2]);
    assert_eq!(game.hero().effects().count(), 0);
}

#[test]
fn an_attack_gives_its_effect_and_giving_it_again_does_not_double_it() {
    let mut game = start(stage(
        "@1",
        &[("1", "snake")],
        &[
            (Effect, "{weak={bonus={strength=-1;};};}"),
            (Attack, "{fang={effect=weak;};}"),
            (Creature, "{snake={faction=monsters; brain=chase; attacks=(fang);};}"),
        ],
    ));
    game.wait_turns(30);
    assert_eq!(game.hero().attribute(Attribute::Strength), 3);
}

#[test]
fn haste_shortens_actions_for_a_time_and_goes_along_to_another_map() {
    let mut project = stage("@", &[], &[(Effect, "{haste={duration=200; bonus={speed=100;};};}")]);
    project.maps.insert("there", map("1"));
    button(
        &mut project,
        "go",
        "{type=giveEffect; effect=haste;}, {type=teleport; map=there; place=1;}",
    );
    let mut game = start(project);
    game.play("press go");
    assert_eq!([(); 6].map(|()| (game.play("wait"), game.now()).1), [50, 100, 150, 200, 300, 400]);
}

#[test]
fn an_effect_can_change_faction_and_brain() {
    let mut project = stage(
        "@....Z",
        &[],
        &[
            (Brain, "{doze={behaviour=idle;};}"),
            (Effect, "{sleep={duration=300; brain=doze; faction=people;};}"),
        ],
    );
    button(
        &mut project,
        "lull",
        "{type=giveEffect; effect=sleep; whom={who=named; name=zombie;};}",
    );
    let mut game = start(project);
    game.play("press lull, wait, wait");
    assert!(!game.is_hostile(game.find("zombie").unwrap()) && game.position("zombie") == (5, 0));
    game.wait_turns(3);
    assert!(game.is_hostile(game.find("zombie").unwrap()) && game.position("zombie") < (5, 0));
}

#[test]
fn every_threshold_fires_in_order_before_the_death() {
    let mut project = world("@Z");
    project.creatures.get_mut("hero").unwrap().strength = 99;
    let say = |text: &str| events(&format!("{{type=utter; text={text};}}"));
    let below = |percent, text| Hook { percent, ..Hook::new(HookKind::HealthBelow, say(text)) };
    project.object_mut("here", "Z").states[0].hooks = vec![
        Hook::new(HookKind::Died, say("dead")),
        below(25, "low"),
        below(75, "high"),
        Hook::new(HookKind::Hurt, say("ow")),
    ];
    assert_eq!(heard(&start(project).play("e")), ["ow", "high", "low", "dead"]);
}

#[test]
fn a_boss_keeps_its_health_when_a_threshold_switches_its_state() {
    let mut project = stage("@Z", &[], &[(Creature, "{wraith={faction=monsters; health=50;};}")]);
    let states = &mut project.object_mut("here", "Z").states;
    states[0].hooks = vec![Hook {
        percent: 60,
        ..Hook::new(
            HookKind::HealthBelow,
            events("{type=setFlag; flagName=\"self.risen\"; flagValue=true;}"),
        )
    }];
    states.insert(
        0,
        ObjectState {
            conditions: is("self.risen", "true"),
            creature: Some("wraith".into()),
            ..Default::default()
        },
    );
    let mut game = start(project);
    game.play("e");
    assert_eq!(game.find("wraith").unwrap().health, 3);
}

#[test]
fn someone_with_a_conversation_dies_only_if_marked_mortal() {
    let survives = |mortal| {
        let mut project = world("@Z");
        let state = &mut project.object_mut("here", "Z").states[0];
        (state.conversation, state.mortal) = (Some("groan".into()), mortal);
        let mut game = start(project);
        game.play("attack e, attack e, attack e");
        game.find("zombie").is_some()
    };
    assert_eq!([false, true].map(survives), [true, false]);
}

#[test]
fn the_heros_died_hook_can_bring_the_hero_back() {
    let mut project = world("@Z");
    let hero = project.creatures.get_mut("hero").unwrap();
    hero.health = 3;
    hero.hooks =
        vec![Hook { once: true, ..Hook::new(HookKind::Died, events("{type=heal; amount=3;}")) }];
    let mut game = start(project);
    assert_eq!(
        [(); 2].map(|()| (game.play("wait"), game.outcome().cloned()).1),
        [None, Some(Outcome::Death)]
    );
}
