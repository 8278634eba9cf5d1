//! The calendar. Reloading its rules changes the rate of the date, and nothing already derived from it.

use std::collections::BTreeMap;

use maeul::content::Season;
use maeul::sim::{Event, Rng, Tick};
use serde_json::json;

use crate::helpers::drain_matching;
use crate::support::{TestTown, TownFixture, random};

#[test]
fn the_date_continues_and_each_daily_and_yearly_event_occurs_once_under_random_reloads() {
    for seed in 0..6 {
        let rng = &mut Rng::new(seed);
        let fixture = TownFixture::new(&["S".repeat(100)])
            .with_config("facilities.shop.upkeep", 1)
            .with_campaign(json!({}));
        let mut town = fixture.with_config("rules.day_length", 10).build();
        let mut bill_counts = BTreeMap::new();
        let mut reviewed_years = Vec::new();
        while town.date().year < 3 {
            if rng.gen_below(25) == 0 {
                let time = town.calendar_time();
                let date = town.date();
                match rng.gen_below(4) {
                    0 => town.set_config("rules.calendar.days_per_season", 1 + rng.gen_below(2)),
                    _ => town.set_config("rules.day_length", random::choose(rng, &[10.0, 10.35, 13.0, 29.9])),
                }
                assert_eq!(town.calendar_time().elapsed_hours(), time.elapsed_hours(), "seed {seed}");
                assert_eq!((town.date().year, town.date().season), (date.year, date.season), "seed {seed}");
            }
            let day = town.calendar_time().day();
            town.tick();
            for event in town.drain_events() {
                match event {
                    Event::UpkeepPaid { facility, .. } => {
                        *bill_counts.entry((day, facility)).or_insert(0) += 1
                    }
                    Event::YearReviewed { year, .. } => reviewed_years.push(year),
                    _ => {}
                }
            }
        }
        let time = town.calendar_time();
        assert_eq!(reviewed_years, [1, 2], "seed {seed}");
        assert_eq!(bill_counts.len() as u64, 100 * time.elapsed_days, "seed {seed}: a bill was skipped");
        assert!(bill_counts.values().all(|&count| count == 1), "seed {seed}: a bill was repeated");
    }
}

#[test]
fn shorter_days_do_not_end_a_campaign_before_its_last_day() {
    let mut town = TownFixture::new(&["S"]).with_campaign(json!({ "last_year": 1 })).build();
    town.run_seconds(300);
    town.set_config("rules.day_length", 10);
    town.run_seconds(14);
    assert_eq!((town.calendar_time().day(), town.campaign().unwrap().outcome), (4, None));
    town.run_seconds(1);
    assert_eq!(drain_matching!(town, Event::CampaignEnded { .. } => ()).len(), 1);
}

#[test]
fn past_ticks_keep_their_dates_and_a_reverted_change_leaves_no_trace() {
    let mut town = TownFixture::new(&["S"]).build();
    town.run_seconds(131);
    let calendar = town.calendar().clone();
    town.set_config("rules.day_length", 13);
    assert_eq!(town.calendar().time_at(Tick(2500)), calendar.time_at(Tick(2500)));
    town.set_config("rules.day_length", 120);
    assert_eq!(*town.calendar(), calendar);
}

#[test]
fn a_deadline_that_was_set_in_days_keeps_its_day_and_hour() {
    let fixture = TownFixture::new(&["H=>"])
        .with_config("classes.hunter.citizen", json!({}))
        .with_config("rules.people.request_chance", 100);
    let mut town =
        fixture.with_config("rules.people.unhappy_below", 100).with_character("hunter", [0, 0], 0).build();
    town.run_until(|town| town.first_character().citizen.unwrap().departure_tick.is_some());
    let get_deadlines = |town: &TestTown| {
        let citizen = town.first_character().citizen.unwrap();
        [citizen.next_update_tick, citizen.departure_tick.unwrap(), citizen.request.unwrap().1]
            .map(|tick| town.calendar().time_at(tick).elapsed_hours())
    };
    let expected = get_deadlines(&town);
    for day_length in [17, 3600] {
        town.set_config("rules.day_length", day_length);
        assert_eq!(get_deadlines(&town), expected, "day_length {day_length}");
    }
}

#[test]
fn a_need_keeps_its_urgency_when_its_growth_time_changes() {
    let fixture = TownFixture::new(&["H"]).with_config("needs.thirst", json!({ "grows_in": 100 }));
    let mut town = fixture
        .with_config("classes.hunter.needs", json!({ "thirst": 100 }))
        .with_character("hunter", [0, 0], 0)
        .build();
    let expected = town.get_needs(&town.first_character())[0].urgency;
    assert!((1..100).contains(&expected), "an urgency of {expected} cannot detect rescaling");
    for (path, value) in [("needs.thirst.grows_in", 1000), ("classes.hunter.needs.thirst", 400)] {
        town.set_config(path, value);
        assert_eq!(town.get_needs(&town.first_character())[0].urgency, expected, "{path}");
    }
}

#[test]
fn seasons_follow_the_configured_order() {
    let seasons = json!(["winter", "winter", "spring", "autumn"]);
    let mut town = TownFixture::new(&["."]).with_config("rules.calendar.seasons", seasons).build();
    town.run_seconds(540);
    let started_seasons = drain_matching!(town, Event::SeasonBegan { season } => season);
    assert_eq!(started_seasons, [Season::Spring, Season::Autumn, Season::Winter]);
    let date = town.date();
    assert_eq!((date.year, date.day, date.hour, date.is_night), (2, 1, 12, true));
}
