use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tilesaga_analysis::typed::{complete, failing_clause, parse, print};
use tilesaga_project::{Condition, Test};
use tilesaga_sim::{Memory, Schema, Story};

use crate::random::{self, every_state, small_world};

fn schema() -> Schema {
    Schema::of(&small_world())
}

#[test]
fn printed_conditions_parse_to_the_same_logic() {
    let (rng, schema) = (&mut Pcg32::seed_from_u64(1), schema());
    let states = every_state(&schema);
    for _ in 0..200 {
        let conditions = random::conditions(rng, 3);
        let text = print(&conditions, &schema);
        let parsed = parse(&text, &schema, &[]).expect(&text);
        assert!(
            states.iter().all(|state| state.holds(&parsed) == state.holds(&conditions)),
            "{text}"
        );
    }
}

#[test]
fn and_binds_tighter_than_or_and_other_spellings_are_understood() {
    let schema = schema();
    let tidied = |text| print(&parse(text, &schema, &[]).unwrap(), &schema);
    assert_eq!(tidied("met||night&&coin"), "met or (night and coin >= 1)");
    assert_eq!(
        tidied("!met AND stage ≥ -1 and \"the guild\" is not reed"),
        "not met and stage >= -1 and \"the guild\" != reed"
    );
}

#[test]
fn a_slip_is_refused_with_what_to_do() {
    let deep = "(".repeat(100_000);
    for (text, words) in [
        ("met and", "Name a flag"),
        ("(met", "“)” is missing"),
        ("met)", "closes nothing"),
        ("stage", "as in stage == 1"),
        ("coin > lots", "with a number"),
        ("\"the guild", "closing quote"),
        ("met night", "Join the parts"),
        (&deep, "nested"),
    ] {
        assert!(parse(text, &schema(), &[]).unwrap_err().to_string().contains(words), "{words}");
    }
}

#[test]
fn an_unknown_condition_survives_retyping_but_cannot_be_made_up() {
    let before = [Condition::from(Test::Unknown("moon".into()))];
    assert_eq!(
        parse(&(print(&before, &schema()) + " and met"), &schema(), &before).unwrap()[..1],
        before
    );
    assert!(parse("?moon", &schema(), &[]).is_err());
}

#[test]
fn any_text_at_all_can_be_parsed_and_completed() {
    let (rng, schema) = (&mut Pcg32::seed_from_u64(2), schema());
    let pieces = [
        "met",
        "coin",
        "item",
        "not",
        "and",
        "or",
        " ",
        " ",
        "(",
        ")",
        "\"",
        "≥",
        "=",
        "!",
        "?",
        "é",
        "剣",
        "-",
        "9",
        "\u{a0}",
        "99999999999999999999",
    ];
    for _ in 0..5000 {
        let text =
            String::from_iter((0..rng.random_range(0..8)).map(|_| *pieces.choose(rng).unwrap()));
        assert!(text.get(complete(&text, &schema).replaces).is_some(), "{text}");
        if let Ok(conditions) = parse(&text, &schema, &[]) {
            assert!(parse(&print(&conditions, &schema), &schema, &[]).is_ok(), "{text}");
        }
    }
}

#[test]
fn completion_offers_what_can_come_next() {
    let words = |text| complete(text, &schema()).words.join(", ");
    assert_eq!(words("met and n"), "night, not, coin");
    assert_eq!(words("gui"), "\"the guild\"");
    assert_eq!(words("\"the guild\" == "), "reed, \"and\", \"\"");
    assert_eq!(words("met "), "and, or");
    assert_eq!(complete("met and ni", &schema()).replaces, 8..10);
}

#[test]
fn a_hidden_response_names_the_clause_that_hides_it() {
    let schema = schema();
    let conditions = parse("night and coin >= 3 and met", &schema, &[]).unwrap();
    assert_eq!(
        failing_clause(&conditions, &Story::new(&schema, Memory::default())),
        Some(&conditions[1])
    );
}
