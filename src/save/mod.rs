//! Save files and their migration, the directory that holds them, and the journal behind rewind and replay.

mod atomic_file;
mod divergence;
mod format;
mod header;
mod identity;
mod journal;
pub mod migration;
mod open;
mod prefault;
mod replay;
mod retention;
mod store;
mod stored_history;
mod writer;

pub use atomic_file::{check_writable, write_atomically};
pub use divergence::Divergence;
pub use format::{Save, SaveError, is_save, read_header};
pub use header::{SaveHeader, ViewState};
pub use identity::{BranchPosition, TownIdentity};
pub use journal::{Journal, JournalEntry, JournalPoint, SegmentStatus};
pub use open::{OpenedGame, open_game};
pub use replay::Replayer;
pub use store::{SaveEntry, SaveSlot, SaveStore};
pub use writer::{SaveWriter, WriteResult};
