use std::time::Duration;

use egui::PointerButton::Primary;
use egui::{Event, Key, Modifiers, vec2};
use tilesaga_player::is_game_key;
use tilesaga_project::{Event as Deed, HookKind, ObjectState};

use crate::scene::{Building, files, on, world};
use crate::screen::{FRAME, Screen, sunny};

fn long_road() -> Screen {
    Screen::on(sunny(world(&format!("{0}@{0}", ".".repeat(60)))))
}

#[test]
fn each_tap_is_one_step_however_fast() {
    let screen = &mut Screen::on(world("..... ..@.. ....."));
    screen.press(&[Key::ArrowRight, Key::D, Key::Home, Key::S, Key::Space, Key::End]);
    assert_eq!(screen.actions(), "e, e, nw, s, wait, sw");
}

#[test]
fn a_held_key_walks_at_an_even_pace_without_a_halt() {
    let screen = &mut long_road();
    screen.harness.key_down(Key::ArrowRight);
    let places = (0..80).map(|_| {
        screen.wait(FRAME);
        screen.dots()[0].x
    });
    let strides: Vec<_> =
        places.collect::<Vec<_>>().windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(strides.iter().all(|stride| (0.1..0.15).contains(stride)), "{strides:?}");
}

#[test]
fn two_held_keys_walk_diagonally_and_slide_along_a_wall() {
    let screen = &mut Screen::on(world("@...... ....... ....... #######"));
    screen.hold(&[Key::D, Key::S], 0.7);
    assert_eq!(screen.actions(), "e, se, se, e, e");
}

#[test]
fn a_wall_says_that_it_bars_the_way() {
    let screen = &mut Screen::on(world("@#"));
    screen.press(&[Key::D]);
    screen.assert_shows("The way is barred.");
    screen.wait(3.0);
    assert!(!screen.shows("The way is barred.") && screen.actions().is_empty());
}

#[test]
fn a_held_key_pulls_a_lever_once() {
    let mut project = world("@.1");
    let lever = ObjectState { solid: true, ..on(HookKind::Use, vec![Deed::give_item("coin", 1)]) };
    project.object_mut("here", "1").states = vec![lever];
    let screen = &mut Screen::on(project);
    screen.hold(&[Key::D], 1.5);
    assert_eq!(screen.game().story().count("coin"), 1);
}

#[test]
fn a_click_walks_round_a_wall() {
    let screen = &mut Screen::on(sunny(world("@.#.. ..#.. .....")));
    screen.click_tile(Primary, (4, 0));
    screen.wait(1.5);
    assert_eq!(screen.hero(), (4, 0));
}

#[test]
fn a_click_stops_when_a_new_hostile_comes_into_view_but_not_for_a_known_one() {
    let screen = &mut Screen::on(sunny(world("@...........T ............. .............")));
    screen.click_tile(Primary, (8, 2));
    screen.wait(1.0);
    screen.assert_shows("the tortoise comes into view");
    assert!(screen.hero().0 < 6);
    screen.click_tile(Primary, (8, 2));
    screen.wait(1.0);
    assert_eq!(screen.hero(), (8, 2));
}

fn with_a_smith(drawing: &str) -> Screen {
    let mut project = sunny(world(drawing));
    let smith = "{entityName=Smith; entryPoints=(a); dialog={a={text=Well; responses={1={text=No; ifSelected={nextDialog=b;};}; 2={text=Yes; ifSelected={nextDialog=b;};};};}; b={text=Good;};};}";
    project.conversations = files(&[("dialogs/smith.plist", smith)]).conversations;
    project.settings_mut().skin.text_speed = 0;
    project.object_mut("here", "1").states = vec![ObjectState {
        solid: true,
        conversation: Some("smith".into()),
        ..ObjectState::default()
    }];
    Screen::on(project)
}

#[test]
fn a_key_still_held_from_walking_up_to_someone_chooses_no_response() {
    let screen = &mut with_a_smith("@ 1");
    screen.harness.key_down(Key::S);
    screen.hold(&[Key::S], 0.1);
    screen.press(&[Key::Enter]);
    assert_eq!(screen.actions(), "s, choose 1");
}

#[test]
fn a_conversation_is_reached_and_answered_by_mouse_or_by_keys() {
    let screen = &mut with_a_smith("@...1");
    screen.click_tile(Primary, (4, 0));
    screen.wait(0.6);
    screen.click("2.  Yes");
    screen.click("Continue");
    screen.press(&[
        Key::E,
        Key::ArrowDown,
        Key::Enter,
        Key::Space,
        Key::Enter,
        Key::Num1,
        Key::Enter,
    ]);
    assert_eq!(
        screen.actions(),
        "e, e, e, interact 4,0, choose 2, continue, interact, choose 2, continue, interact, choose 1, continue"
    );
}

#[test]
fn the_tile_under_the_pointer_is_named_unless_it_is_unseen() {
    let screen = &mut Screen::on(world("@bT#.Z"));
    for (x, name, is_named) in
        [(1, "beach", true), (2, "tortoise · 10/10", true), (5, "zombie", false)]
    {
        screen.point(screen.tile((x, 0)));
        assert_eq!(screen.shows(name), is_named, "{name}");
    }
}

#[test]
fn keys_and_the_wheel_step_through_three_zooms() {
    let screen = &mut long_road();
    let scale = |screen: &mut Screen| {
        screen.wait(1.0);
        screen.harness.state().camera().unwrap().scale
    };
    let medium = scale(screen);
    screen.press(&[Key::Plus, Key::Plus]);
    let near = scale(screen);
    screen.point(screen.tile((61, 0)));
    let wheel = [(); 3].map(|()| {
        screen.harness.event(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: vec2(0.0, -1.0),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        });
        scale(screen)
    });
    assert!(near > medium && wheel[0] == medium && wheel[1] < medium && wheel[2] == wheel[1]);
}

#[test]
fn a_game_that_waits_for_the_player_draws_nothing() {
    let screen = &mut Screen::on(world("@Z.."));
    screen.press(&[Key::D]);
    assert_eq!(screen.rest(), Duration::ZERO);
    screen.wait(1.5);
    assert!(screen.rest() > Duration::from_secs(5));
    for key in [Key::I, Key::Escape, Key::X, Key::Escape, Key::Escape] {
        screen.press(&[key]);
        screen.wait(13.0);
        assert_eq!(screen.rest(), Duration::MAX, "{key:?}");
    }
}

#[test]
fn digits_and_half_the_letters_are_free_for_a_projects_buttons() {
    let is_free = |name: &char| !is_game_key(Key::from_name(&name.to_string()).unwrap());
    assert_eq!(
        String::from_iter(('0'..='9').chain('A'..='Z').filter(is_free)),
        "0123456789CKLMNOPQRUVYZ"
    );
}
