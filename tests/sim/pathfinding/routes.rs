//! Route choice and walking speed.

use maeul::content::Gold;
use maeul::grid::{Pos, Rect};
use maeul::sim::{Event, ResidentSpec, Rng};

use crate::helpers::{get_character_route, is_inside, is_walking, is_walking_to};
use crate::support::reference::{compute_route_costs, get_cost_to_footprint, get_tile_cost};
use crate::support::{TownFixture, random};

fn measure_crossing_ticks(terrain: &str, spd: u32) -> u64 {
    let walker = ResidentSpec { spd: Some(spd), money: Some(Gold(100)), ..ResidentSpec::default() };
    let mut town = TownFixture::new(&[format!("S{terrain}H")])
        .with_custom_resident([terrain.len() as i16 + 1, 0], walker)
        .build();
    town.run_until(is_walking);
    town.run_until(is_inside([0, 0]))
}

#[test]
fn at_spd_10_a_road_tile_takes_10_ticks_and_a_grass_tile_20() {
    assert_eq!(["=", ".", "==.."].map(|terrain| measure_crossing_ticks(terrain, 10)), [10, 20, 60]);
}

#[test]
fn walking_speed_increases_with_spd_up_to_max_speed() {
    assert_eq!([0, 60, 85, 1_000_000_000].map(|spd| measure_crossing_ticks("====", spd)), [50, 20, 16, 16]);
}

#[test]
fn a_longer_route_by_road_is_preferred_to_a_shorter_one_over_grass() {
    let mut town = TownFixture::new(&["H....S", "======"]).with_resident([0, 0], 100).build();
    town.run_until(is_walking);
    assert!(get_character_route(&town).tiles().eq((0..6).map(|x| Pos::new(x, 1))));
}

#[test]
fn routes_never_cross_diagonally() {
    let mut town = TownFixture::new(&["H.#", "##.", "##S"]).with_resident([0, 0], 100).build();
    town.run_seconds(5);
    assert_eq!(town.totals().trips, 0);
}

#[test]
fn characters_do_not_collide() {
    let mut town = TownFixture::new(&["H====S", "######"])
        .with_config("facilities.shop.capacity", 4)
        .with_residents(4, [0, 0], 100)
        .build();
    town.tick();
    assert_eq!(town.run_until(|town| town.totals().visits == 4), 40);
}

#[test]
fn max_trip_does_not_limit_the_trip_home() {
    let mut town =
        TownFixture::new(&["S=H......."]).with_config("rules.max_trip", 1).with_resident([2, 0], 100).build();
    town.run_until(is_inside([0, 0]));
    town.move_facility([2, 0], [9, 0]);
    town.run_until(is_walking_to([9, 0]));
    assert_eq!(get_character_route(&town).cost(), 15);
}

#[test]
fn every_trip_on_a_random_map_takes_a_minimum_cost_route() {
    let mut trip_count = 0;
    for seed in 0..40 {
        let mut rows =
            random::generate_rows(&mut Rng::new(seed), [20, 12], &format!("{}S", ".....===#~".repeat(4)));
        rows[5].replace_range(8..10, "H+");
        rows[6].replace_range(8..10, "++");
        rows[0].replace_range(..3, "R++");
        let mut town = TownFixture::new(&rows)
            .with_config("facilities.home.size", [2, 2])
            .with_resident([8, 5], 100_000)
            .build();
        let mut from = town.get_instance([8, 5]).footprint;
        town.run_seconds(120);
        for event in town.drain_events() {
            let Event::TripStarted { to, route, .. } = event else { continue };
            let to = town.get_instance(to.into()).footprint;
            let tiles: Vec<_> = route.tiles().collect();
            assert_eq!((from.distance_to_tile(route.start()), to.distance_to_tile(route.end())), (1, 1));
            assert!(tiles.windows(2).all(|pair| Rect::from_tile(pair[0]).distance_to_tile(pair[1]) == 1));
            let route_cost: Option<u32> = tiles.iter().map(|&pos| get_tile_cost(&town, pos)).sum();
            assert_eq!(route_cost, Some(route.cost()));
            assert_eq!(
                route_cost,
                get_cost_to_footprint(&compute_route_costs(&town, from.adjacent_tiles()), to),
                "{from:?} to {to:?}"
            );
            from = to;
            trip_count += 1;
        }
    }
    assert!(trip_count > 400, "only {trip_count} trips were checked");
}
