//! What story games are made of, each built by gestures and then played.

use std::collections::BTreeSet;

use egui::Key;
use tilesaga_app::Command;
use tilesaga_project::Direction::{East, North, South, West};
use tilesaga_project::{Action, Direction, Kind, Point};
use tilesaga_sim::{Game, Happening, Rules};

use crate::objects::{field, game, place};
use crate::window::Window;

/// Steps, or bumps into what is there.
fn go(game: &mut Game, way: Direction, steps: usize) -> Vec<Happening> {
    (0..steps).flat_map(|_| game.act(&Action::Step(way)).unwrap_or_default()).collect()
}

fn wait(game: &mut Game, turns: usize) -> Vec<Happening> {
    (0..turns).flat_map(|_| game.act(&Action::Wait).unwrap()).collect()
}

pub fn heard(happenings: &[Happening]) -> Vec<String> {
    let speeches = happenings.iter().filter_map(|happening| match happening {
        Happening::Heard(speech) if !speech.text.is_empty() => Some(speech.text.clone()),
        _ => None,
    });
    speeches.collect()
}

fn position_of(game: &Game, creature: &str) -> Option<Point> {
    let mut actors = game.actors().map(|(_, actor)| actor);
    actors.find(|actor| actor.creature().name == creature).map(|actor| actor.position)
}

/// Adds a hook with one event, whose fields are then the last on screen.
fn hook(window: &mut Window, occasion: &str, event: &str) {
    window.pick("Add a hook", occasion);
    window.reach("Add event");
    window.pick("Add event", event);
    window.reach("Add event");
}

#[test]
fn a_character_moves_to_another_map_as_a_quest_advances_and_is_gone_after_it() {
    let window = &mut field();
    place(window, "Two-way link", (4, 2));
    window.click("map other");
    window.stroke(&[(0, 2)]);
    window.click("map field");
    for (x, stage) in [(2, "searching"), (3, "returned")] {
        place(window, "Trigger", (x, 3));
        window.pick("Add event", "Set flag");
        window.pick("Flag", "pearlQuest");
        window.pick("Value", stage);
    }
    place(window, "Character", (2, 0));
    window.fill("Gone while", "pearlQuest != unasked");
    window.press(Key::Escape);
    window.click("Meanwhile it is elsewhere…");
    window.click("Show other");
    window.click("Map to pick from");
    assert!(window.shows("In a new game, it is absent."));
    window.fill("Gone while", "pearlQuest = returned");
    assert_eq!(window.findings(), [""; 0]);

    // Whether it is on the field and on the other map, after so many of the triggers.
    let seen = |stages: usize| {
        let game = &mut game(window);
        let is_here = |game: &Game| game.props().any(|prop| prop.name == "character");
        for (way, steps) in [(South, 1), (East, stages), (North, 1), (East, 2 - stages)] {
            go(game, way, steps);
        }
        let on_field = is_here(game);
        go(game, East, 1);
        assert_eq!(*game.map_name(), "other");
        (on_field, is_here(game))
    };
    assert_eq!([0, 1, 2].map(seen), [(true, false), (false, true), (false, false)]);
}

#[test]
fn a_crate_pushed_onto_a_plate_opens_a_door() {
    let window = &mut field();
    place(window, "Crate", (2, 2));
    place(window, "Pressure plate", (4, 2));
    window.pick("Sets flag", "weighed");
    place(window, "Door", (3, 3));
    window.pick("Follows flag", "weighed");
    assert_eq!(window.findings(), [""; 0]);

    let game = &mut game(window);
    go(game, East, 1);
    assert!(game.floor().is_solid(Point::new(3, 3)));
    go(game, East, 1);
    go(game, South, 2);
    assert_eq!(game.hero().position, Point::new(3, 4));
}

#[test]
fn a_lever_lays_a_bridge() {
    let window = &mut field();
    place(window, "Lever", (1, 1));
    window.pick("Sets flag", "bridged");
    window.run(Command::StampBrush);
    window.click("Ground");
    window.pick_tiles(16, &[(0, 7)]);
    window.stroke(&[(2, 0), (2, 5)]);
    window.click("Add a tile layer");
    window.pick_tiles(16, &[(13, 0)]);
    window.stroke(&[(2, 2)]);
    window.click("Settings of Layer");
    window.fill("Exists if", "bridged");
    assert_eq!(window.findings(), [""; 0]);

    let game = &mut game(window);
    go(game, East, 2);
    assert_eq!(game.hero().position.x, 1);
    go(game, North, 1);
    go(game, East, 2);
    assert_eq!(game.hero().position.x, 3);
    go(game, West, 2);
    go(game, North, 1);
    assert!(game.floor().is_solid(Point::new(2, 2)));
}

#[test]
fn a_locked_door_takes_its_key() {
    let window = &mut field();
    place(window, "Item", (1, 1));
    window.pick("Item 1", "pearl");
    place(window, "Locked door", (2, 2));
    window.click("The key is used up");
    window.pick("Key", "pearl");
    window.fill("Without it", "A round hollow.");
    assert_eq!(window.findings(), [""; 0]);

    let game = &mut game(window);
    assert_eq!(heard(&go(game, East, 1)), ["A round hollow."]);
    game.act(&Action::InteractAt(Point::new(1, 1))).unwrap();
    assert_eq!((game.hero().position.x, game.story().count("pearl")), (1, 1));
    assert_eq!(heard(&go(game, East, 3)), [""; 0]);
    assert_eq!((game.hero().position.x, game.story().count("pearl")), (3, 0));
}

