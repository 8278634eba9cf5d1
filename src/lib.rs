//! Maeul, a cosy isometric town-management game.
//!
//! A module imports only from those listed before it. `docs/architecture.md` describes the design.

pub mod grid;

pub mod stderr;

pub mod season;

pub mod text;

#[warn(missing_docs)]
pub mod content;

#[warn(missing_docs)]
pub mod sim;

pub mod art;

pub mod art_bindings;

pub mod audio;

pub mod i18n;

pub mod scenario;

#[warn(missing_docs)]
pub mod save;

pub mod profile;

pub mod mods;

pub mod lab;

pub mod app;
