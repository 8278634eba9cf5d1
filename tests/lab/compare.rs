//! The `maeul compare` command.

use serde_json::{Value, json};

use crate::cli_harness::{CliHarness, FACILITIES_FILE, create_test_scenario};

/// Creates the scenario `name`, whose character can afford one visit to a stall. `base/` sets its price to
/// 100.
fn create_harness(name: &str) -> CliHarness {
    let mut scenario = create_test_scenario();
    let stall = scenario["config"]["facilities"].as_object_mut().unwrap().remove("test_stall");
    scenario["name"] = name.into();
    let cli = CliHarness::new().with_file("town.json", scenario.to_string());
    cli.with_file("base/facilities/a.json", json!({ "test_stall": stall }).to_string())
}

const COMPARE_COMMAND: &str = "compare town.json --config base --mayor idle --seeds 3 --seconds 60";

fn find_row<'a>(comparison: &'a Value, measure: &str) -> &'a Value {
    comparison["rows"].as_array().unwrap().iter().find(|row| row["measure"] == measure).expect(measure)
}

#[test]
fn identical_configs_have_zero_difference_although_the_seeds_vary() {
    let comparison =
        CliHarness::new().run("compare plum_valley --seeds 3 --seconds 150 --json").expect_json();
    assert_eq!(comparison["edited"], json!([]));
    for row in comparison["rows"].as_array().unwrap() {
        assert_eq!(row["before"], row["after"]);
        assert_eq!(
            json!([row["change"], row["is_clear"]]),
            json!([{ "mean": 0.0, "deviation": 0.0 }, false])
        );
    }
    for payback in comparison["paybacks"].as_array().unwrap() {
        assert_eq!(
            [&payback["built"][0], &payback["minutes"][0]],
            [&payback["built"][1], &payback["minutes"][1]]
        );
    }
    assert!(find_row(&comparison, "Earned")["before"]["deviation"].as_f64() > Some(0.0));
}

#[test]
fn a_price_change_is_listed_and_affects_earnings_and_payback_time() {
    let cli = create_harness("Vale").with_file(FACILITIES_FILE, r#"{ "test_stall": { "price": 150 } }"#);
    let comparison = cli.run(&format!("{COMPARE_COMMAND} --with mod --json")).expect_json();
    assert_eq!(
        comparison["edited"],
        json!([{ "path": "facilities.test_stall.price", "values": ["100", "150"] }])
    );
    let earned = find_row(&comparison, "Earned");
    assert_eq!(["before", "after", "change"].map(|key| &earned[key]["mean"]), [100.0, 150.0, 50.0]);
    let stall =
        comparison["paybacks"].as_array().unwrap().iter().find(|payback| payback["id"] == "test_stall");
    assert_eq!(stall.unwrap()["minutes"], json!([3.0, 2.0]));

    let text = cli.run(&format!("{COMPARE_COMMAND} --with mod")).expect_success();
    assert!(text.contains("facilities.test_stall.price: 100 -> 150") && text.contains("+50.0%"), "{text}");
}

#[test]
fn a_usage_error_exits_with_2_and_a_file_error_with_1() {
    let cli = create_harness("Vale").with_file(FACILITIES_FILE, r#"{ "test_stall": { "prise": 1 } }"#);
    for arguments in ["", " town.json --seeds 0", " town.json --seconds soon", " town.json --mayor wise"] {
        assert_eq!(cli.run(&format!("compare{arguments}")).exit_code, Some(2), "{arguments}");
    }
    cli.run("compare nowhere.json").expect_failure(&["nowhere.json"]);
    cli.run(&format!("{COMPARE_COMMAND} --with nowhere")).expect_failure(&["nowhere"]);
    cli.run(&format!("{COMPARE_COMMAND} --with mod"))
        .expect_failure(&["mine.json:1:19", "did you mean `price`?"]);
    cli.run(&format!("{COMPARE_COMMAND} --html town.json")).expect_failure(&["overwritten"]);
    assert_eq!(cli.run(&format!("{COMPARE_COMMAND} --html town.json/page.html")).exit_code, Some(1));
}

#[test]
fn names_from_the_config_are_escaped_in_the_html_and_the_terminal() {
    let name = "</title><script>alert(1)</script>\u{1b}[2J";
    let change = json!({ "test_stall": { "name": name }, name: { "kind": "deco" } });
    let cli = create_harness(name).with_file(FACILITIES_FILE, change.to_string());
    let text = cli.run(&format!("{COMPARE_COMMAND} --with mod --html page.html")).expect_success();
    assert!(text.contains("<script>") && !text.contains('\u{1b}'), "{text:?}");
    let page = cli.read_file("page.html");
    assert!(page.contains("&lt;script&gt;alert(1)") && !page.contains("<script"));
    assert_eq!(page.matches("<svg").count(), 6);
    assert!(
        !["src=", "href=", "url(", "@import"].iter().any(|reference| page.contains(reference)),
        "the page references an external file"
    );
}

#[test]
fn one_seed_and_zero_seconds_produce_no_nan() {
    let cli = create_harness("Vale");
    let text =
        cli.run("compare town.json --config base --seeds 1 --seconds 0 --html page.html").expect_success();
    assert!(!text.contains("NaN") && !cli.read_file("page.html").contains("NaN"));
}
