//! A game's window without a display, and the gestures that a player makes in it.

use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape};
use egui_kittest::Harness;
use egui_kittest::kittest::{By, NodeT, Queryable};
use tilesaga_player::{Host, Player, fonts};
use tilesaga_project::{Kind, Point, Project};
use tilesaga_scene::Art;
use tilesaga_sim::{Game, Rules, replay};

use crate::scene::{Building, define, world};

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
