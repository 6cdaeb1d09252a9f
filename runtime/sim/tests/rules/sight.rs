use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tilesaga_project::map::Region;
use tilesaga_project::{Area, Point};
use tilesaga_sim::View;

use crate::scene::*;

#[test]
fn of_two_open_tiles_each_sees_the_other_or_neither_does() {
    let rng = &mut Pcg32::seed_from_u64(1);
    let area = Area::sized(Point::default(), 14, 14);
    for walls_in_ten in 1..=5 {
        let open: Region = area.points().filter(|_| !rng.random_ratio(walls_in_ten, 10)).collect();
        let views: Vec<_> =
            open.points().map(|eye| (eye, View::new(eye, 8, |at| !open.contains(at)))).collect();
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
