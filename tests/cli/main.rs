//! Tests of the `maeul` binary's subcommands, output files and input limits.

#[path = "../support/cli_harness.rs"]
mod cli_harness;

mod init;
mod limits;
mod output_files;
mod simulate;
