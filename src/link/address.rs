//! Finding a link in a text, among whatever a chat has put round it.

use super::error::LinkError;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// No shipped map or town has a name of more letters than this.
const LONGEST_NAME: usize = 200;
const ENCODED_IN_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Map,
    Place,
    Coast,
    Voyage,
    Chart,
    Duel,
    Code,
}

impl Kind {
    const ALL: [Self; 7] =
        [Self::Map, Self::Place, Self::Coast, Self::Voyage, Self::Chart, Self::Duel, Self::Code];

    /// The word between the `#` and the `=`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Place => "place",
            Self::Coast => "coast",
            Self::Voyage => "voyage",
            Self::Chart => "chart",
            Self::Duel => "duel",
            Self::Code => "code",
        }
    }
}

/// The kind of the first link in a text, and all that follows its `=`.
pub fn find(text: &str) -> Option<(Kind, &str)> {
    text.split('#').skip(1).find_map(|fragment| {
        let (key, rest) = fragment.split_once('=')?;
        let kind = Kind::ALL.into_iter().find(|kind| key.eq_ignore_ascii_case(kind.key()))?;
        Some((kind, rest))
    })
}

/// Whether a text has the shape of a link, whatever its kind.
pub fn is_address(text: &str) -> bool {
    let text = text.trim().trim_start_matches('<');
    let Some((page, _)) = text.split_once('#') else { return false };
    (page.is_empty() || page.contains("://")) && !text.contains(char::is_whitespace)
}

pub fn write_name(name: &str) -> String {
    utf8_percent_encode(name, ENCODED_IN_NAMES).to_string()
}

/// Reads the name that follows a link's `=`.
pub fn read_name(kind: Kind, rest: &str) -> Result<String, LinkError> {
    let line = rest.split(['\n', '\r', '<', '>', '"', '|']).next().unwrap_or_default().trim();
    let word = line.split_whitespace().next().unwrap_or_default();
    // A town that was typed by hand has blanks in it, and its first word alone may be another town.
    let written = if kind == Kind::Place && !word.contains('%') { line } else { word };
    let written = written.trim_end_matches(['.', ',', ';', '!', '?', ')', ']', '\'', '`', '*']);
    let name = percent_decode_str(written).decode_utf8().map_err(|_| LinkError::Damaged)?;
    if name.is_empty() || name.contains('%') {
        return Err(LinkError::CutShort);
    }
    if name.chars().count() > LONGEST_NAME {
        return Err(LinkError::Damaged);
    }
    Ok(name.into_owned())
}
