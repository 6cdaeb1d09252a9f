use std::sync::{Arc, mpsc};
use std::time::Duration;

use tilesaga_document::{AssetChange, Watcher};
use tilesaga_project::{Asset, Kind};

use crate::*;

fn art(document: &Document) -> &[u8] {
    &document.project().images.get("art.png").unwrap().0
}

#[test]
fn undo_does_not_bring_back_an_image_that_was_repainted_on_disk() {
    let folder = Folder::new();
    let mut document = folder.open();
    document.say("smith", "Bye");
    folder.write("images/art.png", "new");
    document.take_in(AssetChange {
        kind: Kind::Image,
        name: "art.png".into(),
        asset: Arc::new(Asset("new".into())),
    });
    document.undo();
    assert_eq!((art(&document), document.unsaved_parts()), (&b"new"[..], Vec::new()));
    document.save_now().unwrap();
    assert_eq!(folder.read("images/art.png"), "new");
}

#[test]
fn the_watcher_notices_files_even_in_a_folder_that_is_made_later() {
    let folder = Folder::new();
    let (mut document, (wake, woken)) = (folder.open(), mpsc::channel());
    let watcher = Watcher::new(folder.0.path(), move || wake.send(()).unwrap_or_default()).unwrap();
    folder.write("images/art.png", "new");
    folder.write("sounds/drip.ogg", "drip");
    while art(&document) != b"new" || !document.project().has(Kind::Sound, "drip.ogg") {
        woken.recv_timeout(Duration::from_secs(20)).expect("both files should be noticed");
        watcher.changes().for_each(|change| document.take_in(change));
    }
    assert_eq!(document.unsaved_parts(), []);
}

#[test]
fn a_font_that_changes_on_disk_is_taken_in_as_a_font() {
    let mut document = Folder::new().open();
    let (name, asset) = ("runes.ttf".into(), Arc::new(Asset("new".into())));
    document.take_in(AssetChange { kind: Kind::Font, name, asset });
    let has = |kind| document.project().has(kind, "runes.ttf");
    assert!(has(Kind::Font) && !has(Kind::Sound));
}
