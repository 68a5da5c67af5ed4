//! Links, which carry a battle, a voyage or a duel's message after the `#` of an address.
//!
//! | link | leads to |
//! | --- | --- |
//! | `#map=NAME` | a shipped map |
//! | `#place=NAME` | a town's harbour |
//! | `#coast=DATA` | a frame of the atlas, with the choices that made its battle |
//! | `#voyage=DATA` | the page for setting out on a voyage |
//! | `#chart=DATA` | the small map that it holds |
//! | `#duel=DATA` | an invitation, with any small custom map |
//! | `#code=DATA` | a turn's code |
//!
//! This is a stored format, which every later release must open. A link is also outside input, so
//! no part of one is ever taken for a path.

mod address;
mod contents;
mod envelope;
mod error;
mod invitation;
mod map;
#[cfg(test)]
mod tests;
mod voyage;

pub use contents::{Link, invitation_in, packet_in};
pub use invitation::LinkedInvitation;
pub use map::LinkedMap;
pub use voyage::LinkedVoyage;
