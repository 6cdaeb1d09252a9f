//! An opening cutscene, a shop and an inn: each built by gestures, and then played.

use egui::{Key, vec2};
use egui_kittest::kittest::{By, Queryable};
use tilesaga_app::Command;
use tilesaga_project::*;
use tilesaga_sim::{Act, Game, Happening, Rules};

use crate::database::making;
use crate::painting::blank;
use crate::window::Window;

impl Window {
    /// Clicks a tile in the pop-up that a button opens, after typing a name there.
    fn pick_on_map(&mut self, opener: &str, name: &str, map: &str, (x, y): (u8, u8)) {
        self.click(opener);
        self.type_text(name);
        let shown = self.rect("Map to pick from");
        let side = shown.width() / self.project().maps.get(map).unwrap().area().width() as f32;
        self.drag(&[shown.min + vec2(f32::from(x) + 0.5, f32::from(y) + 0.5) * side]);
    }

    /// Adds an event to the lowest list in the inspector.
    fn add_last_event(&mut self, event: &str) {
        let buttons =
            self.harness.query_all(By::new().label("Add event")).map(|it| it.rect().center());
        let lowest = buttons.max_by_key(|at| at.y as i32).unwrap();
        self.drag(&[lowest]);
        self.enter(event);
    }

    fn game(&self) -> &Game {
        self.editor().game().unwrap()
    }

    /// Lets time pass until something shows.
    fn wait_for(&mut self, text: &str) {
        for _ in 0..1000 {
            if self.shows(text) {
                return self.harness.run_steps(60);
            }
            self.harness.step();
        }
        panic!("“{text}” never shows among {:?}", self.names());
    }
}

/// A field with the start at 5,4 and these characters, the last of them selected.
fn field(characters: &[(&str, (i32, i32))]) -> Window {
    let mut window = Window::on(blank(12, 8));
    window.run(Command::ObjectTool);
    window.click("Place: Start");
    window.stroke(&[(5, 4)]);
    for (name, tile) in characters {
        window.click("Place: Character");
        window.stroke(&[*tile]);
        window.create(Command::Rename, name);
    }
    window
}

fn standing(game: &Game, name: &str) -> (i32, i32) {
    let at = game.props().find(|prop| prop.name == name).unwrap().position;
    (at.x, at.y)
}

/// Writes the first line in the outline, and leaves its node in the inspector.
fn first_line(window: &mut Window, text: &str) {
    window.run(Command::SwitchView);
    window.type_text(text);
}

fn opening() -> Window {
    let mut window = field(&[("Ada", (0, 2)), ("Bram", (11, 2))]);
    window.create(Command::NewConversation, "opening");
    window.click("Play it when a game begins");
    window.select("1");
    for (who, place, tile) in [("Ada", "left", (4, 2)), ("Bram", "right", (6, 2))] {
        window.pick("Add event", "Walk");
        window.pick("Who", who);
        window.pick_on_map("To: pick on the map", place, "field", tile);
        if who == "Ada" {
            window.click("With the next event");
        }
    }
    window.run(Command::SwitchView);
    for (speaker, line) in [("Ada", "You came."), ("Bram", "I said I would.")] {
        window.press(Key::Enter);
        window.type_text(line);
        window.run(Command::SetSpeaker);
        window.enter(speaker);
    }
    window.click("Add event");
    window.click("Fade");
    window
}

#[test]
fn in_an_opening_two_characters_walk_in_and_talk_and_the_screen_fades() {
    let window = &mut opening();
    assert_eq!(window.findings(), [""; 0]);
    let mut game = Game::new(Rules::new(window.project().clone()), 1).unwrap();
    let mut happenings = game.take_happenings();
    happenings.extend(game.act(&Action::Continue).unwrap());
    let beats = happenings.iter().filter_map(|happening| match happening {
        Happening::Scene(beat) => Some((&beat.act, beat.together)),
        _ => None,
    });
    let beats: Vec<_> = beats.filter(|(act, _)| **act != Act::Line).collect();
    assert!(matches!(
        beats[..],
        [(Act::Walk { .. }, true), (Act::Walk { .. }, false), (Act::Fade(_), _)]
    ));

    window.run(Command::Play);
    assert!(!window.shows("You came."), "the line waits for the walks");
    window.wait_for("You came.");
    assert_eq!(["Ada", "Bram"].map(|name| standing(window.game(), name)), [(4, 2), (6, 2)]);
    window.press(Key::Enter);
    window.wait_for("I said I would.");
    window.press(Key::Enter);
    window.harness.run_steps(60);
    window.press(Key::Enter);
    assert!(window.game().line().is_none() && window.game().now() == 0);
}

#[test]
fn the_stage_plays_a_scene_again_after_an_edit() {
    let window = &mut opening();
    window.run(Command::SwitchView);
    window.run(Command::ZoomToFit);
    window.select("1");
    window.run(Command::ToggleStage);
    assert_eq!(window.game().hero().position, Point::new(5, 4));
    assert_eq!(standing(window.game(), "Bram"), (6, 2));
    window.pick_on_map("To: pick on the map", "", "field", (8, 6));
    window.harness.run_steps(30);
    assert_eq!(standing(window.game(), "Bram"), (8, 6));
    window.pick_on_map("Move the player", "", "field", (1, 7));
    assert_eq!(window.game().hero().position, Point::new(1, 7));
    let before = window.project().clone();
    window.click("Game");
    window.press(Key::Backspace);
    assert!(
        window.game().line().is_none() && *window.project() == before,
        "it skips, and deletes no node"
    );
    window.click("Close the stage");
    assert!(window.editor().game().is_none());
}

