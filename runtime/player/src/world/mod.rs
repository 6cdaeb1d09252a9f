//! Draws the map and all who are on it. A frame costs what is on screen.

pub mod bubbles;
mod figures;
mod glide;
pub mod lens;
mod light;
mod marks;
pub mod motion;
pub mod pointing;
pub mod staging;

use std::sync::Arc;

use egui::{Painter, Pos2, Rect, Ui};
use tilesaga_project::{Area, Item, Point, Sprite};
use tilesaga_scene::{Art, Stage, Tiles};
use tilesaga_sim::{Actor, ActorId, Body, Game};

use self::glide::Glide;
use self::lens::Lens;
use self::light::{Light, Sight};
use self::motion::Motion;
use crate::canvas::{Batch, Camera, Textures, middle, paint_layer, tile};
use crate::session::Session;
use crate::skin;

/// So many tiles off screen, a large or fast creature may still show.
const OVERHANG: i32 = 6;

/// Whether the player sees who is on a tile.
pub fn is_in_sight(game: &Game, at: Point) -> bool {
    !game.map().fog || game.view().sees(at)
}

/// Whether the player sees or remembers a tile.
fn is_known(game: &Game, at: Point) -> bool {
    !game.map().fog || game.has_seen(at)
}

/// A project's images, and their copies on the graphics card.
pub struct Gallery {
    pub art: Art,
    pub textures: Textures,
}

impl Gallery {
    /// An item's sprite, or else a stud.
    pub fn paint_item(&mut self, painter: &Painter, game: &Game, item: &Item, rect: Rect) {
        match item.sprite.as_ref().and_then(|name| game.rules().project.sprites.get(name)) {
            Some(sprite) => self.paint_icon(painter, sprite, rect),
            None => _ = painter.add(skin::diamond(rect.center(), 6.0, skin::palette().trim)),
        }
    }

    pub fn paint_icon(&mut self, painter: &Painter, sprite: &Sprite, rect: Rect) {
        Batch::new(painter, &mut self.textures).add_portrait(&self.art, sprite, rect);
    }
}

/// What drawing keeps from frame to frame.
pub struct Viewer {
    pub gallery: Gallery,
    pub lens: Lens,
    tiles: Arc<Tiles>,
    light: Light,
}

impl Viewer {
    pub fn new(art: Art) -> Self {
        Self {
            gallery: Gallery { art, textures: Textures::default() },
            lens: Lens::default(),
            tiles: Arc::default(),
            light: Light::default(),
        }
    }

    /// Forgets the last frame, when the next shows another place.
    pub fn cut(&mut self) {
        self.lens.cut();
        self.light = Light::default();
    }

    /// `interest` is a tile that must be on screen. `is_ticking` tells whether the real-time clock runs.
    pub fn paint(
        &mut self,
        ui: &Ui,
        screen: Rect,
        session: &Session,
        interest: Option<Point>,
        is_ticking: bool,
    ) -> Camera {
        let (game, motion, now) = (session.seen(), &session.motion, session.now());
        let (map, hero, painter) = (game.map(), motion.hero(game, now), ui.painter());
        let staging = &session.cutscene.staging;
        let spotlight = staging.subject(hero, now);
        let mut camera = self.lens.aim(
            ui,
            screen,
            map,
            spotlight.unwrap_or(hero),
            interest.map(middle),
            session.covered,
        );
        camera.origin += (staging.tremor(now) * camera.scale).round();
        let Gallery { art, textures } = &mut self.gallery;
        Tiles::follow(&mut self.tiles, &game.rules().project, art, map);
        let area = camera.visible(screen);
        let sight = Sight { game, spotlight };
        let near = area.grown(OVERHANG);
        let afar = motion.staged_actors().filter_map(|id| Some((id, game.actor(id)?)));
        let afar = afar.filter(|(_, actor)| !near.contains(actor.position));
        let actors = game.actors_within(near).chain(afar).filter_map(|(id, actor)| {
            let glide = motion.of_actor(id, actor.position, now);
            let at = glide.map_or(middle(actor.position), |glide| glide.at(now));
            let is_staged = glide.is_some_and(|glide| glide.is_staged);
            let is_seen = id == ActorId::HERO
                || sight.sees(if is_staged { tile(at) } else { actor.position });
            is_seen.then_some(Standing { id, actor, at, glide })
        });
        let world = World {
            game,
            stage: Stage { map, tiles: &self.tiles, art },
            motion,
            camera,
            area,
            actors: actors.collect(),
            sight,
            now,
            tick: session.tick(),
            is_ticking,
        };
        painter.rect_filled(screen, 0, skin::NIGHT);
        world.paint_layers(painter, textures, false);
        world.paint_wind_ups(painter);
        world.paint_figures(painter, textures);
        world.paint_layers(painter, textures, true);
        if map.fog {
            self.light.paint(ui, sight, camera, hero);
        }
        world.paint_conditions(painter);
        world.paint_marks(painter);
        if let Some((colour, share)) = world.flash_of(Body::HERO) {
            let depth = screen.size().min_elem() / 5.0;
            painter.add(skin::vignette(screen, depth, colour.gamma_multiply(0.3 * share)));
        }
        if let Some(share) = motion.dawn.during(now) {
            painter.rect_filled(screen, 0, skin::NIGHT.gamma_multiply(1.0 - share));
        }
        staging.paint(ui, screen, &mut self.gallery, now);
        camera
    }
}

/// An actor in sight, with where it is drawn, in tiles.
struct Standing<'a> {
    id: ActorId,
    actor: &'a Actor,
    at: Pos2,
    glide: Option<&'a Glide>,
}

/// One frame of the game.
struct World<'a> {
    game: &'a Game,
    sight: Sight<'a>,
    stage: Stage<'a>,
    motion: &'a Motion,
    camera: Camera,
    /// The tiles on screen.
    area: Area,
    actors: Vec<Standing<'a>>,
    now: f64,
    tick: f64,
    is_ticking: bool,
}

impl World<'_> {
    fn milliseconds(&self) -> u64 {
        (self.now * 1000.0) as u64
    }

    fn paint_layers(&self, painter: &Painter, textures: &mut Textures, above_creatures: bool) {
        let on_map = painter.with_clip_rect(self.camera.rect(self.stage.map.area()));
        let layers = self.stage.layers(above_creatures);
        for (_, layer) in layers.filter(|(index, _)| self.game.ground().layers().has(*index)) {
            let time = Some(self.milliseconds());
            paint_layer(&on_map, textures, self.stage, layer, self.camera, time);
        }
    }
}
