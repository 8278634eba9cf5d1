//! Tests of the real window. Each starts its own Xvfb server and sends input with xdotool.
//!
//! They cover what needs the platform: input events, drawing, idling, signals and the terminal. They use keys
//! and map tiles, not the positions of widgets. Panels and dialogs are tested in the `ui` suite.
//!
//! A plain `cargo test` ignores them. Run them with `cargo test --test window -- --ignored --test-threads=1`.
//! A failing test writes a screenshot to `target/tmp/`.
#![cfg(target_os = "linux")]

mod building;
mod display;
mod drawing;
#[path = "../support/ui_fixture.rs"]
mod fixture;
mod harness;
mod idling;
mod monkey;
mod pointer;
mod saving;
mod terminal;
