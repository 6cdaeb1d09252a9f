//! The map painter's tools.

use std::collections::BTreeSet;

use egui::{Key, PointerButton};
use rand::RngExt;
use rand::seq::IndexedRandom;
use tilesaga_app::Command;
use tilesaga_project::map::{Collision, Flip, Layer, Mark, Road};
use tilesaga_project::{Map, Point, Project};

use crate::window::{CTRL, PLAIN, SHIFT, Window, sample};

/// The starter's kit, with two blank maps of two layers.
pub fn blank(width: u16, height: u16) -> Project {
    let mut project = sample("starter");
    project.maps.remove("village");
    std::sync::Arc::make_mut(&mut project.settings).start = None;
    for name in ["field", "other"] {
        let mut map = Map::new(width, height, 32, 32);
        map.layers = vec![Layer::new("Ground", &map), Layer::new("Things", &map)];
        project.maps.insert(name, map);
    }
    project
}

pub fn field() -> Window {
    Window::on(blank(8, 4))
}

fn text(map: &Map, letter: impl Fn(Point) -> char) -> String {
    let row = |y| (0..map.area().width()).map(|x| letter(Point::new(x, y))).collect::<String>();
    (0..map.area().height()).map(row).collect::<Vec<_>>().join(" ")
}

/// A layer, row by row. A tile is the letter of its column in the tileset.
fn tiles_of(window: &Window, map: &str, layer: usize) -> String {
    let map = window.project().maps.get(map).unwrap();
    text(map, |at| {
        map.tile(layer, at).map_or('.', |tile| char::from(b'a' + tile.spot.column as u8))
    })
}

fn ground(window: &Window) -> String {
    tiles_of(window, "field", 0)
}

pub fn map(window: &Window) -> &Map {
    window.project().maps.get("field").unwrap()
}

fn marks<T: Mark>(window: &Window, mark: impl Fn(&Map, Point) -> T) -> String {
    text(map(window), |at| T::LETTERS[mark(map(window), at).number()].into())
}

fn right_drag(window: &mut Window, tiles: &[(i32, i32)]) {
    window.stroke_with(PointerButton::Secondary, PLAIN, tiles);
}

#[test]
fn a_stroke_leaves_no_gaps_and_is_one_undo_step() {
    let window = &mut field();
    window.stroke(&[(0, 0), (7, 0), (7, 3)]);
    assert_eq!(ground(window), "aaaaaaaa .......a .......a .......a");
    window.stroke(&[(1, 2)]);
    window.run(Command::Undo);
    assert_eq!(ground(window), "aaaaaaaa .......a .......a .......a");
    window.run(Command::Undo);
    assert_eq!(ground(window), "........ ........ ........ ........");
}

#[test]
fn a_stamp_of_several_tiles_repeats_without_smearing() {
    let window = &mut field();
    window.pick_tiles(16, &[(1, 0), (3, 0)]);
    window.stroke(&[(1, 1), (2, 1), (3, 1), (4, 1)]);
    assert_eq!(ground(window), "........ bcdbcd.. ........ ........");
}

#[test]
fn shift_draws_a_line_from_the_last_tile() {
    let window = &mut field();
    window.stroke(&[(0, 0)]);
    window.stroke_with(PointerButton::Primary, SHIFT, &[(3, 3)]);
    assert_eq!(ground(window), "a....... .a...... ..a..... ...a....");
}

#[test]
fn the_bucket_stops_at_other_tiles() {
    let window = &mut field();
    window.stroke(&[(2, 0), (5, 3)]);
    window.pick_tiles(16, &[(1, 0)]);
    window.run(Command::Bucket);
    window.stroke(&[(0, 3)]);
    assert_eq!(ground(window), "bba..... bbba.... bbbba... bbbbba..");
}

#[test]
fn shapes_are_rectangles_squares_and_ellipses() {
    let window = &mut field();
    window.run(Command::ShapeFill);
    window.stroke(&[(0, 0), (1, 2)]);
    window.stroke_with(PointerButton::Primary, SHIFT, &[(7, 3), (6, 3)]);
    assert_eq!(ground(window), "aa...... aa...... aa...... ......aa");
    window.undo_all();
    window.click("Ellipse");
    window.stroke(&[(0, 0), (7, 3)]);
    assert_eq!(ground(window), ".aaaaaa. aaaaaaaa aaaaaaaa .aaaaaa.");
}

#[test]
fn the_eraser_takes_strokes_and_rectangles() {
    let window = &mut field();
    window.run(Command::Bucket);
    window.stroke(&[(0, 0)]);
    window.run(Command::Eraser);
    window.stroke(&[(0, 0), (2, 0)]);
    right_drag(window, &[(5, 2), (7, 3)]);
    assert_eq!(ground(window), "...aaaaa aaaaaaaa aaaaa... aaaaa...");
}

