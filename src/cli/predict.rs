//! `predict`: what the window's predictor foresees.

use super::console;
use super::reporting::{self, Reporter};
use super::turns::{self, Turns};
use crate::game::{Checkpoint, Game};
use crate::geometry::Vec2;
use crate::predict::{Outlook, Predictor, RingQuestion, Slice};
use crate::report::Advice;
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Orders, Snapshot};
use crate::text::{Check, Checked, Diagnostic, Result, ensure, limits};
use std::num::NonZeroU32;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    turns: turns::Args,
    /// Use only what this team knows: a ship with sealed orders is taken to hold course [default on an
    /// unfinished duel: yours]
    #[arg(long = "as", value_name = "TEAM")]
    team: Option<String>,
    /// Work in slices of this many ticks; the result is the same
    #[arg(long, value_name = "N")]
    slice_ticks: Option<NonZeroU32>,
    /// Also report what this ship deals and takes in two turns on each of 36 headings, and the most
    /// that she takes if the enemy turns; shot that is then still in the air is counted too
    #[arg(long, value_name = "SHIP")]
    ring: Vec<String>,
    /// Also report where this ship can get to in the first turn
    #[arg(long, value_name = "SHIP")]
    reach: Vec<String>,
    /// Also find waypoints round land
    #[arg(long, value_name = "SHIP=X,Y", value_parser = destination)]
    route: Vec<(String, Vec2)>,
    #[command(flatten)]
    report: reporting::Args,
}

/// A match and its orders, as far as the viewer knows them.
struct Knowledge {
    game: Game,
    turns: Turns,
    /// With no viewer, every team's orders are known.
    viewer: Option<TeamId>,
}

pub fn run(args: Args) -> Result<()> {
    let knowledge = Knowledge::load(&args)?;
    let Knowledge { game, turns, .. } = &knowledge;
    let slice = args.slice_ticks.map_or(Slice::WHOLE_TURN, Slice::Ticks);
    let mut now = knowledge.start();
    let outputs = &mut args.turns.outputs(game);
    let mut reporter =
        Reporter::new(&args.report, outputs, game.scenario(), &now.snapshot, turns.count)?;
    reporter.advice = advise(&args, &knowledge)?;
    for _ in 0..turns.count {
        if game.is_over() || now.snapshot.outcome().is_some() {
            break;
        }
        let orders = knowledge.orders(&now.snapshot)?;
        turns::warn_of_unheeded(&orders, &now.snapshot, game.scenario());
        let log = Predictor::new(&game.stage, &now.snapshot, &orders).complete(slice);
        now = Checkpoint::new(log.end.clone());
        reporter.turn(&log, now.hash)?;
    }
    reporter.finish(&now, game.outcome().or(now.snapshot.outcome()), None)
}

impl Knowledge {
    fn load(args: &Args) -> Result<Self> {
        let (mut game, turns) = args.turns.load()?;
        game.fix_open_orders();
        let viewer = viewer(args, &game)?;
        Ok(Self { game, turns, viewer })
    }

    /// The state that the first predicted turn starts from.
    fn start(&self) -> Checkpoint {
        match self.viewer {
            Some(team) => Checkpoint::new(self.game.planning_view(team)),
            None => self.game.latest().clone(),
        }
    }

    /// The orders for the turn that starts from `now`.
    fn orders(&self, now: &Snapshot) -> Result<Orders> {
        let scenario = self.game.scenario();
        let orders = match self.duellists_orders(now) {
            Some(fixed) => fixed,
            None => self.turns.orders(now, scenario)?,
        };
        Ok(match self.viewer {
            Some(team) => orders.known_to(team, now, scenario),
            None => orders,
        })
    }

    /// With no orders file, a duellist is shown the orders that she has fixed for the coming turn.
    fn duellists_orders(&self, now: &Snapshot) -> Option<Orders> {
        if self.turns.has_file() || now.turn != self.game.snapshot().turn {
            return None;
        }
        self.game.duel.as_ref()?.planned(self.game.scenario())
    }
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

/// Answers the questions that the flags ask about the coming turn.
fn advise(args: &Args, knowledge: &Knowledge) -> Result<Advice> {
    let start = knowledge.start().snapshot;
    let outlook = Outlook::new(&knowledge.game.stage, &start, knowledge.orders(&start)?);
    let scenario = &outlook.stage.scenario;
    let find_ship = |name: &str| -> Checked<ShipId> {
        let ship = scenario.find_ship(name)?;
        ensure!(start.is_at_sea(ship), "\"{name}\" has not arrived; ask in the turn that she does");
        Ok(ship)
    };
    let mut advice = Advice::default();
    for name in &args.ring {
        let ship = find_ship(name).of("--ring")?;
        advice.rings.push((ship, outlook.ring(&RingQuestion::alone(ship))));
    }
    for name in &args.reach {
        let ship = find_ship(name).of("--reach")?;
        advice.reach.push((ship, outlook.reach(ship)));
    }
    for (name, point) in &args.route {
        limits::check_point(*point).of("--route")?;
        let ship = find_ship(name).of("--route")?;
        let route = console::busy("finding a route", || outlook.route(ship, *point));
        advice.routes.push((ship, route));
    }
    Ok(advice)
}

fn destination(text: &str) -> Result<(String, Vec2), &'static str> {
    let parsed = text.rsplit_once('=').and_then(|(ship, point)| {
        let (x, y) = point.split_once(',')?;
        Some((ship.to_owned(), Vec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
    });
    parsed.ok_or("expected a ship and a point, such as tern=900,700")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::{Planner, Tools};
    use crate::predict::Ring;
    use crate::scenes::{FIRST, ship, with};
    use crate::sim::Order;
    use clap::Parser;
    use serde_json::json;
    use std::time::Duration;

    #[derive(Parser)]
    struct CommandLine {
        #[command(flatten)]
        args: Args,
    }

    /// The ring that the window draws round the first ship, once it is worked out in full.
    fn windows_ring(game: &Game, orders: &Orders) -> Ring {
        let mut planner = Planner::new(game, TeamId(0), orders);
        let mut tools = Tools::default();
        loop {
            tools.work(&mut planner, None, Slice::lasting(Duration::from_secs(60)));
            if !tools.is_waiting() {
                return tools.ring(&planner).unwrap().clone();
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// The sloop drops a keg in her chaser's path. If she sails on, no gun of hers bears.
    #[test]
    fn the_ring_is_the_windows_and_counts_her_kegs() {
        let chaser = with(ship("b", "brig", [445.0, 500.0], 90.0, 13.0), json!({"team": "blue"}));
        let ships = [ship("a", "sloop", [500.0, 500.0], 90.0, 14.0), chaser];
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, content: serde_json::Value| {
            let path = folder.path().join(name);
            std::fs::write(&path, content.to_string()).unwrap();
            path.to_str().unwrap().to_owned()
        };
        let map = write("map.json", json!({"size": [2000, 2000], "ships": ships}));
        let file = write("orders.json", json!({"turns": [{"a": {"drop_keg": true}}]}));
        let words = ["predict", &map, "--orders", &file, "--as", "red", "--ring", "a"];
        let args = CommandLine::parse_from(words).args;
        let knowledge = Knowledge::load(&args).unwrap();
        let advice = advise(&args, &knowledge).unwrap();

        let mut orders = Orders::default();
        orders.give(FIRST, Order::Keg);
        let ring = windows_ring(&knowledge.game, &orders);
        assert!(ring.nearest(90.0.into()).exchange.dealt > 0.05, "{ring:?}");
        assert_eq!(advice.rings, [(FIRST, ring)]);
    }
}
