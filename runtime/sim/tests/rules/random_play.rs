//! Seeded random play in a world that has every system.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tilesaga_project::*;
use tilesaga_sim::{Game, Happening, Origin, Rules};

use crate::crowds::city;
use crate::scene::*;

const ITEMS: [&str; 5] = ["coin", "stone", "sword", "mail", "crown"];
const BUTTONS: [&str; 6] = ["march", "charm", "shout", "door", "fuse", "hop"];

fn everything() -> Project {
    let mut project = city(
        "
        bbbbbbbbbbbb##..........+----+..
        bbbCbbbbbbbb##...3......|....|..
        bbbbbbbbbbbb.....==..4..+----+-E
        bbbbbb#bbbbbPK@.8.=.Q...........
        bbbbbb#bbbbb.1....=....ffffffff.
        bbbbbbbbbbbb..2..#7#...ff5fffff.
        bbbbbbbbbbbb.....#6#...ffffffff.
        bbbbbbbbbbbb..9..###......Z.....",
        30,
    );
    let definitions = [
        (Kind::Item, "{coin={}; stone={weight=9; stack=2;}; crown={key=YES;}; mail={slot=body; weight=9; bonus={armour=1; health=9;};};
            sword={slot=weapon; weight=5; attack=sweep;};}"),
        (Kind::Effect, "{thrall={thrall=YES; duration=700;}; venom={healthChange=-1; duration=300; bonus={speed=-30;};};}"),
        (Kind::Attack, r#"{sweep={windUp=60; pattern=("-1,-1", "0,-1", "1,-1");}; dart={range=6; flight=45; effect=venom;};
            raise={windUp=150; summon={creature=zombie; mostAlive=2;};};}"#),
        (Kind::Brain, "{gather={behaviour=gather; reactions=({command=here; does=come;}, {command=fight; does=flee; turns=2;});};}"),
        (Kind::Creature, "{magpie={brain=gather; space=2; health=30;};
            daemon={faction=monsters; brain=chase; habitat=(forest); health=40; attacks=(raise, dart); pack=({itemName=mail;});};
            hero={faction=people; health=60000; strength=3; mostWeight=30; space=3; attacks=(dart); pack=({itemName=sword;}, {itemName=stone; count=2;});};}"),
    ];
    definitions.iter().for_each(|(kind, text)| define(&mut project, *kind, text));
    [("3", "magpie"), ("4", "robot"), ("5", "daemon")]
        .iter()
        .for_each(|(place, creature)| cast(&mut project, place, creature));
    for (place, access) in [("1", Access::Chest), ("2", Access::Loose), ("6", Access::Chest)] {
        let object = project.object_mut("here", place);
        object.contents = ITEMS
            .map(|item| ItemCount { item: item.into(), count: 3, ..Default::default() })
            .into();
        object.states = vec![ObjectState { access, ..Default::default() }];
    }
    project.object_mut("here", "7").states = vec![ObjectState {
        conditions: is("shut", "1"),
        solid: true,
        opaque: true,
        ..Default::default()
    }];
    project.object_mut("here", "8").states =
        vec![on(HookKind::Every, events("{type=setFlag; flagName=shut; flagValue=0;}"))];
    project.conversations = files(&[(
        "dialogs/sign.plist",
        "{entryPoints=(a); dialog={a={text=Hello; command=here;};};}",
    )])
    .conversations;
    project.object_mut("here", "9").states =
        vec![on(HookKind::Sees, events("{type=startConversation; conversation=sign;}"))];
    let solid = ObjectState { solid: true, ..Default::default() };
    let object = project.object_mut("here", "K");
    (object.pushable, object.states) = (true, vec![solid.clone()]);
    let object = project.object_mut("here", "P");
    (object.holds, object.states) = (Some("pressed".into()), vec![ObjectState::default()]);
    project.object_mut("here", "Q").states =
        vec![ObjectState { conditions: is("pressed", "true"), ..solid }];
    project.maps.insert("cellar", map("1"));
    let scripts = [
        "{type=walk; whom={who=near; radius=4;}; to={map=here; place=8;};}",
        "{type=giveEffect; effect=thrall; whom={who=near; radius=3;};}",
        "{type=utter; command=here; loudness=-1;}",
        "{type=setFlag; flagName=shut; flagValue=1;}",
        "{type=after; ticks=330; triggers=({events=({type=oneOf; chances=({triggers=({events=({type=hurt; amount=5; whom={who=near;};});});}, {});});});}",
        "{type=teleport; map=cellar; place=1;}, {type=after; ticks=250; triggers=({events=({type=teleport; map=here; place=8;});});}",
    ];
    BUTTONS.iter().zip(scripts).for_each(|(name, script)| button(&mut project, name, script));
    let row = EncounterRow {
        creature: "crab".into(),
        largest_group: 3,
        most_alive: 4,
        ..Default::default()
    };
    let table = EncounterTable {
        terrain: Some("beach".into()),
        fewest_steps: 1,
        mean_steps: 2,
        rows: vec![row],
        ..Default::default()
    };
    project.encounters.insert("shore", table);
    project.creatures.get_mut("hero").unwrap().sight = 4;
    project
}

