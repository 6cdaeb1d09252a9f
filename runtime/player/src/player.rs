//! The widget that plays a game.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use egui::{Event, Response, Role, Sense, Ui, ViewportCommand, WidgetInfo};
use tilesaga_project::Recording;
use tilesaga_scene::Art;
use tilesaga_sim::{Game, Happening, Rules, StartError};

use crate::canvas::Camera;
use crate::controls::keys::{self, Order, Stroke};
use crate::controls::{Controls, Mode};
use crate::hud::Hud;
use crate::menus::{Menus, Page, Request, Situation};
use crate::saves::{Saves, Slot};
use crate::session::Session;
use crate::skin::Outfit;
use crate::sound::Sound;
use crate::world::bubbles::Bubbles;
use crate::world::{Gallery, Viewer};
use crate::{Host, skin};

pub struct Player {
    host: Host,
    /// A rehearsal as it began, to play it again.
    rehearsal: Option<Game>,
    session: Session,
    controls: Controls,
    menus: Menus,
    viewer: Viewer,
    bubbles: Bubbles,
    sound: Sound,
    saves: Saves,
    /// As they were when a menu was last opened.
    slots: Vec<Slot>,
    camera: Option<Camera>,
    /// What the last key went down in.
    pressed_in: Option<Focus>,
}

/// What the keys work: whether it is a menu, and else which mode.
type Focus = (bool, Discriminant<Mode>);

fn new_session(rules: Arc<Rules>, host: &Host) -> Result<Session, StartError> {
    let seed = host.seed.unwrap_or_else(|| fastrand::u32(..));
    Ok(Session::new(Game::new(rules, seed)?, Some(seed)))
}

impl Player {
    pub fn new(rules: Arc<Rules>, art: Art, host: Host) -> Result<Self, StartError> {
        Ok(Self::showing(new_session(rules, &host)?, art, host))
    }

    /// Shows a [`Game::rehearsal`], with no title, saves, sound or recording.
    pub fn rehearse(game: Game, art: Art) -> Self {
        let rehearsal = Some(game.clone());
        Self { rehearsal, ..Self::showing(Session::new(game, None), art, Host::default()) }
    }

    fn showing(session: Session, art: Art, host: Host) -> Self {
        let rules = session.game().rules().clone();
        let saves = Saves::new(host.folder.as_deref(), &rules.project.settings);
        let mut player = Self {
            rehearsal: None,
            session,
            controls: Controls::default(),
            menus: Menus::default(),
            viewer: Viewer::new(art),
            bubbles: Bubbles::default(),
            sound: Sound::new(&rules.project, host.speaker.as_ref(), saves.volume()),
            saves,
            slots: Vec::new(),
            camera: None,
            pressed_in: None,
            host,
        };
        if player.host.has_title {
            player.open(Page::Title);
        }
        player
    }

    /// Behind the title screen, it is one that has yet to begin.
    pub fn game(&self) -> &Game {
        self.session.game()
    }

    /// Whether a cutscene is playing or a conversation is open.
    pub fn is_in_scene(&self) -> bool {
        self.session.is_in_scene()
    }

    /// Where the map was last drawn.
    pub fn camera(&self) -> Option<Camera> {
        self.camera
    }

    /// The game so far, as a play-test. One that was loaded, or that ended in death, makes none.
    pub fn recording(&self) -> Option<Recording> {
        self.session.recording()
    }

    fn open(&mut self, page: Page) {
        if !matches!(page, Page::Help | Page::Journal) {
            self.slots = self.saves.slots();
        }
        self.controls.pilot.stop();
        self.menus.open(page, self.session.now());
    }

    fn begin(&mut self, session: Session) {
        let now = self.session.now();
        (self.session, self.controls) = (session, Controls::default());
        self.menus.close();
        self.session.begin_frame(now, true);
    }

