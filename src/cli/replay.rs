//! `replay`: a recorded match, played again.

use super::console;
use super::reporting::{self, Reporter};
use crate::app::{self, Destination};
use crate::record::{self, FileKind};
use crate::report::words::counted;
use crate::text::Result;
use crate::text::json::Document;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A record, as `play` and `run` write with --record
    record: PathBuf,
    /// Fail at the first turn that does not end as it was recorded
    #[arg(long)]
    verify: bool,
    /// Also watch it in the window
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    report: reporting::Args,
}

pub fn run(args: Args) -> Result<()> {
    let document = Document::parse(record::read_source(&args.record)?)?;
    FileKind::Record.require(&document)?;
    let game = console::warning(|warnings| {
        record::open_document(&document, &Default::default(), warnings)
    })?;
    let turns = game.turns_played();
    let outputs = &mut console::outputs(&game.assets);
    let mut reporter =
        Reporter::new(&args.report, outputs, game.scenario(), &game.after(0).snapshot, turns)?;
    for index in 0..turns {
        if args.verify {
            game.verify(index).map_err(|error| document.locate(&error))?;
        }
        reporter.turn(&game.replay(index), game.turns[index].end.hash)?;
    }
    reporter.finish(game.latest(), game.outcome(), None)?;
    if args.verify {
        console::tell("verified", format!("{} played again, bit for bit", counted(turns, "turn")));
    }
    if args.watch { app::open(Destination::Replay(Box::new(game))) } else { Ok(()) }
}
