//! Two players at two computers: one protocol, and three transports.
//!
//! [`Duel`] is the protocol, and does no input or output. Its messages travel as [`Packet`]s: typed
//! out as codes, chirped by the [`modem`], or sent over TCP.

mod crypto;
mod error;
mod invitation;
mod message;
pub mod modem;
mod packet;
mod protocol;
#[cfg(any(test, feature = "internals"))]
pub mod room;
pub mod sound;
mod tcp;
#[cfg(test)]
mod tests;
mod transport;
#[cfg(not(target_family = "wasm"))]
pub mod wav;
mod wire_orders;

pub use crypto::random;
pub use error::DuelError;
pub use invitation::{Invitation, MapReference};
pub use message::{GUEST, sender_of};
pub use packet::Packet;
pub use protocol::Duel;
pub use tcp::{ANYWHERE, ConnectionStatus, TcpTransport};
pub use transport::{CodeTransport, Offer, Transport};

#[cfg(feature = "internals")]
pub use message::seal;
