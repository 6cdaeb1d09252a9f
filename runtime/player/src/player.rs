//! The widget that plays a game.

use std::collections::VecDeque;
use std::sync::Arc;

use egui::{
    Align2, Key, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};
use tilesaga_project::{Action, Point, Recording};
use tilesaga_scene::{Art, Stage, Tiles};
use tilesaga_sim::{ActorId, Game, Happening, Outcome, Rules, StartError};

use crate::canvas::{Camera, Textures, corner};
use crate::controls::{Controls, presses};
use crate::motion::Motion;
use crate::talk_box::TalkBox;
use crate::world::World;
use crate::{fonts, hud, log, skin};

/// How many tiles fit from the top of the window to its bottom: near, medium and far.
const ZOOMS: [f32; 3] = [8.0, 13.0, 28.0];
const LOG_LINES: usize = 5;
const HINT: &str = "Walk with the arrow keys, or click. Walk into someone to talk or fight.";

pub struct Player {
    game: Game,
    seed: u32,
    actions: Vec<Action>,
    art: Art,
    tiles: Arc<Tiles>,
    textures: Textures,
    motion: Motion,
    controls: Controls,
    talk_box: TalkBox,
    log: VecDeque<String>,
    zoom: usize,
    /// Where the camera looks, in tiles, and its scale. It eases toward the hero.
    shot: Option<(Pos2, f32)>,
    camera: Option<Camera>,
}

