//! One game from its beginning or its loading: every action goes through here, is recorded and is shown.

use tilesaga_project::{Action, Area, Recording, Ticks};
use tilesaga_sim::{Game, Happening, Outcome, Refusal};

use crate::cutscene::{Cue, Cutscene};
use crate::hud::talk_box::Reading;
use crate::log::Log;
use crate::skin;
use crate::world::motion::{Motion, Span, TURN};

/// A longer frame than this, in seconds, is a stall, and the real-time clock does not make up for it.
const LONGEST_FRAME: f64 = 0.25;
/// Conversations can start each other for ever, so one skip passes no more lines than this.
const MOST_SKIPPED: usize = 1000;
const HINT: &str = "Click or use the arrows. H for help.";

pub struct Session {
    game: Game,
    /// A loaded game has none.
    recording: Option<Recording>,
    pub motion: Motion,
    pub cutscene: Cutscene,
    pub log: Log,
    /// Words for the player, and when they came.
    pub notice: Option<(String, f64)>,
    /// The tiles on screen.
    pub shown: Area,
    /// How far up the screen the dialog box has reached in this scene, in points.
    pub covered: f32,
    /// What has happened, apart from movement, and has yet to be heard.
    pub news: Vec<Happening>,
    /// Whether the game has changed in this frame.
    pub has_changed: bool,
    /// Whether the player has put something down in this frame. A happening tells only that it is gone.
    pub has_dropped: bool,
    pub is_saved: bool,
    /// Whether the game has offered to save, and the screen for that has yet to open.
    pub is_save_offered: bool,
    /// Whether a new player has yet to be told how to play.
    owes_hint: bool,
    now: f64,
    /// The ticks that the real-time clock has counted and the game has yet to take.
    owed: f64,
    /// What the player asked for while busy.
    queued: Option<Action>,
}

