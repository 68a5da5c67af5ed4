//! A duel over TCP.

mod acceptor;
mod addresses;
mod connection;
mod dialler;
mod transport;
mod worker;

pub use transport::{ANYWHERE, ConnectionStatus, TcpTransport};
