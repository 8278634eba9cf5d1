//! Validates output paths before a run, so that it neither overwrites an unrelated file nor fails at the end.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use maeul::content::Diagnostic;
use maeul::save::{self, SaveError};
use same_file::Handle;

/// The read limit for detecting a file's type. It exceeds the longest event log line, which holds a route
/// across the largest map.
const MAX_FIRST_LINE_BYTES: u64 = 16 << 20;

/// The type of file that an output option writes.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum OutputType {
    #[strum(to_string = "a save")]
    Save,
    #[strum(to_string = "an event log")]
    EventLog,
    #[strum(to_string = "an HTML page")]
    Html,
}

impl OutputType {
    /// Returns whether the contents of `path` are of this type. The name is ignored, so a link can't bypass it.
    fn matches_file(self, path: &Path) -> Result<bool, Diagnostic> {
        Ok(match self {
            Self::Save => match save::read_header(path) {
                Ok(_) => true,
                Err(SaveError::Damaged(_)) => false,
                Err(error) => return Err(Diagnostic::for_write_failure(path, error)),
            },
            Self::EventLog => serde_json::from_slice::<serde_json::Value>(&read_first_line(path)?)
                .is_ok_and(|line| line["tick"].is_u64() && line["event"].is_string()),
            Self::Html => {
                let line = read_first_line(path)?.to_ascii_lowercase();
                line.starts_with(b"<!doctype html") || line.starts_with(b"<html")
            }
        })
    }
}

fn read_first_line(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let mut line = Vec::new();
    File::open(path)
        .and_then(|file| BufReader::new(file.take(MAX_FIRST_LINE_BYTES)).read_until(b'\n', &mut line))
        .map_err(|error| Diagnostic::for_write_failure(path, error))?;
    Ok(line)
}

/// Checks that each output is writable, is not the same file as another output, and replaces only a file
/// of its own type.
///
/// # Errors
/// Names the first output that fails. No file has changed.
pub fn check_outputs(outputs: &[(Option<&Path>, OutputType)]) -> Result<(), Diagnostic> {
    // Only files that exist can be compared, so missing ones are created for the duration of the check.
    let mut created_paths = Vec::new();
    let mut handles = Vec::new();
    let result = outputs.iter().try_for_each(|&(path, output_type)| match path {
        Some(path) => check_output(path, output_type, &mut handles, &mut created_paths),
        None => Ok(()),
    });
    drop(handles);
    for path in created_paths.into_iter().flatten() {
        _ = fs::remove_file(path);
    }
    result
}

/// Checks one output against the `handles` of the earlier ones, and adds its own. If it creates the file, it
/// adds the canonical path to `created_paths`.
fn check_output(
    path: &Path,
    output_type: OutputType,
    handles: &mut Vec<Handle>,
    created_paths: &mut Vec<io::Result<PathBuf>>,
) -> Result<(), Diagnostic> {
    let is_new = !path.exists();
    // An event log is streamed, so it may go to a pipe or a device.
    if output_type == OutputType::EventLog && !is_new && !path.is_file() && !path.is_dir() {
        return Ok(());
    }
    let handle =
        open_output(path, output_type).map_err(|error| Diagnostic::for_write_failure(path, error))?;
    if is_new {
        created_paths.push(path.canonicalize());
    }
    if handles.contains(&handle) {
        return Err(Diagnostic::for_file(path.display(), "is named twice, and would be overwritten"));
    }
    handles.push(handle);
    if path.metadata().is_ok_and(|metadata| metadata.len() > 0) && !output_type.matches_file(path)? {
        return Err(Diagnostic::for_file(
            path.display(),
            format!("is not {output_type}, and would be overwritten"),
        )
        .with_help("choose another name, or delete the file first"));
    }
    Ok(())
}

fn open_output(path: &Path, output_type: OutputType) -> io::Result<Handle> {
    // An event log is overwritten directly, not through a temporary file.
    if output_type != OutputType::EventLog {
        save::check_writable(path)?;
    }
    Handle::from_file(File::options().append(true).create(true).open(path)?)
}
