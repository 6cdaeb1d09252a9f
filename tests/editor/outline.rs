//! Writing in the outline, by keys alone.

use egui::{Key, Modifiers};
use tilesaga_app::Command;
use tilesaga_project::{Condition, Conversation, Event, NodeId, Operation, Target, Trigger};

use crate::inn::{inn, inn_where, to};
use crate::window::{CTRL, SHIFT, Window};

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
    assert!(window.shows("Try: set met") && window.value("Events in place") == "dance");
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
    assert_eq!(window.value("Condition in place"), "");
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

#[test]
fn events_are_completed_retyped_and_removed() {
    let window = &mut at_row(4);
    window.run(Command::AddEvent);
    assert_eq!(window.value("Events in place"), "set quest = asked; ");
    window.rush("gi\tco\t2; set qu\tdo\t\n");
    let events = [
        Event::set_flag("quest", "asked"),
        Event::give_item("coin", 2),
        Event::set_flag("quest", "done"),
    ];
    assert!(window.node("3").events().eq(&events));
    window.run(Command::AddEvent);
    window.chord(CTRL, Key::A);
    window.press(Key::Backspace);
    assert!(window.node("3").triggers.is_empty());
}

#[test]
fn typing_events_leaves_alone_those_that_cannot_be_typed() {
    let guarded = Trigger {
        conditions: vec![Condition::flag("met", Operation::Equals, "true")],
        ..Trigger::always(vec![Event::give_item("coin", 1)])
    };
    let odd = Event::end_game("Dawn; and after");
    let window = &mut inn_where(|inn| {
        inn.nodes.get_mut(&NodeId::from("1")).unwrap().triggers =
            vec![guarded.clone(), Trigger::always(vec![odd.clone()])];
    });
    window.run(Command::SwitchView);
    window.run(Command::AddEvent);
    window.rush("set met\n");
    assert_eq!(
        window.node("1").triggers,
        [guarded, Trigger::always(vec![odd, Event::set_flag("met", "true")])]
    );
}

#[test]
fn a_speaker_is_completed_or_called_at_the_start_of_a_line() {
    let window = &mut at_row(6);
    window.run(Command::SetSpeaker);
    window.rush("ma\t\n\nmaid: Tea?\nBeware: dogs.");
    assert_eq!(window.node("4").speaker, "Maid");
    assert_eq!(window.node(&window.saying("Tea?")).speaker, "Maid");
    assert_eq!(window.node(&window.saying("Beware: dogs.")).speaker, "");
}

#[test]
fn a_long_line_is_shown_whole_after_the_cursor_has_left_it() {
    let window = &mut at_row(3);
    window.chord(SHIFT, Key::Enter);
    window.type_text(&"And so on. ".repeat(30));
    let name = format!("Row 3: {}", window.node("2").text);
    let height = window.rect(&name).height();
    window.press(Key::ArrowDown);
    assert!(
        name.contains(".\nAnd")
            && height > 60.0
            && (window.rect(&name).height() - height).abs() < 4.0
    );
}

#[test]
fn a_row_is_removed_with_the_lines_under_it_that_nothing_else_leads_to() {
    let cases: [(usize, &[&str]); 3] = [
        (1, &["You again."]),
        (2, &["Welcome, stranger.", "Goodbye.", "You again."]),
        (3, &["Welcome, stranger.", "A room, please.", "Sleep well.", "Goodbye.", "You again."]),
    ];
    for (row, left) in cases {
        let window = &mut at_row(row);
        window.in_one_step(|window| window.run(Command::RemoveRow));
        assert_eq!(rows(window), left);
    }
    let window = &mut at_row(6);
    answer(window, Command::JumpTo, "sleep");
    window.click("Row 2: A room, please.");
    window.run(Command::RemoveRow);
    assert_eq!(rows(window), ["Welcome, stranger.", "Goodbye.", "You again.", "Sleep well."]);
}

#[test]
fn a_jump_is_followed_to_the_line_that_it_leads_to() {
    let window = &mut at_row(6);
    answer(window, Command::JumpTo, "sleep");
    window.run(Command::FollowLink);
    assert_eq!(window.value("Current line"), "Sleep well.");
}

