//! The thread that keeps a connection up, and sends this player's newest packet again over each new one.

use super::acceptor::Acceptor;
use super::connection::{Connection, ConnectionError, Frame, TICK};
use super::dialler::Dialler;
use crate::duel::error::DuelError;
use crate::duel::packet::Packet;
use crate::duel::transport::PlayerStatus;
use crate::game::Game;
use crate::record;
use crate::text::limits::FILE_BYTES;
use crate::text::{Diagnostic, Source, Warnings};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

const PING_EVERY: Duration = Duration::from_secs(3);

/// What the worker tells the transport.
pub enum WorkerEvent {
    /// The connection has been lost for this reason, and is being tried again.
    Lost(String),
    Map(Box<Game>),
    /// Where the other player stands, and her packet.
    Status(PlayerStatus, Option<Packet>),
    /// The match cannot go on over this transport.
    Failed(Diagnostic),
}

/// Where connections come from.
pub enum Connector {
    Host(Box<Acceptor>),
    Guest(Dialler),
}

pub struct Worker {
    connector: Connector,
    secret: [u8; 16],
    /// This frame is sent first over each new connection.
    first_frame: Option<Frame>,
    connection: Option<Connection>,
    events: SyncSender<WorkerEvent>,
    /// An event that the transport had no room for. Nothing more is read until it has gone.
    held_event: Option<WorkerEvent>,
    /// The last trouble that was reported, so that it is not reported at every try.
    trouble: Option<String>,
    pinged: Instant,
}

impl Worker {
    pub fn new(
        connector: Connector,
        secret: [u8; 16],
        first_frame: Option<Frame>,
        events: SyncSender<WorkerEvent>,
    ) -> Self {
        Self {
            connector,
            secret,
            first_frame,
            connection: None,
            events,
            held_event: None,
            trouble: None,
            pinged: Instant::now(),
        }
    }

    /// Runs until the transport is dropped.
    pub fn run(mut self, frames: &Receiver<Frame>) {
        loop {
            match frames.recv_timeout(TICK) {
                Ok(frame) => {
                    if let Some(connection) = &mut self.connection {
                        connection.send(&frame);
                    }
                    self.first_frame = Some(frame);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if let Some(event) = self.next_event()
                && let Err(mpsc::TrySendError::Full(event)) = self.events.try_send(event)
            {
                self.held_event = Some(event);
            }
        }
        drop(self.connector);
        if let Some(connection) = self.connection {
            connection.close();
        }
    }

    fn next_event(&mut self) -> Option<WorkerEvent> {
        if self.held_event.is_some() {
            return self.held_event.take();
        }
        match self.step() {
            Ok(event) => event,
            Err(trouble) => self.lose_connection(&trouble),
        }
    }

    fn step(&mut self) -> Result<Option<WorkerEvent>, ConnectionError> {
        match &mut self.connector {
            Connector::Host(acceptor) => {
                if let Some((connection, frame)) = acceptor.poll(self.secret) {
                    self.use_connection(connection);
                    return Ok(self.hear(frame));
                }
            }
            Connector::Guest(dialler) if self.connection.is_none() => {
                if let Some(connection) = dialler.poll(self.secret)? {
                    self.use_connection(connection);
                }
            }
            Connector::Guest(_) => {}
        }
        let Some(connection) = &mut self.connection else { return Ok(None) };
        if self.pinged.elapsed() > PING_EVERY && connection.is_idle() {
            self.pinged = Instant::now();
            connection.send(&Frame::Ping);
        }
        Ok(connection.poll()?.and_then(|frame| self.hear(frame)))
    }

    fn use_connection(&mut self, mut connection: Connection) {
        if let Some(frame) = &self.first_frame {
            if *frame == Frame::WantMap {
                connection.longest = FILE_BYTES as usize;
            }
            connection.send(frame);
        }
        self.connection = Some(connection);
        self.trouble = None;
    }

    fn hear(&mut self, frame: Frame) -> Option<WorkerEvent> {
        match frame {
            Frame::Map(text) if self.first_frame == Some(Frame::WantMap) => {
                self.first_frame = None;
                match open_hosts_map(text) {
                    Ok(game) => Some(WorkerEvent::Map(Box::new(game))),
                    Err(error) => Some(WorkerEvent::Failed(error)),
                }
            }
            Frame::Status(other, packet) => {
                Some(WorkerEvent::Status(other, Packet::from_bytes(&packet).ok()))
            }
            Frame::Stop(why) => Some(WorkerEvent::Failed(Diagnostic::new(format!(
                "the other player's game has stopped: {why:.400}"
            )))),
            Frame::SeatTaken => Some(WorkerEvent::Failed(DuelError::SeatTaken.into())),
            _ => None,
        }
    }

    fn lose_connection(&mut self, trouble: &ConnectionError) -> Option<WorkerEvent> {
        self.connection = None;
        let why = trouble.to_string();
        if self.trouble.as_ref() == Some(&why) {
            return None;
        }
        self.trouble = Some(why.clone());
        match trouble {
            ConnectionError::Stranger | ConnectionError::OtherRelease => {
                Some(WorkerEvent::Failed(Diagnostic::new(why)))
            }
            _ => Some(WorkerEvent::Lost(why)),
        }
    }
}

fn open_hosts_map(text: String) -> Result<Game, Diagnostic> {
    let source = Source::new("the host's map", text);
    let game = record::open_record(source, &mut Warnings::default())?;
    // Only a record with no turns is held to the limits on a map's work.
    if game.turns_played() > 0 {
        return Err(Diagnostic::new("the host sent a match in place of a map"));
    }
    Ok(game)
}
