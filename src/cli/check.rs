//! `check`: reads files without playing them.

use super::{console, opening};
use crate::files;
use crate::game::Game;
use crate::import::ImportOptions;
use crate::record::{self, FileKind};
use crate::report::voyage::standing;
use crate::report::words::counted;
use crate::rules::colliders::{self, Group};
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

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Finding {
    Summary(String),
    Groups(IndexMap<String, Group>),
}

pub fn run(args: Args) -> Result<()> {
    let mut last_game = None;
    let mut failures = 0;
    for path in &args.files {
        match console::warning(|warnings| {
            check(path, &args.import.options(), &mut last_game, warnings)
        }) {
            Ok(finding) if args.json => {
                console::print(|out| writeln!(out, "{}", serde_json::to_string(&finding)?))?
            }
            Ok(finding) => {
                let summary = match finding {
                    Finding::Summary(summary) => summary,
                    Finding::Groups(groups) => {
                        format!("collision rules with {}", counted(groups.len(), "group"))
                    }
                };
                let line = printable(&format!("{}: ok, {summary}", path.display()));
                console::print(|out| writeln!(out, "{line}"))?;
            }
            Err(error) if args.files.len() == 1 => return Err(error),
            Err(error) => {
                console::fail(&error);
                failures += 1;
            }
        }
    }
    match failures {
        0 => Ok(()),
        _ => Err(Diagnostic::new(format!("{failures} of {} files failed", args.files.len()))),
    }
}

fn check(
    path: &Path,
    options: &ImportOptions,
    last_game: &mut Option<Game>,
    warnings: &mut Warnings,
) -> Result<Finding> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("set")) {
        let mut settled = colliders::read(Some(&files::read(path)?), warnings)?;
        settled.groups.retain(|name, _| settled.own.contains(name));
        return Ok(Finding::Groups(settled.groups));
    }
    let source = record::read_source(path)?;
    if source.is_xml() {
        return Ok(check_map(
            path,
            last_game.insert(record::open_source(source, options, warnings)?),
            warnings,
        ));
    }
    let document = Document::parse(source)?;
    let kind = FileKind::of(&document);
    if kind == FileKind::Voyage {
        return Ok(Finding::Summary(format!(
            "a voyage on {}",
            standing(&record::read_voyage(&document, warnings)?)
        )));
    }
    if kind == FileKind::Sea {
        let voyage = record::chart_voyage(&document, 0, Default::default(), warnings)?;
        voyage.check_battles().map_err(|error| document.locate(&error))?;
        let towns: Vec<_> =
            voyage.chosen_namesakes().iter().map(|town| format!("\"{town}\"")).collect();
        if !towns.is_empty() {
            let note = format!("of towns that share a name, these are taken: {}", towns.join(", "));
            warnings.note(Diagnostic::in_file(path.display(), note));
        }
        return Ok(Finding::Summary(format!("a sea of {}", counted(voyage.route.len(), "stage"))));
    }
    if kind == FileKind::Orders {
        let file = OrdersFile::read(document, None, warnings)?;
        // The orders may be meant for some other map, so a mismatch is only a warning.
        if let Some(game) = last_game
            && let Err(mismatch) = file
                .check(Some(game.scenario()))
                .and_then(|()| file.turn(0, [game.snapshot(); 2], game.scenario()))
        {
            warnings.add(|| mismatch);
        }
        return Ok(Finding::Summary(format!("orders for {}", counted(file.turn_count(), "turn"))));
    }
    let game = last_game.insert(record::open_document(&document, options, warnings)?);
    Ok(match kind {
        FileKind::Record => {
            Finding::Summary(format!("a record of {}", counted(game.turns_played(), "turn")))
        }
        _ => check_map(path, game, warnings),
    })
}

fn check_map(path: &Path, game: &Game, warnings: &mut Warnings) -> Finding {
    let scenario = game.scenario();
    for caution in scenario.cautions() {
        warnings.add(|| Diagnostic::in_file(path.display(), caution));
    }
    Finding::Summary(format!(
        "a map with {} in {} and {}",
        counted(scenario.ships.len(), "ship"),
        counted(scenario.teams.len(), "team"),
        counted(scenario.land.coast.regions().len(), "island"),
    ))
}
