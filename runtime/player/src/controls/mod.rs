//! Turns keys and clicks into the player's actions.

pub mod aim;
pub mod keys;
mod pilot;

use egui::Response;
use tilesaga_project::{Action, Id, Point};
use tilesaga_sim::Refusal;

use self::aim::{Aim, Purpose};
use self::keys::{Order, Press};
use self::pilot::Pilot;
use crate::canvas::Camera;
use crate::hud::bar;
use crate::hud::pack::{Pack, Wish};
use crate::hud::shop::Counter;
use crate::hud::talk_box::TalkBox;
use crate::session::Session;
use crate::widgets;

/// What the keys and the pointer are working just now.
#[derive(Default)]
pub enum Mode {
    #[default]
    Roaming,
    Aiming(Aim),
    Packing(Pack),
    Talking(TalkBox),
    Shopping(Counter),
    /// A cutscene plays.
    Watching,
}

#[derive(Default)]
pub struct Controls {
    pub mode: Mode,
    pub pilot: Pilot,
    /// Whether a key has been pressed since the pointer last moved, so that it points at nothing of interest.
    pub is_by_keys: bool,
}

impl Controls {
    fn enter(&mut self, mode: Mode) {
        self.mode = mode;
        self.pilot.stop();
    }

    /// Whether a conversation, a shop or the pack is open, which stops the clock and deafens the view.
    pub fn is_absorbed(&self) -> bool {
        matches!(self.mode, Mode::Packing(_) | Mode::Talking(_) | Mode::Shopping(_))
    }

    /// Opens and shuts what the game has.
    pub fn follow(&mut self, session: &Session) {
        let game = session.game();
        match (&mut self.mode, session.reading()) {
            (Mode::Talking(_), Some(_)) => {}
            (_, Some(_)) => self.enter(Mode::Talking(TalkBox::default())),
            _ if session.cutscene.is_playing() => self.enter(Mode::Watching),
            _ if game.outcome().is_some() => self.enter(Mode::Roaming),
            (Mode::Shopping(_), _) if game.shop().is_some() => {}
            _ if game.shop().is_some() => self.enter(Mode::Shopping(Counter::open(session.now()))),
            (Mode::Packing(_), _) => {}
            _ if game.opened().is_some() => self.enter(Mode::Packing(Pack::open(game))),
            (Mode::Talking(_) | Mode::Watching | Mode::Shopping(_), _) => self.enter(Mode::Roaming),
            (Mode::Aiming(aim), _) => aim.follow(game),
            (Mode::Roaming, _) => {}
        }
    }

    /// Gives back an order that is not about the game itself, such as to open a menu.
    pub fn press(&mut self, session: &mut Session, press: Press) -> Option<Order> {
        self.is_by_keys = true;
        let order = keys::order(press.key).filter(|_| !press.is_repeat);
        match (&mut self.mode, order) {
            (_, Some(Order::Help | Order::Journal)) => return order,
            (Mode::Shopping(counter), _) => {
                let action = counter.press(session.game(), press, session.now());
                session.attempt(action?);
            }
            (_, Some(Order::ZoomIn | Order::ZoomOut)) => return order,
            (Mode::Talking(_) | Mode::Watching, Some(Order::Menu)) => return order,
            (Mode::Talking(_) | Mode::Watching, _) if press.is(keys::SKIP) => {
                session.skip();
                self.enter(Mode::Watching);
            }
            (Mode::Watching, _) => {}
            (Mode::Talking(talk_box), _) => {
                let answer = talk_box.press(session.reading()?, press);
                session.answer(answer?);
            }
            (Mode::Packing(pack), _) => {
                let wish = pack.press(session.game(), press);
                self.grant(session, wish?);
            }
            (Mode::Aiming(_), Some(Order::Menu)) => self.enter(Mode::Roaming),
            (Mode::Aiming(aim), _) => {
                if aim.press(session.game(), press) {
                    self.let_fly(session);
                }
            }
            (Mode::Roaming, Some(Order::Walk(way))) if press.has_shift => {
                self.pilot.repeat(session, press.key, Action::Attack(way));
            }
            (Mode::Roaming, Some(Order::Walk(way))) => self.pilot.walk(session, press.key, way),
            (Mode::Roaming, Some(Order::Wait)) => {
                self.pilot.repeat(session, press.key, Action::Wait)
            }
            (Mode::Roaming, Some(Order::Block)) => {
                self.pilot.repeat(session, press.key, Action::Block)
            }
            (Mode::Roaming, Some(order)) => return self.obey(session, order),
            (Mode::Roaming, None) if press.is_repeat => {}
            (Mode::Roaming, None) => {
                let mut buttons = session.game().buttons();
                buttons.retain(|(button, _)| bar::key(button) == Some(press.key));
                let (button, _) = buttons.into_iter().min_by_key(|(_, is_enabled)| !is_enabled)?;
                self.press_button(session, &button.id.clone());
            }
        }
        None
    }

