//! An object's states, its short forms, and the map under supposed flags.

use egui::Key;
use tilesaga_app::Command;
use tilesaga_project::{Action, Direction, HookKind, Point};

use crate::objects::{field, game, object, place};
use crate::window::Window;

/// A guard at 3,2 who stands by a place at 7,4 once bribed.
fn bribable_guard() -> Window {
    let mut window = field();
    place(&mut window, "Place", (7, 4));
    place(&mut window, "Character", (3, 2));
    window.click("States and hooks");
    window.harness.run_steps(20);
    window.click("Add a state");
    window.fill("Applies if", "bribed");
    window.pick("Stands at", "place");
    window
}

#[test]
fn states_are_reordered_duplicated_and_removed_and_one_that_never_applies_says_so() {
    let window = &mut bribable_guard();
    assert!(window.shows("In a new game, state 2 of 2 applies."));
    window.click("Move state down");
    assert!(window.findings().contains(&"state-never") && window.shows("State 2: bribed"));
    window.click("Move state up");
    assert!(!window.findings().contains(&"state-never"));
    window.pick("Add a hook", "used");
    window.click("Duplicate state");
    let states = &object(window, "field", "character").states;
    assert_eq!((states.len(), &states[0].place), (3, &states[1].place));
    assert_ne!(states[0].hooks[0].id, states[1].hooks[0].id);
    let cards = |window: &Window| {
        window.names().iter().filter(|name| name.contains("State 2 can never")).count()
    };
    let before = cards(window);
    window.click("State 2: bribed");
    assert_eq!(cards(window), before + 1);
    (0..3).for_each(|_| window.click("Remove state"));
    assert!(object(window, "field", "character").states.is_empty());
}

#[test]
fn under_supposed_flags_an_object_is_found_where_its_state_puts_it() {
    let window = &mut bribable_guard();
    let before = window.project().clone();
    window.click("Show under flags");
    window.pick("bribed", "true");
    window.stroke(&[(9, 5)]);
    window.stroke(&[(7, 4)]);
    assert!(window.shows("With these values, state 1 of 2 applies."));
    window.click("As in a new game");
    assert!(window.shows("state 2 of 2 applies.") && *window.project() == before);
}

#[test]
fn a_supposed_private_flag_is_the_selected_objects_alone() {
    let window = &mut field();
    place(window, "Chest", (6, 4));
    place(window, "Chest", (8, 4));
    window.run(Command::ToggleFlags);
    window.pick("self.open", "true");
    assert!(window.shows("state 1 of 2 applies"));
    window.stroke(&[(6, 4)]);
    assert!(window.shows("state 2 of 2 applies"));
}

#[test]
fn a_door_that_stops_following_a_flag_opens_by_hand_again() {
    let window = &mut field();
    place(window, "Door", (2, 2));
    let passes = |window: &Window| {
        let game = &mut game(window);
        (0..2).for_each(|_| _ = game.act(&Action::Step(Direction::East)));
        game.hero().position.x > 1
    };
    window.pick("Follows flag", "gate");
    assert!(!passes(window) && window.project().flags.contains("gate"));
    window.pick("Follows flag", "by hand");
    assert!(passes(window));
    let hooks = &object(window, "field", "door").states[1].hooks;
    assert_eq!(hooks.iter().map(|hook| hook.on).collect::<Vec<_>>(), [HookKind::Use]);
}

#[test]
fn typing_a_negation_stays_in_its_field() {
    let window = &mut field();
    place(window, "Character", (3, 2));
    window.fill("Present if", "not (dawn and rain)");
    window.press(Key::Enter);
    assert!(!window.shows("Meanwhile it is elsewhere"));
    assert_eq!(game(window).props_at(Point::new(3, 2)).count(), 1);
}

#[test]
fn in_a_small_window_unfolding_the_states_brings_them_into_view_and_there_they_stay() {
    let builder = egui_kittest::Harness::builder().with_size([1366.0, 768.0]);
    let window = &mut Window::build(builder, crate::painting::blank(10, 6), None, None);
    window.run(Command::ObjectTool);
    place(window, "Creature", (3, 2));
    window.reach("States and hooks");
    window.click("States and hooks");
    window.harness.run_steps(20);
    window.click("Add a state");
    window.fill("Applies if", "bribed");
    assert!(window.shows("State 1: bribed"));
    // Its list opens upward, past the top of the form.
    let before = window.rect("Sprite");
    window.click("State 2: otherwise");
    window.pick("Sprite", "guard");
    window.harness.run_steps(30);
    assert_eq!(window.rect("Sprite").top(), before.top());
}
