use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tilesaga_project::map::Region;
use tilesaga_project::{Area, Point};
use tilesaga_sim::{Floor, View};

use crate::scene::*;

fn floor_of(area: Area, open: Region) -> Floor {
    Floor::new(area, move |area, squares| {
        area.points().zip(squares).for_each(|(at, square)| square.opaque = !open.contains(at));
    })
}

#[test]
fn a_look_at_one_tile_agrees_with_the_whole_view_at_any_radius() {
    let rng = &mut Pcg32::seed_from_u64(2);
    let area = Area::sized(Point::default(), 150, 150);
    for (radius, walls_in_100) in [(1, 30), (8, 20), (20, 8), (40, 3), (70, 1)] {
        let open: Region = area.points().filter(|_| !rng.random_ratio(walls_in_100, 100)).collect();
        let floor = floor_of(area, open.clone());
        for eye in [Point::new(64, 63), Point::new(2, 140)] {
            let view = View::new(&floor, eye, radius);
            for at in open.points().filter(|at| at.steps_to(eye) <= u32::from(radius) + 1) {
                assert_eq!(
                    View::would_see(&floor, eye, radius, at),
                    view.sees(at),
                    "{eye} to {at}"
                );
            }
        }
    }
}

#[test]
fn of_two_open_tiles_each_sees_the_other_or_neither_does() {
    let rng = &mut Pcg32::seed_from_u64(1);
    let area = Area::sized(Point::default(), 14, 14);
    for walls_in_ten in 1..=5 {
        let open: Region = area.points().filter(|_| !rng.random_ratio(walls_in_ten, 10)).collect();
        let floor = floor_of(area, open.clone());
        let views: Vec<_> = open.points().map(|eye| (eye, View::new(&floor, eye, 8))).collect();
        for (here, view) in &views {
            assert!(views.iter().all(|(there, back)| view.sees(*there) == back.sees(*here)));
        }
    }
}

#[test]
fn a_wall_is_seen_and_hides_what_lies_behind_it_but_glass_does_not() {
    let game = scene("..#.@.=.......");
    let seen = (0..14).filter(|&x| game.view().sees(Point::new(x, 0)));
    assert_eq!(Vec::from_iter(seen), Vec::from_iter(2..=12));
}

#[test]
fn tiles_seen_before_are_remembered() {
    let mut game = scene("@...........");
    game.play("e, e, e, e, e, e, e, e, e, e");
    assert!(game.has_seen(Point::new(0, 0)) && !game.view().sees(Point::new(0, 0)));
}
