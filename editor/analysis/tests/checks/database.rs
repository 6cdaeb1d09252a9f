//! Findings about the parts of a game that are not maps or conversations.

use tilesaga_analysis::{Code, Finding};
use tilesaga_project::Map;
use tilesaga_project::map::Crowd;

use crate::findings::assert_finds;
use crate::{check, load};

fn findings(files: &[(&str, &str)]) -> Vec<Finding> {
    check(&load(files).whole().unwrap())
}

/// A routine with these events.
fn routine(name: &str, events: &str) -> String {
    format!("{name}={{triggers=({{events=({events});}});}};")
}

#[test]
fn a_misspelt_command_is_found_on_both_sides() {
    let routines = format!("{{{}}}", routine("cry", "{type=utter; command=halp;}"));
    let brains = "{guard={behaviour=idle; reactions=({command=help; does=come;}, {command=thief; does=attack;});};}";
    assert_finds(
        findings(&[("routines.plist", &routines), ("brains.plist", brains)]),
        &[
            (Code::UnheededCommand, "guard: Nothing gives the command “help”. Did you mean halp?"),
            (
                Code::UnheededCommand,
                "cry: No brain reacts to the command “halp”. Did you mean help?",
            ),
        ],
    );
}

#[test]
fn an_event_that_could_do_nothing_is_found() {
    for (event, words) in [
        ("{type=spawn;}", "needs a creature"),
        ("{type=utter;}", "needs a text"),
        ("{type=playSound;}", "needs a sound"),
        ("{type=remove; whom={who=named;};}", "needs the name"),
        ("{type=utter; text=Oi; audience=(guards, wach);}", "is called “wach”"),
    ] {
        let routines = format!("{{{}}}", routine("it", event));
        let files = [
            ("routines.plist", routines.as_str()),
            ("creatures.plist", "{guard={groups=(guards, watch);};}"),
        ];
        assert_finds(findings(&files), &[(Code::UnknownName, words)]);
    }
}

#[test]
fn a_hunter_needs_prey_and_a_switch_needs_a_brain() {
    let brains = "{it={behaviour=hunt; reactions=({command=fight; does=switchBrain;});};}";
    assert_finds(
        findings(&[("brains.plist", brains)]),
        &[(Code::UnknownName, "to hunt"), (Code::UnknownName, "to switch to")],
    );
}

#[test]
fn routines_may_call_themselves_only_through_a_fuse() {
    let call = |name: &str| format!("{{type=call; routine={name};}}");
    let by_chance =
        format!("{{type=oneOf; chances=({{triggers=({{events=({});}});}});}}", call("a"));
    let later = format!("{{type=after; ticks=9; triggers=({{events=({});}});}}", call("clock"));
    let all = [("a", call("b")), ("b", by_chance), ("clock", later), ("echo", call("echo"))];
    let routines = format!("{{{}}}", all.map(|(name, events)| routine(name, &events)).concat());
    assert_finds(
        findings(&[("routines.plist", &routines)]),
        &[
            (Code::Recursion, "a, b call each other"),
            (Code::Recursion, "echo: The routine calls itself"),
        ],
    );
}

#[test]
fn two_buttons_cannot_always_share_a_key() {
    assert_finds(
        findings(&[("buttons.plist", "{go={key=Q;}; stop={key=q;}; a={}; b={};}")]),
        &[(Code::KeyClash, "stop: The button go")],
    );
}

#[test]
fn a_crowd_needs_a_road_and_has_a_limit() {
    let mut project = load(&[("creatures.plist", "{ant={};}")]).whole().unwrap();
    let mut map = Map::new(4, 4, 16, 16);
    map.crowds =
        vec![Crowd { creature: "ant".into(), size: Crowd::LARGEST + 1, ..Crowd::default() }];
    project.maps.insert("hill", map);
    let mut found = check(&project);
    found.retain(|finding| finding.code != Code::CannotStart);
    assert_finds(found, &[(Code::BadValue, "the most is 1000000"), (Code::NoRoad, "no road")]);
}
