//! Reloading combos, levels, festivals, ranks and the calendar in a running town.

use maeul::content::Gold;
use maeul::sim::{CommandError, Event};
use serde_json::{Value, json};

use crate::helpers::drain_matching;
use crate::support::{TownFixture, create_upgrade_command};

#[test]
fn adding_changing_or_removing_a_combo_applies_immediately_and_it_stays_discovered() {
    let mut town = TownFixture::new(&["S.B"]).build();
    for (path, value, price) in [
        ("combos.pair", json!({ "members": ["shop", "bakery"], "buffs": { "price": 30 } }), 100),
        ("combos.pair.range", json!(2), 130),
        ("combos.pair.buffs.price", json!(-5), 95),
        ("combos.pair", Value::Null, 100),
    ] {
        town.set_config(path, value);
        assert_eq!([[0, 0], [2, 0]].map(|pos| town.get_price_and_fame(pos)[0]), [price; 2], "{path}");
    }
    assert_eq!(
        (
            drain_matching!(town, Event::ComboFound { .. } => ()).len(),
            town.statistics().discovered_combos.len()
        ),
        (1, 1)
    );
}

#[test]
fn a_facility_keeps_its_purchased_levels_while_the_config_has_fewer() {
    let create_level = |price| json!({ "cost": 100, "buffs": { "price": price } });
    let mut town = TownFixture::new(&["S"])
        .with_config("facilities.shop.levels", json!([create_level(1), create_level(2)]))
        .build();
    for _ in 0..2 {
        town.apply(create_upgrade_command([0, 0]));
    }
    for (levels, price) in
        [(json!([create_level(10)]), 110), (json!([]), 100), (json!([create_level(4), create_level(5)]), 109)]
    {
        town.set_config("facilities.shop.levels", levels);
        assert_eq!(town.get_price_and_fame([0, 0])[0], price);
        assert_eq!(town.expect_error(create_upgrade_command([0, 0])), CommandError::MaxLevel);
    }
    assert_eq!(town.get_instance([0, 0]).total_paid, Gold(700));
}

#[test]
fn an_active_festival_takes_new_buffs_and_keeps_its_end_tick_even_if_removed() {
    let mut town = TownFixture::new(&["S"])
        .with_config("festivals.fair", json!({ "lasts": 5, "buffs": { "price": 1 } }))
        .build();
    town.apply(town.create_festival_command("fair"));
    town.set_config("festivals.fair", json!({ "lasts": 60, "buffs": { "price": 8 } }));
    assert_eq!(town.get_price_and_fame([0, 0])[0], 108);
    town.set_config("festivals.fair", Value::Null);
    assert_eq!(town.run_until(|town| town.get_price_and_fame([0, 0])[0] == 100), 100);
    assert_eq!(town.expect_error(town.create_festival_command("fair")), CommandError::Unavailable);
}

#[test]
fn a_new_calendar_changes_the_active_extras_immediately() {
    let extra = json!({ "night": { "price": 10 }, "winter": { "price": 1 } });
    let mut town = TownFixture::new(&["SW"]).with_config("facilities.wall.extra", extra).build();
    town.run_seconds(30);
    for (path, value, price) in [
        ("rules.calendar.night_hours", json!(18), 110),
        ("rules.calendar.seasons", json!(["winter", "spring", "spring", "spring"]), 111),
        // The date continues, so it is still a winter night.
        ("rules.day_length", json!(30), 111),
        ("rules.calendar.days_per_season", json!(2), 111),
    ] {
        town.set_config(path, value);
        assert_eq!(town.get_price_and_fame([0, 0])[0], price, "{path}");
    }
}

#[test]
fn a_removed_rank_does_not_block_the_next() {
    let create_rank =
        |stars, target| json!({ "stars": stars, "goals": [{ "of": "built", "reach": target }] });
    let mut town = TownFixture::new(&["S"])
        .with_config("ranks.a", create_rank(1, 9))
        .with_config("ranks.b", create_rank(2, 1))
        .with_campaign(json!({}))
        .build();
    town.run_seconds(2);
    assert_eq!(town.rank(), 0);
    town.set_config("ranks.a", Value::Null);
    town.run_seconds(1);
    assert_eq!(town.rank(), 2);
}
