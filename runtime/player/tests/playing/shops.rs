use egui::{Key, PointerButton};
use tilesaga_project::{Clock, Kind, Project};

use crate::scene::{Building, define};
use crate::screen::{Screen, outfitted, running, with_buttons};

fn market() -> Project {
    let open = running("{type=openShop; shop=Stall;}");
    let mut project =
        with_buttons(outfitted("@.", "50 coin, 1 cap, 3 pelt, 1 seal"), &[("1", &open)]);
    define(
        &mut project,
        Kind::Item,
        r#"{coin={}; pelt={value=6; description="Still warm.";}; cap={slot=head; bonus={armour=1; sight=1;};};}"#,
    );
    define(
        &mut project,
        Kind::Shop,
        "{Stall={rows=({itemName=bread; price=4;}, {itemName=helmet; price=30; stock=1;});};}",
    );
    project.settings_mut().currency = Some("coin".into());
    project
}

#[test]
fn things_are_bought_and_sold_by_keys_and_the_hud_counts_the_money() {
    let screen = &mut Screen::on(market());
    screen.assert_shows("50 coin");
    // An Enter that comes straight away was meant for a conversation.
    screen.press(&[Key::Num1, Key::Enter]);
    screen.wait(0.4);
    screen.press(&[Key::Plus, Key::Plus, Key::Plus, Key::Minus]);
    screen.assert_shows("Buy × 3 for 12");
    screen.press(&[Key::Enter, Key::S, Key::Plus, Key::Enter, Key::Enter]);
    screen.assert_shows("There are not so many left.");
    screen.press(&[Key::D]);
    for _ in 0..5 {
        if !screen.shows("Still warm.") {
            screen.press(&[Key::S]);
        }
    }
    screen.press(&[Key::M, Key::Enter, Key::Escape]);
    assert!(screen.shows("17 coin") && !screen.shows("Stall"));
    assert_eq!(screen.actions(), "press button1, buy 3 bread, buy 1 helmet, sell 3 pelt, close");
}

#[test]
fn things_are_bought_and_sold_by_mouse_while_the_clock_stands_still() {
    let mut project = market();
    project.settings_mut().clock = Clock::RealTime;
    let screen = &mut Screen::on(project);
    screen.click("button1");
    let opened = screen.game().now();
    screen.click("Most");
    screen.click("Fewer");
    screen.click("Buy × 11 for 44");
    screen.drag_with(PointerButton::Secondary, &[screen.rect("Buy: helmet at 30").center()]);
    screen.assert_shows("You cannot afford that.");
    screen.drag_with(PointerButton::Secondary, &[screen.rect("Sell: seal at –").center()]);
    screen.assert_shows("This shop does not buy that.");
    screen.click("Sell: pelt at 3");
    screen.click("More");
    screen.click("Sell × 2 for 6");
    assert_eq!((screen.game().money(), screen.game().now()), (12, opened));
    screen.click("Leave");
    assert!(screen.game().shop().is_none());
}

#[test]
fn a_shop_tells_what_wearing_something_would_change() {
    let screen = &mut Screen::on(market());
    screen.press(&[Key::Num1, Key::S]);
    let sight = screen.game().hero().attribute(tilesaga_project::Attribute::Sight);
    screen.assert_shows("In place of cap:");
    screen.assert_shows("Armour 1 → 2");
    screen.assert_shows(&format!("Sight {sight} → {}", sight - 1));
}
