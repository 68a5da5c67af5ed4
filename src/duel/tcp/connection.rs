//! One connection: a greeting in the clear, and then frames that only the invitation can open.
//! Nothing here waits.

use crate::duel::crypto::{digest, random};
use crate::duel::packet::Packet;
use crate::duel::transport::PlayerStatus;
use chacha20poly1305::ChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit};
use serde::{Deserialize, Serialize};
use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

/// A greeting is a nonce, and a proof that its sender has the invitation.
const GREETING_BYTES: usize = 32;
/// A frame begins with its length.
const LENGTH_BYTES: usize = 4;
/// No frame has more bytes than this, unless a map is awaited.
const LONGEST: usize = Packet::LONGEST + 1024;
/// How long to wait for the first frame, however slowly it trickles in.
const FIRST_FRAME_TIMEOUT: Duration = Duration::from_secs(10);
/// How long to wait after that for any sign of life.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(20);
/// How long to sleep when there is nothing to do.
pub const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Frame {
    WantMap,
    Map(String),
    /// The sender's packet, which may be empty, comes with where she stands. Only the newest matters.
    Status(PlayerStatus, Vec<u8>),
    /// The match cannot go on, and why.
    Stop(String),
    Ping,
    SeatTaken,
}

#[derive(Debug, thiserror::Error)]
pub enum ConnectionError {
    #[error("the connection was closed")]
    Closed,
    #[error("nothing was heard for too long")]
    Silent,
    #[error("what answers there does not have this invitation")]
    Stranger,
    #[error("what arrived was damaged")]
    Garbled,
    #[error("the two of you have different releases; both need the newer one")]
    OtherRelease,
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// The key for one direction, and the count of frames that is its nonce.
struct Cipher {
    key: ChaCha20Poly1305,
    frames: u64,
}

impl Cipher {
    fn next_nonce(&mut self) -> chacha20poly1305::Nonce {
        let mut nonce = [0; 12];
        nonce[..8].copy_from_slice(&self.frames.to_le_bytes());
        self.frames += 1;
        nonce.into()
    }
}

struct Ciphers {
    sending: Cipher,
    receiving: Cipher,
}

pub struct Connection {
    stream: TcpStream,
    secret: [u8; 16],
    is_host: bool,
    nonce: [u8; 16],
    /// The ciphers are made once both ends have greeted.
    ciphers: Option<Ciphers>,
    incoming: Vec<u8>,
    outgoing: std::collections::VecDeque<u8>,
    /// Whether a frame has come. A greeting alone could be a recording.
    pub is_proven: bool,
    /// A frame with more bytes than this is refused.
    pub longest: usize,
    deadline: Instant,
}

impl Connection {
    pub fn new(
        stream: TcpStream,
        secret: [u8; 16],
        is_host: bool,
    ) -> Result<Self, ConnectionError> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        let nonce = random().map_err(std::io::Error::other)?;
        let outgoing = nonce.into_iter().chain(proof(&secret, is_host, &nonce)).collect();
        let deadline = Instant::now() + FIRST_FRAME_TIMEOUT;
        Ok(Self {
            stream,
            secret,
            is_host,
            nonce,
            ciphers: None,
            incoming: Vec::new(),
            outgoing,
            is_proven: false,
            longest: LONGEST,
            deadline,
        })
    }

    pub fn is_idle(&self) -> bool {
        self.outgoing.is_empty()
    }

    pub fn send(&mut self, frame: &Frame) {
        let Some(Ciphers { sending: cipher, .. }) = &mut self.ciphers else { return };
        let plain = postcard::to_allocvec(frame).expect("a frame is plain data");
        let nonce = cipher.next_nonce();
        let sealed = cipher
            .key
            .encrypt(&nonce, &plain[..])
            .expect("a frame is far below the cipher's limit");
        self.outgoing.extend((sealed.len() as u32).to_le_bytes());
        self.outgoing.extend(sealed);
    }

