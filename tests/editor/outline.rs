//! Writing in the outline, by keys alone.

use egui::{Key, Modifiers};
use tilesaga_app::Command;
use tilesaga_project::{Conversation, Event, Target};

use crate::inn::{inn, inn_where, to};
use crate::window::{SHIFT, Window};

/// The rows of the inn are node 1, its first response, 2, 3, its second response and 4.
fn at_row(row: usize) -> Window {
    let mut window = Window::on(inn());
    window.run(Command::SwitchView);
    (1..row).for_each(|_| window.press(Key::ArrowDown));
    window
}

fn rows(window: &Window) -> Vec<String> {
    let text = |name: String| Some(name.strip_prefix("Row ")?.split_once(": ")?.1.into());
    window.names().into_iter().filter_map(text).collect()
}

fn answer(window: &mut Window, command: Command, text: &str) {
    window.run(command);
    window.enter(text);
}

#[test]
fn a_whole_branching_scene_is_written_without_the_mouse() {
    let window = &mut inn_where(|inn| *inn = Conversation::default());
    window.run(Command::SwitchView);
    window.run(Command::NewEntryPoint);
    window.type_text("Halt.");
    answer(window, Command::SetCondition, "not met");
    answer(window, Command::AddEvent, "set met");
    window.press(Key::Enter);
    window.type_text("Who goes there?");
    answer(window, Command::SetSpeaker, "Captain");
    window.press(Key::Tab);
    window.enter("A friend.");
    window.type_text("Prove it.");
    window.chord(SHIFT, Key::Tab);
    window.type_text("Take this.");
    answer(window, Command::SetCondition, "coin >= 3");
    answer(window, Command::AddEvent, "take coin 3");
    window.press(Key::Enter);
    window.type_text("Hm.");
    answer(window, Command::AddBranch, "trust > 2");
    window.press(Key::Enter);
    window.type_text("Pass.");
    window.run(Command::NewEntryPoint);
    window.type_text("You again.");
    answer(window, Command::SetCondition, "met");
    answer(window, Command::JumpTo, "who goes");

    let [halt, who, prove, hm, pass, again] =
        ["Halt.", "Who goes there?", "Prove it.", "Hm.", "Pass.", "You again."]
            .map(|text| window.saying(text));
    assert_eq!(window.inn().nodes.len(), 6);
    assert_eq!(
        window.inn().entry_points,
        [halt.as_str().into(), again.as_str().into()] as [tilesaga_project::NodeId; 2]
    );
    assert_eq!([&window.node(&halt).next, &window.node(&again).next], [&to(&who); 2]);
    assert_eq!(window.node(&halt).events().collect::<Vec<_>>(), [&Event::set_flag("met", "true")]);
    let question = window.node(&who);
    let responses: Vec<_> = question
        .responses
        .iter()
        .map(|(_, each)| (&*each.text, window.typed(&each.conditions), each.outcome.next.clone()))
        .collect();
    assert_eq!(
        responses,
        [("A friend.", String::new(), to(&prove)), ("Take this.", "coin >= 3".into(), to(&hm))]
    );
    assert!(matches!(question.events().next(), Some(Event::TakeItem(taken)) if taken.count == 3));
    assert_eq!(question.speaker, "Captain");
    let branch = &window.node(&hm).branches[0];
    assert_eq!((window.typed(&branch.conditions), &branch.next), ("trust > 2".into(), &to(&pass)));
    assert!(!window.findings().contains(&"entry-overlap"));
}

#[test]
fn backspace_in_an_empty_row_takes_back_enter_and_tab() {
    for (row, key) in (1..=6).flat_map(|row| [(row, Key::Enter), (row, Key::Tab)]) {
        let window = &mut at_row(row);
        let before = rows(window);
        window.press(key);
        assert_eq!(rows(window).len(), before.len() + 1);
        window.press(Key::Backspace);
        assert_eq!(rows(window), before, "{key:?} in row {row}");
        assert!(!window.findings().contains(&"unreachable-node"));
    }
}

