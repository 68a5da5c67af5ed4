//! `check`: reads files without playing them.

use super::{console, opening};
use crate::files;
use crate::game::Game;
use crate::import::{ImportOptions, Input, warn_of_namesakes};
use crate::record::{self, FileKind};
use crate::report::voyage::standing;
use crate::report::words::counted;
use crate::rules::colliders::{self, CollisionGroup};
use crate::sim::OrdersFile;
use crate::text::json::Document;
use crate::text::{Diagnostic, Result, Warnings, printable};
use indexmap::IndexMap;
use serde::Serialize;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Orders are also checked against the map or record before them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each good file; for a .set file it has the groups, settled
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    import: opening::Args,
}

/// What is printed of a good file.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum CheckReport {
    Summary(String),
    Groups(IndexMap<String, CollisionGroup>),
}

pub fn run(args: Args) -> Result<()> {
    let options = args.import.options();
    let mut last_game = None;
    let mut failures = 0;
    for path in &args.files {
        match console::warning(|warnings| check(path, &options, &mut last_game, warnings)) {
            Ok(report) if args.json => {
                console::print(|out| writeln!(out, "{}", serde_json::to_string(&report)?))?;
            }
            Ok(report) => print_summary(path, report)?,
            Err(error) if args.files.len() == 1 => return Err(error),
            Err(error) => {
                console::fail(&error);
                failures += 1;
            }
        }
    }
    if failures > 0 {
        return Err(Diagnostic::new(format!("{failures} of {} files failed", args.files.len())));
    }
    Ok(())
}

fn print_summary(path: &Path, report: CheckReport) -> Result<()> {
    let summary = match report {
        CheckReport::Summary(summary) => summary,
        CheckReport::Groups(groups) => {
            format!("collision rules with {}", counted(groups.len(), "group"))
        }
    };
    let line = printable(&format!("{}: ok, {summary}", path.display()));
    console::print(|out| writeln!(out, "{line}"))
}

/// `last_game` is the last map or record that was checked, against which orders are checked.
fn check(
    path: &Path,
    options: &ImportOptions,
    last_game: &mut Option<Game>,
    warnings: &mut Warnings,
) -> Result<CheckReport> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("set")) {
        let mut settled = colliders::read(Some(&files::read(path)?), warnings)?;
        settled.groups.retain(|name, _| settled.own.contains(name));
        return Ok(CheckReport::Groups(settled.groups));
    }
    warn_of_namesakes(path, warnings);
    let document = match Input::of(record::read_source(path)?)? {
        Input::Own(document) => document,
        Input::Foreign(file) => {
            let game = last_game.insert(record::open_foreign(&file, options, warnings)?);
            return Ok(CheckReport::Summary(check_map(path, game, warnings)));
        }
    };
    let summary = match FileKind::of(&document) {
        FileKind::Voyage => {
            format!("a voyage on {}", standing(&record::read_voyage(&document, warnings)?))
        }
        FileKind::Sea => check_sea(path, &document, warnings)?,
        FileKind::Orders => check_orders(document, last_game.as_ref(), warnings)?,
        FileKind::Record => {
            let game = last_game.insert(record::open_document(&document, options, warnings)?);
            format!("a record of {}", counted(game.turns_played(), "turn"))
        }
        // A report is refused here, with a message that says what it is.
        FileKind::Map | FileKind::Report => {
            let game = last_game.insert(record::open_document(&document, options, warnings)?);
            check_map(path, game, warnings)
        }
    };
    Ok(CheckReport::Summary(summary))
}

fn check_sea(path: &Path, document: &Document, warnings: &mut Warnings) -> Result<String> {
    let voyage = record::new_voyage(document, &Default::default(), warnings)?;
    voyage.check_battles().map_err(|error| document.locate(&error))?;
    let towns: Vec<_> =
        voyage.chosen_namesakes().iter().map(|town| format!("\"{town}\"")).collect();
    if !towns.is_empty() {
        let note = format!("of towns that share a name, these are taken: {}", towns.join(", "));
        warnings.note(Diagnostic::in_file(path.display(), note));
    }
    Ok(format!("a sea of {}", counted(voyage.route.len(), "stage")))
}

fn check_orders(
    document: Document,
    game: Option<&Game>,
    warnings: &mut Warnings,
) -> Result<String> {
    let file = OrdersFile::read(document, None, warnings)?;
    if let Some(game) = game {
        let first_turn = file
            .check(Some(game.scenario()))
            .and_then(|()| file.turn(0, [game.snapshot(); 2], game.scenario()));
        // The orders may be meant for some other map, so a mismatch is only a warning.
        if let Err(mismatch) = first_turn {
            warnings.add(|| mismatch);
        }
    }
    Ok(format!("orders for {}", counted(file.turn_count(), "turn")))
}

fn check_map(path: &Path, game: &Game, warnings: &mut Warnings) -> String {
    let scenario = game.scenario();
    for caution in scenario.cautions() {
        warnings.add(|| Diagnostic::in_file(path.display(), caution));
    }
    format!(
        "a map with {} in {} and {}",
        counted(scenario.ships.len(), "ship"),
        counted(scenario.teams.len(), "team"),
        counted(scenario.land.coast.regions().len(), "island"),
    )
}
