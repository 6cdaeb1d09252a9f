//! Each kind of finding, from a project that has only that fault.

use tilesaga_analysis::{Checker, Code, Finding, typed};
use tilesaga_project::map::{Collision, Road};
use tilesaga_project::*;
use tilesaga_sim::Schema;

use crate::{check, load};

#[track_caller]
pub fn assert_finds(findings: Vec<Finding>, expected: &[(Code, &str)]) {
    let fits = |(finding, (code, words)): (&Finding, &(Code, &str))| {
        finding.code == *code && format!("{}: {}", finding.site, finding.message).contains(words)
    };
    assert!(
        findings.len() == expected.len() && findings.iter().zip(expected).all(fits),
        "{findings:#?}"
    );
}

/// A story with one conversation, which begins at `a`, and an item that sets every flag.
fn story(nodes: &str) -> Project {
    let set = |flag: &str| format!("{{type=setFlag; flagName={flag}; flagValue=1;}}");
    let met = "({type=flag; params={flagName=met; operation=equals; flagValue=true;};})";
    load(&[
        ("flags.plist", "{met={type=bool;}; stage={type=int; min=0; max=5000000;};}"),
        (
            "items.plist",
            &format!("{{coin={{onUse=({{events=({}, {});}});}};}}", set("met"), set("stage")),
        ),
        (
            "dialogs/smith.plist",
            &format!("{{entryPoints=(a); dialog={{{}}};}}", nodes.replace("MET", met)),
        ),
    ])
    .whole()
    .unwrap()
}

/// The findings for entry points with these typed conditions, which are called 1, 2 and so on.
fn entries(guards: &[&str]) -> Vec<Finding> {
    let (mut project, mut conversation) = (story(""), Conversation::default());
    let schema = Schema::of(&project);
    for (number, guard) in (1..).zip(guards) {
        let conditions = typed::parse(guard, &schema, &[]).unwrap();
        conversation.nodes.insert(format!("{number}"), Node { conditions, ..Node::default() });
        conversation.entry_points.push(format!("{number}").into());
    }
    project.conversations.insert("smith", conversation);
    check(&project)
}

#[test]
fn entry_points_that_overlap_leave_a_gap_or_never_open_are_found() {
    assert_finds(entries(&["met", "not met"]), &[]);
    assert_finds(
        entries(&["met", "coin >= 3", "stage > 7 and stage < 8"]),
        &[
            (
                Code::EntryOverlap,
                "When met is true and the player has 3 coins, both 1 and 2 are open.",
            ),
            (Code::EntryNever, "node 3"),
            (Code::EntryGap, "In a new game"),
        ],
    );
}

#[test]
fn one_value_among_millions_is_enough_for_an_overlap() {
    assert_finds(
        entries(&["stage <= 3141592", "stage >= 3141592"]),
        &[(Code::EntryOverlap, "stage is 3141592")],
    );
}

#[test]
fn thousands_of_exclusive_entry_points_have_no_overlap() {
    let guards = Vec::from_iter((0..2000).map(|stage| format!("stage == {stage}")));
    assert_finds(
        entries(&Vec::from_iter(guards.iter().map(String::as_str))),
        &[(Code::EntryGap, "When stage is")],
    );
}

#[test]
fn broken_links_traps_and_islands_are_found() {
    assert_finds(
        check(&story("a={branches=({nextDialog=z;});};")),
        &[(Code::MissingTarget, "node z")],
    );
    assert_finds(
        check(&story("a={responses={1={ifSelected={nextDialog=a;};};};};")),
        &[(Code::NoWayOut, "node a")],
    );
    assert_finds(
        check(&story("a={nextDialog=a; triggers=({events=({type=endGame; ending=dawn;});});};")),
        &[],
    );
    assert_finds(check(&story("a={}; b={};")), &[(Code::UnreachableNode, "node b")]);
    assert_finds(
        check(&story("")),
        &[(Code::MissingTarget, "entry point a"), (Code::EntryGap, "At all times")],
    );
}

#[test]
fn responses_that_can_all_be_hidden_or_are_never_offered_are_found() {
    assert_finds(
        check(&story("a={responses={1={conditions=MET;};};};")),
        &[(Code::NoResponse, "In a new game")],
    );
    assert_finds(check(&story("a={responses={1={conditions=MET;};}; nextDialog=_END_;};")), &[]);
    let never = "a={responses={1={}; 2={conditions=({type=any; params={conditions=();};});};};};";
    assert_finds(check(&story(never)), &[(Code::ResponseNever, "response 2")]);
}

#[test]
fn values_that_a_flag_or_a_count_cannot_hold_are_found() {
    for (guard, words) in [
        ("stage == -1", "cannot be “-1”"),
        ("met > false", "no order"),
        ("coin > 10000", "0 to 9999"),
    ] {
        assert_finds(entries(&[&format!("always or {guard}")]), &[(Code::BadValue, words)]);
    }
    assert!(
        entries(&["mood == 3 or mood == glum"])
            .iter()
            .any(|finding| finding.message.contains("disagree"))
    );
    let mut project = story("a={};");
    project.flags.get_mut("stage").unwrap().initial = Some("many".into());
    assert_finds(check(&project), &[(Code::BadValue, "cannot start as “many”")]);
}

