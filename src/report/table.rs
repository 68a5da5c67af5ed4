//! The short report for people: what happened, then where everyone ended up.

use super::words;
use crate::scenario::Scenario;
use crate::sim::{Snapshot, TurnLog};
use crate::text::printable;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// Events listed for one turn; the JSON report has them all.
const EVENTS_PER_TURN: usize = 12;

/// Rows of text in aligned columns.
#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn row<S: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = S>) {
        self.rows.push(cells.into_iter().map(|cell| printable(cell.as_ref())).collect());
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        /// One very long name should not push every row off the screen.
        const WIDEST: usize = 40;
        let width = |column: usize| self.rows.iter().map(|row| row[column].width()).max();
        let columns = self.rows.first().map_or(0, Vec::len);
        let widths: Vec<_> = (0..columns).map(|c| width(c).unwrap_or(0).min(WIDEST)).collect();
        for row in &self.rows {
            let mut line = String::new();
            for (cell, width) in row.iter().zip(&widths) {
                line += cell;
                line += &" ".repeat(width.saturating_sub(cell.width()) + 2);
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    pub fn write_events(
        out: &mut impl Write,
        log: &TurnLog,
        scenario: &Scenario,
    ) -> io::Result<()> {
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
        state: &Snapshot,
        scenario: &Scenario,
    ) -> io::Result<()> {
        let title = printable(scenario.title());
        writeln!(out, "{title}, after turn {} (hash {})", state.turn, state.hash())?;
        let mut table = Self::default();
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
}
