//! The host's callers. Whoever has the invitation may ask for the map, and only the guest is let in.

use super::connection::{Connection, ConnectionError, Frame};
use crate::duel::protocol::Duel;
use crate::duel::transport::PlayerStatus;
use crate::game::{Game, Seat};
use crate::text::limits::FILE_BYTES;
use std::net::{IpAddr, TcpListener};

/// This many callers may wait at once. They wait side by side, so none holds up another.
const CALLERS: usize = 64;
/// Each poll takes up to this many new calls.
const CALLS_AT_A_TIME: usize = CALLERS / 8;

struct Caller {
    address: IpAddr,
    connection: Connection,
}

pub struct Acceptor {
    listener: TcpListener,
    callers: Vec<Caller>,
    map: Game,
    guest: Option<Seat>,
    /// Whether a turn has been played. If no guest is known, that was by codes or sound.
    has_begun: bool,
}

impl Acceptor {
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
        for Caller { address, mut connection } in std::mem::take(&mut self.callers) {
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
                Err(trouble @ ConnectionError::OtherRelease) if connection.is_idle() => {
                    connection.send(&Frame::Stop(trouble.to_string()));
                }
                Err(_) => continue,
            }
            self.callers.push(Caller { address, connection });
        }
        admitted
    }

    fn is_guest(&self, caller: PlayerStatus) -> bool {
        match self.guest {
            Some(seat) => seat == caller.seat,
            None => !(self.has_begun && caller.is_newcomer),
        }
    }

    fn take_calls(&mut self, secret: [u8; 16]) {
        for _ in 0..CALLS_AT_A_TIME {
            let Ok((stream, from)) = self.listener.accept() else { return };
            if self.callers.len() >= CALLERS {
                self.drop_a_caller();
            }
            if let Ok(connection) = Connection::new(stream, secret, true) {
                self.callers.push(Caller { address: from.ip(), connection });
            }
        }
    }

    /// Drops the oldest call from whichever address has the most, so that a flood harms only its sender.
    fn drop_a_caller(&mut self) {
        let calls_from = |address| self.callers.iter().filter(|it| it.address == address).count();
        // Of equals, `max_by_key` gives the last, which in reverse is the oldest.
        let newest_first = self.callers.iter().enumerate().rev();
        if let Some((index, _)) = newest_first.max_by_key(|(_, caller)| calls_from(caller.address))
        {
            self.callers.remove(index);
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
