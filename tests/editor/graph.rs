//! Writing on the graph.

use egui::{Key, PointerButton, Pos2, Rect, Vec2, vec2};
use rand::RngExt;
use tilesaga_app::Command;
use tilesaga_project::{Event, Node, NodeId, Point};

use crate::inn::{inn, inn_where, to};
use crate::window::{CTRL, PLAIN, SHIFT, Window};

fn pull(window: &mut Window, from: Pos2, by: Vec2) {
    window.drag(&[from, from + by / 2.0, from + by]);
}

fn empty_space(window: &Window) -> Pos2 {
    window.rect("Graph canvas").left_top() + vec2(60.0, 60.0)
}

fn rewrite(window: &mut Window, at: Pos2, text: &str) {
    window.double_click(at);
    window.chord(CTRL, Key::A);
    window.enter(text);
}

fn menu(window: &mut Window, at: Pos2, item: &str) {
    window.drag_with(PointerButton::Secondary, PLAIN, &[at]);
    window.click(&format!("Menu: {item}"));
}

fn box_select(window: &mut Window, first: &str, last: &str) {
    let from = window.rect(&format!("Node {first}")).right_top() + vec2(30.0, -30.0);
    let to = window.rect(&format!("Node {last}")).center();
    pull(window, from, to - from);
}

fn places(window: &Window) -> Vec<(i32, i32)> {
    window
        .inn()
        .nodes
        .iter()
        .map(|(_, node)| node.position.unwrap())
        .map(|at| (at.x, at.y))
        .collect()
}

#[test]
fn a_double_click_writes_in_the_part_of_a_node_that_is_under_it() {
    let window = &mut Window::on(inn());
    let (top, response) =
        (window.header("1"), window.rect("Port of response 2 of node 1").center());
    rewrite(window, top + vec2(0.0, 54.0), "Well met.");
    rewrite(window, top, "Old Tom");
    rewrite(window, top + vec2(0.0, 28.0), "not met and trust > 2");
    rewrite(window, response - vec2(100.0, 0.0), "Farewell.");
    rewrite(window, response - vec2(100.0, 22.0), "coin >= 5");
    let node = window.node("1");
    assert_eq!((&*node.text, &*node.speaker), ("Well met.", "Old Tom"));
    assert_eq!(node.responses[1].1.text, "Farewell.");
    assert_eq!(window.typed(&node.conditions), "not met and trust > 2");
    assert_eq!(window.typed(&node.responses[0].1.conditions), "coin >= 5");
    assert!(!window.shows("in place"));
}

#[test]
fn enter_writes_in_the_selected_node_and_tab_goes_on_to_a_response() {
    let window = &mut Window::on(inn());
    window.select("3");
    window.press(Key::Enter);
    window.chord(SHIFT, Key::Enter);
    window.type_text("No lights.");
    window.press(Key::Tab);
    window.type_text("Thanks.");
    window.press(Key::Escape);
    assert_eq!(window.node("3").text, "Sleep well.\nNo lights.");
    assert_eq!(window.node("3").responses[0].1.text, "Thanks.");
}

#[test]
fn no_key_is_lost_when_each_frame_brings_one() {
    let window = &mut Window::on(inn());
    window.select("3");
    window.rush("\n\t\tYes\tNo\n");
    let texts: Vec<_> = window.node("3").responses.iter().map(|(_, each)| &each.text).collect();
    assert_eq!(texts, ["", "Yes", "No"]);
}

#[test]
fn a_first_response_leads_to_what_followed_the_line() {
    let window = &mut Window::on(inn());
    window.drag(&[window.rect("Node 2").left_bottom() + vec2(40.0, -12.0)]);
    window.enter("Lead on.");
    let node = window.node("2");
    assert_eq!((&node.responses[0].1.outcome.next, &node.next), (&to("3"), &None));
}

#[test]
fn a_wire_from_a_port_links_to_the_node_that_it_is_dropped_on() {
    let window = &mut Window::on(inn());
    let port = window.rect("Port of response 2 of node 1").center();
    window.in_one_step(|window| pull(window, port, window.rect("Node 3").center() - port));
    assert_eq!(window.node("1").responses[1].1.outcome.next, to("3"));
}

#[test]
fn a_wire_dropped_in_empty_space_makes_a_node_to_type_in() {
    let window = &mut Window::on(inn());
    let port = window.rect("Port of node 4").center();
    pull(window, port, vec2(120.0, 40.0));
    window.enter("Still no luggage?");
    let new = window.saying("Still no luggage?");
    assert_eq!(window.node("4").next, to(&new));
    assert!(window.rect(&format!("Node {new}")).expand(2.0).contains(port + vec2(120.0, 40.0)));
}

