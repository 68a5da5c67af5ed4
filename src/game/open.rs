//! Opens whatever a `MAP` argument names: a map file, a map's name or a record.

use super::{Game, record};
use crate::content::json::Document;
use crate::content::limits::{FILE_BYTES, RECORD_BYTES};
use crate::content::{
    Diagnostic, MapFile, MapLocation, Result, Scenario, Source, Warnings, find_map, rules_for,
};
use std::path::Path;

/// What a JSON file is, going by its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Map,
    Orders,
    Record,
    Report,
}

impl FileKind {
    pub fn of(document: &Document) -> Self {
        if document.has("size") || !(document.has("turns") || document.has("map")) {
            Self::Map
        } else if document.has("map") || document.has("rules") {
            Self::Record
        } else if document.has("winner") {
            Self::Report
        } else {
            Self::Orders
        }
    }

    /// Refuses a file that is not of this kind.
    pub fn require(self, document: &Document) -> Result<()> {
        match Self::of(document) {
            found if found == self => Ok(()),
            found => {
                let cause = format!("this is {}, not {}", found.noun(), self.noun());
                Err(Diagnostic::in_file(document.name(), cause))
            }
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Map => "a map",
            Self::Orders => "an orders file",
            Self::Record => "a record",
            Self::Report => "a report",
        }
    }
}

/// A new game on a map, or a recorded one where it left off.
pub fn open(name: &Path, warnings: &mut Warnings) -> Result<Game> {
    open_document(&read_document(name)?, warnings)
}

pub fn read_document(name: &Path) -> Result<Document> {
    let limit = |head: &str| if head.contains(record::KIND) { RECORD_BYTES } else { FILE_BYTES };
    Document::parse(match find_map(name)? {
        MapLocation::Shipped { name, text } => Source::new(name, text),
        MapLocation::File(path) => Source::read_up_to(&path, limit)?,
    })
}

pub fn open_document(document: &Document, warnings: &mut Warnings) -> Result<Game> {
    if FileKind::of(document) == FileKind::Record {
        return Game::read(document, warnings);
    }
    FileKind::Map.require(document)?;
    let map = MapFile::read(document, warnings)?;
    let rules = rules_for(&map, document.folder(), |fault| document.locate(fault), warnings)?;
    Scenario::new(map, rules).map(Game::new).map_err(|fault| document.locate(&fault))
}
