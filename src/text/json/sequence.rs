//! A file of JSON values that follow each other, usually one to a line.

use super::document::syntax_error;
use super::node::Node;
use super::relax;
use crate::text::diagnostic::Result;
use crate::text::source::Source;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// RFC 7464 puts this before each value.
const RECORD_SEPARATOR: char = '\u{1e}';
const GAPS: [char; 6] = [RECORD_SEPARATOR, ',', ' ', '\t', '\r', '\n'];

/// A file in which every value is known to be valid.
#[derive(Serialize, Deserialize)]
pub struct Sequence {
    source: Source,
}

impl Sequence {
    /// The first value of a text that is a sequence of objects, and not one plain document.
    pub fn first_in(text: &str) -> Option<Node<'_>> {
        let first = value_from(text, 0)?.1.ok()?;
        let rest = text[first.offset + first.text.len()..].trim_start_matches(GAPS);
        (text.starts_with(RECORD_SEPARATOR) || rest.starts_with('{')).then_some(first)
    }

    pub fn parse(mut source: Source) -> Result<Self> {
        source.require_unicode()?;
        relax::blank_extras(&mut source)?;
        let mut end = 0;
        while let Some((start, value)) = value_from(&source.text, end) {
            end = start + value.map_err(|error| syntax_error(&source, start, &error))?.text.len();
        }
        Ok(Self { source })
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn values(&self) -> impl Iterator<Item = Node<'_>> {
        let from = |offset| value_from(&self.source.text, offset)?.1.ok();
        std::iter::successors(from(0), move |last| from(last.offset + last.text.len()))
    }
}

/// The next value after an offset, with where it starts. There is none at the end of the text.
fn value_from(text: &str, offset: usize) -> Option<(usize, serde_json::Result<Node<'_>>)> {
    let rest = text[offset..].trim_start_matches(GAPS);
    if rest.is_empty() {
        return None;
    }
    let offset = text.len() - rest.len();
    let raw = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest));
    Some((offset, raw.map(|raw| Node { text: raw.get(), offset })))
}
