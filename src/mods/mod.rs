//! The player's mods: which are installed and enabled, reloading them on change, and creating a new one.

mod config_watcher;
mod discovery;
mod template;

pub use config_watcher::ConfigWatcher;
pub use discovery::{Mod, ModSelection};
pub use template::{TemplateFile, create_mod, find_unused_mod_directory};
