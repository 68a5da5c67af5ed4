//! `run`: plays turns without a window.

use super::reporting::{self, Reporter};
use super::{captains, turns};
use crate::ai::ComputerPlayers;
use crate::files::{self, Stamp};
use crate::game::Game;
use crate::import::FileFormat;
use crate::record::Slot;
use crate::text::{Check, Diagnostic, Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    turns: turns::Args,
    #[command(flatten)]
    captains: captains::Args,
    /// This team's captain fixes her orders two turns ahead, for all to see; it needs --ai
    #[arg(long, value_name = "TEAM")]
    open: Vec<String>,
    /// Write the match here at the end
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    report: reporting::Args,
}

pub fn run(args: Args) -> Result<()> {
    let stamp = Stamp::of(&args.turns.map);
    let (mut game, turns) = args.turns.load()?;
    // What is played here is no part of a duel, and must not take the place of one.
    let is_own_file = |record: &PathBuf| files::is_same_file(record, &args.turns.map);
    if game.duellist().is_some() && args.record.as_ref().is_some_and(is_own_file) {
        let cause = "this is an unfinished duel, which only `duel` or `play` may continue; give --record another file";
        return Err(Diagnostic::in_file(args.turns.map.display(), cause));
    }
    // A duellist's own ships go on to the stops that the duel's snapshots leave out.
    let mut duellists_view = game.duellist().map(|team| game.planning_view(team));
    game.duel = None;
    let computer = computer(&args, &game)?;
    game.keep_open_captains_of(&computer);
    let outputs = &mut args.turns.outputs(&game).read_at(stamp);
    let mut record = match &args.record {
        Some(path) => Some(Slot::new(outputs.claim(path, Some(FileFormat::Record))?)),
        None => None,
    };
    let stage = game.stage.clone();
    let mut reporter =
        Reporter::new(&args.report, outputs, &stage.scenario, game.snapshot(), turns.count)?;
    for _ in 0..turns.count {
        if game.is_over() {
            break;
        }
        let mut orders = turns.orders(game.snapshot(), &stage.scenario)?;
        turns::warn_of_unheeded(&orders, game.snapshot(), &stage.scenario);
        if let Some(seen) = duellists_view.take() {
            orders = seen.with_whole_courses(&orders);
        }
        orders.merge(computer.orders(&game.recent_turns()));
        reporter.turn(&game.advance(orders), game.latest().hash)?;
        game.fix_open_orders();
        if record.is_none() {
            game.forget_history();
        }
    }
    let draft = record.as_mut().map(|slot| slot.draft(&game)).transpose()?;
    reporter.finish(game.latest(), game.outcome(), draft)
}

/// The captains that the flags name, and any with open orders in the record, who bring its seed.
fn computer(args: &Args, game: &Game) -> Result<ComputerPlayers> {
    let scenario = game.scenario();
    let mut computer = args.captains.computer(scenario)?;
    if let Some(recorded) = &game.computer
        && game.has_open_captains()
    {
        computer = recorded.only_open().overridden_by(&computer);
        computer.seed = args.captains.seed.unwrap_or(recorded.seed);
    }
    for name in &args.open {
        let team = scenario.find_team(name).of("--open")?;
        ensure!(
            computer.commands(team),
            "--open: \"{name}\" has no captain to fix its orders; add --ai {name}=normal"
        );
        computer.set_open(team);
    }
    Ok(computer)
}
