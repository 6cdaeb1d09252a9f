use std::path::{Path, PathBuf};

use egui::Key;
use tilesaga_player::Host;
use tilesaga_project::{Kind, Project};

use crate::scene::{Building, define, world};
use crate::screen::{Screen, running, with_buttons};

fn project() -> Project {
    let (die, win) =
        (running("{type=hurt; amount=5000;}"), running("{type=endGame; ending=Dawn;}"));
    with_buttons(world("@...."), &[("1", &die), ("2", &win)])
}

fn launch(project: Project, folder: &Path) -> Screen {
    Screen::hosted(
        project,
        Host { folder: Some(folder.into()), has_title: true, ..Host::default() },
    )
}

/// Takes a step, and saves in the first slot by keys alone.
fn play_and_save(folder: &Path) -> PathBuf {
    let screen = &mut launch(project(), folder);
    screen.press(&[Key::Enter, Key::D, Key::Escape, Key::ArrowDown, Key::Enter, Key::Enter]);
    screen.assert_shows("Saved in slot 1.");
    folder.read_dir().unwrap().next().unwrap().unwrap().path().join("slot-1.save")
}

#[test]
fn a_save_goes_on_in_the_next_run_and_makes_no_recording() {
    let folder = tempfile::tempdir().unwrap();
    assert!(!launch(project(), folder.path()).shows("Continue"));
    play_and_save(folder.path());
    let screen = &mut launch(project(), folder.path());
    screen.click("Continue");
    assert!(screen.hero() == (1, 0) && screen.harness.state().recording().is_none());
}

#[test]
fn replacing_a_save_or_losing_progress_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let file = play_and_save(folder.path());
    let saved = std::fs::read(&file).unwrap();
    let screen = &mut launch(project(), folder.path());
    screen.press(&[Key::Enter, Key::D]);
    for name in ["Menu", "Save", "Slot 1", "Cancel", "Back", "Title screen", "Cancel", "Load"] {
        screen.click(name);
    }
    screen.assert_shows("here · level 1 · turn 1 · just now");
    screen.click("Slot 1");
    assert!(screen.hero() == (2, 0) && std::fs::read(&file).unwrap() == saved);
    screen.click("Load anyway");
    assert_eq!(screen.hero(), (1, 0));
}

#[test]
fn a_damaged_save_is_named_and_never_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let file = play_and_save(folder.path());
    let whole = std::fs::read(&file).unwrap();
    let mut changed = whole.clone();
    changed[whole.len() / 2] ^= 1;
    for damaged in [&changed[..], &whole[..whole.len() / 2], b""] {
        std::fs::write(&file, damaged).unwrap();
        let screen = &mut launch(project(), folder.path());
        assert!(!screen.shows("Continue"));
        screen.click("Load");
        screen.click("Slot 1");
        screen.assert_shows("Slot 1 cannot be loaded: the save is damaged");
    }
}

#[test]
fn a_save_that_cannot_be_written_says_so() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let screen = &mut launch(project(), file.path());
    screen.press(&[Key::Enter, Key::Escape, Key::ArrowDown, Key::Enter, Key::Enter]);
    screen.assert_shows("The game was not saved");
}

#[test]
fn saves_follow_a_games_id_or_else_its_title() {
    let folder = tempfile::tempdir().unwrap();
    let called = |id: Option<&str>, title: &str| {
        let mut project = project();
        (project.settings_mut().id, project.settings_mut().title) =
            (id.map(Into::into), title.into());
        launch(project, folder.path())
    };
    for (id, title) in [(Some("abc"), "Old"), (None, "Yes / No?")] {
        called(id, title).press(&[Key::Enter, Key::Escape, Key::ArrowDown, Key::Enter, Key::Enter]);
    }
    assert!(
        called(Some("abc"), "New").shows("Continue") && called(None, "Yes / No?").shows("Continue")
    );
    assert!(
        !called(Some("xyz"), "Old").shows("Continue") && !called(None, "Yes, No").shows("Continue")
    );
}

#[test]
fn death_shows_its_cause_outlasts_a_stray_key_and_keeps_the_seed() {
    let screen = &mut Screen::on(project());
    screen.press(&[Key::D, Key::Num1, Key::Enter, Key::Escape]);
    screen.assert_shows("You have fallen");
    screen.assert_shows("You are hurt for");
    assert!(screen.harness.state().recording().is_none());
    screen.wait(1.0);
    screen.press(&[Key::Escape, Key::Enter]);
    assert!(screen.hero() == (0, 0) && screen.harness.state().recording().unwrap().seed == 1);
}

#[test]
fn an_ending_is_named_and_leads_back_to_the_title() {
    let folder = tempfile::tempdir().unwrap();
    let screen = &mut launch(project(), folder.path());
    screen.click("New game");
    screen.click("button2");
    screen.wait(1.0);
    assert!(screen.shows("The End") && screen.shows("Dawn") && screen.actions() == "press button2");
    screen.click("Title screen");
    screen.assert_shows("New game");
}

#[test]
fn the_journal_and_the_help_open_and_shut() {
    let mut project = project();
    define(
        &mut project,
        Kind::Flag,
        r#"{quest={type=choice; values=({name=begun; journal="Find the pearl.";});};}"#,
    );
    let screen = &mut Screen::on(project);
    screen.assert_shows("Find the pearl.");
    screen.press(&[Key::J]);
    assert!(screen.shows("Quests") && screen.shows("Find the pearl."));
    screen.press(&[Key::J, Key::H]);
    assert!(screen.shows("Open the pack") && screen.shows("button2"));
    screen.click("Back");
    screen.press(&[Key::D]);
    assert_eq!(screen.actions(), "e");
}
