//! Draws the page of the menus that is on top.

use egui::{Align2, Rect, Response, ScrollArea, Sense, Ui, pos2, vec2};
use tilesaga_sim::Outcome;

use super::{Choice, Dial, Menus, Page, RESPITE, Request, Situation, pages};
use crate::canvas::Image;
use crate::skin;
use crate::sound::Volume;
use crate::widgets::{self, MARGIN};

/// How far an arrow key scrolls a page of text.
const SCROLL_STEP: f32 = 60.0;

/// The great words over a title or an end. Gives the room that is left below them.
fn banner(ui: &Ui, screen: Rect, words: &str, colour: egui::Color32, below: &str) -> Rect {
    let painter = ui.painter();
    let size =
        (screen.height() / 11.0).min(screen.width() * 1.5 / words.chars().count().max(1) as f32);
    let size = size.clamp(22.0, 72.0).round();
    let mut job = egui::text::LayoutJob::simple(
        words.into(),
        skin::fixed(size),
        colour,
        screen.width() - 60.0,
    );
    job.halign = egui::Align::Center;
    let galley = painter.layout_job(job);
    let top = pos2(
        screen.center().x,
        screen.top() + (screen.height() * 0.3 - galley.size().y).max(MARGIN),
    );
    let rect = Align2::CENTER_TOP.anchor_size(top, galley.size());
    // The rim lets it be read over any picture.
    let rim = [vec2(-1.5, -1.5), vec2(1.5, -1.5), vec2(-1.5, 1.5), vec2(1.5, 1.5)];
    for offset in rim.into_iter().chain([vec2(0.0, size / 14.0)]) {
        painter.galley_with_override_text_color(top + offset, galley.clone(), skin::NIGHT);
    }
    painter.galley(top, galley, colour);
    widgets::announce(ui, rect, words);

    let stud = rect.center_bottom() + vec2(0.0, 12.0);
    let reach = (rect.width() / 2.0).max(120.0);
    for way in [-1.0, 1.0] {
        painter.line_segment(
            [stud + vec2(14.0 * way, 0.0), stud + vec2(reach * way, 0.0)],
            (1.5, colour.gamma_multiply(0.6)),
        );
    }
    painter.add(skin::diamond(stud, 6.0, colour));
    let mut bottom = stud.y + 26.0;
    if !below.is_empty() {
        let galley =
            painter.layout(below.into(), skin::regular(24.0), skin::INK, screen.width() - 60.0);
        let rect = widgets::put(painter, Align2::CENTER_TOP, stud + vec2(0.0, 16.0), galley);
        widgets::announce(ui, rect, below);
        bottom = rect.bottom() + 24.0;
    }
    screen.shrink(MARGIN).with_min_y(bottom)
}

/// The slider in a row of the volume page.
fn slider(ui: &Ui, row: &Response, label: &str, dial: Dial, volume: Volume) -> Option<Request> {
    let (rect, level) = (row.rect, dial.level(volume));
    let track = Rect::from_min_max(
        rect.left_center() + vec2(skin::scaled(110.0), -4.0),
        rect.right_center() + vec2(-skin::scaled(62.0), 4.0),
    );
    let response = ui.interact(
        track.expand2(vec2(10.0, 11.0)),
        row.id.with("slider"),
        Sense::CLICK | Sense::DRAG,
    );
    response
        .widget_info(|| egui::WidgetInfo::slider(true, level.into(), format!("{label} volume")));
    skin::gauge(ui.painter(), track, f32::from(level) / 100.0, skin::palette().trim);
    let knob = track.lerp_inside(vec2(f32::from(level) / 100.0, 0.5));
    ui.painter().extend([
        skin::diamond(knob, 10.0, skin::NIGHT),
        skin::diamond(knob, 8.0, skin::palette().accent),
    ]);
    let end = rect.right_center() - vec2(10.0, 0.0);
    ui.painter().text(
        end,
        Align2::RIGHT_CENTER,
        format!("{level}%"),
        skin::regular(14.0),
        skin::palette().ink,
    );
    let share = (response.interact_pointer_pos()?.x - track.left()) / track.width();
    dial.set(volume, (share * 20.0).round() as i32 * 5)
}

