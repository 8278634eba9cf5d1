//! The save file: a gzip stream of two lines of JSON, the head and the body. See `docs/saves.md`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::atomic_file::write_atomically;
use super::header::SaveHeader;
use super::identity::TownIdentity;
use super::journal::Journal;
use super::migration::{FORMAT_VERSION, migrate_body, migrate_head};
use super::stored_history::StoredHistory;
use crate::scenario::ScenarioConfig;
use crate::sim::Snapshot;

const MAX_HEAD_BYTES: u64 = 1 << 20;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Returns the decompression limit for a file of `file_bytes`. A body that would exceed it is written
/// uncompressed, so the game's own files always open.
fn get_max_body_bytes(file_bytes: u64) -> u64 {
    (32 << 20) + file_bytes.saturating_mul(40)
}

/// Why a save can't be read.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// The operating system reported an error.
    #[error("can't be read: {0}")]
    Unreadable(io::Error),
    /// The contents are invalid, for the given reason.
    #[error("this save is damaged: {0}")]
    Damaged(String),
    /// The file has the given format version, which this release doesn't know.
    #[error(
        "this save is from a newer Maeul (format {0}; this one reads up to {FORMAT_VERSION}). Update the game to open it"
    )]
    NewerFormat(u64),
}

impl SaveError {
    fn from_damage(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    fn from_decompression_error(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::from_damage("it is cut off"),
            _ if error.raw_os_error().is_some() => Self::Unreadable(error),
            _ => Self::from_damage(error),
        }
    }
}

/// The only field that the head of every format version has.
#[derive(Deserialize)]
struct VersionField {
    maeul_save: u64,
}

#[derive(Serialize, Deserialize)]
struct FileHead {
    /// The format version of the file, which migration leaves as it is.
    maeul_save: u64,
    body_bytes: u64,
    header: SaveHeader,
}

/// `H` is the history. It is parsed separately, so that damage to it doesn't cost the town.
#[derive(Serialize, Deserialize)]
struct FileBody<H> {
    scenario_config: Option<ScenarioConfig>,
    /// Opening a save uses only this, so it never depends on the rules that recorded the history.
    snapshot: Arc<Snapshot>,
    history: Option<H>,
}

/// The contents of a save file. It opens at its journal's last checkpoint; with a longer journal it is a
/// replay too.
#[derive(Clone, Debug)]
pub struct Save {
    /// What a list of saves shows.
    pub header: SaveHeader,
    /// The scenario's own config layer, if it has one.
    pub scenario_config: Option<ScenarioConfig>,
    /// The town and its history.
    pub journal: Journal,
    /// Why the history couldn't be read. The town itself is intact.
    pub history_error: Option<String>,
}

impl Save {
    /// Returns a save of the last checkpoint of `journal`, with no title, view state or picture.
    pub fn new(identity: TownIdentity, scenario_config: Option<ScenarioConfig>, journal: Journal) -> Self {
        Self { header: SaveHeader::new(identity, &journal), scenario_config, journal, history_error: None }
    }

