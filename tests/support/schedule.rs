//! Property tests over random command schedules, which `proptest` shrinks on failure.

use std::cell::RefCell;
use std::ops::Range;

use maeul::sim::{Command, Rng};
use proptest::prelude::{Just, Strategy, any};
use proptest::strategy::Union;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use super::TestTown;
use super::random::{COMMAND_WEIGHTS, CommandKind, CommandTargets};

const SHRINK_TIMEOUT_MS: u32 = 120_000;

/// A command whose arguments are not chosen yet.
///
/// They are chosen against the town's state when the operation is applied, so the operation remains
/// meaningful after shrinking has removed those before it.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    /// The number of ticks that run before it.
    tick: u32,
    kind: CommandKind,
    argument_seed: u64,
}

/// A list of operations, sorted by tick.
#[derive(Clone, Debug)]
pub struct Schedule(Vec<Operation>);

impl Schedule {
    /// Iterates over all operations, in order.
    pub fn iter(&self) -> impl Iterator<Item = Operation> {
        self.0.iter().copied()
    }

    /// Iterates over the operations to apply after `tick` ticks have run.
    pub fn iter_at_tick(&self, tick: u32) -> impl Iterator<Item = Operation> {
        self.iter().filter(move |operation| operation.tick == tick)
    }
}

impl TestTown {
    /// Returns the command for `operation` in the town's current state. The command may fail when applied.
    pub fn resolve_operation(&mut self, operation: Operation) -> Command {
        let rng = &mut Rng::new(operation.argument_seed);
        let command = CommandTargets::choose(rng, self).into_command(operation.kind, rng, self);
        self.resolved_commands.push((self.now(), command.clone()));
        command
    }
}

/// The size of the schedules that `check_random_schedules` generates.
#[derive(Clone, Copy)]
pub struct ScheduleSize {
    /// The mean number of operations.
    pub operation_count: usize,
    /// The operations are distributed uniformly over `0..tick_count`.
    pub tick_count: u32,
}

fn create_schedule_strategy(size: ScheduleSize) -> impl Strategy<Value = Schedule> {
    let kinds = Union::new_weighted(COMMAND_WEIGHTS.map(|(kind, weight)| (weight, Just(kind))).into());
    let operations = (0..size.tick_count, kinds, any::<u64>())
        .prop_map(|(tick, kind, argument_seed)| Operation { tick, kind, argument_seed })
        .no_shrink();
    // A `vec` never shrinks below its minimum length, so shrinking replaces operations with `None` instead.
    let optional_operations = proptest::option::weighted(0.9, operations);
    proptest::collection::vec(optional_operations, size.operation_count * 10 / 9).prop_map(|entries| {
        let mut operations: Vec<_> = entries.into_iter().flatten().collect();
        operations.sort_by_key(|operation| operation.tick);
        Schedule(operations)
    })
}

/// Calls `property` with each of `town_seeds` and a random schedule.
///
/// The schedules are the same on every run. Set `PROPTEST_RNG_SEED` to test different ones.
///
/// # Panics
/// If `property` panics. The last panic in the output is that of the shrunk schedule.
pub fn check_random_schedules(
    town_seeds: Range<u64>,
    size: ScheduleSize,
    property: impl FnMut(u64, &Schedule),
) {
    let property = RefCell::new(property);
    let strategy = create_schedule_strategy(size);
    let base_seed = match Config::default().rng_seed {
        RngSeed::Fixed(seed) => seed,
        RngSeed::Random => 0,
    };
    for town_seed in town_seeds {
        let mut runner = TestRunner::new(Config {
            cases: 1,
            rng_seed: RngSeed::Fixed(base_seed.rotate_left(32) ^ town_seed),
            failure_persistence: None,
            max_shrink_iters: 10_000,
            max_shrink_time: SHRINK_TIMEOUT_MS,
            ..Config::default()
        });
        let result = runner.run(&strategy, |schedule| {
            property.borrow_mut()(town_seed, &schedule);
            Ok(())
        });
        if let Err(error) = result {
            if let TestError::Fail(_, schedule) = &error {
                eprintln!("\nShrunk failure with town seed {town_seed}: {schedule:?}");
                property.borrow_mut()(town_seed, schedule);
            }
            panic!("town seed {town_seed}: {error}");
        }
    }
}
