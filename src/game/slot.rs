//! The files that a match is saved to again and again.

use super::autosave;
use super::history::Game;
use crate::files::Stamp;
use crate::text::{Diagnostic, Result};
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

/// Every file that one match is kept in.
#[derive(Clone, Debug, Default)]
pub struct Saves {
    slots: Vec<Slot>,
    /// Why one of them could not be written, the last time.
    pub trouble: Option<Diagnostic>,
}

impl Saves {
    /// A new file among the autosaves, if the user has a data folder.
    pub fn fresh() -> Self {
        Self { slots: autosave::fresh().map(Slot::at).into_iter().collect(), trouble: None }
    }

    pub fn and(mut self, path: Option<PathBuf>) -> Self {
        let is_new = |path: &PathBuf| {
            !self.slots.iter().any(|slot| {
                slot.path.canonicalize().is_ok_and(|held| Some(held) == path.canonicalize().ok())
            })
        };
        let slot = path.filter(is_new).map(Slot::at);
        self.slots.splice(..0, slot);
        self
    }

    pub fn at(path: PathBuf) -> Self {
        Self::default().and(Some(path))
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
