use tilesaga_project::Kind::{Creature, Item};
use tilesaga_project::{Access, Attribute, ItemCount, ObjectState, Point, Project};
use tilesaga_sim::{ActorId, Game, Happening, Load, Refusal};

use crate::scene::*;

const ITEMS: &str = "{
    coin = {};
    stone = {weight=4; throwDamage=5; throwRange=3;};
    apple = {stack=2; consumed=YES; useTime=30; onUse=({events=({type=heal; amount=5;});});};
    crown = {key=YES; weight=99;};
    sword = {weight=3; slot=weapon; bonus={strength=2;};};
    axe = {weight=3; slot=weapon; bonus={strength=3;};};
    ring = {slot=charm; bonus={health=5; armour=1; speed=25; sight=2; hearing=3;};};
    bomb = {consumed=YES; throwDamage=0; onLanding=({events=(
        {type=after; ticks=150; sprite=bomb; triggers=({events=({type=hurt; amount=9; whom={who=near;};});});});});};
}";

fn counts(list: &str) -> Vec<ItemCount> {
    let count = |(count, item): (&str, &str)| ItemCount {
        item: item.into(),
        count: count.parse().unwrap(),
        ..Default::default()
    };
    list.split(", ").filter_map(|each| each.split_once(' ')).map(count).collect()
}

/// The hero can carry a weight of 10 in 3 spaces.
fn carrying(drawing: &str, pack: &str) -> Project {
    let mut project = stage(
        drawing,
        &[],
        &[(Item, ITEMS), (Creature, "{dummy={faction=monsters; health=20;};}")],
    );
    let hero = project.creatures.get_mut("hero").unwrap();
    (hero.most_weight, hero.space, hero.pack) = (10, 3, counts(pack));
    project
}

fn holding(mut project: Project, access: Access, contents: &str) -> Game {
    let object = project.object_mut("here", "1");
    object.contents = counts(contents);
    object.states =
        vec![ObjectState { access, solid: access == Access::Chest, ..Default::default() }];
    start(project)
}

#[test]
fn a_pack_is_limited_by_weight() {
    let mut game = holding(carrying("@1", ""), Access::Chest, "3 stone");
    game.play("e, pickUp");
    assert_eq!((game.story().count("stone"), lying_at(&game, 1, 0)), (2, "1 stone".into()));
    assert_eq!(refusal(&mut game, "take 1 stone"), Refusal::NoRoom);
}

#[test]
fn a_pack_is_limited_by_space_and_what_is_worn_takes_none() {
    let mut game = holding(carrying("@1", "900 coin, 1 sword"), Access::Chest, "9 apple, 1 ring");
    game.play("e, take 9 apple");
    assert_eq!(
        (game.story().count("apple"), game.load_of(ActorId::HERO)),
        (4, Load { weight: 3, spaces: 3 })
    );
    assert_eq!(refusal(&mut game, "takeOff weapon"), Refusal::NoRoom);
    game.play("wear ring");
    assert_eq!(lying_at(&game, 1, 0), "5 apple");
}

#[test]
fn worn_items_change_attributes_until_they_come_off() {
    let mut game = start(carrying("@", "1 ring, 1 sword, 1 axe"));
    let all = |game: &Game| {
        use Attribute::*;
        [Health, Strength, Armour, Speed, Sight, Hearing].map(|each| game.hero().attribute(each))
    };
    assert_eq!(all(&game), [1005, 7, 1, 125, 10, 5]);
    game.play("wear sword, drop 1 ring");
    assert_eq!((all(&game), game.hero().health), ([1000, 6, 0, 100, 8, 2], 1000));
}

#[test]
fn an_event_that_takes_a_worn_item_takes_it_off() {
    let mut project = carrying("@", "1 sword");
    button(&mut project, "sell", "{type=takeItem; itemName=sword;}");
    let mut game = start(project);
    game.play("press sell");
    assert_eq!(game.hero().attribute(Attribute::Strength), 4);
}

