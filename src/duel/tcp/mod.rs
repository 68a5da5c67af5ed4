//! A duel over TCP.

mod addresses;
mod connection;
mod dialler;
mod door;
mod transport;
mod worker;

pub use transport::{ANYWHERE, LinkStatus, TcpTransport};
