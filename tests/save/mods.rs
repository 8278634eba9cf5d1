//! A save picks up config changes, and still loads when its mods are removed.

use serde_json::{Value, json};

use crate::cli_harness::{CliHarness, FACILITIES_FILE, create_test_scenario};

fn create_kiosk_config(price: i64) -> String {
    json!({ "test_kiosk": { "kind": "sell", "price": price, "fame": 7, "use_time": 1 } }).to_string()
}

/// Writes `town.save` with a mod that defines `test_kiosk`. The scenario's shop has the id `shop_id`, and
/// its config includes `scenario_facilities`.
fn create_save(shop_id: &str, scenario_facilities: Value) -> CliHarness {
    let mut scenario = create_test_scenario();
    scenario["facilities"][1]["id"] = shop_id.into();
    scenario["config"]["facilities"]
        .as_object_mut()
        .unwrap()
        .extend(scenario_facilities.as_object().unwrap().clone());
    let cli =
        CliHarness::with_facilities(create_kiosk_config(30)).with_file("town.json", scenario.to_string());
    cli.run("simulate town.json --seconds 1.5 --config mod --save town.save").expect_success();
    cli
}

fn resume_save(cli: &CliHarness, options: &str) -> Value {
    cli.run(format!("simulate town.save --seconds 10 --json --full {options}").trim()).expect_json()
}

fn get_price_and_fame(cli: &CliHarness, options: &str) -> [Value; 2] {
    let facility = &resume_save(cli, options)["facilities"][1];
    ["price", "fame"].map(|field| facility[field].clone())
}

#[test]
fn a_save_picks_up_a_config_change() {
    let cli = create_save("test_kiosk", json!({})).with_file(FACILITIES_FILE, create_kiosk_config(45));
    assert_eq!(get_price_and_fame(&cli, "--config mod"), [45, 7]);
}

#[test]
fn the_scenario_config_still_applies_last_after_its_file_is_deleted() {
    let cli = create_save("test_kiosk", json!({ "test_kiosk": { "price": 5 } }))
        .with_file(FACILITIES_FILE, create_kiosk_config(45));
    std::fs::remove_file(cli.get_path("town.json")).unwrap();
    assert_eq!(get_price_and_fame(&cli, "--config mod"), [5, 7]);
}

#[test]
fn a_save_runs_identically_without_its_mod() {
    for (shop_id, scenario_facilities) in [
        ("test_kiosk", json!({})),
        ("test_kiosk", json!({ "test_kiosk": { "price": 5 } })),
        ("test_booth", json!({ "test_booth": { "extends": "test_kiosk", "price": 5 } })),
    ] {
        let cli = create_save(shop_id, scenario_facilities);
        let [mut with_mod, mut without_mod] = ["--config mod", ""].map(|options| resume_save(&cli, options));
        // The hash covers whether the id can still be built.
        (with_mod["hash"], without_mod["hash"]) = (Value::Null, Value::Null);
        assert_eq!(with_mod, without_mod);
        assert!(without_mod["totals"]["visits"].as_u64() > Some(1));
    }
}

#[test]
fn a_retired_id_picks_up_changes_when_its_mod_returns() {
    for scenario_facilities in [json!({}), json!({ "test_kiosk": { "cost": 5 } })] {
        let cli = create_save("test_kiosk", scenario_facilities)
            .with_file(FACILITIES_FILE, create_kiosk_config(45));
        assert_eq!(get_price_and_fame(&cli, "--save town.save"), [30, 7]);
        assert_eq!(get_price_and_fame(&cli, "--config mod"), [45, 7]);
    }
}

#[test]
fn an_invalid_mod_is_reported_instead_of_the_save() {
    let cli = create_save("test_kiosk", json!({})).with_file(FACILITIES_FILE, "{");
    let stderr = cli.run("check town.save --config mod").expect_failure(&[FACILITIES_FILE]);
    assert!(!stderr.contains("damaged"), "{stderr}");
}
