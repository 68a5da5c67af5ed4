//! A duel over TCP.

mod connection;
mod connector;
mod transport;
mod worker;

pub use transport::{ANYWHERE, LinkStatus, TcpTransport};
