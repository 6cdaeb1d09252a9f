//! Times the game's frames in the editor's Play tab, while the player walks.

#[path = "frames/driver.rs"]
mod driver;

use std::path::Path;

use driver::{Driver, report};
use egui::{Event, Key, Modifiers};
use tilesaga_project::Project;
use tilesaga_project::files::{Loaded, Problem};

fn sample(name: &str) -> Result<Project, Problem> {
    Loaded::from_path(&Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name))?.whole()
}

fn walk(driver: &mut Driver, name: &str) {
    let mut times = Vec::new();
    for key in [Key::ArrowLeft, Key::ArrowRight] {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        times.push(driver.frame(vec![event(true)]));
        times.extend((0..90).map(|_| driver.frame(Vec::new())));
        times.push(driver.frame(vec![event(false)]));
    }
    report(name, times);
}

fn play(name: &str, project: Project) {
    let driver = &mut Driver::new(project);
    let start = driver.key(Modifiers::NONE, Key::F5) + driver.frame(Vec::new());
    report(&format!("{name}: from F5 to the first frame"), vec![start]);
    // Any opening conversation is read, and the city's robots are sent out.
    for key in [Key::Enter; 6].into_iter().chain([Key::Num1, Key::Num1, Key::Num3]) {
        driver.key(Modifiers::NONE, key);
    }
    walk(driver, &format!("{name}: walking"));
    driver.key(Modifiers::NONE, Key::Minus);
    walk(driver, &format!("{name}: walking, zoomed out"));
}

fn main() -> Result<(), Problem> {
    play("lantern", sample("lantern")?);
    let mut city = sample("city")?;
    play("city", city.clone());
    for crowd in city.maps.rows_mut().flat_map(|map| &mut map.crowds) {
        (crowd.size, crowd.escaped) = (20_000, None);
    }
    play("city of 20,000", city);
    Ok(())
}
