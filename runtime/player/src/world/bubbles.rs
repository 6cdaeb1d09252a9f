//! Speech bubbles: over the speaker or, for one who is off screen, at that edge with an arrow.

use egui::{Align2, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};
use tilesaga_project::{Area, Attribute, Point, markup};
use tilesaga_sim::{Body, Happening, Speech};

use crate::canvas::{Camera, middle};
use crate::prose::{Lettering, Prose};
use crate::session::Session;
use crate::{skin, widgets};

const MOST_BUBBLES: usize = 10;
const WIDTH: f32 = 220.0;
const ARROW: f32 = 16.0;
/// So many tiles from where it spoke, a creature can be by the end of the turn.
const FASTEST: u32 = 4;

struct Bubble {
    sender: Option<Body>,
    at: Point,
    text: String,
    until: f64,
}

#[derive(Default)]
pub struct Bubbles(Vec<Bubble>);

/// Where the view hears: on screen, and as far beyond as the player's hearing goes.
pub fn earshot(session: &Session) -> Area {
    session.shown.grown(session.seen().hero().attribute(Attribute::Hearing).into())
}

impl Bubbles {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes up the session's news. When many speak at once, the nearest are shown.
    pub fn listen(&mut self, session: &Session) {
        let (now, earshot, hero) =
            (session.now(), earshot(session), session.seen().hero().position);
        self.0.retain(|bubble| now < bubble.until);
        for happening in &session.news {
            match happening {
                Happening::Arrived => self.clear(),
                Happening::Heard(speech @ Speech { sender, at, text, .. })
                    if !text.is_empty() && speech.reaches(earshot) =>
                {
                    // A fuse or a button speaks in the name of whoever set it off, but from its own place.
                    let step = if *sender == Some(Body::HERO) { 1 } else { FASTEST };
                    let is_there = |body: &Body| {
                        session
                            .seen()
                            .position_of(*body)
                            .is_some_and(|now| now.steps_to(*at) <= step)
                    };
                    let sender = sender.filter(is_there);
                    self.0.retain(|old| old.sender != sender || sender.is_none() && old.at != *at);
                    let until =
                        now + (2.0 + markup::plain(text).chars().count() as f64 / 18.0).min(9.0);
                    self.0.push(Bubble { sender, at: *at, text: text.clone(), until });
                    let farthest =
                        (0..self.0.len()).max_by_key(|&each| self.0[each].at.steps_to(hero));
                    if let Some(farthest) = farthest.filter(|_| self.0.len() > MOST_BUBBLES) {
                        self.0.remove(farthest);
                    }
                }
                _ => {}
            }
        }
    }

    /// Paints them within `room`, a part of the screen, and below the `panels` along its top.
    pub fn paint(
        &mut self,
        ui: &Ui,
        room: Rect,
        panels: &[Rect],
        camera: Camera,
        session: &Session,
    ) {
        let mut placed: Vec<(Rect, &str)> = Vec::new();
        for bubble in &mut self.0 {
            ui.ctx().request_repaint_after_secs((bubble.until - session.now()) as f32);
            let speaker = camera.to_screen(bubble.follow(session));
            let head = speaker - vec2(0.0, camera.tile_size().y / 2.0);
            let lettering = Lettering { size: 14.0, ink: skin::NIGHT, ground: skin::PAPER };
            let prose = Prose::new(ui.painter(), &bubble.text, lettering, skin::scaled(WIDTH));
            let size = prose.size() + vec2(16.0, 10.0);
            let is_on_screen = ui.clip_rect().contains(speaker);
            let mut rect = if is_on_screen {
                widgets::kept_within(
                    Align2::CENTER_BOTTOM.anchor_size(head - vec2(0.0, 10.0), size),
                    room,
                )
            } else {
                let room = room.shrink(ARROW);
                widgets::kept_within(Rect::from_center_size(edge_toward(room, speaker), size), room)
            };
            let covered = panels.iter().find(|panel| panel.intersects(rect));
            rect = rect.translate(vec2(
                0.0,
                covered.map_or(0.0, |panel| panel.bottom() + ARROW - rect.top()),
            ));
            // A chorus is one bubble, and different words make way for each other.
            if placed.iter().any(|(other, text)| other.intersects(rect) && *text == bubble.text) {
                continue;
            }
            let way = if rect.top() < room.lerp_inside(Vec2::splat(0.3)).y { 1.0 } else { -1.0 };
            while placed.iter().any(|(other, _)| other.expand(1.0).intersects(rect)) {
                rect = rect.translate(vec2(0.0, way * 6.0));
            }
            let rim = Stroke::new(1.5, skin::NIGHT);
            ui.painter().rect(rect, 7, skin::PAPER, rim, StrokeKind::Outside);
            ui.painter().add(if is_on_screen {
                tail(rect, head, rim)
            } else {
                arrow(rect, speaker, rim)
            });
            prose.paint(ui.painter(), rect.center() - prose.size() / 2.0);
            widgets::announce(ui, rect, prose.plain());
            placed.push((rect, &bubble.text));
        }
    }
}

impl Bubble {
    /// Where its speaker is drawn, in tiles. It stays where the speaker was last.
    fn follow(&mut self, session: &Session) -> Pos2 {
        let (game, motion, now) = (session.seen(), &session.motion, session.now());
        let Some((body, tile)) = self.sender.and_then(|body| Some((body, game.position_of(body)?)))
        else {
            return middle(self.at);
        };
        self.at = tile;
        let drawn = match body {
            Body::Actor(id) => motion.glide(id, tile, now),
            Body::Walker(id) => game
                .walkers_within(Area::around(tile, 0))
                .find(|stride| stride.id == id)
                .map(|stride| motion.walker(&stride, session.tick(), now) - vec2(0.0, 0.3)),
        };
        drawn.unwrap_or(middle(tile))
    }
}

/// Where the line from a rectangle's middle toward a point leaves it.
fn edge_toward(rect: Rect, point: Pos2) -> Pos2 {
    let way = point - rect.center();
    rect.center() + way * (rect.size() / 2.0 / way.abs().max(Vec2::splat(0.001))).min_elem()
}

fn tail(bubble: Rect, head: Pos2, rim: Stroke) -> Shape {
    let (y, way) = if head.y < bubble.top() {
        (bubble.top() + 1.0, -1.0)
    } else {
        (bubble.bottom() - 1.0, 1.0)
    };
    let root = Pos2::new(head.x.min(bubble.right() - 12.0).max(bubble.left() + 12.0), y);
    let points = vec![root - vec2(6.0, 0.0), root + vec2(0.0, 9.0 * way), root + vec2(6.0, 0.0)];
    Shape::Vec(vec![
        Shape::convex_polygon(points.clone(), skin::PAPER, Stroke::NONE),
        Shape::line(points, rim),
    ])
}

fn arrow(bubble: Rect, speaker: Pos2, rim: Stroke) -> Shape {
    let way = (speaker - bubble.center()).normalized();
    let root = bubble.expand(4.0).clamp(speaker);
    let points =
        vec![root + way * (ARROW - 2.0), root + way.rot90() * 8.0, root - way.rot90() * 8.0];
    Shape::convex_polygon(points, skin::GOLD, rim)
}
