//! Reading a record.

use super::file::{RecordFile, TurnEntry};
use super::seal::{self, SealKeys};
use crate::game::{Checkpoint, Game, PlayedTurn};
use crate::import::{Assets, FileFormat};
use crate::scenario::{Scenario, compile, compile_played};
use crate::sim::Snapshot;
use crate::text::json::{Document, Format, Node};
use crate::text::{Check, Checked, Diagnostic, Result, ValidationError, Warnings, ensure};
use std::sync::Arc;

/// `format` is a parameter so that a test can give it migrations of its own.
pub fn decode(document: &Document, format: &Format, warnings: &mut Warnings) -> Result<Game> {
    let file = format.read(document, warnings)?;
    let game = resolve(file, document.root()).of("the record is damaged");
    let game = game.map_err(|error| document.locate(&error))?;
    if let Some(version) = game.other_simulation() {
        let notice = format!(
            "recorded with simulation version {version}; each turn ends as it was recorded, but the \
             way there may look a little different"
        );
        warnings.add(|| Diagnostic::in_file(document.name(), notice));
    }
    Ok(game.with_assets(Assets::of(document.source(), FileFormat::Record)))
}

/// `stored` is the file before any migration.
fn resolve(file: RecordFile<'_, TurnEntry<'_>>, stored: Node<'_>) -> Checked<Game> {
    let compile = if file.turns.is_empty() { compile } else { compile_played };
    let scenario = compile(file.map.into_owned(), file.rules.into_owned()).under("map")?;
    let mut snapshot = file.start.into_owned();
    check_snapshot(&snapshot, 0, &scenario).under("start")?;
    snapshot.open = file.start_fixed.resolve(&snapshot, &scenario).under("start_fixed")?;
    let start = Checkpoint { hash: file.start_hash.unwrap_or(snapshot.hash()), snapshot };
    if !is_sound(&start, Some(stored), SealKeys::START) {
        return Err(ValidationError::new("its start does not match its hash").under("start"));
    }
    let RecordFile { computer, undos, hinted, duel, resigned, voyage_tag, .. } = file;
    let mut game = Game {
        computer,
        undos,
        hinted,
        duel,
        resigned,
        voyage_tag,
        start: Arc::new(start),
        ..Game::new(scenario)
    };
    check_players(&game)?;
    add_turns(&mut game, file.turns, stored.child("turns"))?;
    Ok(game)
}

/// Checks that the captains, the duel and any resignation fit the map's teams.
fn check_players(game: &Game) -> Checked {
    let scenario = game.scenario();
    if let Some(computer) = &game.computer {
        ensure!(
            computer.teams().all(|team| team.0 < scenario.teams.len()),
            "a captain has no team"
        );
        let has_a_captain = |&team| computer.commands(team);
        ensure!(computer.open.iter().all(has_a_captain), "a team with open orders has no captain");
    }
    if let Some(duel) = &game.duel {
        duel.check(scenario).under("duel")?;
    }
    ensure!(
        game.resigned.is_none_or(|team| team.0 < 2 && scenario.fleets().count() == 2),
        "the team that has resigned is not one of two fleets"
    );
    Ok(())
}

/// `stored` is the list of turns before any migration.
fn add_turns(game: &mut Game, entries: Vec<TurnEntry<'_>>, stored: Option<Node<'_>>) -> Checked {
    let mut stored_turns = stored.into_iter().flat_map(Node::items);
    for (index, entry) in entries.into_iter().enumerate() {
        let turn = resolve_turn(entry, index + 1, game.scenario()).under(index).under("turns")?;
        game.turns.push(Arc::new(turn));
        if !is_sound(game.latest(), stored_turns.next(), SealKeys::TURN) {
            // Playing the turn again shows which field was changed, if it was not the hash.
            game.verify(index)?;
            let cause = format!("turn {} differs: its hash is not its snapshot's", index + 1);
            return Err(ValidationError::new(cause).under("hash").under(index).under("turns"));
        }
    }
    Ok(())
}

/// A snapshot that still has its hash needs no look at how it was stored.
fn is_sound(checkpoint: &Checkpoint, stored: Option<Node<'_>>, keys: SealKeys) -> bool {
    checkpoint.snapshot.hash() == checkpoint.hash
        || stored.is_some_and(|entry| seal::is_sound(entry, keys))
}

fn resolve_turn(entry: TurnEntry<'_>, number: usize, scenario: &Scenario) -> Checked<PlayedTurn> {
    let orders = entry.orders.resolve(scenario).under("orders")?;
    let mut snapshot = entry.snapshot.into_owned();
    check_snapshot(&snapshot, number, scenario).under("snapshot")?;
    snapshot.open = entry.fixed.resolve(&snapshot, scenario).under("fixed")?;
    Ok(PlayedTurn {
        orders,
        end: Checkpoint { snapshot, hash: entry.hash },
        simulation: entry.simulation,
    })
}

fn check_snapshot(snapshot: &Snapshot, turn: usize, scenario: &Scenario) -> Checked {
    ensure!(snapshot.turn as usize == turn, "turn {} stands in turn {turn}'s place", snapshot.turn);
    snapshot.check(scenario).of(format!("the snapshot of turn {turn}"))
}
