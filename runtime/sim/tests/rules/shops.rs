use tilesaga_project::Kind::{Item, Shop};
use tilesaga_sim::{Game, Happening, Refusal};

use crate::scene::*;

/// The player is in the shop with 50 coins, a gem, a pebble and two key items.
fn shopping() -> Game {
    let mut project = stage("@Z", &[], &[
        (Item, "{coin={weight=9;}; herb={}; anvil={weight=30;}; gem={value=40;}; pebble={}; seal={key=YES; value=9;}; map={key=YES;}; wine={};}"),
        (Shop, "{stall={rows=({itemName=herb; price=7; stock=2;}, {itemName=anvil; price=1;}, {itemName=map; price=60;},
            {itemName=wine; price=3; conditions=({type=item; params={itemName=herb;};});});};}"),
    ]);
    project.settings_mut().currency = Some("coin".into());
    let gifts = ["gem", "pebble", "seal", "map"]
        .map(|item| format!("{{type=giveItem; itemName={item};}}, "))
        .concat();
    button(
        &mut project,
        "shop",
        &format!(
            "{gifts}{{type=giveItem; itemName=coin; count=50;}}, {{type=openShop; shop=stall;}}, {{type=offerSave;}}"
        ),
    );
    let mut game = start(project);
    game.play("press shop");
    game
}

#[test]
fn buying_costs_the_price_and_needs_stock_money_and_room() {
    let mut game = shopping();
    game.play("buy 2 herb, buy 1 anvil");
    assert_eq!((game.money(), game.story().count("herb")), (35, 2));
    let refusals = ["buy 1 herb", "buy 1 map", "buy 1 anvil", "buy 1 gem"]
        .map(|action| refusal(&mut game, action));
    assert_eq!(
        refusals,
        [Refusal::SoldOut, Refusal::TooDear, Refusal::NoRoom, Refusal::NothingThere]
    );
}

#[test]
fn a_row_is_listed_only_while_its_conditions_hold() {
    let mut game = shopping();
    assert!(game.refuses("buy 1 wine"));
    game.play("buy 1 herb, buy 1 wine");
}

#[test]
fn a_shop_pays_half_and_takes_a_key_item_only_if_it_lists_it() {
    let mut game = shopping();
    game.play("sell 1 gem, sell 1 map");
    assert_eq!(game.money(), 50 + 20 + 30);
    for item in ["seal", "pebble", "coin"] {
        assert_eq!(refusal(&mut game, &format!("sell 1 {item}")), Refusal::Unwanted);
    }
}

#[test]
fn stock_is_remembered_and_grows_by_what_is_sold_back() {
    let mut game = shopping();
    game.play("buy 2 herb, sell 1 herb, close, press shop");
    assert_eq!(game.wares()[0].stock, Some(1));
}

#[test]
fn time_and_later_events_wait_until_the_shop_is_left() {
    let mut game = shopping();
    assert_eq!(refusal(&mut game, "wait"), Refusal::Shopping);
    assert_eq!((game.play("close"), game.now()), (vec![Happening::SaveOffered], 0));
    assert!(game.refuses("buy 1 herb"));
}
