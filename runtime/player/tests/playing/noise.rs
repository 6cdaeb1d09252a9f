use egui::Key;
use tilesaga_project::{Event, Hook, HookKind, Noise, ObjectState, Ticks};

use crate::scene::{Building, world};
use crate::screen::{Screen, outfitted, running, sunny, with_buttons};

/// The screen reaches 12 tiles from the player, who hears 2 more. Someone so far to the east calls every turn.
fn with_a_caller(distance: usize, loudness: i16) -> Screen {
    let mut project =
        sunny(outfitted(&format!("{}@{}1{0}", ".".repeat(20), ".".repeat(distance - 1)), "2 rock"));
    let call = Hook::new(HookKind::Every, vec![Event::Utter(Noise::new("Help!", "", loudness))]);
    let hooks = vec![Hook { ticks: Ticks(90), ..call }];
    project.object_mut("here", "1").states = vec![ObjectState { hooks, ..ObjectState::default() }];
    Screen::on(project)
}

#[test]
fn a_bubble_stands_over_its_speaker_for_a_while() {
    let screen = &mut with_a_caller(3, 0);
    screen.press(&[Key::Space]);
    let (bubble, speaker) = (screen.rect("Help!"), screen.tile((23, 0)));
    assert!(
        (bubble.center().x - speaker.x).abs() < 1.0
            && (0.0..60.0).contains(&(speaker.y - bubble.bottom()))
    );
    screen.wait(3.0);
    assert!(!screen.shows("Help!"));
}

#[test]
fn a_call_from_off_screen_shows_at_that_edge_if_it_is_loud_enough() {
    let screen = &mut with_a_caller(17, 3);
    screen.press(&[Key::Space]);
    assert!((1100.0..1152.0).contains(&screen.rect("Help!").right()));

    let screen = &mut with_a_caller(18, 3);
    screen.press(&[Key::Space]);
    assert!(!screen.shows("Help!"));
}

#[test]
fn the_view_is_deaf_while_the_pack_is_open() {
    let screen = &mut with_a_caller(3, 5);
    screen.press(&[Key::Space, Key::I, Key::Z]);
    assert!(!screen.shows("Help!"));
    screen.press(&[Key::I]);
    assert!(!screen.shows("Help!") && screen.actions() == "wait, drop 1 rock");
}

#[test]
fn what_is_said_as_the_game_begins_is_shown() {
    let mut project = world("@1");
    let greeting = vec![Event::Utter(Noise::new("Welcome!", "", 1))];
    project.object_mut("here", "1").states = vec![crate::scene::on(HookKind::MapEntered, greeting)];
    Screen::on(project).assert_shows("Welcome!");
}

#[test]
fn a_noise_that_the_player_sets_off_from_afar_shows_where_it_is() {
    let boom = format!("aimed=YES; {}", running("{type=utter; text=Boom;}"));
    let screen = &mut Screen::on(with_buttons(sunny(world("@....")), &[("1", &boom)]));
    screen.press(&[Key::Num1, Key::D, Key::D, Key::D, Key::Enter]);
    assert!((screen.rect("Boom").center().x - screen.tile((3, 0)).x).abs() < 1.0);
}
