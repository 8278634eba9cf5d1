//! Fuzzing: no mutated file causes a panic, either when it is loaded or when it is used.

use std::fs;
use std::path::{Path, PathBuf};

use maeul::art::{BakeOptions, BuildingModel, Recipe, Season};
use maeul::audio::{AudioScene, Mixer, SoundEffect, SoundLibrary, TimeOfDay, Volumes};
use maeul::content::{ConfigDirectories, LayerStack, Ticks, json};
use maeul::lab::{self, EventLog, Mayor, MayorStrategy, Report};
use maeul::scenario::{self, ScenarioSource};
use maeul::sim::Rng;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::cli_harness::create_test_scenario;
use crate::mutator::{assert_mutations_do_not_panic, group_json_pointers};

fn get_project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read_json(path: &str) -> Value {
    let source = json::decode(path, &fs::read(get_project_path(path)).unwrap()).unwrap();
    json::parse(source).unwrap().as_json().parse().unwrap()
}

/// Returns a scenario that uses every part of the format, including `config`.
fn create_full_scenario() -> Value {
    let mut scenario = create_test_scenario();
    scenario["map"] = json!([".==..~", "...=.#", "......"]);
    scenario["gate"] = json!({ "at": [3, 1], "visitors": ["test_folk"] });
    scenario["config"]["facilities"]["test_gym"] = json!({ "extends": "test_stall", "kind": "gym", "gain": 5, "ceiling": 50, "hp_cost": 9, "size": [2, 1] });
    scenario["config"]["rules"]["choices"] = 4.into();
    scenario["config"]["rules"]["appeal"] =
        json!({ "base_draw": 50, "fair_price": 100, "fair_price_per_100_fame": 100, "half_distance": 20 });
    scenario["config"]["rules"]["visitors"] =
        json!({ "per_minute": 30, "fame_per_visitor": 9, "max_per_minute": 60 });
    scenario["script"] = json!([
        { "time": 0, "build": { "id": "test_gym", "at": [0, 2], "turned": false } },
        { "time": 0, "build": { "id": "test_statue", "at": [4, 0] } },
        { "time": 1, "road": [[5, 0], [2, 1]] },
        { "time": 2, "move": { "from": [3, 0], "to": [4, 1] } },
        { "time": 3, "turn": [0, 2] },
        { "time": 4, "lift": [[1, 0]] },
        { "time": 5, "demolish": [0, 0] },
        { "time": 6, "undo": true },
    ]);
    scenario
}

/// Runs the scenario in `bytes` if it is valid, and returns whether it was. A rejection must name a file.
fn try_scenario(bytes: Vec<u8>, stack: &LayerStack) -> bool {
    try_scenario_with_mayor(MayorStrategy::Idle, 10.0, bytes, stack)
}

fn try_scenario_with_mayor(
    strategy: MayorStrategy,
    seconds: f64,
    bytes: Vec<u8>,
    stack: &LayerStack,
) -> bool {
    let source = ScenarioSource {
        name: "mutated.json".into(),
        bytes: bytes.into(),
        is_built_in: false,
        progress: Default::default(),
    };
    match scenario::start_game(&source, stack, None) {
        Ok(mut game) => {
            let duration = Ticks::from_seconds(seconds);
            let log = Some(EventLog::new(std::io::sink()));
            lab::run_headless(&mut game.simulation, duration, Mayor::new(strategy), log, None, |_| ())
                .unwrap();
            Report::from_town(game.simulation.town(), Vec::new(), true).to_string();
            true
        }
        Err(diagnostics) => {
            // A removed or changed entry is reported in the built-in file that references it.
            assert!(diagnostics.to_string().contains(".json:"), "{diagnostics}");
            false
        }
    }
}

