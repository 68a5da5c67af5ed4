//! The report that `predict`, `run` and `replay` share.

use super::console;
use crate::files::StagedWrite;
use crate::game::Checkpoint;
use crate::record::{GuardedFile, Outputs, marked};
use crate::report::{Advice, Chart, JsonReport, TurnReport, verdict, write_events, write_state};
use crate::scenario::Scenario;
use crate::sim::{Outcome, Snapshot, SnapshotHash, TurnLog};
use crate::text::{Result, printable};
use indicatif::ProgressBar;
use std::io::{IsTerminal, Write};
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
    chart: Option<(Chart<'a>, GuardedFile)>,
    progress: ProgressBar,
    pub advice: Advice,
}

impl<'a> Reporter<'a> {
    pub fn new(
        args: &Args,
        outputs: &mut Outputs,
        scenario: &'a Scenario,
        start: &Snapshot,
        turns: usize,
    ) -> Result<Self> {
        let mut chart = None;
        if let Some(path) = &args.svg {
            let file = outputs.claim(path, None)?;
            chart = Some((Chart::new(scenario, start), file));
        }
        // JSON ends no line, so a bar would be drawn over it.
        let progress = if args.json && std::io::stdout().is_terminal() {
            ProgressBar::hidden()
        } else {
            ProgressBar::new(turns as u64)
        };
        Ok(Self {
            scenario,
            json: args.json.then(JsonReport::default),
            with_paths: !args.no_paths,
            chart,
            progress,
            advice: Advice::default(),
        })
    }

    pub fn turn(&mut self, log: &TurnLog, hash: SnapshotHash) -> Result<()> {
        self.progress.inc(1);
        if let Some((chart, _)) = &mut self.chart {
            chart.add(log);
        }
        self.progress.suspend(|| {
            console::print(|out| match &mut self.json {
                Some(json) => {
                    json.turn(out, &TurnReport::new(log, hash, self.scenario, self.with_paths))
                }
                None => write_events(out, log, self.scenario),
            })
        })
    }

    /// Ends the report and writes the chart. Only then do the chart and `record` replace any files.
    pub fn finish(
        mut self,
        end: &Checkpoint,
        outcome: Option<Outcome>,
        record: Option<StagedWrite<'_>>,
    ) -> Result<()> {
        self.progress.finish_and_clear();
        let mut chart_file;
        let mut chart_draft = None;
        if let Some((chart, file)) = self.chart.take() {
            chart_file = file;
            chart_draft = Some(chart_file.draft(&marked(chart.svg(&self.advice).into()))?);
        }
        console::print(|out| self.write_end(out, end, outcome))?;
        for draft in [record, chart_draft].into_iter().flatten() {
            draft.commit()?;
        }
        Ok(())
    }

    fn write_end(
        self,
        out: &mut impl Write,
        end: &Checkpoint,
        outcome: Option<Outcome>,
    ) -> std::io::Result<()> {
        if let Some(json) = self.json {
            let winner = outcome.map(|outcome| verdict::winner(outcome, self.scenario));
            return json.finish(out, winner, &self.advice.json(self.scenario));
        }
        write_state(out, end, outcome, self.scenario)?;
        for line in self.advice.lines(self.scenario) {
            writeln!(out, "{}", printable(&line))?;
        }
        Ok(())
    }
}
