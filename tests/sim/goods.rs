//! Production, consumption and drops change the town's one stock.

use maeul::sim::{Command, CommandError, Event};
use serde_json::json;

use crate::support::{TestTown, TownFixture, invariants};

/// A wall is a mill that turns 2 wheat into 3 flour every 5 seconds, and a bakery's visit takes 1 flour.
fn create_mill_town(rows: &[&str]) -> TownFixture {
    TownFixture::new(rows)
        .with_config("goods.wheat", json!({}))
        .with_config("goods.flour", json!({}))
        .with_config(
            "facilities.wall.produces",
            json!({ "goods": { "flour": 3 }, "inputs": { "wheat": 2 }, "every": 5 }),
        )
        .with_config("facilities.bakery.consumes.flour", 1)
}

fn get_wheat_and_flour(town: &TestTown) -> [i64; 2] {
    ["wheat", "flour"].map(|key| town.stock().get_amount(town.catalog().goods.find(key).unwrap()))
}

#[test]
fn each_producer_makes_one_batch_per_interval_while_all_its_inputs_are_in_stock() {
    let mut town = create_mill_town(&["WW"]).with_goods(json!({ "wheat": 7 })).build();
    town.run_seconds(4);
    assert_eq!(get_wheat_and_flour(&town), [7, 0]);
    town.run_seconds(1);
    assert_eq!(get_wheat_and_flour(&town), [3, 6]);
    town.run_seconds(60);
    assert_eq!(get_wheat_and_flour(&town), [1, 9]);
}

#[test]
fn a_batch_that_does_not_fit_is_not_made_and_takes_no_inputs() {
    let mut town = create_mill_town(&["W"])
        .with_config("goods.flour.capacity", 8)
        .with_goods(json!({ "wheat": 50 }))
        .build();
    town.run_seconds(60);
    assert_eq!(get_wheat_and_flour(&town), [46, 6]);
}

#[test]
fn lowering_a_capacity_destroys_no_stock() {
    let mut town =
        create_mill_town(&["H=B"]).with_goods(json!({ "flour": 50 })).with_resident([0, 0], 100).build();
    town.set_config("goods.flour.capacity", 10);
    town.run_seconds(30);
    assert_eq!(get_wheat_and_flour(&town), [0, 49]);
}

#[test]
fn customers_who_set_out_together_share_the_last_units_and_only_those_served_pay() {
    let mut town = create_mill_town(&["H====B"])
        .with_config("facilities.bakery.capacity", 4)
        .with_goods(json!({ "flour": 2 }))
        .with_residents(4, [0, 0], 1000)
        .build();
    town.run_seconds(60);
    invariants::assert_all(&town);
    assert_eq!((town.totals().visits, town.totals().income.0, get_wheat_and_flour(&town)), (2, 200, [0, 0]));
    assert!(!town.drain_events().iter().any(|event| matches!(event, Event::TurnedAway { .. })));
}

#[test]
fn nobody_walks_to_a_shop_that_is_out_of_stock_until_it_is_supplied() {
    let mut town = create_mill_town(&["H=B", "..."])
        .with_goods(json!({ "wheat": 2 }))
        .with_resident([0, 0], 1000)
        .build();
    town.run_seconds(30);
    assert_eq!(town.totals().trips, 0);
    town.build("wall", [0, 1]);
    town.run_seconds(60);
    assert_eq!(town.totals().visits, 3);
}

#[test]
fn a_producer_can_be_undone_only_until_its_first_batch() {
    let mut town = create_mill_town(&[".."]).with_goods(json!({ "wheat": 2 })).build();
    town.build("wall", [0, 0]);
    town.run_seconds(4);
    town.apply(Command::Undo);
    town.build("wall", [0, 0]);
    town.run_seconds(1);
    assert!(matches!(town.expect_error(Command::Undo), CommandError::UndoExpired { .. }));
}

#[test]
fn a_defeated_monster_drops_its_goods_up_to_the_capacity() {
    let mut town = create_mill_town(&["H=,,,,", "..,,@,", "..,,,,", "..,,,,"])
        .with_config("monsters.rat.fighter.drops.wheat", 4)
        .with_config("goods.wheat.capacity", 6)
        .with_character("hunter", [0, 0], 0)
        .build();
    town.run_until(|town| town.totals().monsters_beaten == 1);
    assert_eq!(get_wheat_and_flour(&town), [4, 0]);
    town.run_until(|town| town.totals().monsters_beaten == 2);
    assert_eq!(get_wheat_and_flour(&town), [6, 0]);
}

#[test]
fn a_modifier_reads_the_stock_as_of_the_start_of_the_hour() {
    let mut town = create_mill_town(&["WS"])
        .with_config("facilities.wall.produces.every", 2)
        .with_config(
            "facilities.shop.modifiers.glut",
            json!({ "stat": "price", "add": -1, "per": { "good": "flour" } }),
        )
        .with_goods(json!({ "wheat": 2, "flour": 10 }))
        .build();
    // An hour is 5 seconds.
    town.run_seconds(4);
    assert_eq!((get_wheat_and_flour(&town), town.get_stat([1, 0], "price")), ([0, 13], Some(90)));
    town.run_seconds(1);
    assert_eq!(town.get_stat([1, 0], "price"), Some(87));
}
