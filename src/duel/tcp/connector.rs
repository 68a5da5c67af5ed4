//! Where proven connections come from: a host's listener, or a guest's dialling.

use super::connection::{Break, Connection};
use std::net::{IpAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

/// Connections that may be unproven at once. They wait side by side, so none holds up another.
const CALLERS: usize = 64;
const DIAL_EVERY: Duration = Duration::from_millis(500);
const DIAL_FOR: Duration = Duration::from_secs(3);

pub enum Connector {
    Host { listener: TcpListener, callers: Vec<(IpAddr, Connection)> },
    Guest { address: String, calling: Option<Box<Connection>>, due: Instant },
}

impl Connector {
    /// A host answers at any time, since her guest may be back before the old connection is seen to be
    /// dead. A guest dials only when she `needs` to.
    pub fn poll(&mut self, secret: [u8; 16], needs: bool) -> Result<Option<Connection>, Break> {
        match self {
            Self::Host { listener, callers } => Ok(answer(listener, callers, secret)),
            Self::Guest { calling: Some(connection), .. } if !connection.is_proven => {
                let polled = connection.poll();
                if let (Err(_), Self::Guest { calling, .. }) = (&polled, self) {
                    *calling = None;
                }
                polled.map(|_| None)
            }
            Self::Guest { calling: calling @ None, address, due }
                if needs && Instant::now() >= *due =>
            {
                *due = Instant::now() + DIAL_EVERY;
                *calling = Some(Box::new(Connection::new(dial(address)?, secret, false)?));
                Ok(None)
            }
            Self::Guest { calling, .. } => Ok(calling.take().map(|connection| *connection)),
        }
    }
}

fn answer(
    listener: &TcpListener,
    callers: &mut Vec<(IpAddr, Connection)>,
    secret: [u8; 16],
) -> Option<Connection> {
    for (stream, from) in std::iter::from_fn(|| listener.accept().ok()).take(CALLERS / 8) {
        if callers.len() >= CALLERS {
            // The oldest from whoever has the most, so that a flood only drowns itself.
            let share =
                |index: &usize| callers.iter().filter(|other| other.0 == callers[*index].0).count();
            callers.remove((0..callers.len()).rev().max_by_key(share).unwrap_or(0));
        }
        callers.extend(
            Connection::new(stream, secret, true).map(|connection| (from.ip(), connection)),
        );
    }
    callers.retain_mut(|(_, connection)| connection.is_proven || connection.poll().is_ok());
    let proven = callers.iter().position(|(_, connection)| connection.is_proven)?;
    Some(callers.remove(proven).1)
}

fn dial(address: &str) -> std::io::Result<TcpStream> {
    let mut outcome = Err(std::io::Error::other("that name has no address"));
    for address in address.to_socket_addrs()?.take(4) {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, DIAL_FOR));
    }
    outcome
}
