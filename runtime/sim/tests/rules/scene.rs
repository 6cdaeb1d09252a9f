//! Games on maps that are drawn as text.
//!
//! `#` is a wall and `=` glass. `b` is beach, `f` forest and `.` has no terrain. `@` is the player. `Z` is a
//! zombie, `C` a crab, `T` a tortoise and `H` a hare. A digit is a place of that name. Whatever stands on a
//! tile gives it the terrain of the tile to its left.

use std::sync::Arc;

use tilesaga_project::files::Loaded;
use tilesaga_project::map::Collision;
use tilesaga_project::*;
use tilesaga_sim::{Actor, Game, Happening, Refusal, Rules};

const CREATURES: &str = "{
    hero = {faction=people; health=1000; strength=4;};
    zombie = {faction=monsters; brain=chase; strength=3; armour=1; health=6; experience=10;};
    crab = {faction=monsters; brain=chase; strength=0; health=1; habitat=(beach);};
    tortoise = {faction=monsters; brain=chase; strength=0; step=1000;};
    hare = {faction=monsters; brain=chase; strength=0; step=33;};
}";

/// A project from its files' paths and texts.
pub fn files(files: &[(&str, &str)]) -> Project {
    let files = files.iter().map(|(path, text)| (path.to_string(), text.as_bytes()));
    Loaded::from_memory(files).unwrap().whole().unwrap()
}

/// Adds what a file defines, in place of anything of the same name.
pub fn define(project: &mut Project, kind: Kind, text: &str) {
    let more = files(&[(&format!("{}.plist", kind.word()), text)]);
    more.names(kind).iter().for_each(|name| project.copy_from(&more, kind, name));
}

pub fn map(drawing: &str) -> Map {
    let rows: Vec<_> = drawing.split_whitespace().collect();
    let mut map = Map::new(rows[0].len() as u16, rows.len() as u16, 16, 16);
    for (at, letter) in map.area().points().zip(rows.concat().chars()) {
        let creature = match letter {
            'Z' => Some("zombie"),
            'C' => Some("crab"),
            'T' => Some("tortoise"),
            'H' => Some("hare"),
            _ => None,
        };
        match letter {
            '.' => {}
            '#' => map.collision.set(at, Collision::Wall),
            '=' => map.collision.set(at, Collision::Solid),
            'b' | 'f' => {
                let mark = map.terrain_mark(&if letter == 'b' { "beach" } else { "forest" }.into());
                map.terrain.set(at, mark.unwrap());
            }
            _ => {
                let state = |name: &str| ObjectState {
                    creature: Some(name.into()),
                    ..ObjectState::default()
                };
                let object = Object {
                    position: at,
                    states: Vec::from_iter(creature.map(state)),
                    ..Object::default()
                };
                map.objects.insert(letter.to_string(), object);
                map.terrain.set(at, map.terrain.get(at - Point::new(1, 0)));
            }
        }
    }
    map
}

/// A project that starts on this map, which is called `here`.
pub fn world(drawing: &str) -> Project {
    let mut project = files(&[
        (
            "project.plist",
            r#"{format=1; hero=hero; start={map=here; place="@";}; levels=({experience=10;});}"#,
        ),
        ("creatures.plist", CREATURES),
        ("brains.plist", "{chase={behaviour=chase;}; patrol={behaviour=patrol;};}"),
        ("factions.plist", "{people={}; monsters={hostileTo=(people);};}"),
        ("terrains.plist", "{beach={order=2;}; forest={order=1;};}"),
    ]);
    project.maps.insert("here", map(drawing));
    project
}

pub fn start(project: Project) -> Game {
    Game::new(Rules::new(project), 1).unwrap()
}

pub fn scene(drawing: &str) -> Game {
    start(world(drawing))
}

pub fn is(flag: &str, value: &str) -> Vec<Condition> {
    vec![Condition::flag(flag, Operation::Equals, value)]
}

pub fn teleport(map: &str, place: &str) -> Event {
    Event::Teleport(Place::new(map, place))
}

/// A state that does nothing but run events.
pub fn on(kind: HookKind, events: Vec<Event>) -> ObjectState {
    ObjectState { hooks: vec![Hook::new(kind, events)], ..ObjectState::default() }
}

pub trait Building {
    fn object_mut(&mut self, map: &str, name: &str) -> &mut Object;
    fn settings_mut(&mut self) -> &mut Settings;
}

