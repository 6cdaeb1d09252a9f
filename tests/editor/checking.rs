//! Findings while writing, and the entry-point panel.

use egui::Key;
use tilesaga_app::Command;
use tilesaga_project::{Condition, Node, NodeId, Operation, Test};

use crate::inn::{inn, inn_where};
use crate::window::Window;

/// Entry points 1 and 4 overlap when the player has 3 coins, and a third overlaps both.
fn overlapping(has_third: bool) -> Window {
    inn_where(|inn| {
        inn.nodes.get_mut(&NodeId::from("4")).unwrap().conditions =
            vec![Condition::item("coin", Operation::AtLeast, 3)];
        if has_third {
            inn.nodes.insert("5", Node::saying("Yes?"));
            inn.set_entry_point(&"5".into(), true);
        }
    })
}

fn overlaps(window: &Window) -> usize {
    window.findings().into_iter().filter(|code| *code == "entry-overlap").count()
}

#[test]
fn a_finding_shows_on_its_node_and_in_the_panel_as_it_is_typed() {
    let window = &mut Window::on(inn());
    assert_eq!(window.findings(), [""; 0]);
    window.select("4");
    window.fill("Open if", "met or coin >= 3");
    let message = window.editor().report().findings[0].message.clone();
    assert_eq!(message, "When the player has 3 coins, both 1 and 4 are open.");
    assert_eq!(window.names().iter().filter(|name| **name == message).count(), 2);
    assert!(
        window.shows("Node 1 has a finding: error") && window.shows("Node 4 has a finding: error")
    );
    window.type_text(" and met");
    assert!(!window.shows(&message) && !window.shows("has a finding"));
}

#[test]
fn a_click_on_a_finding_goes_to_its_node_from_another_tab() {
    let window = &mut inn_where(|inn| inn.nodes.insert("5", Node::saying("Anybody?")));
    window.click("conversation yard");
    window.click_on("No chain of links leads here");
    assert_eq!(window.value("Line"), "Anybody?");
    assert!(
        window.rect("Graph canvas").contains_rect(window.rect("Node 5 has a finding: warning"))
    );
    window.run(Command::SwitchView);
    window.press(Key::PageUp);
    window.click_on("No chain of links leads here");
    assert_eq!(window.value("Current line"), "Anybody?");
}

#[test]
fn the_panel_shows_the_pair_that_overlaps_and_the_values_that_open_none() {
    let window = &mut overlapping(false);
    window.click("Entry points (1)");
    assert!(window.shows("Overlap of 1 and 2") && window.shows("no entry point is open"));
    window.click("Overlap of 1 and 2");
    assert!(window.shows("Open at once: 1, 4. The first, 1, wins."));
    assert!(window.shows("Say: A room, please."));
}

#[test]
fn the_panel_reorders_entry_points() {
    let window = &mut Window::on(inn());
    window.click("Entry points");
    assert!(window.shows("No two can be open at once."));
    window.in_one_step(|window| window.click("Move entry point 2 up"));
    assert_eq!(window.inn().entry_points, ["4", "1"].map(NodeId::from));
}

#[test]
fn one_click_previews_a_witness() {
    let window = &mut overlapping(false);
    window.select("4");
    window.click("Preview this");
    assert!(window.shows("Open at once: 1, 4.") && window.shows("Welcome, stranger."));
}

#[test]
fn either_fix_removes_an_overlap_and_leaves_the_winner_alone() {
    for (button, otherwise, guard) in
        [("Mark otherwise", true, "coin >= 3"), ("Add a condition", false, "coin >= 3 and met")]
    {
        let window = &mut overlapping(false);
        let winner = window.node("1").clone();
        window.select("4");
        window.in_one_step(|window| window.click(button));
        let fixed = window.node("4");
        assert_eq!((fixed.otherwise, &*window.typed(&fixed.conditions)), (otherwise, guard));
        assert_eq!((overlaps(window), window.node("1")), (0, &winner));
    }
}

#[test]
fn one_click_fixes_all_overlaps_of_a_conversation() {
    for button in ["Fix all by otherwise", "Fix all by conditions"] {
        let window = &mut overlapping(true);
        window.click("Entry points (3)");
        window.in_one_step(|window| window.click(button));
        assert!(overlaps(window) == 0 && window.shows("No two can be open at once."));
    }
}

#[test]
fn an_overlap_shows_both_lines_and_leads_to_either() {
    let window = &mut overlapping(false);
    window.select("4");
    window.click("1: Welcome, stranger.");
    assert_eq!(window.value("Line"), "Welcome, stranger.");
}

#[test]
fn braces_around_what_is_no_flag_are_pointed_out_and_shown_as_written() {
    let window = &mut Window::on(inn());
    window.select("4");
    window.fill("Line", "{trust} and {trsut}");
    assert_eq!(window.findings(), ["undeclared-flag", "flag-never-set"]);
    assert!(window.shows("so {trsut} is shown as it is written. Did you mean trust?"));
    window.run(Command::Preview);
    assert!(window.shows("0 and {trsut}"));
}

#[test]
fn a_condition_on_an_item_that_is_given_only_later_says_how_to_mean_the_item() {
    let window = &mut Window::on(inn());
    window.select("4");
    window.fill("Open if", "met and pearl >= 2");
    window.select("2");
    window.run(Command::AddEvent);
    window.enter("give pearl");
    let findings = &window.editor().report().findings;
    assert!(findings.iter().any(|finding| finding.message.ends_with("write “item pearl”.")));
}

#[test]
fn the_panel_claims_nothing_about_a_condition_of_unknown_type() {
    let window = &mut inn_where(|inn| {
        inn.nodes.get_mut(&NodeId::from("4")).unwrap().conditions[0].test =
            Test::Unknown("moon".into());
    });
    window.click("Entry points");
    assert!(window.shows("from being checked in full") && !window.shows("No two can be open"));
}

#[test]
fn the_outline_marks_the_row_of_a_finding() {
    let window = &mut overlapping(false);
    window.run(Command::SwitchView);
    window.click("When the player has 3 coins, both 1 and 4 are open., in row 6");
    assert_eq!(window.value("Current line"), "You again.");
}