impl Player {
    /// Begins a game. Without a seed, each game is different.
    pub fn new(rules: Arc<Rules>, art: Art, seed: Option<u32>) -> Result<Self, StartError> {
        let seed = seed.unwrap_or_else(|| fastrand::u32(..));
        Ok(Self {
            game: Game::new(rules, seed)?,
            seed,
            actions: Vec::new(),
            art,
            tiles: Arc::default(),
            textures: Textures::default(),
            motion: Motion::default(),
            controls: Controls::default(),
            talk_box: TalkBox::default(),
            log: VecDeque::from([HINT.into()]),
            zoom: 1,
            shot: None,
            camera: None,
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Where the map was last drawn.
    pub fn camera(&self) -> Option<Camera> {
        self.camera
    }

    /// The game so far, as a play-test. One that ended in death makes none.
    pub fn recording(&self) -> Option<Recording> {
        let ending = match self.game.outcome() {
            Some(Outcome::Death) => return None,
            Some(Outcome::Ending(ending)) => Some(ending.clone()),
            None => None,
        };
        Some(Recording {
            seed: self.seed,
            actions: self.actions.clone(),
            ending,
            ..Recording::default()
        })
    }

    /// Takes the first of some actions that can be taken.
    fn attempt(&mut self, actions: impl IntoIterator<Item = Action>, now: f64) {
        let Some((happenings, action)) =
            actions.into_iter().find_map(|action| Some((self.game.act(&action).ok()?, action)))
        else {
            return;
        };
        self.actions.push(action);
        self.motion.show(&happenings, now);
        self.log.retain(|line| line != HINT || self.actions.len() < 8);
        self.log
            .extend(happenings.iter().filter_map(|happening| log::describe(&self.game, happening)));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
        if happenings.contains(&Happening::Arrived) {
            self.shot = None;
        }
        if self.shot.is_none() || self.game.line().is_some() || self.game.outcome().is_some() {
            self.controls.stop();
        }
    }

    fn play_again(&mut self) {
        if let Ok(fresh) = Self::new(self.game.rules().clone(), self.art.clone(), None) {
            *self = fresh;
        }
    }

    fn read_keys(&mut self, ui: &Ui, now: f64) {
        for key in ui.input(presses) {
            match (key, self.game.line()) {
                (Key::Plus | Key::Equals, _) => self.zoom = self.zoom.saturating_sub(1),
                (Key::Minus, _) => self.zoom = (self.zoom + 1).min(ZOOMS.len() - 1),
                (Key::R, _) if self.game.outcome().is_some() => self.play_again(),
                (_, Some(line)) => {
                    let answer = self.talk_box.press(line, key);
                    self.attempt(answer, now);
                }
                (_, None) => {
                    let actions = self.controls.press(key, now);
                    self.attempt(actions, now);
                    ui.input(|input| self.controls.notice_release(input));
                }
            }
        }
        ui.input(|input| self.controls.notice_release(input));
    }

    fn read_pointer(&mut self, ui: &Ui, response: &Response, now: f64) {
        if let Some((camera, at)) =
            self.camera.zip(response.interact_pointer_pos()).filter(|_| response.clicked())
        {
            let actions = match self.game.line() {
                Some(_) => vec![Action::Continue],
                None => self.controls.click(&self.game, camera.tile_at(at), now),
            };
            self.attempt(actions, now);
        }
        let actions = ui.input(|input| self.controls.repeat(&self.game, input));
        self.attempt(actions, now);
    }

    fn aim_camera(&mut self, ui: &Ui, screen: Rect, now: f64) -> Camera {
        let (map, pixels_per_point) = (self.game.map(), ui.pixels_per_point());
        // A whole number of device pixels to each of the map's keeps the art crisp.
        let device_scale =
            screen.height() * pixels_per_point / (ZOOMS[self.zoom] * f32::from(map.tile_height));
        let scale =
            if device_scale >= 0.75 { device_scale.round() } else { device_scale.max(0.05) }
                / pixels_per_point;
        let hero =
            self.motion.glide(ActorId::HERO, now).unwrap_or(corner(self.game.hero().position))
                + vec2(0.5, 0.5);
        let half = screen.size() / Camera::looking_at(hero, map, scale, screen).tile_size() / 2.0;
        let within = |at: f32, half: f32, side: i32| {
            if 2.0 * half >= side as f32 {
                side as f32 / 2.0
            } else {
                at.clamp(half, side as f32 - half)
            }
        };
        let wanted = Pos2::new(
            within(hero.x, half.x, map.area().width()),
            within(hero.y, half.y, map.area().height()),
        );
        let ease = 1.0 - (-14.0 * ui.input(|input| input.stable_dt).min(0.1)).exp();
        let shot = match self.shot {
            Some((at, zoom)) if at.distance(wanted) > 0.01 || (zoom - scale).abs() > 0.004 => {
                ui.ctx().request_repaint();
                (at.lerp(wanted, ease), egui::lerp(zoom..=scale, ease))
            }
            _ => (wanted, scale),
        };
        self.shot = Some(shot);
        Camera::looking_at(shot.0, map, shot.1, screen)
    }

    /// Highlights and names the tile under the pointer.
    fn point_at(&self, ui: &Ui, camera: Camera, tile: Point) {
        let game = &self.game;
        if !game.map().area().contains(tile) || (game.map().fog && !game.has_seen(tile)) {
            return;
        }
        let rect = camera.tile_rect(tile);
        ui.painter().rect_stroke(
            rect,
            3,
            Stroke::new(1.5, skin::INK.gamma_multiply(0.7)),
            StrokeKind::Inside,
        );
        let actor = game
            .actor_at(tile)
            .filter(|_| !game.map().fog || game.view().sees(tile))
            .map(|(_, actor)| actor.creature().name.clone());
        let prop = game.props_at(tile).filter_map(|prop| {
            let speaker = prop
                .state()
                .conversation
                .as_ref()
                .and_then(|name| game.rules().project.conversations.get(name));
            speaker
                .map(|conversation| conversation.entity.clone())
                .filter(|entity| !entity.is_empty())
                .or(prop.state().sprite.clone())
        });
        let terrain = game.ground().terrain_name(game.ground().at(tile).terrain).cloned();
        if let Some(name) = prop.chain(actor).chain(terrain).next() {
            let galley =
                ui.painter().layout_no_wrap(name.to_string(), fonts::regular(12.0), skin::INK);
            let label = Align2::CENTER_TOP
                .anchor_size(rect.center_bottom() + vec2(0.0, 5.0), galley.size());
            ui.painter().rect_filled(label.expand2(vec2(5.0, 2.0)), 4, skin::PANEL);
            ui.painter().galley(label.min, galley, skin::INK);
        }
    }

    fn panels(&mut self, ui: &mut Ui, screen: Rect, now: f64) {
        hud::panel(ui, screen, Align2::LEFT_TOP, 180.0, |ui| hud::status(ui, &self.game));
        let journal = hud::journal(&self.game);
        if !journal.is_empty() || !self.game.story().carried().is_empty() {
            let used = hud::panel(ui, screen, Align2::RIGHT_TOP, 220.0, |ui| {
                hud::pack(ui, &self.game, &journal, &self.art, &mut self.textures)
            });
            self.attempt(used, now);
        }
        if let Some(line) = self.game.line() {
            let answer = hud::panel(ui, screen, Align2::CENTER_BOTTOM, 680.0, |ui| {
                self.talk_box.ui(ui, line)
            });
            self.attempt(answer, now);
        } else {
            hud::log(ui, screen, &self.log);
        }
        if let Some(outcome) = self.game.outcome() {
            ui.painter().rect_filled(screen, 0, skin::NIGHT.gamma_multiply(0.6));
            if hud::panel(ui, screen, Align2::CENTER_CENTER, 380.0, |ui| hud::the_end(ui, outcome))
            {
                self.play_again();
            }
        }
    }

    /// Fills the available space. `has_keyboard` is false while keys are meant for something else.
    pub fn ui(&mut self, ui: &mut Ui, has_keyboard: bool) {
        let (screen, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Game"));
        ui.shrink_clip_rect(screen);
        let (now, taken) = (ui.input(|input| input.time), self.actions.len());
        if has_keyboard {
            self.read_keys(ui, now);
        }
        self.read_pointer(ui, &response, now);

        let camera = self.aim_camera(ui, screen, now);
        self.camera = Some(camera);
        Tiles::follow(&mut self.tiles, &self.game.rules().project, &self.art, self.game.map());
        let stage = Stage { map: self.game.map(), tiles: &self.tiles, art: &self.art };
        ui.painter().rect_filled(screen, 0, skin::NIGHT);
        World { game: &self.game, stage, motion: &self.motion, camera, now }
            .paint(ui.painter(), &mut self.textures);
        if let Some(at) = response
            .hover_pos()
            .filter(|_| self.game.line().is_none() && self.game.outcome().is_none())
        {
            self.point_at(ui, camera, camera.tile_at(at));
        }
        self.panels(ui, screen, now);
        if self.motion.is_playing(now) || self.controls.is_walking() || self.actions.len() != taken
        {
            ui.ctx().request_repaint();
        }
    }
}
