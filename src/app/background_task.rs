//! Runs work that is too slow for a frame on its own thread.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// A task that finishes within this time shows its result in the first frame, without flicker.
const INITIAL_TIMEOUT: Duration = Duration::from_millis(10);

/// A computation in progress, or its result. Dropping it detaches the thread.
///
/// A panic of the task is raised again on the thread that polls it, where it reaches the crash screen.
pub struct BackgroundTask<T> {
    receiver: Receiver<T>,
    result: Option<T>,
}

impl<T: Send + 'static> BackgroundTask<T> {
    /// Starts `compute` on a new thread, and waits up to `INITIAL_TIMEOUT` for its result.
    ///
    /// # Panics
    /// Panics if `compute` does within that time.
    pub fn spawn(compute: impl FnOnce() -> T + Send + 'static) -> Self {
        let mut task = Self::spawn_nonblocking(compute);
        task.receive_result(INITIAL_TIMEOUT);
        task
    }

    /// Starts `compute` on a new thread, and returns immediately.
    pub fn spawn_nonblocking(compute: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        std::thread::spawn(move || _ = sender.send(compute()));
        Self { receiver, result: None }
    }

    /// Returns the result, or `None` while the task is running.
    ///
    /// # Panics
    /// Panics if the task did, or if `take_result` has returned the result.
    pub fn poll_result(&mut self) -> Option<&T> {
        self.receive_result(Duration::ZERO);
        self.result.as_ref()
    }

    /// Moves the result out, or returns `None` while the task is running.
    ///
    /// # Panics
    /// Panics if the task did, or if the result was already taken.
    pub fn take_result(&mut self) -> Option<T> {
        self.receive_result(Duration::ZERO);
        self.result.take()
    }

    /// Returns the result if `poll_result` has returned it.
    pub fn into_result(self) -> Option<T> {
        self.result
    }

    fn receive_result(&mut self, timeout: Duration) {
        if self.result.is_none() {
            self.result = match self.receiver.recv_timeout(timeout) {
                Ok(result) => Some(result),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => panic!("a background task panicked"),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait_for_result<T: Send + 'static>(mut task: BackgroundTask<T>) -> T {
        loop {
            if let Some(result) = task.take_result() {
                return result;
            }
            std::thread::yield_now();
        }
    }

    #[test]
    fn take_result_returns_none_until_the_task_finishes() {
        let (sender, receiver) = channel();
        let mut task = BackgroundTask::spawn_nonblocking(move || receiver.recv().unwrap());
        assert_eq!(task.take_result(), None);
        sender.send(7).unwrap();
        assert_eq!(wait_for_result(task), 7);
    }

    #[test]
    #[should_panic(expected = "a background task panicked")]
    fn a_panic_of_the_task_propagates_to_the_polling_thread() {
        wait_for_result(BackgroundTask::<()>::spawn_nonblocking(|| panic!("deliberate panic")));
    }
}
