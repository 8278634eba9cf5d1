//! Tests of config layers, scenarios, sprites and the examples in the docs, mostly through the `maeul` binary.

#[path = "../support/cli_harness.rs"]
mod cli_harness;
#[path = "../support/mutator.rs"]
mod mutator;

mod diagnostics;
mod documentation;
mod example_mod;
mod hot_reload;
mod incidents;
mod inheritance;
mod layers;
mod misplaced_input;
mod modifiers;
mod mutation;
mod reachability;
mod references;
mod scenarios;
mod schemas;
mod sprites;
mod syntax;
