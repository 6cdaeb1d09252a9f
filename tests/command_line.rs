//! The executables, run as a build server would run them.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples");

const FERRYMAN: &str = r#"{entityName=Oren; entryPoints=(1); dialog={
    1={text="Crossing?"; responses={
        1={text=Yes; conditions=({type=item; params={itemName=coin;};}); ifSelected={nextDialog=2;};};
        2={text=No;};};};
    2={text="Sit down."; triggers=({events=({type=setFlag; flagName=paid; flagValue=true;});});};};}"#;

const OVERLAPPING: &str = "{entryPoints=(1, 4); dialog={1={};
    4={conditions=({type=item; params={itemName=coin; count=3;};});};};}";

/// A folder in which commands run.
struct Desk(TempDir);

/// What a command printed.
struct Printed {
    out: String,
    errors: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("ferryman.plist", FERRYMAN);
        desk
    }

    /// With a new project in `game`.
    fn with_game() -> Self {
        let desk = Self::new();
        desk.run("new game", 0);
        desk
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    #[track_caller]
    fn run_program(&self, program: &str, arguments: &str, typed: &str, status: i32) -> Printed {
        let mut child = Command::new(program)
            .args(arguments.split(' ').map(|word| word.replace("SAMPLES", SAMPLES)))
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
        let done = child.wait_with_output().unwrap();
        let [out, errors] =
            [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(done.status.code(), Some(status), "{arguments}: {out}{errors}");
        Printed { out, errors }
    }

    /// Runs `tilesaga`, and asserts its exit status.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Printed {
        self.run_program(env!("CARGO_BIN_EXE_tilesaga"), arguments, "", status)
    }

    #[track_caller]
    fn ask(&self, arguments: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), status).out).unwrap()
    }

    #[track_caller]
    fn assert_refuses(&self, arguments: &str, words: &str) {
        let errors = self.run(arguments, 2).errors;
        assert!(errors.contains(words), "{arguments}: {errors}");
    }
}

#[test]
fn the_samples_and_a_new_project_have_no_findings_and_pass_their_play_tests_as_bundles_too() {
    let desk = Desk::with_game();
    for project in ["game", "SAMPLES/starter", "SAMPLES/lantern", "SAMPLES/city"] {
        assert_eq!(desk.ask(&format!("check {project}"), 0), json!({"findings": []}));
        let results = desk.ask(&format!("test {project}"), 0);
        let first = &results["tests"][0];
        assert!(
            first["name"].is_string()
                && first["passed"] == true
                && first["actions"].as_u64() > Some(0)
        );
        desk.run(&format!("export bundle {project} game.bundle"), 0);
        assert_eq!(desk.ask("test game.bundle", 0), results);
    }
}

#[test]
fn new_leaves_an_existing_project_alone() {
    Desk::with_game().assert_refuses("new game", "already holds a project");
}

#[test]
fn check_answers_no_to_an_overlap_and_gives_a_witness() {
    let desk = Desk::new();
    desk.write("story/dialogs/smith.plist", OVERLAPPING);
    let finding = json!({
        "code": "entry-overlap", "severity": "error", "file": "dialogs/smith.plist", "nodes": ["1", "4"],
        "message": "When the player has 3 coins, both 1 and 4 are open.",
        "witness": {"flags": {}, "items": {"coin": 3}},
    });
    assert_eq!(desk.ask("check story", 1), json!({"findings": [finding]}));
    assert!(
        desk.run("check story", 1)
            .out
            .starts_with("dialogs/smith.plist, node 4: error [entry-overlap]")
    );
}

#[test]
fn warnings_alone_pass_the_check() {
    assert!(
        Desk::new().run("check ferryman.plist", 0).out.ends_with("0 errors, 1 warning, 0 notes\n")
    );
}

#[test]
fn checking_one_file_of_a_project_leaves_out_the_others_but_not_its_broken_flags() {
    let desk = Desk::with_game();
    desk.write("game/dialogs/smith.plist", OVERLAPPING);
    assert_eq!(desk.ask("check game/dialogs/elder.plist", 0), json!({"findings": []}));
    desk.write("game/flags.plist", "<dict>");
    desk.assert_refuses("check game/dialogs/elder.plist", "flags.plist:1:");
}

#[test]
fn every_command_names_the_file_line_and_cause_of_what_it_cannot_read() {
    let desk = Desk::with_game();
    desk.write("game/dialogs/elder.plist", "<dict>\n<key>a&nbsp;b</key>");
    for command in [
        "check game",
        "talk game elder",
        "test game",
        "play game",
        "export bundle game out",
        "import game game/dialogs/elder.plist",
    ] {
        desk.assert_refuses(command, "dialogs/elder.plist:2: XML has no entity");
    }
    assert_eq!(desk.ask("check game", 2)["findings"][0]["line"], 2);
}

#[test]
fn a_path_that_is_no_project_is_refused_before_any_window_opens() {
    let desk = Desk::new();
    for command in ["nowhere", "check nowhere", "talk nowhere", "play nowhere", "test nowhere"] {
        desk.assert_refuses(command, "nowhere: ");
    }
    desk.assert_refuses("check .", "tilesaga new");
    desk.write("game.bundle", "not a zip");
    let errors =
        desk.run_program(env!("CARGO_BIN_EXE_tilesaga-player"), "game.bundle", "", 2).errors;
    assert!(errors.contains("game.bundle: this is not a whole Tilesaga bundle"), "{errors}");
}

