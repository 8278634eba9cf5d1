//! Runs a simulation under the automatic mayor, and measures its purchases and their returns.

use std::collections::BTreeMap;

use super::mayor::{IncomeModel, Mayor};
use crate::content::{Gold, Ticks};
use crate::sim::{Command, FacilityId, Outcome, Simulation, Tick, Town};

/// A command of the mayor's that succeeded, and the tick at which it was applied.
pub struct Purchase {
    pub tick: Tick,
    pub command: Command,
}

/// A simulation that a `Mayor` plays, with a record of its purchases.
pub struct Trial {
    pub simulation: Simulation,
    pub mayor: Mayor,
    /// The commands that cost gold, and the demolitions that cleared tiles for them, in order.
    pub purchases: Vec<Purchase>,
    start_tick: Tick,
    build_ticks: BTreeMap<FacilityId, Tick>,
}

/// The cost and the profit of the instances of one facility prototype, summed, in gold.
#[derive(Clone, Copy, Debug, Default)]
pub struct FacilityReturns {
    pub instance_count: u32,
    pub total_cost: f64,
    /// Income minus upkeep.
    pub per_minute: f64,
}

impl FacilityReturns {
    pub(super) fn accumulate(&mut self, other: Self) {
        self.instance_count += other.instance_count;
        self.total_cost += other.total_cost;
        self.per_minute += other.per_minute;
    }
}

impl Trial {
    pub fn new(simulation: Simulation, mayor: Mayor) -> Self {
        Self {
            start_tick: simulation.town().now(),
            simulation,
            mayor,
            purchases: Vec::new(),
            build_ticks: BTreeMap::new(),
        }
    }

    pub fn town(&self) -> &Town {
        self.simulation.town()
    }

    /// Applies and records the mayor's commands, then advances the simulation by one tick.
    pub fn step(&mut self) {
        let tick = self.town().now();
        for command in self.mayor.plan_commands(self.simulation.town()) {
            let gold_before = self.town().gold();
            if self.simulation.apply_command(&command).is_err() {
                continue;
            }
            if let Command::Build { position: anchor, .. } = command
                && let Some(facility_id) = self.town().tiles().get_facility_id_at(anchor)
            {
                self.build_ticks.insert(facility_id, tick);
            }
            if self.town().gold() < gold_before || matches!(command, Command::Demolish(_)) {
                self.purchases.push(Purchase { tick, command });
            }
        }
        self.simulation.step();
    }

    /// Calls `step` once for each tick of `duration`.
    pub fn run(&mut self, duration: Ticks) {
        for _ in 0..duration.0 {
            self.step();
        }
    }

    /// Returns the tick at which the campaign was won, or `None` if it hasn't been won.
    pub fn get_win_tick(&self) -> Option<Tick> {
        let (outcome, tick) = self.town().campaign()?.outcome?;
        (outcome == Outcome::Won).then_some(tick)
    }

    /// Returns the longest time without a purchase, from the start to the win or else to the current tick.
    pub fn compute_max_purchase_interval(&self) -> Ticks {
        let end_tick = self.get_win_tick().unwrap_or(self.town().now()).max(self.start_tick);
        let purchase_ticks =
            self.purchases.iter().map(|purchase| purchase.tick).filter(|&tick| tick <= end_tick);
        let ticks: Vec<_> = [self.start_tick].into_iter().chain(purchase_ticks).chain([end_tick]).collect();
        ticks.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or_default()
    }

    /// Returns the cost and profit of the town's facilities, by prototype key.
    ///
    /// A shop, gym or inn counts its own revenue. A facility with no revenue counts the `IncomeModel`'s
    /// estimate of the income that the town would lose without it.
    pub fn compute_facility_returns(&self) -> BTreeMap<String, FacilityReturns> {
        let town = self.town();
        let catalog = town.catalog();
        let income_model = IncomeModel::from_town(town);
        let mut returns_by_key = BTreeMap::<_, FacilityReturns>::new();
        for (facility_id, instance) in town.tiles().instances() {
            let build_tick = self.build_ticks.get(&facility_id).copied().unwrap_or_default();
            let age_minutes = (town.now() - build_tick).as_seconds() / 60.0;
            let upkeep_per_minute = town.tiles().get_upkeep(facility_id).0 as f64 * 60.0
                / catalog.rules.day_length.0.as_seconds();
            let profit_per_minute = match instance.total_revenue {
                Gold(0) => {
                    let demolition = town.preview_command(&Command::Demolish(instance.footprint));
                    town.iter_residents(facility_id).count() as f64
                        * income_model.estimate_income_per_resident()
                        - income_model.estimate_change(&demolition).profit_per_minute
                }
                Gold(revenue) => revenue as f64 / age_minutes.max(1.0) - upkeep_per_minute,
            };
            let returns = FacilityReturns {
                instance_count: 1,
                total_cost: instance.total_paid.0 as f64,
                per_minute: profit_per_minute,
            };
            returns_by_key
                .entry(catalog.facilities[instance.prototype].key.clone())
                .or_default()
                .accumulate(returns);
        }
        returns_by_key
    }
}