#[test]
fn a_selection_grows_shrinks_and_limits_painting() {
    let window = &mut field();
    window.run(Command::RectangleSelect);
    window.stroke(&[(0, 0), (2, 2)]);
    window.stroke_with(PointerButton::Primary, SHIFT, &[(6, 0), (7, 0)]);
    window.stroke_with(PointerButton::Primary, CTRL, &[(1, 1)]);
    window.run(Command::ShapeFill);
    window.stroke(&[(0, 0), (7, 3)]);
    assert_eq!(ground(window), "aaa...aa a.a..... aaa..... ........");
    window.press(Key::Escape);
    window.stroke(&[(7, 3)]);
    assert!(ground(window).ends_with('a'));
}

#[test]
fn the_wand_takes_connected_tiles_and_select_same_takes_all() {
    for (command, left) in [(Command::MagicWand, "....aa.."), (Command::SelectSame, "........")] {
        let window = &mut field();
        window.stroke(&[(0, 0), (1, 0)]);
        window.stroke(&[(4, 0), (5, 0)]);
        window.run(command);
        window.stroke(&[(0, 0)]);
        window.run(Command::Delete);
        assert_eq!(&ground(window)[..8], left);
    }
}

#[test]
fn random_mode_scatters_the_stamps_tiles() {
    let window = &mut field();
    window.pick_tiles(16, &[(1, 0), (2, 0)]);
    window.run(Command::RandomMode);
    window.run(Command::Bucket);
    window.stroke(&[(0, 0)]);
    assert_eq!(ground(window).chars().collect::<BTreeSet<_>>(), BTreeSet::from([' ', 'b', 'c']));
    assert_ne!(ground(window), "bcbcbcbc bcbcbcbc bcbcbcbc bcbcbcbc");
}

#[test]
fn flips_and_turns_move_the_tiles_and_turn_each() {
    let window = &mut field();
    let flip = |window: &Window, x, y| map(window).tile(0, Point::new(x, y)).unwrap().flip;
    window.pick_tiles(16, &[(1, 0), (2, 0)]);
    window.run(Command::FlipHorizontally);
    window.stroke(&[(0, 0)]);
    window.run(Command::FlipHorizontally);
    window.run(Command::FlipVertically);
    window.stroke(&[(0, 1)]);
    window.run(Command::FlipVertically);
    window.run(Command::RotateRight);
    window.stroke(&[(4, 0)]);
    window.run(Command::RotateLeft);
    window.stroke(&[(0, 3)]);
    assert_eq!(ground(window), "cb..b... bc..c... ........ bc......");
    let plain = Flip::default();
    let expected = [
        plain.mirrored_horizontally(),
        plain.mirrored_vertically(),
        Flip { horizontal: true, diagonal: true, ..plain },
        plain,
    ];
    assert_eq!(
        [flip(window, 0, 0), flip(window, 0, 1), flip(window, 4, 0), flip(window, 0, 3)],
        expected
    );
}

#[test]
fn a_right_drag_picks_a_stamp_and_digits_store_it() {
    let window = &mut field();
    window.pick_tiles(16, &[(1, 0), (2, 0)]);
    window.stroke(&[(0, 0)]);
    right_drag(window, &[(1, 0)]);
    window.chord(CTRL, Key::Num3);
    window.pick_tiles(16, &[(4, 0)]);
    window.stroke(&[(0, 1)]);
    window.press(Key::Num3);
    window.stroke(&[(0, 2)]);
    assert_eq!(ground(window), "bc...... e....... c....... ........");
}

#[test]
fn tiles_are_cut_pasted_across_layers_and_maps_and_moved() {
    let window = &mut field();
    window.pick_tiles(16, &[(1, 0), (2, 0)]);
    window.stroke(&[(0, 0)]);
    window.run(Command::RectangleSelect);
    window.stroke(&[(0, 0), (1, 0)]);
    window.stroke(&[(0, 0), (3, 2)]);
    assert_eq!(ground(window), "........ ........ ...bc... ........");
    window.run(Command::Cut);
    window.click("Things");
    window.run(Command::Paste);
    window.stroke(&[(6, 3)]);
    window.click("map other");
    window.stroke(&[(0, 1)]);
    assert_eq!(ground(window), "........ ........ ........ ........");
    assert_eq!(tiles_of(window, "field", 1), "........ ........ ........ ......bc");
    assert_eq!(tiles_of(window, "other", 0), "........ bc...... ........ ........");
}

