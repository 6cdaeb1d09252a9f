//! The checker and its fixes, held against the game's own evaluator in every state.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use tilesaga_analysis::{Code, Finding, Remedy, Witness, fix_all_overlaps, fix_overlap};
use tilesaga_project::{Condition, Conversation, Node, NodeId, Operation};
use tilesaga_sim::{Dialogue, Memory, Schema, Story};

use crate::random::{self, every_state, small_world};

fn entry_findings(conversation: &Conversation) -> Vec<Finding> {
    let mut project = small_world();
    project.conversations.insert("smith", conversation.clone());
    let mut findings = crate::check(&project);
    findings.retain(|finding| finding.code.word().starts_with("entry-"));
    findings
}

fn each_case(count: u64, test: impl Fn(&Conversation, &Schema, &[Story<'_>])) {
    let schema = Schema::of(&small_world());
    let states = every_state(&schema);
    (0..count).for_each(|seed| {
        test(&random::conversation(&mut Pcg32::seed_from_u64(seed)), &schema, &states)
    });
}

#[test]
fn every_overlap_gap_and_impossible_entry_point_is_found_and_none_invented() {
    each_case(150, |conversation, _, states| {
        let (mut expected, mut never) =
            (BTreeSet::new(), BTreeSet::from_iter(&conversation.entry_points));
        for open in states.iter().map(|state| Dialogue::open_entries(conversation, state)) {
            expected.extend(open.is_empty().then_some((Code::EntryGap, Vec::new())));
            for (place, &later) in open.iter().enumerate() {
                never.remove(later);
                expected.extend(
                    open[..place]
                        .iter()
                        .map(|&earlier| (Code::EntryOverlap, vec![earlier.clone(), later.clone()])),
                );
            }
        }
        expected.extend(never.into_iter().map(|id| (Code::EntryNever, vec![id.clone()])));
        let mut found = Vec::from_iter(
            entry_findings(conversation).into_iter().map(|each| (each.code, each.nodes)),
        );
        found.sort();
        assert_eq!(found, Vec::from_iter(expected), "{conversation:?}");
    });
}

#[test]
fn a_witness_shows_what_it_claims_and_needs_all_of_its_values() {
    each_case(300, |conversation, schema, _| {
        for finding in
            entry_findings(conversation).iter().filter(|each| each.code != Code::EntryNever)
        {
            let shows = |witness: &Witness| {
                let mut story = Story::new(schema, Memory::default());
                witness.apply(&mut story);
                let open = Dialogue::open_entries(conversation, &story);
                open.is_empty() == (finding.code == Code::EntryGap)
                    && finding.nodes.iter().all(|id| open.contains(&id))
            };
            let witness = finding.witness.as_ref().unwrap();
            assert!(shows(witness), "{finding:?}");
            for left_out in 0..witness.flags.len() + witness.items.len() {
                let mut less = witness.clone();
                match left_out.checked_sub(less.flags.len()) {
                    Some(item) => drop(less.items.remove(item)),
                    None => drop(less.flags.remove(left_out)),
                }
                assert!(!shows(&less), "{finding:?}");
            }
        }
    });
}

/// Asserts that the same entry point wins in every state, and that what is open passes `is_fixed`.
fn assert_fixed(
    before: &Conversation,
    after: &Conversation,
    states: &[Story<'_>],
    is_fixed: impl Fn(&[&NodeId]) -> bool,
) {
    for state in states {
        let open = Dialogue::open_entries(after, state);
        assert_eq!(open.first(), Dialogue::open_entries(before, state).first());
        assert!(is_fixed(&open), "{before:?}");
    }
}

#[test]
fn either_fix_removes_its_overlap_and_never_changes_the_winner() {
    each_case(40, |conversation, schema, states| {
        for finding in
            entry_findings(conversation).iter().filter(|each| each.code == Code::EntryOverlap)
        {
            for remedy in [Remedy::Otherwise, Remedy::AddCondition] {
                let (mut fixed, pair) =
                    (conversation.clone(), [&finding.nodes[0], &finding.nodes[1]]);
                fix_overlap(&mut fixed, schema, pair, remedy);
                assert_fixed(conversation, &fixed, states, |open| {
                    !pair.iter().all(|id| open.contains(id))
                });
            }
        }
    });
}

#[test]
fn fixing_all_leaves_at_most_one_entry_point_open_and_never_changes_the_winner() {
    each_case(50, |conversation, schema, states| {
        for remedy in [Remedy::Otherwise, Remedy::AddCondition] {
            let mut fixed = conversation.clone();
            fix_all_overlaps(&mut fixed, schema, remedy);
            assert_fixed(conversation, &fixed, states, |open| open.len() <= 1);
        }
    });
}

#[test]
fn the_added_condition_is_the_one_comparison_that_does_the_job() {
    let (met, late) = (
        Condition::flag("met", Operation::Equals, "true"),
        Condition::flag("stage", Operation::AtLeast, "2"),
    );
    let mut conversation =
        Conversation { entry_points: vec!["a".into(), "b".into()], ..Conversation::default() };
    conversation.nodes.insert("a", Node { conditions: vec![late.clone(), met], ..Node::default() });
    conversation.nodes.insert("b", Node { conditions: vec![late], ..Node::default() });
    assert_eq!(
        entry_findings(&conversation)[0].message,
        "When stage is 2 and met is true, both a and b are open."
    );
    fix_all_overlaps(&mut conversation, &Schema::of(&small_world()), Remedy::AddCondition);
    assert_eq!(
        conversation.nodes.get("b").unwrap().conditions[1..],
        [Condition::flag("met", Operation::Equals, "false")]
    );
}