#[test]
fn replacing_any_value_with_a_boundary_value_or_another_type_never_panics() {
    let stack = ConfigDirectories::default().load();
    let original = create_full_scenario();
    assert!(try_scenario(original.to_string().into(), &stack));
    let json_pointers: Vec<_> =
        group_json_pointers(&original).into_values().flatten().chain([String::new()]).collect();
    let mut accepted_count = 0;
    for pointer in &json_pointers {
        let replacements = json!([0, 1, -1, 32767, 1_000_000_000, null, "", [], {}]);
        for replacement in replacements.as_array().unwrap() {
            println!("{pointer} = {replacement}");
            let mut mutated = original.clone();
            *mutated.pointer_mut(pointer).unwrap() = replacement.clone();
            accepted_count += usize::from(try_scenario(mutated.to_string().into(), &stack));
        }
    }
    assert!(accepted_count > json_pointers.len(), "only {accepted_count} mutations were accepted");
}

#[test]
fn truncating_duplicating_or_inserting_bytes_never_panics() {
    let stack = ConfigDirectories::default().load();
    let original = format!("{:#}", create_full_scenario());
    let mut rng = Rng::new(1);
    let insertions = [
        "\"", "\\", ",", "{", "]", "/*", "//", "\r", "\t", "빵", "“", "\u{feff}", "\u{a0}", "\\ud800", "9",
        "-", "e9",
    ];
    let mut gen_below = |limit: usize| rng.gen_below(limit as u64) as usize;
    let mut accepted_count = 0;
    for iteration in 0..1000 {
        println!("iteration {iteration}");
        let mut bytes = original.clone().into_bytes();
        let start = gen_below(bytes.len());
        let span = start..bytes.len().min(start + gen_below(6));
        match gen_below(5) {
            0 => bytes.truncate(start),
            1 => bytes[start] = gen_below(256) as u8,
            2 => drop(bytes.splice(start..start, original.as_bytes()[span].to_vec())),
            _ => drop(bytes.splice(span, insertions[gen_below(insertions.len())].bytes())),
        }
        accepted_count += usize::from(try_scenario(bytes, &stack));
    }
    assert!((50..950).contains(&accepted_count), "{accepted_count} were accepted");
}

/// Returns the example mod's campaign with short days, a gym, a weapon shop and a script, so that a short run
/// covers many rules.
fn create_fast_campaign() -> Value {
    let mut scenario = read_json("docs/example-mod/scenarios/moon_hill.json");
    scenario["campaign"]["rank"] = 2.into();
    scenario["dens"][0]["asleep_for"] = 1.into();
    scenario["characters"][0] = json!({ "home": [9, 8], "class": "knight", "count": 1, "money": 900, "hp": 50,
        "max_hp": 200, "str": 30, "spd": 30 });
    for (id, at) in [("rabbit_mill", [3, 4]), ("weapon_shop", [9, 3]), ("training_yard", [2, 6])] {
        scenario["facilities"].as_array_mut().unwrap().push(json!({ "id": id, "at": at, "turned": false }));
    }
    scenario["script"] = json!([
        { "time": 0, "build": { "id": "cassia_tree", "at": [4, 4] } },
        { "time": 1, "festival": "test_fair" },
        { "time": 2, "buy": [12, 4] },
        { "time": 8, "bounty": [5, 11] },
        { "time": 20, "upgrade": [3, 4] },
    ]);
    scenario["config"] = json!({
        "rules": { "day_length": 10, "calendar": { "days_per_season": 1 }, "raids": { "warning_time": 1 },
            "visitors": { "per_minute": 30 } },
        "dens": { "old_pantry": { "spawn_time": 0.5, "raids_at": 8, "boss": "mother_dough", "boss_after": 2 } },
        "festivals": { "test_fair": { "lasts": 9, "visitors": 50, "buffs": { "price": 5 } } },
    });
    scenario
}

fn load_example_mod_stack() -> LayerStack {
    ConfigDirectories { built_in: None, mods: vec![get_project_path("docs/example-mod")] }.load()
}

