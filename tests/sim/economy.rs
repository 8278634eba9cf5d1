//! Upkeep, the cost per copy, relief grants and the accounts.

use maeul::content::Gold;
use maeul::sim::{Accounts, Command, Event};
use serde_json::json;

use crate::helpers::drain_matching;
use crate::support::{STARTING_GOLD, TownFixture};

#[test]
fn each_facility_pays_upkeep_once_a_day_for_any_facility_count_and_day_length() {
    // 10.35 seconds is 207 ticks: fewer than the 300 facilities, and not divisible by 24 hours.
    for day_length in [10.35, 120.0] {
        let fixture = TownFixture::new(&["W".repeat(300)]).with_config("facilities.wall.upkeep", 3);
        let mut town = fixture.with_config("rules.day_length", day_length).build();
        let expected_bills: Vec<_> = town.tiles().instances().map(|(id, _)| (id, Gold(3))).collect();
        for _ in 0..2 {
            town.sim.run_ticks(town.catalog().rules.day_length.0);
            let mut bills = drain_matching!(town, Event::UpkeepPaid { facility, paid } => (facility, paid));
            bills.sort();
            assert_eq!(bills, expected_bills);
        }
        assert_eq!((town.gold(), town.ledger().upkeep), (Gold(STARTING_GOLD - 1800), Gold(1800)));
    }
}

#[test]
fn unaffordable_upkeep_is_waived() {
    let mut town = TownFixture::new(&["SS"]).with_config("facilities.shop.upkeep", 20).with_gold(30).build();
    town.run_seconds(240);
    assert_eq!(drain_matching!(town, Event::UpkeepPaid { paid, .. } => paid.0), [20, 10]);
    town.demolish([0, 0]);
    assert_eq!(town.gold(), Gold(250));
}

#[test]
fn each_existing_copy_raises_the_cost_and_the_refund_uses_the_amount_paid() {
    let mut town = TownFixture::new(&["SB.."]).with_config("facilities.shop.cost_per_copy", 40).build();
    let shop = town.get_instance([0, 0]).prototype;
    town.build("shop", [2, 0]);
    town.build("shop", [3, 0]);
    assert_eq!(town.get_build_cost(shop), Ok(Gold(620)));
    town.demolish([0, 0]);
    town.demolish([3, 0]);
    assert_eq!(drain_matching!(town, Event::GoldSpent { cost, .. } => cost.0), [540, 580, -250, -290]);
    assert_eq!(town.get_build_cost(shop), Ok(Gold(540)));
}

#[test]
fn the_accounts_have_a_line_for_each_kind_of_income_and_expense() {
    let fixture = TownFixture::new(&["H=S._"])
        .with_config("facilities.shop.levels", json!([{ "cost": 70, "upkeep": 9 }]));
    let mut town = fixture.with_config("festivals.fair.cost", 55).with_resident([0, 0], 250).build();
    town.build("fountain", [3, 0]);
    town.apply(Command::Upgrade([2, 0].into()));
    town.apply(Command::BuyLand([4, 0].into()));
    town.apply(town.create_festival_command("fair"));
    town.run_seconds(120);
    let lines = Accounts::LINE_NAMES
        .into_iter()
        .zip(town.accounts().0.map(|amount| amount.0))
        .filter(|&(_, amount)| amount != 0);
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            ("takings", 240),
            ("building", -301),
            ("upgrades", -70),
            ("land", -10),
            ("upkeep", -9),
            ("festivals", -55)
        ]
    );
    assert_eq!(town.gold(), Gold(STARTING_GOLD) + town.accounts().net_income());
    assert_eq!(
        (town.last_day_accounts().income(), town.get_instance([2, 0]).get_daily_revenue()),
        (Gold(240), Gold(240))
    );
    town.run_seconds(240);
    assert_eq!(
        (town.last_day_accounts().net_income(), town.get_instance([2, 0]).get_daily_revenue()),
        (Gold(-9), Gold(0)),
        "the resident has no money left"
    );
}

#[test]
fn a_town_below_broke_below_for_a_minute_gets_relief_and_a_day_without_upkeep() {
    let mut town = TownFixture::new(&["S"])
        .with_config("facilities.shop.upkeep", 20)
        .with_gold(20)
        .with_campaign(json!({}))
        .build();
    town.run_seconds(60);
    assert_eq!(town.gold(), Gold(0));
    town.run_seconds(1);
    assert_eq!(drain_matching!(town, Event::ReliefGranted { gold } => gold), [Gold(300)]);
    town.run_seconds(120);
    assert_eq!((town.gold(), town.ledger().grants), (Gold(300), Gold(300)));
    town.run_seconds(120);
    assert_eq!(town.gold(), Gold(280));
}

#[test]
fn the_relief_timer_restarts_once_gold_reaches_the_threshold() {
    let mut town = TownFixture::new(&["S."]).with_gold(0).with_campaign(json!({})).build();
    town.run_seconds(50);
    town.demolish([0, 0]);
    town.run_seconds(1);
    town.build("home", [1, 0]);
    assert_eq!(town.run_until(|town| town.gold() != Gold(50)), 61 * 20);
    assert_eq!(town.gold(), Gold(350));
}

#[test]
fn a_town_exactly_at_the_threshold_gets_no_relief() {
    let mut town = TownFixture::new(&["."]).with_gold(100).with_campaign(json!({})).build();
    town.run_seconds(200);
    assert_eq!(town.gold(), Gold(100));
}

#[test]
fn endless_gold_is_refilled_every_second() {
    let mut town = TownFixture::new(&["."]).with_campaign(json!({ "endless_gold": true })).build();
    town.run_seconds(1);
    town.build("shop", [0, 0]);
    town.run_seconds(1);
    assert_eq!(town.gold(), Gold(1_000_000_000));
}
