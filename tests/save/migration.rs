//! Files of every released format load without data loss, and the stored shape can't change without a migration.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use maeul::content::ConfigDirectories;
use maeul::profile::{JsonStore, Records, Settings};
use maeul::save::migration::{migrate_body, migrate_head};
use maeul::save::{self, Journal, Replayer, Save, SegmentStatus};
use maeul::sim::{Command, Tick};
use serde_json::{Value, json};

use crate::cli_harness::CliHarness;
use crate::raw_save::RawSave;
use crate::recorded_game::rewind_to;

/// Its history includes a reload of `day_length`, at which format 1's rules made the date jump.
const DIVERGENT_FIXTURE: &str = "synthetic/day_length_reloaded.save";

fn get_fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format_1").join(name)
}

fn list_fixtures(directories: &[&str]) -> Vec<PathBuf> {
    let files = directories.iter().flat_map(|directory| get_fixture_path(directory).read_dir().unwrap());
    let paths: Vec<_> = files.map(|file| file.unwrap().path()).filter(|path| save::is_save(path)).collect();
    assert!(paths.len() >= 6, "fixtures are missing from {directories:?}");
    paths
}

/// Adds the JSON pointer of each difference, with array indices as `*`. An absent key differs from `null`.
fn collect_differences(migrated: &Value, written: &Value, pointer: &str, differences: &mut BTreeSet<String>) {
    match (migrated, written) {
        (Value::Object(migrated), Value::Object(written)) => {
            for key in migrated.keys().chain(written.keys().filter(|key| !migrated.contains_key(*key))) {
                let pointer = format!("{pointer}/{key}");
                match (migrated.get(key), written.get(key)) {
                    (Some(migrated), Some(written)) => {
                        collect_differences(migrated, written, &pointer, differences)
                    }
                    (Some(_), None) => {
                        _ = differences.insert(format!("{pointer} is migrated, but dropped on reading"))
                    }
                    _ => {
                        _ = differences
                            .insert(format!("{pointer} is stored, but the migration doesn't set it"))
                    }
                }
            }
        }
        (Value::Array(migrated), Value::Array(written)) if migrated.len() == written.len() => {
            for (migrated, written) in migrated.iter().zip(written) {
                collect_differences(migrated, written, &format!("{pointer}/*"), differences);
            }
        }
        // The migration drops hashes, and writing computes those of the snapshots that it has.
        _ if migrated == written || pointer == "/history/checkpoints/*/hash" => {}
        _ => _ = differences.insert(format!("{pointer} changes on reading")),
    }
}

/// Serde ignores an unknown field and defaults a missing `Option`, so opening a file proves too little. This
/// requires that the migration's output is exactly what the runtime types write back.
#[test]
fn the_migration_produces_exactly_the_stored_shape() {
    let cli = CliHarness::new();
    let mut differences = BTreeSet::new();
    for path in list_fixtures(&["released", "synthetic"]) {
        let save =
            Save::read(&path).unwrap_or_else(|error| panic!("extend the migration: {path:?}: {error}"));
        assert_eq!(save.history_error, None, "extend the migration: {path:?}");
        save.write(&cli.get_path("current.save")).unwrap();
        let written = RawSave::read(&cli.get_path("current.save"));
        let old = RawSave::read(&path);
        let parse =
            |json: serde_json::Result<Vec<u8>>| serde_json::from_slice::<Value>(&json.unwrap()).unwrap();
        let head = parse(migrate_head(old.head.to_string().into(), 1));
        let body = parse(migrate_body(old.body.to_string().into(), 1));
        collect_differences(&head["header"], &written.head["header"], "/header", &mut differences);
        collect_differences(&body, &written.body, "", &mut differences);
    }
    assert!(differences.is_empty(), "extend src/save/migration/: {differences:#?}");
}

