//! Compares a command's preview with its result.

use std::collections::BTreeMap;

use maeul::content::{ComboId, Effect, Gold};
use maeul::sim::facility::Stat;
use maeul::sim::{Command, Event, FacilityId, FacilityInstance, ManagementCommand};

use super::{TestTown, reference};

fn find_facility_combos(town: &TestTown, id: FacilityId) -> Vec<ComboId> {
    town.tiles().get_instance(id).map_or_default(|instance| reference::find_combos(town, instance))
}

fn collect_facility_states(town: &TestTown) -> BTreeMap<FacilityId, (FacilityInstance, Vec<Stat>)> {
    let tiles = town.tiles();
    tiles.instances().map(|(id, &instance)| (id, (instance, tiles.list_stats(id, town.catalog())))).collect()
}

/// Returns the gold that the effects of `command` give, if it is a decision.
fn sum_gold_gains(town: &TestTown, command: &Command) -> Gold {
    let Command::Choose { incident, choice } = command else { return Gold(0) };
    let effects = &town.catalog().incidents[*incident].def.choices[choice].effects;
    Gold(
        effects
            .iter()
            .map(|effect| if let Effect::Gold(amount) = effect { amount.get().max(0) } else { 0 })
            .sum(),
    )
}

/// Applies `command`, asserts that the result equals its preview, and returns whether it succeeded.
pub fn apply_and_check_preview(town: &mut TestTown, command: &Command) -> bool {
    town.drain_events();
    let preview = town.preview_command(command);
    let gold_before = town.gold();
    let mut expected_states = collect_facility_states(town);
    let combos_before: BTreeMap<_, _> = preview
        .effects
        .iter()
        .map(|effect| (effect.facility, find_facility_combos(town, effect.facility)))
        .collect();

    assert_eq!(town.sim.apply_command(command).err(), preview.error, "{command:?}");
    if preview.error.is_some() {
        return false;
    }
    if let Command::Manage(ManagementCommand::StartFestival(_)) | Command::Choose { .. } = command {
        // A festival or a decision affects the whole town, so its preview has only the cost.
        assert_eq!(town.gold(), gold_before - preview.cost + sum_gold_gains(town, command));
        return true;
    }
    expected_states.retain(|id, _| !preview.removed_facilities.contains(id));
    expected_states.extend(
        preview.effects.iter().map(|effect| (effect.facility, (effect.instance, effect.stats.clone()))),
    );
    assert_eq!(collect_facility_states(town), expected_states, "{command:?}");
    assert_eq!(town.gold(), gold_before - preview.cost, "{command:?}");

    for effect in &preview.effects {
        let mut new_combos = find_facility_combos(town, effect.facility);
        new_combos.retain(|combo| !combos_before[&effect.facility].contains(combo));
        assert_eq!(effect.new_combos, new_combos, "{command:?}");
    }

    let mut stat_changes = Vec::new();
    let mut changed_tiles = Vec::new();
    for event in town.drain_events() {
        match event {
            Event::FigureChanged { facility, field, from, to, .. } => {
                stat_changes.push((facility, field, from, to))
            }
            Event::TerrainChanged { position: pos } => changed_tiles.push(pos),
            _ => {}
        }
    }
    let previewed_changes = preview.effects.iter().flat_map(|effect| {
        effect.changes.iter().map(|change| (effect.facility, change.field, change.from, change.to))
    });
    assert_eq!(stat_changes, previewed_changes.collect::<Vec<_>>(), "{command:?}");
    assert_eq!(changed_tiles, preview.changed_tiles, "{command:?}");
    true
}
