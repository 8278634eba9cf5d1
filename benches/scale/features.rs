//! Times each operation that a player can request, through the library, on small and large towns.

use std::fs::{self, File};
use std::path::Path;

use maeul::content::{ConfigDirectories, Ticks};
use maeul::lab::{self, EventLog, Mayor, MayorStrategy};
use maeul::save::{self, Journal, Replayer, Save};
use maeul::sim::{Command, Reachability, Tick};
use serde_json::{Value, json};

use crate::city::{CityShape, RuleSet, generate_scenario_json, generate_shop_config_json};
use crate::ticks::{EditGenerator, create_repriced_catalog};
use crate::{load_scenario, measure_ms};

/// Times loading, saving, rewinding, editing, config reloads and whole-town queries at three populations.
pub fn bench_town_operations(temp_directory: &Path) {
    let config_stack = ConfigDirectories::default().load();
    let save_path = temp_directory.join("city.save");
    for population in [100, 10_000, 100_000] {
        let (mut loaded, load_ms) = load_scenario(
            temp_directory,
            &generate_scenario_json(CityShape::Grid, RuleSet::Full, population),
        );
        let repriced_catalog = create_repriced_catalog(&loaded);
        let mut edit_generator = EditGenerator::new();
        let mut timings = vec![("open", load_ms)];
        let simulation = &mut loaded.game.simulation;
        let mut journal = Journal::new(simulation.town());
        while !journal.step(simulation) {}
        let rewind_target = journal.get_point_at(Tick(journal.end_point().tick.0 - 1));
        journal.step(simulation);

        timings.push(("snapshot", measure_ms(|| journal.add_checkpoint(simulation.town())).1));
        let save = Save::new(loaded.identity.clone(), loaded.game.scenario_config.clone(), journal.clone());
        timings.push(("write a save", measure_ms(|| save.write(&save_path).unwrap()).1));
        timings.push(("load it", measure_ms(|| save::open_game(&save_path, &config_stack, None).unwrap()).1));
        let rewind_day = || {
            let mut replayer = Replayer::seek(&journal, rewind_target).unwrap();
            while !replayer.advance(&mut journal).unwrap() {}
            replayer.into_simulation().unwrap()
        };
        timings.push(("rewind a whole day", measure_ms(rewind_day).1));

        let mut mean_times_ms = [0.0; 3];
        for _ in 0..100 {
            // Only the first few edits between two ticks repair the search cache, so step before each edit.
            simulation.step();
            let command = edit_generator.generate_command(simulation);
            let times_ms = [
                measure_ms(|| simulation.town().preview_command(&command)).1,
                measure_ms(|| simulation.apply_command(&command)).1,
                measure_ms(|| simulation.apply_command(&Command::Undo)).1,
            ];
            mean_times_ms = std::array::from_fn(|index| mean_times_ms[index] + times_ms[index] / 100.0);
        }
        timings.extend(["preview", "edit", "undo"].into_iter().zip(mean_times_ms));
        timings.push(("reload", measure_ms(|| simulation.apply_config(&repriced_catalog)).1));
        let town = simulation.town();
        timings.push(("find what is cut off", measure_ms(|| Reachability::from_town(town)).1));
        let sum_happiness = || {
            town.characters()
                .filter_map(|actor| town.compute_happiness(&actor))
                .map(|happiness| happiness.total())
                .sum::<i64>()
        };
        timings.push(("everyone's happiness", measure_ms(sum_happiness).1));
        for (label, event_file) in [
            ("ten seconds", None),
            ("with events to a file", Some(File::create(temp_directory.join("events")).unwrap())),
        ] {
            let run_ten_seconds = || {
                lab::run_headless(
                    simulation,
                    Ticks::from_seconds(10.0),
                    Mayor::new(MayorStrategy::Idle),
                    event_file.map(EventLog::new),
                    None,
                    |_| {},
                )
            };
            timings.push((label, measure_ms(run_ten_seconds).1));
        }
        let cells: Vec<_> =
            timings.into_iter().map(|(label, elapsed_ms)| format!("{label} {elapsed_ms:.3}")).collect();
        println!(
            "{population:>8} people, in ms: {}; the save has {} kB",
            cells.join(", "),
            save_path.metadata().unwrap().len() / 1000
        );
    }
}

/// Times a config reload that changes the price of every shop prototype, in a town with one instance of each.
pub fn bench_config_reload(temp_directory: &Path) {
    let config_directories = ConfigDirectories { built_in: None, mods: vec![temp_directory.join("mod")] };
    let config_path = temp_directory.join("mod/facilities/shops.json");
    let scenario_path = temp_directory.join("shops.json");
    fs::create_dir_all(temp_directory.join("mod/facilities")).unwrap();
    for shop_count in [1_000, 10_000] {
        let write_config =
            |price| fs::write(&config_path, generate_shop_config_json(shop_count, price)).unwrap();
        write_config(100);
        let facilities: Value = (0..shop_count)
            .map(|index| json!({ "id": format!("shop_{index}"), "at": [index % 100, index / 100 * 2] }))
            .collect();
        let scenario = json!({ "map": vec![".".repeat(100); 200], "facilities": facilities });
        fs::write(&scenario_path, scenario.to_string()).unwrap();
        let mut simulation =
            save::open_game(&scenario_path, &config_directories.load(), None).unwrap().game.simulation;
        write_config(120);
        let (config, read_ms) = measure_ms(|| config_directories.load().merge(None).unwrap());
        let ((), apply_ms) = measure_ms(|| simulation.apply_config(&config.catalog));
        println!(
            "{shop_count:>9} facilities: read and check {read_ms:.1} ms, apply to the town {apply_ms:.1} ms"
        );
    }
}
