//! `play`: the window.

use super::{captains, console, opening};
use crate::ai::ComputerPlayers;
use crate::app::{self, Opened};
use crate::files::Output;
use crate::game::{self, Game, MapWatch, Saves, Session};
use crate::import::ImportOptions;
use crate::link::{Duel, Station};
use crate::text::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A map file, a map's name, or a record to continue
    map: PathBuf,
    #[command(flatten)]
    captains: captains::Args,
    /// People take turns at this screen, one for each team not given to the computer
    #[arg(long)]
    hot_seat: bool,
    /// Write the match here after every turn
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    import: opening::Args,
}

pub fn run(args: Args) -> Result<()> {
    let options = ImportOptions { art: true, ..args.import.options() };
    match open(&args, options.clone()) {
        Ok(opened) => app::play(opened),
        Err(unclear) if !unclear.choices().is_empty() => {
            let start =
                Box::new(move |solid| open(&args, ImportOptions { solid, ..options.clone() }));
            app::pick_layers(unclear.choices(), start)
                .inspect_err(|_| console::tell("error", &unclear))
        }
        Err(error) => Err(error),
    }
}

fn open(args: &Args, options: ImportOptions) -> Result<Opened> {
    let game = console::warning(|warnings| game::open(&args.map, &options, warnings))?;
    // Better to learn now than after the first turn that the record cannot be written.
    args.record.as_deref().map(Output::create).transpose()?;
    if game.seat.is_some() {
        // A duel's record goes on in its own file: an older copy would let fixed orders be changed.
        let saves = Saves::at(args.map.clone()).and(args.record.clone());
        return Ok(Opened::Duel(Box::new(Station::new(Duel::resume(game)?, saves))));
    }
    let (crew, watch) = (crew(args, &game)?, MapWatch::new(&args.map, options, &game));
    Ok(Opened::Here(
        Box::new(Session::new(game, crew, Saves::fresh().and(args.record.clone()))),
        watch,
    ))
}

/// As the arguments say; else as the record was played; else the map's usual opponent for all but the first team.
fn crew(args: &Args, game: &Game) -> Result<ComputerPlayers> {
    let mut crew = args.captains.crew(game.scenario())?;
    match game.crew.clone().filter(|_| crew.captains.is_empty() && !args.hot_seat) {
        Some(recorded) => crew = recorded,
        None if args.hot_seat => {}
        None => crew = crew.filled(game.scenario()),
    }
    crew.seed =
        args.captains.seed.or(game.crew.as_ref().map(|recorded| recorded.seed)).unwrap_or(0);
    Ok(crew)
}
