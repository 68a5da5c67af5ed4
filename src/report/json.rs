//! The JSON report, written turn by turn so that a long match never sits in memory.

use super::turn::TurnReport;
use std::io::{self, Write};

const FORMAT: u32 = 1;

/// Writes one line for each turn.
#[derive(Default)]
pub struct JsonReport {
    begun: bool,
}

impl JsonReport {
    pub fn turn(&mut self, out: &mut impl Write, turn: &TurnReport) -> io::Result<()> {
        if self.begun {
            writeln!(out, ",")?;
        }
        self.begin(out)?;
        Ok(serde_json::to_writer(out, turn)?)
    }

    pub fn finish(
        mut self,
        out: &mut impl Write,
        winner: Option<&str>,
        extras: &serde_json::Map<String, serde_json::Value>,
    ) -> io::Result<()> {
        self.begin(out)?;
        write!(out, "\n]")?;
        for (key, value) in extras {
            write!(out, ",\"{key}\":{value}")?;
        }
        writeln!(out, ",\"winner\":{}}}", serde_json::to_string(&winner)?)
    }

    fn begin(&mut self, out: &mut impl Write) -> io::Result<()> {
        if !self.begun {
            self.begun = true;
            writeln!(out, "{{\"format\":{FORMAT},\"turns\":[")?;
        }
        Ok(())
    }
}
