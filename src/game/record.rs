//! The record: a match as one JSON file that holds its map, its rules and every turn.

use super::duel_state::DuelState;
use super::history::{Game, PlayedTurn};
use crate::ai::ComputerPlayers;
use crate::files::Output;
use crate::map::MapFile;
use crate::rules::Rules;
use crate::scenario::{Scenario, compile};
use crate::sim::{OrdersEntry, Snapshot, SnapshotHash, Stage};
use crate::text::json::{Document, is_default};
use crate::text::limits::{MIB, RECORD_BYTES};
use crate::text::{Check, Checked, Diagnostic, Result, ValidationError, Warnings, ensure};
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
    crew: Option<ComputerPlayers>,
    #[serde(default, skip_serializing_if = "is_default")]
    undos: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    duel: Option<DuelState>,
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
        output.write(&self.record_bytes(RECORD_BYTES).map_err(|error| output.error(error))?)
    }

    /// The record, as it would be written.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(self.record_bytes(RECORD_BYTES)?)
    }

    pub(super) fn record_bytes(&self, limit: u64) -> Checked<Vec<u8>> {
        let scenario = self.scenario();
        self.turns
            .iter()
            .try_for_each(|turn| turn.end.check(scenario))
            .of("it could not be opened again")?;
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
        let mut bytes = serde_json::to_vec(&file).map_err(ValidationError::new)?;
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
            .map_err(|error| document.locate(&error.of("the record is damaged")))?;
        if let Some(version) = game.other_simulation() {
            let notice = format!(
                "recorded with simulation version {version}; each turn is played again from its \
                 stored snapshot, and may look a little different"
            );
            warnings.add(|| Diagnostic::in_file(document.name(), notice));
        }
        Ok(game)
    }

    fn from_record(file: RecordFile<'_>) -> Checked<Self> {
        let scenario = compile(file.map.into_owned(), file.rules.into_owned()).under("map")?;
        let start = file.start.into_owned();
        check_snapshot(&start, 0, &scenario).under("start")?;
        if file.start_hash.is_some_and(|hash| hash != start.hash()) {
            return Err(ValidationError::new("its start does not match its hash").under("start"));
        }
        ensure!(
            file.crew
                .iter()
                .flat_map(ComputerPlayers::teams)
                .all(|team| team.0 < scenario.teams.len()),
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
                .under("fixed")
                .under("duel")?;
        }
        let mut game = Self {
            stage: Stage::new(scenario),
            assets: Default::default(),
            crew: file.crew,
            undos: file.undos,
            seat: file.duel,
            start,
            turns: Vec::new(),
        };
        for (index, entry) in file.turns.into_iter().enumerate() {
            let blame = |error: ValidationError| error.under(index).under("turns");
            let hash = entry.hash;
            game.turns.push(entry.resolve(index + 1, game.scenario()).map_err(blame)?);
            if game.snapshot().hash() != hash {
                // Playing the turn again shows which field was changed, if it was not the hash.
                game.verify(index, &game.replay(index).end)?;
                let cause = format!("turn {} differs: its hash is not its snapshot's", index + 1);
                return Err(blame(ValidationError::new(cause).under("hash")));
            }
        }
        Ok(game)
    }
}

impl TurnEntry<'_> {
    fn resolve(self, number: usize, scenario: &Scenario) -> Checked<PlayedTurn> {
        let orders = self.orders.resolve(scenario).under("orders")?;
        let end = self.snapshot.into_owned();
        check_snapshot(&end, number, scenario).under("snapshot")?;
        Ok(PlayedTurn { orders, end, simulation: self.simulation })
    }
}

fn check_snapshot(snapshot: &Snapshot, turn: usize, scenario: &Scenario) -> Checked {
    ensure!(snapshot.turn as usize == turn, "turn {} stands in turn {turn}'s place", snapshot.turn);
    snapshot.check(scenario).of(format!("the snapshot of turn {turn}"))
}
