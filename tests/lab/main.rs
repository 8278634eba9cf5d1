//! Tests of the mayor, `maeul compare`, the generated scenarios, the built-in content and records.

#[path = "../support/cli_harness.rs"]
mod cli_harness;
mod helpers;
#[path = "../support/mod.rs"]
mod support;

mod built_in_content;
mod campaign_config;
mod compare;
mod generated_scenarios;
mod mayor;
mod records;
