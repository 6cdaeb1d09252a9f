//! Objects on maps, links between maps, and resizing.

use egui::Key;
use tilesaga_app::Command;
use tilesaga_project::{Access, Action, HookKind, Keyword, Object, ObjectKind, Point, Ticks};
use tilesaga_sim::{Game, Rules};

use crate::painting::blank;
use crate::window::Window;

/// A blank field with the start at its left, and the object tool in hand.
pub fn field() -> Window {
    let mut window = Window::on(blank(10, 6));
    window.run(Command::ObjectTool);
    place(&mut window, "Start", (1, 2));
    window
}

pub fn place(window: &mut Window, kind: &str, tile: (i32, i32)) {
    window.click(&format!("Place: {kind}"));
    window.stroke(&[tile]);
}

pub fn object<'w>(window: &'w Window, map: &str, name: &str) -> &'w Object {
    window.project().maps.get(map).unwrap().objects.get(name).unwrap()
}

fn walk(window: &mut Window, key: Key, steps: usize) {
    (0..steps).for_each(|_| window.press(key));
}

#[test]
fn every_kind_of_object_is_placed_in_one_click_and_is_sound() {
    let window = &mut field();
    for (index, kind) in (0..).zip(ObjectKind::ALL) {
        let tile = (3 + index % 4 * 2, index / 4 + index / 8);
        place(window, kind.label(), tile);
        window.press(Key::Escape);
        let placed = object(window, "field", &kind.label().to_lowercase());
        assert_eq!((placed.kind, placed.position), (*kind, Point::new(tile.0, tile.1)));
    }
    assert_eq!(window.findings(), [""; 0]);
}

#[test]
fn objects_are_dragged_copied_renamed_and_deleted() {
    let window = &mut field();
    place(window, "Chest", (4, 1));
    window.stroke(&[(4, 1), (5, 3)]);
    window.run(Command::Copy);
    window.move_to(window.tile((7, 4)));
    window.run(Command::Paste);
    window.create(Command::Rename, "spare");
    let (chest, spare) = (object(window, "field", "chest"), object(window, "field", "spare"));
    assert_eq!((chest.position, spare.position), (Point::new(5, 3), Point::new(7, 4)));
    assert_ne!(chest.id, spare.id);
    window.run(Command::Delete);
    assert_eq!(window.project().maps.get("field").unwrap().objects.len(), 2);
}

#[test]
fn of_objects_on_one_tile_a_click_selects_the_next_and_a_drag_moves_the_selected() {
    let window = &mut field();
    place(window, "Chest", (4, 1));
    place(window, "Trigger", (4, 1));
    let positions =
        |window: &Window| ["chest", "trigger"].map(|name| object(window, "field", name).position.x);
    window.stroke(&[(4, 1), (6, 1)]);
    assert_eq!(positions(window), [4, 6]);
    window.stroke(&[(6, 1), (4, 1)]);
    window.stroke(&[(4, 1)]);
    window.stroke(&[(4, 1), (7, 1)]);
    assert_eq!(positions(window), [7, 4]);
}

#[test]
fn a_chest_holds_the_key_to_a_door() {
    let window = &mut field();
    place(window, "Chest", (1, 1));
    window.pick("Item 1", "key");
    place(window, "Door", (2, 2));
    window.fill("Opens if", "key");
    window.run(Command::Play);
    let position = |window: &Window| window.editor().game().unwrap().hero().position;
    walk(window, Key::ArrowRight, 2);
    assert_eq!(position(window), Point::new(1, 2));
    window.press(Key::ArrowUp);
    window.press(Key::G);
    assert_eq!(window.editor().game().unwrap().story().count("key"), 1);
    walk(window, Key::ArrowRight, 2);
    assert_eq!(position(window), Point::new(2, 2));
}

/// A game of the project as it stands.
pub fn game(window: &Window) -> Game {
    Game::new(Rules::new(window.project().clone()), 1).unwrap()
}

