//! Pictures are written as text: a letter is an opaque pixel of its own colour, and `.` a clear one.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use tilesaga_project::map::{Flip, Layer, Tile};
use tilesaga_project::*;
use tilesaga_scene::{
    Art, Look, Rgba, Stage, Thumbnails, Tiles, decode_image, render, sprite_quad,
};

fn png(drawing: &str) -> Asset {
    let rows: Vec<_> = drawing.split(' ').map(str::as_bytes).collect();
    let image = RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        match rows[y as usize][x as usize] {
            b'.' => [0; 4].into(),
            letter => [letter, 0, 0, 255].into(),
        }
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    Asset(bytes.into_inner())
}

fn as_text(pixels: &[Rgba], width: usize) -> String {
    let letter = |pixel: &Rgba| if pixel[3] == 0 { '.' } else { pixel[0].into() };
    Vec::from_iter(pixels.chunks(width).map(|row| String::from_iter(row.iter().map(letter))))
        .join(" ")
}

/// A map of 2×2-pixel cells with one tileset.
struct Canvas {
    project: Project,
    map: Map,
}

impl Canvas {
    fn new(width: u16, height: u16, sheet: &str) -> Self {
        let mut project = Project::default();
        project.images.insert("sheet.png", png(sheet));
        let image = Some("sheet.png".into());
        project.tilesets.insert(
            "sheet",
            Tileset { image, tile_width: 2, tile_height: 2, ..Tileset::default() },
        );
        Self { project, map: Map::new(width, height, 2, 2) }
    }

    fn tileset(&mut self) -> &mut Tileset {
        self.project.tilesets.get_mut("sheet").unwrap()
    }

    /// Adds a layer with one tile.
    fn put(&mut self, (x, y): (i32, i32), (column, row): (u16, u16), flip: Flip) -> &mut Layer {
        let mut layer = Layer::new("", &self.map);
        let tile = Tile { flip, ..Tile::new("sheet", Spot::new(column, row)) };
        layer.cells.set(Point::new(x, y), self.map.palette.cell(&tile).unwrap());
        self.map.layers.push(layer);
        self.map.layers.last_mut().unwrap()
    }