#[test]
fn a_mutated_scenario_is_rejected_or_runs() {
    let stack = load_example_mod_stack();
    assert_mutations_do_not_panic(&[create_fast_campaign(), create_full_scenario()], 6, |scenario| {
        try_scenario_with_mayor(MayorStrategy::Careful, 45.0, scenario.to_string().into(), &stack)
    });
}

#[test]
fn mutated_config_is_rejected_or_runs() {
    let stack = load_example_mod_stack();
    let campaign = create_fast_campaign();
    let scenario_layer = maeul::content::ConfigLayer::from_text("scenario", &campaign["config"].to_string());
    let mut config = stack.merge(Some(&scenario_layer)).unwrap().catalog.to_config_json();
    // Keeps all fields, but only the entries that the scenario is certain to use.
    let used_ids = "rabbit_mill cassia_tree weapon_shop training_yard thatched_house knight traveller runaway_dough \
        mother_dough old_pantry iron_sword food moon_viewing test_fair market_town";
    for (_, entries) in config.as_object_mut().unwrap().iter_mut().filter(|(section, _)| *section != "rules")
    {
        entries
            .as_object_mut()
            .unwrap()
            .retain(|id, _| used_ids.split_whitespace().any(|used_id| used_id == id));
    }
    assert_mutations_do_not_panic(&[config], 4, |config| {
        let mut scenario = campaign.clone();
        scenario["config"] = config.clone();
        try_scenario_with_mayor(MayorStrategy::Careful, 45.0, scenario.to_string().into(), &stack)
    });
}

#[test]
fn a_mutated_recipe_is_rejected_or_bakes() {
    let mut files: Vec<_> =
        get_project_path("assets/sprites").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files.insert(0, get_project_path("docs/example-mod/sprites/rabbit_mill.recipe"));
    let recipes: Vec<_> = files.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    assert_mutations_do_not_panic(&recipes, 12, |text| {
        let recipe = Recipe::parse(text);
        if let Err(error) = &recipe {
            assert!(text.get(error.span.clone()).is_some());
        }
        let rng = &mut fastrand::Rng::with_seed(text.bytes().map(u64::from).sum());
        let styling = BakeOptions {
            size: [rng.u8(..6), rng.u8(..3)],
            is_rotated: rng.bool(),
            level: rng.u8(..5),
            season: Season::ALL[rng.usize(..4)],
            frame: rng.u8(..),
            ..BakeOptions::default()
        };
        recipe.map(|recipe| BuildingModel::Recipe(recipe).bake(&styling)).is_ok()
    });
}

#[test]
fn mutated_sound_files_are_rejected_or_play_without_clipping() {
    let names = ["instruments.txt", "effects.txt", "tunes.txt", "styles.txt"];
    let texts = names.map(|name| fs::read_to_string(get_project_path("assets/sounds").join(name)).unwrap());
    assert_mutations_do_not_panic(&[Vec::from(texts)], 4, |texts| {
        let files: Vec<_> = names.into_iter().zip(texts.iter().map(String::as_str)).collect();
        let library = match SoundLibrary::parse_files(&files) {
            Ok(library) => library,
            Err(error) => {
                assert!(error.line > 0 && names.contains(&&*error.file));
                return false;
            }
        };
        let rng = &mut fastrand::Rng::with_seed(texts.concat().bytes().map(u64::from).sum());
        let time_of_day =
            [TimeOfDay::Dawn, TimeOfDay::Day, TimeOfDay::Dusk, TimeOfDay::Night][rng.usize(..4)];
        let mut mixer = Mixer::new(library, rng.u64(..));
        let mut frames = vec![[0.0; 2]; 240_000];
        mixer.set_parameters(
            AudioScene { time_of_day, is_festival: rng.u8(..4) == 0, is_raining: rng.u8(..4) == 0 },
            Volumes::FULL,
            false,
        );
        for &effect in SoundEffect::VARIANTS {
            mixer.play_effect(effect, 0.0);
        }
        mixer.fill_buffer(&mut frames);
        assert!(frames.as_flattened().iter().all(|sample| sample.abs() < 1.0));
        true
    });
}
