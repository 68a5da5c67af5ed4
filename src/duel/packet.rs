//! What every carrier carries, and its spelling as a code.

use super::crypto::digest;
use super::error::DuelError;
use data_encoding::{Encoding, Specification};
use std::fmt;
use std::str::FromStr;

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
fn alphabet() -> Encoding {
    let mut alphabet = Specification::new();
    alphabet.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    alphabet.translate.from.push_str("OIL");
    alphabet.translate.to.push_str("011");
    alphabet.encoding().expect("the alphabet is valid")
}

impl fmt::Display for Packet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<_> = self.0.chunks(5).map(|bytes| alphabet().encode(bytes)).collect();
        f.write_str(&groups.join("-"))
    }
}

/// Only letters and digits count, in either case: so line breaks, spaces and quote marks do no harm.
impl FromStr for Packet {
    type Err = DuelError;

    fn from_str(code: &str) -> Result<Self, DuelError> {
        let symbols: Vec<_> = code
            .bytes()
            .filter(u8::is_ascii_alphanumeric)
            .map(|symbol| symbol.to_ascii_uppercase())
            .collect();
        Self::from_bytes(&alphabet().decode(&symbols).map_err(|_| DuelError::Damaged)?)
    }
}
