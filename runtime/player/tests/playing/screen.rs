//! A game's window without a display, and the gestures that a player makes in it.

use std::time::Duration;

use egui::text::TextFormat;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape};
use egui_kittest::Harness;
use egui_kittest::kittest::{By, NodeT, Queryable};
use tilesaga_player::{Host, Player, fonts};
use tilesaga_project::{Asset, Kind, Point, Project};
use tilesaga_scene::Art;
use tilesaga_sim::{Game, Rules, replay};

use crate::scene::{Building, define, files, world};

/// The seconds from one frame to the next.
pub const FRAME: f32 = 0.02;

/// A project with things to carry, and a hero who has some of them.
pub fn outfitted(drawing: &str, pack: &str) -> Project {
    let mut project = world(drawing);
    define(&mut project, Kind::Attack, "{arrow={range=8; damage=1; ammunition=arrow;};}");
    define(
        &mut project,
        Kind::Item,
        "{bow={slot=weapon; attack=arrow; weight=2;}; arrow={}; rock={weight=1; throwDamage=3;};
          helmet={slot=head; weight=3; bonus={armour=2;};}; anvil={weight=99;}; seal={key=YES;};
          bread={consumed=YES; onUse=({events=({type=grantExperience; amount=1;});});};}",
    );
    let pack = pack.split_terminator(", ").map(|stack| {
        let (count, item) = stack.split_once(' ').unwrap();
        format!("{{itemName={item}; count={count};}}")
    });
    let pack = pack.collect::<Vec<_>>().join(", ");
    define(
        &mut project,
        Kind::Creature,
        &format!("{{hero={{faction=people; health=1000; strength=4; pack=({pack});}};}}"),
    );
    project
}

pub fn sunny(mut project: Project) -> Project {
    project.maps.get_mut("here").unwrap().fog = false;
    project
}

/// Adds a button for each of `(key, fields)`, named after its key.
pub fn with_buttons(mut project: Project, buttons: &[(&str, &str)]) -> Project {
    for (key, fields) in buttons {
        define(&mut project, Kind::Button, &format!("{{button{key}={{key={key}; {fields}}};}}"));
    }
    project.settings_mut().title = "Test".into();
    project
}

/// The fields of a button or a hook that runs some events.
pub fn running(events: &str) -> String {
    format!("triggers=({{events=({events});}});")
}

/// Adds the smith's conversation `talk`, which begins at the node `a`.
pub fn conversing(mut project: Project, nodes: &str) -> Project {
    let text = format!("{{entityName=Smith; entryPoints=(a); dialog={{{nodes}}};}}");
    project.conversations = files(&[("dialogs/talk.plist", &text)]).conversations;
    project
}

/// A dark image.
pub fn picture(width: u32, height: u32) -> Asset {
    let mut file = std::io::Cursor::new(Vec::new());
    let pixels = image::RgbaImage::from_pixel(width, height, image::Rgba([40, 30, 20, 255]));
    pixels.write_to(&mut file, image::ImageFormat::Png).unwrap();
    Asset(file.into_inner())
}

pub struct Screen {
    pub harness: Harness<'static, Player>,
}

impl Screen {
    pub fn on(project: Project) -> Self {
        Self::hosted(project, Host::default())
    }

    pub fn hosted(project: Project, host: Host) -> Self {
        let art = Art::of(&project);
        let player = Player::new(Rules::new(project), art, Host { seed: Some(1), ..host }).unwrap();
        Self::showing(player)
    }

    pub fn showing(player: Player) -> Self {
        let builder = Harness::builder()
            .with_size([1152.0, 720.0])
            .with_step_dt(FRAME)
            .with_context_setup(|context| context.set_fonts(fonts::definitions()));
        let mut screen = Self {
            harness: builder.build_ui_state(|ui, player: &mut Player| player.ui(ui, true), player),
        };
        screen.wait(0.1);
        screen
    }

    pub fn game(&self) -> &Game {
        self.harness.state().game()
    }

    pub fn hero(&self) -> (i32, i32) {
        let Point { x, y } = self.game().hero().position;
        (x, y)
    }

    /// All that has been done, as a play-test has it. It must replay.
    pub fn actions(&self) -> String {
        let recording = self.harness.state().recording().unwrap();
        replay(self.game().rules(), &recording).unwrap();
        recording.actions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }

    pub fn wait(&mut self, seconds: f32) {
        self.harness.run_steps((seconds / FRAME).round() as usize);
    }

    /// How long the window could sleep.
    pub fn rest(&self) -> Duration {
        self.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
    }

    pub fn press(&mut self, keys: &[Key]) {
        for key in keys {
            self.harness.key_press(*key);
            self.wait(2.0 * FRAME);
        }
    }

