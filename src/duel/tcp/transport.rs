//! The network transport. A thread of its own keeps a connection up, and sends this player's newest
//! packet again over each new one.

use super::connection::{Break, Connection, Frame, TICK};
use super::connector::Connector;
use crate::duel::error::DuelError;
use crate::duel::invitation::Invitation;
use crate::duel::packet::Packet;
use crate::duel::protocol::Duel;
use crate::game::Game;
use crate::record;
use crate::text::limits::FILE_BYTES;
use crate::text::{Diagnostic, Result, Source, Warnings};
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub const DEFAULT_PORT: u16 = 7805;
const PING_EVERY: Duration = Duration::from_secs(3);
/// News that may wait to be read. Past that, nothing more is taken from the connection.
const BACKLOG: usize = 32;

pub enum News {
    Connected,
    /// And why. It goes on trying.
    Lost(String),
    Map(Box<Game>),
    /// The turns that the other player has played, and her packet.
    Status(usize, Option<Packet>),
    /// It has stopped for good.
    Failed(Diagnostic),
}

pub struct TcpTransport {
    frames: Sender<Frame>,
    news: Receiver<News>,
    thread: JoinHandle<()>,
}

impl TcpTransport {
    /// Also gives the address that it listens on.
    pub fn host(address: &str, duel: &Duel) -> Result<(Self, SocketAddr)> {
        let listen = |listener: TcpListener| {
            listener.set_nonblocking(true).and(listener.local_addr()).map(|at| (listener, at))
        };
        let bound = TcpListener::bind(with_port(address)).and_then(listen);
        let (listener, at) = bound
            .map_err(|error| Diagnostic::new(format!("cannot listen on {address}: {error}")))?;
        let connector = Connector::Host { listener, callers: Vec::new() };
        Ok((Self::start(connector, duel.invitation(), Some(duel.game().restarted()), None), at))
    }

    pub fn connect(address: &str, invitation: &Invitation, wants_map: bool) -> Self {
        let connector =
            Connector::Guest { address: with_port(address), calling: None, due: Instant::now() };
        Self::start(connector, invitation, None, wants_map.then_some(Frame::WantMap))
    }

    /// Says where this player stands. Her record must have been saved.
    pub fn offer(&self, duel: &Duel) {
        let packet = duel.outgoing().map(|packet| packet.bytes().to_vec());
        let _ = self
            .frames
            .send(Frame::Status(duel.game().turns_played() as u32, packet.unwrap_or_default()));
    }

    /// Hands a packet to the duel, and says whether that changed it. Over a wire a repeat is usual,
    /// and any other error ends the match for both players.
    pub fn deliver(&self, packet: &Packet, duel: &mut Duel) -> Result<bool> {
        match duel.receive(packet) {
            Ok(()) => Ok(true),
            Err(DuelError::Repeated) => Ok(false),
            Err(error) => {
                let _ = self.frames.send(Frame::Stop(error.to_string()));
                Err(error.into())
            }
        }
    }

    pub fn news(&self, patience: Duration) -> Option<News> {
        self.news.recv_timeout(patience).ok()
    }

    /// Waits a moment for the last frames to arrive. Dropping it does the same in the background.
    pub fn close(self) {
        drop((self.frames, self.news));
        let _ = self.thread.join();
    }

    fn start(
        connector: Connector,
        invitation: &Invitation,
        map: Option<Game>,
        standing: Option<Frame>,
    ) -> Self {
        let ((frames, orders), (tell, news)) = (mpsc::channel(), mpsc::sync_channel(BACKLOG));
        let worker = Worker {
            connector,
            secret: invitation.secret,
            map,
            standing,
            connection: None,
            tell,
            untold: None,
            trouble: None,
            pinged: Instant::now(),
        };
        Self { frames, news, thread: std::thread::spawn(move || worker.run(&orders)) }
    }
}

struct Worker {
    connector: Connector,
    secret: [u8; 16],
    /// The host's.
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
    fn run(mut self, frames: &Receiver<Frame>) {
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
            if let Some(Err(mpsc::TrySendError::Full(news))) =
                news.map(|news| self.tell.try_send(news))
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

fn with_port(address: &str) -> String {
    let address = address.trim();
    match address.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => SocketAddr::new(ip, DEFAULT_PORT).to_string(),
        Err(_) if address.contains(':') => address.to_owned(),
        Err(_) => format!("{address}:{DEFAULT_PORT}"),
    }
}

/// What a guest might dial to reach a listener.
pub fn local_addresses(listening: SocketAddr) -> String {
    let interfaces =
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
    let outward = interfaces
        .filter(|ip| listening.ip().is_unspecified() && ip.is_ipv4() && !ip.is_loopback());
    let addresses: Vec<_> =
        outward.take(3).map(|ip| SocketAddr::new(ip, listening.port()).to_string()).collect();
    if addresses.is_empty() { listening.to_string() } else { addresses.join(" or ") }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_without_a_port_gets_the_usual_one() {
        let given = [" 127.0.0.1 ", "::1", "[::1]", "[::1]:9", "localhost", "localhost:9"];
        let full = [
            "127.0.0.1:7805",
            "[::1]:7805",
            "[::1]:7805",
            "[::1]:9",
            "localhost:7805",
            "localhost:9",
        ];
        assert_eq!(given.map(super::with_port), full);
    }
}
