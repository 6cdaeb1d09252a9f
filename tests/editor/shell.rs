//! Files, menus, tabs and the database.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::Harness;
use tilesaga_app::Command;
use tilesaga_project::{Keyword, Kind};

use crate::window::{PLAIN, Window, sample};

fn title(window: &Window) -> &str {
    &window.project().settings.title
}

#[test]
fn the_first_save_asks_for_a_folder_and_the_next_start_opens_it() {
    let folder = tempfile::tempdir().unwrap();
    let (game, preferences) =
        (folder.path().join("game"), Some(folder.path().join("preferences.json")));
    let window = &mut Window::start(sample("lantern"), None, preferences.clone());
    window.run(Command::Save);
    assert!(window.editor().document().location().is_none(), "the dialog was cancelled");
    window.run_with(Command::Save, &game);
    window.run(Command::ShowSettings);
    window.fill("Title", "Saltmere");
    window.run(Command::Save);
    assert!(window.shows("Saved to"));

    let window = &mut Window::start(sample("lantern"), None, preferences);
    assert_eq!(title(window), "Saltmere");
    window.run(Command::NewProject);
    window.click("File");
    window.click("Recent");
    window.click(&game.canonicalize().unwrap().display().to_string());
    assert_eq!(title(window), "Saltmere");
}

#[test]
fn a_folder_that_holds_other_things_gets_a_folder_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("letter.txt"), "").unwrap();
    Window::on(sample("starter")).run_with(Command::Save, folder.path());
    assert!(folder.path().join("My game/project.plist").is_file());
}

#[test]
fn leaving_with_unsaved_edits_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let window = &mut Window::on(sample("lantern"));
    window.stroke(&[(20, 30)]);
    window.run(Command::NewProject);
    window.click("Cancel");
    assert_eq!(title(window), "The Last Lantern");
    window.run(Command::NewProject);
    window.will_choose(folder.path());
    window.press(Key::Enter);
    assert_eq!(title(window), "My game");
    window.run_with(Command::Open, folder.path());
    assert_ne!(window.project().maps, sample("lantern").maps);
    assert_eq!(title(window), "The Last Lantern");
}

#[test]
fn a_broken_file_is_a_finding_and_survives_a_save() {
    let folder = tempfile::tempdir().unwrap();
    Window::on(sample("starter")).run_with(Command::Save, folder.path());
    let (file, broken) =
        (folder.path().join("dialogs/elder.plist"), "<plist>\n<dict>\n<key>dialog</key>\n</plist>");
    fs::write(&file, broken).unwrap();
    let window = &mut Window::open(folder.path());
    assert_eq!(window.findings(), ["unreadable"]);
    window.create(Command::NewConversation, "elder");
    assert!(window.shows("dialogs/elder.plist:4"));
    window.click("OK");
    window.stroke(&[(3, 18)]);
    window.run(Command::Save);
    assert!(window.shows("Saved to"));
    assert_eq!(fs::read_to_string(file).unwrap(), broken);
}

#[test]
fn comments_are_not_dropped_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    Window::on(sample("starter")).run_with(Command::Save, folder.path());
    let file = folder.path().join("project.plist");
    fs::write(
        &file,
        fs::read_to_string(&file).unwrap().replacen("<dict>", "<dict><!-- mine -->", 1),
    )
    .unwrap();
    let window = &mut Window::open(folder.path());
    window.run(Command::ShowSettings);
    window.fill("Title", "Other");
    window.run(Command::Save);
    window.press(Key::Enter);
    assert!(fs::read_to_string(&file).unwrap().contains("mine"));
    window.run(Command::Save);
    window.click("Save without them");
    assert!(fs::read_to_string(&file).unwrap().contains("Other"));
}

#[test]
fn an_export_is_refused_while_there_are_errors() {
    let folder = tempfile::tempdir().unwrap();
    let window = &mut Window::on(sample("starter"));
    window.run_with(Command::ExportMap, &folder.path().join("map.png"));
    assert_eq!(image::image_dimensions(folder.path().join("map.png")).unwrap().0, 32 * 32);
    window.drag_with(
        PointerButton::Secondary,
        PLAIN,
        &[window.rect("conversation elder").center()],
    );
    window.click("Delete");
    assert!(window.shows("It is still used here"));
    window.click("Delete");
    window.run(Command::ExportBundle);
    assert!(window.shows("Nothing was exported"), "it says so before it asks for a file");
}

#[test]
fn a_tab_follows_a_rename_and_its_undo() {
    let window = &mut Window::on(sample("starter"));
    window.create(Command::Rename, "harbour");
    assert!(
        window.shows("harbour tab")
            && window.project().settings.start.as_ref().unwrap().map == "harbour"
    );
    window.run(Command::Undo);
    assert!(window.shows("village tab"));
}

