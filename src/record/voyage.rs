//! A voyage's file. Each battle has an ordinary record of its own beside it, so damage to one file
//! loses no other.

use super::file::RECORD;
use super::guard::{GuardedFile, KEPT};
use super::open::{read_record, read_source};
use super::saves::Slot;
use crate::files;
use crate::game::Game;
use crate::text::json::{Document, Format, Migration};
use crate::text::{Check, Diagnostic, Result, Warnings};
use crate::voyage::Voyage;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

const VOYAGE: Format = Format {
    noun: "voyage",
    migrations: &[Migration { at: &["voyage"], apply: add_empty_tables, raises_version: true }],
};

/// A voyage of format 1 had sealed orders, one kind of port, and no officers, events or pursuer.
fn add_empty_tables(voyage: &mut Value) {
    let Some(voyage) = voyage.as_object_mut() else { return };
    voyage.entry("edition").or_insert(json!("sealed_orders"));
    voyage.entry("tables").or_insert(json!({
        "officers": {}, "captains": {}, "events": {}, "ports": {},
        "usual_port": {
            "about": "", "ships": 3, "refits": 4, "officers": 0, "repair": 1, "sale": 1, "days": 0,
        },
        "numbers": {
            "berths": 0, "officers_offered": 0, "officer_price": 0, "bonus": 0, "enemy": 1, "repair": 1,
            "is_defeat_final": false,
        },
    }));
}

#[derive(Serialize, Deserialize)]
struct VoyageFile<'a> {
    format: u32,
    voyage: Cow<'a, Voyage>,
}

/// A voyage and its file. Every change is written before it counts.
pub struct SavedVoyage {
    voyage: Voyage,
    file: GuardedFile,
}

/// A voyage's battle that is under way, and the record that it is saved to.
pub struct SavedBattle {
    pub game: Game,
    pub slot: Slot,
}

/// What is found where a battle's record should be.
enum FoundBattle {
    Sound(Box<Game>),
    /// The file is missing, is damaged, or is another match's.
    Lost(Diagnostic),
}

impl SavedVoyage {
    /// Refuses a path that is taken.
    pub fn begin(voyage: Voyage, path: &Path) -> Result<Self> {
        let mut saved = Self { voyage: voyage.clone(), file: GuardedFile::claim(path)? };
        if files::is_file(path) {
            return Err(files::unwritable(path, "another voyage has just been begun in it"));
        }
        saved.write(voyage)?;
        Ok(saved)
    }

    pub fn open(path: &Path, warnings: &mut Warnings) -> Result<Self> {
        let file = GuardedFile::reopen_as::<VoyageFile<'_>>(path)?;
        Ok(Self { voyage: load_voyage(path, warnings)?, file })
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
        self.write(voyage)?;
        Ok(result)
    }

    pub fn engage(&mut self, choice: usize) -> Result<SavedBattle> {
        let mut voyage = self.voyage.clone();
        let game = voyage.engage(choice)?;
        self.begin_record(voyage, game)
    }

    /// The record of the battle at a stage.
    pub fn battle_of(&self, stage: usize) -> Result<Game> {
        let path = self.record_of(stage);
        match self.read_battle(stage, &path)? {
            FoundBattle::Sound(game) => Ok(*game),
            FoundBattle::Lost(cause) => self.kept_battle(stage, &path).ok_or(cause),
        }
    }

    /// The battle that is under way, as far as it has gone. If its record is damaged or is another
    /// match's, that file is left alone and the battle begins again in a new one.
    pub fn battle_under_way(&mut self, warnings: &mut Warnings) -> Result<Option<SavedBattle>> {
        let Some(battle) = self.voyage.under_way() else { return Ok(None) };
        let choice = battle.choice;
        let stage = self.voyage.stage();
        let path = self.record_of(stage);
        let FoundBattle::Lost(cause) = self.read_battle(stage, &path)? else {
            return self.reopen_battle(stage, &path).map(Some);
        };
        let game = match self.kept_battle(stage, &path) {
            Some(kept) => kept,
            None => {
                if files::exists(&path) {
                    let outcome = "so the battle begins again. That file is left as it is";
                    warnings.add(|| cause.because(outcome));
                }
                self.voyage.battle(choice)?
            }
        };
        self.begin_record(self.voyage.clone(), game).map(Some)
    }

