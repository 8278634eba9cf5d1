//! Editing the config while the game runs.

use maeul::tr;
use serde_json::Value;

use crate::fixture::{SHOP, TOWN_FILE, TempHome, get_price};
use crate::harness::{RED, UiHarness};

#[test]
fn a_config_edit_applies_atomically_while_the_town_runs() {
    let mut harness = UiHarness::with_default_town();
    harness.home.write_shop_config(r#""price": 250"#);
    harness.wait_for_text(&tr!("config-reloaded"));
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(250));

    harness.home.write_shop_config(r#""price": 300, "fmae": 5"#);
    let heading_rect = harness.wait_for_text(&tr!("config-broken"));
    assert!(harness.has_fill_at(heading_rect.center(), RED));
    harness.wait_for_text("shop.json:1:");
    let error_tick = harness.capture_simulation().town().now();
    harness.advance_time(1.0);
    let simulation = harness.capture_simulation();
    assert!(simulation.town().now() > error_tick, "a config error must not stop the town");
    assert_eq!(get_price(&simulation, SHOP), Some(250), "no part of an invalid file may apply");

    harness.home.write_shop_config(r#""price": 300, "fame": 5"#);
    harness.wait_until("the errors are hidden", |harness| harness.find_text(&tr!("config-broken")).is_none());
    // The mod is named because only Linux finds it through `HOME`.
    let mut check_command = harness.home.create_command(&["check", TOWN_FILE, "--json", "--config"]);
    let check_output = check_command.arg(harness.home.paths.mods_directory.join("mine")).output().unwrap();
    let expected: Value = serde_json::from_slice(&check_output.stdout).unwrap();
    assert_eq!(harness.capture_simulation().town().catalog().to_config_json(), expected);
}

#[test]
fn a_config_error_at_startup_is_shown_until_it_is_fixed() {
    let home = TempHome::with_default_town();
    home.write_shop_config(r#""price": 1,500"#);
    let mut harness = UiHarness::open_town(home);
    harness.wait_for_text(&tr!("cannot-open"));
    harness.wait_for_text("thousands separator");

    harness.home.write_shop_config(r#""price": 1500"#);
    harness.wait_for_button(&tr!("menu"));
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(1500));
}
