//! Festivals: each occurs at most once a year, and only one is active at a time.

use maeul::content::{Gold, Season};
use maeul::sim::{Command, CommandError, Event};
use serde_json::json;

use crate::helpers::drain_matching;
use crate::support::{STARTING_GOLD, TownFixture};

fn create_festival_fixture(rows: &[&str]) -> TownFixture {
    let feast = json!({ "cost": 400, "lasts": 7.35, "buffs": { "price": 15 }, "only": ["food"] });
    TownFixture::new(rows)
        .with_config("festivals.feast", feast)
        .with_config("festivals.harvest", json!({ "season": "autumn" }))
}

#[test]
fn a_festival_buffs_every_matching_shop_for_exactly_its_duration() {
    let mut town = create_festival_fixture(&["BS....."]).build();
    town.apply(town.create_festival_command("feast"));
    assert_eq!(town.gold(), Gold(STARTING_GOLD - 400));
    town.build("bakery", [6, 0]);
    assert_eq!([[0, 0], [1, 0], [6, 0]].map(|pos| town.get_price_and_fame(pos)[0]), [115, 100, 115]);
    assert_eq!(town.run_until(|town| town.get_price_and_fame([0, 0])[0] == 100), 147);
    assert_eq!(town.get_price_and_fame([6, 0])[0], 100);
    assert_eq!(drain_matching!(town, Event::FestivalEnded { .. } => ()).len(), 1);
}

#[test]
fn starting_a_festival_emits_its_cost() {
    let mut town = create_festival_fixture(&["."]).build();
    town.apply(town.create_festival_command("feast"));
    assert_eq!(drain_matching!(town, Event::FestivalBegan { cost, .. } => cost), [Gold(400)]);
}

#[test]
fn a_festival_raises_the_visitor_rate_and_happiness() {
    let fixture =
        TownFixture::new(&["H=>"]).with_config("festivals.fair", json!({ "visitors": 50, "happiness": 9 }));
    let mut town = fixture.with_character("hunter", [0, 0], 0).build();
    assert_eq!(
        (town.visitors_per_100_minutes(), town.compute_happiness(&town.first_character()).unwrap().total()),
        (600, 50)
    );
    town.apply(town.create_festival_command("fair"));
    assert_eq!(
        (town.visitors_per_100_minutes(), town.compute_happiness(&town.first_character()).unwrap().total()),
        (900, 59)
    );
}

#[test]
fn a_festival_requires_its_season_no_active_festival_and_a_new_year() {
    let mut town = create_festival_fixture(&["."]).build();
    assert_eq!(
        town.expect_error(town.create_festival_command("harvest")),
        CommandError::OutOfSeason(Season::Autumn)
    );
    town.run_seconds(240);
    town.apply(town.create_festival_command("feast"));
    assert_eq!(town.expect_error(town.create_festival_command("harvest")), CommandError::FestivalActive);
    town.run_seconds(8);
    town.apply(town.create_festival_command("harvest"));
    town.run_seconds(231);
    assert_eq!(town.expect_error(town.create_festival_command("feast")), CommandError::AlreadyHeldThisYear);
    town.run_seconds(1);
    town.apply(town.create_festival_command("feast"));
    assert_eq!(town.statistics().festival_count, 3);
}

#[test]
fn a_festival_requires_its_cost_and_cannot_be_undone() {
    let mut town = create_festival_fixture(&["S"]).with_gold(399).build();
    assert_eq!(
        town.expect_error(town.create_festival_command("feast")),
        CommandError::InsufficientFunds { shortfall: Gold(1) }
    );
    let mut town = create_festival_fixture(&["S"]).with_gold(400).build();
    town.apply(town.create_festival_command("feast"));
    assert_eq!(town.expect_error(Command::Undo), CommandError::NothingToUndo);
}
