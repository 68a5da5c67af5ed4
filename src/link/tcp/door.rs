//! Where proven connections come from: a host's listener, or a guest's dialling.

use super::line::{Break, Line};
use std::net::{IpAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

/// Connections that may be unproven at once. They wait side by side, so none holds up another.
const CALLERS: usize = 64;
const DIAL_EVERY: Duration = Duration::from_millis(500);
const DIAL_FOR: Duration = Duration::from_secs(3);

pub enum Door {
    Host { listener: TcpListener, callers: Vec<(IpAddr, Line)> },
    Guest { address: String, calling: Option<Box<Line>>, due: Instant },
}

impl Door {
    /// A host answers at any time, since her guest may be back before the old line is seen to be
    /// dead. A guest dials only when she `needs` to.
    pub fn poll(&mut self, secret: [u8; 16], needs: bool) -> Result<Option<Line>, Break> {
        match self {
            Self::Host { listener, callers } => Ok(answer(listener, callers, secret)),
            Self::Guest { calling: Some(line), .. } if !line.is_proven => {
                let polled = line.poll();
                if let (Err(_), Self::Guest { calling, .. }) = (&polled, self) {
                    *calling = None;
                }
                polled.map(|_| None)
            }
            Self::Guest { calling: calling @ None, address, due }
                if needs && Instant::now() >= *due =>
            {
                *due = Instant::now() + DIAL_EVERY;
                *calling = Some(Box::new(Line::new(dial(address)?, secret, false)?));
                Ok(None)
            }
            Self::Guest { calling, .. } => Ok(calling.take().map(|line| *line)),
        }
    }
}

fn answer(
    listener: &TcpListener,
    callers: &mut Vec<(IpAddr, Line)>,
    secret: [u8; 16],
) -> Option<Line> {
    for (stream, from) in std::iter::from_fn(|| listener.accept().ok()).take(CALLERS / 8) {
        if callers.len() >= CALLERS {
            // The oldest from whoever has the most, so that a flood only drowns itself.
            let share =
                |index: &usize| callers.iter().filter(|other| other.0 == callers[*index].0).count();
            callers.remove((0..callers.len()).rev().max_by_key(share).unwrap_or(0));
        }
        callers.extend(Line::new(stream, secret, true).map(|line| (from.ip(), line)));
    }
    callers.retain_mut(|(_, line)| line.is_proven || line.poll().is_ok());
    let proven = callers.iter().position(|(_, line)| line.is_proven)?;
    Some(callers.remove(proven).1)
}

fn dial(address: &str) -> std::io::Result<TcpStream> {
    let mut outcome = Err(std::io::Error::other("that name has no address"));
    for address in address.to_socket_addrs()?.take(4) {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, DIAL_FOR));
    }
    outcome
}
