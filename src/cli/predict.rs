//! `predict`: what the window's predictor foresees.

use super::console;
use super::reporting::{self, Reporter};
use super::turns;
use crate::game::{Checkpoint, Game};
use crate::geometry::Vec2;
use crate::predict::{Outlook, Predictor, RingQuestion, Slice, Span};
use crate::report::Advice;
use crate::scenario::TeamId;
use crate::sim::{Orders, Snapshot};
use crate::text::{Check, Diagnostic, Result, limits};
use std::num::NonZeroU32;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    turns: turns::Args,
    /// Use only what this team knows: everyone else is taken to hold course [default on an
    /// unfinished duel: yours]
    #[arg(long = "as", value_name = "TEAM")]
    team: Option<String>,
    /// Work in slices of this many ticks; the result is the same
    #[arg(long, value_name = "N")]
    slice_ticks: Option<NonZeroU32>,
    /// Also report what this ship deals and takes in two turns on each of 36 headings, and the most
    /// that she takes if the enemy turns; shot that is then still in the air is not counted
    #[arg(long, value_name = "SHIP")]
    ring: Vec<String>,
    /// Also report where this ship can get to in the first turn
    #[arg(long, value_name = "SHIP")]
    reach: Vec<String>,
    /// Also estimate the first turn's danger to the team of --as, or else to the first
    #[arg(long)]
    danger: bool,
    /// Also find waypoints round land
    #[arg(long, value_name = "SHIP=X,Y", value_parser = destination)]
    route: Vec<(String, Vec2)>,
    #[command(flatten)]
    report: reporting::Args,
}

pub fn run(args: Args) -> Result<()> {
    let (game, turns) = args.turns.load()?;
    let scenario = game.scenario();
    let team = viewer(&args, &game)?;
    let slice = args.slice_ticks.map_or(Slice::WHOLE_TURN, Slice::Ticks);
    let seen = |team| Checkpoint::new(game.planning_view(team));
    let mut now = team.map_or_else(|| game.latest().clone(), seen);
    let outputs = &mut args.turns.outputs(&game);
    let mut reporter = Reporter::new(&args.report, outputs, scenario, &now.snapshot, turns.count)?;
    // With no other orders given, a duellist is shown those that she has fixed.
    let fixed = game.duel.as_ref().and_then(|duel| duel.planned(scenario));
    let fixed = fixed.filter(|_| !turns.has_file());
    let known = |now: &Snapshot| -> Result<Orders> {
        let orders = match &fixed {
            Some(fixed) if now.turn == game.snapshot().turn => fixed.clone(),
            _ => turns.orders(now, scenario)?,
        };
        Ok(team.map(|team| orders.known_to(team, now, scenario)).unwrap_or(orders))
    };
    let orders = known(&now.snapshot)?;
    reporter.advice = advise(&args, &Outlook::new(&game.stage, &now.snapshot, orders), team)?;
    for _ in 0..turns.count {
        if game.is_over() || now.snapshot.outcome().is_some() {
            break;
        }
        let orders = known(&now.snapshot)?;
        let forecast = Predictor::new(&game.stage, &now.snapshot, &orders).complete(slice);
        now = Checkpoint::new(forecast.end.clone());
        reporter.turn(&forecast, now.hash)?;
    }
    reporter.finish(&now, game.outcome().or(now.snapshot.outcome()), None)
}

/// The team whose knowledge alone is used, if any.
fn viewer(args: &Args, game: &Game) -> Result<Option<TeamId>> {
    let Some(name) = &args.team else { return Ok(game.duellist()) };
    let team = game.scenario().find_team(name).of("--as")?;
    match game.duellist() {
        Some(own) if own != team => {
            let cause = format!(
                "this is {}'s record of an unfinished duel, and is seen only from that side; leave out --as",
                game.scenario().teams[own.0]
            );
            Err(Diagnostic::in_file(args.turns.map.display(), cause))
        }
        _ => Ok(Some(team)),
    }
}

fn advise(args: &Args, outlook: &Outlook, team: Option<TeamId>) -> Result<Advice> {
    let scenario = &outlook.stage.scenario;
    let mut advice = Advice::default();
    for name in &args.ring {
        let ship = scenario.find_ship(name).of("--ring")?;
        let span = Span::TwoTurns(team);
        advice.rings.push((ship, outlook.ring(&RingQuestion { ship, company: Vec::new(), span })));
    }
    for name in &args.reach {
        let ship = scenario.find_ship(name).of("--reach")?;
        advice.reach.push((ship, outlook.reach(ship)));
    }
    for (name, point) in &args.route {
        let ship = limits::check_point(*point).and(scenario.find_ship(name)).of("--route")?;
        advice
            .routes
            .push((ship, console::busy("finding a route", || outlook.route(ship, *point))));
    }
    let team = team.unwrap_or(TeamId(0));
    advice.danger = args.danger.then(|| outlook.known_to(team).danger(team));
    Ok(advice)
}

fn destination(text: &str) -> Result<(String, Vec2), &'static str> {
    let parsed = text.rsplit_once('=').and_then(|(ship, point)| {
        let (x, y) = point.split_once(',')?;
        Some((ship.to_owned(), Vec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
    });
    parsed.ok_or("expected a ship and a point, such as tern=900,700")
}
