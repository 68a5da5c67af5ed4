//! What every carrier carries, and its spelling as a code.

use super::crypto::digest;
use super::error::DuelError;
use data_encoding::{Encoding, Specification};
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

const CHECK: usize = 3;

/// An invitation or a message, followed by a check that tells damage from anything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet(Vec<u8>);

impl Packet {
    /// Bytes. As a code it still fits in one argument of a command.
    pub const LONGEST: usize = 16_000;

    pub fn new(mut body: Vec<u8>) -> Self {
        body.extend(digest::<CHECK>("check", &[&body]));
        Self(body)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DuelError> {
        let (body, _) = bytes
            .split_last_chunk::<CHECK>()
            .filter(|_| bytes.len() <= Self::LONGEST)
            .ok_or(DuelError::Damaged)?;
        Some(Self::new(body.to_vec())).filter(|packet| packet.0 == bytes).ok_or(DuelError::Damaged)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(super) fn body(&self) -> &[u8] {
        &self.0[..self.0.len() - CHECK]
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
        let (mut symbols, mut word_ends) = (Vec::new(), vec![0]);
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
    /// The symbols that are tried in all, so that no text takes long.
    const EFFORT: usize = 100_000_000;
    let (mut found, mut effort, mut searched_to) = (Vec::new(), 0, 0);
    for (place, &start) in word_ends.iter().enumerate() {
        // The first byte of a message is under 8, and that of an invitation is 0xd0.
        if start < searched_to
            || !matches!(symbols[start..], [b'0' | b'O', ..] | [b'T', b'0' | b'O', ..])
        {
            continue;
        }
        let ends = word_ends[place + 1..].iter();
        for &end in ends.take_while(|&&end| end - start <= Packet::LONGEST * 8 / 5) {
            effort += end - start;
            if effort > EFFORT {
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