fn any_action(game: &Game, rng: &mut Pcg32) -> Action {
    let (item, direction) =
        (Id::from(*ITEMS.choose(rng).unwrap()), *Direction::ALL.choose(rng).unwrap());
    let aim = game.hero().position + Point::new(rng.random_range(-5..=5), rng.random_range(-5..=5));
    // The goal changes slowly, so that the player gets about.
    let goal = [(13, 4), (3, 3), (14, 5), (25, 5), (18, 6), (8, 6)][game.now() as usize / 2500 % 6];
    match rng.random_range(0..24) {
        _ if game.line().is_some() => Action::Continue,
        _ if game.busy_for() > Ticks(0) => Action::Pass(Ticks(rng.random_range(1..90))),
        // Nothing is left on the other map, so that all items can be counted on this one.
        _ if *game.map_name() == "cellar" => Action::Wait,
        0 => Action::Interact,
        1 => Action::Attack(direction),
        2 => Action::Shoot(aim),
        3 => Action::Block,
        4 => Action::PickUp,
        5 => Action::Take(item, rng.random_range(0..4)),
        6 => Action::Drop(item, rng.random_range(0..4)),
        7 => Action::Throw(item, aim),
        8 => Action::Wear(item),
        9 => Action::TakeOff(*Slot::ALL.choose(rng).unwrap()),
        10 => Action::Press((*BUTTONS.choose(rng).unwrap()).into(), None),
        11 | 12 => Action::Step(direction),
        _ => game
            .way_to(Point::new(goal.0, goal.1))
            .first()
            .map_or(Action::Step(direction), |way| Action::Step(*way)),
    }
}

/// Every item on the first map, unless some are in flight.
fn inventory(game: &Game) -> Option<BTreeMap<Name, i64>> {
    let mut all = BTreeMap::new();
    let lying = game.map().area().points().flat_map(|at| game.stacks_at(at));
    let worn =
        game.actors().flat_map(|(_, actor)| Slot::ALL.iter().filter_map(|slot| actor.worn(*slot)));
    let worn = worn.map(|id| (game.rules().items.get(id).unwrap(), 1));
    for (item, count) in lying.chain(worn).chain(game.actors().flat_map(|(id, _)| game.pack(id))) {
        *all.entry(item.name.clone()).or_default() += count;
    }
    (game.missiles().count() == 0 && *game.map_name() == "here").then_some(all)
}

