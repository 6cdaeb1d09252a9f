use tilesaga_project::files::Part;
use tilesaga_project::{Conversation, Flag, Kind, Named};

use crate::*;

#[test]
fn a_file_that_was_not_edited_or_was_typed_back_is_not_rewritten() {
    let folder = Folder::new();
    let mut document = folder.open();
    document.say("smith", "Bye");
    document.say("baker", "Hell");
    document.say("baker", "Hello");
    assert_eq!(document.comments_at_risk(), [Part::at(SMITH).unwrap()]);
    document.save_now().unwrap();
    assert_eq!((folder.read(BAKER), folder.open().said("smith")), (BY_HAND.into(), "Bye"));
    assert_eq!(document.unsaved_parts(), []);
}

#[test]
fn a_rename_moves_the_file() {
    let folder = Folder::new();
    let mut document = folder.open();
    let smith = Named::Definition(Kind::Conversation, "smith".into());
    document.edit("Rename", |project| project.rename(&smith, &"Smith".into())).unwrap();
    document.save_now().unwrap();
    assert_eq!(folder.open().project().names(Kind::Conversation), ["Smith", "baker"]);
}

#[test]
fn an_unreadable_file_is_never_overwritten_and_save_as_takes_it_along() {
    let (folder, copy) = (Folder::new(), Folder::empty());
    folder.write(BAKER, "<dict>");
    let mut document = folder.open();
    assert!(
        document
            .edit("New", |project| project.conversations.insert("baker", Conversation::default()))
            .is_err()
    );
    document.say("smith", "Bye");
    document.save_now().unwrap();
    document.run(document.save_as(copy.0.path())).unwrap();
    assert_eq!([folder.read(BAKER), copy.read(BAKER)], ["<dict>"; 2]);
    assert_eq!(copy.open().said("smith"), "Bye");
}

#[test]
fn if_one_file_changed_on_disk_none_is_saved() {
    let folder = Folder::new();
    let mut document = folder.open();
    document.say("smith", "Bye");
    document.say("baker", "Bye");
    folder.write(SMITH, "theirs");
    assert!(matches!(document.save_now(), Err(SaveError::ChangedOnDisk(_))));
    assert_eq!([folder.read(SMITH), folder.read(BAKER)], ["theirs", BY_HAND]);
}

#[test]
fn a_file_that_another_program_changed_is_not_deleted() {
    let folder = Folder::new();
    let mut document = folder.open();
    document.edit("Delete", |project| project.remove(Kind::Conversation, "smith")).unwrap();
    folder.write(SMITH, "theirs");
    assert!(document.save_now().is_err());
    assert_eq!(folder.read(SMITH), "theirs");
}

#[test]
fn save_as_refuses_a_folder_that_holds_a_project() {
    let (mut document, other) = (Folder::new().open(), Folder::new());
    assert!(matches!(
        document.run(document.save_as(other.0.path())),
        Err(SaveError::FolderTaken(_))
    ));
}

#[test]
fn a_deletion_that_is_undone_after_save_as_is_saved_in_the_new_folder() {
    let (folder, copy) = (Folder::new(), Folder::empty());
    let mut document = folder.open();
    document.edit("Delete", |project| project.remove(Kind::Image, "art.png")).unwrap();
    document.run(document.save_as(copy.0.path())).unwrap();
    document.undo();
    document.save_now().unwrap();
    assert_eq!([copy.read("images/art.png"), copy.read(BAKER)], ["old", BY_HAND]);
}

#[test]
fn a_lone_conversation_is_saved_in_place_but_has_no_room_for_flags() {
    let folder = Folder::empty();
    folder.write("smith.plist", BY_HAND);
    let mut document = Document::open(&folder.path("smith.plist")).unwrap().0;
    document.say("smith", "Bye");
    document.save_now().unwrap();
    assert!(folder.read("smith.plist").contains("<string>Bye</string>"));
    document.edit("Declare", |project| project.flags.insert("met", Flag::default())).unwrap();
    assert!(matches!(document.save_now(), Err(SaveError::NeedsProject(_))));
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 1);
}

#[test]
fn slashes_within_a_string_are_no_comment() {
    let folder = Folder::new();
    folder.write(SMITH, r#"{dialog={a={text="Say \"and/or\" // or /* not";};};}"#);
    folder.write(BAKER, r#"{dialog={a={text="Hello"; /* warmly */};};}"#);
    let mut document = folder.open();
    document.say("smith", "Bye");
    document.say("baker", "Bye");
    assert_eq!(document.comments_at_risk(), [Part::at(BAKER).unwrap()]);
}
