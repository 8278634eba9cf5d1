//! `maeul generate`: prints a procedurally generated scenario.

use maeul::content::Diagnostics;
use maeul::scenario::GeneratorParams;

use super::output;

/// Runs the subcommand.
///
/// # Errors
/// Fails if standard output can't be written.
pub fn run(params: GeneratorParams) -> Result<(), Diagnostics> {
    output::print_text(String::from_utf8_lossy(&params.generate_source().bytes))
}
