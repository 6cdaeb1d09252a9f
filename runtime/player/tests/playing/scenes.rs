use egui::{Key, pos2};
use tilesaga_player::{Host, Player};
use tilesaga_project::{Clock, HookKind, Kind, ObjectState, Project};
use tilesaga_scene::Art;
use tilesaga_sim::{Game, Memory, Rehearsal, Rules};

use crate::scene::{Building, cast, define, events, map, on, world};
use crate::screen::{Screen, conversing, picture, running, sunny, with_buttons};

const TALK: &str = "{type=startConversation; conversation=talk;}";

fn walk(name: &str, to: &str, more: &str) -> String {
    format!(
        "{{type=walk; whom={{who=named; name=\"{name}\";}}; to={{map=here; place=\"{to}\";}}; milliseconds=200; {more}}}"
    )
}

/// The key 1 runs some events. On the places 1 and 2 stand extras.
fn staged(drawing: &str, events: &str) -> Project {
    let fields = format!("time=0; {}", running(events));
    let mut project = with_buttons(sunny(world(drawing)), &[("1", &fields)]);
    define(&mut project, Kind::Creature, "{extra={faction=people;};}");
    for place in ["1", "2"].into_iter().filter(|place| drawing.contains(place)) {
        cast(&mut project, place, "extra");
    }
    project
}

fn begun(project: Project) -> Screen {
    let mut screen = Screen::on(project);
    screen.wait(0.4);
    screen.press(&[Key::Num1]);
    screen
}

/// How far along a row its only creature is drawn, in tiles.
fn along(screen: &Screen, row: u8) -> f32 {
    screen.dots().iter().find(|dot| dot.y as u8 == row).unwrap().x - 0.5
}

#[test]
fn walks_take_turns_unless_together_and_the_player_waits_for_them() {
    for (more, second) in [("", 0.0), ("together=YES;", 2.0)] {
        let events = format!("{}, {}", walk("1", "3", more), walk("2", "4", ""));
        let screen = &mut begun(staged("1...3 2...4 @....", &events));
        screen.wait(0.3);
        screen.press(&[Key::D]);
        assert!((along(screen, 0) - 2.0).abs() < 0.4 && (along(screen, 1) - second).abs() < 0.4);
        screen.wait(1.5);
        assert_eq!([along(screen, 0), along(screen, 1)], [4.0, 4.0]);
        screen.press(&[Key::D]);
        assert_eq!(screen.actions(), "press button1, e");
    }
}

#[test]
fn someone_who_walks_far_off_screen_is_seen_to_set_out() {
    let road = format!("1{}3 @{}", ".".repeat(80), ".".repeat(81));
    let screen = &mut begun(staged(&road, &walk("1", "3", "")));
    screen.wait(0.35);
    assert!((along(screen, 0) - 2.0).abs() < 0.4);
}

fn with_a_crate(mut project: Project) -> Project {
    project.images.insert("crate.png", picture(16, 16));
    define(
        &mut project,
        Kind::Sprite,
        "{crate={image=crate.png; frameWidth=16; frameHeight=16;};}",
    );
    let object = project.object_mut("here", "5");
    object.pushable = true;
    object.states =
        vec![ObjectState { solid: true, sprite: Some("crate".into()), ..ObjectState::default() }];
    project
}

#[test]
fn a_crate_glides_when_it_is_pushed_and_when_it_is_told_to_walk() {
    let screen = &mut Screen::on(with_a_crate(staged("@5....3", &walk("5", "3", ""))));
    let crate_at = |screen: &Screen| {
        let camera = screen.harness.state().camera().unwrap();
        camera.to_tiles(screen.picture("crate.png").unwrap().min).x
    };
    screen.press(&[Key::D]);
    assert!((1.1..1.9).contains(&crate_at(screen)));
    screen.wait(0.3);
    screen.press(&[Key::Num1]);
    screen.wait(0.35);
    assert!((3.5..4.5).contains(&crate_at(screen)));
}

/// A line with a walk and a gift after it, another line, and a choice.
fn play() -> Project {
    let gift = running(&format!("{}, {{type=giveItem; itemName=ring;}}", walk("1", "3", "")));
    let dark = running("{type=fade; way=out; colour=255;}, {type=pause;}");
    let nodes = format!(
        "a={{text=Wait; {gift} nextDialog=b;}}; b={{text=Here; nextDialog=c;}};
         c={{text=Well; {dark} responses={{1={{text=Thanks;}};}};}};"
    );
    let mut project = conversing(staged("1...3 @....", TALK), &nodes);
    define(&mut project, Kind::Item, "{ring={};}");
    project
}

#[test]
fn a_line_is_read_before_its_beats_and_what_follows_them_waits() {
    let screen = &mut begun(play());
    screen.wait(2.0);
    assert!(screen.shows("Wait") && along(screen, 0) == 0.0);
    screen.press(&[Key::Enter]);
    screen.wait(0.3);
    assert!(!screen.shows("Wait") && !screen.shows("Gained") && along(screen, 0) > 1.0);
    screen.wait(1.0);
    assert!(screen.shows("Here") && screen.shows("Gained: ring"));
    screen.press(&[Key::Enter]);
    screen.wait(0.3);
    assert!(screen.shows("Well") && !screen.shows("Thanks"));
    screen.press(&[Key::Enter]);
    screen.wait(2.0);
    assert!(screen.shows("Well") && screen.shows("Thanks"));
    assert_eq!(screen.veil([0, 0, 255]), 255, "the fade lasts across lines");
    screen.press(&[Key::Num1]);
    screen.wait(0.2);
    assert!((1..255).contains(&screen.veil([0, 0, 255])));
    screen.wait(0.5);
    assert!(screen.veil([0, 0, 255]) == 0 && screen.shows("Level 1"));
}