#[test]
fn a_locked_chest_keeps_its_contents_and_then_shows_that_it_is_open() {
    let window = &mut field();
    place(window, "Item", (2, 2));
    window.pick("Item 1", "key");
    let key = &object(window, "field", "item").states[0];
    assert_eq!((key.sprite.as_deref(), key.access), (Some("key"), Access::Loose));
    place(window, "Chest", (1, 1));
    window.pick("Item 1", "coin");
    window.set("Count 1", 30);
    window.fill("Opens if", "key");
    let (game, chest) = (&mut game(window), Point::new(1, 1));
    let sprite =
        |game: &Game, at| game.props_at(at).next().and_then(|it| it.state().sprite.clone());
    game.act(&Action::InteractAt(chest)).unwrap();
    assert_eq!((game.opened(), sprite(game, chest)), (None, Some("chest".into())));
    game.act(&Action::InteractAt(Point::new(2, 2))).unwrap();
    assert_eq!(sprite(game, Point::new(2, 2)), None);
    game.act(&Action::InteractAt(chest)).unwrap();
    game.act(&Action::PickUp).unwrap();
    assert_eq!((game.story().count("coin"), sprite(game, chest)), (30, Some("open chest".into())));
}

#[test]
fn a_character_owns_a_chest_and_can_be_made_mortal() {
    let window = &mut field();
    place(window, "Character", (4, 2));
    window.pick("Creature", "guard");
    window.pick("Conversation", "elder");
    window.click("Can die, though it has a conversation");
    window.pick("Add to Also carries", "pearl");
    window.pick("Add a hook", "dies");
    place(window, "Chest", (6, 2));
    window.pick("Owner", "char");
    let (character, chest) =
        (object(window, "field", "character"), object(window, "field", "chest"));
    assert!(character.states[0].mortal && character.contents[0].item == "pearl");
    assert_eq!(character.states[0].hooks[0].on, HookKind::Died);
    assert_eq!(chest.owner.as_deref(), Some("character"));
}

#[test]
fn a_spawn_point_off_its_timer_waits_for_an_event() {
    let window = &mut field();
    place(window, "Spawn point", (6, 2));
    window.pick("Creature", "crab");
    window.click("On a timer");
    let spawner = object(window, "field", "spawn point").spawner.as_ref().unwrap();
    assert_eq!((&*spawner.creature, spawner.every), ("crab", Ticks(0)));
    assert!(window.shows("only when a “Spawn” event names it"));
}

#[test]
fn a_map_is_given_a_crowd() {
    let window = &mut Window::on(blank(10, 6));
    window.run(Command::ObjectTool);
    window.pick("Add a crowd", "guard");
    window.set("Walkers", 1000);
    window.pick("Escape count", "escaped");
    window.fill("Appears once", "alarm");
    ["child", "elder"].into_iter().for_each(|sprite| window.pick("Add to Looks", sprite));
    let crowd = &window.project().maps.get("field").unwrap().crowds[0];
    assert_eq!(
        (&*crowd.creature, crowd.size, crowd.escaped.as_deref()),
        ("guard", 1000, Some("escaped"))
    );
    assert_eq!(crowd.sprites, ["child", "elder"]);
    assert!(crowd.id.is_some() && crowd.conditions.len() == 1);
}

#[test]
fn a_guard_walks_the_route_that_is_drawn() {
    let window = &mut field();
    place(window, "Patrol route", (4, 0));
    window.stroke(&[(8, 0)]);
    window.stroke(&[(8, 3)]);
    window.press(Key::Escape);
    window.stroke(&[(8, 3), (8, 4)]);
    assert_eq!(object(window, "field", "patrol route").stops, [Point::new(8, 0), Point::new(8, 4)]);
    place(window, "Creature", (4, 1));
    window.pick("Creature", "guard");
    window.pick("Route or post", "patrol");
    window.run(Command::Play);
    let mut visited = Vec::new();
    for _ in 0..20 {
        window.press(Key::Space);
        visited.push(window.editor().game().unwrap().actors().last().unwrap().1.position);
    }
    assert!(visited.contains(&Point::new(8, 0)) && visited.contains(&Point::new(8, 4)));
}

