use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tilesaga_project::map::{Collision, Density, Flip, Layer, Mark, Road, Tile};
use tilesaga_project::{Area, Map, Point, Project, Spot};

use crate::{read, village, written};

const FILE: &str = "maps/field.plist";

fn paint(map: &mut Map, layer: usize, at: Point, tile: &Tile) {
    let cell = map.palette.cell(tile).unwrap();
    map.layers[layer].cells.set(at, cell);
}

/// Runs and gaps of tiles from two tilesets, with flips and marks, on more rows than are read at once.
fn field() -> Map {
    let rng = &mut Pcg32::seed_from_u64(1);
    let mut map = Map::new(35, 300, 16, 16);
    map.layers = vec![Layer::new("ground", &map), Layer::new("top", &map)];
    let sand = map.terrain_mark(&"sand".into()).unwrap();
    for _ in 0..1500 {
        let start = Point::new(rng.random_range(0..35), rng.random_range(0..300));
        let column = [0, 25, 26, 701, 702, u16::MAX][rng.random_range(0..6)];
        let tile = Tile {
            tileset: ["grass", "stone"][rng.random_range(0..2)].into(),
            spot: Spot::new(column, rng.random_range(0..12)),
            flip: Flip { horizontal: rng.random(), vertical: rng.random(), diagonal: rng.random() },
        };
        let layer = rng.random_range(0..2);
        Area::sized(start, rng.random_range(1..15), 1)
            .points()
            .for_each(|at| paint(&mut map, layer, at, &tile));
        map.terrain.set(start, sand);
        map.collision.set(start, Collision::from_number(rng.random_range(0..5)));
        map.roads.set(start, Road::from_number(rng.random_range(0..5)));
        map.density.set(start, Density::from_number(rng.random_range(0..10)));
    }
    map
}

fn text_of(map: &Map) -> String {
    let mut project = Project::default();
    project.maps.insert("field", map.clone());
    written(&project, FILE)
}

#[test]
fn every_tile_and_mark_reads_back_as_it_was_painted() {
    let map = field();
    let project = read(FILE, text_of(&map)).unwrap();
    let copy = project.maps.get("field").unwrap();
    for at in map.area().points() {
        assert_eq!([copy.tile(0, at), copy.tile(1, at)], [map.tile(0, at), map.tile(1, at)]);
    }
    assert_eq!((&copy.terrain, &copy.collision), (&map.terrain, &map.collision));
    assert_eq!((&copy.roads, &copy.density), (&map.roads, &map.density));
    assert_eq!(text_of(copy), text_of(&map));
}

#[test]
fn painting_one_tile_changes_one_line() {
    let mut map = field();
    let (before, (at, _)) = (text_of(&map), map.layers[0].cells.painted().nth(500).unwrap());
    paint(&mut map, 0, at, &Tile::new("stone", Spot::new(3, 99)));
    let after = text_of(&map);
    assert_eq!(before.lines().count(), after.lines().count());
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 1);
}

#[test]
fn resizing_moves_objects_with_their_tiles_and_keeps_them_on_the_map() {
    let mut map = village().maps.get("town").unwrap().clone();
    map.resize(Area::sized(Point::new(-2, -1), 4, 9));
    assert_eq!(
        (map.tile(0, Point::new(1, 1)), map.tile(0, Point::new(2, 1)).is_some()),
        (None, true)
    );
    let positions = ["well", "man"].map(|name| map.objects.get(name).unwrap().position);
    assert_eq!(positions, [Point::new(3, 2), Point::new(3, 3)]);
}

#[test]
fn a_tile_that_is_turned_four_times_is_as_it_was() {
    let start = Flip::default().mirrored_horizontally();
    let turns = Vec::from_iter(
        std::iter::successors(Some(start), |flip| Some(flip.turned_clockwise())).take(5),
    );
    assert_eq!((turns[2], turns[4]), (Flip::default().mirrored_vertically(), start));
}
