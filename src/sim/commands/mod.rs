//! The commands and their errors, as plain data. `command_handlers` validates and executes them.

mod command;
mod error;

pub use command::{Command, MAX_NAME_LENGTH, ManagementCommand, ScriptStep};
pub use error::CommandError;