#[test]
fn a_copy_of_all_layers_keeps_each_on_its_own() {
    let window = &mut field();
    window.stroke(&[(0, 0), (1, 0)]);
    window.click("Things");
    window.pick_tiles(16, &[(3, 0)]);
    window.stroke(&[(1, 0)]);
    for command in [Command::AllLayers, Command::RectangleSelect] {
        window.run(command);
    }
    window.stroke(&[(0, 0), (1, 0)]);
    window.run(Command::Copy);
    window.click("map other");
    window.run(Command::Paste);
    window.stroke(&[(2, 0)]);
    assert_eq!(
        [0, 1].map(|layer| tiles_of(window, "other", layer)[..8].to_owned()),
        ["..aa....", "...d...."]
    );
}

#[test]
fn page_up_and_down_go_through_the_layers_and_stop_at_the_ends() {
    let window = &mut field();
    for (key, column) in
        [(Key::PageUp, 0), (Key::PageUp, 1), (Key::PageDown, 2), (Key::PageDown, 3)]
    {
        window.press(key);
        window.stroke(&[(column, 0)]);
    }
    assert_eq!(
        [0, 1].map(|layer| tiles_of(window, "field", layer)[..4].to_owned()),
        ["..aa", "aa.."]
    );
}

#[test]
fn a_rectangle_tells_its_size_while_it_is_dragged() {
    let window = &mut field();
    window.run(Command::RectangleSelect);
    window.move_to(window.tile((1, 1)));
    window.button(window.tile((1, 1)), PointerButton::Primary, PLAIN, true);
    window.move_to(window.tile((5, 3)));
    assert!(window.shows("5 × 3"));
}

#[test]
fn a_locked_or_hidden_layer_says_so_and_stays_as_it_is() {
    for (button, complaint) in [
        ("Lock Ground", "The layer Ground is locked."),
        ("Hide Ground", "The layer Ground is hidden."),
    ] {
        let window = &mut field();
        window.click(button);
        window.stroke(&[(1, 1)]);
        assert!(window.shows(complaint) && !ground(window).contains('a'));
    }
}

#[test]
fn layers_are_added_ordered_set_up_and_removed() {
    let window = &mut field();
    let names = |window: &Window| {
        map(window).layers.iter().map(|layer| layer.name.to_string()).collect::<Vec<_>>()
    };
    window.click("Add a tile layer");
    window.click("Move layer up");
    window.click("Settings of Layer");
    window.fill("Opacity", "40");
    window.click("Drawn above creatures");
    window.fill("Exists if", "bridge");
    window.fill("Layer name", "Sky");
    window.press(Key::Escape);
    assert_eq!(names(window), ["Ground", "Things", "Sky"]);
    let sky = &map(window).layers[2];
    assert_eq!((sky.opacity, sky.above_creatures, sky.conditions.len()), (40, true, 1));
    window.click("Remove layer");
    window.pick("Add an image layer", "hero");
    assert_eq!(names(window), ["Ground", "Things", "hero.png"]);
    assert_eq!(map(window).layers[2].image.as_deref(), Some("hero.png"));
}

#[test]
fn a_selection_is_inverted_and_the_map_cropped_to_it() {
    let window = &mut field();
    window.run(Command::RectangleSelect);
    window.stroke(&[(0, 0), (4, 3)]);
    window.run(Command::InvertSelection);
    window.run(Command::StampBrush);
    window.stroke(&[(0, 1), (5, 1)]);
    window.run(Command::CropMap);
    assert_eq!(ground(window), "... a.. ... ...");
}

#[test]
fn a_duplicated_layer_has_the_same_tiles_and_highlighting_it_edits_nothing() {
    let window = &mut field();
    window.stroke(&[(1, 1)]);
    window.click("Duplicate layer");
    let before = window.bytes();
    window.run(Command::HighlightLayer);
    assert!(window.bytes() == before);
    window.stroke(&[(2, 1)]);
    assert_eq!(ground(window), "........ .a...... ........ ........");
    assert_eq!(tiles_of(window, "field", 1), "........ .aa..... ........ ........");
}

#[test]
fn terrain_collision_and_density_are_painted_and_erased() {
    let window = &mut field();
    window.run(Command::TagTerrain);
    window.click("beach");
    window.stroke(&[(0, 0), (3, 0)]);
    window.run(Command::TagCollision);
    window.fill("Brush size", "2");
    window.stroke(&[(0, 2), (2, 2)]);
    window.run(Command::Eraser);
    window.stroke(&[(0, 2)]);
    window.run(Command::DensityBrush);
    window.fill("Density", "3");
    window.stroke(&[(6, 0)]);
    assert_eq!(map(window).terrain_names, ["beach"]);
    assert_eq!(marks(window, |map, at| map.terrain.get(at)), "aaaa.... ........ ........ ........");
    assert_eq!(
        marks(window, |map, at| map.collision.get(at)),
        "........ ........ ..ss.... ..ss...."
    );
    assert_eq!(marks(window, |map, at| map.density.get(at)), "......cc ......cc ........ ........");
    assert_eq!(map(window).collision.get(Point::new(2, 2)), Collision::Solid);
}

