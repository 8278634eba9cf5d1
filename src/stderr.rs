//! Writes messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// Like `eprintln!`, but doesn't panic if standard error is closed.
pub fn print_to_stderr(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
