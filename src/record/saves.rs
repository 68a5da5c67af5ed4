//! The files that a match is saved to again and again.

use super::autosave;
use super::encode::Encoder;
use crate::files::{self, Stamp};
use crate::game::Game;
use crate::text::{Diagnostic, Result};
use std::path::{Path, PathBuf};

pub struct Slot {
    path: PathBuf,
    /// The file as it was last written here, or found.
    stamp: Stamp,
    encoder: Encoder,
}

impl Slot {
    pub fn at(path: PathBuf) -> Self {
        Self { stamp: Stamp::of(&path), path, encoder: Encoder::default() }
    }

    /// Never writes over what another window has saved here since.
    pub fn save(&mut self, game: &Game) -> Result<()> {
        self.stamp.require_unchanged(&self.path)?;
        files::write(&self.path, &self.encoder.encode_for(game, &self.path)?)?;
        self.stamp = Stamp::of(&self.path);
        Ok(())
    }
}

/// Every file that one match is kept in.
#[derive(Default)]
pub struct Saves {
    slots: Vec<Slot>,
    /// Why one of them could not be written, the last time.
    pub trouble: Option<Diagnostic>,
}

impl Saves {
    /// A new file among the autosaves, if the user has a data folder.
    pub fn fresh() -> Self {
        Self::default().and(autosave::fresh().map(Slot::at))
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn at(path: &Path) -> Self {
        Self::default().and(Some(Slot::at(path.to_owned())))
    }

    pub fn and(mut self, slot: Option<Slot>) -> Self {
        let is_new =
            |new: &Slot| !self.slots.iter().any(|slot| files::is_same_file(&slot.path, &new.path));
        let slot = slot.filter(is_new);
        self.slots.splice(..0, slot);
        self
    }

    /// With nowhere else left, the match is kept among the autosaves. It fails only if that does too.
    pub fn save(&mut self, game: &Game) -> Result<()> {
        let failures: Vec<_> =
            self.slots.iter_mut().filter_map(|slot| slot.save(game).err()).collect();
        let is_lost = failures.len() == self.slots.len();
        self.trouble = failures.into_iter().next();
        let Some(trouble) = self.trouble.clone().filter(|_| is_lost) else { return Ok(()) };
        let mut spare = Self::fresh().slots.pop().ok_or(trouble.clone())?;
        spare.save(game).map(|()| self.slots.push(spare)).map_err(|_| trouble)
    }
}
