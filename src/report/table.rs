//! Text in aligned columns.

use crate::text::printable;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// No column is padded to more than this, so that one very long name does not push every row off the screen.
const WIDEST: usize = 40;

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
}