#[test]
fn random_play_keeps_the_invariants() {
    let rules = Rules::new(everything());
    let mut kinds = std::collections::HashSet::new();
    for seed in 0..6 {
        let (mut game, rng) =
            (Game::new(rules.clone(), seed).unwrap(), &mut Pcg32::seed_from_u64(seed.into()));
        let (items, mut ever_thralled) = (inventory(&game).unwrap(), BTreeSet::new());
        for _ in 0..500 {
            let Ok(happenings) = game.act(&any_action(&game, rng)) else { continue };
            kinds.extend(happenings.iter().map(std::mem::discriminant));
            for happening in &happenings {
                match happening {
                    Happening::Affected { target, effect } if *effect == "thrall" => {
                        ever_thralled.extend(target.body.actor())
                    }
                    _ => {}
                }
            }
            let mut tiles = BTreeSet::new();
            for (id, actor) in game.actors() {
                assert!(tiles.insert(actor.position) && !game.floor().is_solid(actor.position));
                let terrain = game.ground().terrain_name(game.ground().at(actor.position).terrain);
                assert!(actor.creature().can_stand_in(terrain) || ever_thralled.contains(&id));
                let (load, limits) = (game.load_of(id), actor.creature());
                assert!(
                    load.weight <= limits.most_weight.into() && load.spaces <= limits.space.into()
                );
            }
            let of = |is_meant: fn(&Origin) -> bool| {
                game.actors().filter(move |(_, actor)| is_meant(&actor.origin))
            };
            let near = of(|origin| *origin == Origin::Encounter).filter(|(id, actor)| {
                actor.position.steps_to(game.hero().position) <= 14 && !ever_thralled.contains(id)
            });
            assert!(near.count() <= game.hostile_cap() && number_of("crab", &game) <= 4);
            assert!(of(|origin| matches!(origin, Origin::Summoner(_))).count() <= 2);
            inventory(&game).inspect(|now| assert_eq!(*now, items, "seed {seed}"));
        }
    }
    assert!(kinds.len() >= 11, "only {} kinds of thing happened", kinds.len());
}

#[test]
fn saving_and_loading_at_any_turn_gives_the_same_game_as_playing_on() {
    for (seed, clock) in [(1, Clock::Turns), (2, Clock::Turns), (3, Clock::RealTime)] {
        let mut project = everything();
        project.settings_mut().clock = clock;
        let rules = Rules::new(project);
        let (mut game, rng) =
            (Game::new(rules.clone(), seed).unwrap(), &mut Pcg32::seed_from_u64(seed.into()));
        game.take_happenings();
        for _ in 0..300 {
            let (save, action) = (game.save(), any_action(&game, rng));
            let mut loaded = Game::load(rules.clone(), &save).unwrap();
            let result = game.act(&action);
            assert_eq!(loaded.act(&action), result);
            assert!(loaded == game, "seed {seed} parts ways at {action}");
            assert!(
                result.is_ok() || game.save() == save,
                "{action} was refused, and changed the game"
            );
        }
    }
}

#[test]
fn on_the_real_time_clock_the_frame_rate_changes_nothing() {
    let mut project = everything();
    project.settings_mut().clock = Clock::RealTime;
    project.object_mut("here", "9").states.clear();
    let [slow, fast] = [600, 8].map(|frame| {
        let mut game = start(project.clone());
        for action in ["e", "shoot 20,3", "press fuse", "se", "press shout"] {
            game.play(action);
            (0..600 / frame).for_each(|_| drop(game.play(&format!("pass {frame}"))));
        }
        game
    });
    assert!(slow == fast && slow.now() == 3000);
}

#[test]
fn a_save_with_a_changed_byte_is_refused_or_plays_on() {
    let rules = Rules::new(everything());
    let (mut game, rng) = (Game::new(rules.clone(), 1).unwrap(), &mut Pcg32::seed_from_u64(1));
    (0..200).for_each(|_| drop(game.act(&any_action(&game, rng))));
    let save = game.save();
    let mut played = 0;
    for _ in 0..400 {
        let mut damaged = save.clone();
        damaged[rng.random_range(0..save.len())] ^= 1 << rng.random_range(0..8);
        if let Ok(mut game) = Game::load(rules.clone(), &damaged) {
            (0..4).for_each(|_| drop(game.act(&any_action(&game, rng))));
            played += 1;
        }
    }
    assert!(played > 0);
}
