//! All that lies over the map while the game is played.

pub mod bar;
mod goods;
pub mod pack;
mod pack_view;
pub mod shop;
mod shop_view;
pub mod status;
pub mod talk_box;

use egui::{Align, Align2, CursorIcon, Key, Layout, Rect, Response, Ui, pos2, vec2};

use crate::canvas::Camera;
use crate::controls::aim::NEXT_TARGET;
use crate::controls::keys::{Order, Press, SKIP, legend};
use crate::controls::{Controls, Mode};
use crate::session::Session;
use crate::skin;
use crate::widgets::{self, MARGIN};
use crate::world::Gallery;
use crate::world::bubbles::Bubbles;
use crate::world::pointing::{brackets, point_at};

/// The quests that the HUD has room for.
const QUESTS: usize = 3;
/// The seconds for which a notice stays, and how many more for each of its letters.
const NOTICE_STAY: (f64, f64) = (1.2, 0.05);

pub struct Hud<'a> {
    pub session: &'a mut Session,
    pub controls: &'a mut Controls,
    pub gallery: &'a mut Gallery,
    pub camera: Camera,
    /// The screen, as the widget that the map is drawn on.
    pub map: &'a Response,
    pub bubbles: &'a mut Bubbles,
}

impl Hud<'_> {
    /// Gives an order that was clicked and is not about the game itself.
    pub fn ui(&mut self, ui: &mut Ui) -> Option<Order> {
        let room = self.map.rect.shrink(MARGIN);
        self.mark_the_map(ui);
        let is_staged = self.session.cutscene.staging.is_set;
        let panels = if is_staged { self.offer_to_skip(ui, room) } else { self.tell(ui, room) };
        let order = self.show_mode(ui, room);
        let room = room.with_max_y(room.bottom() - bar::SQUARE.y).expand(MARGIN / 2.0);
        self.bubbles.paint(ui, room, &panels, self.camera, self.session);
        notice(ui, self.map.rect, self.session);
        order
    }

    fn show_mode(&mut self, ui: &mut Ui, room: Rect) -> Option<Order> {
        match &mut self.controls.mode {
            Mode::Talking(talk_box) => {
                let (reading, Gallery { art, textures }) =
                    (self.session.reading()?, &mut *self.gallery);
                let project = &self.session.game().rules().project;
                let room = room.with_min_y(room.bottom() - room.height() * 0.85);
                let (taken, answer) = talk_box.show(ui, room, reading, project, art, textures);
                self.log(ui, room, &[taken]);
                let covered = taken.height() + MARGIN;
                if covered > self.session.covered {
                    self.session.covered = covered;
                    ui.ctx().request_repaint();
                }
                self.session.answer(answer?);
            }
            Mode::Watching => self.log(ui, room, &[]),
            Mode::Shopping(counter) => {
                let game = self.session.game();
                let key = shop_view::show(ui, self.map.rect, counter, game, self.gallery);
                self.press(key?);
            }
            Mode::Packing(pack) => {
                let wish = pack_view::show(ui, self.map.rect, pack, self.session, self.gallery);
                self.controls.grant(self.session, wish?);
            }
            Mode::Aiming(_) => self.aiming(ui, room),
            Mode::Roaming => return self.roaming(ui, room),
        }
        None
    }

    fn mark_the_map(&self, ui: &Ui) {
        let (game, camera) = (self.session.game(), self.camera);
        match &self.controls.mode {
            Mode::Aiming(aim) => {
                let arrives = aim.paint_path(ui.painter(), game, camera);
                point_at(
                    ui,
                    game,
                    camera,
                    aim.cursor,
                    if arrives { skin::GOLD } else { skin::BLOOD },
                );
                self.map.clone().on_hover_cursor(CursorIcon::Crosshair);
            }
            Mode::Roaming => {
                if let Some(goal) = self.controls.pilot.goal() {
                    brackets(ui.painter(), camera.tile_rect(goal), skin::GOLD);
                }
                if let Some(at) = game.within_reach().filter(|_| !self.controls.pilot.is_active()) {
                    let top = camera.tile_rect(at).right_top();
                    widgets::keycap(ui.painter(), Align2::CENTER_CENTER, top, "E");
                }
                if let Some(at) = self.map.hover_pos().filter(|_| !self.controls.is_by_keys) {
                    point_at(ui, game, camera, camera.tile_at(at), skin::INK);
                }
            }
            Mode::Packing(_) | Mode::Talking(_) | Mode::Shopping(_) | Mode::Watching => {}
        }
    }

    /// Does what a key does, for a button that stands for it.
    fn press(&mut self, key: Key) {
        self.controls.press(self.session, Press { key, is_repeat: false, has_shift: false });
    }

    /// Shows the button that skips a cutscene, unless a choice is waiting, and tells where it is.
    fn offer_to_skip(&mut self, ui: &mut Ui, room: Rect) -> Vec<Rect> {
        if self.session.reading().is_some_and(|reading| !reading.offers.is_empty()) {
            return Vec::new();
        }
        let corner = egui::UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Max));
        let chip = widgets::chip(&mut ui.new_child(corner), legend(SKIP), "Skip");
        if chip.clicked() {
            self.press(SKIP);
            self.controls.follow(self.session);
        }
        vec![chip.rect]
    }

    /// Shows the panels along the top, and tells where they are.
    fn tell(&mut self, ui: &mut Ui, room: Rect) -> Vec<Rect> {
        let game = self.session.seen();
        let hero = widgets::panel(ui, "status", room, (Align2::LEFT_TOP, 200.0), |ui| {
            status::hero(ui, game, self.gallery)
        });
        let (quests, room) = (status::quests(game), room.with_max_y(room.center().y));
        let journal = (!quests.is_empty()).then(|| {
            widgets::panel(ui, "quests", room, (Align2::RIGHT_TOP, 240.0), |ui| {
                ui.label(skin::heading("Journal", 14.0));
                quests.iter().take(QUESTS).for_each(|quest| status::quest(ui, quest, 13.0));
                if quests.len() > QUESTS {
                    ui.label(skin::faint(format!("and {} more", quests.len() - QUESTS), 12.0));
                }
            })
        });
        [hero].into_iter().chain(journal).map(|panel| panel.response.rect).collect()
    }

    /// The log, as low at the left as `obstacles` allow.
    fn log(&self, ui: &Ui, room: Rect, obstacles: &[Rect]) {
        let width = (room.width() * 0.3).clamp(260.0, 460.0);
        let in_the_way =
            obstacles.iter().filter(|rect| rect.is_positive() && rect.left() < room.left() + width);
        let bottom = in_the_way.map(|rect| rect.top() - 10.0).fold(room.bottom(), f32::min);
        status::log(ui, pos2(room.left(), bottom), width, self.session);
    }

    fn roaming(&mut self, ui: &mut Ui, room: Rect) -> Option<Order> {
        let game = self.session.game();
        let (buttons, button) = bar::buttons(ui, room, game, self.gallery);
        let (actions, order) = bar::actions(ui, room, buttons, game);
        self.log(ui, room, &[buttons, actions]);
        button.into_iter().for_each(|button| self.controls.press_button(self.session, &button));
        self.controls.obey(self.session, order?)
    }

    /// The buttons of aiming do what their keys do.
    fn aiming(&mut self, ui: &mut Ui, room: Rect) {
        let Mode::Aiming(aim) = &self.controls.mode else { return };
        let keys = [(Key::Enter, "Confirm"), (NEXT_TARGET, "Next target"), (Key::Escape, "Cancel")];
        let clicked = widgets::panel(ui, "aim", room, (Align2::CENTER_BOTTOM, 380.0), |ui| {
            ui.label(skin::heading(aim.title(self.session.game()), 14.0));
            let chip = |ui: &mut Ui, (key, label)| {
                widgets::chip(ui, legend(key), label).clicked().then_some(key)
            };
            ui.horizontal(|ui| keys.into_iter().filter_map(|each| chip(ui, each)).last()).inner
        });
        self.log(ui, room, &[clicked.response.rect]);
        if let Some(key) = clicked.inner {
            self.press(key);
        }
    }
}

/// Shows why something could not be done, for a moment.
fn notice(ui: &Ui, screen: Rect, session: &Session) {
    let Some((words, since)) = &session.notice else { return };
    let left = since + NOTICE_STAY.0 + NOTICE_STAY.1 * words.len() as f64 - session.now();
    if left > 0.0 {
        ui.ctx().request_repaint_after_secs(left as f32);
        widgets::caption(
            ui,
            Align2::CENTER_TOP,
            screen.center_top() + vec2(0.0, MARGIN),
            words,
            15.0,
        );
    }
}
