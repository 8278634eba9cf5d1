//! Reachability from the gate, and the count of facilities that a command would make unreachable.

use maeul::grid::Pos;
use maeul::sim::{Command, Reachability};

use crate::support::schedule::{ScheduleSize, check_random_schedules};
use crate::support::{TestTown, TownFixture, random};

fn count_newly_unreachable(town: &TestTown, command: &Command) -> usize {
    Reachability::from_town(town).count_newly_unreachable(town, &town.preview_command(command))
}

#[test]
fn blocking_the_only_route_makes_the_facilities_behind_it_unreachable_except_decos() {
    let town = TownFixture::new(&[">...", "##.#", "#S.H", "##F#"]).build();
    assert_eq!(Reachability::from_town(&town).unreachable_facilities(), []);
    assert_eq!(
        [[3, 0], [2, 1]].map(|pos| count_newly_unreachable(&town, &town.create_build_command("wall", pos))),
        [0, 2]
    );
}

#[test]
fn removing_the_only_bridge_makes_the_other_bank_unreachable() {
    let mut town = TownFixture::new(&[">~.S"]).build();
    assert_eq!(Reachability::from_town(&town).unreachable_facilities(), [town.get_facility_id([3, 0])]);
    town.apply(Command::BuildRoad(vec![Pos::new(1, 0)]));
    assert_eq!(count_newly_unreachable(&town, &Command::RemoveRoad(vec![Pos::new(1, 0)])), 1);
}

#[test]
fn blocking_a_facility_far_from_the_gate_is_detected() {
    let town =
        TownFixture::new(&[format!(">{}S", ".".repeat(198)), format!("{}S##", "#".repeat(197))]).build();
    assert_eq!(count_newly_unreachable(&town, &town.create_build_command("wall", [198, 0])), 1);
}

#[test]
fn the_predicted_unreachable_count_equals_the_result_of_random_commands() {
    let mut total_count = 0;
    let size = ScheduleSize { operation_count: 300, tick_count: 1 };
    check_random_schedules(0..20, size, |seed, schedule| {
        let mut town = random::generate_town(seed).with_gold(100_000_000).build();
        for operation in schedule.iter() {
            let command = town.resolve_operation(operation);
            let before = Reachability::from_town(&town);
            let predicted_count = count_newly_unreachable(&town, &command);
            if town.sim.apply_command(&command).is_ok()
                && command.is_construction()
                && town.tiles().gate().is_some()
            {
                let actual_count = Reachability::from_town(&town)
                    .unreachable_facilities()
                    .iter()
                    .filter(|&&id| !before.is_facility_unreachable(id))
                    .count();
                assert_eq!(predicted_count, actual_count, "{command:?}");
                total_count += predicted_count;
            }
        }
    });
    assert!(total_count > 20, "only {total_count} facilities became unreachable");
}