impl Menus {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        screen: Rect,
        situation: Situation<'_>,
        title_picture: Option<Image>,
    ) -> Option<Request> {
        let (page, _) = self.stack.last()?.clone();
        let game = situation.session.game();
        // The last screen fades in, so that the last blow is seen.
        let ui = &mut widgets::region(ui, "menus", screen);
        let respite = (self.deaf_until - situation.session.now()) / RESPITE;
        if respite > 0.0 {
            ui.multiply_opacity((1.0 - respite as f32).max(0.1).powi(2));
            ui.ctx().request_repaint();
        }
        let picture = title_picture.filter(|_| self.is_at_title());
        if let Some(picture) = picture {
            ui.painter().rect_filled(screen, 0, skin::NIGHT);
            picture.cover(ui.painter(), screen);
        }
        widgets::veil(ui, screen, if picture.is_some() { 0.0 } else { 0.55 });
        ui.painter().add(skin::vignette(
            screen,
            screen.size().min_elem() / 2.5,
            skin::NIGHT.gamma_multiply(if picture.is_some() { 0.3 } else { 0.8 }),
        ));
        let gold =
            skin::legible(skin::palette().accent, skin::NIGHT.lerp_to_gamma(skin::PAPER, 0.3));
        let title =
            Some(game.rules().project.settings.title.as_str()).filter(|title| !title.is_empty());
        let below_banner = match (&page, game.outcome()) {
            (Page::Title, _) => Some(banner(ui, screen, title.unwrap_or("Untitled"), gold, "")),
            (Page::End, Some(Outcome::Ending(ending))) => {
                Some(banner(ui, screen, "The End", gold, ending))
            }
            (Page::End, _) => Some(banner(
                ui,
                screen,
                "You have fallen",
                skin::BLOOD,
                &situation.session.log.last_harm,
            )),
            _ => None,
        };
        let (heading, width) = match page {
            Page::Title | Page::End => ("", 280.0),
            Page::Pause => ("Paused", 280.0),
            Page::Save => ("Save the game", 520.0),
            Page::Load => ("Load a game", 520.0),
            Page::Volume => ("Volume", 420.0),
            Page::Help => ("Controls", 780.0),
            Page::Journal => ("Journal", 600.0),
            Page::Confirm(question, ..) => (question, 420.0),
        };
        let anchor =
            if below_banner.is_some() { Align2::CENTER_TOP } else { Align2::CENTER_CENTER };
        let room = below_banner.unwrap_or(screen.shrink(MARGIN));
        widgets::panel(ui, &format!("menu {heading}"), room, (anchor, width), |ui| {
            if !heading.is_empty() {
                ui.vertical_centered(|ui| ui.label(skin::heading(heading, 19.0)));
                widgets::rule(ui);
            }
            if matches!(page, Page::Help | Page::Journal) {
                ScrollArea::vertical()
                    .max_height(
                        (room.height() - skin::scaled(106.0) - 2.0 * skin::padding().y).min(520.0),
                    )
                    .auto_shrink([false, true])
                    .show(ui, |ui| {
                        ui.scroll_with_delta(vec2(
                            0.0,
                            -SCROLL_STEP * std::mem::take(&mut self.nudge) as f32,
                        ));
                        if page == Page::Help {
                            pages::help(ui, game)
                        } else {
                            pages::journal(ui, situation.session)
                        }
                    });
                widgets::rule(ui);
            }
            if let Some(trouble) = &self.trouble {
                ui.label(skin::text(trouble, 14.0).color(skin::on_paper(skin::HURT)));
            }
            self.list(ui, situation)
        })
        .inner
    }

    fn list(&mut self, ui: &mut Ui, situation: Situation<'_>) -> Option<Request> {
        let (page, cursor) = self.stack.last_mut()?;
        let (mut chosen, mut request) = (None, None);
        ui.spacing_mut().item_spacing.y = 2.0;
        for (place, entry) in situation.entries(page).into_iter().enumerate() {
            let row = widgets::row(
                ui,
                &entry.label,
                &entry.detail,
                place == *cursor,
                entry.choice.is_some(),
            );
            if place == *cursor && std::mem::take(&mut self.nudge) != 0 {
                row.scroll_to_me(None);
            }
            if widgets::is_pointed_at(&row) {
                *cursor = place;
                ui.ctx().request_repaint();
            }
            match entry.choice {
                Some(Choice::Turn(dial)) => {
                    request = request.or(slider(ui, &row, &entry.label, dial, situation.volume))
                }
                choice => chosen = chosen.or(choice.filter(|_| row.clicked())),
            }
        }
        request.or_else(|| self.choose(chosen?, situation.session.now()))
    }
}