impl Session {
    /// Without the seed that it began from, the game is not recorded.
    pub fn new(game: Game, seed: Option<u32>) -> Self {
        Self {
            game,
            recording: seed.map(|seed| Recording { seed, ..Recording::default() }),
            motion: Motion::default(),
            cutscene: Cutscene::default(),
            log: Log::default(),
            notice: None,
            shown: Area::default(),
            covered: 0.0,
            news: Vec::new(),
            has_changed: true,
            has_dropped: false,
            is_saved: true,
            is_save_offered: false,
            owes_hint: seed.is_some(),
            now: f64::NAN,
            owed: 0.0,
            queued: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game as it is shown, which during a cutscene lags behind.
    pub fn seen(&self) -> &Game {
        self.cutscene.still().unwrap_or(&self.game)
    }

    /// The line on show.
    pub fn reading(&self) -> Option<Reading<'_>> {
        let (line, cue) = (self.game.line()?, self.cutscene.cue);
        match cue {
            Cue::Reading => Some(Reading { line, offers: &[], is_read: false }),
            _ if self.cutscene.is_playing() => None,
            _ => Some(Reading { line, offers: &line.offers, is_read: cue == Cue::Read }),
        }
    }

    /// Answers the line on show. One that a scene follows is left only when the scene has played.
    pub fn answer(&mut self, action: Action) {
        match self.cutscene.cue {
            Cue::Reading => self.cutscene.cue = Cue::Read,
            _ => self.attempt(action),
        }
    }

    /// Leaves the current line, if it has been read and offers nothing.
    fn leave_line(&mut self) -> bool {
        let is_done = |reading: Reading<'_>| reading.is_read && reading.offers.is_empty();
        self.reading().is_some_and(is_done)
            && self.act(Action::Continue, Span::new(self.now, TURN)).is_ok()
    }

    /// Shows what is due of a cutscene or, to skip it, all up to a choice.
    fn play(&mut self, is_skipping: bool) {
        for _ in 0..MOST_SKIPPED {
            while !self.is_save_offered {
                if is_skipping {
                    self.cutscene.hurry(&mut self.motion);
                }
                let step = self.cutscene.step(&self.game, &mut self.motion, self.now);
                let Some(mut happenings) = step else { break };
                let is_loud =
                    |each: &_| matches!(each, Happening::Sound { .. } | Happening::Heard(_));
                happenings.retain(|each| !(is_skipping && is_loud(each)));
                self.show(happenings, Span::new(self.now, TURN));
            }
            if self.is_save_offered {
                return;
            }
            if is_skipping && self.game.line().is_some() {
                self.cutscene.cue = Cue::Read;
            }
            if !self.leave_line() {
                return;
            }
        }
    }

    /// Runs a cutscene or a conversation to its next choice or its end.
    pub fn skip(&mut self) {
        self.play(true);
    }

    pub fn recording(&self) -> Option<Recording> {
        let ending = match self.game.outcome() {
            Some(Outcome::Death) => return None,
            Some(Outcome::Ending(ending)) => Some(ending.clone()),
            None => None,
        };
        Some(Recording { ending, ..self.recording.clone()? })
    }

    /// The moment of this frame, in seconds.
    pub fn now(&self) -> f64 {
        self.now
    }

    fn ticks_per_second(&self) -> f64 {
        self.game.rules().project.settings.ticks_per_second.max(1).into()
    }

    /// The moment that the game has reached. On the real-time clock it trails the frame by what is owed.
    fn moment(&self) -> f64 {
        self.now - self.owed / self.ticks_per_second()
    }

    /// The tick to draw, which lies between two of the game's.
    pub fn tick(&self) -> f64 {
        self.seen().now() as f64 + self.owed
    }

    pub fn is_busy(&self) -> bool {
        self.game.busy_for() > Ticks(0)
    }

    pub fn notify(&mut self, words: impl ToString) {
        self.notice = Some((words.to_string(), self.now));
    }

    /// Whether the real-time clock runs, unless a screen stops it.
    pub fn is_ticking(&self) -> bool {
        self.game.is_real_time()
            && !self.is_in_scene()
            && self.game.shop().is_none()
            && self.game.outcome().is_none()
    }

    /// Whether a cutscene plays or a conversation is open.
    pub fn is_in_scene(&self) -> bool {
        self.cutscene.is_playing() || self.game.line().is_some()
    }

    /// Runs the real-time clock only as far as the player is busy, so that the next action follows
    /// the last without a gap. [`Self::end_frame`] runs the rest.
    pub fn begin_frame(&mut self, now: f64, is_paused: bool) {
        let elapsed = now - std::mem::replace(&mut self.now, now);
        if elapsed.is_nan() {
            let mut happenings = vec![Happening::Arrived];
            happenings.extend(self.game.take_happenings());
            let at_once = self.cutscene.hold_back(happenings);
            self.show(at_once, Span::new(now, TURN));
        } else if self.is_ticking() && !is_paused {
            self.owed += elapsed.clamp(0.0, LONGEST_FRAME) * self.ticks_per_second();
            self.pass_owed(self.game.busy_for());
            if let Some(action) = self.queued.take() {
                self.attempt(action);
            }
        } else {
            self.queued = None;
        }
    }

    /// Behind a menu, no beat of a cutscene begins.
    pub fn end_frame(&mut self, is_behind_menu: bool) {
        self.pass_owed(Ticks(u32::MAX));
        if !is_behind_menu {
            self.play(false);
        }
        if !self.is_in_scene() {
            self.covered = 0.0;
            self.cutscene.staging.strike(self.motion.hero(&self.game, self.now), self.now);
            if std::mem::take(&mut self.owes_hint) {
                self.log.write(HINT.into(), skin::FAINT_INK, self.now);
            }
        }
    }

    pub fn clear_news(&mut self) {
        self.news.clear();
        (self.has_changed, self.has_dropped) = (false, false);
    }

    fn pass_owed(&mut self, most: Ticks) {
        let span = Ticks(self.owed as u32).min(most);
        if span > Ticks(0) {
            // A scene, a shop or the end refuses it, and then the time is not wanted.
            _ = self.act(Action::Pass(span), Span::new(self.moment(), TURN));
            self.owed -= f64::from(span.0);
        }
    }

    /// Takes an action, or shows why not. If the player is busy, it is taken as soon as that is over.
    pub fn attempt(&mut self, action: Action) {
        match self.act(action.clone(), Span::new(self.now, TURN)) {
            Ok(()) => {}
            Err(Refusal::Busy) => self.queued = Some(action),
            Err(refusal) => self.notify(refusal),
        }
    }

    /// Takes an action on a screen that stops the clock. The action before still takes its time.
    pub fn attempt_while_paused(&mut self, action: Action) {
        if self.is_busy() {
            self.attempt(Action::Pass(self.game.busy_for()));
        }
        self.attempt(action);
    }

    /// Takes an action. Where the clock waits for the player, all that follows is shown within `span`.
    pub fn act(&mut self, action: Action, mut span: Span) -> Result<(), Refusal> {
        if self.cutscene.is_playing() {
            return Err(Refusal::Busy);
        }
        let walkers = self.motion.walkers_before_turn(&self.game, self.shown, span.began);
        let happenings = self.game.act(&action)?;
        if self.game.is_real_time() {
            span = Span::new(self.moment(), TURN);
        }
        self.motion.move_walkers(walkers, span);
        let at_once = self.cutscene.hold_back(happenings);
        self.show(at_once, span);
        (self.cutscene.cue, self.is_saved) = (Cue::Unread, false);
        self.has_dropped |= matches!(action, Action::Drop(..));
        if !matches!(action, Action::Pass(_)) {
            (self.notice, self.queued) = (None, None);
        }
        self.record(action);
        Ok(())
    }

    fn record(&mut self, action: Action) {
        let Some(Recording { actions, .. }) = &mut self.recording else { return };
        match (actions.last_mut(), action) {
            (Some(Action::Pass(before)), Action::Pass(more)) if before.0 <= u32::MAX - more.0 => {
                before.0 += more.0;
            }
            (_, action) => actions.push(action),
        }
    }

    fn show(&mut self, mut happenings: Vec<Happening>, span: Span) {
        let seen = self.cutscene.still().unwrap_or(&self.game);
        self.motion.show(seen, &happenings, self.shown, span);
        happenings.retain(|each| !matches!(each, Happening::Moved { .. } | Happening::Flew { .. }));
        self.log.tell(seen, &happenings, self.now);
        if happenings.contains(&Happening::Arrived) {
            self.cutscene.staging.cut();
        }
        self.is_save_offered |= happenings.contains(&Happening::SaveOffered);
        self.has_changed = true;
        self.news.append(&mut happenings);
    }
}