fn select_fields(rows: &Value, fields: &[&str]) -> Vec<Value> {
    let select = |row: &Value| -> Value {
        fields.iter().filter_map(|&field| Some((field, row.get(field)?.clone()))).collect()
    };
    let parse = |row: &Value| row.as_str().map_or_else(|| row.clone(), |json| json.parse().unwrap());
    let mut selected: Vec<_> = rows.as_array().unwrap().iter().map(|row| select(&parse(row))).collect();
    selected.sort_by_cached_key(Value::to_string);
    selected
}

#[test]
fn released_saves_open_with_their_values_and_are_not_modified() {
    for fixture in list_fixtures(&["released"]) {
        let expected: Value = fs::read_to_string(fixture.with_extension("json")).unwrap().parse().unwrap();
        let bytes = fs::read(&fixture).unwrap();
        let cli = CliHarness::new().with_file("old.save", &bytes);
        for arguments in ["old.save --save new.save", "new.save"] {
            let report = cli.run(&format!("simulate {arguments} --seconds 0 --json --full")).expect_json();
            for field in ["tick", "gold"] {
                assert_eq!(report[field], expected[field], "{fixture:?}: {field}");
            }
            for section in ["totals", "ledger", "campaign"] {
                for (field, value) in expected[section].as_object().unwrap() {
                    assert_eq!(report[section][field], *value, "{fixture:?}: {section}.{field}");
                }
            }
            assert_eq!(report["campaign"].get("combos").unwrap_or(&json!([])), &expected["combos"]);
            for (list, fields) in [
                ("facilities", &["id", "at", "level", "visits", "earned"][..]),
                ("characters", &["name", "home", "money", "str", "spd", "level"]),
            ] {
                assert_eq!(
                    select_fields(&report[list], fields),
                    select_fields(&expected[list], fields),
                    "{fixture:?}"
                );
            }
        }
        assert!(fs::read(cli.get_path("old.save")).unwrap() == bytes, "{fixture:?} was modified");
        assert_eq!(RawSave::read(&cli.get_path("new.save")).head["maeul_save"], 2);
    }
}

#[test]
fn a_released_save_opens_on_the_date_in_its_header() {
    for fixture in list_fixtures(&["released", "synthetic"]) {
        let opened = save::open_game(&fixture, &ConfigDirectories::default().load(), None).unwrap();
        let day = opened.game.simulation.town().calendar_time().day();
        assert_eq!(day, save::read_header(&fixture).unwrap().day, "{fixture:?}");
    }
}

#[test]
fn a_released_save_keeps_its_script_and_undo_history() {
    let fixture = get_fixture_path("released/pending_script_and_undo.save");
    let report = CliHarness::new()
        .run_with_args(&["simulate", fixture.to_str().unwrap(), "--seconds", "15", "--json", "--full"])
        .expect_json();
    assert_eq!(report["refused"], json!([]));
    let ids = select_fields(&report["facilities"], &["id"]);
    assert_eq!(ids, ["bakery", "cafe", "cottage"].map(|id| json!({ "id": id })));
}

#[test]
fn a_released_mod_loads_with_its_save() {
    let [fixture, mod_directory] = ["released/moon_hill_modded.save", "mods/moon_hill"].map(get_fixture_path);
    let stack = ConfigDirectories { built_in: None, mods: vec![mod_directory] }.load();
    let simulation = save::open_game(&fixture, &stack, None).unwrap().game.simulation;
    let facilities = &simulation.town().catalog().facilities;
    assert!(facilities[facilities.find("cassia_tree").unwrap()].is_buildable());
}

