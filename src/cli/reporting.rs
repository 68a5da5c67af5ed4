//! The report that `predict`, `run` and `replay` share.

use super::console;
use crate::files::Output;
use crate::report::{Advice, Chart, JsonReport, Table, TurnReport, words};
use crate::scenario::Scenario;
use crate::sim::{Snapshot, TurnLog};
use crate::text::{Result, printable};
use indicatif::ProgressBar;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Print the full report as JSON, instead of a table
    #[arg(long)]
    json: bool,
    /// Leave the paths out of the JSON report
    #[arg(long)]
    no_paths: bool,
    /// Also draw a chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// Prints turns as they come.
pub struct Reporter<'a> {
    scenario: &'a Scenario,
    json: Option<JsonReport>,
    with_paths: bool,
    chart: Option<(Chart<'a>, Output)>,
    progress: ProgressBar,
    pub advice: Advice,
}

impl<'a> Reporter<'a> {
    pub fn new(
        args: &Args,
        scenario: &'a Scenario,
        start: &Snapshot,
        turns: usize,
    ) -> Result<Self> {
        let output = args.svg.as_deref().map(Output::create).transpose()?;
        Ok(Self {
            scenario,
            json: args.json.then(JsonReport::default),
            with_paths: !args.no_paths,
            chart: output.map(|output| (Chart::new(scenario, start), output)),
            progress: console::progress(turns),
            advice: Advice::default(),
        })
    }

    pub fn turn(&mut self, log: &TurnLog) -> Result<()> {
        self.progress.inc(1);
        if let Some((chart, _)) = &mut self.chart {
            chart.add(log);
        }
        console::print(|out| match &mut self.json {
            Some(json) => json.turn(out, &TurnReport::new(log, self.scenario, self.with_paths)),
            None => Table::write_events(out, log, self.scenario),
        })
    }

    /// Ends the report and writes the chart. Only then do it and `record` replace any files.
    pub fn finish(self, end: &Snapshot, record: Option<Output>) -> Result<()> {
        self.progress.finish_and_clear();
        let mut outputs = Vec::from_iter(record);
        if let Some((chart, mut output)) = self.chart {
            output.write(chart.svg(&self.advice).as_bytes())?;
            // The record goes last, so that it wins if both are given one path.
            outputs.insert(0, output);
        }
        console::print(|out| match self.json {
            Some(json) => json.finish(
                out,
                end.outcome().map(|outcome| words::winner(outcome, self.scenario)),
                &self.advice.json(self.scenario),
            ),
            None => {
                Table::write_state(out, end, self.scenario)?;
                self.advice
                    .lines(self.scenario)
                    .iter()
                    .try_for_each(|line| writeln!(out, "{}", printable(line)))
            }
        })?;
        outputs.into_iter().try_for_each(Output::commit)
    }
}
