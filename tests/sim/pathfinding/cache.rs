//! The path caches never change a result.

use maeul::grid::Pos;
use maeul::scenario::{ProgressTracker, warm_up_caches};
use maeul::sim::{CacheWarmupPlan, Command};

use crate::support::schedule::{Schedule, ScheduleSize, check_random_schedules};
use crate::support::{TownFixture, random};

/// About two years of a generated town.
const TICK_COUNT: u32 = 1640;

/// The number of ticks between cache warm-ups.
const WARM_UP_INTERVAL: u32 = 820;

/// Asserts that a town with warm caches behaves like a control whose caches are cleared before every tick.
///
/// Both receive those commands of `schedule` that satisfy `should_apply`.
fn assert_caches_have_no_effect(
    fixture: &TownFixture,
    schedule: &Schedule,
    should_apply: impl Fn(&Command) -> bool,
) {
    let mut town = fixture.build();
    let mut control = fixture.build();
    for tick in 0..TICK_COUNT {
        if tick % WARM_UP_INTERVAL == 0 {
            warm_up_caches(&mut town.sim, &ProgressTracker::default());
        }
        for operation in schedule.iter_at_tick(tick) {
            let command = town.resolve_operation(operation);
            if should_apply(&command) {
                assert_eq!(town.sim.apply_command(&command), control.sim.apply_command(&command));
            }
        }
        control.sim.clear_path_caches();
        town.tick();
        control.tick();
        assert_eq!(town.drain_messages(), control.drain_messages());
    }
    assert_eq!(town.compute_hash(), control.compute_hash());
}

#[test]
fn clearing_the_caches_on_every_tick_does_not_change_the_result() {
    let size = ScheduleSize { operation_count: 150, tick_count: TICK_COUNT };
    check_random_schedules(100..112, size, |seed, schedule| {
        assert_caches_have_no_effect(&random::generate_town(seed), schedule, |_| true);
    });
}

/// Searches in a city find `rules.choices` candidates, so edits repair their entries instead of invalidating
/// them.
#[test]
fn repaired_cache_entries_equal_a_new_search() {
    let size = ScheduleSize { operation_count: 410, tick_count: TICK_COUNT };
    let should_apply = |command: &Command| !matches!(command, Command::Reconfigure(_) | Command::Manage(_));
    check_random_schedules(0..9, size, |seed, schedule| {
        assert_caches_have_no_effect(&random::generate_city(seed), schedule, should_apply);
    });
}

#[test]
fn cache_warm_up_covers_homes_and_shops_unless_they_outnumber_the_characters() {
    let count_origins = |resident_count| {
        let town = TownFixture::new(&["HHSST", "====="]).with_residents(resident_count, [0, 0], 100).build();
        CacheWarmupPlan::from_town(&town).origin_count()
    };
    assert_eq!([count_origins(2), count_origins(3)], [0, 3]);
}

#[test]
fn a_shop_on_a_newly_opened_path_is_found_after_a_long_road_command() {
    let rock_row = "############";
    let lane_rows = ["H==========S", "#T##########", "#=##########", "#=##########", "#.##########"];
    let fixture = TownFixture::new(&[&lane_rows[..], &[rock_row, "............"]].concat())
        .with_config("rules.choices", 1);
    let mut town = fixture.with_config("rules.errands", 1).with_resident([0, 0], 100_000).build();
    town.run_seconds(5);
    town.demolish([1, 1]);
    town.apply(Command::BuildRoad((0..12).map(|x| Pos::new(x, 6)).collect()));
    town.build("shop", [1, 4]);
    town.run_seconds(60);
    assert!(town.get_instance([1, 4]).visit_count > 0);
}
