use egui::Key;
use egui::PointerButton::{Primary, Secondary};
use tilesaga_project::{Access, ItemCount, ObjectState, Project};

use crate::scene::Building;
use crate::screen::{Screen, outfitted};

pub fn by_a_chest(pack: &str, contents: &[(&str, i64)]) -> Project {
    let mut project = outfitted("@1", pack);
    let chest = project.object_mut("here", "1");
    chest.states =
        vec![ObjectState { solid: true, access: Access::Chest, ..ObjectState::default() }];
    let stack = |&(item, count): &(&str, i64)| ItemCount {
        item: item.into(),
        count,
        ..ItemCount::default()
    };
    chest.contents = contents.iter().map(stack).collect();
    project
}

fn drag(screen: &mut Screen, row: &str, column: &str) {
    let (from, to) =
        (screen.rect(row).center(), screen.rect(column).center() + egui::vec2(20.0, 150.0));
    screen.drag_with(Primary, &[from, from.lerp(to, 0.5), to]);
}

#[test]
fn keys_move_things_among_chest_pack_and_body() {
    let screen = &mut Screen::on(by_a_chest("", &[("bread", 3), ("helmet", 1), ("rock", 2)]));
    screen.press(&[Key::D, Key::Z, Key::ArrowDown, Key::R]);
    for shown in
        ["Head: helmet", "Pack: bread", "Chest: bread × 2", "Armour 2", "Weight 3/50", "Space 1/20"]
    {
        screen.assert_shows(shown);
    }
    screen.press(&[
        Key::Enter,
        Key::ArrowLeft,
        Key::U,
        Key::Z,
        Key::ArrowLeft,
        Key::S,
        Key::S,
        Key::Enter,
        Key::G,
    ]);
    assert_eq!(
        screen.actions(),
        "e, take 1 bread, wear helmet, take 2 rock, use bread, drop 1 rock, takeOff head, pickUp, close"
    );
    assert!(!screen.shows("Worn"), "an emptied chest shuts");
}

#[test]
fn dragging_moves_things_among_chest_pack_and_body() {
    let screen = &mut Screen::on(by_a_chest("4 rock", &[("helmet", 1)]));
    screen.click("Talk, use or open");
    drag(screen, "Chest: helmet", "Worn");
    drag(screen, "Pack: rock × 4", "Chest");
    drag(screen, "Head: helmet", "Pack");
    drag(screen, "Pack: helmet", "Pack");
    drag(screen, "Chest: rock × 4", "Pack");
    screen.drag_with(Secondary, &[screen.rect("Pack: helmet").center()]);
    screen.click("Close");
    assert_eq!(
        screen.actions(),
        "interact, wear helmet, drop 4 rock, takeOff head, take 4 rock, drop 1 helmet, close"
    );
}

#[test]
fn without_a_chest_the_third_column_is_the_floor() {
    let screen = &mut Screen::on(outfitted("@.", "1 bread, 2 rock"));
    screen.click("Open the pack");
    screen.click("Pack: rock × 2");
    screen.click("Drop one");
    screen.assert_shows("Floor: rock");
    screen.click("Pack: bread");
    screen.click("Use");
    screen.press(&[Key::I, Key::G]);
    assert_eq!(screen.actions(), "drop 1 rock, use bread, pickUp");
}

#[test]
fn what_cannot_be_moved_says_why() {
    let screen = &mut Screen::on(by_a_chest("1 seal", &[("anvil", 1)]));
    screen.press(&[Key::E, Key::Enter]);
    screen.assert_shows("There is no room for that.");
    drag(screen, "Pack: seal", "Chest");
    screen.assert_shows("That is too important to part with.");
    drag(screen, "Pack: seal", "Worn");
    screen.assert_shows("That cannot be worn.");
}

#[test]
fn a_corpse_opens_beside_the_pack() {
    let mut project = outfitted("@Z", "");
    project.object_mut("here", "Z").contents =
        vec![ItemCount { item: "rock".into(), ..ItemCount::default() }];
    let screen = &mut Screen::on(project);
    screen.press(&[Key::D, Key::D, Key::E]);
    screen.assert_shows("On the dead zombie: rock");
}
