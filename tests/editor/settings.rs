//! The game's settings, and its sounds.

use std::path::{Path, PathBuf};

use tilesaga_app::Command;
use tilesaga_project::{Attribute, Clock, Kind};

use crate::window::{Window, sample};

fn settings(topic: &str) -> Window {
    let mut window = Window::on(sample("starter"));
    window.run(Command::ShowSettings);
    window.click(topic);
    window
}

#[test]
fn the_clock_and_blocking_are_set() {
    let window = &mut settings("Game");
    assert!(!window.shows("ticks a second"));
    window.pick("Clock", "real time");
    window.set("Speed", 300);
    window.set("Blocking", 250);
    let set = &window.project().settings;
    assert_eq!((set.clock, set.ticks_per_second, set.through_block), (Clock::RealTime, 300, 100));
}

#[test]
fn a_level_is_added_above_the_last() {
    let window = &mut settings("Levels");
    let count = window.project().settings.levels.len();
    window.click("Add a level");
    window.set(&format!("Armour of level {}", count + 2), 3);
    let [.., before, added] = &window.project().settings.levels[..] else { panic!() };
    assert!(added.experience > before.experience && added.armour == 3);
}

#[test]
fn the_encounter_rules_are_set_and_explained() {
    let window = &mut settings("Random encounters");
    assert!(window.shows("5 of 16 tiles"));
    window.set("Sample", 5);
    window.set("Threshold", 40);
    assert!(window.shows("11 of 25 tiles"));
    window.set("Nearest", 99);
    window.pick("Also grows by", "Strength");
    window.set("One more per", 4);
    let rules = &window.project().settings.encounters;
    assert_eq!((rules.sample_side, rules.threshold, rules.nearest), (5, 40, rules.farthest));
    assert_eq!((rules.cap_attribute, rules.points_per_hostile), (Some(Attribute::Strength), 4));
}

#[test]
fn the_noise_of_a_fight_is_set() {
    let window = &mut settings("Noise");
    window.set("Speech", 3);
    window.fill("Says", "Clang");
    let set = &window.project().settings;
    assert_eq!((set.speech, &*set.fight.text, &*set.theft.text), (3, "Clang", "Thief!"));
}

#[test]
fn each_new_project_has_an_id_of_its_own() {
    let window = &mut Window::on(sample("starter"));
    let [first, second] = [(); 2].map(|()| {
        window.run(Command::NewProject);
        window.project().settings.id.clone().unwrap()
    });
    assert_ne!(first, second);
}

/// A wave file of two silent samples.
fn silence(folder: &Path, name: &str) -> PathBuf {
    let bytes = b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x04\0\0\0\0\0\0\0";
    std::fs::write(folder.join(name), bytes).unwrap();
    folder.join(name)
}

#[test]
fn sounds_are_imported_by_a_button_or_a_drop_and_then_picked() {
    let (window, folder) = (&mut settings("Music and sounds"), tempfile::tempdir().unwrap());
    window.will_choose(&silence(folder.path(), "thud.wav"));
    window.click("Import sounds…");
    window.drop_file(&silence(folder.path(), "waves.wav"));
    assert!(["thud.wav", "waves.wav"].iter().all(|name| window.project().has(Kind::Sound, name)));
    window.run(Command::ShowSettings);
    window.pick("Hit", "thud");
    window.click("map village");
    window.run(Command::ObjectTool);
    window.pick("Music", "waves");
    let project = window.project();
    assert_eq!(project.settings.sounds.hit.as_deref(), Some("thud.wav"));
    assert_eq!(project.maps.get("village").unwrap().music.as_deref(), Some("waves.wav"));
}

#[test]
fn a_sound_is_played_from_its_page_and_damaged_files_are_named() {
    let (mut project, folder) = (crate::window::sample("starter"), tempfile::tempdir().unwrap());
    let asset = tilesaga_project::Asset;
    let bytes = std::fs::read(silence(folder.path(), "hush.wav")).unwrap();
    project.sounds.insert("hush.wav", asset(bytes));
    project.sounds.insert("torn.mp3", asset(b"no sound".into()));
    project.fonts.insert("torn.ttf", asset(b"no font".into()));
    let window = &mut Window::on(project);
    assert!(window.findings().contains(&"unreadable"));
    let play = |window: &mut Window, name| {
        window.chord(egui::Modifiers::COMMAND, egui::Key::P);
        window.type_text(name);
        window.press(egui::Key::Enter);
        window.click("Play the sound");
    };
    play(window, "hush.wav");
    window.click("Stop the sound");
    assert!(window.shows("Play the sound"));
    play(window, "torn.mp3");
    let began = std::time::Instant::now();
    while !window.shows("It cannot be played") {
        assert!(began.elapsed().as_secs() < 20);
        window.settle();
    }
}
