//! Measures game balance for `docs/balance.md`, on held-out seeds that were not used for tuning.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use maeul::content::{ConfigDirectories, FacilityTypeId, Gold, KindName, LayerStack, Ticks};
use maeul::lab::{Mayor, MayorStrategy, Purchase, SummaryStatistics, Trial, choose_roadside_build};
use maeul::scenario::{self, ScenarioSource};
use maeul::sim::{Command, Rng, Simulation, Snapshot};
use rayon::prelude::*;
use serde_json::{Value, json};

const SCENARIO_NAMES: [&str; 4] = ["plum_valley", "lantern_isles", "tiger_pass", "frost_springs"];
const SEEDS: Range<u64> = 85_000..85_010;
/// The game time over which the income from a purchase is measured.
const PAYBACK_RUN_MINUTES: u32 = 15;

static CONFIG_STACK: LazyLock<LayerStack> = LazyLock::new(|| {
    ConfigDirectories {
        built_in: Some(concat!(env!("CARGO_MANIFEST_DIR"), "/config").into()),
        mods: Vec::new(),
    }
    .load()
});

fn minutes_to_ticks(minutes: u32) -> Ticks {
    Ticks::from_seconds(60.0 * f64::from(minutes))
}

/// Starts a built-in scenario. The fields of `campaign_overrides` replace those of its `campaign`.
fn start_scenario(scenario_name: &str, seed: u64, campaign_overrides: &Value) -> Simulation {
    let location = ScenarioSource::locate_file(Path::new(scenario_name), &CONFIG_STACK).unwrap();
    let mut source = ScenarioSource::from_file(&location, &CONFIG_STACK).unwrap();
    // Skip the leading comment, which `serde_json` can't parse.
    let json_start = source.bytes.iter().position(|&byte| byte == b'{').unwrap();
    let mut scenario_json: Value = serde_json::from_slice(&source.bytes[json_start..]).unwrap();
    scenario_json["campaign"]
        .as_object_mut()
        .unwrap()
        .extend(campaign_overrides.as_object().cloned().unwrap_or_default());
    source.bytes = scenario_json.to_string().into_bytes().into();
    scenario::start_game(&source, &CONFIG_STACK, Some(seed)).unwrap().simulation
}

/// Calls `run_seed` for each of `SEEDS` in parallel, and returns the results in seed order.
fn map_seeds<T: Send>(run_seed: impl Fn(u64) -> T + Sync + Send) -> Vec<T> {
    SEEDS.into_par_iter().map(run_seed).collect()
}

fn format_mean_and_range(values: impl Iterator<Item = f64> + Clone) -> String {
    let min = values.clone().fold(f64::NAN, f64::min);
    let max = values.clone().fold(f64::NAN, f64::max);
    format!("{:.2} ({min:.2} to {max:.2})", SummaryStatistics::from_values(values).mean)
}

/// A campaign that was played to its outcome.
struct CampaignRun {
    trial: Trial,
    /// The fraction of the last five minutes in which the mayor couldn't afford its planned purchase.
    saving_fraction: f64,
}

fn play_campaign(scenario_name: &str, seed: u64, strategy: MayorStrategy) -> CampaignRun {
    let mut trial = Trial::new(start_scenario(scenario_name, seed, &Value::Null), Mayor::new(strategy));
    let mut is_saving_by_second = Vec::new();
    while trial.town().campaign().is_some_and(|campaign| campaign.outcome.is_none()) {
        trial.run(Ticks::from_seconds(1.0));
        is_saving_by_second.push(trial.mayor.get_planned_cost() > Some(trial.town().gold()));
    }
    let saving_seconds = is_saving_by_second.iter().rev().take(300).filter(|&&is_saving| is_saving).count();
    CampaignRun { trial, saving_fraction: saving_seconds as f64 / 300.0 }
}

