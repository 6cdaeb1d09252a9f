//! A far view of a map, as square pictures that are drawn in the background at halving scales.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};
use foldhash::HashMap;
use tilesaga_player::canvas::Camera;
use tilesaga_project::{Area, Point};

/// The side of a page, in pixels.
pub const PAGE: i32 = 256;
/// The tiles along a page of the finest level.
const FINEST: i32 = 16;
const MOST_PAGES: usize = 400;
/// The worker is given few pages at a time, so that it never lags far behind the view.
const PAGES_PER_BATCH: usize = 24;
const UPLOADS_PER_FRAME: usize = 12;

/// One version of something that pages show.
pub trait Subject: Clone + Send + 'static {
    const FILTER: TextureOptions;
    /// Draws a square area of tiles, into an image of any size.
    fn draw(&self, area: Area) -> ColorImage;
    /// Whether an area is known to look as it did in an older version.
    fn is_unchanged(&self, older: &Self, area: Area) -> bool;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    level: u32,
    place: Point,
}

impl Key {
    fn area(self) -> Area {
        let side = FINEST << self.level;
        Area::sized(Point::new(self.place.x * side, self.place.y * side), side, side)
    }

    fn covering(level: u32, area: Area) -> impl Iterator<Item = Self> {
        let page = |at: Point| {
            Point::new(at.x.div_euclid(FINEST << level), at.y.div_euclid(FINEST << level))
        };
        Area::spanning(page(area.min), page(area.end - Point::new(1, 1)))
            .points()
            .map(move |place| Self { level, place })
    }
}

struct Page<S> {
    texture: TextureHandle,
    subject: S,
    last_shown: u64,
}

pub struct Pages<S> {
    pages: HashMap<Key, Page<S>>,
    batch: Option<Receiver<(Key, S, ColorImage)>>,
}

impl<S> Default for Pages<S> {
    fn default() -> Self {
        Self { pages: HashMap::default(), batch: None }
    }
}

impl<S: Subject> Pages<S> {
    fn receive(&mut self, context: &egui::Context) {
        for _ in 0..UPLOADS_PER_FRAME {
            match self.batch.as_ref().map(Receiver::try_recv) {
                Some(Ok((key, subject, image))) => {
                    let texture = context.load_texture("page", image, S::FILTER);
                    self.pages.insert(
                        key,
                        Page { texture, subject, last_shown: context.cumulative_frame_nr() },
                    );
                }
                Some(Err(TryRecvError::Disconnected)) => return self.batch = None,
                Some(Err(TryRecvError::Empty)) | None => return,
            }
        }
        context.request_repaint();
    }

    fn order(&mut self, context: &egui::Context, subject: &S, keys: Vec<Key>) {
        let (send, batch) = channel();
        let (context, subject) = (context.clone(), subject.clone());
        std::thread::spawn(move || {
            let _ = keys
                .into_iter()
                .try_for_each(|key| send.send((key, subject.clone(), subject.draw(key.area()))));
            drop(send);
            context.request_repaint();
        });
        self.batch = Some(batch);
    }

    /// Paints the part of a page that lies in `area`. Tells whether there is such a page.
    fn show(&mut self, painter: &Painter, camera: Camera, key: Key, area: Area) -> bool {
        let Some(page) = self.pages.get_mut(&key) else { return false };
        page.last_shown = painter.ctx().cumulative_frame_nr();
        let (whole, part) = (key.area(), key.area().within(area));
        let share = |at: Point| {
            pos2((at.x - whole.min.x) as f32, (at.y - whole.min.y) as f32) / whole.width() as f32
        };
        painter.image(
            page.texture.id(),
            camera.rect(part),
            Rect::from_min_max(share(part.min), share(part.end)),
            Color32::WHITE,
        );
        true
    }

    /// Paints what is ready of a map that covers `map`, and orders what is missing or stale.
    pub fn paint(&mut self, painter: &Painter, camera: Camera, subject: &S, map: Area) {
        let (context, visible) = (painter.ctx(), camera.visible(painter.clip_rect()).within(map));
        self.receive(context);
        if visible.is_empty() {
            return;
        }
        let top = ((map.width().max(map.height()) as u32).div_ceil(FINEST as u32))
            .next_power_of_two()
            .ilog2();
        let pixels_per_tile = camera.tile_size().max_elem() * painter.pixels_per_point();
        let level =
            (((PAGE / FINEST) as f32 / pixels_per_tile).log2().round().max(0.0) as u32).min(top);
        // The page of the whole map stands in for any that is not drawn yet.
        let whole = Key { level: top, place: Point::default() };
        let mut wanted =
            Vec::from_iter((!self.pages.contains_key(&whole) && level < top).then_some(whole));
        for key in Key::covering(level, visible) {
            let area = key.area().within(map);
            let is_fresh = self
                .pages
                .get_mut(&key)
                .filter(|page| subject.is_unchanged(&page.subject, area))
                .map(|page| page.subject = subject.clone());
            wanted.extend(is_fresh.is_none().then_some(key));
            let mut coarser = (level..=top).flat_map(|level| Key::covering(level, area));
            coarser.any(|key| self.show(painter, camera, key, area));
        }
        if self.batch.is_none() && !wanted.is_empty() {
            wanted.truncate(PAGES_PER_BATCH);
            self.order(context, subject, wanted);
        }
        if self.pages.len() > MOST_PAGES {
            self.pages.retain(|key, page| {
                *key == whole || page.last_shown == context.cumulative_frame_nr()
            });
        }
    }
}
