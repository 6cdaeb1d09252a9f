use tilesaga_project::Flag;
use tilesaga_project::files::Fingerprint;

use crate::*;

const JOURNAL: &str = ".tilesaga/journal";
const NEW: &str = "{dialog={a={text=Saved;};};}";

/// A folder in which a save of both conversations stopped between the two.
fn crashed() -> Folder {
    let folder = Folder::new();
    let [old, new] = [BY_HAND, NEW].map(|text| Fingerprint::of(text.as_bytes()));
    let entries = [BAKER, SMITH]
        .map(|path| serde_json::json!({"path": path, "old": old, "new": new, "length": NEW.len()}));
    folder.write(JOURNAL, &format!("{}\n{NEW}{NEW}", serde_json::json!(entries)));
    folder.write(BAKER, NEW);
    folder
}

#[test]
fn a_save_that_a_crash_cut_short_is_finished_on_opening() {
    let folder = crashed();
    assert_eq!(folder.open().said("smith"), "Saved");
    assert!(!folder.path(JOURNAL).exists());
}

#[test]
fn if_its_files_have_changed_since_both_versions_are_kept() {
    let folder = crashed();
    folder.write(SMITH, "{dialog={a={text=Pulled;};};}");
    assert!(Document::open(folder.0.path()).unwrap_err().cause.contains("unfinished-save-1"));
    assert_eq!(folder.read(&format!(".tilesaga/unfinished-save-1/{SMITH}")), NEW);
    assert_eq!(folder.open().said("smith"), "Pulled");
}

#[test]
fn a_damaged_journal_changes_no_file() {
    let folder = crashed();
    folder.write(JOURNAL, &folder.read(JOURNAL).replace("Saved", "Savid"));
    assert!(Document::open(folder.0.path()).unwrap_err().cause.contains("damaged"));
    assert_eq!(folder.read(SMITH), BY_HAND);
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_halfway_leaves_a_journal_that_finishes_it() {
    let folder = Folder::new();
    let mut document = folder.open();
    document.edit("Declare", |project| project.flags.insert("met", Flag::default())).unwrap();
    document.edit("Record", |project| project.tests.insert("walk", Default::default())).unwrap();
    // A link to nowhere stands where the folder has to be made.
    std::os::unix::fs::symlink("nowhere", folder.path("tests")).unwrap();
    assert!(document.save_now().is_err());
    fs::remove_file(folder.path("tests")).unwrap();
    assert_eq!(folder.open().project(), document.project());
}
