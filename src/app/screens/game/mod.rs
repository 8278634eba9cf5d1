//! The screen on which a town is played. `screen.rs` has the order of a frame, and each feature has a file.

mod action_dispatch;
mod campaign;
mod config_reloader;
mod dialogs;
mod event_notifications;
mod feedback;
mod hud;
mod interaction;
mod map_view;
mod save_coordinator;
mod screen;
mod screenshot;
mod timeline;
mod transition;

pub use screen::GameScreen;
pub use transition::ScreenExit;
