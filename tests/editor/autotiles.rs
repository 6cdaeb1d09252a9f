//! The terrain brush, and what other tools do to its borders.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use tilesaga_app::Command;
use tilesaga_project::{Direction, Point, Spot};

use crate::painting::{blank, field, map};
use crate::window::Window;

/// The mask of the autotile's piece on a tile.
fn mask(window: &Window, autotile: &str, at: Point) -> Option<u8> {
    let spot: Spot = map(window).tile(0, at)?.spot;
    window
        .project()
        .tilesets
        .get("ground")
        .unwrap()
        .autotiles
        .get(autotile)
        .unwrap()
        .masks
        .get(&spot)
        .copied()
}

#[test]
fn the_terrain_brush_gives_each_tile_the_piece_that_its_neighbours_ask_for() {
    let window = &mut field();
    let bits = |directions: &[Direction]| {
        Some(directions.iter().map(|direction| direction.bit()).sum::<u8>())
    };
    window.run(Command::TerrainBrush);
    window.click("path");
    window.stroke(&[(1, 1), (3, 1), (3, 2), (2, 2)]);
    assert_eq!(mask(window, "path", Point::new(1, 1)), bits(&[Direction::East]));
    assert_eq!(
        mask(window, "path", Point::new(2, 1)),
        bits(&[Direction::West, Direction::East, Direction::SouthEast, Direction::South])
    );
    window.run(Command::Eraser);
    window.stroke(&[(2, 2)]);
    assert_eq!(mask(window, "path", Point::new(2, 1)), bits(&[Direction::West, Direction::East]));

    window.run(Command::TerrainBrush);
    window.click("meadow");
    window.stroke(&[(6, 1)]);
    assert_eq!(mask(window, "meadow", Point::new(6, 1)), bits(&Direction::CORNERS));
    assert_eq!(mask(window, "meadow", Point::new(5, 2)), bits(&[Direction::NorthEast]));
}

#[test]
fn autotiles_do_not_depend_on_the_order_of_strokes() {
    let random = &mut rand_pcg::Pcg32::new(4, 1);
    let mut without_diagonals = blank(9, 7);
    let meadow =
        without_diagonals.tilesets.get_mut("ground").unwrap().autotiles.get_mut("meadow").unwrap();
    for (spot, _) in
        meadow.masks.clone().iter().filter(|(_, mask)| matches!(***mask, 0b0010_0010 | 0b1000_1000))
    {
        meadow.masks.remove(spot);
    }
    for (project, materials) in [
        (blank(9, 7), &["sand", "sea", "fence"][..]),
        (blank(9, 7), &["meadow"]),
        (without_diagonals, &["meadow"]),
        (blank(9, 7), &["meadow", "path", "fence"]),
    ] {
        let window = &mut Window::on(project);
        let mut strokes: Vec<_> = (0..63)
            .map(|tile| (*materials.choose(random).unwrap(), (tile % 9, tile / 9)))
            .collect();
        strokes.shuffle(random);
        strokes.truncate(if materials.len() > 1 { 24 } else { 10 });
        window.run(Command::TerrainBrush);
        let mut results = BTreeSet::new();
        for _ in 0..3 {
            for (material, tile) in &strokes {
                window.click(material);
                window.stroke(&[*tile]);
            }
            results.insert(window.bytes());
            window.undo_all();
            strokes.shuffle(random);
        }
        assert_eq!(results.len(), 1, "{materials:?}");
    }
}

#[test]
fn deleting_and_cutting_leave_the_borders_that_the_eraser_leaves() {
    for material in ["path", "fence", "meadow"] {
        let window = &mut field();
        window.run(Command::TerrainBrush);
        window.click(material);
        window.stroke(&[(0, 1), (7, 1), (7, 2), (0, 2)]);
        window.run(Command::Eraser);
        window.stroke(&[(3, 0), (3, 3)]);
        let erased = window.bytes();
        for command in [Command::Delete, Command::Cut] {
            window.run(Command::Undo);
            window.run(Command::RectangleSelect);
            window.run(Command::SelectNone);
            window.stroke(&[(3, 0), (3, 3)]);
            window.run(command);
            assert!(window.bytes() == erased, "{material}, {command:?}");
        }
    }
}

#[test]
fn a_piece_of_path_that_is_moved_away_is_closed_at_both_cuts() {
    let window = &mut field();
    window.run(Command::TerrainBrush);
    window.click("path");
    window.stroke(&[(1, 1), (4, 1)]);
    window.run(Command::RectangleSelect);
    window.stroke(&[(3, 1), (4, 1)]);
    window.stroke(&[(3, 1), (5, 1)]);
    assert_eq!(mask(window, "path", Point::new(2, 1)), Some(Direction::West.bit()));
    assert_eq!(mask(window, "path", Point::new(5, 1)), Some(Direction::East.bit()));
}

#[test]
fn a_fringe_spares_the_path_beside_it_and_shows_where_that_is_taken_away() {
    let window = &mut field();
    window.run(Command::TerrainBrush);
    window.click("meadow");
    window.stroke(&[(3, 1)]);
    let meadow_alone = window.bytes();
    window.undo_all();
    window.click("path");
    window.stroke(&[(2, 1)]);
    window.click("meadow");
    window.stroke(&[(3, 1)]);
    assert_eq!(mask(window, "path", Point::new(2, 1)), Some(0));

    window.click("path");
    window.run(Command::Eraser);
    window.stroke(&[(2, 1)]);
    assert!(window.bytes() == meadow_alone);
    window.run(Command::Undo);
    window.run(Command::RectangleSelect);
    window.stroke(&[(2, 1)]);
    window.run(Command::Delete);
    assert!(window.bytes() == meadow_alone);
}

#[test]
fn where_two_fringes_meet_the_same_one_shows_whichever_came_first() {
    let mut project = blank(8, 4);
    let autotiles = &mut project.tilesets.get_mut("ground").unwrap().autotiles;
    let mut heath = autotiles.get("meadow").unwrap().clone();
    for (spot, mask) in std::mem::take(&mut heath.masks).iter() {
        heath.masks.insert(Spot::new(spot.column, spot.row + 10), **mask);
    }
    autotiles.insert("heath", heath);
    let window = &mut Window::on(project);
    window.run(Command::TerrainBrush);
    let strokes = [("meadow", (2, 1)), ("heath", (3, 1)), ("meadow", (5, 2))];
    let results = [[0, 1, 2], [1, 0, 2], [2, 1, 0]].map(|order| {
        window.undo_all();
        for (material, tile) in order.map(|index| strokes[index]) {
            window.click(material);
            window.stroke(&[tile]);
        }
        window.bytes()
    });
    assert!(results.iter().all(|result| *result == results[0]));
}
