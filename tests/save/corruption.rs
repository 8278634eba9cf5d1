//! A corrupt save yields an error: it never causes a panic, and never loads as a different town.

use std::assert_matches;
use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use maeul::content::Ticks;
use maeul::lab::{self, EventLog, Mayor, MayorStrategy, Report};
use maeul::save::{Replayer, Save, SaveError};
use maeul::sim::{Command, Rng, ScriptStep, Tick};
use serde_json::{Value, json};

use crate::cli_harness::CliHarness;
use crate::mutator::group_json_pointers;
use crate::raw_save::{RawSave, compress};
use crate::recorded_game::{RecordedGame, advance_replay, rewind_to};
use crate::support::{TownFixture, create_demolish_command, create_move_command, random};

fn write_valid_save(cli: &CliHarness) -> Vec<u8> {
    RecordedGame::play_village().create_save().write(&cli.get_path("good.save")).unwrap();
    fs::read(cli.get_path("good.save")).unwrap()
}

fn read_save_bytes(cli: &CliHarness, bytes: &[u8]) -> Result<Save, SaveError> {
    cli.write_file("bad.save", bytes);
    Save::read(&cli.get_path("bad.save"))
}

#[test]
fn a_save_truncated_at_any_length_is_reported_as_damaged() {
    let cli = CliHarness::new();
    let valid_save = write_valid_save(&cli);
    for length in (0..valid_save.len()).step_by(37).chain(valid_save.len() - 10..valid_save.len()) {
        assert_matches!(
            read_save_bytes(&cli, &valid_save[..length]),
            Err(SaveError::Damaged(_)),
            "at length {length}"
        );
    }
}

#[test]
fn a_flipped_bit_is_detected_unless_the_body_is_unchanged() {
    let cli = CliHarness::new();
    let rng = &mut Rng::new(1);
    let valid_save = write_valid_save(&cli);
    let body = RawSave::read(&cli.get_path("good.save")).body;
    for _ in 0..400 {
        let mut bytes = valid_save.clone();
        let offset = rng.gen_below(valid_save.len() as u64) as usize;
        bytes[offset] ^= 1 << rng.gen_below(8);
        if read_save_bytes(&cli, &bytes).is_ok() {
            assert!(RawSave::read(&cli.get_path("bad.save")).body == body, "at offset {offset}");
        }
    }
}

#[test]
fn every_subcommand_reports_the_cause_of_corruption() {
    let cli = CliHarness::new();
    let valid_save = write_valid_save(&cli);
    let compressed_gigabyte = compress(vec![b' '; 1 << 20]).repeat(1 << 10);
    let mut head = RawSave::read(&cli.get_path("good.save")).head;
    let mut create_decompression_bomb = |body_bytes: u64| {
        head["body_bytes"] = body_bytes.into();
        [compress(format!("{head}\n")), compressed_gigabyte.clone()].concat()
    };
    for (bytes, phrase) in [
        (Vec::new(), "empty"),
        (valid_save[..valid_save.len() / 2].to_vec(), "cut off"),
        (vec![0; 4096], "damaged"),
        (create_decompression_bomb(100), "not the length"),
        (create_decompression_bomb(1 << 30), "would unpack"),
        (create_decompression_bomb(u64::MAX), "would unpack"),
        (compressed_gigabyte.clone(), "doesn't begin as a save"),
    ] {
        cli.write_file("bad.save", bytes);
        for command_line in ["check bad.save", "replay bad.save", "simulate bad.save --seconds 1"] {
            cli.run(command_line).expect_failure(&["bad.save", phrase]);
        }
    }
}

/// Returns a save with walking characters, pending script steps, and edits that no tick has processed yet.
fn create_busy_save() -> Save {
    let fixture =
        TownFixture::new(&["H====>S", ".F...IG", "H.....B"]).with_config("rules.visitors.per_minute", 60);
    let fixture = fixture.with_residents(3, [0, 0], 1000).with_resident([0, 2], 0);
    let commands = [
        fixture.build().create_build_command("tree", [3, 2]),
        create_move_command([6, 1], [4, 2]),
        create_demolish_command([6, 0]),
    ];
    let script = commands.map(|command| ScriptStep { tick: Tick(100), command });
    let mut game = RecordedGame::new(&fixture.with_script(script.into()));
    game.run_ticks(90);
    game.build_facility("shop", 2);
    game.apply_command(create_move_command([1, 1], [1, 2]));
    game.apply_command(Command::BuildRoad(vec![[3, 1].into()]));
    game.apply_command(create_demolish_command([0, 2]));
    game.create_save()
}

