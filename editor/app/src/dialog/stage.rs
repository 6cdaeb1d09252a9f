//! Plays a conversation on a map, as the game would. After an edit it plays again.

use std::time::Duration;

use egui::{Panel, Ui};
use lucide_icons::Icon;
use tilesaga_player::Player;
use tilesaga_project::mentions::{self, Mention, PlaceUse};
use tilesaga_project::{Direction, Event, Hook, HookKind, Name, Place, Point, Project};
use tilesaga_sim::{Game, Ground, LayerSet, Rehearsal, Rules};

use super::preview::{Premise, Preview};
use crate::desk::Desk;
use crate::theme;
use crate::widgets::{button, empty_state, hint, icon_button, pick_tile};

/// The seconds for which editing must rest before the scene plays again.
const REST: f64 = 0.4;

/// A map, and the player's tile on it.
type Mark = (Name, Point);

/// An open tile next to one, or else that tile.
fn beside(project: &Project, (name, at): Mark) -> Option<Mark> {
    let map = project.maps.shared(&name)?;
    let ground = Ground::new(project, map.clone(), LayerSet::ALL);
    let is_open = |tile: &Point| map.area().contains(*tile) && !ground.at(*tile).solid;
    let sides = [Direction::South, Direction::West, Direction::East, Direction::North];
    Some((name, sides.map(|side| at + side.offset()).into_iter().find(is_open).unwrap_or(at)))
}

/// Where the player most likely is when a conversation begins.
fn guess(project: &Project, name: &Name) -> Option<Mark> {
    let locate = |place: &Place| Some((place.map.clone(), project.object(place)?.position));
    let (start, mut needed) = (project.settings.start.as_ref().and_then(locate), None);
    for (_, node) in project.conversations.get(name)?.nodes.iter() {
        mentions::in_node(node, &mut |mention| {
            if let Mention::Place(PlaceUse::Other, place) = mention {
                needed = needed.take().or_else(|| locate(place));
            }
        });
    }
    let starts_it = |hook: &&Hook| {
        let mut events = hook.triggers.iter().flat_map(|trigger| &trigger.events);
        events
            .any(|event| matches!(event, Event::StartConversation(it) if it.conversation == *name))
    };
    let near = |mark: Mark| {
        start.clone().filter(|start| start.0 == mark.0).or_else(|| beside(project, mark))
    };
    let maps =
        project.maps.iter().filter(|(map, _)| needed.as_ref().is_none_or(|it| it.0 == **map));
    for (map, object) in
        maps.flat_map(|(name, map)| map.objects.iter().map(move |(_, it)| (name, it)))
    {
        let here = (map.clone(), object.position);
        for state in &object.states {
            match state.hooks.iter().find(starts_it).map(|hook| hook.on) {
                Some(HookKind::Enter) => return Some(here),
                Some(HookKind::NewGame | HookKind::MapEntered) => return near(here),
                None if state.conversation.as_ref() != Some(name) => {}
                _ => return beside(project, here),
            }
        }
    }
    let first = || project.maps.keys().next().map(|map| (map.clone(), Point::default()));
    needed.and_then(near).or(start.clone()).or_else(first)
}

#[derive(Default)]
pub struct Stage {
    pub is_open: bool,
    /// Whether the last click was on it.
    has_keyboard: bool,
    /// Without one, it is guessed.
    chosen: Option<Mark>,
    /// The player and where it began, or why there is none.
    take: Option<Result<(Player, Mark), String>>,
    premise: Option<Premise>,
    revision: u64,
    /// When the project last changed, if the scene has not been played since.
    edited: Option<f64>,
}

impl Stage {
    pub fn player(&self) -> Option<&Player> {
        self.take.as_ref()?.as_ref().ok().map(|(player, _)| player)
    }

    pub fn has_keyboard(&self) -> bool {
        self.is_open && self.has_keyboard
    }

