//! Parses the command line, and dispatches to a subcommand.

mod check;
mod compare;
mod generate;
mod init;
mod output;
mod output_file;
mod replay;
mod simulate;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use maeul::app;
use maeul::content::Diagnostics;
use maeul::mods::ModSelection;
use maeul::scenario::GeneratorParams;
use maeul::stderr::print_to_stderr;

/// A cosy isometric town-management game. With no command, it opens the game.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    config: ConfigArgs,
}

/// `--config` isn't a global argument, because clap would keep only the values after the subcommand.
#[derive(clap::Args)]
struct ConfigArgs {
    /// Load this config directory over the built-in config, instead of your mods. May be repeated
    #[arg(long = "config", value_name = "DIR")]
    directories: Vec<PathBuf>,
}

/// A subcommand's arguments, with `--config` added.
#[derive(clap::Args)]
struct WithConfig<T: clap::Args> {
    #[command(flatten)]
    args: T,
    #[command(flatten)]
    config: ConfigArgs,
}

#[derive(clap::Args)]
struct PlayArgs {
    /// A scenario file, a built-in scenario's name, or a save
    file: PathBuf,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Open a scenario or a save
    Play(WithConfig<PlayArgs>),
    /// Check the config, and a scenario if one is given
    Check(WithConfig<check::CheckArgs>),
    /// Run a scenario or a save without a window, and print a summary
    Simulate(WithConfig<simulate::SimulateArgs>),
    /// Run a scenario many times with each of two configs, and report the differences
    Compare(WithConfig<compare::CompareArgs>),
    /// Replay a save's history without a window, and check that the result is the same
    Replay(WithConfig<replay::ReplayArgs>),
    /// Generate a scenario from a seed, and print it
    #[command(subcommand)]
    Generate(GeneratorParams),
    /// Create a mod directory, with a commented example and schemas for your editor
    Init(WithConfig<init::InitArgs>),
}

/// Runs the command line. The exit code is 0 on success, 1 for an invalid or missing file, and 2 for invalid
/// arguments.
pub fn run() -> ExitCode {
    match dispatch_command(Cli::parse()) {
        Ok(exit_code) => exit_code,
        Err(diagnostics) => {
            print_to_stderr(diagnostics);
            ExitCode::FAILURE
        }
    }
}

fn dispatch_command(Cli { command, config: leading_config }: Cli) -> Result<ExitCode, Diagnostics> {
    let Some(command) = command else {
        return app::run(None, ModSelection::new(leading_config.directories));
    };
    let select_mods = |trailing_config: ConfigArgs| {
        ModSelection::new([leading_config.directories, trailing_config.directories].concat())
    };
    match command {
        CliCommand::Play(WithConfig { args, config }) => {
            return app::run(Some(args.file), select_mods(config));
        }
        CliCommand::Check(WithConfig { args, config }) => args.run(&select_mods(config))?,
        CliCommand::Simulate(WithConfig { args, config }) => args.run(&select_mods(config))?,
        CliCommand::Compare(WithConfig { args, config }) => args.run(&select_mods(config))?,
        CliCommand::Replay(WithConfig { args, .. }) => args.run()?,
        CliCommand::Generate(params) => generate::run(params)?,
        CliCommand::Init(WithConfig { args, .. }) => args.run()?,
    }
    Ok(ExitCode::SUCCESS)
}