#[test]
fn talk_reports_lines_events_and_flags() {
    let told = Desk::new().ask("talk ferryman.plist --set coin=1 --choose 1", 0);
    let responses = json!([{"key": "1", "text": "Yes"}, {"key": "2", "text": "No"}]);
    assert_eq!(
        told["lines"][0],
        json!({"node": "1", "speaker": "Oren", "text": "Crossing?", "responses": responses})
    );
    assert_eq!(told["lines"][1]["node"], "2");
    assert_eq!(
        told["events"],
        json!([{"type": "setFlag", "flagName": "paid", "flagValue": "true"}])
    );
    assert_eq!((&told["flags"], &told["ended"]), (&json!({"paid": true}), &json!(true)));
}

#[test]
fn talk_lists_no_private_flag_of_a_map_object() {
    let desk = Desk::new();
    let events = "({type=setFlag; flagName=self.open; flagValue=true;}, {type=setFlag; flagName=met; flagValue=true;})";
    desk.write(
        "lid.plist",
        &format!("{{entryPoints=(1); dialog={{1={{triggers=({{events={events};}});}};}};}}"),
    );
    assert_eq!(desk.ask("talk lid.plist", 0)["flags"], json!({"met": true}));
}

#[test]
fn where_the_choices_run_out_talk_asks_or_with_json_stops() {
    let desk = Desk::new();
    assert_eq!(desk.ask("talk ferryman.plist", 0)["ended"], false);
    let out = desk
        .run_program(
            env!("CARGO_BIN_EXE_tilesaga"),
            "talk ferryman.plist --set coin=1",
            "7\n1\n",
            0,
        )
        .out;
    assert_eq!(out, "Oren: Crossing?\n  1) Yes\n  2) No\nType one of 1, 2.\nOren: Sit down.\n");
}

#[test]
fn talk_refuses_what_cannot_be_set_chosen_or_found_and_answers_no_to_a_loop() {
    let desk = Desk::new();
    desk.assert_refuses("talk ferryman.plist --set paid=maybe", "true or false");
    desk.assert_refuses("talk ferryman.plist --set pade=true", "no flag or item");
    desk.assert_refuses("talk ferryman.plist --choose 1", "offers only 2");
    desk.assert_refuses("talk ferryman.plist Ida", "the project has: ferryman");
    desk.write("echo.plist", "{entryPoints=(1); dialog={1={nextDialog=1;};};}");
    assert!(desk.run("talk echo.plist", 1).errors.contains("again and again"));
}

#[test]
fn import_takes_all_of_its_files_or_none_and_replaces_nothing() {
    let desk = Desk::with_game();
    desk.write("torn.png", "no image");
    desk.assert_refuses("import game ferryman.plist torn.png", "torn.png: this is not a whole PNG");
    assert!(!desk.path("game/dialogs/ferryman.plist").exists());
    assert_eq!(
        desk.ask("import game ferryman.plist", 0),
        json!({"imported": ["dialogs/ferryman.plist"]})
    );
    desk.write("ferryman.plist", OVERLAPPING);
    desk.assert_refuses("import game ferryman.plist", "already has a different");
    assert_eq!(desk.ask("talk game Oren", 0)["lines"][0]["text"], "Crossing?");
}

#[test]
fn an_export_that_is_refused_for_errors_leaves_the_earlier_one() {
    let desk = Desk::with_game();
    desk.write("game.bundle", "earlier");
    desk.write("game/dialogs/smith.plist", OVERLAPPING);
    assert!(desk.run("export bundle game game.bundle", 1).errors.contains("entry-overlap"));
    assert_eq!(fs::read(desk.path("game.bundle")).unwrap(), b"earlier");
}

#[test]
fn an_export_says_so_when_it_cannot_be_written() {
    let desk = Desk::with_game();
    desk.assert_refuses("export bundle game no/such/folder", "cannot be written");
    desk.assert_refuses("export bundle game game", "not an ordinary file");
    desk.assert_refuses("export map game village village.jpg", "ends in .png");
    desk.assert_refuses("export map game moon moon.png", "the project has: village");
}

#[test]
fn an_exported_map_has_the_pixels_of_its_tiles() {
    let desk = Desk::with_game();
    desk.write("game/tilesets/plain.plist", "{image=ground.png; tileWidth=8; tileHeight=8;}");
    desk.write(
        "game/maps/strip.plist",
        r#"{width=3; height=200; tileWidth=8; tileHeight=8; tilesets=(plain); layers=({rows={199=".b0";};});}"#,
    );
    desk.run("export map game strip strip.png", 0);
    let [strip, sheet] = ["strip.png", "game/images/ground.png"]
        .map(|file| image::open(desk.path(file)).unwrap().into_rgba8());
    let mut expected = image::RgbaImage::new(24, 1600);
    image::imageops::replace(
        &mut expected,
        &*image::imageops::crop_imm(&sheet, 8, 0, 8, 8),
        8,
        1592,
    );
    assert!(strip == expected);
}

#[test]
fn a_play_test_that_no_longer_fits_answers_no() {
    let desk = Desk::with_game();
    desk.write("game/tests/idle.plist", "{seed=1; actions=(wait); ending=dawn;}");
    let idle = &desk.ask("test game", 1)["tests"][0];
    assert_eq!((&idle["name"], &idle["passed"]), (&json!("idle"), &json!(false)));
    assert!(desk.run("test game", 1).out.contains("should reach the ending “dawn”"));
}

#[test]
fn a_project_without_play_tests_is_told_how_to_record_one() {
    let desk = Desk::with_game();
    fs::remove_dir_all(desk.path("game/tests")).unwrap();
    assert!(desk.run("test game", 0).out.starts_with("There are no play-tests."));
    assert_eq!(desk.ask("test game", 0), json!({"tests": []}));
}
