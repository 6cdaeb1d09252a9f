//! A window without a display, and the gestures that a designer makes in it.

#![allow(dead_code, reason = "the screenshots share this file, and each uses a part")]

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use eframe::App;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect};
use egui_kittest::kittest::{By, Queryable};
use egui_kittest::{Harness, HarnessBuilder, Node};
use tilesaga_app::{Command, Editor, Samples, Surroundings, install_theme};
use tilesaga_player::Host;
use tilesaga_project::files::Loaded;
use tilesaga_project::{Point, Project};

pub const PLAIN: Modifiers = Modifiers::NONE;
pub const SHIFT: Modifiers = Modifiers::SHIFT;
pub const CTRL: Modifiers = Modifiers::COMMAND;

pub fn sample(name: &str) -> Project {
    Loaded::from_path(&Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name))
        .unwrap()
        .whole()
        .unwrap()
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub struct Window {
    pub harness: Harness<'static, Option<Editor>>,
    /// What the next file dialogs answer.
    answers: Arc<Mutex<VecDeque<PathBuf>>>,
}

impl Window {
    /// The editor on a project that has no folder yet.
    pub fn on(project: Project) -> Self {
        Self::start(project, None, None)
    }

    pub fn open(path: &Path) -> Self {
        Self::start(Project::default(), Some(path.into()), None)
    }

    pub fn start(project: Project, path: Option<PathBuf>, preferences: Option<PathBuf>) -> Self {
        Self::build(Harness::builder().with_size([1600.0, 1100.0]), project, path, preferences)
    }

    pub fn build(
        builder: HarnessBuilder<Option<Editor>>,
        project: Project,
        path: Option<PathBuf>,
        preferences: Option<PathBuf>,
    ) -> Self {
        let answers = Arc::new(Mutex::new(VecDeque::new()));
        let waiting = answers.clone();
        let file_dialog =
            Arc::new(move |_: &_| Some(Vec::from_iter(waiting.lock().unwrap().pop_front())));
        let mut setup = Some((
            Samples { starter: sample("starter"), sample: project },
            Surroundings {
                preferences,
                file_dialog,
                host: Host { seed: Some(1), ..Host::default() },
            },
            path,
        ));
        let frame = move |ui: &mut egui::Ui, editor: &mut Option<Editor>| {
            if let Some((samples, surroundings, path)) = setup.take() {
                *editor = Some(Editor::new(ui.ctx(), samples, surroundings, path));
            }
            editor.as_mut().unwrap().ui(ui);
        };
        let builder =
            builder.with_step_dt(0.02).with_max_steps(1000).with_context_setup(install_theme);
        let mut window = Self { harness: builder.build_ui_state(frame, None), answers };
        window.settle();
        window
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state().as_ref().unwrap()
    }

    pub fn project(&self) -> &Project {
        self.editor().document().project()
    }