    fn staged<T>(&self, draw: impl FnOnce(Stage<'_>) -> T) -> T {
        let art = Art::of(&self.project);
        draw(Stage {
            map: &self.map,
            tiles: &Tiles::new(&self.project, &art, &self.map),
            art: &art,
        })
    }

    fn picture(&self) -> String {
        let image = self.staged(render);
        as_text(image.as_chunks().0, image.width() as usize)
    }

    fn far_view(&self, area: Area, side: u16, stride: u16) -> String {
        let pixels = self.staged(|stage| Thumbnails::new(stage, side).render(stage, area, stride));
        as_text(&pixels, area.width() as usize / usize::from(stride) * usize::from(side))
    }
}

const PLAIN: Flip = Flip { horizontal: false, vertical: false, diagonal: false };

#[test]
fn tiles_are_mirrored_and_turned() {
    let mut canvas = Canvas::new(5, 1, "ab cd");
    let (across, turned) = (PLAIN.mirrored_horizontally(), PLAIN.turned_clockwise());
    for (x, flip) in
        (0..).zip([PLAIN, across, PLAIN.mirrored_vertically(), turned, across.turned_clockwise()])
    {
        canvas.put((x, 0), (0, 0), flip);
    }
    assert_eq!(canvas.picture(), "abbacdcadb cddcabdbca");
}

#[test]
fn margin_and_spacing_are_left_out() {
    let mut canvas = Canvas::new(2, 1, "xxxxxx xabxef xcdxgh");
    (canvas.tileset().margin, canvas.tileset().spacing) = (1, 1);
    canvas.put((0, 0), (1, 0), PLAIN);
    canvas.put((1, 0), (0, 0), PLAIN);
    assert_eq!(canvas.picture(), "efab ghcd");
}

fn oversize() -> Canvas {
    let mut canvas = Canvas::new(3, 2, "abc def ghi");
    (canvas.tileset().tile_width, canvas.tileset().tile_height) = (3, 3);
    canvas.put((0, 1), (0, 0), PLAIN);
    canvas.put((2, 0), (0, 0), PLAIN);
    canvas
}

#[test]
fn a_large_tile_stands_on_the_lower_left_of_its_cell_and_is_cut_at_the_maps_edge() {
    assert_eq!(oversize().picture(), "....de abc.gh def... ghi...");
}

#[test]
fn hidden_layers_are_left_out_and_those_above_creatures_come_last() {
    let mut canvas = Canvas::new(1, 1, "a.bbcc ..bbcc");
    canvas.put((0, 0), (0, 0), PLAIN).above_creatures = true;
    canvas.put((0, 0), (1, 0), PLAIN);
    canvas.put((0, 0), (2, 0), PLAIN).hidden = true;
    assert_eq!(canvas.picture(), "ab bb");
}

#[test]
fn a_half_clear_layer_mixes_with_what_is_beneath() {
    let mut canvas = Canvas::new(1, 1, "a.ee ..ee");
    canvas.put((0, 0), (0, 0), PLAIN);
    canvas.put((0, 0), (1, 0), PLAIN).opacity = 50;
    assert_eq!(canvas.staged(render).as_chunks().0[..2], [[b'c', 0, 0, 255], [b'e', 0, 0, 128]]);
}

#[test]
fn an_image_layer_lies_at_its_offset() {
    let mut canvas = Canvas::new(2, 1, "ab cd");
    let mut layer = Layer::new("", &canvas.map);
    (layer.image, layer.image_offset) = (Some("sheet.png".into()), Point::new(1, -1));
    canvas.map.layers.push(layer);
    assert_eq!(canvas.picture(), ".cd. ....");
    assert_eq!(canvas.far_view(canvas.map.area(), 2, 1), canvas.picture());
}

#[test]
fn an_image_that_grows_wider_scrambles_nothing_and_a_tile_beyond_it_is_blank() {
    let mut canvas = Canvas::new(2, 1, "aa aa bb bb");
    canvas.put((0, 0), (0, 1), PLAIN);
    canvas.put((1, 0), (1, 1), PLAIN);
    assert_eq!(canvas.picture(), "bb.. bb..");
    canvas.project.images.insert("sheet.png", png("aaxx aaxx bbyy bbyy"));
    assert_eq!(canvas.picture(), "bbyy bbyy");
}

#[test]
fn art_follows_a_changed_image() {
    let mut project = Canvas::new(1, 1, "aa aa").project;
    let mut art = Art::of(&project);
    let width = |art: &Art| art.picture(&"sheet.png".into()).map(|picture| picture.area().width());
    assert_eq!(width(&art), Some(2));
    project.images.insert("sheet.png", png("aaa"));
    art.follow(&project);
    assert_eq!(width(&art), Some(3));
}

#[test]
fn a_far_view_averages_each_tile_and_a_farther_one_skips_tiles() {
    let mut canvas = Canvas::new(4, 2, "aaxx eexx");
    canvas.put((0, 0), (0, 0), PLAIN);
    canvas.put((2, 0), (1, 0), PLAIN);
    canvas.put((3, 1), (1, 0), PLAIN);
    assert_eq!(canvas.far_view(canvas.map.area(), 1, 1), "c.x. ...x");
    assert_eq!(canvas.far_view(canvas.map.area(), 1, 2), "cx");
}

#[test]
fn a_far_view_shows_large_tiles_that_reach_in_from_outside() {
    assert_eq!(oversize().far_view(Area::sized(Point::new(1, 0), 3, 1), 2, 1), "..def. c.ghi.");
}

#[test]
fn an_animated_tile_says_when_its_next_frame_is_due() {
    let mut canvas = Canvas::new(1, 1, "aabb aabb");
    let frame = |column, milliseconds| Frame {
        tile: Spot::new(column, 0),
        milliseconds,
        ..Frame::default()
    };
    canvas
        .tileset()
        .change_tile(Spot::default(), |tile| tile.animation = vec![frame(0, 100), frame(1, 50)]);
    let look =
        Look::of(&canvas.project, &Art::of(&canvas.project), &Tile::new("sheet", Spot::default()));
    let at = |time| look.at(time).map(|(source, due)| (source.area.min.x, due)).unwrap();
    assert_eq!([0, 120, 160].map(at), [(0, Some(100)), (2, Some(30)), (0, Some(90))]);
}

#[test]
fn a_sprite_without_a_pose_stands_facing_the_right_way() {
    let art = Art::of(&Canvas::new(1, 1, "abc def ghi jkl").project);
    let sprite = Sprite {
        image: "sheet.png".into(),
        frame_width: 1,
        frame_height: 1,
        clips: Sprite::walking_clips(),
        ..Sprite::default()
    };
    let frame =
        |pose, time| sprite_quad(&art, &sprite, pose, Facing::Right, time).unwrap().0.source.min;
    assert_eq!([frame("dance", 0), frame(WALK, 250)], [Point::new(1, 2), Point::new(2, 2)]);
}

#[test]
fn an_image_that_is_cut_short_is_refused() {
    assert!(decode_image(&png("ab cd").0[..40]).unwrap_err().contains("not a whole PNG"));
}
