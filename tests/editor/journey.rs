//! The whole way: paint, write, fill a table, undo, play, save and export.

use egui::{Key, vec2};
use tilesaga_app::Command;
use tilesaga_project::files::Loaded;
use tilesaga_project::map::Collision;
use tilesaga_project::{Direction, Point};
use tilesaga_sim::{Origin, Outcome};

use crate::window::{Window, sample};

fn paint_an_isle(window: &mut Window) {
    window.create(Command::NewMap, "isle");
    window.pick_tiles(16, &[(0, 0)]);
    window.run(Command::Bucket);
    window.stroke(&[(5, 5)]);
    window.run(Command::TagTerrain);
    window.click("forest");
    window.run(Command::ShapeFill);
    window.stroke(&[(0, 0), (31, 23)]);
    window.run(Command::TagCollision);
    window.click("Solid, blocks sight");
    window.stroke(&[(14, 8), (18, 8)]);

    window.run(Command::ObjectTool);
    window.click("The player sees only what is in view");
    window.click("Place: Start");
    window.stroke(&[(16, 12)]);
    window.click("Place: Character");
    window.stroke(&[(16, 10)]);

    let isle = window.project().maps.get("isle").unwrap();
    assert!(isle.area().points().all(|at| isle.tile(0, at).is_some()));
    assert_eq!(isle.collision.get(Point::new(16, 8)), Collision::Wall);
}

fn write_the_hermit(window: &mut Window) {
    window.click("Write a conversation");
    let first = window.project().conversations.get("character").unwrap().entry_points[0].clone();
    window.double_click(window.rect(&format!("Node {first}")).center_top() + vec2(0.0, 62.0));
    window.type_text("Mind the wolves.");
    window.press(Key::Tab);
    window.type_text("I will.");
    window.press(Key::Enter);
    let port = window.rect(&format!("Port of response 1 of node {first}")).center();
    window.drag(&[port, port + vec2(40.0, 0.0), port + vec2(110.0, 20.0)]);
    window.type_text("Come back when you have met one.");
    window.press(Key::Enter);
    window.pick("Add event", "Set flag");
    window.pick("Flag", "warned");

    window.run(Command::NewEntryPoint);
    window.type_text("You live! Then you are ready.");
    window.press(Key::Enter);
    window.pick("Add event", "End the game");
    window.pick("Ending", "Ready");
    window.fill("Open if", "warned");
    assert!(window.findings().contains(&"entry-overlap"));
    assert!(window.shows(&format!("When warned is true, both {first} and")));

    window.click(&format!("Node {first}"));
    window.fill("Open if", "not warned");
    assert!(!window.findings().contains(&"entry-overlap"));
}

fn fill_the_table(window: &mut Window) {
    window.create(Command::NewEncounters, "forest");
    window.pick("Add a creature", "wolf");
    window.fill("Fewest", "2");
    window.fill("On average", "3");
    window.fill("Most alive of row 1", "1");
    window.press(Key::Enter);
    let table = window.project().encounters.get("forest").unwrap();
    assert_eq!(
        (table.terrain.as_deref(), table.mean_steps, table.rows[0].most_alive),
        (Some("forest"), 3, 1)
    );
}

fn play_to_the_end(window: &mut Window) {
    window.run(Command::Play);
    let game = |window: &Window| window.editor().game().unwrap().clone();
    assert!(
        game(window).view().sees(Point::new(16, 8)) && !game(window).view().sees(Point::new(16, 7))
    );
    window.stride(Direction::North);
    window.stride(Direction::North);
    assert!(window.shows("Mind the wolves."));
    // Enter completes a line that is still being typed.
    window.press(Key::Enter);
    window.click("1.  I will.");
    window.press(Key::Enter);
    window.click("Continue");

    let mut was_chased = false;
    for turn in 0..400 {
        let game = game(window);
        if game.corpses().next().is_some() {
            break;
        }
        let hero = game.hero().position;
        match game
            .actors()
            .find(|(_, actor)| actor.origin == Origin::Encounter)
            .map(|(_, wolf)| wolf.position)
        {
            Some(wolf) if wolf.steps_to(hero) == 1 => {
                window.stride(Direction::along(wolf - hero).unwrap())
            }
            Some(wolf) if game.view().sees(wolf) => {
                window.press(Key::Space);
                was_chased |= window.editor().game().unwrap().actors().any(|(_, actor)| {
                    actor.origin == Origin::Encounter
                        && actor.position.steps_to(hero) < wolf.steps_to(hero)
                });
            }
            Some(wolf) => window
                .stride(game.way_to(wolf).first().copied().unwrap_or(Direction::SIDES[turn % 4])),
            None => window.stride(
                [Direction::South, Direction::East, Direction::North, Direction::West][turn % 4],
            ),
        }
    }
    assert!(was_chased && window.shows("Level") && game(window).experience() > 0);

    for _ in 0..100 {
        if game(window).line().is_none() {
            window.stride(game(window).way_to(Point::new(16, 10))[0]);
        }
    }
    window.press(Key::Enter);
    window.press(Key::Enter);
    assert_eq!(game(window).outcome(), Some(&Outcome::Ending("Ready".into())));
    assert!(window.shows("The End"));
}

#[test]
fn a_designer_paints_writes_plays_and_exports() {
    let folder = tempfile::tempdir().unwrap();
    let window = &mut Window::on(sample("lantern"));
    window.run(Command::NewProject);
    let fresh = window.bytes();
    paint_an_isle(window);
    write_the_hermit(window);
    fill_the_table(window);

    let made = window.bytes();
    window.undo_all();
    assert!(window.bytes() == fresh);
    while window.editor().document().redo_label().is_some() {
        window.run(Command::Redo);
    }
    assert!(window.bytes() == made);

    play_to_the_end(window);
    window.click("Keep as a play-test");
    window.run(Command::Stop);
    window.click("Play-tests");
    window.click("Delete pearl");
    window.run_with(Command::Save, &folder.path().join("isle"));
    assert_eq!(
        Loaded::from_path(&folder.path().join("isle")).unwrap().whole().unwrap().conversations,
        window.project().conversations
    );

    let bundle = folder.path().join("isle.bundle");
    window.run_with(Command::ExportBundle, &bundle);
    let results = tilesaga_tasks::run_tests(&Loaded::from_path(&bundle).unwrap().whole().unwrap());
    assert!(matches!(&results[..], [only] if only.failure.is_none() && only.actions > 10));
}
