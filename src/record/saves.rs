//! The files that a match is saved to again and again.

use super::autosave;
use super::encode::Encoder;
use super::file::{RecordFile, TurnEntry};
use super::guard::GuardedFile;
use crate::files::StagedWrite;
use crate::game::Game;
use crate::text::{Diagnostic, Result};
use std::path::{Path, PathBuf};

/// One file that a match is saved to. Nobody else can write it while this lasts.
pub struct Slot {
    file: GuardedFile,
    encoder: Encoder,
}

impl Slot {
    pub fn new(file: GuardedFile) -> Self {
        Self { file, encoder: Encoder::default() }
    }

    /// Takes the file of a record that is now to be read, and played on.
    pub fn reopen(path: &Path) -> Result<Self> {
        GuardedFile::reopen_as::<RecordFile<'_, TurnEntry<'_>>>(path).map(Self::new)
    }

    fn fresh() -> Option<Self> {
        GuardedFile::claim(&autosave::fresh()?).ok().map(Self::new)
    }

    pub fn draft(&mut self, game: &Game) -> Result<StagedWrite<'_>> {
        let record = self.encoder.encode_for(game, self.file.path())?;
        self.file.draft(&record)
    }

    pub fn save(&mut self, game: &Game) -> Result<()> {
        self.draft(game)?.commit()
    }
}

/// Every file that one match is kept in.
#[derive(Default)]
pub struct Saves {
    slots: Vec<Slot>,
    /// Why one of the files could not be written in the last save.
    pub trouble: Option<Diagnostic>,
}

impl Saves {
    /// A new file among the autosaves, if the user has a data folder.
    pub fn fresh() -> Self {
        Self::default().and(Slot::fresh())
    }

    /// The file that is written last. That is the spare one, if the others have failed.
    pub fn latest_path(&self) -> Option<PathBuf> {
        self.slots.last().map(|slot| slot.file.path().to_owned())
    }

    pub fn of(slot: Slot) -> Self {
        Self::default().and(Some(slot))
    }

    /// Adds a file, which is written before the others.
    pub fn and(mut self, slot: Option<Slot>) -> Self {
        if let Some(slot) = slot {
            self.slots.insert(0, slot);
        }
        self
    }

    /// With nowhere else left, the match is kept among the autosaves. The save fails only if that does too.
    ///
    /// A duel must be saved in every file: one that fell behind would let fixed orders be changed.
    pub fn save(&mut self, game: &Game) -> Result<()> {
        let mut failures = Vec::new();
        for slot in &mut self.slots {
            if let Err(failure) = slot.save(game) {
                failures.push(failure);
            }
        }
        self.trouble = failures.first().cloned();
        let Some(trouble) = self.trouble.clone() else { return Ok(()) };
        if game.duel.is_some() {
            return Err(trouble);
        }
        if failures.len() == self.slots.len() {
            let mut spare = Slot::fresh().ok_or(trouble.clone())?;
            spare.save(game).map_err(|_| trouble)?;
            self.slots.push(spare);
        }
        Ok(())
    }
}