    pub fn hold(&mut self, keys: &[Key], seconds: f32) {
        keys.iter().for_each(|key| self.harness.key_down(*key));
        self.wait(seconds);
        keys.iter().for_each(|key| self.harness.key_up(*key));
        self.wait(FRAME);
    }

    fn names(&self) -> Vec<String> {
        let nodes = self.harness.query_all(By::new()).map(|node| node.accesskit_node());
        nodes
            .filter(|node| node.role() != egui::Role::TextRun)
            .filter_map(|node| node.label().or(node.value()))
            .collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.names().iter().any(|name| name.contains(text))
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "“{text}” is not in: {}", self.names().join(" | "));
    }

    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        self.assert_shows(name);
        let mut found = self.harness.query_all(By::new().predicate(|node| {
            node.role() != egui::Role::TextRun
                && node.label().or(node.value()).as_deref() == Some(name)
        }));
        found.next().unwrap().rect()
    }

    pub fn tile(&self, (x, y): (i32, i32)) -> Pos2 {
        self.harness.state().camera().unwrap().tile_rect(Point::new(x, y)).center()
    }

    /// Where the creatures and missiles are drawn, in tiles. Having no sprites, they are dots.
    pub fn dots(&self) -> Vec<Pos2> {
        let camera = self.harness.state().camera().unwrap();
        let dots = self.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Circle(dot) if dot.stroke.is_empty() => Some(camera.to_tiles(dot.center)),
            _ => None,
        });
        dots.collect()
    }

    fn shapes(&self) -> Vec<(Rect, &Shape)> {
        let shapes = self.harness.output().shapes.iter();
        shapes.map(|clipped| (clipped.clip_rect, &clipped.shape)).collect()
    }

    /// The letters that can be seen.
    pub fn lettering(&self) -> String {
        let mut letters = String::new();
        for (clip, shape) in self.shapes() {
            let Shape::Text(text) = shape else { continue };
            for row in &text.galley.rows {
                let corner = text.pos + row.pos.to_vec2();
                let shown = row.glyphs.iter().filter(|glyph| {
                    clip.contains(corner + glyph.logical_rect().center().to_vec2())
                });
                letters.extend(shown.map(|glyph| glyph.chr));
            }
        }
        letters
    }

    /// How the run of text that is exactly these words is written.
    #[track_caller]
    pub fn format_of(&self, words: &str) -> TextFormat {
        let format = self.shapes().into_iter().find_map(|(_, shape)| {
            let Shape::Text(text) = shape else { return None };
            let job = &text.galley.job;
            let run = job
                .sections
                .iter()
                .find(|run| job.text[run.byte_range.start.0..run.byte_range.end.0] == *words)?;
            Some(run.format.clone())
        });
        format.expect(words)
    }

    /// Where one of the project's images is drawn.
    pub fn picture(&self, name: &str) -> Option<Rect> {
        let textures = self.harness.ctx.tex_manager();
        let is_it = |id| textures.read().meta(id).is_some_and(|meta| meta.name == name);
        let shapes = self.shapes();
        shapes
            .iter()
            .find(|(_, shape)| is_it(shape.texture_id()))
            .map(|(_, shape)| shape.visual_bounding_rect())
    }

    /// How opaque the colour is that covers the whole game, from 0 to 255.
    pub fn veil(&self, rgb: [u8; 3]) -> u8 {
        let fills = self.shapes().into_iter().filter_map(|(_, shape)| match shape {
            Shape::Rect(rect) if rect.rect == self.rect("Game") => {
                Some(rect.fill.to_srgba_unmultiplied())
            }
            _ => None,
        });
        fills.filter(|fill| fill[..3] == rgb).map(|fill| fill[3]).max().unwrap_or(0)
    }

    pub fn point(&mut self, at: Pos2) {
        self.harness.event(Event::PointerMoved(at));
        self.wait(2.0 * FRAME);
    }

    /// Presses at the first point, moves through the rest and lets go.
    pub fn drag_with(&mut self, button: PointerButton, path: &[Pos2]) {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        // Enough time passes that this is no second half of a double click.
        self.wait(0.4);
        self.point(path[0] + egui::vec2(1.0, 0.0));
        self.harness.event(event(path[0], true));
        path[1..].iter().for_each(|at| self.point(*at));
        self.harness.event(event(path[path.len() - 1], false));
        self.wait(3.0 * FRAME);
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.drag_with(PointerButton::Primary, &[self.rect(name).center()]);
    }

    pub fn click_tile(&mut self, button: PointerButton, tile: (i32, i32)) {
        self.wait(0.5);
        self.drag_with(button, &[self.tile(tile)]);
    }
}
