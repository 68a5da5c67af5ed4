//! `run`: turns in the live world, without a window.

use super::reporting::{self, Reporter};
use super::{captains, turns};
use crate::files::Output;
use crate::text::{Diagnostic, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    turns: turns::Args,
    #[command(flatten)]
    captains: captains::Args,
    /// Write the match here at the end
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    report: reporting::Args,
}

pub fn run(args: Args) -> Result<()> {
    let (mut game, turns) = args.turns.load()?;
    // What is played here is no part of a duel, and must not take the place of one.
    let is_own_file =
        |record: &PathBuf| record.canonicalize().ok() == args.turns.map.canonicalize().ok();
    if game.duellist().is_some() && args.record.as_ref().is_some_and(is_own_file) {
        let cause = "this is an unfinished duel, which only `duel` or `play` may continue; give --record another file";
        return Err(Diagnostic::in_file(args.turns.map.display(), cause));
    }
    game.seat = None;
    let crew = args.captains.crew(game.scenario())?;
    // Tried now, and made at the end: a run that is interrupted leaves no draft behind.
    let create = || args.record.as_deref().map(Output::create).transpose();
    create()?;
    let stage = game.stage.clone();
    let mut reporter = Reporter::new(&args.report, &stage.scenario, game.snapshot(), turns.len())?;
    for mut orders in turns {
        if game.snapshot().outcome().is_some() {
            break;
        }
        orders.merge(crew.orders(&stage, game.snapshot()));
        reporter.turn(&game.advance(orders))?;
        if args.record.is_none() {
            game.forget_history();
        }
    }
    let mut record = create()?;
    if let Some(output) = &mut record {
        game.write(output)?;
    }
    reporter.finish(game.snapshot(), record)
}
