//! A write that is killed or fails leaves the previous save intact.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use maeul::save::Save;
use maeul::sim::Rng;
use serde_json::json;

use crate::cli_harness::{CliHarness, MAEUL_BINARY, create_test_scenario};

const SAVE_COMMAND: &str = "simulate town.json --seconds 0 --save town.save";

/// Saves a town large enough that saving dominates the run time. Returns the harness and the save's bytes.
fn create_large_save() -> (CliHarness, Vec<u8>) {
    let mut scenario = create_test_scenario();
    scenario["config"]["facilities"]["test_hut"]["capacity"] = 5000.into();
    scenario["characters"] = json!([{ "home": [0, 0], "count": 5000 }]);
    let cli = CliHarness::new().with_file("town.json", scenario.to_string());
    cli.run(SAVE_COMMAND).expect_success();
    let bytes = fs::read(cli.get_path("town.save")).unwrap();
    (cli, bytes)
}

#[test]
fn a_kill_at_any_time_leaves_a_complete_save() {
    let (cli, _) = create_large_save();
    let rng = &mut Rng::new(1);
    let start_time = Instant::now();
    cli.run(SAVE_COMMAND).expect_success();
    let run_duration = start_time.elapsed();
    for _ in 0..12 {
        let mut child = cli
            .create_command(MAEUL_BINARY)
            .args(SAVE_COMMAND.split(' '))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(run_duration * (30 + rng.gen_below(70) as u32) / 100);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(Save::read(&cli.get_path("town.save")).unwrap().header.people, 5000);
    }
}

#[test]
fn an_unwritable_path_is_reported() {
    let (cli, previous_bytes) = create_large_save();
    for path in ["town.save/within.save", "."] {
        cli.run(&format!("simulate town.json --seconds 0 --save {path}"))
            .expect_failure(&["can't be written"]);
    }
    assert!(fs::read(cli.get_path("town.save")).unwrap() == previous_bytes);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_leaves_the_previous_save_and_no_temporary_file() {
    let (cli, previous_bytes) = create_large_save();
    // With SIGXFSZ ignored, a write beyond the file size limit fails like a write to a full disk.
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {SAVE_COMMAND}");
    crate::cli_harness::CliOutput::from_command(cli.create_command("sh").args(["-c", &script, MAEUL_BINARY]))
        .expect_failure(&["town.save", "can't be written"]);
    assert!(fs::read(cli.get_path("town.save")).unwrap() == previous_bytes);
    assert_eq!(cli.get_path("").read_dir().unwrap().count(), 2);
}
