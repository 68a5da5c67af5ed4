//! A voyage's file. Each battle has an ordinary record of its own beside it, so damage to one file
//! loses no other.

use super::file::RECORD;
use super::guard::{GuardedFile, KEPT};
use super::open::{read_record, read_source};
use super::saves::Slot;
use crate::files::{self, Stamp, user_folder};
use crate::game::Game;
use crate::text::json::{Document, Format};
use crate::text::{Check, Diagnostic, Result, Warnings};
use crate::voyage::{Deal, Voyage};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

const VOYAGE: Format = Format { noun: "voyage", migrations: &[] };

#[derive(Serialize, Deserialize)]
struct VoyageFile<'a> {
    format: u32,
    voyage: Cow<'a, Voyage>,
}

/// Every change is written before it counts.
pub struct SavedVoyage {
    voyage: Voyage,
    file: GuardedFile,
}

/// A voyage's battle that is under way, and the record that it is saved to.
pub struct SavedBattle {
    pub game: Game,
    pub slot: Slot,
}

impl SavedVoyage {
    /// Refuses a path that is taken.
    pub fn begin(voyage: Voyage, path: &Path) -> Result<Self> {
        let mut saved = Self { voyage: voyage.clone(), file: GuardedFile::claim(path)? };
        if files::is_file(path) {
            return Err(files::unwritable(path, "another voyage has just been begun in it"));
        }
        saved.keep(voyage).map(|()| saved)
    }

    pub fn open(path: &Path, warnings: &mut Warnings) -> Result<Self> {
        let file = GuardedFile::reopen_as::<VoyageFile<'_>>(path)?;
        Ok(Self { voyage: load_voyage(path, warnings)?, file })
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
        self.file.path()
    }

    pub fn change<R>(&mut self, change: impl FnOnce(&mut Voyage) -> Result<R>) -> Result<R> {
        let mut voyage = self.voyage.clone();
        let result = change(&mut voyage)?;
        self.keep(voyage).map(|()| result)
    }

    pub fn deal(&mut self, deal: &Deal) -> Result<()> {
        self.change(|voyage| Ok(voyage.deal(deal)?))
    }

    pub fn engage(&mut self, choice: usize) -> Result<SavedBattle> {
        let mut voyage = self.voyage.clone();
        let game = voyage.engage(choice)?;
        self.begin_record(voyage, game)
    }

    /// The record of the battle at a stage.
    pub fn battle_of(&self, stage: usize) -> Result<Game> {
        let path = self.record_of(stage);
        self.read_battle(stage, &path)?
            .or_else(|trouble| self.kept_battle(stage, &path).ok_or(trouble))
    }

    /// The battle that is under way, as far as it has gone. If its record is damaged or is another
    /// match's, that file is left alone and the battle begins again in a new one.
    pub fn battle_under_way(&mut self, warnings: &mut Warnings) -> Result<Option<SavedBattle>> {
        let Some(battle) = self.voyage.under_way() else { return Ok(None) };
        let (stage, choice) = (self.voyage.stage(), battle.choice);
        let path = self.record_of(stage);
        let Err(trouble) = self.read_battle(stage, &path)? else {
            // It is read again once it is held. Another voyage's record is never held.
            let slot = Slot::reopen(&path)?;
            return Ok(Some(SavedBattle { game: self.read_battle(stage, &path)??, slot }));
        };
        let game = match self.kept_battle(stage, &path) {
            Some(kept) => kept,
            None => {
                if files::exists(&path) {
                    let outcome = "so the battle begins again. That file is left as it is";
                    warnings.add(|| trouble.because(outcome));
                }
                self.voyage.battle(choice)?
            }
        };
        self.begin_record(self.voyage.clone(), game).map(Some)
    }

    /// Writes the battle's record, and then takes its result. See [`Voyage::settle`].
    pub fn settle(&mut self, SavedBattle { game, mut slot }: SavedBattle) -> Result<()> {
        slot.save(&game)?;
        self.change(|voyage| {
            voyage.settle(&game);
            Ok(())
        })
    }

    /// Records the battle that `voyage` has under way, under a name that no file has. The record is
    /// written before the voyage, so that no other voyage can take that name in between.
    fn begin_record(&mut self, mut voyage: Voyage, mut game: Game) -> Result<SavedBattle> {
        let stage = voyage.stage();
        let last = voyage.battles[..stage].iter().map(|battle| battle.record).max().unwrap_or(0);
        let mut numbers = (last..u32::MAX).map(|number| number + 1).take(10_000);
        let number = numbers.find(|&number| !files::exists(&self.record_path(number)));
        let number = number.ok_or_else(|| {
            files::unwritable(self.path(), "there is no free name for a battle beside it")
        })?;
        // Voyages in one folder differ at least in their files' names.
        let name = self.path().file_name().unwrap_or_default().display();
        let whose = format!("{name} {} {stage} {}", voyage.seed, game.start.hash);
        game.voyage_tag = Some(format!("{:016x}", xxh3_64(whose.as_bytes())));
        voyage.battles[stage].record = number;
        voyage.battles[stage].tag = game.voyage_tag.clone();
        let mut slot = Slot::new(GuardedFile::claim(&self.record_path(number))?);
        slot.save(&game)?;
        self.keep(voyage)?;
        Ok(SavedBattle { game, slot })
    }

    /// The outer error is for a file that may be sound: one that cannot be read, or is from a later
    /// release. The inner is for one that is missing, damaged or another match's.
    fn read_battle(&self, stage: usize, path: &Path) -> Result<Result<Game>> {
        let blame = |cause| Diagnostic::in_file(path.display(), cause);
        if !files::exists(path) {
            return Ok(Err(blame("this battle's record is missing")));
        }
        let document = match Document::parse(read_source(path)?) {
            Ok(document) => document,
            Err(damage) => return Ok(Err(damage)),
        };
        RECORD.refuse_if_newer(&document)?;
        Ok(match read_record(&document, &mut Warnings::default()) {
            Ok(game) if !self.voyage.is_battle_of(stage, &game) => {
                Err(blame("this is another match than the voyage's"))
            }
            opened => opened,
        })
    }

    /// The latest copy of a battle's record, if a command has written something else in its place.
    fn kept_battle(&self, stage: usize, path: &Path) -> Option<Game> {
        let copies = files::copies(path, KEPT);
        copies.iter().rev().find_map(|copy| self.read_battle(stage, copy).ok()?.ok())
    }

    fn record_of(&self, stage: usize) -> PathBuf {
        self.record_path(self.voyage.battles[stage].record)
    }

    /// `v.json` has `v.battle-1.json`, and so has its copy `v.kept-1.json`.
    fn record_path(&self, number: u32) -> PathBuf {
        let stem = self.path().with_extension("");
        let label = stem.extension().and_then(|label| label.to_str()?.split_once('-'));
        let is_copy =
            label.is_some_and(|(word, count)| word == KEPT && count.parse::<u32>().is_ok());
        let named = if is_copy { &stem } else { self.path() };
        named.with_extension(format!("battle-{number}.json"))
    }

    fn keep(&mut self, voyage: Voyage) -> Result<()> {
        let file = VoyageFile { format: VOYAGE.version(), voyage: Cow::Borrowed(&voyage) };
        self.file.write(&serde_json::to_vec(&file).map_err(Diagnostic::new)?)?;
        self.voyage = voyage;
        Ok(())
    }
}

/// Only reads it, so another window may be playing it.
pub fn load_voyage(path: &Path, warnings: &mut Warnings) -> Result<Voyage> {
    read_voyage(&Document::parse(files::read(path)?)?, warnings)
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
