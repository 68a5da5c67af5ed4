//! What every carrier carries, and its spelling as a code.

use super::crypto::digest;
use super::error::DuelError;
use data_encoding::{Encoding, Specification};
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

const CHECK_BYTES: usize = 3;
/// The longest packet has this many symbols as a code.
const LONGEST_CODE: usize = Packet::LONGEST * 8 / 5;
/// A search for codes in a text tries this many symbols in all, so that no text takes long.
const SEARCH_EFFORT: usize = 100_000_000;

/// An invitation or a message, followed by a check that tells damage from anything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet(Vec<u8>);

impl Packet {
    /// No packet has more bytes than this. As a code it still fits in one argument of a command.
    pub const LONGEST: usize = 16_000;

    pub fn new(mut body: Vec<u8>) -> Self {
        body.extend(digest::<CHECK_BYTES>("check", &[&body]));
        Self(body)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DuelError> {
        if !(CHECK_BYTES..=Self::LONGEST).contains(&bytes.len()) {
            return Err(DuelError::Damaged);
        }
        let packet = Self::new(bytes[..bytes.len() - CHECK_BYTES].to_vec());
        if packet.0 == bytes { Ok(packet) } else { Err(DuelError::Damaged) }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(super) fn body(&self) -> &[u8] {
        &self.0[..self.0.len() - CHECK_BYTES]
    }
}

/// Crockford's base 32, which has no letter that can be taken for a digit.
static ALPHABET: LazyLock<Encoding> = LazyLock::new(|| {
    let mut alphabet = Specification::new();
    alphabet.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    alphabet.translate.from.push_str("OIL");
    alphabet.translate.to.push_str("011");
    alphabet.encoding().expect("the alphabet is valid")
});

impl fmt::Display for Packet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<_> = self.0.chunks(5).map(|bytes| ALPHABET.encode(bytes)).collect();
        f.write_str(&groups.join("-"))
    }
}

/// Only letters and digits count, in either case: so line breaks, spaces and quote marks do no harm.
/// Nor do other words before and after the code, as in a line from a chat.
impl FromStr for Packet {
    type Err = DuelError;

    fn from_str(text: &str) -> Result<Self, DuelError> {
        let mut symbols = Vec::new();
        let mut word_ends = vec![0];
        for word in text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
        {
            symbols.extend(word.to_ascii_uppercase().bytes());
            word_ends.push(symbols.len());
        }
        if let Some(packet) = decode(&symbols) {
            return Ok(packet);
        }
        match find_all(&symbols, &word_ends).as_slice() {
            [] => Err(DuelError::Damaged),
            [packet] => Ok(packet.clone()),
            several => Err(DuelError::SeveralCodes(several.len())),
        }
    }
}

fn decode(symbols: &[u8]) -> Option<Packet> {
    Packet::from_bytes(&ALPHABET.decode(symbols).ok()?).ok()
}

/// The different packets that runs of whole words spell. Their checks tell them from other text.
fn find_all(symbols: &[u8], word_ends: &[usize]) -> Vec<Packet> {
    let mut found = Vec::new();
    let mut effort = 0;
    let mut searched_to = 0;
    for (place, &start) in word_ends.iter().enumerate() {
        if start < searched_to || !may_begin_a_packet(&symbols[start..]) {
            continue;
        }
        for &end in &word_ends[place + 1..] {
            if end - start > LONGEST_CODE {
                break;
            }
            effort += end - start;
            if effort > SEARCH_EFFORT {
                return found;
            }
            if let Some(packet) = decode(&symbols[start..end]) {
                if !found.contains(&packet) {
                    found.push(packet);
                }
                searched_to = end;
                break;
            }
        }
    }
    found
}

/// The first byte of a message is under 8, and that of an invitation is 0xd0.
fn may_begin_a_packet(symbols: &[u8]) -> bool {
    matches!(symbols, [b'0' | b'O', ..] | [b'T', b'0' | b'O', ..])
}
