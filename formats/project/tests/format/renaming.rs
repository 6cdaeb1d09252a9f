use tilesaga_project::{Id, Keyword, Kind, NameError, Named, Project};

use crate::{village, written};

/// How often a name stands in the project's files and their paths, other than as an id.
fn count(project: &Project, name: &str) -> usize {
    let texts = project.parts().into_iter().map(|part| {
        let text = written(project, &part.path()).replace(['\n', '\t'], "");
        let path = part.path().replace(".plist", "");
        format!("{}<{}", path.replace('/', ">"), text.replace("<key>id</key><string>", "id:"))
    });
    let text: String = texts.collect();
    text.matches(&format!(">{name}<")).count() + text.matches(&format!("{{{name}}}")).count()
}

#[test]
fn renaming_anything_changes_every_mention_of_it() {
    let before = village();
    let definitions =
        Kind::ALL.iter().map(|&kind| Named::Definition(kind, before.names(kind).remove(0)));
    let others = [
        Named::Object { map: "town".into(), object: "well".into() },
        Named::Choice { flag: "quest".into(), value: "new".into() },
        Named::Entity("Brann".into()),
        Named::Ending("dawn".into()),
    ];
    for named in definitions.chain(others) {
        let (old, mut after) = (named.name(), before.clone());
        let new = format!("other-{old}");
        assert_eq!(after.check_name(&named, &new), Ok(()));
        after.rename(&named, &new.as_str().into());
        assert!(count(&before, old) > 0);
        assert_eq!(
            (count(&after, old), count(&after, &new)),
            (0, count(&before, old)),
            "{named:?}"
        );
    }
}

#[test]
fn a_renamed_definition_keeps_its_id_and_a_duplicate_gets_its_own() {
    let mut project = village();
    project.rename(&Named::Definition(Kind::Item, "coin".into()), &"penny".into());
    project.duplicate(Kind::Item, &"penny".into(), &"groat".into());
    let id = |name: &str| Id::or_name(&project.items.get(name).unwrap().id, name);
    assert_eq!(id("penny"), "coin");
    assert_ne!(id("groat"), "coin");
}

#[test]
fn a_name_that_would_lose_or_hide_a_file_is_refused() {
    let project = village();
    let check =
        |kind, old: &str, new| project.check_name(&Named::Definition(kind, old.into()), new);
    assert_eq!(check(Kind::Map, "", ""), Err(NameError::Empty));
    assert_eq!(check(Kind::Map, "", ".cave"), Err(NameError::Padded));
    assert_eq!(check(Kind::Map, "", "a/b"), Err(NameError::Forbidden('/')));
    assert_eq!(check(Kind::Map, "", "Nul"), Err(NameError::Reserved("Nul".into())));
    assert_eq!(check(Kind::Map, "", "TOWN"), Err(NameError::Taken("town".into())));
    assert_eq!(check(Kind::Map, "town", "TOWN"), Ok(()));
    assert_eq!(check(Kind::Image, "art.png", "picture"), Err(NameError::Extension("png")));
    assert_eq!(check(Kind::Sound, "drip.ogg", "drip.wav"), Err(NameError::Extension("ogg")));
    assert_eq!(check(Kind::Sound, "", "rain.WAV"), Ok(()));
}