    /// Carries out an order, or gives it back if it is not about the game itself.
    pub fn obey(&mut self, session: &mut Session, order: Order) -> Option<Order> {
        let game = session.game();
        self.mode = Mode::Roaming;
        self.pilot.stop_travelling();
        match order {
            Order::Walk(way) => session.attempt(Action::Step(way)),
            Order::Interact => session.attempt(Action::Interact),
            Order::PickUp => session.attempt(Action::PickUp),
            Order::Wait => session.attempt(Action::Wait),
            Order::Block => session.attempt(Action::Block),
            Order::Attack => self.take_aim(session, Purpose::Attack),
            Order::Shoot => match game.hero_shot() {
                None => session.notify(Refusal::NoShot),
                Some(shot)
                    if shot
                        .ammunition
                        .as_ref()
                        .is_some_and(|item| game.story().count(item) == 0) =>
                {
                    session.notify(Refusal::NoAmmunition);
                }
                // A summoning needs no aim.
                Some(shot) if shot.summon.is_some() => {
                    session.attempt(Action::Shoot(
                        game.hero().position + game.hero().heading.offset(),
                    ));
                }
                Some(_) => self.take_aim(session, Purpose::Shoot),
            },
            Order::Throw => match Pack::open_to_throw(game) {
                Some(pack) => self.enter(Mode::Packing(pack)),
                None => session.notify("You have nothing to throw."),
            },
            Order::Pack => self.enter(Mode::Packing(Pack::open(game))),
            Order::Journal | Order::Help | Order::Menu | Order::ZoomIn | Order::ZoomOut => {
                return Some(order);
            }
        }
        None
    }

    pub fn press_button(&mut self, session: &mut Session, id: &Id) {
        let buttons = session.game().buttons();
        if buttons
            .iter()
            .any(|(button, is_enabled)| button.id == *id && button.aimed && *is_enabled)
        {
            self.take_aim(session, Purpose::Press(id.clone()));
        } else {
            session.attempt(Action::Press(id.clone(), None));
        }
    }

    /// Does what the pack screen asks.
    pub fn grant(&mut self, session: &mut Session, wish: Wish) {
        if let Wish::Act(action) = wish {
            let is_emptying = action == Action::PickUp;
            session.attempt_while_paused(action);
            let game = session.game();
            if !(is_emptying && game.opened().is_some_and(|at| game.stacks_at(at).is_empty())) {
                return;
            }
            return self.grant(session, Wish::Close);
        }
        if session.game().opened().is_some() {
            session.attempt(Action::Close);
        }
        match wish {
            Wish::Throw(item) => self.take_aim(session, Purpose::Throw(item)),
            _ => self.enter(Mode::Roaming),
        }
    }

    fn take_aim(&mut self, session: &mut Session, purpose: Purpose) {
        session.notice = None;
        self.enter(Mode::Aiming(Aim::new(session.game(), purpose)));
    }

    pub fn let_fly(&mut self, session: &mut Session) {
        if let Mode::Aiming(aim) = std::mem::take(&mut self.mode) {
            session.attempt(aim.purpose.action(session.game(), aim.cursor));
        }
    }

    /// Reads what the pointer does on the map.
    pub fn point(&mut self, session: &mut Session, map: &Response, camera: Camera) {
        self.is_by_keys &= !widgets::is_pointed_at(map);
        let Some(tile) =
            map.interact_pointer_pos().or(map.hover_pos()).map(|at| camera.tile_at(at))
        else {
            return;
        };
        match &mut self.mode {
            Mode::Roaming if map.clicked() => self.click(session, tile),
            Mode::Roaming if map.secondary_clicked() => self.strike_at(session, tile),
            Mode::Aiming(_) if map.secondary_clicked() => self.enter(Mode::Roaming),
            Mode::Aiming(aim) if map.clicked() || widgets::is_pointed_at(map) => {
                aim.point_at(session.game(), tile, true);
                if map.clicked() {
                    self.let_fly(session);
                }
            }
            Mode::Talking(talk_box) if map.clicked() => {
                let answer = session.reading().and_then(|reading| talk_box.go_on(reading));
                answer.into_iter().for_each(|answer| session.answer(answer));
            }
            _ => {}
        }
    }

    fn click(&mut self, session: &mut Session, tile: Point) {
        let game = session.game();
        if tile != game.hero().position {
            return self.pilot.travel(session, game.map().area().nearest(tile));
        }
        self.pilot.stop();
        session.attempt(if game.can_interact_with(tile) {
            Action::InteractAt(tile)
        } else {
            Action::Wait
        });
    }

    /// Blocks on the player's own tile, strikes one beside it and shoots at any other.
    fn strike_at(&mut self, session: &mut Session, tile: Point) {
        let game = session.game();
        self.pilot.stop_travelling();
        session.attempt(match game.hero().position.steps_to(tile) {
            0 => Action::Block,
            1 => Purpose::Attack.action(game, tile),
            _ => Action::Shoot(tile),
        });
    }
}
