//! The errors that the game prints to the terminal that started it.

use crate::display::wait_until;
use crate::fixture::{DEFAULT_SIZE, SHOP, TOWN_FILE, TempHome, get_price};
use crate::harness::WindowHarness;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn config_errors_are_printed_at_startup_and_on_reload() {
    let mut harness = WindowHarness::new(TempHome::with_default_town(), DEFAULT_SIZE);
    harness.home.write_shop_config(r#""price": 1,500"#);
    harness.start_game(&["play", TOWN_FILE]);
    let startup_output = harness.read_output();
    assert!(startup_output.contains("thousands separator"), "{startup_output}");

    harness.home.write_shop_config(r#""price": 1500"#);
    harness.wait_for_town();
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(1500));

    harness.home.write_shop_config(r#""price": 300, "fmae": 5"#);
    wait_until("the errors are visible", || harness.has_config_errors());
    let reload_output = &harness.read_output()[startup_output.len()..];
    assert!(reload_output.contains("shop.json:1:"), "{reload_output}");
}

#[test]
fn without_a_display_the_error_suggests_simulate() {
    let output = TempHome::new().create_command(&[]).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr.contains("maeul simulate") && !stderr.contains("panicked"), "{stderr}");
}
