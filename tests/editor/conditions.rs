//! The widgets for conditions and events.

use egui::Key;
use tilesaga_project::Event;

use crate::inn::inn;
use crate::window::Window;

fn on_node(id: &str) -> Window {
    let mut window = Window::on(inn());
    window.select(id);
    window
}

fn guard(window: &Window) -> String {
    window.typed(&window.node("4").conditions)
}

#[test]
fn names_signs_and_values_are_completed_by_tab_arrows_or_a_click() {
    let window = &mut on_node("4");
    window.fill("Open if", "qu");
    window.press(Key::Tab);
    window.click("!=");
    (0..2).for_each(|_| window.press(Key::ArrowDown));
    window.press(Key::Enter);
    window.type_text("and co");
    window.press(Key::Tab);
    window.type_text(">= 2");
    assert_eq!(guard(window), "quest != asked and coin >= 2");
}

#[test]
fn a_condition_that_makes_no_sense_says_why_and_changes_nothing() {
    let window = &mut on_node("4");
    for (text, why) in [("(trust", "Compare it, as in trust == 1."), ("(met", "A “)” is missing.")]
    {
        window.fill("Open if", text);
        window.click("Line");
        assert!(window.shows(why) && guard(window) == "met");
    }
}

#[test]
fn a_condition_is_built_from_forms() {
    let window = &mut on_node("4");
    window.click("Open if: build from forms");
    window.pick("Flag", "quest");
    window.pick("Value", "done");
    assert_eq!(window.value("Open if"), "quest == done");
    window.click("Remove condition");
    window.pick("Add condition", "Item");
    window.fill("Count", "4");
    window.press(Key::Enter);
    assert_eq!(guard(window), "coin >= 4");
}

#[test]
fn events_are_made_with_pickers_guarded_reordered_and_removed() {
    let window = &mut on_node("2");
    window.pick("Add event", "Set flag");
    window.pick("Flag", "quest");
    window.pick("Value", "done");
    window.pick("Add event", "Give");
    window.pick("Item", "coin");
    window.fill("Count", "2");
    window.fill("Only if", "trust > 1");
    window.click("Move event up");
    let trigger = &window.node("2").triggers[0];
    assert_eq!(trigger.events, [Event::give_item("coin", 2), Event::set_flag("quest", "done")]);
    assert_eq!(window.typed(&trigger.conditions), "trust > 1");
    (0..2).for_each(|_| window.click("Remove event"));
    assert!(window.node("2").triggers.is_empty());
}

#[test]
fn every_kind_of_event_can_be_added() {
    let window = &mut on_node("2");
    for blank in Event::blanks() {
        window.pick("Add event", blank.label());
        assert_eq!(window.node("2").events().map(Event::word).collect::<Vec<_>>(), [blank.word()]);
        window.click("Remove event");
    }
}
