//! Measures the time per trip and per tick by city size and shape, with and without map edits.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use maeul::content::{Catalog, Config, ConfigLayer, FacilityKind, FacilityTypeId, TICKS_PER_SECOND, Ticks};
use maeul::grid::{Pos, Rect};
use maeul::save::{Journal, OpenedGame, Save};
use maeul::scenario::{ProgressTracker, warm_up_caches};
use maeul::sim::{Command, Simulation};
use serde_json::{Value, json};

use crate::city::{CityShape, RuleSet, generate_scenario_json};
use crate::{load_scenario, measure_ms};

/// The game time that is not measured. Every character starts at home, so the first trips are atypical.
const UNMEASURED_DURATION: Ticks = Ticks(30 * TICKS_PER_SECOND);
/// The tick at which `bench_tick_latency` reloads the config.
const RELOAD_TICK_INDEX: usize = 3001;

/// Alternately demolishes a random facility other than a home, and rebuilds it on a random free tile.
pub struct EditGenerator {
    rng: fastrand::Rng,
    /// The prototype that the previous command demolished, and that the next one builds.
    demolished_prototype: Option<FacilityTypeId>,
}

impl EditGenerator {
    pub fn new() -> Self {
        Self { rng: fastrand::Rng::with_seed(3), demolished_prototype: None }
    }

    /// Returns the next edit for the town in `simulation`.
    pub fn generate_command(&mut self, simulation: &Simulation) -> Command {
        let map = simulation.town().tiles();
        let prototype_to_build = self.demolished_prototype.take();
        let [width, height] = map.bounds().size();
        loop {
            let tile = Pos::new(self.rng.i16(0..width), self.rng.i16(0..height));
            match (
                prototype_to_build,
                map.get_facility_id_at(tile).and_then(|facility_id| map.get_instance(facility_id)),
            ) {
                (Some(prototype_id), _) if map.check_placement(Rect::from_tile(tile), &[]).is_ok() => {
                    return Command::Build { prototype: prototype_id, position: tile, is_rotated: false };
                }
                (None, Some(instance)) if !map.get_facility_at(tile).is_home() => {
                    self.demolished_prototype = Some(instance.prototype);
                    return Command::Demolish(instance.footprint);
                }
                _ => {}
            }
        }
    }
}

/// Runs `simulation` for `duration`. Returns the time of each tick, including its edit, in milliseconds.
fn measure_ticks(simulation: &mut Simulation, duration: Ticks, edits_per_second: u64) -> Vec<f64> {
    let mut edit_generator = EditGenerator::new();
    let measure_tick = |tick_index: u64| {
        let is_edit_due = tick_index * edits_per_second % TICKS_PER_SECOND < edits_per_second;
        let edit = is_edit_due.then(|| edit_generator.generate_command(simulation));
        let ((), elapsed_ms) = measure_ms(|| {
            if let Some(command) = edit {
                _ = simulation.apply_command(&command);
            }
            simulation.step();
        });
        elapsed_ms
    };
    (0..duration.0).map(measure_tick).collect()
}

/// Formats the p99 and the maximum of `tick_times_ms`.
fn format_tail_latency(mut tick_times_ms: Vec<f64>) -> String {
    tick_times_ms.sort_by(f64::total_cmp);
    let tick_count = tick_times_ms.len();
    format!(
        "p99 tick time {:.2} ms, max {:.1} ms",
        tick_times_ms[tick_count * 99 / 100],
        tick_times_ms[tick_count - 1]
    )
}

/// Returns the resident set size of this process in megabytes, or 0 on systems other than Linux.
fn read_resident_megabytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let resident_kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<usize>().ok());
    resident_kilobytes.unwrap_or(0) / 1024
}

/// Generates and runs one city, and prints one line of results.
fn bench_city(temp_directory: &Path, shape: CityShape, rule_set: RuleSet, population: u32, has_edits: bool) {
    let (opened_game, load_ms) =
        load_scenario(temp_directory, &generate_scenario_json(shape, rule_set, population));
    let mut simulation = opened_game.game.simulation;
    let game_seconds = if population > 100_000 { 90.0 } else { 240.0 };
    let edits_per_second = if has_edits { 10 } else { 0 };
    let (_, warmup_ms) = measure_ms(|| warm_up_caches(&mut simulation, &ProgressTracker::default()));
    measure_ticks(&mut simulation, UNMEASURED_DURATION, edits_per_second);
    let totals_before = simulation.town().totals();
    let tick_times_ms = measure_ticks(&mut simulation, Ticks::from_seconds(game_seconds), edits_per_second);
    let totals_after = simulation.town().totals();
    let total_ms: f64 = tick_times_ms.iter().sum();
    let trip_count = (totals_after.trips - totals_before.trips) as f64;
    println!(
        "{population:>8} {rule_set:?} {shape:?}{}: open {load_ms:.0} ms, warm up {warmup_ms:.0} ms, {:.2} us a trip of {:.1} tiles, {:.1}x real time, {}, {} MB",
        if has_edits { ", edited" } else { "" },
        total_ms * 1000.0 / trip_count,
        (totals_after.route_tiles - totals_before.route_tiles) as f64 / trip_count,
        game_seconds * 1000.0 / total_ms,
        format_tail_latency(tick_times_ms),
        read_resident_megabytes(),
    );
}

