//! `play`: the window.

use super::console;
use crate::app;
use crate::content::Result;
use crate::game::{self, Output};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A map file, a map's name, or a record to continue
    map: PathBuf,
    /// Write the match here after every turn
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Default for Args {
    fn default() -> Self {
        Self { map: "cyclades".into(), record: None }
    }
}

pub fn run(args: Args) -> Result<()> {
    let game = console::warning(|warnings| game::open(&args.map, warnings))?;
    // Better to learn now than after the first turn that the record cannot be written.
    args.record.as_deref().map(Output::create).transpose()?;
    app::play(game, args.record)
}
