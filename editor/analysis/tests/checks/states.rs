//! Findings about objects' states and templates.

use tilesaga_analysis::{Checker, Code, Finding, typed};
use tilesaga_project::*;
use tilesaga_sim::Schema;

use crate::findings::assert_finds;
use crate::{check, load};

/// A map with the object `it`, whose states have these typed conditions.
fn with_states(conditions: &[&str]) -> Project {
    let mut project = load(&[
        ("flags.plist", "{stage={type=int; min=0; max=5;};}"),
        (
            "routines.plist",
            "{go={triggers=({events=({type=addToFlag; flagName=stage; amount=1;});});};}",
        ),
    ])
    .whole()
    .unwrap();
    let schema = Schema::of(&project);
    let state = |text: &&str| ObjectState {
        conditions: typed::parse(text, &schema, &[]).unwrap(),
        ..Default::default()
    };
    let mut map = Map::new(4, 4, 16, 16);
    map.objects.insert(
        "it",
        Object { states: conditions.iter().map(state).collect(), ..Default::default() },
    );
    project.maps.insert("room", map);
    project
}

fn findings(project: &Project) -> Vec<Finding> {
    check(project).into_iter().filter(|finding| finding.code != Code::CannotStart).collect()
}

#[test]
fn a_state_that_earlier_ones_cover_between_them_can_never_apply() {
    assert_finds(findings(&with_states(&["stage >= 3", "stage >= 1", ""])), &[]);
    assert_finds(
        findings(&with_states(&["stage < 2", "stage > 1", ""])),
        &[(Code::StateNever, "State 3 can never apply: whenever")],
    );
    assert_finds(
        findings(&with_states(&["stage < 2 and stage > 2"])),
        &[(Code::StateNever, "no values")],
    );
}

#[test]
fn narrowing_a_flag_is_noticed_on_a_map_that_did_not_change() {
    let (mut project, mut checker) = (with_states(&["stage < 4", ""]), Checker::default());
    let mut nevers = |project: &Project| {
        checker
            .check(project, &Default::default())
            .findings
            .iter()
            .filter(|each| each.code == Code::StateNever)
            .count()
    };
    assert_eq!(nevers(&project), 0);
    project.flags.get_mut("stage").unwrap().max = 3;
    assert_eq!(nevers(&project), 1);
}

#[test]
fn a_templates_fault_is_reported_once_and_an_instances_own_where_it_is() {
    let mut project = with_states(&["", "stage > 1"]);
    let objects = &mut project.maps.get_mut("room").unwrap().objects;
    let mut template = objects.get("it").unwrap().clone();
    template.states[0].sprite = Some("chest".into());
    let [field, value] = ["box", "urn"].map(|name| Filling::Name(Kind::Sprite, name.into()));
    let instance = Object { template: Some("chest".into()), ..Default::default() };
    objects.insert("it", instance.clone());
    objects.insert(
        "odd",
        Object { overrides: vec![Override { field, value, ..Default::default() }], ..instance },
    );
    project.templates.insert("chest", template);
    assert_finds(
        findings(&project),
        &[
            (Code::UnknownName, "template chest: There is no sprite called chest"),
            (Code::UnusedOverride, "odd: It overrides the sprite box"),
            (Code::StateNever, "template chest: State 2"),
        ],
    );
}

#[test]
fn a_plate_needs_a_true_or_false_flag_and_a_shop_a_currency() {
    let mut project = with_states(&[""]);
    project.maps.get_mut("room").unwrap().objects.get_mut("it").unwrap().holds =
        Some("stage".into());
    project.shops.insert("stall", Shop::default());
    assert_finds(
        findings(&project),
        &[(Code::BadValue, "A plate holds"), (Code::UnknownName, "No currency")],
    );
}
