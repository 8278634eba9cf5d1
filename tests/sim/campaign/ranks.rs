//! Ranks, what they unlock, and the yearly review.

use maeul::content::Gold;
use maeul::sim::{Command, CommandError, Event, Tick};
use serde_json::json;

use crate::helpers::drain_matching;
use crate::support::{STARTING_GOLD, TownFixture};

/// Returns a fixture with two ranks, whose keys sort against their stars. Fountains, the fair and tourists
/// need rank 1.
fn create_ranks_fixture(rows: &[&str]) -> TownFixture {
    let goals = json!([{ "of": "built", "facility": "wall", "reach": 2 }, { "of": "fame", "reach": 5 }]);
    TownFixture::new(rows)
        .with_config(
            "ranks.city",
            json!({ "stars": 3, "prize": 900, "goals": [{ "of": "gold", "reach": 1 }] }),
        )
        .with_config("ranks.hamlet", json!({ "stars": 1, "prize": 50, "goals": goals }))
        .with_config("facilities.fountain.rank", 1)
        .with_config("festivals.fair.rank", 1)
        .with_config("classes.tourist.rank", 1)
}

#[test]
fn a_rank_requires_all_its_goals_simultaneously_and_ranks_are_ordered_by_stars() {
    let mut town = create_ranks_fixture(&["WWS."]).with_campaign(json!({})).build();
    town.run_seconds(2);
    town.demolish([0, 0]);
    town.build("tree", [3, 0]);
    town.run_seconds(2);
    assert_eq!((town.rank(), &*town.next_rank().unwrap().key), (0, "hamlet"));
    town.build("wall", [0, 0]);
    town.run_seconds(5);
    assert_eq!(
        drain_matching!(town, Event::RankEarned { stars, prize } => (stars, prize.0)),
        [(1, 50), (3, 900)]
    );
    assert_eq!((town.gold(), town.next_rank()), (Gold(STARTING_GOLD + 950), None));

    town.demolish([0, 0]);
    town.run_seconds(2);
    assert_eq!(town.rank(), 3, "a rank is never lost");
}

#[test]
fn facilities_festivals_and_visitor_classes_are_locked_until_their_rank() {
    let mut town = create_ranks_fixture(&["WWST.>."]).with_campaign(json!({})).build();
    assert_eq!(
        town.expect_error(town.create_build_command("fountain", [4, 0])),
        CommandError::Locked { required_rank: 1 }
    );
    assert_eq!(
        town.expect_error(town.create_festival_command("fair")),
        CommandError::Locked { required_rank: 1 }
    );
    assert_eq!(town.visitor_classes().count(), 0);
    town.run_seconds(1);
    town.build("fountain", [4, 0]);
    town.apply(town.create_festival_command("fair"));
    assert_eq!(town.visitor_classes().count(), 1);
}

#[test]
fn a_starting_rank_pays_no_prize() {
    let mut town = create_ranks_fixture(&["WWST."]).with_campaign(json!({ "rank": 3 })).build();
    town.build("fountain", [4, 0]);
    town.run_seconds(3);
    assert_eq!(town.ledger().grants, Gold(0));
}

#[test]
fn without_a_campaign_there_are_no_locks_ranks_reviews_or_relief() {
    let mut town = create_ranks_fixture(&["WWST.H"]).with_gold(301).with_resident([5, 0], 0).build();
    town.build("fountain", [4, 0]);
    town.apply(town.create_festival_command("fair"));
    town.run_seconds(500);
    assert_eq!((town.gold(), town.rank(), town.next_rank(), town.campaign()), (Gold(0), 0, None, None));
}

#[test]
fn the_yearly_review_pays_per_resident_and_for_fame_gained_that_year() {
    // The prize is 50 gold per resident and 2 per point of fame.
    let mut town = TownFixture::new(&["H.S."]).with_residents(3, [0, 0], 0).with_campaign(json!({})).build();
    town.build("fountain", [3, 0]);
    town.run_seconds(480);
    town.build("tree", [1, 0]);
    town.run_seconds(480);
    town.demolish([3, 0]);
    town.run_seconds(480);
    let reviews = drain_matching!(town, Event::YearReviewed { year, prize } => (year, prize.0));
    assert_eq!(reviews, [(1, 150 + 20), (2, 150 + 10), (3, 150)]);
}

#[test]
fn the_first_review_does_not_count_initial_fame_as_gained() {
    let mut town = TownFixture::new(&["H.SF"]).with_resident([0, 0], 0).with_campaign(json!({})).build();
    town.run_seconds(480);
    let review = town.campaign().unwrap().last_review.unwrap();
    assert_eq!((review.start.fame, review.start.resident_count, review.prizes), (10, 1, [Gold(50), Gold(0)]));
}

#[test]
fn earning_a_rank_expires_the_undo_history() {
    let mut town = create_ranks_fixture(&["WST."]).with_campaign(json!({})).build();
    town.build("wall", [3, 0]);
    town.run_seconds(1);
    assert_eq!(
        (town.rank(), town.expect_error(Command::Undo)),
        (1, CommandError::UndoExpired { command_tick: Tick(0) })
    );
}
