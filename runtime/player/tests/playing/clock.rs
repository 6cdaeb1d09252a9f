use egui::Key;
use tilesaga_project::map::{Crowd, Road};
use tilesaga_project::{Clock, Kind, Point, Project};

use crate::pack::by_a_chest;
use crate::scene::{Building, define, world};
use crate::screen::{FRAME, Screen, sunny};

fn in_real_time(mut project: Project) -> Screen {
    project.settings_mut().clock = Clock::RealTime;
    Screen::on(project)
}

fn ticks_in_a_second(screen: &mut Screen) -> u64 {
    let before = screen.game().now();
    screen.wait(1.0);
    screen.game().now() - before
}

#[test]
fn the_clock_runs_except_in_the_pack_and_the_menus() {
    let screen = &mut in_real_time(world("@."));
    assert!(ticks_in_a_second(screen).abs_diff(500) <= 1);
    for key in [Key::I, Key::Escape, Key::J, Key::H] {
        screen.press(&[key]);
        assert_eq!(ticks_in_a_second(screen), 0, "{key:?}");
        screen.press(&[key]);
    }
    assert_eq!(
        screen.actions(),
        format!("pass {}", screen.game().now()),
        "passes in a row are one"
    );
}

#[test]
fn a_held_key_steps_on_the_very_tick_that_the_last_step_ends() {
    let mut project = world("@.........");
    project.settings_mut().ticks_per_second = 430;
    let screen = &mut in_real_time(project);
    screen.hold(&[Key::D], 0.8);
    assert!(
        screen.actions().contains("e, pass 100, e, pass 100, e, pass 100, e"),
        "{}",
        screen.actions()
    );
}

#[test]
fn a_key_pressed_while_busy_is_not_lost() {
    let screen = &mut in_real_time(world("@.. ..."));
    screen.press(&[Key::D, Key::B]);
    screen.wait(0.2);
    screen.press(&[Key::S]);
    screen.wait(0.4);
    assert!(screen.actions().contains("e, pass 100, block, pass 100, s"), "{}", screen.actions());
}

#[test]
fn rummaging_takes_its_time_though_the_clock_is_stopped() {
    let screen = &mut in_real_time(by_a_chest("", &[("bread", 1), ("rock", 1)]));
    screen.press(&[Key::E, Key::Enter, Key::Enter]);
    assert!(screen.actions().ends_with("interact, pass 100, take 1 bread, pass 100, take 1 rock"));
}

fn with_a_walker(step: u32) -> Project {
    let mut project = sunny(world("@............ ............."));
    define(&mut project, Kind::Creature, &format!("{{citizen={{step={step};}};}}"));
    let map = project.maps.get_mut("here").unwrap();
    (0..13).for_each(|x| map.roads.set(Point::new(x, 1), Road::LeftRight));
    map.crowds = vec![Crowd { creature: "citizen".into(), size: 1, ..Crowd::default() }];
    project
}

/// How far the walker is seen to go in each frame, while the player waits and waits.
fn strides(screen: &mut Screen) -> Vec<f32> {
    screen.harness.key_down(Key::Space);
    let places = [(); 60].map(|()| {
        screen.wait(FRAME);
        screen.dots().into_iter().find(|dot| dot.y > 0.6).unwrap()
    });
    places.windows(2).map(|pair| pair[0].distance(pair[1])).collect()
}

#[test]
fn walkers_never_jump_on_either_clock() {
    for step in [70, 100, 250] {
        for screen in [&mut Screen::on(with_a_walker(step)), &mut in_real_time(with_a_walker(step))]
        {
            let strides = strides(screen);
            assert!(
                strides.iter().all(|stride| *stride < 0.4) && strides.iter().sum::<f32>() > 1.0,
                "{strides:?}"
            );
        }
    }
}
