//! Events and their delivery to listeners. Listeners only observe: nothing here affects the town's future.

mod dispatcher;
mod event;
mod outbox;
mod outcome;

pub use dispatcher::{EventDispatcher, Listener};
pub use event::{Event, EventKind, Message};
pub use outbox::Outbox;
pub use outcome::Outcome;
