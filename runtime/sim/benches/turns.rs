//! Times the game's turns on crowded maps, beside the target of 16 ms. Words after `--` choose among the cases.
//!
//! `cargo bench --bench turns -- sight MAP RADIUS` instead prints the seconds that one field of view takes
//! on a text map, in which `#` is a wall and `@` an eye. `benches/peers/compare.py` runs that.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tilesaga_project::files::Loaded;
use tilesaga_project::map::{Collision, Crowd, Road};
use tilesaga_project::*;
use tilesaga_sim::{Floor, Game, Rules, View};

const TARGET: Duration = Duration::from_millis(16);
const TURNS: usize = 200;
const SIDE: i32 = 512;

const FILES: [(&str, &str); 4] = [
    ("project.plist", "{format=1; hero=hero; start={map=map; place=start;};}"),
    ("factions.plist", "{people={}; citizens={}; monsters={hostileTo=(people);};}"),
    (
        "brains.plist",
        "{chase={behaviour=chase;}; hunt={behaviour=hunt; prey=citizens;}; stalk={behaviour=hunt; prey=people;};
          shy={behaviour=flee; reactions=({command=fight; does=flee;});};}",
    ),
    (
        "creatures.plist",
        "{hero={faction=people; armour=9;}; citizen={faction=citizens; brain=shy; health=30;};
          robot={brain=hunt;}; zombie={faction=monsters; brain=chase;};
          hawk={faction=monsters; brain=chase; sight=255;}; stalker={faction=monsters; brain=stalk;};}",
    ),
];

type Layout = fn(Point, &mut Pcg32) -> bool;

fn rubble(_: Point, rng: &mut Pcg32) -> bool {
    rng.random_ratio(1, 5)
}

fn rooms(at: Point, _: &mut Pcg32) -> bool {
    let is_door = |along: i32, line: i32| along % 16 == 1 + (along / 16 * 7 + line / 16 * 5) % 15;
    at.x % 16 == 8 && !is_door(at.y, at.x) || at.y % 16 == 8 && !is_door(at.x, at.y)
}

/// The player starts in the middle, where nobody can get.
fn moat(at: Point, _: &mut Pcg32) -> bool {
    at.steps_to(Point::new(SIDE / 2, SIDE / 2)) == 20
}

/// Houses between streets, which run along every eighth row and column.
fn blocks(at: Point, _: &mut Pcg32) -> bool {
    (2..7).contains(&(at.x % 8)) && (2..7).contains(&(at.y % 8))
}

fn project(
    is_wall: Layout,
    creature: &str,
    count: usize,
    walkers: u32,
) -> Result<Project, Box<dyn Error>> {
    let mut project =
        Loaded::from_memory(FILES.map(|(path, text)| (path.to_owned(), text.as_bytes())))?
            .whole()?;
    let (mut map, rng) = (Map::new(SIDE as u16, SIDE as u16, 16, 16), &mut Pcg32::seed_from_u64(1));
    for at in map.area().points() {
        if is_wall(at, rng) {
            map.collision.set(at, Collision::Wall);
        }
        let road = match (at.x % 8, at.y % 8) {
            (0, 0) => Road::Junction,
            (0, _) => Road::UpDown,
            (_, 0) => Road::LeftRight,
            _ => Road::None,
        };
        map.roads.set(at, road);
    }
    map.crowds = vec![Crowd { creature: "citizen".into(), size: walkers, ..Crowd::default() }];
    let middle = Point::new(SIDE / 2, SIDE / 2);
    map.objects.insert("start", Object { position: middle, ..Object::default() });
    for number in 0..count {
        let position = Point::new(rng.random_range(0..SIDE), rng.random_range(0..SIDE));
        let states =
            vec![ObjectState { creature: Some(creature.into()), ..ObjectState::default() }];
        map.objects.insert(number.to_string(), Object { position, states, ..Object::default() });
    }
    project.maps.insert("map", map);
    Ok(project)
}

fn turns(wanted: &str) -> Result<(), Box<dyn Error>> {
    let cases: [(&str, Layout, &str, usize, u32); 8] = [
        ("1,000 walkers, 200 hunters", blocks, "robot", 200, 1000),
        ("100,000 walkers, 2,000 hunters", blocks, "robot", 2000, 100_000),
        ("5,000 chasers in rubble", rubble, "zombie", 5000, 0),
        ("5,000 chasers who see far", |_, _| false, "hawk", 5000, 0),
        ("5,000 after the player in rubble", rubble, "stalker", 5000, 0),
        ("5,000 after the player in rooms", rooms, "stalker", 5000, 0),
        ("5,000 after the player in streets", blocks, "stalker", 5000, 0),
        ("5,000 who cannot reach the player", moat, "stalker", 5000, 0),
    ];
    println!(
        "{:36} {:>9} {:>9} {:>9} {:>9} {:>9}",
        "ms", "median", "worst", "start", "save", "load"
    );
    for (name, layout, creature, count, walkers) in
        cases.into_iter().filter(|case| case.0.contains(wanted))
    {
        let project = project(layout, creature, count, walkers)?;
        let (game, start) = timed(|| Game::new(Rules::new(project), 1));
        let mut game = game?;
        let mut times = Vec::new();
        for turn in 0..TURNS {
            let step = Action::Step(Direction::SIDES[turn / 6 % 4]);
            let (result, time) = timed(|| game.act(&step).or_else(|_| game.act(&Action::Wait)));
            result?;
            times.push(time);
        }
        times.sort();
        let (bytes, save) = timed(|| game.save());
        let (loaded, load) = timed(|| Game::load(game.rules().clone(), &bytes));
        loaded?;
        let figures = [times[TURNS / 2], times[TURNS - 1], start, save, load];
        let verdict = if times[TURNS - 1] < TARGET { "" } else { " over" };
        println!(
            "{name:36}{}{verdict}",
            figures.map(|time| format!(" {:9.2}", time.as_secs_f64() * 1e3)).concat()
        );
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn sight(path: &str, radius: u8) -> Result<(), Box<dyn Error>> {
    let rows: Vec<Vec<u8>> = std::fs::read_to_string(path)?.lines().map(Vec::from).collect();
    let area =
        Area::sized(Point::default(), rows.first().map_or(0, Vec::len) as i32, rows.len() as i32);
    let letter = move |at: Point| rows[at.y as usize][at.x as usize];
    let eyes: Vec<_> = area.points().filter(|at| letter(*at) == b'@').collect();
    let floor = Floor::new(area, move |area, squares| {
        area.points().zip(squares).for_each(|(at, square)| square.opaque = letter(at) == b'#');
    });
    let pass = |_| {
        timed(|| eyes.iter().for_each(|eye| drop(black_box(View::new(&floor, *eye, radius))))).1
    };
    println!("{}", (0..50).map(pass).min().unwrap_or_default().as_secs_f64() / eyes.len() as f64);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args().skip(1).filter(|argument| argument != "--bench").collect::<Vec<_>>()[..]
    {
        [task, path, radius] if task == "sight" => sight(path, radius.parse()?),
        words => turns(&words.join(" ")),
    }
}
