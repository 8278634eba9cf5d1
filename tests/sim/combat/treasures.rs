//! Clearing a den, and equipping or stocking its treasure.

use maeul::content::{GearId, Gold};
use maeul::sim::{Command, CommandError, DenState, EventKind, ManagementCommand, Thought};
use serde_json::json;

use crate::helpers::{
    DEN_POSITION, collect_thoughts, count_events, create_den_fixture, run_and_drain_events, run_until_event,
};
use crate::support::{TestTown, create_demolish_command};

/// Returns a town whose den has just been cleared, and the treasure. Its hunter fights only for bounties.
fn create_town_with_treasure() -> (TestTown, GearId) {
    let mut town = create_den_fixture(1).with_config("rules.battle.hunts", 0).build();
    town.tick();
    town.apply_management(ManagementCommand::PostDenBounty(DEN_POSITION.into()));
    run_until_event(&mut town, EventKind::DenCleared);
    let treasure = town.treasure_inventory()[0];
    (town, treasure)
}

#[test]
fn a_cleared_den_is_empty_and_dormant_for_its_sleep_time() {
    let (mut town, _) = create_town_with_treasure();
    assert_eq!((town.actors().count(), town.dens().next().unwrap().1.state), (1, DenState::Dormant));
    assert_eq!(
        town.expect_error(Command::Manage(ManagementCommand::PostDenBounty(DEN_POSITION.into()))),
        CommandError::KeeperUnavailable
    );
    assert_eq!(count_events(&run_and_drain_events(&mut town, 19), EventKind::MonsterAppeared), 0);
    assert_eq!(count_events(&run_and_drain_events(&mut town, 2), EventKind::MonsterAppeared), 1);
}

#[test]
fn equipping_a_treasure_raises_attack_and_removes_it_from_the_inventory() {
    let (mut town, treasure) = create_town_with_treasure();
    let command = ManagementCommand::EquipTreasure { treasure, actor: town.first_character().id };
    town.apply_management(command);
    assert_eq!(town.get_combatant(&town.first_character()).unwrap().attack, 15);
    assert_eq!(town.expect_error(Command::Manage(command)), CommandError::NotFound);
}

#[test]
fn equipping_a_treasure_requires_a_compatible_class_and_counts_as_a_gift() {
    let (mut town, treasure) = create_town_with_treasure();
    let command = ManagementCommand::EquipTreasure { treasure, actor: town.first_character().id };
    town.set_config("classes.squire", json!({ "extends": "hunter" }));
    town.set_config("gear.relic.classes", ["squire"]);
    assert_eq!(town.expect_error(Command::Manage(command)), CommandError::IncompatibleGear);
    town.set_config("gear.relic.classes", ["hunter"]);
    town.apply_management(command);
    assert!(collect_thoughts(&town.drain_events()).contains(&Thought::GiftReceived));
}

#[test]
fn equipping_or_stocking_a_treasure_is_free() {
    let (mut town, treasure) = create_town_with_treasure();
    town.build("armoury", [3, 1]);
    let actor = town.first_character().id;
    let shop = town.get_facility_id([3, 1]);
    for command in [
        ManagementCommand::EquipTreasure { treasure, actor },
        ManagementCommand::StockTreasure { treasure, shop },
    ] {
        let preview = town.preview_command(&Command::Manage(command));
        assert_eq!((preview.error, preview.cost), (None, Gold(0)));
    }
}

#[test]
fn a_treasure_returns_to_the_inventory_when_its_wearer_buys_more_expensive_gear() {
    let (mut town, treasure) = create_town_with_treasure();
    let actor = town.first_character().id;
    town.apply_management(ManagementCommand::EquipTreasure { treasure, actor });
    town.set_config("gear.relic.price", 10);
    town.set_config("gear.knife.slot", "charm");
    town.build("armoury", [3, 1]);
    run_until_event(&mut town, EventKind::GearBought);
    assert_eq!(town.treasure_inventory(), [treasure]);
}

#[test]
fn stocking_a_treasure_fails_if_the_shop_already_sells_it() {
    let (mut town, treasure) = create_town_with_treasure();
    town.set_config("facilities.armoury.sells", ["knife", "relic"]);
    town.build("armoury", [3, 1]);
    let shop = town.get_facility_id([3, 1]);
    assert_eq!(
        town.expect_error(Command::Manage(ManagementCommand::StockTreasure { treasure, shop })),
        CommandError::NoChange
    );
}

#[test]
fn a_shop_sells_copies_of_a_treasure() {
    let (mut town, treasure) = create_town_with_treasure();
    town.set_config("gear.relic.price", 131);
    town.build("armoury", [3, 1]);
    let shop = town.get_facility_id([3, 1]);
    town.apply_management(ManagementCommand::StockTreasure { treasure, shop });
    run_until_event(&mut town, EventKind::GearBought);
    assert!(town.first_character().fighter.unwrap().gear.contains(&Some(treasure)));
    assert!(town.iter_shop_stock(shop).any(|gear| gear == treasure) && town.treasure_inventory().is_empty());
}

#[test]
fn a_treasure_returns_to_the_inventory_when_its_shop_is_demolished_or_undone() {
    for tick_count in [1, 0] {
        for command in [create_demolish_command([3, 1]), Command::Undo] {
            let (mut town, treasure) = create_town_with_treasure();
            town.build("armoury", [3, 1]);
            for _ in 0..tick_count {
                town.tick();
            }
            let shop = town.get_facility_id([3, 1]);
            town.apply_management(ManagementCommand::StockTreasure { treasure, shop });
            town.apply(command.clone());
            town.tick();
            assert_eq!(town.treasure_inventory(), [treasure], "{command:?} after {tick_count} ticks");
        }
    }
}

#[test]
fn undo_immediately_reclaims_a_treasure_only_from_the_shop_that_it_removes() {
    let (mut town, treasure) = create_town_with_treasure();
    town.build("armoury", [3, 1]);
    let shop = town.get_facility_id([3, 1]);
    town.apply_management(ManagementCommand::StockTreasure { treasure, shop });
    town.build("wall", [2, 1]);
    town.apply(Command::Undo);
    assert_eq!(town.treasure_inventory(), []);
    town.apply(Command::Undo);
    assert_eq!(town.treasure_inventory(), [treasure]);
}
