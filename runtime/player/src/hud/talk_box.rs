//! The box in which a conversation is read and answered.

use egui::{Align, Align2, Layout, Rect, ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2};
use tilesaga_project::{Action, Project};
use tilesaga_scene::Art;
use tilesaga_sim::{Line, Offer};

use crate::canvas::{Image, Textures};
use crate::controls::keys::Press;
use crate::prose::{Lettering, Prose};
use crate::{skin, widgets};

const WIDTH: f32 = 780.0;
const PORTRAIT: f32 = 128.0;
const TEXT_SIZE: f32 = 18.0;
const ROWS_TO_A_PAGE: usize = 4;
/// The height of the responses, beyond which they scroll. It cuts a row in half, to show that they do.
const RESPONSES: f32 = 180.0;

/// A line as it is to be shown.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub line: &'a Line,
    /// There are none until the scene that follows the line has played.
    pub offers: &'a [Offer],
    /// Whether it has been read or skipped, and is there only to be answered.
    pub is_read: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Progress {
    #[default]
    Typing,
    /// The page is full, and another follows.
    More,
    Done,
}

#[derive(Default)]
pub struct TalkBox {
    page: usize,
    /// When the page began to be typed.
    since: Option<f64>,
    /// Whether the player has asked for the whole page.
    is_hurried: bool,
    /// As it was last drawn.
    progress: Progress,
    /// The response that Enter gives.
    current: usize,
    /// Whether the keys have moved it, so that it may be out of view.
    has_moved: bool,
}

/// The name by which the player knows a speaker.
pub fn display_name<'a>(project: &'a Project, speaker: &'a str) -> &'a str {
    let own = project.speakers.get(speaker).map(|speaker| speaker.display_name.as_str());
    own.filter(|name| !name.is_empty()).unwrap_or(speaker)
}

impl TalkBox {
    /// Completes the page, turns it, or leaves a line that offers nothing.
    pub fn go_on(&mut self, reading: Reading<'_>) -> Option<Action> {
        match self.progress {
            Progress::Typing => self.is_hurried = true,
            Progress::More => *self = Self { page: self.page + 1, ..Self::default() },
            Progress::Done if reading.offers.is_empty() => {
                *self = Self::default();
                return Some(Action::Continue);
            }
            Progress::Done => {}
        }
        None
    }

    fn answer(&mut self, reading: Reading<'_>, index: usize) -> Option<Action> {
        match reading.offers.get(index).filter(|_| self.progress == Progress::Done) {
            Some(offer) => {
                *self = Self::default();
                Some(Action::Choose(offer.id.clone()))
            }
            None => self.go_on(reading),
        }
    }

    pub fn press(&mut self, reading: Reading<'_>, press: Press) -> Option<Action> {
        if let Some(way) = press.way() {
            self.current = widgets::cycled(self.current, way.offset().y, reading.offers.len());
            self.has_moved = true;
        }
        match press.key.name().parse::<usize>() {
            Ok(number @ 1..) if !press.is_repeat => self.answer(reading, number - 1),
            _ if press.confirms() => self.answer(reading, self.current),
            _ => None,
        }
    }

