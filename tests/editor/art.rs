//! Sprites, speakers, fonts and the skin.

use std::path::Path;

use egui::{Key, PointerButton, Pos2, vec2};
use tilesaga_app::Command;
use tilesaga_project::*;

use crate::database::making;
use crate::window::{PLAIN, Window, sample};

/// A new project, on which an image of this size has just been dropped.
fn dropping(name: &str, width: u32, height: u32) -> Window {
    let (mut window, folder) = (Window::on(sample("starter")), tempfile::tempdir().unwrap());
    let path = folder.path().join(name);
    image::RgbaImage::from_pixel(width, height, [90, 60, 200, 255].into()).save(&path).unwrap();
    window.drop_file(&path);
    window
}

fn sprite<'w>(window: &'w Window, name: &str) -> &'w Sprite {
    window.project().sprites.get(name).unwrap()
}

fn frames(sprite: &Sprite, pose: &str, facing: Facing) -> Vec<(u16, u16)> {
    sprite.clip(pose, facing).unwrap().frames.iter().map(|it| (it.column, it.row)).collect()
}

/// Where a frame of a sheet of three columns is on the screen.
fn frame(window: &Window, column: u8, row: u8) -> Pos2 {
    let sheet = window.rect("Sheet");
    sheet.min + vec2(f32::from(column) + 0.5, f32::from(row) + 0.5) * sheet.width() / 3.0
}

#[test]
fn a_dropped_sheet_walks_in_the_play_test_after_one_click() {
    for (file, width, height, side, row) in
        [("$knight.png", 144, 192, 48, 2), ("knight.png", 832, 1344, 64, 11)]
    {
        let window = &mut dropping(file, width, height);
        window.click("Make it the hero and play");
        let before = window.editor().game().unwrap().hero().position;
        window.press(Key::ArrowRight);
        let game = window.editor().game().unwrap();
        assert_eq!(game.hero().position, before + Point::new(1, 0));
        assert_eq!(
            game.rules().project.creatures.get("hero").unwrap().sprite.as_deref(),
            Some("knight")
        );
        let knight = sprite(window, "knight");
        assert_eq!((knight.frame_width, frames(knight, WALK, Facing::Right)[0].1), (side, row));
    }
}

#[test]
fn one_of_a_sheet_of_eight_becomes_the_hero_in_two_clicks_and_one_undo_step() {
    let window = &mut dropping("people.png", 576, 384);
    window.click("Character 6");
    window.in_one_step(|window| window.click("Make it the hero and play"));
    assert_eq!(
        frames(sprite(window, "people"), WALK, Facing::Left),
        [(3, 5), (4, 5), (5, 5), (4, 5)]
    );
}

#[test]
fn a_clip_is_made_by_clicking_frames() {
    let window = &mut dropping("imp.png", 96, 128);
    window.click("Make a sprite of it");
    window.pick("Pose", "wave");
    window.in_one_step(|window| window.drag(&[frame(window, 0, 1), frame(window, 2, 1)]));
    window.drag(&[frame(window, 1, 3)]);
    window.click("Remove frame 2");
    window.set("Each frame", 300);
    window.click("Up");
    window.drag(&[frame(window, 0, 0), frame(window, 1, 0)]);
    window.drag_with(PointerButton::Secondary, PLAIN, &[frame(window, 2, 2)]);
    window.set("Anchor y", 28);
    let imp = sprite(window, "imp");
    assert_eq!(frames(imp, "wave", Facing::Left), [(0, 1), (2, 1), (1, 3)]);
    assert_eq!(frames(imp, "wave", Facing::Up), [(2, 2)]);
    assert_eq!(imp.clip("wave", Facing::Up).unwrap().milliseconds, 300);
    assert_eq!(imp.anchor, Some(Point::new(16, 28)));
    assert_eq!(window.value("Layout"), "Its own");
    window.click("Remove the pose wave");
    assert_eq!(window.value("Layout"), "RPG Maker, one character");
}

#[test]
fn a_line_chooses_among_the_moods_of_its_speaker() {
    let mut project = crate::inn::inn();
    project.images = sample("starter").images;
    let window = &mut Window::on(project);
    window.select("3");
    window.click("Portraits of Maid");
    window.fill("Shown as", "Tilly");
    window.click("Colour: its own");
    ["child.png", "crab.png"].into_iter().for_each(|image| window.pick("Add a portrait", image));
    window.fill("Mood", "cross");
    window.click("inn tab");
    window.pick("Mood", "cro");
    window.press(Key::Escape);
    let maid = window.project().speakers.get("Maid").unwrap();
    assert_eq!(maid.portrait(&window.node("3").mood).unwrap().as_str(), "crab.png");
    assert!(maid.display_name == "Tilly" && maid.colour.is_some());
}

#[test]
fn the_skin_is_set_beside_its_sample() {
    let window = &mut making(Kind::Item, "shell");
    window.run(Command::ShowSettings);
    window.pick("Currency", "shell");
    window.click("The player can save anywhere");
    window.click("Skin");
    window.pick("Panels", "things.png");
    window.set("Corner", 5);
    window.set("Text speed", 0);
    window.click("Ink: its own");
    let Settings { currency, save_anywhere, skin, .. } = &*window.project().settings;
    assert_eq!((currency.as_deref(), *save_anywhere), (Some("shell"), false));
    let panel = skin.panel.as_ref().unwrap();
    assert_eq!((&*panel.image, panel.border, skin.text_speed), ("things.png", 5, 0));
    assert!(skin.ink.is_some());
}

#[test]
fn a_dropped_font_is_listed_and_can_be_the_games() {
    let (window, folder) = (&mut Window::on(sample("starter")), tempfile::tempdir().unwrap());
    let path: &Path = &folder.path().join("plain.ttf");
    let font = tilesaga_player::fonts::definitions().font_data["regular"].font.clone();
    std::fs::write(path, (*font).as_ref()).unwrap();
    window.drop_file(path);
    window.click("Use it in the game");
    window.click("Fonts");
    assert!(window.shows("font plain.ttf"));
    assert_eq!(window.project().settings.skin.font.as_deref(), Some("plain.ttf"));
}

#[test]
fn a_defined_speaker_is_called_by_name_in_any_conversation() {
    let mut project = crate::inn::inn();
    project.speakers.insert("Cook", Speaker::default());
    let window = &mut Window::on(project);
    window.run(Command::SwitchView);
    window.press(Key::Enter);
    window.rush("cook: Soup!");
    assert_eq!(window.node(&window.saying("Soup!")).speaker, "Cook");
}

#[test]
fn the_sheet_shows_the_clip_of_a_layout_that_is_chosen() {
    let window = &mut dropping("tall.png", 832, 1344);
    window.pick("Layout", "still");
    window.click("Make a sprite of it");
    window.pick("Layout", "LPC");
    window.harness.run_steps(40);
    assert!(window.value("Pose") == "walk" && window.shows("Remove frame 8"));
    let sheet = window.rect("Sheet");
    assert!(sheet.top() + sheet.height() * 11.0 / 21.0 < 1100.0);
}
