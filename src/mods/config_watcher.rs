//! Hot reload: polls the config files, and reloads them when they change.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use super::discovery::ModSelection;
use crate::content::{ConfigFingerprint, Diagnostics, LayerStack};

const POLL_INTERVAL: Duration = Duration::from_millis(150);
/// The delay from a change to a second reload. Some file systems have two-second timestamps, so a quick second
/// write of equal length leaves the fingerprint unchanged.
const RECHECK_DELAY: Duration = Duration::from_millis(2100);

/// Polls the config on a background thread, which exits after this is dropped.
pub struct ConfigWatcher<T> {
    results: Receiver<Result<T, Diagnostics>>,
    /// The thread holds a weak reference to this, to detect the drop.
    _liveness_token: Arc<()>,
}

impl<T: Send + 'static> ConfigWatcher<T> {
    /// Starts the thread. It calls `process_layers` once at the start and after every change, and `notify`
    /// when each result is available from `poll_result`.
    pub fn spawn(
        mod_selection: ModSelection,
        mut process_layers: impl FnMut(LayerStack) -> Result<T, Diagnostics> + Send + 'static,
        notify: impl Fn() + Send + 'static,
    ) -> Self {
        let (sender, results) = channel();
        let liveness_token = Arc::new(());
        let weak_token = Arc::downgrade(&liveness_token);
        std::thread::spawn(move || {
            let compute_fingerprint = || {
                mod_selection
                    .resolve_directories()
                    .map(|directories| directories.compute_fingerprint())
                    .map_err(|diagnostic| diagnostic.to_string())
            };
            let mut debouncer = ReloadDebouncer::new(compute_fingerprint());
            while weak_token.strong_count() > 0 {
                std::thread::sleep(POLL_INTERVAL);
                if !debouncer.should_reload(compute_fingerprint(), Instant::now()) {
                    continue;
                }
                let result = mod_selection
                    .resolve_directories()
                    .map_err(Diagnostics::from)
                    .and_then(|directories| process_layers(directories.load()));
                // If the files changed during the read, `result` may mix two versions of them.
                if compute_fingerprint() != debouncer.last_fingerprint {
                    continue;
                }
                if sender.send(result).is_err() {
                    return;
                }
                notify();
            }
        });
        Self { results, _liveness_token: liveness_token }
    }

    /// Returns the latest result and discards older ones, or `None` if there was no reload since the last call.
    pub fn poll_result(&self) -> Option<Result<T, Diagnostics>> {
        self.results.try_iter().last()
    }
}

/// Decides on which polls to reload.
struct ReloadDebouncer {
    /// The error is the message from failing to list the mods.
    last_fingerprint: Result<ConfigFingerprint, String>,
    is_reload_pending: bool,
    recheck_time: Option<Instant>,
}

impl ReloadDebouncer {
    fn new(last_fingerprint: Result<ConfigFingerprint, String>) -> Self {
        Self { last_fingerprint, is_reload_pending: true, recheck_time: None }
    }

    /// Records `fingerprint`, and returns whether to reload. The files must be unchanged for one poll
    /// interval, so that a write in progress isn't reported as an error.
    fn should_reload(&mut self, fingerprint: Result<ConfigFingerprint, String>, now: Instant) -> bool {
        if fingerprint != self.last_fingerprint {
            *self = Self { recheck_time: Some(now + RECHECK_DELAY), ..Self::new(fingerprint) };
            return false;
        }
        std::mem::take(&mut self.is_reload_pending)
            || self.recheck_time.take_if(|time| *time <= now).is_some()
    }
}