#[test]
fn the_bucket_fills_one_terrain_from_end_to_end_of_a_long_map() {
    let mut project = blank(3, 600);
    let field = project.maps.get_mut("field").unwrap();
    let cave = field.terrain_mark(&"cave".into()).unwrap();
    (0..3).for_each(|x| field.terrain.set(Point::new(x, 590), cave));
    let window = &mut Window::on(project);
    window.run(Command::TagTerrain);
    window.click("forest");
    window.run(Command::Bucket);
    window.run(Command::ZoomActual);
    window.stroke(&[(1, 300)]);
    let rows = ["bbb ".repeat(590), "aaa".into(), " ...".repeat(9)];
    assert_eq!(marks(window, |map, at| map.terrain.get(at)), rows.concat());
}

#[test]
fn the_road_brush_chooses_the_pieces_and_a_loose_end_is_found() {
    let window = &mut field();
    window.run(Command::RoadBrush);
    window.stroke(&[(0, 1), (5, 1)]);
    window.stroke(&[(3, 1), (3, 3)]);
    assert_eq!(marks(window, |map, at| map.roads.get(at)), "........ ehhjhh.. ...v.... ...e....");
    assert!(window.findings().contains(&"loose-road"));
    window.click("Escape");
    window.stroke(&[(5, 1)]);
    assert_eq!(map(window).roads.get(Point::new(5, 1)), Road::Escape);
    assert!(!window.findings().contains(&"loose-road"));
}

#[test]
fn the_overlay_tells_what_the_sampler_finds() {
    let window = &mut field();
    window.run(Command::TagTerrain);
    window.click("beach");
    window.stroke(&[(0, 0), (3, 0)]);
    window.run(Command::ToggleSampler);
    window.move_to(window.tile((1, 1)));
    assert!(window.shows("no encounters"), "four tiles of sixteen make no beach");
    window.stroke(&[(1, 1)]);
    assert!(window.shows("encounters of beach"));
}

#[test]
fn any_run_of_edits_undoes_to_the_same_bytes() {
    const KEYS: [Key; 24] = [
        Key::B,
        Key::T,
        Key::F,
        Key::P,
        Key::E,
        Key::R,
        Key::W,
        Key::S,
        Key::D,
        Key::X,
        Key::Y,
        Key::Z,
        Key::G,
        Key::C,
        Key::K,
        Key::N,
        Key::A,
        Key::V,
        Key::O,
        Key::Delete,
        Key::Escape,
        Key::Num1,
        Key::Minus,
        Key::Home,
    ];
    for seed in 0..2 {
        let (window, random) =
            (&mut Window::on(sample("starter")), &mut rand_pcg::Pcg32::new(seed, 7));
        let before = window.bytes();
        for _ in 0..220 {
            match random.random_range(0..10) {
                0..3 => window.press(*KEYS.choose(random).unwrap()),
                3 => window.chord(
                    CTRL,
                    *[Key::C, Key::X, Key::V, Key::A, Key::Z, Key::Y, Key::Num1]
                        .choose(random)
                        .unwrap(),
                ),
                4 => {
                    let (canvas, along) = (
                        window.rect("Map canvas"),
                        egui::vec2(
                            random.random_range(20..330) as f32,
                            random.random_range(0..500) as f32,
                        ),
                    );
                    window.drag(&[canvas.right_top() + along]);
                    if window.editor().camera().is_none()
                        || !window.shows("Map canvas")
                        || window.shows("Cancel")
                    {
                        window.press(Key::Escape);
                        window.click("map village");
                    }
                }
                _ => {
                    let canvas = window.rect("Map canvas").shrink(8.0);
                    let path: Vec<_> = (0..random.random_range(1..4))
                        .map(|_| canvas.lerp_inside(egui::vec2(random.random(), random.random())))
                        .collect();
                    let button = if random.random_ratio(1, 6) {
                        PointerButton::Secondary
                    } else {
                        PointerButton::Primary
                    };
                    window.drag_with(
                        button,
                        *[PLAIN, PLAIN, PLAIN, SHIFT, CTRL].choose(random).unwrap(),
                        &path,
                    );
                }
            }
        }
        assert!(window.bytes() != before);
        window.undo_all();
        assert!(window.bytes() == before, "seed {seed}");
    }
}
