//! The thread that keeps a connection up, and sends this player's newest packet again over each new one.

use super::connection::{Break, Connection, Frame, TICK};
use super::connector::Connector;
use crate::duel::packet::Packet;
use crate::game::Game;
use crate::record;
use crate::text::limits::FILE_BYTES;
use crate::text::{Diagnostic, Source, Warnings};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

const PING_EVERY: Duration = Duration::from_secs(3);

pub enum News {
    Connected,
    /// The connection has been lost for this reason, and is being tried again.
    Lost(String),
    Map(Box<Game>),
    /// The turns that the other player has played, and her packet.
    Status(usize, Option<Packet>),
    /// It has stopped for good.
    Failed(Diagnostic),
}

pub struct Worker {
    connector: Connector,
    secret: [u8; 16],
    /// The host keeps it for a guest who asks.
    map: Option<Game>,
    /// Sent first over each new connection.
    standing: Option<Frame>,
    connection: Option<Connection>,
    tell: SyncSender<News>,
    untold: Option<News>,
    /// The last that was told, so that it is not told at every try.
    trouble: Option<String>,
    pinged: Instant,
}

impl Worker {
    /// `map` is the host's, and `standing` is the first frame to send.
    pub fn new(
        connector: Connector,
        secret: [u8; 16],
        map: Option<Game>,
        standing: Option<Frame>,
        tell: SyncSender<News>,
    ) -> Self {
        let (connection, untold, trouble) = Default::default();
        Self {
            connector,
            secret,
            map,
            standing,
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
                    self.standing = Some(frame);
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
        if let Some(mut connection) = self.connector.poll(self.secret, self.connection.is_none())? {
            if self.standing == Some(Frame::WantMap) {
                connection.longest = FILE_BYTES as usize;
            }
            self.standing.iter().for_each(|frame| connection.send(frame));
            (self.connection, self.trouble) = (Some(connection), None);
            return Ok(Some(News::Connected));
        }
        let Some(connection) = &mut self.connection else { return Ok(None) };
        if self.pinged.elapsed() > PING_EVERY && connection.is_idle() {
            self.pinged = Instant::now();
            connection.send(&Frame::Ping);
        }
        Ok(match connection.poll()? {
            Some(Frame::WantMap) if connection.is_idle() => {
                // What she was told before she had the map meant nothing to her.
                self.map
                    .iter()
                    .map(map_frame)
                    .chain(self.standing.clone())
                    .for_each(|frame| connection.send(&frame));
                None
            }
            Some(Frame::Map(text)) if self.standing == Some(Frame::WantMap) => {
                self.standing = None;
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
            Some(Frame::Status(played, packet)) => {
                Some(News::Status(played as usize, Packet::from_bytes(&packet).ok()))
            }
            Some(Frame::Stop(why)) => Some(News::Failed(Diagnostic::new(format!(
                "the other player's game has stopped: {why:.400}"
            )))),
            _ => None,
        })
    }

    fn lose(&mut self, trouble: &Break) -> Option<News> {
        self.connection = None;
        let told = self.trouble.replace(trouble.to_string());
        (told != self.trouble).then(|| match trouble {
            Break::Stranger => News::Failed(Diagnostic::new(trouble)),
            _ => News::Lost(trouble.to_string()),
        })
    }
}

/// The map and its rules, as the record of a match that has not begun.
fn map_frame(map: &Game) -> Frame {
    match map.to_bytes().ok().and_then(|bytes| String::from_utf8(bytes).ok()) {
        Some(text) if (text.len() as u64) < FILE_BYTES - 1024 => Frame::Map(text),
        _ => Frame::Stop("its map is too large to send, so you need its file".to_owned()),
    }
}