/// Counts each strategy's wins in each scenario, and summarizes the careful mayor's winning runs.
pub fn bench_win_rates(_temp_directory: &Path) {
    for scenario_name in SCENARIO_NAMES {
        let [careful_wins, careless_wins, idle_wins] =
            [MayorStrategy::Careful, MayorStrategy::Careless, MayorStrategy::Idle].map(|strategy| {
                map_seeds(|seed| play_campaign(scenario_name, seed, strategy))
                    .into_iter()
                    .filter(|run| run.trial.get_win_tick().is_some())
                    .collect::<Vec<_>>()
            });
        println!(
            "{scenario_name}: careful wins {}, careless {}, idle {}",
            careful_wins.len(),
            careless_wins.len(),
            idle_wins.len()
        );
        let summarize_wins =
            |get_value: fn(&CampaignRun) -> f64| format_mean_and_range(careful_wins.iter().map(get_value));
        println!(
            "  minutes {}",
            summarize_wins(|run| run.trial.town().now().since_start().as_seconds() / 60.0)
        );
        println!(
            "  longest wait in seconds {}",
            summarize_wins(|run| run.trial.compute_max_purchase_interval().as_seconds())
        );
        println!(
            "  share of the last five minutes short of gold {}",
            summarize_wins(|run| run.saving_fraction)
        );
    }
}

/// Replays a careful run's purchases at their original positions and at random roadside positions, and
/// prints the ratio of the two incomes.
pub fn bench_placement_advantage(_temp_directory: &Path) {
    for scenario_name in SCENARIO_NAMES {
        let income_ratios = map_seeds(|seed| {
            let trial = play_campaign(scenario_name, seed, MayorStrategy::Careful).trial;
            let [careful_income, random_income] = [false, true].map(|randomize_positions| {
                replay_purchases(scenario_name, seed, &trial, randomize_positions).0 as f64
            });
            careful_income / random_income
        });
        println!(
            "{scenario_name}: careful placement earns {} times as much",
            format_mean_and_range(income_ratios.into_iter())
        );
    }
}

/// Repeats the purchases of `trial` at their original times in a new town, and returns its total income.
///
/// The town has the top rank and unlimited gold, so that no purchase is locked or unaffordable.
fn replay_purchases(scenario_name: &str, seed: u64, trial: &Trial, randomize_positions: bool) -> Gold {
    let mut simulation = start_scenario(scenario_name, seed, &json!({ "rank": 5, "endless_gold": true }));
    let mut rng = Rng::new(seed);
    let mut new_anchors_by_original = BTreeMap::new();
    let mut pending_purchases = Vec::new();
    let mut future_purchases = trial.purchases.iter().peekable();
    while simulation.town().now() < trial.town().now() {
        simulation.run_ticks(Ticks::from_seconds(1.0));
        while let Some(purchase) =
            future_purchases.next_if(|purchase| purchase.tick <= simulation.town().now())
        {
            pending_purchases.push(purchase);
        }
        // A build with no free position, or an upgrade with too few visits, stays pending and is retried.
        pending_purchases.retain(|Purchase { command, .. }| match *command {
            Command::Build { prototype: prototype_id, position: original_anchor, .. }
                if randomize_positions =>
            {
                let Some(build_command) = choose_roadside_build(simulation.town(), prototype_id, &mut rng)
                else {
                    return true;
                };
                if simulation.apply_command(&build_command).is_err() {
                    return true;
                }
                if let Command::Build { position: new_anchor, .. } = build_command {
                    new_anchors_by_original.insert(original_anchor, new_anchor);
                }
                false
            }
            Command::Upgrade(original_anchor) => {
                let anchor =
                    new_anchors_by_original.get(&original_anchor).copied().unwrap_or(original_anchor);
                simulation.apply_command(&Command::Upgrade(anchor)).is_err()
            }
            _ => {
                _ = simulation.apply_command(command);
                false
            }
        });
    }
    simulation.town().accounts().income()
}

/// Compares an unrestricted mayor with mayors that may build only one shop or one decoration prototype.
pub fn bench_single_prototype_strategies(_temp_directory: &Path) {
    let start_simulation = |seed| start_scenario(SCENARIO_NAMES[0], seed, &json!({ "rank": 5 }));
    let measure_income = |allowed_prototypes: Vec<FacilityTypeId>| {
        let incomes = map_seeds(|seed| {
            let mayor =
                Mayor::new(MayorStrategy::Careful).with_allowed_prototypes(allowed_prototypes.clone());
            let mut trial = Trial::new(start_simulation(seed), mayor);
            trial.run(minutes_to_ticks(30));
            trial.town().accounts().income().0 as f64
        });
        SummaryStatistics::from_values(incomes.into_iter())
    };
    let catalog = start_simulation(0).town().catalog().clone();
    let all_ids: Vec<_> = catalog.facilities.iter().map(|(id, _)| id).collect();
    println!("a varied town earns {}", measure_income(all_ids.clone()));
    for kind in [KindName::Sell, KindName::Deco] {
        let has_kind = |id: FacilityTypeId| KindName::from(&catalog.facilities[id].def.kind) == kind;
        let list_allowed_ids =
            |only_id| all_ids.iter().copied().filter(|&id| !has_kind(id) || id == only_id).collect();
        let (best_key, best_income) = all_ids
            .iter()
            .filter(|&&id| has_kind(id))
            .map(|&id| (&catalog.facilities[id].key, measure_income(list_allowed_ids(id))))
            .max_by(|(_, left), (_, right)| left.mean.total_cmp(&right.mean))
            .unwrap();
        println!("the best town with one {kind}, `{best_key}`, earns {best_income}");
    }
}