#[test]
fn a_double_click_in_empty_space_makes_a_node_to_type_in() {
    let window = &mut Window::on(inn());
    window.double_click(empty_space(window));
    window.enter("Psst.");
    assert!(window.shows(&format!("Node {}", window.saying("Psst."))));
}

#[test]
fn a_box_selects_the_nodes_that_it_touches_and_they_move_together() {
    let window = &mut Window::on(inn());
    box_select(window, "2", "3");
    window.in_one_step(|window| pull(window, window.header("3"), vec2(40.0, 30.0)));
    assert_eq!(places(window), [(0, 0), (400, 30), (400, 250), (0, 300)]);
    window.drag_with(PointerButton::Primary, SHIFT, &[window.header("2")]);
    window.drag_with(PointerButton::Primary, SHIFT, &[window.header("4")]);
    pull(window, window.header("4"), vec2(0.0, 50.0));
    assert_eq!(places(window), [(0, 0), (400, 30), (400, 300), (0, 350)]);
}

#[test]
fn moving_one_node_of_a_file_without_places_leaves_the_others_where_they_show() {
    let window = &mut inn_where(|inn| inn.nodes.rows_mut().for_each(|node| node.position = None));
    let before = ["Node 1", "Node 2", "Node 4"].map(|name| window.rect(name));
    pull(window, window.header("2"), vec2(0.0, 200.0));
    assert_eq!([window.rect("Node 1"), window.rect("Node 4")], [before[0], before[2]]);
    assert!((window.rect("Node 2").top() - before[1].top() - 200.0).abs() < 2.0);
}

#[test]
fn deleting_a_node_takes_the_links_to_it_along() {
    let window = &mut Window::on(inn());
    window.select("2");
    window.in_one_step(|window| window.press(Key::Delete));
    assert_eq!(window.inn().nodes.len(), 3);
    assert_eq!(window.node("1").responses[0].1.outcome.next, None);
    assert!(!window.findings().contains(&"missing-target"));
}

#[test]
fn pasted_nodes_link_to_each_other_and_land_under_the_pointer() {
    let window = &mut Window::on(inn());
    box_select(window, "2", "3");
    window.run(Command::Copy);
    let at = empty_space(window);
    window.move_to(at);
    window.in_one_step(|window| window.run(Command::Paste));
    let copy = |text: &str| {
        window.inn().nodes.iter().find(|(id, node)| id.len() > 1 && node.text == text).unwrap()
    };
    let (first, second) = (copy("The room is upstairs."), copy("Sleep well."));
    assert_eq!(first.1.next, to(second.0));
    assert!(window.rect(&format!("Node {}", first.0)).min.distance(at) < 2.0);
}

#[test]
fn a_link_out_of_what_is_copied_is_kept_only_in_its_own_conversation() {
    let window = &mut Window::on(inn());
    window.select("2");
    window.run(Command::Copy);
    for (name, next) in [("inn", to("3")), ("yard", None)] {
        window.click(&format!("conversation {name}"));
        window.run(Command::Paste);
        let nodes = &window.project().conversations.get(name).unwrap().nodes;
        let (_, copy) = nodes.iter().find(|(id, _)| id.len() > 1).unwrap();
        assert_eq!((&*copy.text, &copy.next), ("The room is upstairs.", &next));
    }
}

#[test]
fn a_group_takes_its_members_along_and_is_resized_by_its_corner() {
    let window = &mut Window::on(inn());
    box_select(window, "2", "3");
    window.run(Command::GroupNodes);
    window.enter("Upstairs");
    pull(window, window.rect("Group Upstairs").center_top() + vec2(0.0, 12.0), vec2(30.0, 20.0));
    assert_eq!(places(window), [(0, 0), (390, 20), (390, 240), (0, 300)]);
    let frame = window.rect("Group Upstairs");
    window.in_one_step(|window| pull(window, frame.max - vec2(6.0, 6.0), vec2(50.0, 40.0)));
    assert_eq!(window.rect("Group Upstairs").size(), frame.size() + vec2(50.0, 40.0));
}

#[test]
fn a_note_is_written_moved_rewritten_and_deleted() {
    let window = &mut Window::on(inn());
    window.move_to(empty_space(window));
    window.run(Command::NewNote);
    window.enter("Too polite");
    let note = window.rect("Note Too polite");
    pull(window, note.center(), vec2(80.0, 0.0));
    rewrite(window, note.center() + vec2(80.0, 0.0), "Just right");
    assert_eq!(window.rect("Note Just right"), note.translate(vec2(80.0, 0.0)));
    window.press(Key::Delete);
    assert!(window.inn().notes.is_empty());
}

