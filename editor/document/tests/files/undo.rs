use crate::*;

#[test]
fn the_edits_of_one_gesture_are_one_undo_step() {
    let mut document = Folder::new().open();
    for gesture in [["G", "Go"], ["Go a", "Go away"]] {
        gesture.iter().for_each(|text| document.say("smith", text));
        document.end_gesture();
    }
    document.undo();
    assert_eq!(document.said("smith"), "Go");
    document.undo();
    assert_eq!((document.said("smith"), document.undo_label()), ("Hello", None));
    assert_eq!(document.unsaved_parts(), []);
    document.redo();
    assert_eq!((document.said("smith"), document.redo_label()), ("Go", Some("Type")));
    document.say("smith", "Stay");
    assert_eq!(document.redo_label(), None);
}

#[test]
fn an_edit_that_changes_nothing_is_no_step() {
    let mut document = Folder::new().open();
    document.say("smith", "Hello");
    assert_eq!((document.undo_label(), document.revision()), (None, 0));
}

#[test]
fn what_is_undone_after_a_save_is_saved_by_the_next() {
    let folder = Folder::new();
    let mut document = folder.open();
    document.say("smith", "Bye");
    document.save_now().unwrap();
    document.undo();
    document.save_now().unwrap();
    assert_eq!(folder.open().said("smith"), "Hello");
}
