//! Playing a conversation beside its graph.

use egui::Key;
use tilesaga_app::Command;
use tilesaga_project::{Condition, Event, Node, NodeId, Operation, Trigger};

use crate::inn::{inn, inn_where, to};
use crate::window::Window;

fn with_coins(mut window: Window) -> Window {
    window.run(Command::Preview);
    window.fill("coin", "3");
    window.press(Key::Enter);
    window
}

#[test]
fn a_preview_begins_at_the_selected_node_or_else_at_the_entry_points() {
    let window = &mut Window::on(inn());
    window.select("2");
    window.run(Command::Preview);
    assert!(window.shows("Sleep well.") && !window.shows("Welcome, stranger."));
    window.click("From the entry points");
    assert!(!window.shows("Sleep well.") && window.shows("Welcome, stranger."));
}

#[test]
fn a_hidden_response_shows_the_clause_that_hides_it_until_that_holds() {
    let mut window = Window::on(inn());
    window.run(Command::Preview);
    assert!(window.shows("“A room, please.” is hidden: it needs coin >= 3"));
    let window = with_coins(window);
    assert!(window.shows("Say: A room, please.") && !window.shows("is hidden"));
}

#[test]
fn changing_a_flag_opens_another_entry_point_and_leaves_the_project_alone() {
    let window = &mut Window::on(inn());
    window.run(Command::Preview);
    window.pick("met", "true");
    assert!(window.shows("You again.") && !window.shows("Welcome, stranger."));
    assert_eq!(window.editor().document().undo_label(), None);
}

#[test]
fn the_same_choices_replay_after_an_edit() {
    let window = &mut with_coins(Window::on(inn()));
    window.click("Say: A room, please.");
    window.click("The room is upstairs.");
    window.press(Key::Enter);
    window.enter(" Go.");
    assert!(window.shows("The room is upstairs. Go.") && window.shows("The conversation is over."));
    window.click("Choose again");
    assert!(window.shows("Say: Goodbye.") && !window.shows("upstairs"));
}

#[test]
fn a_long_speech_is_shown_from_its_beginning_a_stretch_at_a_time() {
    let window = &mut inn_where(|inn| {
        for line in 10..50 {
            let next = to(&(line + 1).to_string()).filter(|_| line < 49);
            inn.nodes
                .insert(line.to_string(), Node { next, ..Node::saying(format!("Verse {line}")) });
        }
        inn.entry_points = vec!["10".into()];
    });
    window.run(Command::Preview);
    assert!(window.shows("Verse 10") && !window.shows("Verse 49"));
    window.harness.run_steps(30);
    window.click("Go on");
    assert!(window.shows("Verse 49") && window.shows("The conversation is over."));
}

#[test]
fn a_flag_that_an_edit_mentions_can_be_changed_at_once() {
    let window = &mut Window::on(inn());
    window.select("2");
    window.run(Command::Preview);
    window.press(Key::Enter);
    window.enter(" {trust}");
    window.fill("trust", "7");
    assert!(window.shows("The room is upstairs. 7"));
}

#[test]
fn events_show_before_or_after_a_line_as_they_happened() {
    let window = &mut with_coins(inn_where(|inn| {
        let gives = |count| Trigger::always(vec![Event::give_item("coin", count)]);
        let never = vec![Condition::item("coin", Operation::AtLeast, 99)];
        inn.nodes.get_mut(&NodeId::from("1")).unwrap().responses[0].1.outcome.triggers =
            vec![gives(1)];
        inn.nodes.get_mut(&NodeId::from("2")).unwrap().triggers =
            vec![Trigger { conditions: never, ..gives(7) }, gives(2)];
    }));
    window.click("Say: A room, please.");
    let tops =
        ["give coin 1", "The room is upstairs.", "give coin 2"].map(|name| window.rect(name).top());
    assert!(tops.is_sorted() && !window.shows("give coin 7"));
}

#[test]
fn the_graph_follows_the_preview_to_the_line_that_a_response_leads_to() {
    let window = &mut crate::inn::inn_where(|inn| {
        let mut far = tilesaga_project::Node::saying("Far away.");
        far.position = Some(tilesaga_project::Point::new(6000, 0));
        far.responses.add("So it is.");
        inn.nodes.insert("5", far);
        inn.nodes.get_mut(&tilesaga_project::NodeId::from("1")).unwrap().responses[1]
            .1
            .outcome
            .next = crate::inn::to("5");
    });
    window.run(Command::Preview);
    window.click("Say: Goodbye.");
    assert!(window.rect("Graph canvas").contains_rect(window.rect("Node 5")));
    window.run(Command::PreviewFromStart);
    assert!(window.rect("Graph canvas").contains_rect(window.rect("Node 1")));
}