#[test]
fn using_an_item_takes_its_own_time_and_can_use_it_up() {
    let mut game = start(carrying("@", "1 apple, 1 coin"));
    game.play("use apple");
    assert_eq!(game.now(), 30);
    assert_eq!(
        ["use apple", "use coin"].map(|action| refusal(&mut game, action)),
        [Refusal::NotCarried, Refusal::Useless]
    );
}

#[test]
fn a_thrown_item_flies_hurts_and_lands() {
    let mut project = carrying("@.1...", "2 stone");
    cast(&mut project, "1", "dummy");
    let mut game = start(project);
    assert_eq!(damage_to("dummy", &game.play("throw 5,0 stone")), [5]);
    assert_eq!(lying_at(&game, 2, 0), "1 stone");
    let mut game = start(carrying("@.....", "1 stone"));
    game.play("throw 5,0 stone");
    assert_eq!(lying_at(&game, 3, 0), "1 stone");
}

#[test]
fn a_bomb_burns_where_it_lands_and_then_hurts_those_near() {
    let mut project = carrying("@...1", "1 bomb");
    cast(&mut project, "1", "dummy");
    let mut game = start(project);
    game.play("throw 3,0 bomb, wait");
    assert_eq!(game.fuses().next().unwrap().0, Point::new(3, 0));
    let happenings = game.play("wait");
    assert_eq!(
        (damage_to("dummy", &happenings), damage_to("hero", &happenings)),
        (vec![9], vec![])
    );
    assert_eq!(lying_at(&game, 3, 0), "");
}

#[test]
fn a_key_item_always_fits_and_cannot_be_dropped_thrown_or_stored() {
    let mut game = holding(carrying("@1", "2 stone, 4 apple"), Access::Chest, "1 crown");
    game.play("e, take 1 crown");
    for action in ["drop 1 crown", "throw 1,0 crown"] {
        assert_eq!(refusal(&mut game, action), Refusal::KeyItem);
    }
    game.play("close");
    assert_eq!(refusal(&mut game, "drop 1 crown"), Refusal::KeyItem);
}

#[test]
fn a_chest_keeps_what_is_put_in_and_shuts_when_the_player_walks_off() {
    let mut game = holding(carrying(".@1", "5 coin"), Access::Chest, "");
    game.play("interact, drop 2 coin");
    assert_eq!((game.opened(), lying_at(&game, 2, 0)), (Some(Point::new(2, 0)), "2 coin".into()));
    game.play("w, drop 1 coin");
    assert_eq!((game.opened(), lying_at(&game, 0, 0)), (None, "1 coin".into()));
}

#[test]
fn a_loose_item_is_picked_up_at_once_and_is_then_gone() {
    let mut game = holding(carrying("@1", ""), Access::Loose, "3 coin");
    game.play("interact");
    assert_eq!((game.story().count("coin"), game.opened(), game.props().count()), (3, None, 0));
}

#[test]
fn the_dead_drop_what_they_carried_and_their_corpse_opens() {
    let mut project = carrying("@Z", "");
    project.creatures.get_mut("zombie").unwrap().pack = counts("1 sword");
    project.object_mut("here", "Z").contents = counts("2 coin");
    let mut game = start(project);
    assert_eq!(damage_to("hero", &game.play("e, e, interact")), [5]);
    assert_eq!(
        (game.opened(), lying_at(&game, 1, 0)),
        (Some(Point::new(1, 0)), "2 coin, 1 sword".into())
    );
}

#[test]
fn a_gift_that_does_not_fit_falls_at_the_players_feet() {
    let mut project = carrying("@", "1 stone");
    button(&mut project, "gift", "{type=giveItem; itemName=stone; count=4;}");
    let mut game = start(project);
    assert!(
        game.play("press gift").contains(&Happening::Spilled { item: "stone".into(), count: 3 })
    );
    assert_eq!((game.story().count("stone"), lying_at(&game, 0, 0)), (2, "3 stone".into()));
}