#[test]
fn skipping_stops_at_the_choice_and_leaves_the_same_state_and_recording() {
    for clock in [Clock::default(), Clock::RealTime] {
        let at_the_choice = |go: &dyn Fn(&mut Screen)| {
            let mut project = play();
            project.settings_mut().clock = clock;
            let mut screen = begun(project);
            go(&mut screen);
            screen.assert_shows("Thanks");
            assert!(along(&screen, 0) == 4.0 && screen.veil([0, 0, 255]) == 255);
            (screen.game().save(), screen.actions())
        };
        let watched = at_the_choice(&|screen| {
            for _ in 0..3 {
                screen.wait(0.3);
                screen.press(&[Key::Enter]);
                screen.wait(1.5);
            }
        });
        assert!(watched == at_the_choice(&|screen| screen.press(&[Key::Backspace; 2])));
        let clicked_in_mid_walk = at_the_choice(&|screen| {
            screen.wait(0.3);
            screen.press(&[Key::Enter]);
            screen.click("Skip");
        });
        assert!(watched == clicked_in_mid_walk);
    }
}

#[test]
fn the_real_time_clock_waits_for_a_scene() {
    let mut project = staged("@.", "{type=pause; milliseconds=1000;}");
    project.settings_mut().clock = Clock::RealTime;
    let screen = &mut begun(project);
    let began = screen.game().now();
    screen.wait(0.8);
    assert_eq!(screen.game().now(), began);
    screen.wait(0.4);
    assert!((50..200).contains(&(screen.game().now() - began)));
}

#[test]
fn the_camera_goes_through_the_fog_shakes_and_comes_back() {
    let shot = "{type=moveCamera; to={map=here; place=1;}; milliseconds=200;}, {type=pause;}, {type=shake;}";
    let mut project = staged(&format!("@#{0}1{0}", ".".repeat(50)), shot);
    project.maps.get_mut("here").unwrap().fog = true;
    let screen = &mut begun(project);
    screen.wait(0.7);
    let steady = screen.tile((52, 0));
    assert!((steady.x - 576.0).abs() < 10.0 && screen.dots() == [pos2(52.5, 0.5)]);
    screen.wait(0.2);
    assert!(screen.tile((52, 0)).y != steady.y);
    screen.wait(1.6);
    assert!(screen.tile((0, 0)).x > 0.0 && screen.dots() == [pos2(0.5, 0.5)]);
    assert!(screen.rest().as_secs() > 1);
}

#[test]
fn a_teleport_and_the_end_wait_for_the_fade_and_the_picture() {
    let events = "{type=fade; way=out;}, {type=teleport; map=there; place=3;},
        {type=showPicture; image=dawn.png;}, {type=pause;}, {type=endGame; ending=Dawn;}";
    let mut project = staged("@...", events);
    project.maps.insert("there", map("...3"));
    project.images.insert("dawn.png", picture(64, 40));
    let screen = &mut begun(project);
    screen.wait(0.4);
    assert!(along(screen, 0) == 0.0 && screen.picture("dawn.png").is_none());
    screen.wait(0.7);
    assert!(along(screen, 0) == 3.0 && screen.picture("dawn.png").is_some());
    assert!(!screen.shows("The End"));
    screen.wait(0.6);
    screen.assert_shows("The End");
}

#[test]
fn an_opening_scene_waits_behind_the_title() {
    let mut project = staged("1...3 @...4", "");
    project.object_mut("here", "4").states =
        vec![on(HookKind::NewGame, events(&walk("1", "3", "")))];
    let screen = &mut Screen::hosted(project, Host { has_title: true, ..Host::default() });
    screen.wait(2.0);
    screen.press(&[Key::Enter]);
    screen.wait(0.35);
    assert!((along(screen, 0) - 2.0).abs() < 0.4 && !screen.shows("H for help"));
    screen.wait(0.6);
    screen.assert_shows("H for help");
}

#[test]
fn without_saving_anywhere_only_an_offer_saves_even_in_a_skipped_scene() {
    let folder = tempfile::tempdir().unwrap();
    let mut project = staged("@.", "{type=pause; milliseconds=9000;}, {type=offerSave;}");
    project.settings_mut().save_anywhere = false;
    let host = Host { folder: Some(folder.path().into()), ..Host::default() };
    let screen = &mut Screen::hosted(project, host);
    screen.press(&[Key::Escape]);
    assert!(screen.shows("Resume") && !screen.shows("Save"));
    screen.press(&[Key::Escape, Key::Num1]);
    assert!(!screen.shows("Slot 2"));
    screen.press(&[Key::Backspace]);
    screen.click("Slot 2");
    screen.assert_shows("Saved in slot 2");
    screen.press(&[Key::D]);
    assert_eq!(screen.hero(), (1, 0));
}

#[test]
fn a_rehearsal_plays_its_conversation_and_is_neither_saved_nor_recorded() {
    let project = play();
    let (map, conversation) = (&"here".into(), &"talk".into());
    let rehearsal = Rehearsal {
        map,
        at: Default::default(),
        memory: Memory::default(),
        conversation,
        node: None,
    };
    let game = Game::rehearsal(Rules::new(project.clone()), rehearsal).unwrap();
    let screen = &mut Screen::showing(Player::rehearse(game, Art::of(&project)));
    screen.assert_shows("Wait");
    screen.press(&[Key::Backspace, Key::Num1, Key::Escape]);
    assert!(screen.shows("Resume") && !screen.shows("Save"));
    assert!(screen.harness.state().recording().is_none() && !screen.harness.state().is_in_scene());
}