pub fn goes_there_and_back(window: &mut Window) {
    assert_eq!(window.findings(), [""; 0]);
    window.run(Command::Play);
    let place = |window: &Window| {
        window
            .editor()
            .game()
            .map(|game| (game.map_name().to_string(), game.hero().position))
            .unwrap()
    };
    walk(window, Key::ArrowRight, 8);
    assert_eq!(place(window), ("other".into(), Point::new(1, 3)));
    walk(window, Key::ArrowLeft, 1);
    assert_eq!(place(window), ("field".into(), Point::new(8, 2)));
}

#[test]
fn two_clicks_link_two_maps_both_ways() {
    let window = &mut field();
    place(window, "Two-way link", (9, 2));
    window.click("map other");
    window.stroke(&[(0, 3)]);
    goes_there_and_back(window);
}

#[test]
fn one_drag_in_the_world_view_links_two_maps_both_ways() {
    let window = &mut field();
    window.run(Command::ShowWorld);
    let tile = |map: &str, x: f32, y: f32| {
        window
            .rect(&format!("Picture of {map}"))
            .lerp_inside(egui::vec2((x + 0.5) / 10.0, (y + 0.5) / 6.0))
    };
    let (from, to) = (tile("field", 9.0, 2.0), tile("other", 0.0, 3.0));
    window.drag(&[from, from.lerp(to, 0.5), to]);
    goes_there_and_back(window);
}

#[test]
fn resizing_a_map_moves_its_objects_with_it() {
    let window = &mut field();
    window.run(Command::ResizeMap);
    window.fill("Size across", "14");
    window.fill("Size down", "5");
    window.click("South-east");
    window.click("Resize");
    assert_eq!(window.project().maps.get("field").unwrap().area().end, Point::new(14, 5));
    assert_eq!(object(window, "field", "start").position, Point::new(5, 1));
}

#[test]
fn walling_an_object_in_is_found_and_a_click_goes_to_it() {
    let window = &mut field();
    place(window, "Chest", (8, 2));
    window.run(Command::TagCollision);
    window.stroke(&[(5, 0), (5, 5)]);
    assert_eq!(window.findings(), ["cannot-walk-to"]);
    window.click("map other");
    window.click("The player cannot walk to chest, at 8,2.");
    assert!(window.shows("Opens if"));
    window.stroke(&[(8, 2), (5, 2)]);
    assert_eq!(window.findings(), ["on-solid-tile"]);
}

#[test]
fn deleting_a_place_that_is_still_used_asks_first() {
    let window = &mut field();
    let has_start =
        |window: &Window| window.project().maps.get("field").unwrap().objects.contains("start");
    window.run(Command::Delete);
    assert!(window.shows("It is still used here."));
    window.click("Keep it");
    assert!(has_start(window));
    window.run(Command::Delete);
    window.click("Delete");
    assert!(!has_start(window));
}

#[test]
fn the_zoom_keys_work_in_the_world_view() {
    let window = &mut field();
    window.run(Command::ShowWorld);
    let width = |window: &Window| window.rect("Picture of field").width().round();
    let fitted = width(window);
    window.run(Command::ZoomOut);
    assert!(width(window) < fitted);
    window.run(Command::ZoomActual);
    assert_eq!(width(window), 320.0);
    window.run(Command::ZoomToFit);
    assert_eq!(width(window), fitted);
}

#[test]
fn moving_all_layers_takes_objects_and_painted_collision_along() {
    let window = &mut field();
    window.run(Command::TagCollision);
    window.stroke(&[(2, 2)]);
    window.run(Command::AllLayers);
    window.run(Command::RectangleSelect);
    window.stroke(&[(1, 2), (2, 2)]);
    window.stroke(&[(1, 2), (5, 4)]);
    let solid: Vec<_> =
        window.project().maps.get("field").unwrap().collision.painted().map(|(at, _)| at).collect();
    assert_eq!(solid, [Point::new(6, 4)]);
    assert_eq!(object(window, "field", "start").position, Point::new(5, 4));
}