    /// The codes of the findings, in the panel's order.
    pub fn findings(&self) -> Vec<&'static str> {
        self.editor().report().findings.iter().map(|finding| finding.code.word()).collect()
    }

    /// Draws frames until the work in the background is done and shown.
    pub fn settle(&mut self) {
        let began = Instant::now();
        self.harness.step();
        while self.editor().is_busy() {
            assert!(began.elapsed() < Duration::from_secs(120), "the editor stays busy");
            std::thread::sleep(Duration::from_millis(1));
            self.harness.step();
        }
        self.harness.run_steps(2);
    }

    /// The control with this name. A label of the same words beside it does not count.
    pub fn control<'w>(&'w self, name: &'w str) -> Node<'w> {
        let mut found: Vec<_> = self.harness.query_all(By::new().label(name)).collect();
        found.sort_by_key(|node| {
            egui_kittest::kittest::NodeT::accesskit_node(node).role() != egui::Role::Label
        });
        found.pop().unwrap_or_else(|| {
            panic!("nothing is called “{name}” in:\n{}", self.names().join(" | "))
        })
    }

    /// The name or text of everything on screen.
    pub fn names(&self) -> Vec<String> {
        let nodes = self
            .harness
            .query_all(By::new())
            .map(|node| egui_kittest::kittest::NodeT::accesskit_node(&node));
        nodes
            .filter(|node| node.role() != egui::Role::TextRun)
            .filter_map(|node| node.label().or(node.value()))
            .collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.names().iter().any(|name| name.contains(text))
    }

    pub fn rect(&self, name: &str) -> Rect {
        self.control(name).rect()
    }

    pub fn move_to(&mut self, at: Pos2) {
        self.harness.event(Event::PointerMoved(at));
        self.harness.step();
    }

    pub fn button(&mut self, at: Pos2, button: PointerButton, modifiers: Modifiers, pressed: bool) {
        self.harness.event(Event::PointerButton { pos: at, button, pressed, modifiers });
        self.harness.step();
    }

    /// Presses at the first point, moves through the rest and lets go. With one point, it is a click.
    pub fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, path: &[Pos2]) {
        // Enough time passes that this is no second half of a double click.
        let now = self.harness.ctx.input(|input| input.time);
        self.harness.input_mut().time = Some(now + 1.0);
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.move_to(path[0]);
        self.harness.input_mut().time = None;
        self.button(path[0], button, modifiers, true);
        path[1..].iter().for_each(|at| self.move_to(*at));
        self.button(path[path.len() - 1], button, modifiers, false);
        self.harness.event(Event::ModifiersChanged(PLAIN));
        self.settle();
    }

    pub fn drag(&mut self, path: &[Pos2]) {
        self.drag_with(PointerButton::Primary, PLAIN, path);
    }

    pub fn click(&mut self, name: &str) {
        self.drag(&[self.rect(name).center()]);
    }

    /// Scrolls a control into view.
    pub fn reach(&mut self, name: &str) {
        self.control(name).scroll_to_me();
        self.harness.run_steps(30);
    }

    pub fn double_click(&mut self, at: Pos2) {
        let now = self.harness.ctx.input(|input| input.time);
        self.harness.input_mut().time = Some(now + 1.0);
        self.move_to(at);
        self.harness.input_mut().time = None;
        for pressed in [true, false, true, false] {
            self.button(at, PointerButton::Primary, PLAIN, pressed);
        }
        self.settle();
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Presses the key that takes the hero one step that way.
    pub fn stride(&mut self, direction: tilesaga_project::Direction) {
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Home, PageDown, PageUp};
        let keys = [ArrowUp, PageUp, ArrowRight, PageDown, ArrowDown, End, ArrowLeft, Home];
        self.press(keys[direction as usize]);
    }

    pub fn press(&mut self, key: Key) {
        self.chord(PLAIN, key);
    }

    /// Types a word in each frame.
    pub fn type_text(&mut self, text: &str) {
        text.split_inclusive(' ').for_each(|word| {
            let (letters, space) = word.split_at(word.trim_end().len());
            [letters, space]
                .into_iter()
                .filter(|part| !part.is_empty())
                .for_each(|part| self.harness.event(Event::Text(part.into())));
        });
        self.settle();
    }

    /// Hands over events all at once, as the desktop does after a slow frame.
    pub fn burst(&mut self, events: impl IntoIterator<Item = Event>) {
        let mut events = Vec::from_iter(events);
        for _ in 0..4 * events.len() {
            let mut input = RawInput { events, ..RawInput::default() };
            let context = self.harness.ctx.clone();
            self.harness.state_mut().as_mut().unwrap().raw_input_hook(&context, &mut input);
            self.harness.input_mut().events.append(&mut input.events);
            self.harness.step();
            events = Vec::new();
        }
        self.settle();
    }

    /// Replaces the text of a field, or the value of a number.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.chord(CTRL, Key::A);
        self.type_text(text);
    }

    /// Opens a picker, types part of an entry and takes it.
    pub fn pick(&mut self, picker: &str, entry: &str) {
        self.click(picker);
        self.type_text(entry);
        self.press(Key::Enter);
    }

    /// Runs a command by its shortcut or, if it has none, from the palette.
    pub fn run(&mut self, command: Command) {
        if let Some(shortcut) = command.shortcuts().first() {
            return self.chord(shortcut.modifiers, shortcut.logical_key);
        }
        self.run(Command::Palette);
        self.type_text(command.label());
        self.press(Key::Enter);
    }

    /// Runs a command that opens a file dialog, and answers it.
    pub fn run_with(&mut self, command: Command, path: &Path) {
        self.will_choose(path);
        self.run(command);
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
        self.settle();
    }

    pub fn will_choose(&mut self, path: &Path) {
        self.answers.lock().unwrap().push_back(path.into());
    }

    /// Makes something with a command that asks for its name.
    pub fn create(&mut self, command: Command, name: &str) {
        self.run(command);
        self.type_text(name);
        self.press(Key::Enter);
    }

    /// Where a tile of the showing map is on the screen.
    pub fn tile(&self, (x, y): (i32, i32)) -> Pos2 {
        self.editor().camera().unwrap().tile_rect(Point::new(x, y)).center()
    }

    pub fn stroke_with(
        &mut self,
        button: PointerButton,
        modifiers: Modifiers,
        tiles: &[(i32, i32)],
    ) {
        let path: Vec<_> = tiles.iter().map(|tile| self.tile(*tile)).collect();
        self.drag_with(button, modifiers, &path);
    }

    /// Drags over tiles of the map, or clicks one.
    pub fn stroke(&mut self, tiles: &[(i32, i32)]) {
        self.stroke_with(PointerButton::Primary, PLAIN, tiles);
    }

    /// Drags over tiles of the showing tileset, which has so many columns.
    pub fn pick_tiles(&mut self, columns: u8, tiles: &[(u8, u8)]) {
        let sheet = self.rect("Tileset");
        let side = sheet.width() / f32::from(columns);
        let path: Vec<_> = tiles
            .iter()
            .map(|&(x, y)| sheet.min + egui::vec2(f32::from(x) + 0.5, f32::from(y) + 0.5) * side)
            .collect();
        self.drag(&path);
    }

    /// The bytes of every file that the project would be saved as.
    pub fn bytes(&self) -> Vec<(String, Vec<u8>)> {
        let project = self.project();
        project
            .parts()
            .iter()
            .map(|part| (part.path(), project.write_part(part).unwrap().unwrap().into_owned()))
            .collect()
    }

    pub fn undo_all(&mut self) {
        while self.editor().document().undo_label().is_some() {
            self.harness.key_press_modifiers(CTRL, Key::Z);
            self.harness.step();
        }
        self.settle();
    }
}
