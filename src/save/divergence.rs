//! How a replay can differ from the recorded history.

use std::fmt;

use crate::i18n;
use crate::sim::{CommandError, SnapshotError, StateHash, Tick};

/// Where a replay first differed from the recorded history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Divergence {
    /// The state at a checkpoint has another hash.
    Checkpoint {
        /// The checkpoint's index; the start is 0.
        index: usize,
        /// The checkpoint's tick.
        tick: Tick,
        /// The hash in the journal.
        recorded: StateHash,
        /// The hash that the replay reached.
        replayed: StateHash,
    },
    /// A recorded command failed.
    CommandRejected {
        /// When the command was recorded.
        tick: Tick,
        /// Why it failed.
        error: CommandError,
    },
    /// The snapshot to start from is invalid.
    InvalidSnapshot(SnapshotError),
}

impl fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let format_tick = |tick: Tick| format!("{} (tick {})", i18n::format_elapsed_time(tick), tick.0);
        match *self {
            Self::Checkpoint { index, tick, recorded, replayed } => write!(
                formatter,
                "checkpoint {index} at {} differs: recorded {recorded}, replayed {replayed}",
                format_tick(tick)
            ),
            Self::CommandRejected { tick, error } => {
                write!(formatter, "a command at {} is now refused ({error:?})", format_tick(tick))
            }
            Self::InvalidSnapshot(part) => write!(formatter, "its start is damaged: inconsistent {part}"),
        }
    }
}
