//! Neither an undo nor gold in escrow gives the town a reward that it would not have had.

use maeul::content::Gold;
use maeul::sim::{Command, CommandError, Event, ManagementCommand};
use serde_json::json;

use crate::support::{TestTown, TownFixture, create_demolish_command, create_move_command};

fn assert_undo_expired(town: &mut TestTown) {
    let error = town.expect_error(Command::Undo);
    assert!(matches!(error, CommandError::UndoExpired { .. }), "{error:?}");
}

#[test]
fn a_command_and_its_undo_never_lower_the_upkeep_paid_whenever_they_are_issued() {
    let fixture = TownFixture::new(&["S..F", "~..."])
        .with_config("rules.day_length", 10)
        .with_config("facilities.shop.upkeep", 100)
        .with_config(
            "facilities.shop.modifiers.damp",
            json!({ "stat": "upkeep", "add": 50, "per": { "terrain": "water" } }),
        )
        .with_config("buffs.thrift.modifiers.saving", json!({ "stat": "upkeep", "add": -1 }))
        .with_config("facilities.fountain.buffs.thrift", 30);
    let mut control = fixture.build();
    control.run_seconds(25);
    let commands = [
        create_demolish_command([0, 0]),
        create_move_command([0, 0], [2, 0]),
        create_move_command([3, 0], [1, 0]),
        Command::BuildRoad(vec![[0, 1].into()]),
    ];
    for command in commands {
        let mut undo_count = 0;
        for start_second in 0..20 {
            let mut town = fixture.build();
            town.run_seconds(start_second);
            town.apply(command.clone());
            town.run_seconds(2);
            if town.sim.apply_command(&Command::Undo).is_ok() {
                town.run_seconds(23 - start_second);
                assert_eq!(town.ledger().upkeep, control.ledger().upkeep, "{command:?} at {start_second} s");
                undo_count += 1;
            }
        }
        // Only the 4 windows that contain one of the shop's bills may be rejected on its account.
        assert!(undo_count >= 12, "{command:?} was undone {undo_count} times");
    }
}

#[test]
fn demolishing_a_facility_with_no_upkeep_can_be_undone_across_its_billing_tick() {
    let mut town = TownFixture::new(&["S"]).build();
    town.demolish([0, 0]);
    town.run_seconds(1);
    town.apply(Command::Undo);
}

#[test]
fn a_command_cannot_be_undone_across_the_yearly_review() {
    let mut town =
        TownFixture::new(&["S"]).with_config("rules.day_length", 10).with_campaign(json!({})).build();
    town.run_seconds(39);
    town.demolish([0, 0]);
    town.run_seconds(2);
    assert_undo_expired(&mut town);
}

#[test]
fn a_command_cannot_be_undone_once_it_has_discovered_a_combo_or_won_the_campaign() {
    let combo = json!({ "members": ["shop", "cafe"], "buffs": { "price": 5 } });
    let campaign = json!({ "win": [{ "of": "built", "reach": 2 }] });
    let base = TownFixture::new(&["S."]);
    for fixture in [base.clone().with_config("combos.pair", combo), base.with_campaign(campaign)] {
        let mut town = fixture.build();
        town.build("cafe", [1, 0]);
        town.apply(Command::Undo);
        town.build("cafe", [1, 0]);
        town.run_seconds(1);
        assert_undo_expired(&mut town);
    }
}

/// Returns a campaign with 700 gold, which gets relief after 20 seconds below 550.
fn create_relief_town(rows: &[&str]) -> TownFixture {
    TownFixture::new(rows)
        .with_gold(700)
        .with_config("rules.campaign.broke_below", 550)
        .with_config("rules.campaign.relief_after", 20)
        .with_campaign(json!({}))
}

fn count_relief_grants(town: &mut TestTown) -> usize {
    town.drain_events().iter().filter(|event| matches!(event, Event::ReliefGranted { .. })).count()
}

#[test]
fn gold_in_a_purchase_that_is_repeatedly_undone_earns_no_relief() {
    let mut town = create_relief_town(&["."]).build();
    for _ in 0..10 {
        town.build("shop", [0, 0]);
        town.run_seconds(5);
        town.apply(Command::Undo);
    }
    assert_eq!(count_relief_grants(&mut town), 0);
    town.build("shop", [0, 0]);
    town.run_seconds(22);
    assert_eq!(count_relief_grants(&mut town), 1);
}

#[test]
fn gold_in_a_bounty_earns_no_relief() {
    let mut town =
        create_relief_town(&[",,,,", ",@,,", ",,,,"]).with_config("monsters.rat.fighter.bounty", 600).build();
    town.run_until(|town| town.actors().next().is_some());
    let monster = town.actors().next().unwrap().id;
    town.apply_management(ManagementCommand::PostBounty(monster));
    town.run_seconds(25);
    assert_eq!((town.gold(), count_relief_grants(&mut town)), (Gold(100), 0));
}
