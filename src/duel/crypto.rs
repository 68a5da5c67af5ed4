//! Random bytes and hashes for the protocol.

use crate::text::{Diagnostic, Result};

/// Bytes that nobody can guess.
pub fn random() -> Result<[u8; 16]> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Diagnostic::new(format!("no random numbers are to be had: {error}")))?;
    Ok(bytes)
}

/// The first bytes of a hash that is good for one purpose only.
pub fn digest<const N: usize>(purpose: &str, parts: &[&[u8]]) -> [u8; N] {
    let mut hasher = blake3::Hasher::new_derive_key(&format!("dead-reckoning duel 1 {purpose}"));
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
    }
    let mut bytes = [0; N];
    hasher.finalize_xof().fill(&mut bytes);
    bytes
}