    fn play(
        &self,
        desk: &Desk<'_>,
        conversation: &Name,
        preview: &Preview,
    ) -> Result<(Player, Mark), String> {
        let rules = Rules::new(desk.project());
        let chosen = self.chosen.clone().filter(|(map, _)| rules.project.maps.contains(map));
        let (map, at) = chosen
            .or_else(|| guess(&rules.project, conversation))
            .ok_or("There is no map to play on.")?;
        let (memory, node) = (preview.story(&rules.schema).memory, preview.first_node());
        let game = Game::rehearsal(rules, Rehearsal { map: &map, at, memory, conversation, node });
        Ok((
            Player::rehearse(game.map_err(|error| error.to_string())?, desk.art.clone()),
            (map, at),
        ))
    }

    /// Drops a take that no longer shows what the designer has written.
    fn follow(&mut self, ui: &Ui, desk: &Desk<'_>, preview: &Preview) {
        let (now, is_dragging) = ui.input(|input| (input.time, input.pointer.any_down()));
        if std::mem::replace(&mut self.revision, desk.revision()) != desk.revision() {
            self.edited = Some(now);
        }
        let premise = Some(preview.premise());
        if premise != self.premise || self.edited.is_some_and(|at| now - at >= REST && !is_dragging)
        {
            (self.take, self.premise) = (None, premise);
        } else if self.edited.is_some() {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(REST / 4.0));
        }
    }

    fn bar(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, preview: &mut Preview) {
        if button(ui, Icon::RotateCcw, "Play again").clicked() {
            self.take = None;
        }
        if preview.first_node().is_some() && button(ui, Icon::LogIn, "From the beginning").clicked()
        {
            preview.restart_from(None);
        }
        let mark =
            self.take.as_ref().and_then(|take| take.as_ref().ok()).map(|(_, mark)| mark.clone());
        let (map, at) = mark.unzip();
        let opener = button(ui, Icon::MapPin, "Move the player");
        let heading = |ui: &mut Ui| _ = ui.label("Click the tile where the player stands.");
        if let Some(mark) =
            pick_tile(&opener, desk, (&map.clone().unwrap_or_default(), at), heading)
        {
            (self.chosen, self.take) = (Some(mark), None);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            self.is_open &= !icon_button(ui, Icon::X, "Close the stage").clicked();
            map.zip(at).into_iter().for_each(|(map, at)| hint(ui, format!("{map} · {at}")));
        });
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        name: &Name,
        preview: &mut Preview,
        has_keyboard: bool,
    ) {
        if !self.is_open {
            (self.take, self.has_keyboard) = (None, false);
            return;
        }
        let room = ui.available_height();
        let panel = Panel::top("stage").frame(theme::panel(ui).inner_margin(4)).resizable(true);
        panel.default_size(room * 0.62).size_range(160.0..=(room - 60.0).max(160.0)).show(
            ui,
            |ui| {
                ui.horizontal(|ui| self.bar(ui, desk, preview));
                self.follow(ui, desk, preview);
                if self.take.is_none() {
                    (self.take, self.edited) = (Some(self.play(desk, name, preview)), None);
                }
                let screen = ui.available_rect_before_wrap();
                if ui.input(|input| input.pointer.any_pressed()) {
                    self.has_keyboard = ui.rect_contains_pointer(screen);
                }
                let is_free =
                    ui.memory(|memory| memory.focused().is_none()) && !ui.ctx().any_popup_open();
                let inner = &mut ui.new_child(egui::UiBuilder::new().max_rect(screen));
                match &mut self.take {
                    Some(Ok((player, _))) => {
                        player.ui(inner, has_keyboard && self.has_keyboard && is_free)
                    }
                    Some(Err(reason)) => empty_state(inner, Icon::Clapperboard, reason),
                    None => {}
                }
                ui.advance_cursor_after_rect(screen);
            },
        );
    }
}
