//! The invariants and the gold audit hold under random commands.

use std::collections::{BTreeMap, BTreeSet};

use maeul::content::Ticks;
use maeul::grid::Rect;
use maeul::sim::{Activity, Command, EventKind, Rng, Tick, WaitReason};
use strum::VariantArray;

use crate::support::schedule::{ScheduleSize, check_random_schedules};
use crate::support::{GoldAudit, invariants, random};

#[test]
fn invariants_hold_after_every_tick_under_random_commands() {
    // Slightly more than a year, so that the yearly events occur.
    let size = ScheduleSize { operation_count: 275, tick_count: 820 };
    let mut emitted_kinds = BTreeSet::new();
    check_random_schedules(0..8, size, |seed, schedule| {
        let mut town = random::generate_town(seed).build();
        let mut audit = GoldAudit::from_town(&town);
        for tick in 0..size.tick_count {
            for operation in schedule.iter_at_tick(tick) {
                let command = town.resolve_operation(operation);
                let _ = town.sim.apply_command(&command);
            }
            town.tick();
            invariants::assert_all(&town);
            if tick % 20 == 0 {
                invariants::assert_tile_buffs(&town);
            }
            for event in town.drain_events() {
                audit.record_event(&event);
                emitted_kinds.insert(EventKind::from(&event) as usize);
            }
            audit.assert_matches_town(&town);
        }
    });
    let missing_kinds: Vec<_> =
        EventKind::VARIANTS.iter().filter(|&&kind| !emitted_kinds.contains(&(kind as usize))).collect();
    let exempt_kinds = [&EventKind::TurnedAway, &EventKind::ScriptStepRefused];
    assert!(missing_kinds.iter().all(|kind| exempt_kinds.contains(kind)), "no run emitted {missing_kinds:?}");
}

/// Applies random commands for `minutes` of game time, and checks the town every 5 seconds.
///
/// It uses a seeded loop, since a schedule of this length would be too slow to shrink.
fn run_soak_test(seed: u64, minutes: u32) {
    let mut town = random::generate_town(seed).with_gold(100_000_000).build();
    let mut rng = Rng::new(seed);
    let mut audit = GoldAudit::from_town(&town);
    let mut activity_starts = BTreeMap::<_, (Option<Activity>, Tick)>::new();
    let mut event_counts = BTreeMap::<_, u64>::new();
    for step in 0..minutes * 12 {
        // Clear an area every minute, or facilities and roads would fill the map and most commands would
        // fail.
        if step % 12 == 11 {
            let area = Rect::new([rng.gen_below(34) as i16, 0].into(), [3, 6]);
            let _ = town.sim.apply_command(&Command::Demolish(area));
            let _ = town.sim.apply_command(&Command::RemoveRoad(area.tiles().collect()));
        }
        for _ in 0..=rng.gen_below(2) {
            let command = random::generate_command(&mut rng, &town);
            let _ = town.sim.apply_command(&command);
        }
        town.run_seconds(5);
        for event in town.drain_events() {
            audit.record_event(&event);
            *event_counts.entry(EventKind::from(&event) as usize).or_default() += 1;
        }
        invariants::assert_all(&town);
        audit.assert_matches_town(&town);

        // A whole raid counts as one activity, `None`. Resting and waiting for a route have their own
        // invariants.
        let activities = town.actors().filter_map(|actor| match actor.activity {
            _ if actor.monster.is_some_and(|monster| monster.is_raider()) => Some((actor.id, None)),
            Activity::Walking { .. } | Activity::Waiting { reason: WaitReason::Fainted, .. } => {
                Some((actor.id, Some(actor.activity.clone())))
            }
            _ => None,
        });
        activity_starts = activities
            .map(|(id, activity)| match activity_starts.get(&id) {
                Some((previous, start_tick)) if *previous == activity => (id, (activity, *start_tick)),
                _ => (id, (activity, town.now())),
            })
            .collect();
        for (&id, &(_, start_tick)) in &activity_starts {
            assert!(
                town.now() - start_tick < Ticks::from_seconds(900.0),
                "seed {seed}: {:?} has stalled",
                town.get_actor(id)
            );
        }
    }
    let kinds = [EventKind::MonsterBeaten, EventKind::Fainted, EventKind::RaidBegan, EventKind::DenCleared];
    let counts = kinds.map(|kind| (kind, event_counts.get(&(kind as usize)).copied().unwrap_or(0)));
    println!(
        "seed {seed}: {} characters, {} visits, {counts:?}",
        town.character_count(),
        town.totals().visits
    );
    assert!(
        town.totals().monsters_beaten > u64::from(minutes) / 2,
        "seed {seed}: too few monsters were defeated"
    );
}

#[test]
fn ten_minutes_of_random_commands_keep_the_invariants_and_stall_no_actor() {
    for seed in 0..4 {
        run_soak_test(seed, 10);
    }
}

#[test]
#[ignore = "ten hours of game time for each seed"]
fn ten_hours_of_random_commands_keep_the_invariants_and_stall_no_actor() {
    for seed in 0..3 {
        run_soak_test(seed, 600);
    }
}
