//! The short report for people: what happened, then where everyone ended up.

use super::table::Table;
use super::words;
use crate::game::Checkpoint;
use crate::scenario::Scenario;
use crate::sim::TurnLog;
use crate::text::printable;
use std::io::{self, Write};

/// Events listed for one turn; the JSON report has them all.
const EVENTS_PER_TURN: usize = 12;

pub fn write_events(out: &mut impl Write, log: &TurnLog, scenario: &Scenario) -> io::Result<()> {
    let turn = log.end.turn;
    let news = words::news(&log.events, scenario);
    for (event, text) in news.iter().take(EVENTS_PER_TURN) {
        writeln!(out, "turn {turn}, {:.1} s: {}", event.tick.seconds(), printable(text))?;
    }
    match news.len().saturating_sub(EVENTS_PER_TURN) {
        0 => Ok(()),
        more => writeln!(out, "turn {turn}: and {more} more"),
    }
}

pub fn write_state(
    out: &mut impl Write,
    Checkpoint { snapshot: state, hash }: &Checkpoint,
    scenario: &Scenario,
) -> io::Result<()> {
    let title = printable(scenario.title());
    writeln!(out, "{title}, after turn {} (hash {hash})", state.turn)?;
    let mut table = Table::default();
    table.row(["ship", "team", "class", "x", "y", "heading", "speed", "hull"]);
    for (ship, state) in scenario.ships.iter().zip(&state.ships) {
        let motion = state.motion;
        table.row([
            &ship.id,
            &scenario.teams[ship.team.0],
            &ship.class.name,
            &format!("{:.1}", motion.position.x),
            &format!("{:.1}", motion.position.y),
            &motion.heading.to_string(),
            &format!("{:.1} m/s", motion.velocity.length()),
            &words::per_cent(state.condition.hull()),
        ]);
    }
    table.write(out)?;
    state.outcome().map_or(Ok(()), |outcome| {
        writeln!(out, "{}", printable(&words::outcome(outcome, scenario)))
    })
}
