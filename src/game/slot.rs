//! A file that a match is saved to again and again.

use super::stamp::Stamp;
use super::{Game, autosave};
use crate::content::{Diagnostic, Result};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Slot {
    path: PathBuf,
    /// As we left it, or found it.
    stamp: Stamp,
}

impl Slot {
    pub fn at(path: PathBuf) -> Self {
        Self { stamp: Stamp::of(&path), path }
    }

    /// A new file among the autosaves, if the user has a data folder.
    pub fn fresh() -> Vec<Self> {
        autosave::fresh().map(Self::at).into_iter().collect()
    }

    /// Never writes over what another window has saved here since.
    pub fn save(&mut self, game: &Game) -> Result<()> {
        let found = Stamp::of(&self.path);
        if found.exists() && found != self.stamp {
            let cause = "another window or program has written it, so it is left as it is";
            return Err(Diagnostic::in_file(self.path.display(), cause));
        }
        game.save(&self.path)?;
        self.stamp = Stamp::of(&self.path);
        Ok(())
    }
}
