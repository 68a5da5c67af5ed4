//! `play`: the window.

use super::{captains, console, opening};
use crate::ai::ComputerPlayers;
use crate::app::{self, Destination};
use crate::editor::Tracing;
use crate::files::{self, Stamp};
use crate::game::{Game, Seating};
use crate::import::{FileFormat, ImportOptions};
use crate::link::Link;
use crate::record::{self, SavedVoyage, Saves, Slot};
use crate::session::Session;
use crate::text::{Check, Diagnostic, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A map file, a map's name, a link, or a record or a voyage to continue
    map: PathBuf,
    #[command(flatten)]
    captains: captains::Args,
    /// The team that you command, in place of the first
    #[arg(long = "as", value_name = "TEAM", conflicts_with = "hot_seat")]
    side: Option<String>,
    /// People take turns at this screen, one for each team not given to the computer
    #[arg(long)]
    hot_seat: bool,
    /// The computer keeps its orders secret, and the forecast has to guess them
    #[arg(long)]
    sealed: bool,
    /// Write the match here after every turn
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    import: opening::Args,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(text) = args.map.to_str().filter(|text| Link::is_in(text))
        && !files::exists(&args.map)
    {
        return follow(text, &args);
    }
    let options = ImportOptions { art: true, ..args.import.options() };
    let stamp = Stamp::of(&args.map);
    match console::warning(|warnings| record::open(&args.map, &options, warnings)) {
        Ok(game) if game.assets.is_land_guessed => {
            // A mistake in the arguments is told before the window opens.
            computer(&args, &game)?;
            app::open(settle_land_first(args, options, stamp)?)
        }
        Ok(game) => app::open(begin(&args, game, options, stamp)?),
        Err(unclear) if unclear.leaves_land_unclear() => {
            let page = settle_land_first(args, options, stamp)?;
            app::open(page).inspect_err(|_| console::fail(&unclear))
        }
        Err(_) if record::is_voyage(&args.map) => {
            console::warning(|warnings| SavedVoyage::open(&args.map, warnings))?;
            app::open(Destination::Voyage(args.map))
        }
        Err(error) => Err(error),
    }
}

/// A damaged link is told of before the window opens.
fn follow(link: &str, args: &Args) -> Result<()> {
    Link::read(link)?;
    let has_seats = args.side.is_some() || args.hot_seat || args.sealed || args.captains.is_given();
    if has_seats || args.record.is_some() || args.import.options().adjusts_the_map() {
        return Err(Diagnostic::new("a link is played as it was sent; give it with no flags"));
    }
    app::open(Destination::Link(link.to_owned()))
}

fn settle_land_first(args: Args, options: ImportOptions, stamp: Stamp) -> Result<Destination> {
    let tracing = console::busy("reading", || Tracing::open(&args.map, options))?;
    let launch = Box::new(move |game, options| begin(&args, game, options, stamp));
    Ok(Destination::Tracing(Box::new(tracing), Some(launch)))
}

/// `stamp` is that of the map's file before it was read.
fn begin(args: &Args, game: Game, options: ImportOptions, stamp: Stamp) -> Result<Destination> {
    let slot = |path| {
        let mut outputs = console::outputs(&game.assets).read_at(stamp);
        outputs.claim(path, Some(FileFormat::Record)).map(Slot::new)
    };
    if game.duel.is_some() {
        if args.side.is_some() {
            return Err(Diagnostic::new("--as: a duel goes on from the side that its record has"));
        }
        // A duel's record goes on in its own file: an older copy would let fixed orders be changed.
        let other = args.record.as_deref().filter(|path| !files::is_same_file(path, &args.map));
        let session = Session::resume_also_in(&args.map, other.map(slot).transpose()?)?;
        return Ok(session.into());
    }
    let computer = computer(args, &game)?;
    let record = args.record.as_deref().map(slot).transpose()?;
    let saves = Saves::fresh().and(record);
    let computer =
        if has_open_orders(args, &game, &computer) { computer.opened() } else { computer };
    Ok(Session::against(computer, game, saves).watching(Some(options)).into())
}

/// A record goes on as it was played. On a map, the computer's orders are open against one person.
fn has_open_orders(args: &Args, game: &Game, computer: &ComputerPlayers) -> bool {
    if args.sealed {
        return false;
    }
    if matches!(game.assets.origin, Some((_, FileFormat::Record))) {
        return game.has_open_captains();
    }
    game.scenario().fleets().filter(|&team| !computer.commands(team)).count() == 1
}

/// The computer plays as the arguments say, or else as the record was played, or else as the map's
/// usual opponent for all but the first team. Its orders are sealed.
fn computer(args: &Args, game: &Game) -> Result<ComputerPlayers> {
    let mut computer = args.captains.computer(game.scenario())?;
    if let Some(name) = &args.side {
        let side = game.scenario().find_team(name).of("--as")?;
        if computer.commands(side) || !game.scenario().fleets().any(|fleet| fleet == side) {
            let cause = format!("--as: \"{name}\" must have ships, and not be named by --ai");
            return Err(Diagnostic::new(cause));
        }
        let seating = Seating::on_side(side, game.scenario());
        computer = seating.computer(game.scenario()).overridden_by(&computer);
    } else if !args.hot_seat {
        computer = match &game.computer {
            Some(_) if computer.teams().next().is_none() => game.usual_computer().sealed(),
            _ => computer.filled(game.scenario()),
        };
    }
    computer.seed =
        args.captains.seed.or(game.computer.as_ref().map(|recorded| recorded.seed)).unwrap_or(0);
    Ok(computer)
}