#[test]
fn the_stage_begins_beside_whoever_has_the_conversation_with_the_previews_items() {
    let window = &mut inn_and_shop();
    window.run(Command::PreviewFromStart);
    window.set("coin", 7);
    window.run(Command::ToggleStage);
    assert_eq!((window.game().hero().position, window.game().money()), (Point::new(5, 4), 7));
}

#[test]
fn a_click_on_the_map_takes_an_object_or_makes_a_place_in_the_same_undo_step() {
    let window = &mut making(Kind::Routine, "deed");
    window.pick("Add event", "Teleport");
    let village = |window: &Window| window.project().maps.get("village").unwrap().objects.clone();
    let (before, opener) = (village(window), "To place: pick on the map");
    let elder = before.get("elder").unwrap().position;
    window.pick_on_map(opener, "", "village", (elder.x as u8, elder.y as u8));
    assert!(window.shows("teleport to village, elder") && village(window) == before);
    window.in_one_step(|window| window.pick_on_map(opener, "the well", "village", (3, 4)));
    assert!(window.shows("teleport to village, the well"));
    assert_eq!(village(window).get("the well").unwrap().position, Point::new(3, 4));
}

#[test]
fn every_event_is_offered_at_a_glance_and_has_a_form() {
    let window = &mut making(Kind::Routine, "deed");
    for blank in Event::blanks() {
        window.click("Add event");
        window.click(blank.label());
        let deed = window.project().routines.get("deed").unwrap();
        assert_eq!(deed.triggers[0].events[0].word(), blank.word());
        assert!(!window.shows("does not know"));
        window.click("Remove event");
    }
}

/// A host above the start, who keeps a shop and lets a bed. The hero has 30 coins, and is hurt.
fn inn_and_shop() -> Window {
    let mut window = field(&[("Host", (5, 3))]);
    window.click("Write a conversation");
    window.define(Kind::Shop, "stores");
    window.pick("Currency", "coin");
    window.pick("Add a ware", "potion");
    window.set("Price of potion", 8);
    window.click("Limit the stock of potion");
    window.pick("Add a ware", "pearl");
    window.fill("Sold if", "coin >= 100");
    window.create(Command::Palette, "hero (creature)");
    window.pick("Add a hook", "game begins");
    window.pick("Add event", "Hurt");
    window.pick("Add to Pack", "coin");
    window.set("Count 1", 30);

    window.click("Host tab");
    first_line(&mut window, "What will it be?");
    window.press(Key::Tab);
    window.type_text("Your wares.");
    window.add_last_event("Open shop");
    window.pick("Shop", "stores");
    window.click("Add a response");
    window.fill("Response text", "A bed.");
    window.fill("Offered if", "coin >= 5");
    for event in ["Take item", "Fade", "Heal", "Fade"] {
        window.add_last_event(event);
        match event {
            "Take item" => {
                window.pick("Item", "coin");
                window.set("Count", 5);
            }
            "Heal" => window.set("Amount", 999),
            _ => {}
        }
    }
    let host = window.project().conversations.get("Host").unwrap();
    let bed =
        &host.nodes.get(&NodeId::from("1")).unwrap().responses[1].1.outcome.triggers[0].events;
    assert!(
        matches!(&bed[..], [_, Event::Fade(_), _, Event::Fade(last)] if last.way == FadeWay::In)
    );
    window
}

#[test]
fn a_host_keeps_a_shop_and_an_inn() {
    let window = &mut inn_and_shop();
    window.run(Command::Play);
    let hurt = window.game().hero().health;
    let ask = |window: &mut Window, answer| {
        window.press(Key::ArrowUp);
        window.wait_for(answer);
        window.click_on(answer);
        window.harness.run_steps(100);
    };
    ask(window, "Your wares.");
    let wares = |window: &Window| {
        let wares = window.game().wares().into_iter();
        wares.map(|ware| (ware.item.name.to_string(), ware.price, ware.stock)).collect::<Vec<_>>()
    };
    assert_eq!(wares(window), [("potion".into(), 8, Some(1))]);
    let potions = window.game().story().count("potion");
    window.press(Key::Enter);
    assert_eq!((window.game().money(), window.game().story().count("potion")), (22, potions + 1));
    assert_eq!(wares(window), [("potion".into(), 8, Some(0))]);
    window.press(Key::Escape);
    ask(window, "A bed.");
    assert_eq!((window.game().money(), window.game().hero().health), (17, hurt + 5));
}

#[test]
fn an_opening_that_is_called_off_leaves_the_hero_as_it_was() {
    let window = &mut Window::on(crate::window::sample("starter"));
    window.click("conversation elder");
    let before = window.project().clone();
    window.in_one_step(|window| window.click("Play it when a game begins"));
    window.click("Play it when a game begins");
    assert!(*window.project() == before);
}
