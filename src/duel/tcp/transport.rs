//! The network transport, as a duel sees it.

use super::addresses;
use super::connection::Frame;
use super::dialler::Dialler;
use super::door::Door;
use super::worker::{Connector, News, Worker};
use crate::duel::error::DuelError;
use crate::duel::invitation::Invitation;
use crate::duel::packet::Packet;
use crate::duel::protocol::Duel;
use crate::duel::transport::{Offer, Standing, Transport};
use crate::game::Game;
use crate::text::{Diagnostic, Result};
use socket2::{Domain, Socket, Type};
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

const DEFAULT_PORT: u16 = 7805;
/// Every address of this computer, over IPv6 and IPv4.
pub const ANYWHERE: &str = "[::]:7805";
/// News that may wait to be read. Past that, nothing more is taken from the connection.
const BACKLOG: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum LinkStatus {
    /// It holds the reason for which the last try failed, if one has.
    Waiting(Option<String>),
    Connected,
}

pub struct TcpTransport {
    pub status: LinkStatus,
    /// For a host, the addresses that the guest might dial.
    pub addresses: Option<String>,
    other: Option<Standing>,
    /// The host's map, once a guest who asked for it has it.
    pub map: Option<Game>,
    offered: Option<Offer>,
    frames: Sender<Frame>,
    news: Receiver<News>,
    thread: JoinHandle<()>,
}

impl TcpTransport {
    pub fn host(address: &str, duel: &Duel) -> Result<Self> {
        let listen = |listener: TcpListener| {
            listener.set_nonblocking(true).and(listener.local_addr()).map(|at| (listener, at))
        };
        let bound = bind(&with_port(address)).and_then(listen);
        let (listener, at) = bound
            .map_err(|error| Diagnostic::new(format!("cannot listen on {address}: {error}")))?;
        let connector = Connector::Host(Box::new(Door::new(listener, duel)));
        let host = Self::start(connector, duel.invitation(), None);
        Ok(Self { addresses: Some(addresses::of(at)), ..host })
    }

    pub fn connect(address: &str, invitation: &Invitation, wants_map: bool) -> Self {
        let connector = Connector::Guest(Dialler::new(with_port(address)));
        Self::start(connector, invitation, wants_map.then_some(Frame::WantMap))
    }

    /// Waits a moment for the last frames to arrive. Dropping it does the same in the background.
    pub fn close(self) {
        drop((self.frames, self.news));
        let _ = self.thread.join();
    }

    fn start(connector: Connector, invitation: &Invitation, standing: Option<Frame>) -> Self {
        let ((frames, orders), (tell, news)) = (mpsc::channel(), mpsc::sync_channel(BACKLOG));
        let worker = Worker::new(connector, invitation.secret, standing, tell);
        let thread = std::thread::spawn(move || worker.run(&orders));
        Self {
            status: LinkStatus::Waiting(None),
            addresses: None,
            other: None,
            map: None,
            offered: None,
            frames,
            news,
            thread,
        }
    }
}

impl Transport for TcpTransport {
    fn send(&mut self, offer: &Offer) {
        if self.offered.replace(offer.clone()) != self.offered {
            let packet = offer.packet.as_ref().map(|packet| packet.bytes().to_vec());
            let _ = self.frames.send(Frame::Status(offer.standing, packet.unwrap_or_default()));
        }
    }

    fn receive(&mut self) -> Option<Result<Packet>> {
        loop {
            match self.news.try_recv().ok()? {
                News::Lost(why) => self.status = LinkStatus::Waiting(Some(why)),
                News::Map(game) => {
                    // What follows it is for the duel that is made from it.
                    self.map = Some(*game);
                    return None;
                }
                News::Failed(error) => return Some(Err(error)),
                News::Status(other, packet) => {
                    self.status = LinkStatus::Connected;
                    self.other = Some(other);
                    if packet.is_some() {
                        return packet.map(Ok);
                    }
                }
            }
        }
    }

    fn other(&self) -> Option<Standing> {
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
fn bind(address: &str) -> io::Result<TcpListener> {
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
    socket.listen(128).map(|()| socket.into())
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
            return eprintln!("this computer has no IPv6");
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