#[test]
fn an_overlap_is_found_previewed_and_fixed_without_the_mouse() {
    let window = &mut at_row(3);
    window.run(Command::NewEntryPoint);
    window.type_text("Rich, are we?");
    answer(window, Command::SetCondition, "not met and coin >= 3");
    assert!(window.shows("When the player has 3 coins, both 1 and 5 are open."));
    window.run(Command::NextFinding);
    assert_eq!(window.value("Current line"), "Welcome, stranger.");
    window.run(Command::PreviewWitness);
    window.chord(CTRL, Key::Num1);
    assert!(window.shows("Open at once: 1, 5.") && window.shows("The conversation is over."));
    window.run(Command::NextFinding);
    for fix in [Command::FixByOtherwise, Command::FixByConditions, Command::ToggleOtherwise] {
        window.run(fix);
        assert!(!window.findings().contains(&"entry-overlap"), "{fix:?}");
        assert_eq!(window.node("5").otherwise, fix != Command::FixByConditions);
        window.run(Command::Undo);
    }
}

#[test]
fn the_keyboard_goes_to_the_side_panel_and_back() {
    let window = &mut at_row(3);
    window.run(Command::PreviewFromStart);
    assert!(window.shows("Say: Goodbye."));
    window.run(Command::ToSidePanel);
    window.press(Key::Enter);
    (0..3).for_each(|_| window.press(Key::Tab));
    window.press(Key::Space);
    assert!(window.inn().entry_points.contains(&"2".into()));
    window.run(Command::ToSidePanel);
    window.type_text(" Go.");
    assert_eq!(window.node("2").text, "The room is upstairs. Go.");
}

#[test]
fn a_speaker_is_called_by_pasted_words_and_before_a_line_that_is_written() {
    let window = &mut at_row(6);
    window.press(Key::Home);
    window.rush("Maid: Oh. ");
    assert_eq!((&*window.node("4").speaker, &*window.node("4").text), ("Maid", "Oh. You again."));
    window.press(Key::Enter);
    window.harness.event(egui::Event::Paste("Maid: Tea?".into()));
    window.settle();
    assert_eq!(window.node(&window.saying("Tea?")).speaker, "Maid");
}

#[test]
fn shift_and_tab_at_the_outermost_level_add_a_response_there() {
    let window = &mut at_row(5);
    window.rush("⇤Wait.");
    let texts: Vec<_> = window.node("1").responses.iter().map(|(_, each)| &each.text).collect();
    assert_eq!(texts, ["A room, please.", "Goodbye.", "Wait."]);
}

#[test]
fn a_click_on_what_stands_beside_a_row_changes_it() {
    let window = &mut at_row(1);
    window.click("met and coin >= 3, in row 2");
    window.enter(" and trust > 1");
    let guard = window.typed(&window.node("1").responses[0].1.conditions);
    assert_eq!(guard, "met and coin >= 3 and trust > 1");
    window.click("set quest = asked, in row 4");
    window.enter("take coin");
    assert_eq!(window.node("3").events().count(), 2);
    window.click("Host, in row 6");
    window.enter("Cook");
    window.click("end, in row 6");
    window.enter("sleep");
    assert_eq!((&*window.node("4").speaker, &window.node("4").next), ("Cook", &to("3")));
    window.click("Sleep well. [3], in row 6");
    assert_eq!(window.value("Current line"), "Sleep well.");
}

#[test]
fn a_jump_finds_a_long_line_by_its_last_words() {
    let window = &mut at_row(3);
    window.type_text(" It is the third door on the left, past the stuffed pike.");
    window.press(Key::PageDown);
    answer(window, Command::JumpTo, "pike");
    assert_eq!(window.node("4").next, to("2"));
    window.press(Key::PageUp);
    assert_eq!(window.value("Current line"), "Welcome, stranger.");
}

#[test]
fn enter_in_a_field_of_the_inspector_begins_no_line() {
    let window = &mut at_row(3);
    window.fill("Speaker", "Cook");
    window.press(Key::Enter);
    assert_eq!((window.inn().nodes.len(), window.node("2").speaker.as_str()), (4, "Cook"));
}
