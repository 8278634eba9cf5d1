//! The `Facility` interface of each kind.

use maeul::content::Ability;
use maeul::sim::facility::Facility;

use crate::support::{TestTown, TownFixture};

fn get_facility(town: &TestTown, x: i16) -> &dyn Facility {
    town.tiles().get_facility_at([x, 0].into())
}

#[test]
fn each_kind_lists_its_own_stats() {
    for (row, expected) in [
        ("S", [("price", 100), ("fame", 0)].as_slice()),
        ("G", &[("fame", 0), ("fee", 30), ("gain", 20), ("hp_cost", 25)]),
        ("H", &[("recovery", 10)]),
        ("I", &[("fee", 40), ("recovery", 10)]),
        ("T", &[("range", 2)]),
        ("L", &[("range", 1), ("max_stack", 2)]),
        (".", &[]),
    ] {
        let stats = get_facility(&TownFixture::new(&[row]).build(), 0).get_stats();
        assert_eq!(stats.iter().map(|stat| (stat.field, stat.value)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_gyms_gain_and_ceiling_stats_name_the_trained_ability() {
    let town = TownFixture::new(&["G"])
        .with_config("facilities.gym.ability", "spd")
        .with_config("facilities.gym.ceiling", 45)
        .build();
    let stats = get_facility(&town, 0).get_stats();
    let ability_stats: Vec<_> =
        stats.iter().filter_map(|stat| Some((stat.field, stat.value, stat.ability?))).collect();
    assert_eq!(ability_stats, [("gain", 20, Ability::Spd), ("ceiling", 45, Ability::Spd)]);
}

#[test]
fn each_kind_has_its_own_user_animation() {
    let town = TownFixture::new(&["SGHI."]).build();
    assert_eq!(
        [0, 1, 2, 3, 4].map(|x| get_facility(&town, x).animation()),
        ["browse", "punch", "sleep", "doze", "stand"]
    );
}

#[test]
fn only_an_etc_facility_with_no_fee_is_a_home() {
    let town = TownFixture::new(&["HISGF."])
        .with_config("facilities.inn.fee", 1)
        .with_config("facilities.gym.fee", 0)
        .build();
    assert_eq!((0..6).filter(|&x| get_facility(&town, x).is_home()).collect::<Vec<_>>(), [0]);
}

#[test]
fn a_deco_and_an_empty_tile_have_no_capacity() {
    let town = TownFixture::new(&["SF."]).build();
    assert_eq!([0, 1, 2].map(|x| get_facility(&town, x).has_free_capacity(0)), [true, false, false]);
}