/// The mayor's first purchase of a prototype in one run.
struct FirstBuild {
    /// The town just before `commands` were applied.
    snapshot: Snapshot,
    commands: Vec<Command>,
}

/// Measures the payback period of each facility prototype.
///
/// The best of the prototype's first builds is selected on one set of seeds, and measured on another.
pub fn bench_payback_periods(_temp_directory: &Path) {
    let first_builds_by_key = collect_first_builds();
    for (_, prototype) in CONFIG_STACK.merge(None).unwrap().catalog.facilities.iter() {
        let first_builds = first_builds_by_key.get(&prototype.key).into_iter().flatten();
        let best_build = first_builds.max_by_key(|first_build| {
            let (cost, profit_per_minute) = measure_cost_and_profit(first_build, 0..8);
            (1000.0 * profit_per_minute.mean / cost) as i64
        });
        let Some(best_build) = best_build else {
            println!("{:<16} never built", prototype.key);
            continue;
        };
        let (cost, profit_per_minute) = measure_cost_and_profit(best_build, SEEDS.start..SEEDS.start + 96);
        println!(
            "{:<16} costs {cost:>6}, adds {profit_per_minute:>12} a minute, pays back in {:.1} minutes",
            prototype.key,
            cost / profit_per_minute.mean
        );
    }
}

/// Plays each scenario on two seeds with the careful mayor. Returns the first builds by prototype key.
fn collect_first_builds() -> BTreeMap<String, Vec<FirstBuild>> {
    let mut first_builds_by_key = BTreeMap::<String, Vec<FirstBuild>>::new();
    for scenario_name in SCENARIO_NAMES {
        for seed in [SEEDS.start, SEEDS.start + 1] {
            let mut simulation = start_scenario(scenario_name, seed, &Value::Null);
            let mut mayor = Mayor::new(MayorStrategy::Careful);
            for _ in 0..minutes_to_ticks(45).0 {
                let town = simulation.town();
                let commands = mayor.plan_commands(town);
                if let Some(&Command::Build { prototype: prototype_id, .. }) = commands.last()
                    && town.tiles().counts().get_instance_count(prototype_id) == 0
                {
                    let key = town.catalog().facilities[prototype_id].key.clone();
                    let first_build = FirstBuild { snapshot: town.to_snapshot(), commands: commands.clone() };
                    first_builds_by_key.entry(key).or_default().push(first_build);
                }
                for command in &commands {
                    _ = simulation.apply_command(command);
                }
                simulation.step();
            }
        }
    }
    first_builds_by_key
}

/// Runs the town with and without `first_build`, and with no other purchases, once for each of `seeds`.
///
/// Returns the cost of the build and the gold that it adds per minute.
fn measure_cost_and_profit(first_build: &FirstBuild, seeds: Range<u64>) -> (f64, SummaryStatistics) {
    let measure_seed = |seed| {
        let [mut treatment, mut control] =
            [(); 2].map(|()| Simulation::new(first_build.snapshot.with_seed(seed).restore().unwrap()));
        for command in &first_build.commands {
            _ = treatment.apply_command(command);
        }
        let cost = control.town().gold() - treatment.town().gold();
        treatment.run_ticks(minutes_to_ticks(PAYBACK_RUN_MINUTES));
        control.run_ticks(minutes_to_ticks(PAYBACK_RUN_MINUTES));
        let profit = treatment.town().gold() - control.town().gold() + cost;
        (cost.0 as f64, profit.0 as f64 / f64::from(PAYBACK_RUN_MINUTES))
    };
    let (costs, profits_per_minute): (Vec<_>, Vec<_>) = seeds.into_par_iter().map(measure_seed).unzip();
    (costs[0], SummaryStatistics::from_values(profits_per_minute.into_iter()))
}
