//! `predict`: what the window's predictor foresees.

use super::reporting::{self, Reporter};
use super::turns;
use crate::content::Result;
use crate::predict::{Predictor, Slice};
use std::num::NonZeroU32;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    turns: turns::Args,
    /// Use only what this team knows: everyone else is taken to hold course
    #[arg(long = "as", value_name = "TEAM")]
    team: Option<String>,
    /// Work in slices of this many ticks; the result is the same
    #[arg(long, value_name = "N")]
    slice_ticks: Option<NonZeroU32>,
    #[command(flatten)]
    report: reporting::Args,
}

pub fn run(args: Args) -> Result<()> {
    let (game, turns) = args.turns.load()?;
    let scenario = game.scenario();
    let team =
        args.team.map(|name| scenario.find_team(&name).map_err(|f| f.of("--as"))).transpose()?;
    let slice = args.slice_ticks.map_or(Slice::WHOLE_TURN, Slice::Ticks);
    let mut snapshot = game.snapshot().clone();
    let mut reporter = Reporter::new(&args.report, scenario, &snapshot, turns.len())?;
    for mut orders in turns {
        if snapshot.outcome().is_some() {
            break;
        }
        if let Some(team) = team {
            orders = orders.known_to(team, scenario);
        }
        let forecast = Predictor::new(&game.stage, &snapshot, &orders).complete(slice);
        reporter.turn(&forecast)?;
        snapshot = forecast.end;
    }
    reporter.finish(&snapshot, None)
}
