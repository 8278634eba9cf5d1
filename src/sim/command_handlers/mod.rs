//! Validates each command and passes it to the features that execute it.

mod apply;
mod decisions;
mod management;
mod planning;
mod reconfigure;
mod rescale;

pub use apply::apply_command;
pub use decisions::update_incidents;
pub use planning::plan_command;
pub use reconfigure::apply_config;
