//! The network transport, as a duel sees it.

use super::acceptor::Acceptor;
use super::addresses;
use super::connection::Frame;
use super::dialler::Dialler;
use super::worker::{Connector, Worker, WorkerEvent};
use crate::duel::error::DuelError;
use crate::duel::invitation::Invitation;
use crate::duel::packet::Packet;
use crate::duel::protocol::Duel;
use crate::duel::transport::{Offer, PlayerStatus, Transport};
use crate::game::Game;
use crate::text::{Diagnostic, Result};
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

const DEFAULT_PORT: u16 = 7805;
/// Every address of this computer, over IPv6 and IPv4.
pub const ANYWHERE: &str = "[::]:7805";
/// This many of the worker's events may wait to be read. Past that, nothing more is taken from the connection.
const BACKLOG: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum ConnectionStatus {
    /// The text says why the last try failed, if one has.
    Waiting(Option<String>),
    Connected,
}

pub struct TcpTransport {
    pub status: ConnectionStatus,
    /// For a host, the addresses that the guest might dial.
    pub addresses: Option<String>,
    other: Option<PlayerStatus>,
    /// The host's map, once a guest who asked for it has it.
    pub map: Option<Game>,
    offered: Option<Offer>,
    frames: Sender<Frame>,
    events: Receiver<WorkerEvent>,
    thread: JoinHandle<()>,
}

impl TcpTransport {
    pub fn host(address: &str, duel: &Duel) -> Result<Self> {
        let cannot_listen =
            |error: io::Error| Diagnostic::new(format!("cannot listen on {address}: {error}"));
        let listener = bind(&with_port(address)).map_err(cannot_listen)?;
        listener.set_nonblocking(true).map_err(cannot_listen)?;
        let listening = listener.local_addr().map_err(cannot_listen)?;
        let connector = Connector::Host(Box::new(Acceptor::new(listener, duel)));
        let host = Self::start(connector, duel.invitation(), None);
        Ok(Self { addresses: Some(addresses::of(listening)), ..host })
    }

    pub fn connect(address: &str, invitation: &Invitation, wants_map: bool) -> Self {
        let connector = Connector::Guest(Dialler::new(with_port(address)));
        Self::start(connector, invitation, wants_map.then_some(Frame::WantMap))
    }

    /// Waits a moment for the last frames to arrive. Dropping the transport does the same in the background.
    pub fn close(self) {
        drop(self.frames);
        drop(self.events);
        let _ = self.thread.join();
    }

    fn start(connector: Connector, invitation: &Invitation, first_frame: Option<Frame>) -> Self {
        let (frames, frame_receiver) = mpsc::channel();
        let (event_sender, events) = mpsc::sync_channel(BACKLOG);
        let worker = Worker::new(connector, invitation.secret, first_frame, event_sender);
        let thread = std::thread::spawn(move || worker.run(&frame_receiver));
        Self {
            status: ConnectionStatus::Waiting(None),
            addresses: None,
            other: None,
            map: None,
            offered: None,
            frames,
            events,
            thread,
        }
    }
}

impl Transport for TcpTransport {
    fn send(&mut self, offer: &Offer) {
        if self.offered.as_ref() == Some(offer) {
            return;
        }
        self.offered = Some(offer.clone());
        let packet = offer.packet.as_ref().map(|packet| packet.bytes().to_vec());
        let _ = self.frames.send(Frame::Status(offer.status, packet.unwrap_or_default()));
    }

    fn receive(&mut self) -> Option<Result<Packet>> {
        loop {
            match self.events.try_recv().ok()? {
                WorkerEvent::Lost(why) => self.status = ConnectionStatus::Waiting(Some(why)),
                WorkerEvent::Map(game) => {
                    // What follows the map is for the duel that is made from it.
                    self.map = Some(*game);
                    return None;
                }
                WorkerEvent::Failed(error) => return Some(Err(error)),
                WorkerEvent::Status(other, packet) => {
                    self.status = ConnectionStatus::Connected;
                    self.other = Some(other);
                    if let Some(packet) = packet {
                        return Some(Ok(packet));
                    }
                }
            }
        }
    }

    fn other(&self) -> Option<PlayerStatus> {
        self.other
    }

    /// Over a network a repeat is usual, and so is a message that crosses a resignation. Any
    /// other refusal ends the match for both players.
    fn refused(&mut self, error: DuelError) -> Result<()> {
        if matches!(error, DuelError::Repeated | DuelError::Over) {
            return Ok(());
        }
        let _ = self.frames.send(Frame::Stop(error.to_string()));
        Err(error.into())
    }
}

/// An IPv6 listener takes IPv4 callers too, which systems differ about unless they are told.
#[cfg(not(target_family = "wasm"))]
fn bind(address: &str) -> io::Result<TcpListener> {
    use socket2::{Domain, Socket, Type};
    let Ok(at @ SocketAddr::V6(_)) = address.parse() else { return TcpListener::bind(address) };
    let socket = match Socket::new(Domain::IPV6, Type::STREAM, None) {
        Err(_) if at.ip().is_unspecified() => {
            return TcpListener::bind((Ipv4Addr::UNSPECIFIED, at.port()));
        }
        made => made?,
    };
    socket.set_only_v6(false)?;
    // On Windows this would let another program take the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&at.into())?;
    socket.listen(128)?;
    Ok(socket.into())
}

#[cfg(target_family = "wasm")]
fn bind(_address: &str) -> io::Result<TcpListener> {
    Err(io::ErrorKind::Unsupported.into())
}

fn with_port(address: &str) -> String {
    let address = address.trim();
    match address.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => SocketAddr::new(ip, DEFAULT_PORT).to_string(),
        Err(_) if address.contains(':') => address.to_owned(),
        Err(_) => format!("{address}:{DEFAULT_PORT}"),
    }
}

#[cfg(test)]
mod tests {
    use std::net::{TcpListener, TcpStream};

    #[test]
    fn an_ipv6_listener_hears_ipv4_too() {
        if TcpListener::bind("[::1]:0").is_err() {
            eprintln!("this computer has no IPv6");
            return;
        }
        for (listening, dialled) in [("[::1]:0", "::1"), ("[::ffff:127.0.0.1]:0", "127.0.0.1")] {
            let listener = super::bind(listening).unwrap();
            assert!(TcpStream::connect((dialled, listener.local_addr().unwrap().port())).is_ok());
        }
    }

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