/// Measures grid cities of 100 to 1,000,000 characters under both rule sets.
pub fn bench_city_sizes(temp_directory: &Path) {
    for population in [100, 10_000, 100_000, 1_000_000] {
        for rule_set in [RuleSet::Core, RuleSet::Full] {
            bench_city(temp_directory, CityShape::Grid, rule_set, population, false);
        }
    }
}

/// Measures each city shape with and without edits.
pub fn bench_city_shapes(temp_directory: &Path) {
    for shape in [CityShape::Grid, CityShape::Winding, CityShape::Islands, CityShape::Maze, CityShape::Sparse]
    {
        let population = if let CityShape::Sparse = shape { 20_000 } else { 100_000 };
        for has_edits in [false, true] {
            bench_city(temp_directory, shape, RuleSet::Core, population, has_edits);
        }
    }
    bench_city(temp_directory, CityShape::Grid, RuleSet::Full, 100_000, true);
}

/// Returns the catalog of `opened_game` with the price of every shop changed.
pub fn create_repriced_catalog(opened_game: &OpenedGame) -> Arc<Catalog> {
    let prototypes = opened_game.game.config.catalog.facilities.iter();
    let price_overrides: Value = prototypes
        .filter(|(_, prototype)| matches!(prototype.def.kind, FacilityKind::Sell(_)))
        .map(|(_, prototype)| (&prototype.key, json!({ "price": 33 })))
        .collect();
    let override_layer =
        ConfigLayer::from_text("change", &json!({ "facilities": price_overrides }).to_string());
    let scenario_layer = opened_game.game.scenario_config.as_ref().unwrap().to_layer();
    Config::merge(&[&ConfigLayer::built_in(), &scenario_layer, &override_layer]).unwrap().catalog
}

/// Measures tick times from the first tick under the window's workload: ten edits per second, one config
/// reload, and a daily autosave on another thread.
pub fn bench_tick_latency(temp_directory: &Path) {
    for rule_set in [RuleSet::Core, RuleSet::Full] {
        let (mut opened_game, _) =
            load_scenario(temp_directory, &generate_scenario_json(CityShape::Grid, rule_set, 100_000));
        let (_, warmup_ms) =
            measure_ms(|| warm_up_caches(&mut opened_game.game.simulation, &ProgressTracker::default()));
        let repriced_catalog = create_repriced_catalog(&opened_game);
        let mut edit_generator = EditGenerator::new();
        let save_count = AtomicUsize::new(0);
        let write_save = |save: Save| {
            let file_name = format!("{}.save", save_count.fetch_add(1, Ordering::Relaxed));
            save.write(&temp_directory.join(file_name)).unwrap();
        };
        let simulation = &mut opened_game.game.simulation;
        let mut tick_times_ms = Vec::new();
        let mut journal = Journal::new(simulation.town());
        std::thread::scope(|scope| {
            for tick_index in 0..Ticks::from_seconds(400.0).0 as usize {
                let command = if tick_index == RELOAD_TICK_INDEX {
                    Some(Command::Reconfigure(repriced_catalog.clone()))
                } else {
                    tick_index.is_multiple_of(2).then(|| edit_generator.generate_command(simulation))
                };
                let (autosave, elapsed_ms) = measure_ms(|| {
                    if let Some(command) = command {
                        _ = journal.apply_command(simulation, command);
                    }
                    journal
                        .step(simulation)
                        .then(|| Save::new(opened_game.identity.clone(), None, journal.clone()))
                });
                if let Some(save) = autosave {
                    scope.spawn(move || write_save(save));
                }
                tick_times_ms.push(elapsed_ms);
            }
        });
        let reload_ms = tick_times_ms[RELOAD_TICK_INDEX];
        let autosave_ms = tick_times_ms[simulation.town().catalog().rules.day_length.0.0 as usize - 1];
        println!(
            "{rule_set:?}: warmed up in {warmup_ms:.0} ms; {}; the reload took {reload_ms:.1}, and the first of {save_count:?} autosaves {autosave_ms:.1}",
            format_tail_latency(tick_times_ms)
        );
    }
}

/// Measures memory and speed over ten hours of game time, under the full rules with one edit per second.
pub fn bench_long_run(temp_directory: &Path) {
    let mut simulation =
        load_scenario(temp_directory, &generate_scenario_json(CityShape::Grid, RuleSet::Full, 10_000))
            .0
            .game
            .simulation;
    for hour in 1..=10 {
        let total_ms: f64 = measure_ticks(&mut simulation, Ticks::from_seconds(3600.0), 1).iter().sum();
        println!(
            "hour {hour}: {} MB, {:.0}x real time, {} people",
            read_resident_megabytes(),
            3.6e6 / total_ms,
            simulation.town().character_count()
        );
    }
}
