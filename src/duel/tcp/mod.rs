//! A duel over TCP.

mod connection;
mod connector;
mod transport;
mod worker;

pub use transport::{DEFAULT_PORT, LinkStatus, TcpTransport};
