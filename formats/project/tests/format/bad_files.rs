use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tilesaga_project::files::{Loaded, ProblemKind};

use crate::{SMITH, TALK, read, written};

#[track_caller]
fn assert_refused(path: &str, bytes: impl AsRef<[u8]>, line: Option<usize>, cause: &str) {
    let problem = read(path, bytes).unwrap_err();
    assert_eq!((&*problem.file, problem.line), (path, line), "{problem}");
    assert!(problem.cause.contains(cause), "{problem}");
}

#[test]
fn a_slip_in_a_file_is_reported_on_its_own_line_with_its_cause() {
    let slips = [
        ("Bye", "Good&nbsp;bye", "no entity “&nbsp;”"),
        ("Bye", "Salt & pepper", "bare &"),
        ("Bye", "Salt & pepper; bye", "bare &"),
        ("Bye", "A <b>bold</b> word", "inside a value"),
        ("<string>Bye</string>", "<string>Bye</strong>", "<string> is still open"),
        ("<string>Bye</string>", "<text>Bye</text>", "no such tag"),
        ("<string>Bye</string>", "Bye", "outside any value"),
        ("<string>Bye</string>", "<array/>", "expected a <string>, found an <array>"),
        ("<key>voice</key>", "<string>voice</string>", "no <key> before it"),
        ("<key>voice</key>", "<key>pitch</key><key>voice</key>", "“pitch” has no value"),
        ("<string>low</string>", "<key>low</key>", "where a value should"),
        ("<string>YES</string>", "<string>maybe</string>", "expected true or false"),
        ("<string>equals</string>", "<string>is</string>", "one of equals, notEquals"),
        ("<string>3</string>", "<string>three</string>", "a whole number"),
        ("<real>0.5</real>", "<integer>0.5</integer>", "whole number"),
        ("<real>0.5</real>", "<real>0,5</real>", "a number"),
        ("<true/>", "<true>no</true>", "hold no text"),
        ("<key>30</key>", "<key>2</key>", "“2” stands twice"),
        ("\t\t<key>30</key>", "<<<<<<< HEAD\n<key>30</key>", "conflict markers"),
        ("</plist>", "<dict/></plist>", "more follows"),
    ];
    for (good, bad, cause) in slips {
        let line = 1 + SMITH[..SMITH.find(good).unwrap()].matches('\n').count();
        let text = SMITH.replacen(good, bad, 1);
        assert_refused(TALK, &text, Some(line), cause);
        assert_refused(TALK, format!("\u{feff}{}", text.replace('\n', "\r\n")), Some(line), cause);
    }
}

#[test]
fn a_missing_key_is_reported_where_its_dict_begins() {
    let text = "<dict>\n<key>met</key>\n<dict>\n<key>initial</key><true/>\n</dict></dict>";
    assert_refused("flags.plist", text, Some(3), "“type” is missing");
}

#[test]
fn a_file_that_is_no_plist_is_called_what_it_is() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    assert_refused(TALK, utf16(&format!("\u{feff}{SMITH}")), Some(1), "UTF-16");
    assert_refused(TALK, utf16(SMITH), Some(1), "UTF-16");
    assert_refused(TALK, b"<dict>\n<key>Zo\xeb</key>", Some(2), "not UTF-8");
    assert_refused(TALK, "{\n  \"dialog\": {}\n}", Some(1), "JSON");
    assert_refused(TALK, " \n", Some(1), "empty");
    assert_refused(TALK, "hello", None, "expected a <dict>");
    assert_refused(TALK, "{\ndialog = {};\nentityName = \"smith;}", Some(3), "not a plist");
    assert_refused(TALK, b"bplist00\xd1\x01", None, "damaged");
    assert_refused(TALK, "<array>".repeat(100_000), Some(1), "nested");
    assert_refused(TALK, "(".repeat(100_000), None, "nested");
}

#[test]
fn openstep_that_would_be_misread_is_refused() {
    assert_refused(TALK, "{dialog={};\nentityName=007;}", Some(2), "put it in quotes");
    assert_refused(TALK, "{dialog={};\nentityName= /* later */ ; a=b; c=;}", Some(2), "no value");
    assert!(read(TALK, r#"{dialog={}; /* 007 =; */ entityName="\\\" 007 =;";} // 007"#).is_ok());
}

#[test]
fn one_key_twice_is_refused_however_it_is_spelled() {
    let tiles = r#"{tileWidth=8; tileHeight=8; tiles={"1,2"={}; "1, 2"={};};}"#;
    for (path, text) in [("tilesets/a.plist", tiles), (TALK, "{dialog={1={}; \"1\"={};};}")] {
        assert_eq!(read(path, text).unwrap_err().kind, ProblemKind::DoubledKey);
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for end in 1..SMITH.trim_end().len() {
        let problem = read(TALK, &SMITH.as_bytes()[..end]).unwrap_err();
        assert!(problem.line.is_some(), "{end}: {problem}");
    }
    let cut = &SMITH[..SMITH.find("Bye").unwrap()];
    assert_refused(TALK, cut, Some(cut.lines().count()), "ends before");
}

#[test]
fn a_file_with_random_damage_is_refused_or_can_be_written_and_read_again() {
    let mut rng = Pcg32::seed_from_u64(1);
    for _ in 0..1500 {
        let mut bytes = SMITH.as_bytes().to_vec();
        let at = rng.random_range(0..bytes.len());
        bytes[at] = b"<>&;/!\"x \n"[rng.random_range(0..10)];
        if let Ok(project) = read(TALK, bytes) {
            assert_eq!(read(TALK, written(&project, TALK)), Ok(project));
        }
    }
}

#[test]
fn bad_map_rows_name_the_row_and_the_tile() {
    for (rows, cause) in [
        ("0=\"a0?\"", "tile 2"),
        ("0=\"[1]a0\"", "tile 1"),
        ("0=\"a0*4\"", "longer than"),
        ("2=a0", "numbered 0 to 1"),
        ("\"01\"=a0", "numbered 0 to 1"),
    ] {
        let text = format!(
            "{{width=3; height=2; tileWidth=8; tileHeight=8; tilesets=(t); layers=({{rows={{{rows};}};}});}}"
        );
        assert_refused("maps/a.plist", &text, None, cause);
        assert_refused("maps/a.plist", &text, None, "layers › #1 › rows");
    }
}

#[test]
fn one_broken_file_leaves_the_rest_but_a_newer_format_refuses_all() {
    let load = |settings: &'static str| {
        let files = [("project.plist", settings), (TALK, SMITH), ("flags.plist", "<dict>")];
        Loaded::from_memory(files.map(|(path, text)| (path.to_owned(), text.as_bytes())))
    };
    let loaded = load("{format=1;}").unwrap();
    assert_eq!((loaded.project.conversations.len(), loaded.problems.len()), (1, 1));
    let problem = load("{format=2; levels=changed;}").unwrap_err();
    assert_eq!(problem.kind, ProblemKind::NewerFormat);
    assert!(problem.to_string().starts_with("project.plist: the project has format 2"));
}
