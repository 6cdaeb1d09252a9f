//! Templates and their instances.

use egui::Key;
use tilesaga_app::Command;
use tilesaga_project::{Action, Point};

use crate::objects::{field, game, goes_there_and_back, object, place};
use crate::story_objects::heard;
use crate::window::Window;

/// Two signs of one template, above and below the start. The lower says “Keep out”.
fn signs() -> Window {
    let mut window = field();
    place(&mut window, "Sign", (1, 1));
    window.click("Make a template");
    window.click("Place template: sign");
    window.stroke(&[(1, 3)]);
    window.press(Key::Escape);
    window.fill("Text", "Keep out");
    window
}

fn texts(window: &Window) -> Vec<String> {
    let game = &mut game(window);
    let read = |y| heard(&game.act(&Action::InteractAt(Point::new(1, y))).unwrap());
    [1, 3].map(read).concat()
}

#[test]
fn an_instance_overrides_a_field_until_it_is_reset() {
    let window = &mut signs();
    assert_eq!(texts(window), ["Welcome!", "Keep out"]);
    window.pick("Sprite", "brazier");
    window.click("Reset Text");
    assert_eq!(texts(window), ["Welcome!", "Welcome!"]);
    assert_eq!(object(window, "field", "sign2").overrides.len(), 1);
    window.click("Reset");
    assert!(object(window, "field", "sign2").overrides.is_empty());
}

#[test]
fn rewording_a_template_keeps_what_its_instances_say_instead() {
    let window = &mut signs();
    window.click("Edit the template");
    window.fill("Text", "Good day to you");
    assert_eq!(texts(window), ["Good day to you", "Keep out"]);
    assert_eq!(window.findings(), [""; 0]);
}

#[test]
fn a_detached_instance_outlives_its_template() {
    let window = &mut signs();
    window.click("Detach");
    window.run(Command::ShowTemplates);
    assert!(window.shows("Used in 1 place"));
    window.click("Delete");
    assert!(window.shows("It is still used here."));
    window.click("Delete");
    let read = game(window).act(&Action::InteractAt(Point::new(1, 3))).unwrap();
    assert_eq!(heard(&read), ["Keep out"]);
    assert_eq!(window.findings(), ["unknown-name"]);
}

#[test]
fn a_link_made_of_an_instance_still_leads_there_and_back() {
    let window = &mut field();
    place(window, "Two-way link", (9, 2));
    window.click("map other");
    window.stroke(&[(0, 3)]);
    window.run(Command::ShowWorld);
    let lie = |window: &Window| window.rect("Picture of other");
    let before = lie(window);
    window.click("map field");
    window.stroke(&[(9, 2)]);
    window.click("Make a template");
    window.run(Command::ShowWorld);
    assert_eq!(lie(window), before);
    goes_there_and_back(window);
}

#[test]
fn a_trail_of_instances_is_one_undo_step() {
    let window = &mut signs();
    let before = window.project().clone();
    window.click("Place template: sign");
    window.stroke(&[(3, 0), (8, 0), (3, 0)]);
    assert_eq!(window.project().maps.get("field").unwrap().objects.len(), 9);
    window.run(Command::Undo);
    assert!(*window.project() == before);
}
