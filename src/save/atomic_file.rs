//! File replacement that a kill or a full disk can't leave half done.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Replaces the file at `path` with `bytes`, creating its directory if necessary.
///
/// # Errors
/// Fails if `path` isn't a regular file, or on any I/O error. The old file, if any, is then unchanged.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = open_temporary_file(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Tests that `write_atomically` could start to write `path`. It creates the directory, but not the file.
///
/// # Errors
/// Returns the error that `write_atomically` would.
pub fn check_writable(path: &Path) -> io::Result<()> {
    open_temporary_file(path)?.discard()
}

fn open_temporary_file(path: &Path) -> io::Result<AtomicWriteFile> {
    if let Some(directory) = path.parent() {
        std::fs::create_dir_all(directory)?;
    }
    // Renaming over a symbolic link or a device would replace it, not write to it.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    AtomicWriteFile::open(path)
}
