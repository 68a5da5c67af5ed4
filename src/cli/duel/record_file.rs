//! The `--record` argument of every `duel` command: the file that holds this player's side of the match.

use crate::cli::console;
use crate::duel::{Duel, Invitation};
use crate::files;
use crate::game::Game;
use crate::record::{self, Outputs, Slot};
use crate::text::{Diagnostic, Result, Warnings};
use std::fmt::Display;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct DuelRecord {
    /// Your side of the match. It holds your secrets, so keep it to yourself until the end
    #[arg(long = "record", value_name = "FILE")]
    pub path: PathBuf,
}

impl DuelRecord {
    /// No other command or window can write the file until the slot is dropped.
    pub fn open(&self) -> Result<(Duel, Slot)> {
        let slot = Slot::reopen(&self.path)?;
        Ok((self.read()?, slot))
    }

    /// The duel that the file holds, if it holds one. The file's warnings are printed.
    pub fn stored_duel(&self) -> Option<Duel> {
        if !files::is_file(&self.path) {
            return None;
        }
        self.read().ok()
    }

    /// Whether the file holds the match of this invitation. Its warnings are left for whoever reads it next.
    pub fn holds(&self, invitation: &Invitation) -> bool {
        if !files::is_file(&self.path) {
            return false;
        }
        let read = console::busy("reading", || self.read_game(&mut Warnings::default()));
        let Ok(game) = read else { return false };
        Duel::resume(game).is_ok_and(|duel| duel.invitation() == invitation)
    }

    fn read(&self) -> Result<Duel> {
        let game = console::warning(|warnings| self.read_game(warnings))?;
        Duel::resume(game).map_err(|refusal| self.blame(refusal))
    }

    fn read_game(&self, warnings: &mut Warnings) -> Result<Game> {
        record::open_record(record::read_source(&self.path)?, warnings)
    }

    /// Claims the file for a new match on the network, where a command that is given again must not
    /// undo the old match.
    pub fn claim_for_new_match(&self, mut outputs: Outputs) -> Result<Slot> {
        if self.stored_duel().is_some_and(|duel| !duel.is_over() && duel.game().turns_played() > 0)
        {
            let cause = "it holds an unfinished duel; leave out the map or invitation to go on with it, or name another file";
            return Err(self.blame(cause));
        }
        outputs.claim(&self.path, None).map(Slot::new)
    }

    /// An error that names this file.
    pub fn blame(&self, cause: impl Display) -> Diagnostic {
        Diagnostic::in_file(self.path.display(), cause)
    }
}
