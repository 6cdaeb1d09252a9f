use egui::PointerButton::{Primary, Secondary};
use egui::{Key, Modifiers};
use tilesaga_project::Kind;

use crate::scene::{Playing, define, world};
use crate::screen::{FRAME, Screen, outfitted, running, sunny, with_buttons};

const RANGE: &str = "
    .......T
    @...Z...
    ........";

#[test]
fn keys_attack_any_way_and_block() {
    let screen = &mut Screen::on(world("... .@. ..."));
    screen.harness.key_press_modifiers(Modifiers::SHIFT, Key::ArrowLeft);
    screen.press(&[Key::X, Key::PageUp, Key::X, Key::B]);
    assert_eq!(screen.actions(), "attack w, attack ne, block");
    screen.assert_shows("blocking");
}

#[test]
fn aiming_starts_on_the_nearest_hostile_and_can_move_on() {
    let screen = &mut Screen::on(outfitted(RANGE, "1 bow, 3 arrow"));
    screen.press(&[Key::F]);
    screen.assert_shows("(3 left)");
    screen.press(&[Key::F, Key::F, Key::N, Key::Enter, Key::F, Key::Escape]);
    screen.press(&[Key::F, Key::N, Key::S, Key::S, Key::A, Key::Enter]);
    assert_eq!(screen.actions(), "shoot 4,1, shoot 6,0, shoot 5,2");
    screen.press(&[Key::F]);
    screen.assert_shows("You have nothing left to shoot.");
}

#[test]
fn the_mouse_alone_shoots_throws_attacks_blocks_and_waits() {
    let screen =
        &mut Screen::on(sunny(outfitted("...... @..... ......", "1 bow, 3 arrow, 1 rock")));
    screen.click_tile(Secondary, (4, 0));
    screen.click_tile(Secondary, (1, 2));
    screen.click_tile(Secondary, (0, 1));
    screen.click_tile(Primary, (0, 1));
    screen.click("Shoot");
    screen.click_tile(Primary, (3, 2));
    screen.click("Throw");
    screen.click("Pack: rock");
    screen.click_tile(Primary, (2, 1));
    screen.click("Attack");
    screen.click("Cancel");
    screen.click("Block");
    screen.click_tile(Primary, (2, 1));
    screen.wait(0.6);
    assert_eq!(
        screen.actions(),
        "shoot 4,0, attack se, block, wait, shoot 3,2, throw 2,1 rock, block, e, e, interact 2,1"
    );
    assert_eq!(screen.game().story().count("rock"), 1);
}

#[test]
fn throwing_offers_what_hurts_most() {
    let screen = &mut Screen::on(outfitted(RANGE, "3 arrow, 1 rock, 1 seal"));
    screen.press(&[Key::T, Key::Enter, Key::Enter]);
    assert_eq!(screen.actions(), "throw 4,1 rock");
}

#[test]
fn a_click_on_a_hostile_walks_up_and_strikes_once_and_the_log_tells() {
    let screen = &mut Screen::on(world("@...T"));
    screen.click_tile(Primary, (4, 0));
    screen.wait(2.0);
    screen.assert_shows("You hit the tortoise for 4.");
    assert_eq!(screen.game().find("tortoise").unwrap().health, 6);
}

#[test]
fn a_hare_is_seen_along_its_path_within_a_fifth_of_a_second() {
    let screen = &mut Screen::on(world("@......H"));
    screen.harness.key_press(Key::Space);
    let places = [(); 10].map(|()| {
        screen.wait(FRAME);
        screen.dots().iter().map(|dot| dot.x).fold(0.0, f32::max)
    });
    assert!(places.windows(2).all(|pair| (0.0..0.7).contains(&(pair[0] - pair[1]))), "{places:?}");
    assert!(places[0] > 6.5 && places[9].floor() as i32 == screen.game().position("hare").0);
}

#[test]
fn a_projects_buttons_answer_to_keys_and_clicks_while_their_conditions_hold() {
    let count = running("{type=addToFlag; flagName=robots; amount=1;}");
    let few =
        "conditions=({type=flag; params={flagName=robots; operation=lessThan; flagValue=2;};});";
    let deploy = format!("label=\"Deploy ({{robots}})\"; {few} {count}");
    let mut project =
        with_buttons(sunny(world("@....")), &[("1", &deploy), ("Q", "label=Rally; aimed=YES;")]);
    define(&mut project, Kind::Flag, "{robots={type=int;};}");
    let screen = &mut Screen::on(project);
    screen.press(&[Key::Num1]);
    screen.click("Deploy (1)");
    screen.click("Deploy (2)");
    screen.assert_shows("That cannot be done now.");
    screen.press(&[Key::Q, Key::W, Key::D, Key::Q]);
    screen.click("Rally");
    screen.click_tile(Primary, (3, 0));
    assert_eq!(screen.actions(), "press button1, press button1, aim 1,0 buttonQ, aim 3,0 buttonQ");
}
