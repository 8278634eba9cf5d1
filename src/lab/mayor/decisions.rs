//! Answers incidents, by trying each choice on a copy of the town.

use super::income_model::IncomeModel;
use crate::content::Ticks;
use crate::sim::{Command, Simulation, Town};

/// The time for which a permanent perk is valued.
const HORIZON_SECONDS: f64 = 1200.0;

/// Returns the best affordable answer to the first pending incident, or `None` if none is pending.
///
/// It values gold and perks. No tick runs on the copy, so it learns nothing that the card doesn't show.
pub fn choose_answer(town: &Town) -> Option<Command> {
    let &incident = town.incidents().pending.keys().next()?;
    let def = &town.catalog().incidents[incident].def;
    let snapshot = town.to_snapshot();
    let old_profit = estimate_profit_per_second(town);
    let scored_commands = def.choices.keys().filter_map(|choice| {
        let command = Command::Choose { incident, choice: choice.clone() };
        let mut simulation = Simulation::new(snapshot.restore().ok()?);
        simulation.apply_command(&command).ok()?;
        let result = simulation.town();
        let new_perks =
            result.incidents().perks.iter().filter(|(perk, _)| !town.incidents().perks.contains_key(perk));
        let durations =
            new_perks.map(|(_, end_tick)| end_tick.map_or(Ticks(u64::MAX), |tick| tick - town.now()));
        let seconds =
            durations.max().map_or(HORIZON_SECONDS, |ticks| ticks.as_seconds().min(HORIZON_SECONDS));
        let value = (result.gold() - town.gold()).0 as f64
            + (estimate_profit_per_second(result) - old_profit) * seconds;
        Some((value, *choice == def.default, command))
    });
    // The default wins a tie.
    scored_commands
        .max_by(|left, right| left.0.total_cmp(&right.0).then(left.1.cmp(&right.1)))
        .map(|(.., command)| command)
}

fn estimate_profit_per_second(town: &Town) -> f64 {
    let tiles = town.tiles();
    let daily_upkeep: f64 = tiles.instances().map(|(id, _)| tiles.get_upkeep(id).0 as f64).sum();
    IncomeModel::from_town(town).income_per_minute / 60.0
        - daily_upkeep / town.catalog().rules.day_length.0.as_seconds()
}