/// Reports on, undoes, runs and replays the save at `path`. Returns whether it opened.
fn try_run_and_replay(path: &Path) -> bool {
    let Ok(Save { mut journal, .. }) = Save::read(path) else { return false };
    let end = journal.get_point_at(Tick(90));
    let mut has_opened = false;
    for undo_count in [0, 4] {
        let Ok(mut simulation) = rewind_to(&mut journal.clone(), end) else { continue };
        has_opened = true;
        Report::from_town(simulation.town(), Vec::new(), true);
        for _ in 0..undo_count {
            _ = simulation.apply_command(&Command::Undo);
        }
        lab::run_headless(
            &mut simulation,
            Ticks(120),
            Mayor::new(MayorStrategy::Idle),
            Some(EventLog::new(std::io::sink())),
            None,
            |_| (),
        )
        .unwrap();
        Report::from_town(simulation.town(), Vec::new(), true);
    }
    if let Ok(mut replayer) = Replayer::from_start(&journal) {
        advance_replay(&mut replayer, &mut journal, 200);
    }
    has_opened
}

/// For each numeric field that `should_mutate` selects, writes each boundary value to one instance of it, and
/// asserts that `try_save` doesn't panic. `try_save` returns whether the save opened.
pub fn assert_numeric_mutations_do_not_panic(
    save: Save,
    should_mutate: fn(&str) -> bool,
    try_save: fn(&Path) -> bool,
) {
    let cli = CliHarness::new();
    let rng = &mut Rng::new(1);
    let path = cli.get_path("edited.save");
    save.write(&path).unwrap();
    let valid_save = RawSave::read(&path);
    let mut panics = Vec::new();
    let mut pointer_groups = group_json_pointers(&valid_save.body);
    for group in pointer_groups.values_mut() {
        group.retain(|pointer| valid_save.body.pointer(pointer).is_some_and(Value::is_number));
    }
    pointer_groups.retain(|group_key, group| should_mutate(group_key) && !group.is_empty());
    let values = json!([-32768, -1, 0, 1, 5, 99, 32767, u32::MAX, i64::MIN, i64::MAX, u64::MAX]);
    let mut opened_count = 0;
    for pointers in pointer_groups.values() {
        for value in values.as_array().unwrap() {
            let mut save = valid_save.clone();
            let pointer = random::choose(rng, pointers);
            *save.body.pointer_mut(&pointer).unwrap() = value.clone();
            save.write(&path);
            match catch_unwind(|| try_save(&path)) {
                Ok(has_opened) => opened_count += usize::from(has_opened),
                Err(_) => panics.push(format!("{pointer} = {value}")),
            }
        }
    }
    assert!(panics.is_empty(), "these mutations panic: {panics:#?}");
    assert!(
        opened_count > pointer_groups.len(),
        "only {opened_count} mutated saves opened, too few for coverage"
    );
}

#[test]
fn a_save_with_any_number_mutated_is_rejected_or_runs() {
    // `/history/start` is parsed by the same code as `/snapshot`, and the catalog's numeric types are bounded.
    let should_mutate =
        |group_key: &str| !group_key.starts_with("/history/start") && !group_key.contains("/catalog/");
    assert_numeric_mutations_do_not_panic(create_busy_save(), should_mutate, try_run_and_replay);
}

#[test]
fn a_save_with_an_orphan_component_is_rejected() {
    let cli = CliHarness::new();
    let path = cli.get_path("edited.save");
    create_busy_save().write(&path).unwrap();
    let valid_save = RawSave::read(&path);
    for store in ["activities", "routines", "wake_ticks", "residences", "purses", "healths", "abilities"] {
        let mut save = valid_save.clone();
        let rows = save.body["snapshot"]["state"]["actors"][store].as_array_mut().unwrap();
        let orphan_component = rows.iter().find(|row| !row.is_null()).unwrap().clone();
        rows.resize(100, Value::Null);
        rows.push(orphan_component);
        save.write(&path);
        cli.run("simulate edited.save --seconds 1").expect_failure(&["damaged"]);
    }
}