#[test]
fn released_settings_and_records_load_and_round_trip() {
    let cli = CliHarness::new();
    let originals = ["settings.json", "records.json"].map(|name| {
        cli.write_file(name, fs::read(get_fixture_path("profile").join(name)).unwrap());
        (name, cli.read_file(name).parse::<Value>().unwrap())
    });
    let settings = JsonStore::<Settings>::new(cli.get_path("settings.json"));
    let records = JsonStore::<Records>::new(cli.get_path("records.json"));
    assert_eq!(settings.load().unwrap().language.as_deref(), Some("en"));
    assert_eq!(records.load().unwrap().best_times["tiger_pass"], Tick(33_600));
    assert_eq!(records.load().unwrap().combos.len(), 9);
    settings.update(|_| {}).unwrap();
    records.update(|_| {}).unwrap();
    for (name, original) in originals {
        let written: Value = cli.read_file(name).parse().unwrap();
        for (key, value) in original.as_object().unwrap() {
            assert_eq!(written[key], *value, "{name}: {key}");
        }
    }
}

#[test]
fn a_released_win_keeps_its_record_key() {
    let header = save::read_header(&get_fixture_path("released/tiger_pass_won.save")).unwrap();
    assert_eq!(header.identity.record_key.as_deref(), Some("tiger_pass"));
}

#[test]
fn an_old_history_that_the_rules_still_reproduce_is_verified_by_seeking_into_it() {
    let mut journal = Save::read(&get_fixture_path("released/tiger_pass_raid.save")).unwrap().journal;
    assert!(journal.find_uncertain_segments().all(|(_, status)| status == SegmentStatus::Unverified));
    assert_eq!(journal.find_uncertain_segments().count(), 4);
    for tick in [Tick(2500), Tick(4300)] {
        let point = journal.get_point_at(tick);
        assert_eq!(rewind_to(&mut journal, point).unwrap().town().now(), tick);
        assert_eq!(journal.find_uncertain_segments().count(), 0);
    }
}

#[test]
fn every_old_history_that_used_no_changed_rule_replays_to_its_final_snapshot() {
    // In these, format 1 kept a command undoable after it had earned a reward.
    let undo_fixtures = ["campaign_won", "random_play_4", "random_play_5", "random_play_6", "random_play_8"];
    for fixture in list_fixtures(&["synthetic", "released"]) {
        let mut journal = Save::read(&fixture).unwrap().journal;
        let mut replayer = Replayer::from_start(&journal).unwrap();
        let result =
            std::iter::repeat_with(|| replayer.advance(&mut journal)).find(|result| *result != Ok(false));
        let has_reload =
            journal.entries().iter().any(|entry| matches!(entry.command, Command::Reconfigure(_)));
        let uses_old_undo = undo_fixtures.iter().any(|&name| fixture.file_stem() == Some(name.as_ref()));
        assert!(has_reload || (result == Some(Ok(true))) != uses_old_undo, "{fixture:?}: {result:?}");
    }
}

#[test]
fn an_irreproducible_history_keeps_its_commands_and_snapshots_through_later_saves() {
    let cli =
        CliHarness::new().with_file("town.save", fs::read(get_fixture_path(DIVERGENT_FIXTURE)).unwrap());
    let old_journal = Save::read(&cli.get_path("town.save")).unwrap().journal;
    for _ in 0..2 {
        cli.run("simulate town.save --seconds 15 --replay town.save").expect_success();
    }
    let mut journal = Save::read(&cli.get_path("town.save")).unwrap().journal;
    assert_eq!(journal.entries()[..3], *old_journal.entries());

    let seek = |journal: &mut Journal, tick: u64| {
        let point = journal.get_point_at(Tick(tick));
        rewind_to(journal, point).map(|simulation| simulation.town().now().0).ok()
    };
    let old_end = old_journal.end_point().tick.0;
    assert_eq!(seek(&mut journal, 100), None, "the old history can't be verified");
    let diverged =
        journal.find_uncertain_segments().filter(|(_, status)| matches!(status, SegmentStatus::Diverged(_)));
    assert_eq!(diverged.map(|(ticks, _)| (ticks.end - ticks.start).0).sum::<u64>(), old_end);
    for tick in [0, old_end, old_end + 150, old_end + 450] {
        assert_eq!(seek(&mut journal, tick), Some(tick));
    }
    cli.run("replay town.save").expect_failure(&["differs", "other rules"]);
}
