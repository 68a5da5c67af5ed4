//! The thread that keeps a connection up, and sends this player's newest packet again over each new one.

use super::connection::{Break, Connection, Frame, TICK};
use super::dialler::Dialler;
use super::door::Door;
use crate::duel::error::DuelError;
use crate::duel::packet::Packet;
use crate::duel::transport::Standing;
use crate::game::Game;
use crate::record;
use crate::text::limits::FILE_BYTES;
use crate::text::{Diagnostic, Source, Warnings};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

const PING_EVERY: Duration = Duration::from_secs(3);

pub enum News {
    /// The connection has been lost for this reason, and is being tried again.
    Lost(String),
    Map(Box<Game>),
    /// Where the other player stands, and her packet.
    Status(Standing, Option<Packet>),
    /// It has stopped for good.
    Failed(Diagnostic),
}

/// Where connections come from.
pub enum Connector {
    Host(Box<Door>),
    Guest(Dialler),
}

pub struct Worker {
    connector: Connector,
    secret: [u8; 16],
    /// Sent first over each new connection.
    opening: Option<Frame>,
    connection: Option<Connection>,
    tell: SyncSender<News>,
    untold: Option<News>,
    /// The last that was told, so that it is not told at every try.
    trouble: Option<String>,
    pinged: Instant,
}

impl Worker {
    /// `opening` is the first frame to send.
    pub fn new(
        connector: Connector,
        secret: [u8; 16],
        opening: Option<Frame>,
        tell: SyncSender<News>,
    ) -> Self {
        let (connection, untold, trouble) = Default::default();
        Self {
            connector,
            secret,
            opening,
            connection,
            tell,
            untold,
            trouble,
            pinged: Instant::now(),
        }
    }

    pub fn run(mut self, frames: &Receiver<Frame>) {
        loop {
            match frames.recv_timeout(TICK) {
                Ok(frame) => {
                    self.connection.iter_mut().for_each(|connection| connection.send(&frame));
                    self.opening = Some(frame);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            let news = self
                .untold
                .take()
                .or_else(|| self.step().unwrap_or_else(|trouble| self.lose(&trouble)));
            if let Some(news) = news
                && let Err(mpsc::TrySendError::Full(news)) = self.tell.try_send(news)
            {
                self.untold = Some(news);
            }
        }
        drop(self.connector);
        self.connection.into_iter().for_each(Connection::close);
    }

    fn step(&mut self) -> Result<Option<News>, Break> {
        match &mut self.connector {
            Connector::Host(door) => {
                if let Some((connection, frame)) = door.poll(self.secret) {
                    self.take_up(connection);
                    return Ok(self.hear(frame));
                }
            }
            Connector::Guest(dialler) if self.connection.is_none() => {
                if let Some(connection) = dialler.poll(self.secret)? {
                    self.take_up(connection);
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

    fn take_up(&mut self, mut connection: Connection) {
        if let Some(frame) = &self.opening {
            if *frame == Frame::WantMap {
                connection.longest = FILE_BYTES as usize;
            }
            connection.send(frame);
        }
        self.connection = Some(connection);
        self.trouble = None;
    }

    fn hear(&mut self, frame: Frame) -> Option<News> {
        match frame {
            Frame::Map(text) if self.opening == Some(Frame::WantMap) => {
                self.opening = None;
                let source = Source::new("the host's map", text);
                Some(
                    record::open_record(source, &mut Warnings::default())
                        // Only a record with no turns is held to the limits on a map's work.
                        .and_then(|game| match game.turns_played() {
                            0 => Ok(game),
                            _ => Err(Diagnostic::new("the host sent a match in place of a map")),
                        })
                        .map_or_else(News::Failed, |game| News::Map(Box::new(game))),
                )
            }
            Frame::Status(other, packet) => {
                Some(News::Status(other, Packet::from_bytes(&packet).ok()))
            }
            Frame::Stop(why) => Some(News::Failed(Diagnostic::new(format!(
                "the other player's game has stopped: {why:.400}"
            )))),
            Frame::SeatTaken => Some(News::Failed(DuelError::SeatTaken.into())),
            _ => None,
        }
    }

    fn lose(&mut self, trouble: &Break) -> Option<News> {
        self.connection = None;
        let told = self.trouble.replace(trouble.to_string());
        (told != self.trouble).then(|| match trouble {
            Break::Stranger | Break::OtherRelease => News::Failed(Diagnostic::new(trouble)),
            _ => News::Lost(trouble.to_string()),
        })
    }
}
