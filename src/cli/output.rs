//! Terminal output: results on standard output, and a progress bar.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use maeul::content::{Diagnostic, Diagnostics, TICKS_PER_SECOND, Ticks};
use serde::Serialize;

/// Prints `text`, with no added newline.
///
/// # Errors
/// Fails on any I/O error but a broken pipe, which is normal when piping to `head`.
pub fn print_text(text: impl Display) -> Result<(), Diagnostics> {
    write_to_stdout(|stdout| write!(stdout, "{text}"))
}

/// Prints `value` as indented JSON, followed by a newline.
///
/// # Errors
/// As for `print_text`.
pub fn print_json(value: &impl Serialize) -> Result<(), Diagnostics> {
    write_to_stdout(|stdout| {
        serde_json::to_writer_pretty(&mut *stdout, value)?;
        writeln!(stdout)
    })
}

fn write_to_stdout(
    write: impl FnOnce(&mut BufWriter<io::StdoutLock>) -> io::Result<()>,
) -> Result<(), Diagnostics> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::for_file("standard output", error).into())
        }
        _ => Ok(()),
    }
}

/// A progress bar in seconds of game time. It draws only on a terminal, and clears itself when dropped.
pub struct GameTimeProgressBar(ProgressBar);

impl GameTimeProgressBar {
    /// A run shorter than this shows no bar, which would disappear before it could be read.
    const DISPLAY_DELAY: Duration = Duration::from_millis(500);

    /// Returns a bar for a run of `total` ticks.
    pub fn new(total: Ticks) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} s, {eta} left");
        Self(ProgressBar::new(total.0 / TICKS_PER_SECOND).with_style(style.expect("the template is valid")))
    }

    /// Moves the bar to `simulated` ticks.
    pub fn set_position(&self, simulated: Ticks) {
        if simulated.0.is_multiple_of(TICKS_PER_SECOND) && self.0.elapsed() > Self::DISPLAY_DELAY {
            self.0.set_position(simulated.0 / TICKS_PER_SECOND);
        }
    }
}
