//! The one place that decides whether a command may write a file, so that none destroys anything.

use super::encode::Encoder;
use super::file::RECORD_KIND;
use super::open::{open_record, read_source};
use super::saves::Slot;
use crate::files::{self, Draft};
use crate::game::Game;
use crate::import::{Assets, FileFormat};
use crate::text::{Diagnostic, Result, Warnings};
use std::path::{Path, PathBuf};

/// The files that one command has read, and those that it means to write.
pub struct Outputs {
    origin: Option<(PathBuf, FileFormat)>,
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
    tell: fn(Diagnostic),
}

/// A path that may be written.
pub struct Output {
    pub path: PathBuf,
    /// Whether what is written there goes on from what is there now.
    continues: bool,
    tell: fn(Diagnostic),
}

impl Outputs {
    /// For a command that has read a map or a record. `tell` is given any notice for the user.
    pub fn new(read: &Assets, tell: fn(Diagnostic)) -> Self {
        Self { origin: read.origin.clone(), inputs: read.files.clone(), claimed: Vec::new(), tell }
    }

    /// Names another file that the command has read.
    pub fn besides(mut self, input: Option<&Path>) -> Self {
        self.inputs.extend(input.map(Path::to_owned));
        self
    }

    /// Refuses a path that is an input or another output, or cannot be written. The map or record
    /// that was opened may be replaced only by itself: `copy_as` is the format of such an output.
    pub fn claim(&mut self, path: &Path, copy_as: Option<FileFormat>) -> Result<Output> {
        let is_it = |other: &PathBuf| files::is_same_file(path, other);
        let origin = self.origin.as_ref().filter(|(origin, _)| is_it(origin));
        let continues = origin.is_some_and(|&(_, format)| copy_as == Some(format));
        if origin.is_some() != continues || self.inputs.iter().any(is_it) {
            return Err(files::unwritable(path, "it is also an input; name another file"));
        }
        if self.claimed.iter().any(is_it) {
            return Err(files::unwritable(path, "it is named for two outputs; name another file"));
        }
        files::check_writable(path)?;
        self.claimed.push(path.to_owned());
        Ok(Output { path: path.to_owned(), continues, tell: self.tell })
    }
}

impl Output {
    pub fn draft(&self, contents: &[u8]) -> Result<Draft> {
        let draft = Draft::new(&self.path, contents)?;
        self.keep_any_duel().map(|()| draft)
    }

    pub fn draft_record(&self, game: &Game) -> Result<Draft> {
        self.draft(&Encoder::default().encode_for(game, &self.path)?)
    }

    /// For a record that is to be saved again and again.
    pub fn into_slot(self) -> Result<Slot> {
        self.keep_any_duel().map(|()| Slot::at(self.path))
    }

    /// An unfinished duel's record holds secrets without which it cannot go on.
    fn keep_any_duel(&self) -> Result<()> {
        if !self.continues && holds_unfinished_duel(&self.path) {
            let kept = files::keep_copy(&self.path, "unfinished")?;
            let notice = format!("it held an unfinished duel, which is kept as {}", kept.display());
            (self.tell)(Diagnostic::in_file(self.path.display(), notice));
        }
        Ok(())
    }
}

/// A duel that this release cannot open is taken to be unfinished.
fn holds_unfinished_duel(path: &Path) -> bool {
    let source = files::is_file(path).then(|| read_source(path).ok()).flatten();
    source
        .filter(|source| source.text.contains("\"duel\"") && source.text.contains(RECORD_KIND))
        .is_some_and(|source| {
            open_record(source, &mut Warnings::default())
                .map_or(true, |game| game.duellist().is_some())
        })
}
