//! A voyage's file. Each battle has an ordinary record of its own beside it, so damage to one file
//! loses no other.

use super::file::RECORD;
use super::open::{open_record, read_source};
use super::saves::Slot;
use crate::files::{self, Stamp, user_folder};
use crate::game::Game;
use crate::game::voyage::{Deal, Voyage};
use crate::text::json::{Document, Format};
use crate::text::{Check, Diagnostic, Result, Warnings};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

const VOYAGE: Format = Format { noun: "voyage", migrations: &[] };

#[derive(Serialize, Deserialize)]
struct VoyageFile<'a> {
    format: u32,
    voyage: Cow<'a, Voyage>,
}

/// Every change is written before it counts.
pub struct SavedVoyage {
    voyage: Voyage,
    path: PathBuf,
    /// The file as it was last read or written here.
    stamp: Stamp,
}

impl SavedVoyage {
    /// Refuses a path that is taken.
    pub fn begin(voyage: Voyage, path: PathBuf) -> Result<Self> {
        let mut saved = Self { voyage: voyage.clone(), stamp: Stamp::NONE, path };
        saved.keep(voyage).map(|()| saved)
    }

    pub fn open(path: &Path, warnings: &mut Warnings) -> Result<Self> {
        let stamp = Stamp::of(path);
        let voyage = read_voyage(&Document::parse(files::read(path)?)?, warnings)?;
        Ok(Self { voyage, path: path.to_owned(), stamp })
    }

    /// A file for a new voyage, in a folder of its own among the user's.
    pub fn fresh_path() -> Result<PathBuf> {
        let data = user_folder()
            .ok_or_else(|| Diagnostic::new("this user has no folder to keep a voyage in"))?;
        let folder = data.join("voyages").join(files::fresh_stem());
        files::make_folder(&folder);
        Ok(folder.join("voyage.json"))
    }

    /// The user's voyages, the last played first, each with when that was.
    pub fn all() -> Vec<(Stamp, PathBuf)> {
        let folders = user_folder().and_then(|data| files::list(&data.join("voyages")).ok());
        let last_played = |folder: PathBuf| {
            let path = Some(folder.join("voyage.json")).filter(|path| files::is_file(path))?;
            Some((files::list(&folder).ok()?.map(|file| Stamp::of(&file)).max()?, path))
        };
        let mut all: Vec<_> = folders.into_iter().flatten().filter_map(last_played).collect();
        all.sort_by(|a, b| b.cmp(a));
        all
    }

    pub fn voyage(&self) -> &Voyage {
        &self.voyage
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn change<R>(&mut self, change: impl FnOnce(&mut Voyage) -> Result<R>) -> Result<R> {
        let mut voyage = self.voyage.clone();
        let result = change(&mut voyage)?;
        self.keep(voyage).map(|()| result)
    }

    pub fn deal(&mut self, deal: &Deal) -> Result<()> {
        self.change(|voyage| Ok(voyage.deal(deal)?))
    }

    /// Begins a battle, whose record takes a name that no file has.
    pub fn engage(&mut self, choice: usize) -> Result<Game> {
        let after = self.voyage.battles.iter().map(|battle| battle.record).max().unwrap_or(0);
        let number = (after..u32::MAX)
            .map(|number| number + 1)
            .take(10_000)
            .find(|&number| !files::exists(&self.record_path(number)));
        let number = number.ok_or_else(|| {
            files::unwritable(&self.path, "there is no free name for a battle beside it")
        })?;
        self.change(|voyage| Ok(voyage.engage(choice, number)?))
    }

    /// Where the battle of a stage is recorded.
    pub fn record_of(&self, stage: usize) -> PathBuf {
        self.record_path(self.voyage.battles[stage].record)
    }

    pub fn battle_of(&self, stage: usize) -> Result<Game> {
        open_record(read_source(&self.record_of(stage))?, &mut Warnings::default())
    }

    /// The battle that is under way, as far as it has gone. If its record is damaged, that is kept
    /// aside and the battle begins again.
    pub fn battle_under_way(&self, warnings: &mut Warnings) -> Result<Option<Game>> {
        let (Some(battle), stage) = (self.voyage.under_way(), self.voyage.stage()) else {
            return Ok(None);
        };
        let path = self.record_of(stage);
        if files::exists(&path) {
            // One that cannot be read, or is from a later release, is not damaged.
            let source = read_source(&path)?;
            if let Ok(document) = Document::parse(source.clone())
                && Format::version_of(&document).is_ok_and(|version| version > RECORD.version())
            {
                RECORD.require(&document)?;
            }
            match open_record(source, &mut Warnings::default()) {
                Ok(game) => return Ok(Some(game)),
                Err(damage) => {
                    let kept = files::keep_copy(&path, "damaged")?;
                    warnings.add(|| {
                        damage.because(&format!(
                            "so the battle begins again. The old record is kept as {}",
                            kept.display()
                        ))
                    });
                }
            }
        }
        Ok(Some(self.voyage.battle(battle.choice)?))
    }

    /// Writes the battle's record, and then takes its result. See [`Voyage::settle`].
    pub fn settle(&mut self, game: &Game) -> Result<()> {
        self.stamp.require_unchanged(&self.path)?;
        Slot::at(self.record_of(self.voyage.stage())).save(game)?;
        self.change(|voyage| {
            voyage.settle(game);
            Ok(())
        })
    }

    fn record_path(&self, number: u32) -> PathBuf {
        self.path.with_extension(format!("battle-{number}.json"))
    }

    fn keep(&mut self, voyage: Voyage) -> Result<()> {
        self.stamp.require_unchanged(&self.path)?;
        let file = VoyageFile { format: VOYAGE.version(), voyage: Cow::Borrowed(&voyage) };
        files::write(&self.path, &serde_json::to_vec(&file).map_err(Diagnostic::new)?)?;
        (self.voyage, self.stamp) = (voyage, Stamp::of(&self.path));
        Ok(())
    }
}

pub fn read_voyage(document: &Document, warnings: &mut Warnings) -> Result<Voyage> {
    if !document.has("voyage") {
        return Err(Diagnostic::in_file(
            document.name(),
            "this is not a voyage; name one, or a file that does not exist yet",
        ));
    }
    let voyage = VOYAGE.read::<VoyageFile<'_>>(document, warnings)?.voyage.into_owned();
    voyage.check().under("voyage").map_err(|error| document.locate(&error))?;
    Ok(voyage)
}
