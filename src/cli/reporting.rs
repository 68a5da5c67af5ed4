//! The report that `predict`, `run` and `replay` share.

use super::console;
use crate::files::Draft;
use crate::game::Checkpoint;
use crate::record::{GuardedFile, Outputs, marked};
use crate::report::{Advice, Chart, JsonReport, TurnReport, words, write_events, write_state};
use crate::scenario::Scenario;
use crate::sim::{Outcome, Snapshot, SnapshotHash, TurnLog};
use crate::text::{Result, printable};
use indicatif::ProgressBar;
use std::io::IsTerminal;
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
        let output = args.svg.as_deref().map(|path| outputs.claim(path, None)).transpose()?;
        Ok(Self {
            scenario,
            json: args.json.then(JsonReport::default),
            with_paths: !args.no_paths,
            chart: output.map(|output| (Chart::new(scenario, start), output)),
            // JSON ends no line, so a bar would be drawn over it.
            progress: match args.json && std::io::stdout().is_terminal() {
                true => ProgressBar::hidden(),
                false => ProgressBar::new(turns as u64),
            },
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

    /// Ends the report and writes the chart. Only then do it and `record` replace any files.
    pub fn finish(
        mut self,
        end: &Checkpoint,
        outcome: Option<Outcome>,
        record: Option<Draft<'_>>,
    ) -> Result<()> {
        self.progress.finish_and_clear();
        let mut output =
            self.chart.take().map(|(chart, file)| (marked(chart.svg(&self.advice).into()), file));
        let chart = output.as_mut().map(|(svg, file)| file.draft(svg));
        let drafts = [record, chart.transpose()?];
        console::print(|out| match self.json {
            Some(json) => json.finish(
                out,
                outcome.map(|outcome| words::winner(outcome, self.scenario)),
                &self.advice.json(self.scenario),
            ),
            None => {
                write_state(out, end, outcome, self.scenario)?;
                self.advice
                    .lines(self.scenario)
                    .iter()
                    .try_for_each(|line| writeln!(out, "{}", printable(line)))
            }
        })?;
        drafts.into_iter().flatten().try_for_each(Draft::commit)
    }
}
