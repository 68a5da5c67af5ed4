//! Writing a record.

use super::file::{FixedEntry, RECORD, RECORD_KIND, RecordFile, TurnEntry};
use super::seal;
use crate::files;
use crate::game::{Checkpoint, Game, PlayedTurn};
use crate::scenario::Scenario;
use crate::sim::{OrdersEntry, SnapshotHash};
use crate::text::limits::{MIB, RECORD_BYTES};
use crate::text::{Check, Checked, Result, ValidationError, ensure};
use serde_json::value::{RawValue, to_raw_value};
use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

/// Encodes one match again and again, and each of its turns only once.
#[derive(Default)]
pub struct Encoder {
    /// Each turn that has been encoded, with its JSON.
    turns: Vec<(Arc<PlayedTurn>, Box<RawValue>)>,
}

impl Encoder {
    /// Refuses a record that could not be opened again, as one over `limit` bytes could not.
    pub fn encode(&mut self, game: &Game, limit: u64) -> Checked<Vec<u8>> {
        let scenario = game.scenario();
        let pairs = self.turns.iter().zip(&game.turns);
        let unchanged = pairs.take_while(|((old, _), new)| Arc::ptr_eq(old, new)).count();
        self.turns.truncate(unchanged);
        for turn in &game.turns[unchanged..] {
            self.turns.push((turn.clone(), encode_turn(turn, scenario)?));
        }
        let file = RecordFile {
            format: RECORD.version(),
            kind: RECORD_KIND.into(),
            written_by: env!("CARGO_PKG_VERSION").into(),
            map: Cow::Borrowed(&scenario.map),
            rules: Cow::Borrowed(&scenario.rules),
            computer: game.computer.clone(),
            undos: game.undos,
            hinted: game.hinted,
            duel: game.duel.clone(),
            resigned: game.resigned,
            voyage_tag: game.voyage_tag.clone(),
            start: Cow::Borrowed(&game.start.snapshot),
            start_hash: Some(game.start.hash),
            start_checksum: checksum(&game.start),
            start_fixed: FixedEntry::of(&game.start.snapshot.open, scenario),
            turns: self.turns.iter().map(|(_, text)| text).collect(),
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

    /// The record to be written to `path`.
    pub fn encode_for(&mut self, game: &Game, path: &Path) -> Result<Vec<u8>> {
        self.encode(game, RECORD_BYTES).map_err(|error| files::unwritable(path, error))
    }
}

impl Game {
    /// The record, as it would be written.
    pub fn to_bytes(&self) -> Checked<Vec<u8>> {
        Encoder::default().encode(self, RECORD_BYTES)
    }
}

fn encode_turn(turn: &PlayedTurn, scenario: &Scenario) -> Checked<Box<RawValue>> {
    let Checkpoint { snapshot, hash } = &turn.end;
    snapshot.check(scenario).of("it could not be opened again")?;
    let entry = TurnEntry {
        turn: snapshot.turn,
        simulation: turn.simulation,
        orders: OrdersEntry::of(&turn.orders, scenario),
        hash: *hash,
        checksum: checksum(&turn.end),
        snapshot: Cow::Borrowed(snapshot),
        fixed: FixedEntry::of(&snapshot.open, scenario),
    };
    to_raw_value(&entry).map_err(ValidationError::new)
}

fn checksum(checkpoint: &Checkpoint) -> Option<SnapshotHash> {
    let text = serde_json::to_string(&checkpoint.snapshot).ok()?;
    seal::checksum(&text, checkpoint.hash)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::{crowd, random_orders};

    #[test]
    fn each_turn_is_encoded_once_and_an_undone_one_is_forgotten() {
        let (mut game, mut random) = crowd(1);
        let mut encoder = Encoder::default();
        let mut first = None;
        for undoes in [false, false, true, false] {
            if undoes {
                game.undo();
            }
            game.advance(random_orders(&game, &mut random));
            assert_eq!(encoder.encode(&game, RECORD_BYTES), game.to_bytes());
            let text = encoder.turns[0].1.get().as_ptr();
            assert_eq!(*first.get_or_insert(text), text);
        }
    }
}
