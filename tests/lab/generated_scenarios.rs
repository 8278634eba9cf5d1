//! The generated scenarios: the sandbox and the metropolis.

use maeul::scenario::{Difficulty, GeneratorParams};
use strum::VariantArray;

use crate::cli_harness::CliHarness;
use crate::helpers::start_generated_scenario;
use crate::support::reference::{compute_route_costs, get_cost_to_footprint};

#[test]
fn every_sandbox_loads_with_all_dens_and_facilities_reachable_from_the_gate() {
    for size in (24..=38).chain([48, 63, 100]) {
        for (index, &difficulty) in (0..).zip(Difficulty::VARIANTS) {
            for seed in [4 * size as u32 + index, u32::MAX - size as u32] {
                let params = GeneratorParams::Sandbox { size, seed, difficulty };
                let sim = start_generated_scenario(params);
                let town = sim.town();
                let tiles = town.tiles();
                assert_eq!(tiles.bounds().size(), [size; 2]);
                assert!(town.dens().count() > 0 || difficulty == Difficulty::Peaceful, "{params:?}");
                let costs = compute_route_costs(town, tiles.gate());
                let den_footprints = town.dens().map(|(_, den)| den.footprint);
                let facility_footprints = tiles.instances().map(|(_, instance)| instance.footprint);
                for footprint in den_footprints.chain(facility_footprints) {
                    let cost = get_cost_to_footprint(&costs, footprint).map(i64::from);
                    assert!(
                        cost.is_some_and(|cost| cost <= town.catalog().rules.max_trip.get()),
                        "{params:?}: {footprint:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn only_a_peaceful_sandbox_has_endless_gold_and_none_can_be_won() {
    for &difficulty in Difficulty::VARIANTS {
        let sim = start_generated_scenario(GeneratorParams::Sandbox { size: 24, seed: 1, difficulty });
        let definition = &sim.town().campaign().unwrap().def;
        assert_eq!((definition.endless_gold, definition.win.len()), (difficulty == Difficulty::Peaceful, 0));
    }
}

#[test]
fn the_output_of_generate_is_a_valid_scenario_determined_by_the_seed() {
    let cli = CliHarness::new();
    let [first, same_seed, other_seed] =
        [1, 1, 2].map(|seed| cli.run(&format!("generate sandbox --seed {seed}")).expect_json());
    assert_eq!(first, same_seed);
    assert_ne!(first["map"], other_seed["map"]);
    cli.with_file("town.json", first.to_string()).run("check town.json").expect_success();
}

#[test]
fn an_out_of_range_argument_is_a_usage_error() {
    for arguments in
        ["sandbox --size 23", "sandbox --size 1025", "sandbox --difficulty cruel", "metropolis --people 99"]
    {
        assert_eq!(CliHarness::new().run(&format!("generate {arguments}")).exit_code, Some(2), "{arguments}");
    }
}

#[test]
fn a_metropolis_has_the_requested_resident_count() {
    for resident_count in [100, 101, 777] {
        let params = GeneratorParams::Metropolis { people: resident_count, seed: resident_count };
        assert_eq!(start_generated_scenario(params).town().resident_count(), resident_count);
    }
}
