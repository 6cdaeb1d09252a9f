//! The tileset editor, and images that come in or change.

use std::time::{Duration, Instant};

use egui::{Key, vec2};
use tilesaga_app::Command;
use tilesaga_project::{Direction, Point, Spot, Tileset};

use crate::painting::blank;
use crate::window::Window;

fn write_image(path: &std::path::Path, width: u32, height: u32) {
    image::RgbaImage::from_fn(width, height, |x, y| image::Rgba([x as u8, y as u8, 90, 255]))
        .save(path)
        .unwrap();
}

/// The editor on a tileset of four by two tiles that it has just made of an image.
fn fresh_tileset(folder: &std::path::Path) -> Window {
    write_image(&folder.join("moor.png"), 128, 64);
    let mut window = Window::on(blank(4, 4));
    window.run_with(Command::Import, &folder.join("moor.png"));
    window.click("Make a tileset of it");
    window
}

fn moor(window: &Window) -> &Tileset {
    window.project().tilesets.get("moor").unwrap()
}

#[test]
fn tiles_get_terrain_collision_and_opacity_together() {
    let folder = tempfile::tempdir().unwrap();
    let window = &mut fresh_tileset(folder.path());
    window.pick_tiles(4, &[(1, 0), (2, 1)]);
    window.pick("Terrain", "forest");
    window.click("Solid");
    window.click("Opaque");
    let meanings: Vec<_> = moor(window)
        .tiles
        .iter()
        .map(|(spot, tile)| (spot.to_string(), tile.terrain.clone(), tile.solid, tile.opaque))
        .collect();
    assert_eq!(
        meanings,
        ["1,0", "2,0", "1,1", "2,1"].map(|spot| (
            spot.into(),
            Some("forest".into()),
            Some(true),
            Some(true)
        ))
    );
}

#[test]
fn margin_and_spacing_change_how_the_image_is_cut() {
    let folder = tempfile::tempdir().unwrap();
    let window = &mut fresh_tileset(folder.path());
    window.fill("Margin", "2");
    window.fill("Spacing", "4");
    window.press(Key::Enter);
    assert_eq!((moor(window).margin, moor(window).spacing), (2, 4));
    assert_eq!(window.rect("Tileset").aspect_ratio(), 3.0);
}

#[test]
fn frames_are_added_by_dragging_over_tiles() {
    let folder = tempfile::tempdir().unwrap();
    let window = &mut fresh_tileset(folder.path());
    window.click("Animation");
    window.pick_tiles(4, &[(0, 0)]);
    window.pick_tiles(4, &[(0, 1), (2, 1)]);
    window.click("Remove frame 2");
    window.fill("Length of frame 1", "500");
    window.press(Key::Enter);
    let frames: Vec<_> = moor(window)
        .tiles
        .get(&Spot::new(0, 0))
        .unwrap()
        .animation
        .iter()
        .map(|frame| (frame.tile, frame.milliseconds))
        .collect();
    assert_eq!(frames, [(Spot::new(0, 1), 500), (Spot::new(2, 1), 200)]);
}

#[test]
fn an_autotile_is_marked_on_the_sides_of_its_tiles() {
    let folder = tempfile::tempdir().unwrap();
    let window = &mut fresh_tileset(folder.path());
    window.click("Autotiles");
    window.click("Add an autotile");
    window.fill("Autotile name", "hedge");
    window.press(Key::Enter);
    window.pick("Matched by", "Edges");
    let sheet = window.rect("Tileset");
    let along = |x: f32| sheet.lerp_inside(vec2(x / 4.0, 0.25));
    window.drag(&[0.5, 0.85, 1.15, 1.5, 1.85].map(along));
    window.drag(&[along(1.85)]);
    let masks: Vec<_> =
        moor(window).autotiles.get("hedge").unwrap().masks.iter().map(|(_, mask)| **mask).collect();
    assert_eq!(masks, [Direction::East.bit(), Direction::West.bit()]);
}

#[test]
fn the_sheet_scrolls_to_the_tiles_of_the_chosen_autotile() {
    let window = &mut Window::on(blank(4, 4));
    window.click("tileset ground");
    let sheet = window.rect("Tileset");
    window.click("Autotiles");
    window.harness.run_steps(30);
    assert!(window.rect("Tileset").top() < sheet.top() - 100.0, "the cave wall is far down");
}

#[test]
fn a_collection_of_single_images_paints_like_any_tileset() {
    let window = &mut Window::on(blank(4, 4));
    window.create(Command::NewTileset, "props");
    window.pick("Add an image as a tile", "crab");
    window.pick("Add an image as a tile", "wolf");
    window.click("map field");
    window.pick("Current tileset", "props");
    window.pick_tiles(2, &[(1, 0)]);
    window.stroke(&[(0, 3)]);
    let tile = window.project().maps.get("field").unwrap().tile(0, Point::new(0, 3)).unwrap();
    assert_eq!(
        window
            .project()
            .tilesets
            .get(&tile.tileset)
            .unwrap()
            .tiles
            .get(&tile.spot)
            .unwrap()
            .image
            .as_deref(),
        Some("wolf.png")
    );
}

#[test]
fn an_image_that_grows_on_disk_reloads_and_scrambles_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let window = &mut fresh_tileset(folder.path());
    window.click("map field");
    window.pick("Current tileset", "moor");
    window.pick_tiles(4, &[(1, 1)]);
    window.stroke(&[(0, 0)]);
    window.run_with(Command::Save, &folder.path().join("game"));
    write_image(&folder.path().join("game/images/moor.png"), 256, 64);
    let began = Instant::now();
    while window.rect("Tileset").aspect_ratio() != 4.0 {
        assert!(began.elapsed() < Duration::from_secs(30), "the image never reloads");
        window.settle();
    }
    assert_eq!(
        window.project().maps.get("field").unwrap().tile(0, Point::new(0, 0)).unwrap().spot,
        Spot::new(1, 1)
    );
    assert!(window.editor().document().unsaved_parts().is_empty());
}

#[test]
fn the_zoom_keys_work_on_a_tileset() {
    let folder = tempfile::tempdir().unwrap();
    let window = &mut fresh_tileset(folder.path());
    window.run(Command::ZoomActual);
    assert_eq!(window.rect("Tileset").width(), 128.0);
    window.run(Command::ZoomIn);
    window.run(Command::ZoomIn);
    assert_eq!(window.rect("Tileset").width(), 256.0);
}

#[test]
fn the_brush_lets_go_of_a_tileset_that_is_renamed() {
    let window = &mut Window::on(blank(4, 4));
    window.click("Edit the tileset");
    window.create(Command::Rename, "earth");
    window.click("map field");
    window.stroke(&[(0, 0)]);
    let tile = window.project().maps.get("field").unwrap().tile(0, Point::new(0, 0)).unwrap();
    assert_eq!(tile.tileset, "earth");
}
