//! The flags table, renaming, search and word counts.

use egui::Key;
use tilesaga_app::Command;
use tilesaga_project::{Event, FlagKind};

use crate::inn::inn;
use crate::window::Window;

fn showing(command: Command) -> Window {
    let mut window = Window::on(inn());
    window.run(command);
    window
}

fn rename(window: &mut Window, button: &str, name: &str) {
    window.in_one_step(|window| {
        window.click(button);
        window.enter(name);
    });
}

#[test]
fn the_flags_table_leads_to_where_a_flag_is_read_and_set() {
    let window = &mut showing(Command::ShowFlags);
    let uses = window.editor().report().flag_uses["met"].clone();
    assert_eq!((uses.read.len(), uses.set.len()), (2, 1));
    assert!(window.rect(&uses.set[0].to_string()).top() > window.rect("Set in").top());
    window.click(&uses.read[1].to_string());
    assert_eq!(window.value("Line"), "You again.");
}

#[test]
fn a_flag_is_declared_with_the_type_that_its_uses_give_it() {
    for button in ["Declare", "Declare all"] {
        let window = &mut Window::on(inn());
        window.select("4");
        window.fill("Open if", "met and debt > 5");
        window.run(Command::ShowFlags);
        assert!(window.shows("not declared"));
        window.in_one_step(|window| window.click(button));
        assert_eq!(window.project().flags.get("debt").unwrap().kind, FlagKind::Int);
    }
}

#[test]
fn a_flag_is_renamed_everywhere_in_one_step() {
    let window = &mut showing(Command::ShowFlags);
    rename(window, "Rename", "known");
    assert_eq!(window.typed(&window.node("1").conditions), "not known");
    assert_eq!(window.node("1").events().next(), Some(&Event::set_flag("known", "true")));
    assert_eq!(window.findings(), [""; 0]);
}

#[test]
fn a_value_of_a_choice_is_renamed_everywhere_in_one_step() {
    let window = &mut showing(Command::ShowFlags);
    window.click("quest");
    rename(window, "Rename value asked", "begun");
    assert_eq!(window.node("3").events().next(), Some(&Event::set_flag("quest", "begun")));
    assert_eq!(window.project().flags.get("quest").unwrap().values[1].name, "begun");
}

#[test]
fn a_speaker_is_renamed_from_the_word_counts_in_one_step() {
    let window = &mut showing(Command::ShowWords);
    rename(window, "Rename Maid", "Cook");
    rename(window, "Rename Host", "Tom");
    assert_eq!((&*window.node("3").speaker, &*window.inn().entity), ("Cook", "Tom"));
}

#[test]
fn words_are_counted_by_speaker_for_all_conversations_or_one() {
    let window = &mut showing(Command::ShowWords);
    assert!(window.shows("21 words in 8 lines"));
    assert_eq!(window.rect("8").center().y, window.rect("Host").center().y);
    window.pick("Conversation", "yard");
    assert!(window.shows("7 words in 2 lines") && !window.shows("Host"));
}

#[test]
fn search_finds_text_in_every_conversation_and_goes_there() {
    let window = &mut showing(Command::Find);
    window.type_text("Room");
    assert!(window.shows("4 found"));
    window.click("Whole words");
    assert!(window.shows("3 found"));
    window.click("Match case");
    assert!(window.shows("0 found"));
    window.click("Match case");
    window.click_on("No room for mushrooms.");
    assert_eq!(window.value("Line"), "No room for mushrooms.");
}

#[test]
fn one_result_or_all_are_replaced_in_one_step() {
    let window = &mut showing(Command::Find);
    window.type_text("room");
    window.click("Whole words");
    window.fill("Replace with", "bed");
    window.in_one_step(|window| window.click("Replace in result 1"));
    assert_eq!(window.node("1").responses[0].1.text, "A bed, please.");
    assert!(window.shows("2 found"));
    window.in_one_step(|window| window.click("Replace all"));
    window.run(Command::Find);
    window.type_text("bed");
    window.press(Key::Enter);
    assert!(window.shows("3 found") && window.shows("No bed for mushrooms."));
}
