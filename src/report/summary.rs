//! The short report for people: what happened, then where everyone ended up.

use super::second_aim;
use super::table::Table;
use super::{news, verdict, words};
use crate::game::Checkpoint;
use crate::rules::Sail;
use crate::scenario::Scenario;
use crate::sim::{Outcome, ShipState, TurnLog};
use crate::text::printable;
use std::io::{self, Write};

/// At most this many events are listed for one turn; the JSON report has them all.
const EVENTS_PER_TURN: usize = 12;

pub fn write_events(out: &mut impl Write, log: &TurnLog, scenario: &Scenario) -> io::Result<()> {
    let turn = log.end.turn;
    let turn_before = turn.saturating_sub(1).max(1);
    let before = scenario.map.wind.in_turn(turn_before);
    let now = scenario.map.wind.in_turn(turn);
    if now != before {
        writeln!(out, "turn {turn}: the wind shifts to {}", words::wind(now))?;
    }
    for ship in log.end.reported_ships(scenario).map(|id| scenario.ship(id)) {
        if ship.arrives == Some(turn) {
            writeln!(out, "turn {turn}: {} arrives", printable(&ship.id))?;
        }
    }
    let news = news::of_turn(&log.events, scenario);
    for (event, text) in news.iter().take(EVENTS_PER_TURN) {
        writeln!(out, "turn {turn}, {:.1} s: {}", event.tick.seconds(), printable(text))?;
    }
    if news.len() > EVENTS_PER_TURN {
        writeln!(out, "turn {turn}: and {} more", news.len() - EVENTS_PER_TURN)?;
    }
    Ok(())
}

pub fn write_state(
    out: &mut impl Write,
    Checkpoint { snapshot: state, hash }: &Checkpoint,
    outcome: Option<Outcome>,
    scenario: &Scenario,
) -> io::Result<()> {
    let title = printable(scenario.title());
    writeln!(out, "{title}, after turn {} (hash {hash})", state.turn)?;
    let mut table = Table::default();
    table.row([
        "ship", "team", "class", "x", "y", "heading", "speed", "hull", "crew", "rigging", "",
    ]);
    for id in state.reported_ships(scenario) {
        let ship = scenario.ship(id);
        let ShipState { motion, condition, .. } = state.ship(id);
        let mut remarks = Vec::new();
        if condition.sail != Sail::Plain {
            remarks.push(words::sail(condition.sail).to_owned());
        }
        if condition.is_anchored() {
            remarks.push("at anchor".to_owned());
        }
        if let Some(line) = condition.grapnel {
            remarks.push(format!("grappling {}", scenario.ship(line.to).id));
        }
        table.row([
            &ship.id,
            &scenario.teams[state.owner(id, scenario).0],
            &ship.class.name,
            &format!("{:.1}", motion.position.x),
            &format!("{:.1}", motion.position.y),
            &motion.heading.to_string(),
            &format!("{:.1} m/s", motion.velocity.length()),
            &words::per_cent(condition.hull()),
            &words::per_cent(condition.crew()),
            &words::per_cent(1.0 - condition.rigging_lost),
            &remarks.join(", "),
        ]);
    }
    table.write(out)?;
    if let Some(outcome) = outcome {
        writeln!(out, "{}", printable(&verdict::outcome(outcome, scenario)))?;
    }
    if let Some(aim) = second_aim::standing(state, scenario) {
        writeln!(out, "{}", printable(&aim))?;
    }
    Ok(())
}
