//! Tests of the panels, dialogs and tutorial, which drive the real interface without a display.
//!
//! Widgets are found by label, and labels by their `tr!` key, so the tests survive changes of layout and
//! wording. The UI language is process-wide: a test that changes it needs a test binary of its own.

mod building;
mod config_reload;
#[path = "../support/ui_fixture.rs"]
mod fixture;
mod harness;
mod incidents;
mod panels;
mod saving;
mod settings;
mod tutorial;
