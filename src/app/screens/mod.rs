//! The screens that the window shows, one at a time.

mod application;
mod game;
mod status;

pub use application::Application;