    /// Holds a record and reads it again. The caller has read it first, so that another voyage's
    /// record is never held.
    fn reopen_battle(&self, stage: usize, path: &Path) -> Result<SavedBattle> {
        let slot = Slot::reopen(path)?;
        match self.read_battle(stage, path)? {
            FoundBattle::Sound(game) => Ok(SavedBattle { game: *game, slot }),
            FoundBattle::Lost(cause) => Err(cause),
        }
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
        let number = self.unused_record_number(last)?;
        // Voyages in one folder differ at least in their files' names.
        let name = self.path().file_name().unwrap_or_default().display();
        let identity = format!("{name} {} {stage} {}", voyage.seed, game.start.hash);
        game.voyage_tag = Some(format!("{:016x}", xxh3_64(identity.as_bytes())));
        voyage.battles[stage].record = number;
        voyage.battles[stage].tag = game.voyage_tag.clone();
        let mut slot = Slot::new(GuardedFile::claim(&self.record_path(number))?);
        slot.save(&game)?;
        self.write(voyage)?;
        Ok(SavedBattle { game, slot })
    }

    /// The first number after `last` that no file beside the voyage has.
    fn unused_record_number(&self, last: u32) -> Result<u32> {
        const MOST_TRIES: usize = 10_000;
        let mut numbers = (last..u32::MAX).map(|number| number + 1).take(MOST_TRIES);
        numbers.find(|&number| !files::exists(&self.record_path(number))).ok_or_else(|| {
            files::unwritable(self.path(), "there is no free name for a battle beside it")
        })
    }

    /// The error is for a file that may be sound: one that cannot be read, or is from a later release.
    fn read_battle(&self, stage: usize, path: &Path) -> Result<FoundBattle> {
        let lost = |cause| FoundBattle::Lost(Diagnostic::in_file(path.display(), cause));
        if !files::exists(path) {
            return Ok(lost("this battle's record is missing"));
        }
        let document = match Document::parse(read_source(path)?) {
            Ok(document) => document,
            Err(damage) => return Ok(FoundBattle::Lost(damage)),
        };
        RECORD.refuse_if_newer(&document)?;
        Ok(match read_record(&document, &mut Warnings::default()) {
            Ok(game) if self.voyage.is_battle_of(stage, &game) => {
                FoundBattle::Sound(Box::new(game))
            }
            Ok(_) => lost("this is another match than the voyage's"),
            Err(damage) => FoundBattle::Lost(damage),
        })
    }

    /// The latest copy of a battle's record, if a command has written something else in its place.
    fn kept_battle(&self, stage: usize, path: &Path) -> Option<Game> {
        for copy in files::copies(path, KEPT).iter().rev() {
            if let Ok(FoundBattle::Sound(game)) = self.read_battle(stage, copy) {
                return Some(*game);
            }
        }
        None
    }

    pub(super) fn record_of(&self, stage: usize) -> PathBuf {
        self.record_path(self.voyage.battles[stage].record)
    }

    /// Record 1 of `v.json` is `v.battle-1.json`. A copy such as `v.kept-1.json` has the same records.
    fn record_path(&self, number: u32) -> PathBuf {
        let stem = self.path().with_extension("");
        let label = stem.extension().and_then(|label| label.to_str()?.split_once('-'));
        let is_copy =
            label.is_some_and(|(word, count)| word == KEPT && count.parse::<u32>().is_ok());
        let named = if is_copy { &stem } else { self.path() };
        record_beside(named, number)
    }

    /// Writes the voyage, and only then takes it as the present one.
    fn write(&mut self, voyage: Voyage) -> Result<()> {
        let file = VoyageFile { format: VOYAGE.version(), voyage: Cow::Borrowed(&voyage) };
        self.file.write(&serde_json::to_vec(&file).map_err(Diagnostic::new)?)?;
        self.voyage = voyage;
        Ok(())
    }
}

/// The path of the record with this number, beside a voyage's file.
pub(super) fn record_beside(voyage: &Path, number: u32) -> PathBuf {
    voyage.with_extension(format!("battle-{number}.json"))
}

/// This only reads the voyage, so another window may be playing it.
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
