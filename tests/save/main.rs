//! Tests of save files, migration, the save store, rewinds, replays, settings and records.

#[path = "../support/cli_harness.rs"]
mod cli_harness;
#[path = "../support/mutator.rs"]
mod mutator;
#[path = "../support/mod.rs"]
mod support;

// Support modules, which contain no tests.
mod raw_save;
mod recorded_game;

mod atomic_writes;
mod campaign;
mod corruption;
mod equivalence;
mod migration;
mod mods;
mod mutation;
mod profile;
mod replay;
mod rewind;
mod store;
mod versions;
