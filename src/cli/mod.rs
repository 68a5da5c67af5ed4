//! The command line: its commands, and what they share for opening a match and reporting on it.

mod atlas;
mod campaign;
mod captains;
mod check;
mod console;
mod convert;
mod duel;
mod edit;
mod flag_advice;
mod generate;
mod maps;
mod opening;
mod play;
mod predict;
mod replay;
mod reporting;
mod run;
mod turns;

use crate::app::{self, Destination};
use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// A turn-based naval game in which the preview is the turn.
///
/// With no command, it opens the game.
#[derive(Parser)]
#[command(name = "dead-reckoning", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<ProgramCommand>,
}

#[derive(Subcommand)]
enum ProgramCommand {
    /// Open the window on a map or a link, or continue a record or a voyage
    Play(play::Args),
    /// Report what the predictor foresees, without playing it
    Predict(predict::Args),
    /// Play turns without a window
    Run(run::Args),
    /// Report, verify or watch a recorded match
    Replay(replay::Args),
    /// Check maps, orders, records, seas, voyages and .set files without playing
    Check(check::Args),
    /// Convert between map formats, by file extension
    Convert(convert::Args),
    /// Write a new map from a seed
    Generate(generate::Args),
    /// Write a map of any coast on Earth
    Atlas(atlas::Args),
    /// Open the editor on a map, or on a blank sea
    Edit(edit::Args),
    /// Have a computer captain make a voyage
    Campaign(campaign::Args),
    /// List the maps that can be named
    Maps,
    /// Play against someone at another computer
    #[command(subcommand)]
    Duel(duel::DuelCommand),
}

/// Runs the `dead-reckoning` program on this process's arguments.
///
/// The status is 0 for success, 1 for bad input or a failure, and 2 for wrong usage.
pub fn run_command_line() -> ExitCode {
    let result = match Cli::parse().command {
        None => app::open(Destination::Title).inspect_err(console::alert),
        Some(ProgramCommand::Play(args)) => play::run(args),
        Some(ProgramCommand::Predict(args)) => predict::run(args),
        Some(ProgramCommand::Run(args)) => run::run(args),
        Some(ProgramCommand::Replay(args)) => replay::run(args),
        Some(ProgramCommand::Check(args)) => check::run(args),
        Some(ProgramCommand::Convert(args)) => convert::run(args),
        Some(ProgramCommand::Generate(args)) => generate::run(args),
        Some(ProgramCommand::Atlas(args)) => atlas::run(args),
        Some(ProgramCommand::Edit(args)) => edit::run(args),
        Some(ProgramCommand::Campaign(args)) => campaign::run(args),
        Some(ProgramCommand::Duel(command)) => duel::run(command),
        Some(ProgramCommand::Maps) => maps::run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::fail(&error);
            ExitCode::FAILURE
        }
    }
}
