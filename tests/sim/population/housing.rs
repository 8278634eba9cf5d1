//! Losing a home, and finding another.

use std::assert_matches;

use maeul::content::Gold;
use maeul::sim::{Activity, EventKind, ResidentSpec, WaitReason};

use crate::helpers::{drain_and_count, get_character_hp, is_inside, is_walking_to};
use crate::support::TownFixture;

#[test]
fn a_homeless_character_takes_the_nearest_reachable_vacancy() {
    // The home at [0, 0] is unreachable, that at [4, 1] is full, and that at [7, 1] is farther away.
    let fixture =
        TownFixture::new(&["H#H=====", "####H#HH"]).with_residents(1, [2, 0], 0).with_residents(4, [4, 1], 0);
    let mut town = fixture.build();
    town.demolish([2, 0]);
    town.tick();
    assert_eq!(town.first_character().home, Some(town.get_facility_id([6, 1])));
    town.run_until(is_inside([6, 1]));
}

#[test]
fn a_vacancy_goes_to_only_one_homeless_character() {
    let mut town =
        TownFixture::new(&["H==H"]).with_residents(3, [0, 0], 0).with_residents(3, [3, 0], 0).build();
    town.demolish([0, 0]);
    town.run_seconds(10);
    assert_eq!(town.iter_residents(town.get_facility_id([3, 0])).count(), 4);
    assert_eq!(town.actors().filter(|actor| actor.home.is_none()).count(), 2);
}

#[test]
fn a_homeless_character_runs_errands_and_waits_outside_until_a_home_is_built() {
    let mut town = TownFixture::new(&["H==S"]).with_resident([0, 0], 300).build();
    town.demolish([0, 0]);
    town.run_seconds(60);
    assert_eq!((drain_and_count(&mut town, EventKind::HomeLost), town.first_character().money), (1, Gold(0)));
    assert_matches!(town.first_character().activity, Activity::Waiting { reason: WaitReason::NoHome, .. });
    town.build("home", [0, 0]);
    town.run_until(is_inside([0, 0]));
    assert_eq!(drain_and_count(&mut town, EventKind::HomeTaken), 1);
}

#[test]
fn an_inn_is_never_taken_as_a_home() {
    let mut town = TownFixture::new(&["H=I"]).with_resident([0, 0], 0).build();
    town.demolish([0, 0]);
    town.run_seconds(10);
    assert_eq!(town.first_character().home, None);
}

#[test]
fn a_moved_home_keeps_its_residents_who_finish_resting_before_any_errand() {
    let tired_resident = ResidentSpec { hp: Some(0), money: Some(Gold(100)), ..ResidentSpec::default() };
    let mut town = TownFixture::new(&["H===.", "S####"]).with_custom_resident([0, 0], tired_resident).build();
    town.move_facility([0, 0], [4, 0]);
    assert_eq!(town.run_until(is_walking_to([4, 0])), 1);
    town.run_until(is_walking_to([0, 1]));
    assert_eq!((get_character_hp(&town), drain_and_count(&mut town, EventKind::HomeLost)), (100, 0));
}