    /// Moves what bytes it can, and gives the next whole frame.
    pub fn poll(&mut self) -> Result<Option<Frame>, ConnectionError> {
        // What has come is still read when the other end can no longer be written to.
        let written = self.flush();
        if self.ciphers.is_none() && self.fill(GREETING_BYTES)? {
            self.take_greeting()?;
        }
        if self.ciphers.is_some() && self.fill(LENGTH_BYTES)? {
            let length =
                u32::from_le_bytes(*self.incoming.first_chunk().ok_or(ConnectionError::Garbled)?)
                    as usize;
            if length > self.longest {
                return Err(ConnectionError::Garbled);
            }
            if self.fill(LENGTH_BYTES + length)? {
                return self.take_frame().map(Some);
            }
        }
        written?;
        if Instant::now() > self.deadline { Err(ConnectionError::Silent) } else { Ok(None) }
    }

    /// Lets the last frames arrive. Closing with bytes unread would make the other end drop them.
    pub fn close(mut self) {
        let deadline = Instant::now() + Duration::from_secs(2);
        while Instant::now() < deadline && self.flush().is_ok() {
            if self.is_idle() {
                let _ = self.stream.shutdown(Shutdown::Write);
            }
            match self.stream.read(&mut [0; 4096]) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => std::thread::sleep(TICK),
                Ok(0) | Err(_) => return,
                Ok(_) => {}
            }
        }
    }

    fn flush(&mut self) -> Result<(), ConnectionError> {
        while !self.outgoing.is_empty() {
            match self.stream.write(self.outgoing.as_slices().0) {
                Ok(0) => return Err(ConnectionError::Closed),
                Ok(count) => {
                    self.outgoing.drain(..count);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Reads up to this many bytes in all, and says whether they have come.
    fn fill(&mut self, wanted: usize) -> Result<bool, ConnectionError> {
        let before = self.incoming.len();
        let read = (&self.stream)
            .take(wanted.saturating_sub(before) as u64)
            .read_to_end(&mut self.incoming);
        if self.is_proven && self.incoming.len() > before {
            self.deadline = Instant::now() + SILENCE_TIMEOUT;
        }
        if self.incoming.len() >= wanted {
            return Ok(true);
        }
        match read {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(false),
            Err(error) => Err(error.into()),
            Ok(_) => Err(ConnectionError::Closed),
        }
    }

    fn take_greeting(&mut self) -> Result<(), ConnectionError> {
        let greeting = std::mem::take(&mut self.incoming);
        let (their_nonce, their_proof) = greeting.split_at(16);
        if their_proof != proof(&self.secret, !self.is_host, their_nonce) {
            return Err(ConnectionError::Stranger);
        }
        let cipher = |from_host: bool, nonces: [&[u8]; 2]| {
            let key: [u8; 32] =
                digest("line", &[&self.secret, &[from_host.into()], nonces[0], nonces[1]]);
            Cipher { key: ChaCha20Poly1305::new(&key.into()), frames: 0 }
        };
        self.ciphers = Some(Ciphers {
            sending: cipher(self.is_host, [&self.nonce, their_nonce]),
            receiving: cipher(!self.is_host, [their_nonce, &self.nonce]),
        });
        self.send(&Frame::Ping);
        self.flush()
    }

    fn take_frame(&mut self) -> Result<Frame, ConnectionError> {
        let sealed = std::mem::take(&mut self.incoming);
        let cipher = &mut self.ciphers.as_mut().ok_or(ConnectionError::Garbled)?.receiving;
        let nonce = cipher.next_nonce();
        let plain = cipher
            .key
            .decrypt(&nonce, &sealed[LENGTH_BYTES..])
            .map_err(|_| ConnectionError::Garbled)?;
        self.is_proven = true;
        self.deadline = Instant::now() + SILENCE_TIMEOUT;
        postcard::from_bytes(&plain).map_err(|_| ConnectionError::OtherRelease)
    }
}

fn proof(secret: &[u8; 16], is_host: bool, nonce: &[u8]) -> [u8; 16] {
    digest("greeting", &[secret, &[is_host.into()], nonce])
}
