//! The map that a link names or holds.

use super::error::LinkError;
use crate::duel::Invitation;
use crate::game::Game;
use crate::import::atlas::Place;
use crate::import::{ImportOptions, Shelf, Shipped};
use crate::map::MapFile;
use crate::record::{self, FileKind};
use crate::text::json::Document;
use crate::text::{Result, Source, Warnings, names};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Serialize};
use std::io::Read;

/// The most bytes in the text of a link's map, however well it packs.
pub const MOST_TEXT_BYTES: usize = 200_000;

/// All that is needed to make a link's map, as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LinkedMap {
    Shipped(String),
    Town(String),
    Place(Place),
    Text(MapText),
    /// The map is the one that the invitation with this code names.
    Invited(String),
}

impl LinkedMap {
    /// Makes the map. A place takes too long for one frame.
    pub fn open(&self) -> Result<Game> {
        match self {
            Self::Shipped(name) => record::open_shipped(find_shipped(name)?),
            Self::Town(name) => Place::of_town(name)?.battle().map(Game::new),
            Self::Place(place) => place.battle().map(Game::new),
            Self::Text(text) => text.open(),
            Self::Invited(code) => Ok(Invitation::read(&code.parse()?)?.find_map()?),
        }
    }
}

pub fn find_shipped(name: &str) -> Result<Shipped, LinkError> {
    Shelf::all_maps().find(|(known, _)| names::same(known, name)).ok_or_else(|| {
        let known = Shelf::all_maps().map(|(known, _)| known);
        LinkError::UnknownName(names::unknown("map", name, known))
    })
}

/// A map in the game's own format, whose version and migrations then serve links too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapText(pub(super) String);

impl From<&MapFile> for MapText {
    fn from(map: &MapFile) -> Self {
        Self(serde_json::to_string(map).expect("a map is plain data"))
    }
}

impl MapText {
    /// Gives nothing if the text is too long for a link.
    pub(super) fn deflate(&self) -> Option<Vec<u8>> {
        if self.0.len() > MOST_TEXT_BYTES {
            return None;
        }
        let mut packed = Vec::new();
        DeflateEncoder::new(self.0.as_bytes(), Compression::best())
            .read_to_end(&mut packed)
            .ok()?;
        Some(packed)
    }

    pub(super) fn inflate(packed: &[u8]) -> Result<Self, LinkError> {
        let mut bytes = Vec::new();
        let mut bounded = DeflateDecoder::new(packed).take(MOST_TEXT_BYTES as u64 + 1);
        bounded.read_to_end(&mut bytes).map_err(|_| LinkError::Damaged)?;
        if bytes.len() > MOST_TEXT_BYTES {
            return Err(LinkError::TooLarge);
        }
        String::from_utf8(bytes).map(Self).map_err(|_| LinkError::Damaged)
    }

    /// The source has no path, so the map can name no file beside it. A record is refused.
    fn open(&self) -> Result<Game> {
        let document = Document::parse(Source::new("the link's map", &self.0))?;
        FileKind::Map.require(&document)?;
        record::open_document(&document, &ImportOptions::default(), &mut Warnings::default())
    }
}
