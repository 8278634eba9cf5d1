//! The file layout of the save store, and autosave retention.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use maeul::save::{BranchPosition, Save, SaveSlot, SaveStore, SaveWriter};
use maeul::sim::Tick;

use crate::cli_harness::CliHarness;
use crate::raw_save::create_newer_format_save;
use crate::recorded_game::RecordedGame;
use crate::support::TownFixture;

fn create_new_town_save() -> Save {
    RecordedGame::new(&TownFixture::new(&["H"])).create_save()
}

fn create_empty_store() -> (CliHarness, SaveStore) {
    let cli = CliHarness::new();
    let save_store = SaveStore::new(cli.get_path("saves"));
    (cli, save_store)
}

/// Writes a copy of `template` for each of `ticks`. The store reads only headers, so only the header's tick is set.
fn write_autosaves(save_store: &SaveStore, template: &Save, ticks: impl IntoIterator<Item = u64>) {
    for tick in ticks {
        let mut save = template.clone();
        save.header.tick = Tick(tick);
        save_store.write(save, &SaveSlot::Auto).unwrap();
    }
}

/// Returns the distinct header ticks of the autosaves of the town of `template`, in ascending order.
fn list_autosave_ticks(save_store: &SaveStore, template: &Save) -> Vec<u64> {
    let headers = save_store
        .list_saves()
        .into_iter()
        .filter(|entry| entry.is_autosave())
        .filter_map(|entry| entry.header.ok());
    let town_headers = headers.filter(|header| header.identity.town == template.header.identity.town);
    town_headers.map(|header| header.tick.0).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn every_title_maps_to_a_distinct_path_inside_the_directory() {
    let (cli, save_store) = create_empty_store();
    let long_title = "x".repeat(500);
    let longer_title = "x".repeat(501);
    #[rustfmt::skip]
    let titles = [
        "../x", "..", ".", "/x", "a/b", "a\\b", "a b", "C:x", "CON", "nul.txt", "마을", "도시", "Town", "town",
        "town ", "", "\0\n", ".hidden", "~x", "quick", "auto-000001", &long_title, &longer_title,
    ];
    for title in titles {
        save_store.write(create_new_town_save(), &SaveSlot::Named(title.into())).unwrap();
        assert_eq!(save_store.get_named_path(title).parent(), Some(save_store.directory()));
    }
    let paths =
        BTreeSet::from(titles.map(|title| save_store.get_named_path(title).to_string_lossy().to_lowercase()));
    assert_eq!(paths.len(), titles.len(), "some file systems ignore case");
    let listed_titles: BTreeSet<_> =
        save_store.list_saves().into_iter().map(|entry| entry.header.unwrap().title.unwrap()).collect();
    assert_eq!(listed_titles, titles.map(String::from).into());
    assert_eq!(cli.get_path("").read_dir().unwrap().count(), 1);
    assert_eq!(save_store.find_unused_title("Town"), "Town (2)");
}

#[test]
fn retention_thins_autosaves_by_age_and_keeps_the_first_and_the_newest() {
    let (_cli, save_store) = create_empty_store();
    let template = create_new_town_save();
    write_autosaves(&save_store, &template, 1..=150);
    let kept_ticks = list_autosave_ticks(&save_store, &template);
    assert_eq!((kept_ticks.len(), kept_ticks[0], &kept_ticks[12..]), (16, 1, &[147, 148, 149, 150][..]));
    for pair in kept_ticks.windows(2) {
        assert!(pair[1] - pair[0] <= 2 + (150 - pair[1]), "a gap wider than its age in {kept_ticks:?}");
    }
}

#[test]
fn retention_never_deletes_named_quick_or_other_towns_saves() {
    let (_cli, save_store) = create_empty_store();
    let old_town = create_new_town_save();
    let new_town = create_new_town_save();
    write_autosaves(&save_store, &old_town, 1..=3);
    for slot in [SaveSlot::Quick, SaveSlot::Named("Mine".into())] {
        save_store.write(new_town.clone(), &slot).unwrap();
    }
    write_autosaves(&save_store, &new_town, 1..=30);
    assert_eq!(list_autosave_ticks(&save_store, &old_town), [1, 2, 3]);
    assert!(
        save_store.get_named_path("Mine").exists()
            && save_store.get_quick_path(new_town.header.identity.town).exists()
    );
}

#[test]
fn branching_from_an_early_save_keeps_the_tip_of_the_original_branch() {
    let (_cli, save_store) = create_empty_store();
    let mut template = create_new_town_save();
    write_autosaves(&save_store, &template, 1001..=1021);
    template.header.identity.start_branch(BranchPosition::default());
    write_autosaves(&save_store, &template, 1..=60);
    assert_eq!(list_autosave_ticks(&save_store, &template).last(), Some(&1021));
}

#[test]
fn retention_skips_autosaves_of_a_newer_format() {
    let (_cli, save_store) = create_empty_store();
    let template = create_new_town_save();
    write_autosaves(&save_store, &template, 1..=10);
    let newer_format_paths: Vec<_> =
        save_store.list_saves().into_iter().take(5).map(|entry| entry.path).collect();
    for path in &newer_format_paths {
        fs::write(path, create_newer_format_save()).unwrap();
    }
    write_autosaves(&save_store, &template, 11..=50);
    assert!(newer_format_paths.iter().all(|path| path.exists()));
}

#[test]
fn a_damaged_save_is_listed_with_the_reason() {
    let (cli, save_store) = create_empty_store();
    write_autosaves(&save_store, &create_new_town_save(), [1]);
    cli.write_file("saves/broken.save", "");
    let listed_saves = save_store.list_saves();
    let reasons: Vec<_> =
        listed_saves.iter().filter_map(|entry| Some(entry.header.as_ref().err()?.to_string())).collect();
    assert_eq!(
        (listed_saves.len(), reasons),
        (2, vec!["this save is damaged: the file is empty".to_owned()])
    );
}

#[test]
fn retention_keeps_the_tip_of_every_branch() {
    let (_cli, save_store) = create_empty_store();
    let trunk = create_new_town_save();
    write_autosaves(&save_store, &trunk, 1..=10);
    for tip_tick in 101..=120 {
        let mut branch = trunk.clone();
        branch.header.identity.start_branch(BranchPosition { tick: Tick(2), commands_in_tick: 0 });
        write_autosaves(&save_store, &branch, [3, tip_tick]);
    }
    let mut longest = trunk.clone();
    longest.header.identity.start_branch(BranchPosition::default());
    write_autosaves(&save_store, &longest, 1001..=1040);
    let kept_ticks = list_autosave_ticks(&save_store, &trunk);
    assert!([10, 1040].into_iter().chain(101..=120).all(|tick| kept_ticks.contains(&tick)), "{kept_ticks:?}");
    assert_eq!(save_store.list_saves().len(), 16 + 21);
}

#[test]
fn a_branch_that_was_continued_from_its_end_has_no_tip_unless_commands_followed_the_fork() {
    for (commands_in_tick, expected_count) in [(0, 16), (1, 30)] {
        let (_cli, save_store) = create_empty_store();
        let mut template = create_new_town_save();
        template.header.commands_in_tick = commands_in_tick;
        for tick in 1..=30 {
            write_autosaves(&save_store, &template, [tick]);
            template.header.identity.start_branch(BranchPosition { tick: Tick(tick), commands_in_tick: 0 });
        }
        assert_eq!(save_store.list_saves().len(), expected_count);
    }
}

fn get_last_played(save_store: &SaveStore) -> PathBuf {
    save_store.iter_last_played().next().unwrap().path
}

#[test]
fn the_last_played_save_is_the_last_written_or_opened_whatever_its_timestamp() {
    let (cli, save_store) = create_empty_store();
    let template = create_new_town_save();
    let quick_path = save_store.get_quick_path(template.header.identity.town);
    let mut future_save = create_new_town_save();
    future_save.header.saved_at = Timestamp::now() + SignedDuration::from_hours(9000);
    save_store.write(future_save, &SaveSlot::Named("Future".into())).unwrap();
    save_store.write(template.clone(), &SaveSlot::Quick).unwrap();
    assert_eq!(get_last_played(&save_store), quick_path);

    write_autosaves(&save_store, &template, [9]);
    let autosave_path = get_last_played(&save_store);
    assert_ne!(autosave_path, quick_path);
    save_store.mark_played(&quick_path);
    assert_eq!(get_last_played(&save_store), quick_path);
    fs::remove_file(&quick_path).unwrap();
    assert_eq!(get_last_played(&save_store), autosave_path);

    // As in a directory that version 0.1.0 wrote.
    fs::remove_file(cli.get_path("saves/recent.json")).unwrap();
    assert_eq!(get_last_played(&save_store), autosave_path);
    assert_eq!(save_store.iter_last_played().count(), 2);
}

#[test]
fn the_writer_queues_only_the_latest_save_of_each_slot() {
    let (_cli, save_store) = create_empty_store();
    let mut template = create_new_town_save();
    let mut writer = SaveWriter::new(save_store.clone());
    let named_slot = SaveSlot::Named("Mine".into());
    for tick in 1..=20 {
        template.header.tick = Tick(tick);
        writer.enqueue_save(template.clone(), if tick == 5 { named_slot.clone() } else { SaveSlot::Quick });
    }
    let mut written_slots = Vec::new();
    while writer.is_busy() {
        if let Some(write) = writer.poll_result() {
            written_slots.push(write.slot);
        }
        std::thread::yield_now();
    }
    assert_eq!(written_slots, [SaveSlot::Quick, named_slot, SaveSlot::Quick]);
    assert_eq!(save_store.iter_last_played().next().unwrap().header.unwrap().tick, Tick(20));
}

#[test]
fn repeated_saves_within_a_day_keep_one_snapshot() {
    let mut game = RecordedGame::new(&TownFixture::new(&["H"]));
    for _ in 0..20 {
        game.run_ticks(1);
        game.create_save();
    }
    assert_eq!(game.journal.count_verifiable_checkpoints(), 2);
}

#[test]
fn dropping_the_writer_completes_its_queued_saves() {
    let (_cli, save_store) = create_empty_store();
    let mut writer = SaveWriter::new(save_store.clone());
    for slot in [SaveSlot::Quick, SaveSlot::Auto, SaveSlot::Named("Mine".into())] {
        writer.enqueue_save(create_new_town_save(), slot);
    }
    drop(writer);
    assert_eq!(save_store.list_saves().len(), 3);
}