    /// Writes the save to `path` atomically, in the current format.
    ///
    /// # Errors
    /// Fails on an I/O error, or if `path` holds a save of a newer format. The old file is then unchanged.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        if path.is_file()
            && let Err(error @ SaveError::NewerFormat(_)) = read_header(path)
        {
            return Err(io::Error::other(error));
        }
        let body = serde_json::to_vec(&FileBody {
            scenario_config: self.scenario_config.clone(),
            snapshot: self.journal.latest_snapshot().1.clone(),
            history: StoredHistory::from_journal(&self.journal),
        })?;
        let head = FileHead {
            maeul_save: FORMAT_VERSION,
            body_bytes: body.len() as u64,
            header: self.header.clone(),
        };
        let compress = |compression| {
            let mut encoder = GzEncoder::new(Vec::new(), compression);
            writeln!(encoder, "{}", serde_json::to_string(&head)?)?;
            encoder.write_all(&body)?;
            encoder.finish()
        };
        let mut compressed = compress(Compression::fast())?;
        if head.body_bytes > get_max_body_bytes(compressed.len() as u64) {
            compressed = compress(Compression::none())?;
        }
        write_atomically(path, &compressed)
    }

    /// Reads a save of any released format, migrating it in memory. The file is never modified.
    ///
    /// # Errors
    /// Fails if the file is unreadable, damaged or of a newer format. A damaged history alone is no error:
    /// it sets `history_error`.
    pub fn read(path: &Path) -> Result<Self, SaveError> {
        let (head, stream) = read_head(path)?;
        let mut body = Vec::new();
        // Requesting one extra byte reads to the end of the stream, where the checksum is verified.
        stream
            .take(head.body_bytes + 1)
            .read_to_end(&mut body)
            .map_err(SaveError::from_decompression_error)?;
        if body.len() as u64 != head.body_bytes {
            return Err(SaveError::from_damage("its body is not the length that `body_bytes` gives"));
        }
        let body = migrate_body(body, head.maeul_save).map_err(SaveError::from_damage)?;
        let FileBody::<&RawValue> { scenario_config, snapshot, history } =
            serde_json::from_slice(&body).map_err(SaveError::from_damage)?;
        let (journal, history_error) = match history.map(|json| StoredHistory::parse(json, snapshot.clone()))
        {
            Some(Ok(journal)) => (journal, None),
            Some(Err(cause)) => {
                (Journal::from_snapshot(snapshot), Some(format!("its history is damaged: {cause}")))
            }
            None => (Journal::from_snapshot(snapshot), None),
        };
        Ok(Self { header: head.header, scenario_config, journal, history_error })
    }
}

/// Reads only the header of the save at `path`.
///
/// # Errors
/// As for `Save::read`, except that the body and the checksum aren't verified.
pub fn read_header(path: &Path) -> Result<SaveHeader, SaveError> {
    Ok(read_head(path)?.0.header)
}

/// Returns the migrated head, and the stream at the start of the body.
fn read_head(path: &Path) -> Result<(FileHead, impl Read + use<>), SaveError> {
    let file = File::open(path).map_err(SaveError::Unreadable)?;
    let file_bytes = file.metadata().map_err(SaveError::Unreadable)?.len();
    if file_bytes == 0 {
        return Err(SaveError::from_damage("the file is empty"));
    }
    let mut stream = BufReader::new(MultiGzDecoder::new(file));
    let mut line = Vec::new();
    stream
        .by_ref()
        .take(MAX_HEAD_BYTES)
        .read_until(b'\n', &mut line)
        .map_err(SaveError::from_decompression_error)?;
    let version = match serde_json::from_slice(&line) {
        Ok(VersionField { maeul_save: version @ 1..=FORMAT_VERSION }) => version,
        Ok(VersionField { maeul_save: version @ 1.. }) => return Err(SaveError::NewerFormat(version)),
        _ => return Err(SaveError::from_damage("it doesn't begin as a save does")),
    };
    let head: FileHead = migrate_head(line, version)
        .and_then(|line| serde_json::from_slice(&line))
        .map_err(SaveError::from_damage)?;
    if head.body_bytes > get_max_body_bytes(file_bytes) {
        return Err(SaveError::from_damage("it would unpack to far more than any save of its size"));
    }
    Ok((head, stream))
}

/// Returns whether `path` should be opened as a save: by its first bytes or, in case those are damaged, by its
/// extension.
pub fn is_save(path: &Path) -> bool {
    let mut magic = [0; 2];
    // Reading from a pipe would consume its first bytes.
    let is_gzip = path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == GZIP_MAGIC;
    is_gzip
        || path.extension().is_some_and(|extension| {
            extension.eq_ignore_ascii_case("save") || extension.eq_ignore_ascii_case("replay")
        })
}