#[test]
fn a_name_that_cannot_be_a_file_is_refused_with_the_reason() {
    let window = &mut Window::on(sample("starter"));
    window.create(Command::NewMap, "Village");
    assert!(window.shows("“village” is already taken.") && window.project().maps.len() == 1);
}

#[test]
fn a_creature_is_made_and_set_up_in_its_table() {
    let window = &mut Window::on(sample("starter"));
    window.click("Creatures");
    window.click("New creature");
    window.type_text("eel");
    window.press(Key::Enter);
    window.pick("Brain", "chase");
    window.fill("Health", "7");
    window.click("sea");
    window.click("encounter table beach");
    window.pick("Add a creature", "eel");
    let eel = window.project().creatures.get("eel").unwrap();
    assert_eq!((eel.brain.as_deref(), eel.health), (Some("chase"), 7));
    assert_eq!(window.findings(), ["wrong-habitat"]);
}

#[test]
fn every_page_of_the_sample_opens_in_both_themes_and_changes_nothing() {
    let window = &mut Window::on(sample("lantern"));
    window.run(Command::ToggleFindings);
    for kind in [Kind::Map, Kind::Conversation, Kind::Encounters, Kind::Tileset] {
        for name in window.project().names(kind) {
            window.click(&format!("{} {name}", kind.label()));
            assert!(window.shows(&format!("{name} tab")));
            window.run(Command::CloseTab);
        }
        window.run(Command::ToggleTheme);
    }
    window.click("Conversations");
    for page in [
        "Brains",
        "Attacks",
        "Effects",
        "Buttons",
        "Routines",
        "Flags",
        "Items",
        "Creatures",
        "Terrains",
        "Factions",
        "Sprites",
        "World",
        "Search",
        "Word counts",
        "Game settings",
        "Play-tests",
    ] {
        window.click(page);
        assert!(window.shows(&format!("{page} tab")));
    }
    window.click("Run all");
    assert!(window.shows("Passed.") && !window.shows("Failed"));
    assert_eq!(window.editor().document().undo_label(), None);
}

#[test]
fn a_held_key_keeps_walking_and_a_click_walks_to_talk() {
    let window = &mut Window::on(sample("lantern"));
    window.run(Command::Play);
    let position = |window: &Window| window.editor().game().unwrap().hero().position;
    let start = position(window);
    window.harness.key_down(Key::ArrowRight);
    window.harness.run_steps(20);
    window.harness.key_up(Key::ArrowRight);
    window.harness.run_steps(40);
    assert_eq!(
        position(window).x - start.x,
        3,
        "a step at once, and two more in four tenths of a second"
    );

    let elder =
        window.project().maps.get("village").unwrap().objects.get("elder").unwrap().position;
    window.stroke(&[(elder.x, elder.y)]);
    window.harness.run_steps(80);
    assert!(
        window.editor().game().unwrap().line().is_some() && position(window).steps_to(elder) == 1
    );
}

#[test]
fn no_letter_is_lost_when_typing_runs_ahead_of_a_box_that_is_opening() {
    let window = &mut Window::on(sample("starter"));
    let pos = window.rect("New map").center();
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let key = |key, modifiers| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    let (text, enter) = (|text: &str| Event::Text(text.into()), key(Key::Enter, Modifiers::NONE));
    window.burst([
        Event::PointerMoved(pos),
        button(true),
        button(false),
        text("isle"),
        enter.clone(),
    ]);
    assert!(window.project().maps.contains("isle"));
    window.burst([key(Key::F2, Modifiers::NONE), text("moor"), enter.clone()]);
    assert!(window.project().maps.contains("moor"));
    window.burst([key(Key::P, Modifiers::COMMAND), text("world view"), enter]);
    assert!(window.shows("World canvas"));
}

#[test]
fn in_the_smallest_window_the_map_stays_put_and_a_whole_table_can_be_reached() {
    // The harness leaves eight points blank on each side.
    let builder = Harness::builder().with_size([976.0, 616.0]);
    let window = &mut Window::build(builder, sample("starter"), None, None);
    let canvas = window.rect("Map canvas");
    for tool in [Command::TerrainBrush, Command::ShapeFill, Command::Eraser] {
        window.run(tool);
        assert_eq!(window.rect("Map canvas"), canvas, "{tool:?}");
    }
    window.click("encounter table beach");
    let rows = |window: &Window| window.project().encounters.get("beach").unwrap().rows.len();
    let before = rows(window);
    window.move_to(window.rect("Share").center());
    window.harness.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(-300.0, 0.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    });
    window.harness.run_steps(30);
    window.click("Remove row 1");
    assert_eq!(rows(window), before - 1);
}

#[test]
fn escape_closes_a_menu_over_a_map() {
    let window = &mut Window::on(sample("starter"));
    window.click("File");
    assert!(window.shows("Open the sample"));
    window.press(Key::Escape);
    assert!(!window.shows("Open the sample"));
}
