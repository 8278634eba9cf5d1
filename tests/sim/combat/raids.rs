//! Raids from dens that are not hunted, which no obstacle can block.

use maeul::sim::{DenState, Event, EventKind};

use crate::helpers::{count_events, create_den_fixture, run_and_drain_events, run_until_event};
use crate::support::{TestTown, TownFixture};

fn create_raid_fixture(rows: &[&str]) -> TownFixture {
    TownFixture::new(rows).with_config("dens.burrow.raids_at", 4)
}

fn is_shop_closed(town: &TestTown) -> bool {
    town.get_instance([0, 0]).closed_until.is_some()
}

#[test]
fn no_obstacle_around_the_shop_or_the_den_prevents_a_raid() {
    for obstacle in ["W", "H", "~", "#", "^", "WWW", "W~H"] {
        for row in ["S|....,@", "S....|,@", "S.,|@|"] {
            let mut town = create_raid_fixture(&[&row.replace('|', obstacle)]).build();
            town.run_until(is_shop_closed);
        }
    }
}

#[test]
fn a_wall_that_reopens_immediately_does_not_block_a_raider_forever() {
    for row in ["S.W.,@", "S.WW.,@"] {
        create_raid_fixture(&[row])
            .with_config("rules.raids.closed_time", 0.25)
            .build()
            .run_until(is_shop_closed);
    }
}

#[test]
fn a_raid_follows_its_warning_destroys_nothing_and_closed_facilities_reopen() {
    let mut town = create_raid_fixture(&["S.W.,@", "F#####"]).build();
    let list_instances =
        |town: &TestTown| town.tiles().instances().map(|(id, &instance)| (id, instance)).collect::<Vec<_>>();
    let before = list_instances(&town);
    let gold = town.gold();
    assert_eq!(count_events(&run_until_event(&mut town, EventKind::RaidWarned), EventKind::RaidBegan), 0);
    let warning_tick = town.now();
    run_until_event(&mut town, EventKind::RaidBegan);
    assert_eq!((town.now() - warning_tick).0, 100);

    town.set_config("dens.burrow.raids_at", 1000);
    town.run_until(is_shop_closed);
    assert_eq!(town.get_stat([0, 0], "price"), None);
    assert_eq!(town.run_until(|town| !is_shop_closed(town)), 200);
    assert_eq!(
        (list_instances(&town), town.gold(), town.get_price_and_fame([0, 0])),
        (before, gold, [120, 10])
    );
    assert!(town.actors().all(|actor| !actor.monster.unwrap().is_raider()));
}

#[test]
fn a_closed_shop_ejects_its_customer_and_accepts_no_more() {
    let mut town = create_raid_fixture(&["S...,@", "=H####"]).with_resident([1, 1], 1000).build();
    town.set_config("facilities.shop.use_time", 100);
    town.run_until(|town| town.get_reservation_count(town.get_facility_id([0, 0])) == 1);
    run_until_event(&mut town, EventKind::FacilityClosed);
    let visit_count = town.totals().visits;
    town.run_seconds(9);
    assert_eq!(
        (town.get_reservation_count(town.get_facility_id([0, 0])), town.totals().visits),
        (0, visit_count)
    );
}

#[test]
fn fame_increases_the_raider_count_up_to_max_raiders() {
    for (fame, expected) in [(0, 1), (99, 1), (250, 3), (100_000, 4)] {
        let mut town = create_raid_fixture(&["S.,@"]).with_config("facilities.shop.fame", fame).build();
        run_until_event(&mut town, EventKind::RaidWarned);
        let events = run_until_event(&mut town, EventKind::RaidBegan);
        assert!(events.iter().any(
            |event| matches!(*event, Event::RaidBegan { raider_count, .. } if raider_count == expected)
        ));
        assert_eq!(count_events(&events, EventKind::MonsterAppeared), expected as usize);
    }
}

#[test]
fn hunting_after_the_warning_cancels_the_raid() {
    for (hunts, raid_count) in [(0, 1), (3, 0)] {
        let fixture = create_den_fixture(1)
            .with_config("dens.burrow.raids_at", 1)
            .with_config("rules.raids.warning_time", 30);
        let mut town = fixture.with_config("rules.battle.hunts", 0).build();
        run_until_event(&mut town, EventKind::RaidWarned);
        town.set_config("rules.battle.hunts", hunts);
        assert_eq!(count_events(&run_and_drain_events(&mut town, 30), EventKind::RaidBegan), raid_count);
        assert_eq!(town.dens().next().unwrap().1.state, DenState::Active);
    }
}