#[test]
fn no_key_is_lost_when_each_frame_brings_one() {
    let window = &mut at_row(6);
    window.rush("\tA\n⇤B\t\nC");
    window.run(Command::SetSpeaker);
    window.rush("Cook\n⇤D");
    window.run(Command::JumpTo);
    window.rush("sleep\n\tE");
    window.run(Command::SetCondition);
    window.rush("qu\t\tdo\t\n!");
    assert_eq!(rows(window)[6..], ["A", "", "B", "", "C", "D", "E!"]);
    assert_eq!(window.typed(&window.node("4").responses[4].1.conditions), "quest == done");
}

#[test]
fn a_line_under_else_comes_after_the_branches() {
    let window = &mut at_row(6);
    answer(window, Command::AddBranch, "trust > 2");
    window.press(Key::ArrowDown);
    window.rush("\nNot today.");
    let node = window.node("4");
    assert_eq!((node.branches.len(), &node.next), (1, &to(&window.saying("Not today."))));
}

#[test]
fn the_current_row_grows_to_show_all_of_a_long_line() {
    let window = &mut at_row(3);
    window.type_text(&" And so on.".repeat(30));
    let field = window.rect("Current line");
    assert!(field.height() > 40.0 && field.bottom() <= window.rect("Row 4: Sleep well.").top());
}

#[test]
fn alt_and_an_arrow_reorder_responses_and_entry_points() {
    let window = &mut at_row(2);
    window.chord(Modifiers::ALT, Key::ArrowDown);
    window.type_text(" Now.");
    assert_eq!(rows(window)[1..3], ["Goodbye.", "A room, please. Now."]);
    (0..3).for_each(|_| window.press(Key::ArrowDown));
    window.chord(Modifiers::ALT, Key::ArrowUp);
    assert_eq!(rows(window)[0], "You again.");
}

#[test]
fn a_jump_can_end_the_conversation_and_escape_leaves_the_list() {
    let window = &mut at_row(5);
    window.run(Command::JumpTo);
    window.press(Key::Escape);
    window.type_text(" Really.");
    answer(window, Command::JumpTo, "end the");
    let response = &window.node("1").responses[1].1;
    assert_eq!((&*response.text, &response.outcome.next), ("Goodbye. Really.", &Some(Target::End)));
}

#[test]
fn an_event_that_makes_no_sense_stays_to_be_mended() {
    let window = &mut at_row(3);
    answer(window, Command::AddEvent, "dance");
    assert!(window.shows("Try: set met") && window.value("Event") == "dance");
    window.press(Key::Escape);
    assert!(window.node("2").triggers.is_empty() && window.shows("Current line"));
}

#[test]
fn enter_does_not_leave_a_condition_that_makes_no_sense() {
    let window = &mut at_row(5);
    answer(window, Command::SetCondition, "trust >");
    assert!(window.shows("A value is missing."));
    window.enter(" 2");
    assert_eq!(window.typed(&window.node("1").responses[1].1.conditions), "trust > 2");
    assert!(window.shows("Current response"));
}

#[test]
fn a_condition_that_was_given_up_does_not_come_back_in_another_row() {
    let window = &mut at_row(5);
    window.run(Command::SetCondition);
    window.type_text("(");
    window.press(Key::Escape);
    window.press(Key::Tab);
    window.run(Command::SetCondition);
    assert_eq!(window.value("Condition of the row"), "");
}

#[test]
fn tab_in_a_condition_never_takes_the_keyboard_out_of_the_outline() {
    let window = &mut at_row(5);
    window.run(Command::SetCondition);
    window.type_text("trust > 2");
    window.press(Key::Tab);
    window.enter(" and met");
    assert_eq!(window.typed(&window.node("1").responses[1].1.conditions), "trust > 2 and met");
}

#[test]
fn the_two_views_keep_to_the_same_node() {
    let window = &mut Window::on(inn());
    window.select("3");
    window.run(Command::SwitchView);
    assert_eq!(window.value("Current line"), "Sleep well.");
    window.click("Row 6: You again.");
    window.press(Key::Enter);
    window.type_text("Well?");
    window.run(Command::SwitchView);
    let new = window.rect(&format!("Node {}", window.saying("Well?")));
    assert_eq!(window.value("Line"), "Well?");
    assert!((1..=4).all(|id| !window.rect(&format!("Node {id}")).intersects(new)));
}