#[test]
fn the_minimap_goes_to_a_far_node_and_zoom_to_fit_shows_them_all() {
    let far = Node { position: Some(Point::new(1500, 1000)), ..Node::saying("Far away.") };
    let window = &mut inn_where(|inn| inn.nodes.insert("5", far));
    window.run(Command::ZoomActual);
    assert!(!window.shows("Node 1"));
    window.drag(&[window.rect("Minimap").min + vec2(12.0, 12.0)]);
    assert!(window.shows("Node 1") && !window.names().contains(&"Node 5".into()));
    window.run(Command::ZoomToFit);
    let all = window.rect("Node 1").union(window.rect("Node 5"));
    assert!(window.rect("Graph canvas").contains_rect(all) && !window.shows("Minimap"));
}

#[test]
fn layout_pulls_a_heap_of_nodes_apart_from_left_to_right() {
    let heap = Some(Point::new(7, 7));
    let window = &mut inn_where(|inn| inn.nodes.rows_mut().for_each(|node| node.position = heap));
    window.in_one_step(|window| window.run(Command::ArrangeNodes));
    let boxes: [Rect; 4] = [1, 2, 3, 4].map(|id| window.rect(&format!("Node {id}")));
    assert!(boxes[0].right() < boxes[1].left() && boxes[1].right() < boxes[2].left());
    assert!(boxes[0].bottom() < boxes[3].top());
}

#[test]
fn layout_keeps_a_group_around_its_members_and_a_note_in_sight() {
    let window = &mut Window::on(inn());
    box_select(window, "2", "3");
    window.run(Command::GroupNodes);
    window.enter("Upstairs");
    window.move_to(window.rect("Node 3").left_bottom() + vec2(0.0, 40.0));
    window.run(Command::NewNote);
    window.enter("Too polite");
    window.in_one_step(|window| window.run(Command::ArrangeNodes));
    let (group, note) = (window.rect("Group Upstairs"), window.rect("Note Too polite"));
    let boxes = [1, 2, 3, 4].map(|id| window.rect(&format!("Node {id}")));
    assert_eq!(boxes.map(|each| group.contains_rect(each)), [false, true, true, false]);
    assert!(boxes.iter().all(|each| !each.intersects(note)));
    assert!((note.left() - boxes[2].left()).abs() < 2.0);
}

#[test]
fn layout_of_a_selection_leaves_the_rest_alone() {
    let window = &mut Window::on(inn());
    box_select(window, "2", "3");
    window.run(Command::ArrangeNodes);
    assert_eq!(places(window), [(0, 0), (360, 0), (696, 0), (0, 300)]);
}

#[test]
fn the_arrows_follow_wires_and_columns_from_the_first_entry_point() {
    let window = &mut Window::on(inn());
    for (key, line) in [
        (Key::ArrowRight, "Welcome, stranger."),
        (Key::ArrowRight, "The room is upstairs."),
        (Key::ArrowDown, "Sleep well."),
        (Key::ArrowLeft, "The room is upstairs."),
        (Key::ArrowUp, "The room is upstairs."),
        (Key::ArrowLeft, "Welcome, stranger."),
        (Key::ArrowDown, "You again."),
    ] {
        window.press(key);
        assert_eq!(window.value("Line"), line);
    }
    window.press(Key::Escape);
    window.rush("\n Sit.\n");
    assert_eq!(window.node("1").text, "Welcome, stranger. Sit.");
}

#[test]
fn the_right_and_middle_buttons_pan_and_change_nothing() {
    let window = &mut Window::on(inn());
    for button in [PointerButton::Secondary, PointerButton::Middle] {
        let (from, before) = (empty_space(window), window.rect("Node 1"));
        window.drag_with(button, PLAIN, &[from, from + vec2(30.0, 0.0), from + vec2(60.0, 0.0)]);
        assert_eq!(window.rect("Node 1"), before.translate(vec2(60.0, 0.0)));
    }
    assert!(window.editor().document().undo_label().is_none() && !window.shows("Menu: "));
}

#[test]
fn from_afar_the_pointer_shows_the_line_of_a_box() {
    let window = &mut Window::on(inn());
    let at = window.rect("Node 3").center();
    window.move_to(at);
    window.harness.event(egui::Event::Zoom(0.3));
    window.harness.run_steps(60);
    assert!(window.shows("Maid: Sleep well.") && !window.shows("Node 3"));
}

#[test]
fn cut_nodes_come_back_by_pasting_and_with_none_it_says_so() {
    let window = &mut Window::on(inn());
    window.run(Command::Paste);
    assert!(window.shows("Copy some nodes first."));
    window.run(Command::SelectAll);
    window.run(Command::Cut);
    assert!(window.inn().nodes.is_empty());
    window.run(Command::Paste);
    assert_eq!((window.inn().nodes.len(), window.inn().entry_points.len()), (4, 2));
    assert_eq!(window.findings(), [""; 0]);
}

