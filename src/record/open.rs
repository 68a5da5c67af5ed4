//! Opens whatever a `MAP` argument names: a map file, a map's name or a record.

use super::decode::decode;
use super::file::{RECORD, RECORD_KIND};
use crate::files;
use crate::game::Game;
use crate::import::{
    Assets, ForeignFile, ImportOptions, Input, MapLocation, find_map, from_foreign, from_json,
    warn_of_namesakes,
};
use crate::scenario::Scenario;
use crate::text::json::Document;
use crate::text::limits::{FILE_BYTES, RECORD_BYTES};
use crate::text::{Diagnostic, Result, Source, Warnings};
use std::path::Path;

/// What a JSON file is, going by its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Map,
    Orders,
    Record,
    Report,
    Sea,
    Voyage,
}

impl FileKind {
    pub fn of(document: &Document) -> Self {
        let has = |key| document.has(key);
        if has("voyage") && !has("size") {
            Self::Voyage
        } else if has("stages") && !has("size") {
            Self::Sea
        } else if has("size") || !(has("turns") || has("map")) {
            Self::Map
        } else if has("map") || has("rules") {
            Self::Record
        } else if has("winner") {
            Self::Report
        } else {
            Self::Orders
        }
    }

    /// Refuses a file that is not of this kind.
    pub fn require(self, document: &Document) -> Result<()> {
        let found = Self::of(document);
        if found == self { Ok(()) } else { Err(found.mistaken_for(self, document)) }
    }

    fn mistaken_for(self, wanted: Self, document: &Document) -> Diagnostic {
        Diagnostic::in_file(
            document.name(),
            format!("this is {}, not {}", self.noun(), wanted.noun()),
        )
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Map => "a map",
            Self::Orders => "an orders file",
            Self::Record => "a record",
            Self::Report => "a report",
            Self::Sea => "a voyage's sea",
            Self::Voyage => "a voyage",
        }
    }
}

/// Opens a new game on a map, or a recorded one where it left off.
pub fn open(name: &Path, options: &ImportOptions, warnings: &mut Warnings) -> Result<Game> {
    warn_of_namesakes(name, warnings);
    open_source(read_source(name)?, options, warnings)
}

/// Opens a map that is in the binary, by its name and text.
pub fn open_shipped((name, text): (&str, &str)) -> Result<Game> {
    open_source(Source::new(name, text), &ImportOptions::default(), &mut Warnings::default())
}

/// Reads a file, or a shipped map by its name. A record may be larger than any other file.
pub fn read_source(name: &Path) -> Result<Source> {
    let limit = |head: &str| if head.contains(RECORD_KIND) { RECORD_BYTES } else { FILE_BYTES };
    match find_map(name)? {
        MapLocation::Shipped { name, text } => Ok(Source::new(name, text)),
        MapLocation::File(path) => files::read_up_to(&path, limit),
    }
}

pub fn open_source(
    source: Source,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<Game> {
    match Input::of(source)? {
        Input::Own(document) => open_document(&document, options, warnings),
        Input::Foreign(file) => open_foreign(&file, options, warnings),
    }
}

pub fn open_foreign(
    file: &ForeignFile,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<Game> {
    from_foreign(file, options, warnings).map(new_game)
}

/// Whether a file says that it is a record. It may yet be a damaged one.
pub fn is_record(path: &Path) -> bool {
    read_source(path).is_ok_and(|source| source.text.contains(RECORD_KIND))
}

/// Whether a file is a voyage's. It may yet be a damaged one.
pub fn is_voyage(path: &Path) -> bool {
    read_source(path)
        .and_then(Document::parse)
        .is_ok_and(|file| FileKind::of(&file) == FileKind::Voyage)
}

/// Refuses anything but a record, which can name no other file.
pub fn open_record(source: Source, warnings: &mut Warnings) -> Result<Game> {
    read_record(&Document::parse(source)?, warnings)
}

pub(super) fn read_record(document: &Document, warnings: &mut Warnings) -> Result<Game> {
    FileKind::Record.require(document)?;
    decode(document, &RECORD, warnings)
}

pub fn open_document(
    document: &Document,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<Game> {
    match FileKind::of(document) {
        FileKind::Record => decode(document, &RECORD, warnings),
        FileKind::Map => from_json(document, options, warnings).map(new_game),
        other => Err(other.mistaken_for(FileKind::Map, document)),
    }
}

fn new_game((scenario, assets): (Scenario, Assets)) -> Game {
    Game::new(scenario).with_assets(assets)
}