#[test]
fn forty_chests_come_from_one_template_and_each_opens_once() {
    let window = &mut Window::on(crate::painting::blank(20, 3));
    window.run(Command::ObjectTool);
    place(window, "Start", (0, 1));
    place(window, "Chest", (0, 0));
    window.click("Make a template");
    window.click("Place template: chest");
    window.stroke(&[(0, 0), (19, 0)]);
    window.stroke(&[(0, 2), (19, 2)]);
    window.press(Key::Escape);
    window.pick("Item 1", "pearl");
    window.click("Edit the template");
    window.set("Count 1", 2);
    assert_eq!((window.findings().len(), window.project().templates.len()), (0, 1));

    let game = &mut game(window);
    let open = |game: &Game| {
        game.props().filter(|prop| prop.state().sprite == Some("open chest".into())).count()
    };
    for (round, way) in [East, West].into_iter().enumerate() {
        for column in 0..20 {
            for side in [North, South] {
                go(game, side, 1);
                _ = game.act(&Action::PickUp);
            }
            assert_eq!(open(game), if round == 0 { 2 * column + 2 } else { 40 });
            go(game, way, 1);
        }
        assert_eq!(["coin", "pearl"].map(|item| game.story().count(item)), [78, 1]);
    }
}

#[test]
fn a_boss_has_three_phases_summons_in_the_second_and_drops_random_loot() {
    let window = &mut field();
    window.run(Command::ShowCreatures);
    for (name, sprite) in [("lich", "skeleton"), ("furious lich", "wolf")] {
        window.define(Kind::Creature, name);
        window.pick("Sprite", sprite);
        window.pick("Faction", "monsters");
        window.set("Health", 18);
    }
    window.click("map field");
    place(window, "Creature", (2, 2));
    window.pick("Creature", "lich");
    hook(window, "falls below", "Set flag");
    window.set("Below", 70);
    window.pick("Flag", "self.calling");
    window.click("States and hooks");
    window.harness.run_steps(20);
    window.reach("Add a state");
    window.click("Add a state");
    window.fill("Applies if", "self.calling");
    window.press(Key::Escape);
    hook(window, "falls below", "Set flag");
    window.set("Below", 35);
    window.pick("Flag", "self.furious");
    window.pick("Add a hook", "Every");
    window.reach("Add event");
    window.set("Every", 100);
    window.click("Only once");
    window.pick("Add event", "Spawn");
    window.reach("Add event");
    window.pick("Creature", "slime");
    window.reach("Add a state");
    window.click("Add a state");
    window.fill("Applies if", "self.furious");
    window.press(Key::Escape);
    window.pick("Creature", "furious");
    hook(window, "dies", "One of");
    for item in ["pearl", "potion"] {
        window.reach("Add a chance");
        window.pick("Add event within", "Drop item");
        window.reach("Add a chance");
        window.pick("Item", item);
        if item == "pearl" {
            window.click("Move chance 2 up");
        }
    }
    assert_eq!(window.findings(), [""; 0]);

    let (rules, lair) = (Rules::new(window.project().clone()), Point::new(2, 2));
    let fight = |seed| {
        let (game, mut phases) = (&mut Game::new(rules.clone(), seed).unwrap(), Vec::new());
        for _ in 0..6 {
            let boss = game.actor_at(lair).unwrap().1.creature().name.to_string();
            phases.push((boss, position_of(game, "slime").is_some()));
            game.act(&Action::Attack(East)).unwrap();
        }
        phases.dedup();
        let wanted = [("lich", false), ("lich", true), ("furious lich", true)];
        assert_eq!(phases, wanted.map(|(boss, has_help)| (boss.to_owned(), has_help)));
        assert_eq!(position_of(game, "furious lich"), None);
        let [loot] = &game.stacks_at(lair)[..] else { panic!("one thing is dropped") };
        loot.0.name.to_string()
    };
    assert_eq!(
        BTreeSet::from_iter((1..12).map(fight)),
        ["pearl", "potion"].map(String::from).into()
    );
}

#[test]
fn a_villager_mutters_cries_for_help_and_calls_the_guards_on_a_thief() {
    let window = &mut field();
    window.define(Kind::Brain, "watch");
    window.pick("Behaviour", "Idle");
    for command in ["help", "thief"] {
        window.click("Add a reaction");
        window.pick("On hearing", command);
    }
    window.define(Kind::Creature, "watchman");
    window.pick("Sprite", "guard");
    window.pick("Brain", "watch");
    window.click("map field");
    place(window, "Creature", (8, 4));
    window.pick("Creature", "watchman");
    place(window, "Character", (2, 2));
    window.pick("Creature", "villager");
    hook(window, "Every", "Make a noise");
    window.fill("Says", "Turnips again.");
    hook(window, "hurt", "Make a noise");
    window.fill("Says", "Help!");
    window.pick("Command", "help");
    window.set("Loudness", 12);
    place(window, "Chest", (1, 1));
    window.pick("Owner", "character");
    assert_eq!(window.findings(), [""; 0]);

    let is_punished = |game: &mut Game| {
        let by_the_watch = |happening: &Happening| matches!(happening, Happening::Hit { attacker: Some(who), target, .. } if who.name == "watchman" && target.name == "hero");
        wait(game, 10).iter().any(by_the_watch)
    };
    let peace = &mut game(window);
    assert_eq!(heard(&wait(peace, 25)), ["Turnips again."; 2]);
    assert!(!is_punished(peace));

    let assault = &mut game(window);
    assert_eq!(heard(&assault.act(&Action::Attack(East)).unwrap()), ["Help!"]);
    assert!(is_punished(assault));

    let theft = &mut game(window);
    go(theft, North, 1);
    assert_eq!(heard(&theft.act(&Action::PickUp).unwrap()), ["Thief!"]);
    assert!(is_punished(theft));
}
