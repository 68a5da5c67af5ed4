//! The record: a match as one JSON file that holds its map, its rules and every turn.

use super::history::PlayedTurn;
use super::{Game, Output, Seat};
use crate::ai::Crew;
use crate::content::json::{Document, is_default};
use crate::content::limits::{MIB, RECORD_BYTES};
use crate::content::{Diagnostic, Fault, MapFile, Result, Rules, Scenario, Warnings, ensure};
use crate::sim::{OrdersEntry, Snapshot, SnapshotHash, Stage};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::path::Path;

const FORMAT: u32 = 1;
/// The value of a record's `kind`.
pub const KIND: &str = "dead-reckoning record";

#[derive(Serialize, Deserialize)]
struct RecordFile<'a> {
    format: u32,
    kind: Cow<'a, str>,
    /// The release that last wrote it.
    written_by: Cow<'a, str>,
    map: Cow<'a, MapFile>,
    rules: Cow<'a, Rules>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    crew: Option<Crew>,
    #[serde(default, skip_serializing_if = "is_default")]
    undos: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    duel: Option<Seat>,
    start: Cow<'a, Snapshot>,
    #[serde(default)]
    start_hash: Option<SnapshotHash>,
    turns: Vec<TurnEntry<'a>>,
}

#[derive(Serialize, Deserialize)]
struct TurnEntry<'a> {
    turn: u32,
    simulation: u32,
    orders: OrdersEntry,
    hash: SnapshotHash,
    snapshot: Cow<'a, Snapshot>,
}

impl Game {
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut output = Output::create(path)?;
        self.write(&mut output)?;
        output.commit()
    }

    pub fn write(&self, output: &mut Output) -> Result<()> {
        output.write(&self.record_bytes(RECORD_BYTES).map_err(|fault| output.error(fault.cause))?)
    }

    /// The record, as it would be written.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(self.record_bytes(RECORD_BYTES)?)
    }

    pub(super) fn record_bytes(&self, limit: u64) -> Result<Vec<u8>, Fault> {
        let scenario = self.scenario();
        self.turns
            .iter()
            .try_for_each(|turn| turn.end.check(scenario))
            .map_err(|fault| fault.of("it could not be opened again"))?;
        let turns = self.turns.iter().map(|turn| TurnEntry {
            turn: turn.end.turn,
            simulation: turn.simulation,
            orders: OrdersEntry::of(&turn.orders, scenario),
            hash: turn.end.hash(),
            snapshot: Cow::Borrowed(&turn.end),
        });
        let file = RecordFile {
            format: FORMAT,
            kind: KIND.into(),
            written_by: env!("CARGO_PKG_VERSION").into(),
            map: Cow::Borrowed(&scenario.map),
            rules: Cow::Borrowed(&scenario.rules),
            crew: self.crew.clone(),
            undos: self.undos,
            duel: self.seat.clone(),
            start: Cow::Borrowed(&self.start),
            start_hash: Some(self.start.hash()),
            turns: turns.collect(),
        };
        let mut bytes = serde_json::to_vec(&file).map_err(Fault::new)?;
        bytes.push(b'\n');
        ensure!(
            bytes.len() as u64 <= limit,
            "the record would be larger than the limit of {} MiB",
            limit / MIB
        );
        Ok(bytes)
    }

    pub(super) fn read(document: &Document, warnings: &mut Warnings) -> Result<Self> {
        document.require_format("record", FORMAT)?;
        let file: RecordFile<'_> = document.read(warnings)?;
        let game = Self::from_record(file)
            .map_err(|fault| document.locate(&fault.of("the record is damaged")))?;
        if let Some(version) = game.other_simulation() {
            let notice = format!(
                "recorded with simulation version {version}; each turn is played again from its \
                 stored snapshot, and may look a little different"
            );
            warnings.add(|| Diagnostic::in_file(document.name(), notice));
        }
        Ok(game)
    }

    fn from_record(file: RecordFile<'_>) -> Result<Self, Fault> {
        let scenario = Scenario::new(file.map.into_owned(), file.rules.into_owned())
            .map_err(|fault| fault.under("map"))?;
        let start = file.start.into_owned();
        check_snapshot(&start, 0, &scenario).map_err(|fault| fault.under("start"))?;
        if file.start_hash.is_some_and(|hash| hash != start.hash()) {
            return Err(Fault::new("its start does not match its hash").under("start"));
        }
        ensure!(
            file.crew.iter().flat_map(Crew::teams).all(|team| team.0 < scenario.teams.len()),
            "a captain has no team"
        );
        if let Some(seat) = &file.duel {
            ensure!(
                scenario.fleets().count() == 2 && seat.team.0 < 2,
                "its duel is not between two fleets"
            );
            seat.fixed
                .iter()
                .try_for_each(|orders| orders.resolve(&scenario).map(drop))
                .map_err(|fault| fault.under("fixed").under("duel"))?;
        }
        let mut game = Self {
            stage: Stage::new(scenario),
            crew: file.crew,
            undos: file.undos,
            seat: file.duel,
            start,
            turns: Vec::new(),
        };
        for (index, entry) in file.turns.into_iter().enumerate() {
            let blame = |fault: Fault| fault.under(index).under("turns");
            let hash = entry.hash;
            game.turns.push(entry.resolve(index + 1, game.scenario()).map_err(blame)?);
            if game.snapshot().hash() != hash {
                // Playing the turn again shows which field was changed, if it was not the hash.
                game.verify(index, &game.replay(index).end)?;
                let cause = format!("turn {} differs: its hash is not its snapshot's", index + 1);
                return Err(blame(Fault::new(cause).under("hash")));
            }
        }
        Ok(game)
    }
}

impl TurnEntry<'_> {
    fn resolve(self, number: usize, scenario: &Scenario) -> Result<PlayedTurn, Fault> {
        let orders = self.orders.resolve(scenario).map_err(|fault| fault.under("orders"))?;
        let end = self.snapshot.into_owned();
        check_snapshot(&end, number, scenario).map_err(|fault| fault.under("snapshot"))?;
        Ok(PlayedTurn { orders, end, simulation: self.simulation })
    }
}

fn check_snapshot(snapshot: &Snapshot, turn: usize, scenario: &Scenario) -> Result<(), Fault> {
    ensure!(snapshot.turn as usize == turn, "turn {} stands in turn {turn}'s place", snapshot.turn);
    snapshot.check(scenario).map_err(|fault| fault.of(format!("the snapshot of turn {turn}")))
}
