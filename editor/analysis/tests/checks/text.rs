use tilesaga_analysis::{Search, word_counts};
use tilesaga_project::Project;

fn project() -> Project {
    let talk = r#"{entityName=Brann; dialog={
        a={text="Gold, golden {gold} — GOLD!"; responses={1={text="No gold.";};};};
        b={text="[b] Who's there? [/b]"; speaker=Ida;}; c={};};}"#;
    crate::load(&[("dialogs/smith.plist", talk), ("items.plist", "{coin={description=gold;};}")])
        .project
}

#[test]
fn a_search_can_mind_case_and_whole_words_and_never_matches_a_flags_name() {
    let count = |case, words| -> usize {
        Search::new("gold", case, words)
            .unwrap()
            .hits(&project())
            .iter()
            .map(|hit| hit.matches.len())
            .sum()
    };
    assert_eq!(
        [count(false, false), count(true, false), count(false, true), count(true, true)],
        [5, 3, 4, 2]
    );
    assert!(Search::new("", false, false).is_none());
}

#[test]
fn replacing_takes_both_texts_literally_and_reaches_every_file() {
    let mut project = project();
    Search::new("gold", false, true).unwrap().replace_all(&mut project, "$1 tin");
    Search::new(".", false, false).unwrap().replace_all(&mut project, "!");
    let node = project.conversations.get("smith").unwrap().nodes.get("a").unwrap();
    assert_eq!(
        [&node.text, &node.responses[0].1.text],
        ["$1 tin, golden {gold} — $1 tin!", "No $1 tin!"]
    );
    assert_eq!(project.items.get("coin").unwrap().description, "$1 tin");
}

#[test]
fn lines_and_words_are_counted_by_speaker() {
    let project = project();
    let counts = word_counts(project.conversations.iter().map(|(name, each)| (name, &**each)));
    assert_eq!(
        Vec::from_iter(counts),
        [(None, (1, 2)), (Some("Brann"), (1, 4)), (Some("Ida"), (1, 2))]
    );
}
