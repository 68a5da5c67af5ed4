//! The guest's calls to the host.

use super::connection::{Connection, ConnectionError};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

const DIAL_EVERY: Duration = Duration::from_millis(500);
const DIAL_FOR: Duration = Duration::from_secs(3);

pub struct Dialler {
    address: String,
    /// A call whose other end has not yet shown that it has the invitation.
    calling: Option<Box<Connection>>,
    next_call: Instant,
}

impl Dialler {
    pub fn new(address: String) -> Self {
        Self { address, calling: None, next_call: Instant::now() }
    }

    /// Gives a connection once it is proven.
    pub fn poll(&mut self, secret: [u8; 16]) -> Result<Option<Connection>, ConnectionError> {
        if let Some(mut connection) = self.calling.take() {
            connection.poll()?;
            if connection.is_proven {
                return Ok(Some(*connection));
            }
            self.calling = Some(connection);
        } else if Instant::now() >= self.next_call {
            self.next_call = Instant::now() + DIAL_EVERY;
            self.calling = Some(Box::new(Connection::new(dial(&self.address)?, secret, false)?));
        }
        Ok(None)
    }
}

/// Tries the first few addresses that a name has, until one answers.
fn dial(address: &str) -> std::io::Result<TcpStream> {
    let mut outcome = Err(std::io::Error::other("that name has no address"));
    for address in address.to_socket_addrs()?.take(4) {
        outcome = TcpStream::connect_timeout(&address, DIAL_FOR);
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}
