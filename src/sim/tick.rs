//! One tick of the simulation. Each step passes a feature the parts of the town that it needs.

use std::collections::BTreeSet;

use crate::content::Ticks;
use crate::sim::ai::{self, AiContext, ReplanResult};
use crate::sim::buffs::{ModifierLookup, combos};
use crate::sim::campaign::{self, CampaignContext, TownMetrics};
use crate::sim::combat::{self, CombatContext};
use crate::sim::commands::Command;
use crate::sim::events::Event;
use crate::sim::ids::ActorIndex;
use crate::sim::town::{Sampling, Town, create_unlocks};
use crate::sim::world::World;
use crate::sim::{command_handlers, economy, festivals, goods, population};

/// Runs one tick, or resumes an interrupted one if `due` is not empty. If `should_yield` interrupts it, `due`
/// holds the characters that have yet to act.
pub fn run_tick(town: &mut Town, due: &mut Vec<ActorIndex>, should_yield: impl FnMut() -> bool) {
    if due.is_empty() {
        run_script(town);
        react_to_map_changes(town);
        update_combat(town);
        // Raiders may have closed a facility.
        react_to_map_changes(town);
        admit_visitors(town);
        *due = town.world.character_timers.take_due(town.world.now, &town.world.actors.wake_ticks);
    }
    update_characters(town, due, should_yield);
    if due.is_empty() {
        charge_upkeep(town);
        advance_clock(town);
        produce_goods(town);
        update_calendar(town);
        update_campaign(town);
        command_handlers::update_incidents(town);
    }
}

fn run_script(town: &mut Town) {
    while let Some(step) = town.script.pop_front_if(|step| step.tick <= town.world.now) {
        if let Err(error) = command_handlers::apply_command(town, &step.command) {
            town.world.outbox.publish(Event::ScriptStepRefused { error });
        }
    }
}

fn react_to_map_changes(town: &mut Town) {
    // A shop that was built and demolished since the last tick leaves no pending change.
    town.treasures.reclaim_stocked(|shop| town.world.map.tiles.get_instance(shop).is_none());
    if town.world.map.pending.is_empty() {
        return;
    }
    let character_count = town.character_count();
    let ReplanResult { changed_facilities, evicted } =
        ai::replan_characters(&mut town.world, character_count);
    let tiles = &town.world.map.tiles;
    let combo_candidates: BTreeSet<_> = changed_facilities
        .into_iter()
        .filter_map(|id| combos::get_dependency_area(tiles.get_instance(id)?, &town.world.catalog))
        .flat_map(|area| tiles.find_facility_ids_in(area))
        .collect();
    town.discover_combos(combo_candidates);
    for actor_index in evicted {
        population::rehouse_if_homeless(&mut town.world, actor_index);
    }
}

fn update_combat(Town { world, dens, treasury, treasures, statistics, .. }: &mut Town) {
    combat::update_combat(&mut CombatContext { world, dens, treasury, treasures, statistics });
}

fn admit_visitors(town: &mut Town) {
    let festival = town.statistics.get_active_festival();
    let unlocks = create_unlocks(town.campaign.as_ref(), &town.incidents);
    population::admit_visitors(&mut town.world, &mut town.arrivals, &mut town.treasury, festival, unlocks);
}

fn update_characters(town: &mut Town, due: &mut Vec<ActorIndex>, should_yield: impl FnMut() -> bool) {
    if due.is_empty() {
        return;
    }
    let festival = town.statistics.get_active_festival();
    let Town { world, dens, treasury, treasures, campaign, incidents, .. } = town;
    let unlocks = create_unlocks(campaign.as_ref(), incidents);
    dens.cache_priority_flag(&world.actors);
    let mut context = AiContext { world, dens, treasury, treasures, festival, unlocks };
    ai::update_due_characters(&mut context, due, should_yield);
}

fn charge_upkeep(town: &mut Town) {
    let time = town.calendar_time();
    let World { now, map, catalog, outbox, .. } = &mut town.world;
    let is_waived = town.campaign.as_ref().is_some_and(|campaign| campaign.is_upkeep_waived(*now));
    let due_ids = town.upkeep_schedule.take_due(time, map.tiles.next_id());
    if !due_ids.is_empty() {
        town.undo_history.expire_through(|entry| entry.may_lower_upkeep(&due_ids, &map.tiles, catalog));
    }
    economy::charge_upkeep(due_ids, is_waived, &mut town.treasury, &mut map.tiles, outbox);
}

fn advance_clock(Town { world, undo_history: history, .. }: &mut Town) {
    world.now = world.now + Ticks(1);
    history.expire_older_than(world.catalog.rules.building.undo_time.0, world.now);
}

fn produce_goods(Town { world, undo_history, .. }: &mut Town) {
    for (producer, batch_count) in
        goods::run_production(&mut world.stock, world.now, &world.map.tiles, &world.catalog)
    {
        // Undoing the purchase of a producer would make its batch free.
        undo_history.expire_through(
            |entry| matches!(&entry.command, Command::Build { prototype, .. } if *prototype == producer),
        );
        world.outbox.publish(Event::GoodsProduced { prototype: producer, batch_count });
    }
}

/// Ends an expired festival, updates time-dependent buffs, and records the hourly statistics.
fn update_calendar(town: &mut Town) {
    let now = town.world.now;
    festivals::end_expired_festival(now, &mut town.statistics, &mut town.world.outbox);
    let elapsed_hours = town.calendar_time().elapsed_hours();
    let is_new_hour = elapsed_hours != town.calendar.time_at(now - Ticks(1)).elapsed_hours();
    if is_new_hour || town.world.map.tiles.modifier_context().festival.is_some() {
        town.update_modifier_context(if is_new_hour { Sampling::All } else { Sampling::MissingOnly });
    }
    if is_new_hour {
        town.statistics.record_hour(elapsed_hours, town.sample_statistics(), town.treasury.accounts());
    }
}

fn update_campaign(town: &mut Town) {
    let Town {
        campaign: Some(campaign),
        world,
        calendar,
        dens,
        statistics,
        treasury,
        undo_history: history,
        ..
    } = town
    else {
        return;
    };
    let World { now, catalog, map, actors, counts, outbox, .. } = world;
    let metrics = TownMetrics { catalog, map, dens, statistics, visit_count: counts.visits };
    let mut context = CampaignContext { campaign, metrics, actors, treasury, history, outbox };
    campaign::update_campaign(&mut context, *now, calendar.time_at(*now));
}
