//! The examples in the docs work, and the reference tables cover every field.

use maeul::art::Bitmap;
use serde_json::{Value, json};

use crate::cli_harness::CliHarness;
use crate::schemas::{list_config_schemas, list_fields};

fn read_page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/docs/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Writes the code blocks of the page `name` to a mod. Each block starts with a comment that gives its path.
fn extract_examples(name: &str) -> CliHarness {
    let cli = CliHarness::new();
    let page = read_page(name);
    for block in page.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if ["json", "jsonc", "recipe"].contains(&language.trim()) {
            let file =
                text.lines().next().and_then(|line| line.strip_prefix("// ").or(line.strip_prefix("# ")));
            let file = format!("mod/{}", file.expect("the block starts with its path"));
            assert!(!cli.get_path(&file).exists(), "{file} is defined twice");
            cli.write_file(&file, text);
        }
    }
    cli
}

/// Like `extract_examples` for the modding guide, with the PNG that it mentions.
fn extract_guide() -> CliHarness {
    let png = Bitmap { width: 1, height: 1, data: vec![[1, 2, 3, 255]] }.to_png();
    extract_examples("modding").with_file("mod/sprites/banner.png", png)
}

#[test]
fn the_modding_guide_examples_load_alongside_the_init_template() {
    let cli = extract_guide();
    cli.run("init mod").expect_success();
    assert_eq!(cli.get_merged_facility("night_market")["kind"], "sell");
    cli.run("simulate starter --seconds 5 --config mod").expect_success();
}

/// Runs `scenario` for `seconds` with the modding guide's examples as its mod, and returns the full report.
fn simulate_with_guide(scenario: Value, seconds: u32) -> Value {
    let cli = extract_guide().with_file("town.json", scenario.to_string());
    cli.run(&format!("simulate town.json --config mod --json --full --seconds {seconds}")).expect_json()
}

/// Returns `field` of each instance of the facility `id`, in order of position.
fn list_values(report: &Value, id: &str, field: &str) -> Vec<i64> {
    let rows = report["facilities"].as_array().unwrap().iter().filter(|row| row["id"] == id);
    rows.map(|row| row[field].as_i64().unwrap()).collect()
}

#[test]
fn the_guides_fish_market_is_better_beside_water() {
    let markets = [1, 2, 5].map(|x| json!({ "id": "fish_market", "at": [x, 0] }));
    let report = simulate_with_guide(json!({ "map": ["~.....", "~....."], "facilities": markets }), 0);
    assert_eq!(list_values(&report, "fish_market", "fame"), [30, 10, 10]);
    assert_eq!(list_values(&report, "fish_market", "price"), [100, 100, 80]);
}

#[test]
fn the_guides_wind_chime_fades_and_its_statue_adds_a_percentage() {
    let mut facilities =
        vec![json!({ "id": "wind_chime", "at": [0, 0] }), json!({ "id": "gold_statue", "at": [6, 0] })];
    facilities.extend((1..=5).map(|x| json!({ "id": "fish_market", "at": [x, 0] })));
    let report = simulate_with_guide(json!({ "map": ["......."], "facilities": facilities }), 0);
    assert_eq!(list_values(&report, "fish_market", "fame"), [30, 25, 20, 15, 10]);
    assert_eq!(list_values(&report, "fish_market", "price"), [80, 80, 80, 96, 96]);
}

#[test]
fn the_guides_owl_bar_has_no_customer_until_the_evening() {
    let scenario = json!({
        "map": ["...", "..."],
        "facilities": [{ "id": "cottage", "at": [0, 0] }, { "id": "owl_bar", "at": [2, 0] }],
        "characters": [{ "home": [0, 0], "count": 2, "money": 500 }],
    });
    // 20:00 is 14 hours into a day of 90 seconds, at 52.5 seconds.
    assert_eq!(list_values(&simulate_with_guide(scenario.clone(), 52), "owl_bar", "visits"), [0]);
    assert_ne!(list_values(&simulate_with_guide(scenario, 82), "owl_bar", "visits"), [0]);
}

#[test]
fn the_guides_mill_supplies_its_shop_and_its_incident_grants_a_perk() {
    let report =
        extract_guide().run("simulate harvest --config mod --json --full --seconds 50").expect_json();
    assert_eq!(report["refused"], json!([]));
    let visit_count = list_values(&report, "dumpling_cart", "visits")[0];
    assert!(visit_count > 0);
    // The 6 wheat make 3 batches.
    assert_eq!(report["goods"], json!({ "wheat": 0, "flour": 9 - visit_count }));
    assert_eq!(list_values(&report, "dumpling_cart", "price"), [90]);
}

#[test]
fn the_example_scenarios_run_with_no_rejected_step() {
    let cli = extract_examples("scenarios");
    for file in cli.get_path("mod/scenarios").read_dir().unwrap() {
        let file = file.unwrap().path();
        let report = cli
            .run_with_args(&["simulate", file.to_str().unwrap(), "--seconds", "60", "--json"])
            .expect_json();
        assert_eq!(report["refused"], json!([]));
        assert!(report["totals"]["visits"].as_u64() > Some(0));
    }
}

#[test]
fn every_schema_field_has_a_row_in_the_reference() {
    for (name, schema) in list_config_schemas()
        .map(|(_, schema)| ("config", schema))
        .chain([("scenarios", maeul::scenario::build_scenario_schema())])
    {
        let page = read_page(name);
        let first_cells: String =
            page.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next()).collect();
        let has_row = |path: &str| {
            ['`', '.'].iter().any(|delimiter| first_cells.contains(&format!("`{path}{delimiter}")))
        };
        let missing_paths: Vec<_> =
            list_fields(&schema).into_iter().map(|(path, _)| path).filter(|path| !has_row(path)).collect();
        assert!(missing_paths.is_empty(), "docs/{name}.md lacks {missing_paths:?}");
    }
}
