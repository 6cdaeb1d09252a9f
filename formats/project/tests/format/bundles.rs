use std::io::{Cursor, Write};

use tilesaga_project::files::{Loaded, read_bundle, write_bundle};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::village;

fn zip_of(paths: &[&str]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for path in paths {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(b"{format=1;}").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn refusal(bytes: &[u8]) -> String {
    read_bundle("game.bundle", bytes).and_then(Loaded::whole).unwrap_err().to_string()
}

#[test]
fn a_bundle_holds_the_whole_project_and_is_the_same_each_time() {
    let bytes = write_bundle(&village()).unwrap();
    let unpacked = read_bundle("game.bundle", &bytes).unwrap().whole().unwrap();
    assert_eq!(unpacked, village());
    assert_eq!(write_bundle(&unpacked).unwrap(), bytes);
}

#[test]
fn a_bundle_that_is_cut_short_or_damaged_is_refused() {
    let mut bytes = write_bundle(&village()).unwrap();
    assert!(refusal(&bytes[..bytes.len() / 2]).starts_with("game.bundle: this is not a whole"));
    let image = bytes.windows(6).position(|window| window == b"pixels").unwrap();
    bytes[image] ^= 1;
    assert!(refusal(&bytes).starts_with("game.bundle: images/art.png: the entry is damaged"));
}

#[test]
fn some_other_zip_is_not_a_bundle() {
    assert!(refusal(&zip_of(&["game/project.plist"])).contains("no project.plist"));
}

#[test]
fn entries_that_lead_out_of_the_project_are_ignored() {
    let paths = ["project.plist", "images/../../a.png", "/images/b.png", "images/..\\c.png"];
    let loaded = read_bundle("game.bundle", &zip_of(&paths)).unwrap();
    assert_eq!((loaded.files.len(), loaded.problems.len()), (1, 0));
}
