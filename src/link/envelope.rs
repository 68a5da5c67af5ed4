//! The spelling of a link's data: a version, a length, the body and a checksum, in base 32.
//!
//! Base 64 would be shorter, but chats take its `_` for emphasis and leave a last `-` out of a link.
//! Every version has this same envelope, so that a newer link can be told from a damaged one.

use super::address::Kind;
use super::error::LinkError;
use data_encoding::BASE32_NOPAD;
use percent_encoding::percent_decode_str;

const VERSION: u8 = 1;
/// The version has one byte, and the body's length two.
const HEAD_BYTES: usize = 3;
const CHECK_BYTES: usize = 4;
/// Base 32 spells whole bytes in groups of so many symbols. The first group holds the head.
const GROUP: usize = 8;
/// With its page's address, a link then keeps within the 4,000 characters of one message in most chats.
pub const MOST_SYMBOLS: usize = 3_900;

/// Gives nothing if the body is too long for a link.
pub fn seal(kind: Kind, body: &[u8]) -> Option<String> {
    seal_as(VERSION, kind, body)
}

pub(super) fn seal_as(version: u8, kind: Kind, body: &[u8]) -> Option<String> {
    let mut bytes = vec![version];
    bytes.extend(u16::try_from(body.len()).ok()?.to_le_bytes());
    bytes.extend(body);
    bytes.extend(checksum(kind, &bytes));
    let symbols = BASE32_NOPAD.encode(&bytes).to_ascii_lowercase();
    (symbols.len() <= MOST_SYMBOLS).then_some(symbols)
}

/// Gives the body. Only letters and digits count, and the length says where they end, so line breaks
/// within the data and words after it do no harm.
pub fn open(kind: Kind, text: &str) -> Result<Vec<u8>, LinkError> {
    let symbols = percent_decode_str(text).filter(u8::is_ascii_alphanumeric).take(MOST_SYMBOLS);
    let symbols: Vec<_> = symbols.map(|symbol| symbol.to_ascii_uppercase()).collect();
    let head = decode_first(GROUP, &symbols)?;
    let sealed_bytes = HEAD_BYTES + usize::from(u16::from_le_bytes([head[1], head[2]]));
    let count = BASE32_NOPAD.encode_len(sealed_bytes + CHECK_BYTES);
    if count > MOST_SYMBOLS {
        return Err(LinkError::Damaged);
    }
    let bytes = decode_first(count, &symbols)?;
    let (sealed, check) = bytes.split_at(sealed_bytes);
    if check != checksum(kind, sealed) {
        return Err(LinkError::Damaged);
    }
    if head[0] != VERSION {
        return Err(LinkError::Newer);
    }
    Ok(sealed[HEAD_BYTES..].to_vec())
}

fn decode_first(count: usize, symbols: &[u8]) -> Result<Vec<u8>, LinkError> {
    let first = symbols.get(..count).ok_or(LinkError::CutShort)?;
    BASE32_NOPAD.decode(first).map_err(|_| LinkError::Damaged)
}

/// The kind is summed too, so that one kind's data is never read as another's.
fn checksum(kind: Kind, sealed: &[u8]) -> [u8; CHECK_BYTES] {
    let mut hasher = blake3::Hasher::new();
    hasher.update(kind.key().as_bytes()).update(sealed);
    let mut check = [0; CHECK_BYTES];
    hasher.finalize_xof().fill(&mut check);
    check
}
