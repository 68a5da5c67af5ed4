//! Two players at two computers: one protocol, and three ways to carry it.
//!
//! [`Duel`] is the protocol, and does no input or output. Its messages travel as [`Packet`]s: typed
//! out as codes, chirped by the [`modem`], or sent over a [`TcpTransport`].

mod duel;
mod error;
mod invitation;
mod message;
pub mod modem;
mod packet;
pub mod radio;
#[cfg(any(test, feature = "internals"))]
pub mod room;
mod station;
mod tcp;
#[cfg(test)]
mod tests;
pub mod wav;
mod wire_orders;

pub use duel::Duel;
pub use error::DuelError;
pub use invitation::{Invitation, MapReference};
pub use packet::Packet;
pub use station::{LinkStatus, Station};
pub use tcp::{DEFAULT_PORT, News, TcpTransport, local_addresses};

use crate::text::{Diagnostic, Result};

#[cfg(feature = "internals")]
pub use message::seal;

/// Bytes that nobody can guess.
pub fn random() -> Result<[u8; 16]> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Diagnostic::new(format!("no random numbers are to be had: {error}")))?;
    Ok(bytes)
}

/// The first bytes of a hash that is good for one purpose only.
fn digest<const N: usize>(purpose: &str, parts: &[&[u8]]) -> [u8; N] {
    let mut hasher = blake3::Hasher::new_derive_key(&format!("dead-reckoning duel 1 {purpose}"));
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
    }
    let mut bytes = [0; N];
    hasher.finalize_xof().fill(&mut bytes);
    bytes
}