#[test]
fn the_context_menu_acts_on_what_it_was_opened_over() {
    let window = &mut Window::on(inn());
    menu(window, window.rect("Port of node 2").center(), "Insert a node here");
    window.enter("Mind the step.");
    let new = window.saying("Mind the step.");
    assert_eq!((&window.node("2").next, &window.node(&new).next), (&to(&new), &to("3")));
    window.run(Command::ZoomToFit);
    menu(window, window.rect("Port of response 1 of node 1").center(), "Unlink");
    assert_eq!(window.node("1").responses[0].1.outcome.next, None);
    menu(window, window.rect("Port of response 2 of node 1").center(), "Remove the response");
    assert_eq!(window.node("1").responses.len(), 1);
    menu(window, window.header("3"), "Make an entry point");
    assert_eq!(window.inn().entry_points.last(), Some(&NodeId::from("3")));
    menu(window, window.header("4"), "Add a branch");
    window.enter("trust > 4");
    assert_eq!(window.typed(&window.node("4").branches[0].conditions), "trust > 4");
    menu(window, window.header("2"), "Delete");
    assert!(!window.inn().nodes.contains(&NodeId::from("2")));
    let at = empty_space(window);
    menu(window, at, "New note");
    window.enter("Here");
    assert!(window.rect("Note Here").min.distance(at) < 2.0);
}

#[test]
fn conditions_and_events_are_typed_on_the_box() {
    let window = &mut Window::on(inn());
    rewrite(window, window.rect("Port of node 3").center() - vec2(100.0, 24.0), "give coin 2");
    window.rush("\n\tThanks.");
    window.run(Command::SetCondition);
    window.rush("trust > 2\n");
    menu(
        window,
        window.rect("Port of response 1 of node 3").center() + vec2(-100.0, 22.0),
        "Type the response's events",
    );
    window.enter("set met");
    let node = window.node("3");
    assert!(node.events().eq(&[Event::give_item("coin", 2), Event::set_flag("met", "true")]));
    assert_eq!(window.typed(&node.responses[0].1.conditions), "trust > 2");
}

#[test]
fn a_box_grows_to_show_all_of_a_long_response() {
    let window = &mut Window::on(inn());
    let before = window.rect("Node 1").height();
    rewrite(
        window,
        window.rect("Port of response 2 of node 1").center() - vec2(100.0, 0.0),
        "I had better be on my way before the tide turns and takes the road.",
    );
    assert_eq!(window.rect("Node 1").height(), before + 2.0 * 17.0);
}

#[test]
fn each_typed_word_is_one_undo_step() {
    let window = &mut Window::on(inn());
    window.select("4");
    window.press(Key::Enter);
    " Sit down".chars().for_each(|letter| window.type_text(&letter.to_string()));
    for left in ["You again. Sit", "You again."] {
        window.run(Command::Undo);
        assert_eq!(window.node("4").text, left);
    }
}

#[test]
fn whatever_a_monkey_does_in_either_view_is_undone_to_the_same_bytes() {
    use Command::*;
    let commands = [
        SwitchView,
        NewEntryPoint,
        Preview,
        NewNode,
        NewNote,
        GroupNodes,
        ArrangeNodes,
        SetCondition,
        AddEvent,
        SetSpeaker,
        JumpTo,
        AddBranch,
        MoveUp,
        MoveDown,
        RemoveRow,
        FollowLink,
        ToggleOtherwise,
        NextFinding,
        PreviewWitness,
        ToSidePanel,
        Cut,
        Copy,
        Paste,
        Delete,
        SelectAll,
        Undo,
        Redo,
        ZoomToFit,
        ZoomIn,
        ZoomOut,
    ];
    let keys = [Key::Enter, Key::Tab, Key::Backspace, Key::Escape, Key::ArrowUp, Key::ArrowDown];
    let words = ["met", "é", "set met", "coin >= ", "(", "{trust}", " "];
    for seed in 0..2 {
        let (window, random) = (&mut Window::on(inn()), &mut rand_pcg::Pcg32::new(seed, 1));
        let (before, canvas) = (window.bytes(), window.rect("Graph canvas"));
        for _ in 0..120 {
            let [from, to] = [(); 2].map(|()| {
                canvas.lerp_inside([random.random_range(0.2..1.25), random.random_range(0.1..0.8)])
            });
            match random.random_range(0..10) {
                0 => window.drag(&[from]),
                1 => pull(window, from, to - from),
                2 => window.double_click(from),
                3 => window.type_text(words[random.random_range(0..words.len())]),
                4 => window.chord(SHIFT, Key::Tab),
                5 | 6 => window.press(keys[random.random_range(0..keys.len())]),
                _ => window.run(commands[random.random_range(0..commands.len())]),
            }
        }
        // A prompt that is still open would take the keys.
        window.press(Key::Escape);
        assert!(window.bytes() != before);
        window.undo_all();
        assert!(window.bytes() == before, "seed {seed}");
    }
}