impl Building for Project {
    fn object_mut(&mut self, map: &str, name: &str) -> &mut Object {
        self.maps.get_mut(map).unwrap().objects.get_mut(name).unwrap()
    }

    fn settings_mut(&mut self) -> &mut Settings {
        Arc::make_mut(&mut self.settings)
    }
}

pub trait Playing {
    /// Takes actions such as `e, e, wait`, each of which must be possible.
    fn play(&mut self, actions: &str) -> Vec<Happening>;
    fn wait_turns(&mut self, turns: usize) -> Vec<Happening>;
    fn refuses(&mut self, action: &str) -> bool;
    fn find(&self, creature: &str) -> Option<&Actor>;

    fn position(&self, creature: &str) -> (i32, i32) {
        let Point { x, y } = self.find(creature).unwrap().position;
        (x, y)
    }
}

impl Playing for Game {
    #[track_caller]
    fn play(&mut self, actions: &str) -> Vec<Happening> {
        let mut happenings = Vec::new();
        for action in actions.split(", ") {
            happenings.extend(self.act(&action.parse().unwrap()).expect(action));
        }
        happenings
    }

    fn wait_turns(&mut self, turns: usize) -> Vec<Happening> {
        (0..turns).flat_map(|_| self.play("wait")).collect()
    }

    fn refuses(&mut self, action: &str) -> bool {
        let before = self.clone();
        self.act(&action.parse().unwrap()).is_err() && *self == before
    }

    fn find(&self, creature: &str) -> Option<&Actor> {
        self.actors().map(|(_, actor)| actor).find(|actor| actor.creature().name == creature)
    }
}

pub fn hits_by(creature: &str, happenings: &[Happening]) -> usize {
    let is_its = |each: &&Happening| matches!(each, Happening::Hit { attacker: Some(attacker), .. } if attacker.name == creature);
    happenings.iter().filter(is_its).count()
}

/// A project for a drawing, with more definitions. Each `(place, creature)` of `parts` puts a creature there.
pub fn stage(drawing: &str, parts: &[(&str, &str)], definitions: &[(Kind, &str)]) -> Project {
    let mut project = world(drawing);
    for (kind, text) in definitions {
        define(&mut project, *kind, text);
    }
    for (place, creature) in parts {
        cast(&mut project, place, creature);
    }
    project
}

pub fn cast(project: &mut Project, place: &str, creature: &str) {
    project.object_mut("here", place).states =
        vec![ObjectState { creature: Some(creature.into()), ..ObjectState::default() }];
}

/// Events as a file has them, without the brackets.
pub fn events(text: &str) -> Vec<Event> {
    let project =
        files(&[("routines.plist", &format!("{{it={{triggers=({{events=({text});}});}};}}"))]);
    project.routines.get("it").unwrap().triggers[0].events.clone()
}

/// Adds a button that runs events and takes no time.
pub fn button(project: &mut Project, name: &str, text: &str) {
    let triggers = vec![Trigger::always(events(text))];
    project.buttons.insert(name, Button { time: Ticks(0), triggers, ..Button::default() });
}

/// The damage of each hit on a creature.
pub fn damage_to(creature: &str, happenings: &[Happening]) -> Vec<u16> {
    let damage = |each: &Happening| match each {
        Happening::Hit { target, damage, .. } if target.name == creature => Some(*damage),
        _ => None,
    };
    happenings.iter().filter_map(damage).collect()
}

pub fn heard(happenings: &[Happening]) -> Vec<&str> {
    happenings
        .iter()
        .filter_map(|each| match each {
            Happening::Heard(speech) => Some(speech.text.as_str()),
            _ => None,
        })
        .collect()
}

pub fn number_of(creature: &str, game: &Game) -> usize {
    game.actors().filter(|(_, actor)| actor.creature().name == creature).count()
}

/// What can be taken from a tile, such as `2 coin, 1 sword`.
pub fn lying_at(game: &Game, x: i32, y: i32) -> String {
    let stacks = game.stacks_at(Point::new(x, y));
    Vec::from_iter(stacks.iter().map(|(item, count)| format!("{count} {}", item.name))).join(", ")
}

/// Why an action cannot be taken.
pub fn refusal(game: &mut Game, action: &str) -> Refusal {
    assert!(game.refuses(action));
    game.act(&action.parse().unwrap()).unwrap_err()
}