#[test]
fn a_mistyped_flag_gets_the_near_name_suggested() {
    let hint = "Did you mean met?";
    assert_finds(
        entries(&["mte", "not mte"]),
        &[(Code::UndeclaredFlag, hint), (Code::FlagNeverSet, hint)],
    );
}

#[test]
fn an_unknown_event_is_a_warning_and_an_unknown_condition_an_error_about_which_nothing_is_claimed()
{
    assert_finds(
        check(&story("a={conditions=({type=moon;}); triggers=({events=({type=juggle;});});};")),
        &[(Code::UnknownCondition, "“moon”"), (Code::UnknownEvent, "“juggle”")],
    );
}

#[test]
fn a_file_that_cannot_be_read_is_a_finding_and_is_not_held_against_those_who_mention_it() {
    let loaded = load(&[
        ("flags.plist", "<dict>"),
        ("dialogs/baker.plist", "{dialog={}; dialog={};}"),
        (
            "dialogs/smith.plist",
            r#"{entryPoints=(a); dialog={a={text="{met}"; triggers=({events=({type=startConversation; conversation=baker;});});};};}"#,
        ),
    ]);
    let findings = Checker::default().check(&loaded.project, &loaded.problems).findings;
    assert_finds(findings, &[(Code::DoubledKey, "“dialog”"), (Code::Unreadable, "ends before")]);
}

/// A strip of five tiles, with the start on the first and a chest on the last.
pub fn town(objects: &str) -> Project {
    let map = format!(
        r#"{{width=5; height=1; tileWidth=8; tileHeight=8; tilesets=(ground); layers=({{rows={{0="..a0";}};}});
        objects={{start={{kind=place; position="0,0";}}; {objects}
            chest={{kind=chest; position="4,0"; states=({{solid=YES; hooks=({{on=use;}});}});}};}};}}"#
    );
    load(&[
        ("project.plist", "{format=1; hero=hero; start={map=town; place=start;};}"),
        ("creatures.plist", "{hero={}; crab={habitat=(beach);};}"),
        ("terrains.plist", "{beach={}; forest={};}"),
        ("tilesets/ground.plist", "{tileWidth=8; tileHeight=8;}"),
        ("maps/town.plist", &map),
    ])
    .whole()
    .unwrap()
}

fn teleport(name: &str, x: i32, place: &str) -> String {
    let event = format!("{{type=teleport; map=town; place={place};}}");
    format!(
        r#"{name}={{kind=teleport; position="{x},0"; states=({{hooks=({{on=enter; triggers=({{events=({event});}});}});}});}};"#
    )
}

fn walled(mut project: Project, x: i32) -> Project {
    project.maps.get_mut("town").unwrap().collision.set(Point::new(x, 0), Collision::Wall);
    project
}

#[test]
fn things_in_walls_or_behind_them_are_found() {
    assert_finds(check(&town("")), &[]);
    assert_finds(check(&walled(town(""), 4)), &[(Code::OnSolidTile, "chest")]);
    assert_finds(check(&walled(town(""), 2)), &[(Code::CannotWalkTo, "chest")]);
}

#[test]
fn a_teleport_gets_the_player_past_a_wall() {
    let objects = teleport("gate", 1, "beyond") + r#"beyond={kind=place; position="3,0";};"#;
    assert_finds(check(&walled(town(&objects), 2)), &[]);
}

#[test]
fn a_teleport_that_lands_on_a_teleport_or_nowhere_is_found() {
    let objects = teleport("gate", 1, "arch") + &teleport("arch", 2, "strat");
    assert_finds(
        check(&town(&objects)),
        &[
            (Code::UnknownName, "Did you mean start?"),
            (Code::TeleportOnTeleport, "gate lands on the teleport arch"),
        ],
    );
}

#[test]
fn a_road_with_a_loose_end_is_found() {
    let mut project = town("");
    let roads = &mut project.maps.get_mut("town").unwrap().roads;
    roads.write_row(Point::default(), &[Road::Escape, Road::LeftRight, Road::LeftRight]);
    assert_finds(check(&project), &[(Code::LooseRoad, "at 2,0")]);
}

#[test]
fn encounter_tables_that_cannot_work_are_found() {
    let table = "{terrain=forest; rows=({creature=crab;});}";
    let encounters =
        load(&[("encounters/a.plist", table), ("encounters/b.plist", "{terrain=forest;}")])
            .project
            .encounters;
    assert_finds(
        check(&Project { encounters, ..town("") }),
        &[(Code::WrongHabitat, "crab"), (Code::UnusedTable, "table b")],
    );
}

#[test]
fn a_game_with_maps_needs_a_start_and_a_hero() {
    let findings = check(&Project { settings: Default::default(), ..town("") });
    assert_finds(findings, &[(Code::CannotStart, "no start"), (Code::CannotStart, "no hero")]);
}