    /// Shows the box at the bottom of `room`. Gives where it is, and the answer that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        reading: Reading<'_>,
        project: &Project,
        art: &Art,
        textures: &mut Textures,
    ) -> (Rect, Option<Action>) {
        let line = reading.line;
        let speaker = project.speakers.get(&line.speaker).filter(|_| !line.text.is_empty());
        let portrait = speaker.and_then(|speaker| speaker.portrait(&line.mood));
        let portrait = portrait.and_then(|name| textures.image(ui.ctx(), art, name));
        let height = room.height() - 2.0 * skin::padding().y;
        let place = (Align2::CENTER_BOTTOM, WIDTH);
        let shown = widgets::panel(ui, "talk", room, place, |ui| {
            let ground = ui.interact(ui.max_rect(), ui.scope_id().with("ground"), Sense::CLICK);
            let columns = ui.horizontal_top(|ui| {
                portrait.into_iter().for_each(|image| show_portrait(ui, image, height));
                ui.vertical(|ui| self.words(ui, reading, project, height)).inner
            });
            if ground.clicked() { self.go_on(reading) } else { columns.inner }
        });
        (shown.response.rect, shown.inner)
    }

    fn words(
        &mut self,
        ui: &mut Ui,
        reading: Reading<'_>,
        project: &Project,
        height: f32,
    ) -> Option<Action> {
        let (line, top) = (reading.line, ui.cursor().top());
        let name = display_name(project, &line.speaker);
        if !line.text.is_empty() && !name.is_empty() {
            let colour = project.speakers.get(&line.speaker).and_then(|speaker| speaker.colour);
            let colour = colour.map_or(skin::palette().accent, skin::colour);
            ui.label(skin::heading(name, 16.0).color(skin::on_paper(colour)));
        }
        let speed = project.settings.skin.text_speed;
        let is_last_page = self.text(ui, reading, speed, height);
        if is_last_page && !reading.offers.is_empty() {
            let left = height - (ui.cursor().top() - top) - 2.0;
            let chosen = self.responses(ui, reading.offers, left.min(skin::scaled(RESPONSES)));
            self.answer(reading, chosen?)
        } else {
            let label = if is_last_page { "Continue" } else { "More" };
            let chip = |ui: &mut Ui| widgets::chip(ui, "Enter", label).clicked();
            let is_clicked = ui.with_layout(Layout::top_down(Align::Max), chip).inner;
            is_clicked.then(|| self.go_on(reading)).flatten()
        }
    }

    /// Types the page. Tells whether it is the last.
    fn text(&mut self, ui: &mut Ui, reading: Reading<'_>, speed: u16, height: f32) -> bool {
        if reading.line.text.is_empty() {
            self.progress = Progress::Done;
            return true;
        }
        let (width, palette) = (ui.available_width(), skin::palette());
        let lettering = Lettering { size: TEXT_SIZE, ink: palette.ink, ground: palette.paper };
        let prose = Prose::new(ui.painter(), reading.line.text.trim_end(), lettering, width - 4.0);
        let pitch = (prose.size().y / prose.rows().max(1) as f32).max(skin::scaled(25.0));
        let to_a_page = ((height * 0.45 / pitch) as usize).clamp(1, ROWS_TO_A_PAGE);
        let last = prose.rows().saturating_sub(1) / to_a_page;
        self.page = if reading.is_read { last } else { self.page.min(last) };
        let rows = self.page * to_a_page..prose.rows().min((self.page + 1) * to_a_page);

        let now = ui.input(|input| input.time);
        let typed = match now - *self.since.get_or_insert(now) {
            _ if speed == 0 || self.is_hurried || reading.is_read => usize::MAX,
            seconds => (seconds * f64::from(speed)) as usize + 1,
        };
        let letters = prose.letters(rows.clone());
        self.progress = if typed < letters.chars().count() {
            ui.ctx().request_repaint();
            Progress::Typing
        } else if self.page < last {
            Progress::More
        } else {
            Progress::Done
        };
        let size = vec2(width, prose.rows().min(to_a_page) as f32 * pitch);
        let (rect, _) = ui.allocate_exact_size(size, Sense::HOVER);
        prose.paint_rows(ui.painter(), rect.min, rows, pitch, typed);
        // A screen reader is told the page once, and not again with each letter.
        widgets::announce(ui, rect, if last == 0 { prose.plain() } else { &letters });
        self.page == last
    }

    /// They take their room from the first letter on, so that the box stands still, and show after the last.
    fn responses(&mut self, ui: &mut Ui, offers: &[Offer], height: f32) -> Option<usize> {
        let builder = UiBuilder { invisible: self.progress != Progress::Done, ..UiBuilder::new() };
        let list = |ui: &mut Ui| {
            let mut chosen = None;
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, offer) in offers.iter().enumerate() {
                let label = format!("{}.  {}", index + 1, offer.text);
                let row = widgets::row(ui, &label, "", index == self.current, true);
                if index == self.current && std::mem::take(&mut self.has_moved) {
                    row.scroll_to_me(None);
                }
                if widgets::is_pointed_at(&row) {
                    self.current = index;
                }
                chosen = chosen.or(row.clicked().then_some(index));
            }
            chosen
        };
        let area = ScrollArea::vertical().id_salt(offers.first().map(|offer| &offer.id));
        let area = area.max_height(height).min_scrolled_height(height.max(30.0));
        ui.scope_builder(builder, |ui| area.show(ui, list).inner).inner
    }
}

fn show_portrait(ui: &mut Ui, image: Image, height: f32) {
    let side = PORTRAIT.min(ui.available_width() / 4.0).min(height - 4.0).max(1.0);
    let size = image.fitted(Vec2::splat(side));
    let (rect, _) = ui.allocate_exact_size(size + vec2(8.0, 0.0), Sense::HOVER);
    image.paint(ui.painter(), Rect::from_min_size(rect.min, size), 1.0);
}
