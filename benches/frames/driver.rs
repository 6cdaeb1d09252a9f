//! Runs the editor's frames without a window, and times them: everything but the graphics card's part.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use tilesaga_app::{Editor, Samples, Surroundings, install_theme};
use tilesaga_player::Host;
use tilesaga_project::Project;

const FRAME: Duration = Duration::from_micros(16_667);

pub struct Driver {
    context: Context,
    editor: Editor,
    time: f64,
}

impl Driver {
    /// The editor at 1920×1080, showing the project's first map or conversation.
    pub fn new(project: Project) -> Self {
        let context = Context::default();
        install_theme(&context);
        let surroundings = Surroundings {
            preferences: None,
            file_dialog: Arc::new(|_| None),
            host: Host { seed: Some(1), ..Host::default() },
        };
        let editor = Editor::new(
            &context,
            Samples { starter: Project::default(), sample: project },
            surroundings,
            None,
        );
        let mut driver = Self { context, editor, time: 0.0 };
        driver.settle();
        driver
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// One frame, from input to triangles.
    pub fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.time += FRAME.as_secs_f64();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput {
            screen_rect,
            time: Some(self.time),
            max_texture_side: Some(8192),
            events,
            ..RawInput::default()
        };
        let began = Instant::now();
        let mut output = self.context.run_ui(input, |ui| self.editor.ui(ui));
        std::hint::black_box(
            self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        let taken = began.elapsed();
        output.drop_without_applying_deltas();
        taken
    }

    /// A frame, and then the rest of its sixtieth of a second, in which background work goes on.
    pub fn paced_frame(&mut self, events: Vec<Event>) -> Duration {
        let taken = self.frame(events);
        std::thread::sleep(FRAME.saturating_sub(taken));
        taken
    }

    /// Presses and releases a key. Gives the time of the press's frame.
    pub fn key(&mut self, modifiers: Modifiers, key: Key) -> Duration {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        let taken = self.frame(vec![Event::ModifiersChanged(modifiers), event(true)]);
        self.frame(vec![event(false), Event::ModifiersChanged(Modifiers::NONE)]);
        taken
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) -> Duration {
        self.frame(vec![Event::PointerMoved(pos)]);
        self.frame(vec![Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }])
    }

    /// Draws frames until the checker and any other job are done.
    pub fn settle(&mut self) {
        self.frame(Vec::new());
        while self.editor.is_busy() {
            std::thread::sleep(Duration::from_micros(200));
            self.frame(Vec::new());
        }
        self.frame(Vec::new());
    }
}

pub fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |share: usize| {
        times
            .get((times.len().max(1) - 1) * share / 100)
            .map_or(0.0, |time| time.as_secs_f64() * 1000.0)
    };
    println!(
        "{name:<58} median {:7.2} ms   95% {:7.2} ms   worst {:7.2} ms",
        at(50),
        at(95),
        at(100)
    );
}