    fn grant(&mut self, ui: &Ui, request: Request) {
        let rules = self.game().rules().clone();
        match request {
            Request::NewGame if let Some(game) = self.rehearsal.clone() => {
                self.begin(Session::new(game, None))
            }
            Request::NewGame | Request::Title => match new_session(rules, &self.host) {
                Ok(session) => {
                    self.begin(session);
                    if request == Request::Title {
                        self.open(Page::Title);
                    }
                }
                Err(error) => self.menus.complain(format!("The game cannot start: {error}.")),
            },
            Request::Save(slot) => match self.saves.save(slot, self.session.game()) {
                Ok(()) => {
                    self.menus.close();
                    self.session.is_saved = true;
                    self.session.notify(format!("Saved in slot {}.", slot + 1));
                }
                Err(error) => self.menus.complain(format!("The game was not saved: {error}.")),
            },
            Request::Load(slot) => match self.saves.load(slot, rules) {
                Ok(game) => self.begin(Session::new(game, None)),
                Err(error) => {
                    self.menus.complain(format!("Slot {} cannot be loaded: {error}.", slot + 1))
                }
            },
            Request::SetVolume(volume) => {
                if volume.effects != self.sound.volume().effects {
                    self.sound.try_out(&rules.project.settings.sounds);
                }
                self.sound.set_volume(volume);
                if let Err(error) = self.saves.keep_volume(volume) {
                    self.menus.complain(format!("The volume will not be remembered: {error}."));
                }
            }
            Request::Quit => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
        }
    }

