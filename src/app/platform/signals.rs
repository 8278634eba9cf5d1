//! Turns Ctrl+C, SIGTERM and SIGHUP into a request to close the window, so that the town is saved first.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_PENDING: AtomicBool = AtomicBool::new(false);

/// Replaces the default action of the termination signals.
///
/// # Errors
/// Fails if a handler is already installed, or if the operating system rejects it.
pub fn install_handler() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| IS_PENDING.store(true, Ordering::Relaxed))
}

/// Returns whether a signal has arrived that `take_pending` hasn't returned.
pub fn is_pending() -> bool {
    IS_PENDING.load(Ordering::Relaxed)
}

/// Returns whether a signal has arrived since the last call.
pub fn take_pending() -> bool {
    IS_PENDING.swap(false, Ordering::Relaxed)
}
