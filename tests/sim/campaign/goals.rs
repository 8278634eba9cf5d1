//! Goal measures, lessons and the outcome of a campaign.

use maeul::sim::{Command, Event, ManagementCommand, Outcome, Tick};
use serde_json::{Value, json};

use crate::helpers::drain_matching;
use crate::support::{TestTown, TownFixture, create_upgrade_command};

fn measure_goal(town: &TestTown, mut goal: Value) -> i64 {
    goal["reach"] = 1.into();
    town.measure_progress(&serde_json::from_value(goal).unwrap()).current
}

fn create_built_goal(facility: &str) -> Value {
    json!({ "of": "built", "facility": facility, "reach": 1 })
}

fn get_outcome(town: &TestTown) -> Option<(Outcome, Tick)> {
    town.campaign().unwrap().outcome
}

#[test]
fn each_measure_reports_its_quantity() {
    let fixture =
        TownFixture::new(&["H=SF__", "WW..__"]).with_config("facilities.shop.levels", json!([{}, {}]));
    let fixture = fixture.with_config("combos.pair", json!({ "members": ["shop", "wall"], "buffs": {} }));
    let fixture = fixture.with_config("festivals.fair", json!({})).with_residents(3, [0, 0], 250);
    let mut town = fixture.with_campaign(json!({ "rank": 7 })).build();
    for command in [
        create_upgrade_command([2, 0]),
        create_upgrade_command([2, 0]),
        Command::BuyLand([4, 0].into()),
        town.create_festival_command("fair"),
    ] {
        town.apply(command);
    }
    town.run_seconds(100);
    for (measure, expected) in [
        ("gold", 10_000 - 40 + 720),
        ("income", 720),
        ("fame", 10),
        ("residents", 3),
        ("visits", 6),
        ("built", 5),
        ("upgrades", 2),
        ("combos", 1),
        ("festivals", 1),
        ("land", 4),
        ("rank", 7),
    ] {
        assert_eq!(measure_goal(&town, json!({ "of": measure })), expected, "{measure}");
    }
    assert_eq!(measure_goal(&town, create_built_goal("wall")), 2);
}

#[test]
fn defeated_monsters_are_counted_in_total_and_by_prototype_and_so_are_cleared_dens() {
    let mut town = TownFixture::new(&["H==,@"]).with_character("hunter", [0, 0], 0).build();
    town.run_seconds(5);
    town.apply(Command::Manage(ManagementCommand::PostDenBounty([4, 0].into())));
    town.run_until(|town| measure_goal(town, json!({ "of": "dens_cleared" })) == 1);
    let defeated_count = drain_matching!(town, Event::MonsterBeaten { .. } => ()).len() as i64;
    let count_defeated =
        |monster: Option<&str>| measure_goal(&town, json!({ "of": "beaten", "monster": monster }));
    assert_eq!(
        [count_defeated(None), count_defeated(Some("rat")), count_defeated(Some("ogre"))],
        [defeated_count, defeated_count, 0]
    );
    assert!(defeated_count > 0);
}

#[test]
fn a_facility_closed_by_raiders_is_counted() {
    let mut town = TownFixture::new(&["S==,@"]).with_config("dens.burrow.raids_at", 1).build();
    assert_eq!(measure_goal(&town, json!({ "of": "closures" })), 0);
    town.run_until(|town| town.get_instance([0, 0]).closed_until.is_some());
    assert_eq!(measure_goal(&town, json!({ "of": "closures" })), 1);
}

#[test]
fn a_campaign_is_won_when_all_goals_are_met_and_the_outcome_is_final() {
    let definition = json!({ "win": [create_built_goal("shop"), create_built_goal("tree")], "lose": [create_built_goal("dump")], "last_year": 1 });
    let mut town = TownFixture::new(&["S.."]).with_campaign(definition).build();
    town.run_seconds(3);
    assert_eq!(get_outcome(&town), None);
    town.build("tree", [1, 0]);
    town.run_seconds(1);
    town.build("dump", [2, 0]);
    town.demolish([0, 0]);
    town.run_seconds(500);
    assert_eq!(get_outcome(&town), Some((Outcome::Won, Tick(80))));
    assert_eq!(drain_matching!(town, Event::CampaignEnded { outcome } => outcome), [Outcome::Won]);
}

#[test]
fn any_lose_goal_ends_the_campaign_and_the_outcome_has_its_index() {
    let definition = json!({ "win": [create_built_goal("shop")], "lose": [create_built_goal("wall"), create_built_goal("dump")] });
    let mut town = TownFixture::new(&["D."]).with_campaign(definition).build();
    town.run_seconds(1);
    town.build("shop", [1, 0]);
    town.run_seconds(1);
    assert_eq!(get_outcome(&town), Some((Outcome::Lost(1), Tick(20))));
}

#[test]
fn a_campaign_times_out_at_the_end_of_its_last_year_unless_won_in_the_last_second() {
    for (key, expected) in [("wall", Outcome::OutOfTime), ("shop", Outcome::Won)] {
        let mut town = TownFixture::new(&["."])
            .with_campaign(json!({ "win": [create_built_goal("shop")], "last_year": 2 }))
            .build();
        town.run_seconds(959);
        town.build(key, [0, 0]);
        town.run_seconds(5);
        assert_eq!(get_outcome(&town), Some((expected, Tick(960 * 20))));
    }
}

#[test]
fn a_campaign_without_goals_never_ends() {
    let mut town = TownFixture::new(&["S"]).with_campaign(json!({})).build();
    town.run_seconds(500);
    assert_eq!(get_outcome(&town), None);
}

#[test]
fn a_campaign_cannot_be_won_before_its_last_lesson_is_complete() {
    let definition =
        json!({ "win": [create_built_goal("shop")], "lessons": [{ "say": "One" }, { "say": "Two" }] });
    let mut town = TownFixture::new(&["S"]).with_campaign(definition).build();
    for lesson_count in [1, 2] {
        town.apply(Command::Manage(ManagementCommand::SetTutorialProgress(lesson_count)));
        town.run_seconds(1);
    }
    assert_eq!(get_outcome(&town), Some((Outcome::Won, Tick(40))));
}

#[test]
fn completing_a_lesson_needs_no_gold() {
    let mut town = TownFixture::new(&["."]).with_gold(0).with_campaign(json!({})).build();
    town.apply(Command::Manage(ManagementCommand::SetTutorialProgress(1)));
    assert_eq!(town.campaign().unwrap().completed_lesson_count, 1);
}
