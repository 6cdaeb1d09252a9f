//! Regions and grids, held against plain sets and maps.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tilesaga_project::map::{Grid, Region};
use tilesaga_project::{Area, Direction, Point};

type Set = BTreeSet<Point>;

fn point(rng: &mut Pcg32, reach: i32) -> Point {
    Point::new(rng.random_range(-4..reach), rng.random_range(-4..reach))
}

fn area(rng: &mut Pcg32, reach: i32) -> Area {
    Area::spanning(point(rng, reach), point(rng, reach))
}

fn speckles(rng: &mut Pcg32) -> Set {
    let density = rng.random_range(0..=10);
    area(rng, 9).points().filter(|_| rng.random_ratio(density, 10)).collect()
}

#[track_caller]
fn assert_holds(region: Region, points: impl IntoIterator<Item = Point>) {
    let points = Set::from_iter(points);
    assert_eq!((Set::from_iter(region.points()), region.count()), (points.clone(), points.len()));
    assert!(
        region.bounds().grown(1).points().all(|at| region.contains(at) == points.contains(&at))
    );
    assert_eq!(region, Region::from_iter(points), "equal sets should be equal regions");
}

#[test]
fn regions_combine_as_sets_do() {
    let rng = &mut Pcg32::seed_from_u64(1);
    for _ in 0..200 {
        let (a, b, by) = (speckles(rng), speckles(rng), point(rng, 4));
        let (left, right) = (Region::from_iter(a.clone()), Region::from_iter(b.clone()));
        let around = |at: &Point| Area::around(*at, 1).points();
        assert_holds(left.union(&right), &a | &b);
        assert_holds(left.intersection(&right), &a & &b);
        assert_holds(left.without(&right), &a - &b);
        assert_holds(left.moved(by), a.iter().map(|at| *at + by));
        assert_holds(left.grown(), a.iter().flat_map(around));
        assert_holds(
            left.shrunk(),
            a.iter().copied().filter(|at| around(at).all(|at| a.contains(&at))),
        );
    }
}

#[test]
fn a_connected_part_is_what_a_flood_fill_reaches() {
    let rng = &mut Pcg32::seed_from_u64(2);
    for _ in 0..300 {
        let (set, seed) = (speckles(rng), point(rng, 9));
        let (mut reached, mut open) = (Set::new(), vec![seed]);
        while let Some(at) = open.pop() {
            if set.contains(&at) && reached.insert(at) {
                open.extend(Direction::SIDES.map(|side| at + side.offset()));
            }
        }
        assert_holds(Region::from_iter(set).connected_to([seed]), reached);
    }
}

#[test]
fn an_ellipse_is_symmetric_and_within_its_box() {
    for size in Area::sized(Point::new(1, 1), 12, 12).points() {
        let bounds = Area::sized(Point::default(), size.x, size.y);
        let ellipse = Region::ellipse(bounds);
        assert_eq!(ellipse.bounds().within(bounds), ellipse.bounds());
        assert_eq!(ellipse.bounds().height(), size.y);
        assert_holds(ellipse.clone(), ellipse.points().map(|at| size - Point::new(1, 1) - at));
    }
}

#[test]
fn a_grid_holds_what_a_plain_map_would_and_its_copies_stay_as_they_were() {
    let rng = &mut Pcg32::seed_from_u64(3);
    let whole = Area::sized(Point::default(), 70, 37);
    let (mut grid, mut model) = (Grid::<u8>::new(whole), BTreeMap::new());
    for round in 0..60 {
        let (before, known) = (grid.clone(), model.clone());
        let (mut place, value) = (area(rng, 75), rng.random_range(0..3));
        match round % 3 {
            0 => grid.paint(&Region::rectangle(place), |_, _| value),
            1 => {
                place = Area::sized(place.min, place.width(), 1);
                grid.write_row(place.min, &vec![value; place.count()]);
            }
            _ => {
                place = Area::around(place.min, 0);
                grid.set(place.min, value);
            }
        }
        model.extend(place.within(whole).points().map(|at| (at, value)));
        model.retain(|_, value| *value != 0);
        assert_eq!(BTreeMap::from_iter(grid.painted()), model);
        assert_eq!(BTreeMap::from_iter(before.painted()), known);
        assert_eq!(grid == before, model == known);

        let window = area(rng, 75);
        let cropped = grid.cropped(window);
        assert!(
            window.points().all(|at| cropped.get(at - window.min) == *model.get(&at).unwrap_or(&0))
        );
        assert!(!grid.is_copy_within(&before, window) || cropped == before.cropped(window));
        assert!(!grid.is_untouched(window) || cropped.painted().next().is_none());
    }
    assert_holds(grid.select(|value| value != 0), model.into_keys());
}