    /// Lets the menus work, and gives what they ask for.
    fn with_menus(
        &mut self,
        work: impl FnOnce(&mut Menus, Situation<'_>) -> Option<Request>,
    ) -> Option<Request> {
        let situation = Situation {
            session: &self.session,
            slots: &self.slots,
            volume: self.sound.volume(),
            has_title: self.host.has_title,
            can_save: self.rehearsal.is_none()
                && self.session.game().rules().project.settings.save_anywhere,
        };
        work(&mut self.menus, situation)
    }

    fn obey(&mut self, order: Option<Order>) {
        match order {
            Some(Order::Menu) => self.open(Page::Pause),
            Some(Order::Help) => self.open(Page::Help),
            Some(Order::Journal) => self.open(Page::Journal),
            Some(Order::ZoomIn) => self.viewer.lens.zoom(true),
            Some(Order::ZoomOut) => self.viewer.lens.zoom(false),
            _ => {}
        }
    }

    /// Opens what the game calls for: a conversation, a chest, a shop, the save screen or the last.
    fn follow(&mut self) {
        self.controls.follow(&self.session);
        if self.menus.is_open() {
            return;
        }
        let is_over = self.game().outcome().is_some();
        match std::mem::take(&mut self.session.is_save_offered) && !is_over {
            true if self.rehearsal.is_some() => self.session.notify("The game offers to save."),
            true => self.open(Page::Save),
            false if is_over && !self.session.is_in_scene() => self.open(Page::End),
            false => {}
        }
    }

    fn read_keys(&mut self, ui: &Ui) {
        for stroke in ui.input(keys::strokes) {
            let focus = Some((self.menus.is_open(), discriminant(&self.controls.mode)));
            if matches!(stroke, Stroke::Down(press) if !press.is_repeat) {
                self.pressed_in = focus;
            }
            match stroke {
                Stroke::Up(key) => self.controls.pilot.keep_keys(|each| each != key),
                // A key that is still held from walking up to someone must not run through the responses.
                Stroke::Down(_) if self.pressed_in != focus => {}
                Stroke::Down(press) if self.menus.is_open() => {
                    let request = self.with_menus(|menus, situation| menus.press(situation, press));
                    request.into_iter().for_each(|request| self.grant(ui, request));
                }
                Stroke::Down(press) => {
                    let order = self.controls.press(&mut self.session, press);
                    self.obey(order);
                }
            }
            self.follow();
        }
    }

    fn read_input(&mut self, ui: &Ui, map: &Response, has_keyboard: bool) {
        if has_keyboard {
            self.read_keys(ui);
        }
        self.controls.pilot.keep_keys(|key| has_keyboard && ui.input(|input| input.key_down(key)));
        if let Some(camera) = self.camera.filter(|_| !self.menus.is_open()) {
            self.controls.point(&mut self.session, map, camera);
            self.controls.pilot.advance(&mut self.session);
        }
        if map.hovered() {
            let wheel = |event: &Event| {
                if let Event::MouseWheel { delta, .. } = event { delta.y } else { 0.0 }
            };
            self.viewer
                .lens
                .wheel(ui.input(|input| input.events.iter().map(wheel).sum()), self.session.now());
        }
    }

    fn is_paused(&self) -> bool {
        self.menus.is_open() || self.controls.is_absorbed()
    }

    fn paint_world(&mut self, ui: &Ui, map: &Response) -> Camera {
        if self.session.news.contains(&Happening::Arrived) {
            self.viewer.cut();
            self.controls.pilot.stop_travelling();
        }
        let interest = match &self.controls.mode {
            Mode::Aiming(aim) if !aim.is_by_pointer => Some(aim.cursor),
            _ => None,
        };
        let is_ticking = self.session.is_ticking() && !self.is_paused();
        let camera = self.viewer.paint(ui, map.rect, &self.session, interest, is_ticking);
        (self.camera, self.session.shown) = (Some(camera), camera.visible(map.rect));
        camera
    }

    /// Passes the session's news to the bubbles and the speakers, now that what is on screen is known.
    fn listen(&mut self, ui: &Ui) {
        let (is_at_title, is_deaf) = (self.menus.is_at_title(), self.controls.is_absorbed());
        if is_at_title || is_deaf {
            self.bubbles.clear();
        } else {
            self.bubbles.listen(&self.session);
        }
        if is_at_title {
            self.sound.play_title(&self.session.game().rules().project.settings.sounds);
        } else {
            if self.session.has_changed {
                self.sound.follow(&self.session, is_deaf);
            }
            for fault in self.sound.faults() {
                self.session.log.write(fault, skin::HURT, self.session.now());
            }
        }
        self.sound.keep_playing(ui.ctx());
        self.session.clear_news();
    }

    /// Fills the available space. `has_keyboard` is false while keys are meant for something else.
    pub fn ui(&mut self, ui: &mut Ui, has_keyboard: bool) {
        let (project, gallery) = (&self.session.game().rules().project, &mut self.viewer.gallery);
        let outfit = Outfit::of(ui.ctx(), project, &gallery.art, &mut gallery.textures);
        outfit.wear(|| ui.scope(|ui| self.frame(ui, has_keyboard)));
    }

    fn frame(&mut self, ui: &mut Ui, has_keyboard: bool) {
        let (screen, map) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
        map.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Game"));
        ui.shrink_clip_rect(screen);

        self.session.begin_frame(ui.input(|input| input.time), self.is_paused());
        self.follow();
        self.read_input(ui, &map, has_keyboard);
        self.session.end_frame(self.menus.is_open());
        self.follow();

        let camera = self.paint_world(ui, &map);
        self.listen(ui);
        if self.menus.is_open() {
            let Gallery { art, textures } = &mut self.viewer.gallery;
            let picture =
                skin::title_picture(ui.ctx(), &self.session.game().rules().project, art, textures);
            let request =
                self.with_menus(|menus, situation| menus.ui(ui, screen, situation, picture));
            request.into_iter().for_each(|request| self.grant(ui, request));
        } else {
            let mut hud = Hud {
                session: &mut self.session,
                controls: &mut self.controls,
                gallery: &mut self.viewer.gallery,
                bubbles: &mut self.bubbles,
                camera,
                map: &map,
            };
            let order = hud.ui(ui);
            self.obey(order);
        }

        // A click takes effect after its frame is drawn, so it needs another.
        let is_stale = self.session.has_changed || ui.input(|input| input.pointer.any_released());
        let is_ticking = self.session.is_ticking() && !self.is_paused();
        if is_stale
            || is_ticking
            || matches!(self.controls.mode, Mode::Watching) && !self.menus.is_open()
            || self.session.cutscene.staging.is_moving(self.session.now())
            || self.controls.pilot.is_active()
            || self.session.motion.is_playing(self.session.now())
        {
            ui.ctx().request_repaint();
        }
    }
}
