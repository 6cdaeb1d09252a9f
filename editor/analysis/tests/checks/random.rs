//! Random conditions over a world small enough to try every state of.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use tilesaga_project::*;
use tilesaga_sim::{Memory, Schema, Story};

const FLAGS: &str = r#"{met={type=bool;}; night={type=bool; initial=YES;}; stage={type=int; min=-1; max=2;};
    "the guild"={type=choice; values=(reed, and, "");};}"#;

/// A project with flags and one item, and no conversations.
pub fn small_world() -> Project {
    crate::load(&[("flags.plist", FLAGS), ("items.plist", "{coin={};}")]).whole().unwrap()
}

pub fn every_state(schema: &Schema) -> Vec<Story<'_>> {
    let with_coins = |count| {
        let mut story = Story::new(schema, Memory::default());
        story.set_count("coin", count);
        story
    };
    let mut states = Vec::from_iter((0..4).map(with_coins));
    for (name, rule) in schema.flags() {
        let (min, max) = rule.domain.bounds();
        for mut state in std::mem::take(&mut states) {
            for number in min..=max {
                state.set_number(name, number);
                states.push(state.clone());
            }
        }
    }
    states
}

pub fn conditions(rng: &mut Pcg32, depth: usize) -> Vec<Condition> {
    let count = if rng.random_ratio(1, 15) { 0 } else { rng.random_range(1..=3) };
    (0..count).map(|_| condition(rng, depth)).collect()
}

fn condition(rng: &mut Pcg32, depth: usize) -> Condition {
    if depth > 0 && rng.random_ratio(2, 5) {
        return Condition::group(*Group::ALL.choose(rng).unwrap(), conditions(rng, depth - 1));
    }
    let (any, equality) =
        (*Operation::ALL.choose(rng).unwrap(), Operation::ALL[rng.random_range(0..2)]);
    match rng.random_range(0..6) {
        0 => Condition::item("coin", any, rng.random_range(0..=2)),
        1 | 2 => Condition::flag("stage", any, &rng.random_range(-2..=3).to_string()),
        3 => Condition::flag(
            "the guild",
            equality,
            ["reed", "and", "", "no such"].choose(rng).unwrap(),
        ),
        _ => Condition::flag(
            ["met", "night"].choose(rng).unwrap(),
            equality,
            ["true", "NO"].choose(rng).unwrap(),
        ),
    }
}

/// Entry points of which some are `otherwise` and some shut out an earlier one by hand.
pub fn conversation(rng: &mut Pcg32) -> Conversation {
    let (mut conversation, mut previous) = (Conversation::default(), None::<Vec<_>>);
    for number in 0..rng.random_range(1..=6) {
        let mut node = Node {
            conditions: conditions(rng, 2),
            otherwise: rng.random_ratio(1, 5),
            ..Node::default()
        };
        let shut_out = previous.replace(node.conditions.clone()).filter(|_| rng.random());
        node.conditions.extend(shut_out.map(|earlier| Condition::negation(&earlier)));
        conversation.entry_points.push(number.to_string().into());
        conversation.nodes.insert(number.to_string(), node);
    }
    conversation
}
