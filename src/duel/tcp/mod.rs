//! A duel over TCP.

mod connection;
mod connector;
mod transport;

pub use transport::DEFAULT_PORT;
pub use transport::News;
pub use transport::TcpTransport;
pub use transport::local_addresses;
