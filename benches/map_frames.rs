//! Times the map painter on a full map of the largest size, beside a small one.

#[path = "frames/driver.rs"]
mod driver;

use std::path::Path;
use std::time::{Duration, Instant};

use driver::{Driver, report};
use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, pos2, vec2};
use rand::RngExt;
use tilesaga_project::files::{Loaded, Problem};
use tilesaga_project::map::{Layer, Region, Tile};
use tilesaga_project::{Map, Project, Spot};

const MIDDLE: Pos2 = pos2(900.0, 500.0);

/// The starter with its map replaced by one of three full layers: plain ground, and two of random tiles.
fn project(side: u16) -> Result<Project, Problem> {
    let mut project =
        Loaded::from_path(&Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/starter"))?
            .whole()?;
    let (mut map, random) = (Map::new(side, side, 32, 32), &mut rand_pcg::Pcg32::new(1, 1));
    for (name, tileset, spots) in
        [("Ground", "ground", 1..2), ("Things", "village", 0..128), ("Roofs", "village", 0..128)]
    {
        let cells: Vec<_> = spots
            .filter_map(|spot| {
                map.palette.cell(&Tile::new(tileset, Spot::new(spot % 16, spot / 16)))
            })
            .collect();
        let mut layer = Layer::new(name, &map);
        layer.cells.paint(&Region::rectangle(map.area()), |_, _| {
            cells[random.random_range(0..cells.len())]
        });
        map.layers.push(layer);
    }
    map.objects =
        project.maps.get("village").map(|village| village.objects.clone()).unwrap_or_default();
    project.maps.insert("village", map);
    Ok(project)
}

fn zoom_to(driver: &mut Driver, zoom: f32) {
    let now = driver.editor().camera().map_or(1.0, |camera| camera.scale);
    driver.frame(vec![Event::PointerMoved(MIDDLE)]);
    driver.frame(vec![Event::Zoom(zoom / now)]);
}

fn pan(driver: &mut Driver) -> Vec<Duration> {
    let wheel = |frame: i32| Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(7.0, 5.0) * if frame < 30 { 1.0 } else { -1.0 },
        phase: TouchPhase::Move,
        source: MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    };
    (0..60).map(|frame| driver.paced_frame(vec![wheel(frame)])).collect()
}

fn stroke(driver: &mut Driver) -> Vec<Duration> {
    driver.button(pos2(400.0, 300.0), true);
    let along =
        |step: i32| pos2(400.0 + (step % 30) as f32 * 32.0, 300.0 + (step / 30) as f32 * 96.0);
    let times =
        (0..120).map(|step| driver.paced_frame(vec![Event::PointerMoved(along(step))])).collect();
    driver.button(MIDDLE, false);
    driver.key(Modifiers::COMMAND, Key::Z);
    driver.settle();
    times
}

fn fill(driver: &mut Driver) -> Vec<Duration> {
    let once = |_| {
        let (revision, taken) =
            (driver.editor().document().revision(), driver.button(MIDDLE, true));
        assert_ne!(driver.editor().document().revision(), revision, "the fill changed nothing");
        driver.button(MIDDLE, false);
        driver.key(Modifiers::COMMAND, Key::Z);
        driver.settle();
        taken
    };
    (0..3).map(once).collect()
}

fn main() -> Result<(), Problem> {
    let press = |driver: &mut Driver, keys: &[Key]| {
        keys.iter().for_each(|key| _ = driver.key(Modifiers::NONE, *key))
    };
    for side in [64, 4096] {
        let driver = &mut Driver::new(project(side)?);
        for zoom in [0.006, 0.03, 0.12, 0.3, 0.5, 0.7, 1.0, 4.0].into_iter().filter(|_| side > 64) {
            zoom_to(driver, zoom);
            report(&format!("{side}²: panning at {:.1}%", zoom * 100.0), pan(driver));
        }
        if side > 64 {
            report(
                &format!("{side}²: zooming from 400% to 0.5%"),
                (0..130).map(|_| driver.paced_frame(vec![Event::Zoom(0.95)])).collect(),
            );
            press(driver, &[Key::V]);
            for zoom in [0.006, 0.7] {
                zoom_to(driver, zoom);
                report(
                    &format!("{side}²: panning at {:.1}%, encounter overlay", zoom * 100.0),
                    pan(driver),
                );
            }
            press(driver, &[Key::V, Key::Home]);
        }
        zoom_to(driver, 1.0);
        for (name, key) in
            [("stamp", Key::B), ("autotile", Key::T), ("terrain", Key::G), ("road", Key::K)]
        {
            press(driver, &[key]);
            report(&format!("{side}²: a frame of a stroke, {name}"), stroke(driver));
            press(driver, &[Key::F]);
            report(&format!("{side}²: filling the whole map, {name}"), fill(driver));
        }
        if side > 64 {
            zoom_to(driver, 0.03);
            press(driver, &[Key::T]);
            report(&format!("{side}²: a frame of a stroke at 3%, autotile"), stroke(driver));
        }
        let began = Instant::now();
        driver.key(Modifiers::NONE, Key::F5);
        report(&format!("{side}²: F5 to the game's first frames"), vec![began.elapsed()]);
    }
    Ok(())
}
