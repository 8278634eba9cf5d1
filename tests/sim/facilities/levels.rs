//! Facility levels, which require visits and cost gold.

use maeul::content::Gold;
use maeul::sim::{Command, CommandError, ModifierSource, Tick, evaluate_facility};
use serde_json::json;

use crate::support::preview::apply_and_check_preview;
use crate::support::{TownFixture, create_upgrade_command};

fn create_levels_fixture(rows: &[&str]) -> TownFixture {
    let levels = json!([
        { "cost": 300, "buffs": { "price": 10, "envir": 4 }, "capacity": 2, "upkeep": 7 },
        { "cost": 700, "visits": 2, "buffs": { "price": 25 }, "upkeep": 1 },
    ]);
    TownFixture::new(rows)
        .with_config("facilities.shop.levels", levels)
        .with_config("facilities.shop.upkeep", 20)
}

#[test]
fn a_level_adds_price_fame_capacity_and_upkeep_only_to_its_own_facility() {
    let mut town = create_levels_fixture(&["SS"]).build();
    assert!(apply_and_check_preview(&mut town, &create_upgrade_command([0, 0])));
    assert_eq!([[0, 0], [1, 0]].map(|pos| town.get_price_and_fame(pos)), [[110, 4], [100, 0]]);
    assert_eq!(town.tiles().get_facility(town.get_facility_id([0, 0])).usage_params().unwrap().capacity, 3);
    assert_eq!(town.tiles().get_upkeep(town.get_facility_id([0, 0])), Gold(27));
    assert_eq!(
        (town.gold(), town.ledger().upgrades, town.ledger().building),
        (Gold(9700), Gold(300), Gold(0))
    );
}

#[test]
fn the_modifier_of_the_first_purchased_level_is_level_2() {
    let mut town = create_levels_fixture(&["S"]).build();
    town.apply(create_upgrade_command([0, 0]));
    let modifiers = evaluate_facility(town.tiles(), &town.get_instance([0, 0]), town.catalog()).contributions;
    assert_eq!(
        modifiers.iter().map(|modifier| modifier.source).collect::<Vec<_>>(),
        [ModifierSource::Level(2)]
    );
}

#[test]
fn a_level_requires_its_visits_and_adds_to_the_previous_levels() {
    let mut town = create_levels_fixture(&["H=S"]).with_resident([0, 0], 1000).build();
    town.apply(create_upgrade_command([2, 0]));
    assert_eq!(
        town.expect_error(create_upgrade_command([2, 0])),
        CommandError::InsufficientVisits { missing_count: 2 }
    );
    town.run_until(|town| town.get_instance([2, 0]).visit_count == 1);
    assert_eq!(
        town.expect_error(create_upgrade_command([2, 0])),
        CommandError::InsufficientVisits { missing_count: 1 }
    );
    town.run_until(|town| town.get_instance([2, 0]).visit_count == 2);
    assert!(apply_and_check_preview(&mut town, &create_upgrade_command([2, 0])));
    assert_eq!(town.get_price_and_fame([2, 0]), [135, 4]);
    assert_eq!(town.expect_error(create_upgrade_command([2, 0])), CommandError::MaxLevel);
}

#[test]
fn an_upgrade_requires_a_facility_with_a_next_level_and_enough_gold() {
    let mut town = create_levels_fixture(&["SB."]).with_gold(299).build();
    assert_eq!(
        town.expect_error(create_upgrade_command([0, 0])),
        CommandError::InsufficientFunds { shortfall: Gold(1) }
    );
    assert_eq!(town.expect_error(create_upgrade_command([1, 0])), CommandError::MaxLevel);
    assert_eq!(town.expect_error(create_upgrade_command([2, 0])), CommandError::NoTarget);
}

#[test]
fn levels_persist_through_a_move_and_demolition_refunds_half_their_cost() {
    let mut town = create_levels_fixture(&["S."]).with_gold(300).build();
    town.apply(create_upgrade_command([0, 0]));
    town.move_facility([0, 0], [1, 0]);
    assert_eq!(town.get_price_and_fame([1, 0]), [110, 4]);
    town.demolish([1, 0]);
    assert_eq!(town.gold(), Gold((500 + 300) / 2));
}

#[test]
fn an_upgrade_can_be_undone_exactly_until_the_facility_has_revenue() {
    let mut town = create_levels_fixture(&["H=S"]).with_resident([0, 0], 1000).build();
    let before = town.compute_hash();
    town.apply(create_upgrade_command([2, 0]));
    assert!(apply_and_check_preview(&mut town, &Command::Undo));
    assert_eq!(town.compute_hash(), before);

    town.apply(create_upgrade_command([2, 0]));
    town.run_until(|town| town.get_instance([2, 0]).total_revenue == Gold(110));
    assert_eq!(
        town.expect_error(Command::Undo),
        CommandError::UndoBlockedByRevenue { command_tick: Tick(0), facility: town.get_facility_id([2, 0]) }
    );
}

#[test]
fn upgrading_a_homes_capacity_houses_a_homeless_character() {
    let fixture = TownFixture::new(&["H=H"]).with_config("facilities.home.capacity", 1);
    let fixture = fixture.with_config("facilities.home.levels", json!([{ "capacity": 1 }]));
    let mut town = fixture.with_resident([0, 0], 0).with_resident([2, 0], 0).build();
    town.demolish([2, 0]);
    town.run_seconds(10);
    assert_eq!(town.resident_count(), 1);
    town.apply(create_upgrade_command([0, 0]));
    town.run_seconds(10);
    assert_eq!(town.resident_count(), 2);
}
