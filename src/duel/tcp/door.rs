//! The host's callers. Whoever has the invitation may ask for the map, and only the guest is let in.

use super::connection::{Break, Connection, Frame};
use crate::duel::protocol::Duel;
use crate::duel::transport::Standing;
use crate::game::{Game, Seat};
use crate::text::limits::FILE_BYTES;
use std::net::{IpAddr, TcpListener};

/// Callers that may wait at once. They wait side by side, so none holds up another.
const CALLERS: usize = 64;

pub struct Door {
    listener: TcpListener,
    callers: Vec<(IpAddr, Connection)>,
    map: Game,
    guest: Option<Seat>,
    /// Whether a turn has been played. If no guest is known, that was by codes or sound.
    has_begun: bool,
}

impl Door {
    pub fn new(listener: TcpListener, duel: &Duel) -> Self {
        Self {
            listener,
            callers: Vec::new(),
            map: duel.game().restarted(),
            guest: duel.state().guest,
            has_begun: duel.game().turns_played() > 0,
        }
    }

    /// Gives the guest's connection and her first frame, whenever she calls. She may be back before
    /// her old connection is seen to be dead.
    pub fn poll(&mut self, secret: [u8; 16]) -> Option<(Connection, Frame)> {
        self.take_calls(secret);
        let mut admitted = None;
        for (from, mut connection) in std::mem::take(&mut self.callers) {
            match connection.poll() {
                Ok(Some(frame @ Frame::Status(caller, _))) if self.is_guest(caller) => {
                    self.guest = Some(caller.seat);
                    admitted = Some((connection, frame));
                    continue;
                }
                Ok(Some(Frame::WantMap)) if self.guest.is_none() && !self.has_begun => {
                    if connection.is_idle() {
                        connection.send(&map_frame(&self.map));
                    }
                }
                Ok(Some(Frame::Status(..) | Frame::WantMap)) => {
                    if connection.is_idle() {
                        connection.send(&Frame::SeatTaken);
                    }
                }
                Ok(_) => {}
                Err(trouble @ Break::OtherRelease) if connection.is_idle() => {
                    connection.send(&Frame::Stop(trouble.to_string()));
                }
                Err(_) => continue,
            }
            self.callers.push((from, connection));
        }
        admitted
    }

    fn is_guest(&self, caller: Standing) -> bool {
        match self.guest {
            Some(seat) => seat == caller.seat,
            None => !(self.has_begun && caller.is_newcomer),
        }
    }

    fn take_calls(&mut self, secret: [u8; 16]) {
        let callers = &mut self.callers;
        for (stream, from) in std::iter::from_fn(|| self.listener.accept().ok()).take(CALLERS / 8) {
            if callers.len() >= CALLERS {
                // The oldest from whoever has the most, so that a flood only drowns itself.
                let share = |index: &usize| {
                    callers.iter().filter(|other| other.0 == callers[*index].0).count()
                };
                callers.remove((0..callers.len()).rev().max_by_key(share).unwrap_or(0));
            }
            if let Ok(connection) = Connection::new(stream, secret, true) {
                callers.push((from.ip(), connection));
            }
        }
    }
}

/// The map and its rules, as the record of a match that has not begun.
fn map_frame(map: &Game) -> Frame {
    match map.to_bytes().ok().and_then(|bytes| String::from_utf8(bytes).ok()) {
        Some(text) if (text.len() as u64) < FILE_BYTES - 1024 => Frame::Map(text),
        _ => Frame::Stop("its map is too large to send, so you need its file".to_owned()),
    }
}
