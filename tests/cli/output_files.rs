//! An output option replaces only a file of its own type, and is checked before the run.

use std::fs;

use maeul::save::Save;
use serde_json::json;

use crate::cli_harness::{CliHarness, FACILITIES_FILE, create_test_scenario};

const SIMULATE: &str = "simulate town.json --seconds 1 --config mod";
const COMPARE: &str = "compare town.json --seeds 1 --seconds 1 --config mod";

/// Returns a harness with one file of each type, and each output option with the file of its type.
fn create_outputs() -> (CliHarness, [(String, &'static str); 4]) {
    let cli = CliHarness::with_scenario(json!({}))
        .with_file(FACILITIES_FILE, "{}")
        .with_file("notes.txt", "Dear diary");
    let options = [
        (format!("{SIMULATE} --save"), "a.save"),
        (format!("{SIMULATE} --replay"), "a.save"),
        (format!("{SIMULATE} --events"), "a.jsonl"),
        (format!("{COMPARE} --html"), "a.html"),
    ];
    for (command, file) in &options {
        cli.run(&format!("{command} {file}")).expect_success();
    }
    (cli, options)
}

#[test]
fn an_output_replaces_a_file_of_its_own_type_and_no_other() {
    let (cli, options) = create_outputs();
    for (command, matching_file) in options {
        for file in ["a.save", "a.jsonl", "a.html", "town.json", FACILITIES_FILE, "notes.txt"] {
            let bytes = fs::read(cli.get_path(file)).unwrap();
            let output = cli.run(&format!("{command} {file}"));
            if file == matching_file {
                output.expect_success();
            } else {
                output.expect_failure(&[file, "overwritten"]);
                assert!(fs::read(cli.get_path(file)).unwrap() == bytes, "`{command}` changed {file}");
            }
        }
    }
}

#[test]
fn compare_does_not_replace_a_scenario_that_is_named_by_its_id() {
    let file = "mod/scenarios/test_brook.json";
    let cli = CliHarness::new().with_file(file, create_test_scenario().to_string());
    cli.run(&format!("compare test_brook --config mod --seeds 1 --seconds 1 --html {file}"))
        .expect_failure(&[file]);
    assert_eq!(cli.read_file(file), create_test_scenario().to_string());
}

#[cfg(unix)]
#[test]
fn links_do_not_bypass_the_checks() {
    use std::os::unix::fs::symlink;

    let (cli, _) = create_outputs();
    let bytes = fs::read(cli.get_path("a.save")).unwrap();
    symlink("a.save", cli.get_path("symbolic.jsonl")).unwrap();
    fs::hard_link(cli.get_path("a.save"), cli.get_path("hard.jsonl")).unwrap();
    for link in ["symbolic.jsonl", "hard.jsonl"] {
        cli.run(&format!("{SIMULATE} --events {link}")).expect_failure(&[link, "overwritten"]);
    }
    assert!(fs::read(cli.get_path("a.save")).unwrap() == bytes);

    symlink("new.save", cli.get_path("dangling")).unwrap();
    cli.run(&format!("{SIMULATE} --events dangling --save new.save")).expect_failure(&["named twice"]);
    assert!(!cli.get_path("new.save").exists());
}

#[cfg(unix)]
#[test]
fn events_can_be_streamed_to_a_pipe() {
    let output = CliHarness::with_scenario(json!({}))
        .run("simulate town.json --seconds 1 --events /dev/stdout")
        .expect_success();
    assert!(output.contains("trip_started"), "{output}");
}

#[test]
fn an_unwritable_output_is_rejected_before_the_run_and_before_any_other_is_written() {
    let (cli, _) = create_outputs();
    let events = cli.read_file("a.jsonl");
    // Either run would take days.
    for command in [
        "simulate starter --seconds 1000000000 --events a.jsonl --replay new.save --save",
        "compare starter --seconds 1000000000 --html",
    ] {
        cli.run(&format!("{command} notes.txt/out")).expect_failure(&["notes.txt/out", "can't be written"]);
    }
    assert_eq!(cli.read_file("a.jsonl"), events);
    assert!(!cli.get_path("new.save").exists());
}

#[test]
fn an_output_that_replaces_the_save_being_run_extends_its_history_and_keeps_its_title() {
    let cli = CliHarness::with_scenario(json!({}));
    cli.run("simulate town.json --seconds 2 --replay run.save").expect_success();
    let mut save = Save::read(&cli.get_path("run.save")).unwrap();
    save.header.title = Some("Mine".into());
    save.write(&cli.get_path("run.save")).unwrap();
    for (options, end_tick) in
        [("--replay ./run.save", 80), ("--seed 9 --replay run.save", 120), ("--save run.save", 160)]
    {
        let report = cli.run(&format!("simulate run.save --seconds 2 --json {options}")).expect_json();
        let Save { header, journal, .. } = Save::read(&cli.get_path("run.save")).unwrap();
        assert_eq!((journal.start_point().tick.0, journal.end_point().tick.0), (0, end_tick), "{options}");
        assert_eq!(header.title.as_deref(), Some("Mine"));
        assert_eq!(cli.run("replay run.save --json").expect_json()["hash"], report["hash"]);
    }
    cli.run("simulate run.save --seconds 1 --replay other.save").expect_success();
    assert_eq!(Save::read(&cli.get_path("other.save")).unwrap().journal.start_point().tick.0, 160);
}
