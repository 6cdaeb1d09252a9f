use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tilesaga_analysis::Checker;
use tilesaga_project::map::{Collision, Mark, Road};
use tilesaga_project::*;

use crate::findings::town;
use crate::random::{self, small_world};

fn edit(project: &mut Project, rng: &mut Pcg32) -> Option<()> {
    let (name, id) =
        (["smith", "baker"][rng.random_range(0..2)], rng.random_range(0..6).to_string());
    let at = Point::new(rng.random_range(0..5), 0);
    let task = rng.random_range(0..16);
    match task {
        0 => project.conversations.insert(name, random::conversation(rng)),
        1 if rng.random() => project.remove(Kind::Conversation, name),
        1 => project.conversations.get_mut(name)?.entry_points.reverse(),
        2 => project.flags.get_mut("stage")?.max = rng.random_range(0..3),
        3 => project
            .maps
            .get_mut("town")?
            .collision
            .set(at, Collision::from_number(rng.random_range(0..3))),
        4 => project.maps.get_mut("town")?.roads.set(at, Road::from_number(rng.random_range(0..5))),
        5 => project
            .tilesets
            .get_mut("ground")?
            .change_tile(Spot::default(), |tile| tile.solid = Some(rng.random())),
        6 if rng.random() => project.images.insert("torn.png", Asset::default()),
        6 => project.remove(Kind::Image, "torn.png"),
        7 => drop(project.conversations.get_mut(name)?.nodes.remove(&*id)),
        _ => {
            let node = project.conversations.get_mut(name)?.nodes.get_mut(&*id)?;
            match task {
                8 => node.conditions = random::conditions(rng, 1),
                9 => node.next = Some(Target::Node(rng.random_range(0..6).to_string().into())),
                10 => node.text = ["Hello", "{met}", "{mat}"][rng.random_range(0..3)].into(),
                11 => node.otherwise ^= true,
                12 => node.triggers = vec![Trigger::always(vec![Event::set_flag("met", "true")])],
                13 | 14 => {
                    node.responses.first_mut()?.1.text =
                        ["Aye", "{night}", "No"][rng.random_range(0..3)].into()
                }
                _ => {
                    let added = node.responses.add("Yes");
                    node.responses[added].1.conditions = random::conditions(rng, 1);
                }
            }
        }
    }
    Some(())
}

#[test]
fn after_any_edits_and_undos_a_checker_says_what_a_fresh_one_would() {
    let rng = &mut Pcg32::seed_from_u64(1);
    let (mut checker, mut project) =
        (Checker::default(), Project { flags: small_world().flags, ..town("") });
    let mut history = Vec::new();
    for _ in 0..1000 {
        history.push(project.clone());
        if rng.random_ratio(1, 20) {
            project = history[rng.random_range(0..history.len())].clone();
        }
        for _ in 0..rng.random_range(1..3) {
            edit(&mut project, rng);
        }
        let [kept, fresh] = [&mut checker, &mut Checker::default()]
            .map(|each| each.check(&project, &BTreeMap::new()));
        assert_eq!((kept.findings, kept.flag_uses), (fresh.findings, fresh.flag_uses));
    }
}
