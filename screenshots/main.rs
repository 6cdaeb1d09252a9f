//! Draws the manual's pictures. The editor is worked as in its tests, by keys and by the names of controls.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod screen;
#[path = "../tests/editor/window.rs"]
mod window;

use std::path::Path;
use std::time::Duration;

use egui::{Event, Key, PointerButton, Theme, pos2};
use egui_kittest::Harness;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use screen::Screen;
use tilesaga_app::Command;
use window::{PLAIN, Window, sample};

const WIDTH: u32 = 1440;
const HEIGHT: u32 = 860;
/// What the harness leaves blank around the editor.
const MARGIN: u32 = 8;

/// A file's name, its theme, and the way there from the sample as it opens.
type Picture = (&'static str, Theme, fn(&mut Window));

const PICTURES: [Picture; 9] = [
    ("map", Theme::Dark, pick_up_a_house),
    ("conversation", Theme::Dark, |window| {
        go_to(window, "elder (conversation)");
        let corner = window.rect("Node 1").left_top();
        window.click("Node 1");
        window.drag_with(PointerButton::Middle, PLAIN, &[corner, pos2(232.0, 140.0)]);
        window.harness.event(Event::Zoom(2.0));
    }),
    ("outline", Theme::Light, |window| {
        go_to(window, "elder (conversation)");
        window.run(Command::SwitchView);
    }),
    ("database", Theme::Dark, |window| go_to(window, "crab (creature)")),
    ("sprites", Theme::Dark, |window| go_to(window, "baker (sprite)")),
    ("encounters", Theme::Light, |window| go_to(window, "forest (encounter")),
    ("tileset", Theme::Dark, |window| {
        go_to(window, "village (tileset)");
        window.pick_tiles(16, &[(1, 1)]);
    }),
    ("world", Theme::Dark, |window| window.run(Command::ShowWorld)),
    ("play", Theme::Dark, walk_up_to_the_elder),
];

fn pick_up_a_house(window: &mut Window) {
    window.run(Command::ToggleGrid);
    window.click("Things");
    window.pick("Current tileset", "village");
    window.pick_tiles(16, &[(5, 0), (8, 3)]);
}

fn go_to(window: &mut Window, name: &str) {
    window.create(Command::Palette, name);
}

fn walk_up_to_the_elder(window: &mut Window) {
    window.run(Command::Play);
    let elder =
        window.project().maps.get("village").unwrap().objects.get("elder").unwrap().position;
    for _ in 0..200 {
        let game = window.editor().game().unwrap();
        if game.line().is_some() {
            return window.press(Key::Enter);
        }
        window.stride(game.way_to(elder)[0]);
    }
    panic!("the hero never reaches the elder");
}

fn main() {
    let named: Vec<_> = std::env::args().skip(1).collect();
    for (name, theme, stage) in PICTURES {
        if !named.is_empty() && named.iter().all(|each| each != name) {
            continue;
        }
        let screen = Screen::default();
        let builder = Harness::builder()
            .with_size([WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN].map(|side| side as f32))
            .with_theme(theme)
            .renderer(screen.clone());
        let window = &mut Window::build(builder, sample("lantern"), None, None);
        window.run(Command::ToggleFindings);
        window.run(Command::ZoomToFit);
        stage(window);
        window.harness.remove_cursor();
        // Animations come to rest, and other threads draw the far views of maps.
        for _ in 0..150 {
            std::thread::sleep(Duration::from_millis(20));
            window.harness.step();
        }
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("screenshots/{name}.png"));
        let file = std::fs::File::create(&path).unwrap();
        let encoder =
            PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
        let picture = screen.draw(&window.harness.ctx, window.harness.output());
        image::imageops::crop_imm(&picture, MARGIN, MARGIN, WIDTH, HEIGHT)
            .to_image()
            .write_with_encoder(encoder)
            .unwrap();
        println!("{}", path.display());
    }
}
