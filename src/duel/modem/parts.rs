//! Long packets go as several chirps. Each begins with its place and the last one's, and ends with a check.

use crate::duel::error::DuelError;
use crate::duel::packet::Packet;

/// A part holds up to this many of the packet's bytes. ggwave takes 140, but a shorter chirp is less to lose.
const PART_BYTES: usize = 100;
/// A part's first byte has four bits for its place, and four for the last part's.
const MOST_PARTS: usize = 16;

pub fn split(packet: &Packet) -> Result<Vec<Vec<u8>>, DuelError> {
    let bytes = packet.bytes();
    let count = bytes.len().div_ceil(PART_BYTES);
    if count > MOST_PARTS {
        return Err(DuelError::TooLongForSound);
    }
    let mut parts = Vec::new();
    for (place, piece) in bytes.chunks(bytes.len().div_ceil(count)).enumerate() {
        let header = (place << 4 | (count - 1)) as u8;
        parts.push(with_check([&[header], piece].concat()));
    }
    Ok(parts)
}

pub fn with_check(mut part: Vec<u8>) -> Vec<u8> {
    part.push(check(&part));
    part
}

fn check(bytes: &[u8]) -> u8 {
    xxhash_rust::xxh3::xxh3_64(bytes) as u8
}

/// No true part is short, and a short one has too little correction to be trusted.
pub fn is_intact(part: &[u8]) -> bool {
    part.len() >= 12 && part.split_last().is_some_and(|(&last, rest)| last == check(rest))
}

/// Parts may come in any order, and from several playings.
#[derive(Default)]
pub struct Reassembler {
    /// The packet's bytes, with an entry for each part.
    pieces: Vec<Option<Vec<u8>>>,
}

impl Reassembler {
    /// Gives the packet once its parts are all in, and fit.
    pub fn add(&mut self, part: &[u8]) -> Option<Packet> {
        let [header, piece @ .., _check] = part else { return None };
        let place = usize::from(header >> 4);
        let count = usize::from(header & 15) + 1;
        if self.pieces.len() != count {
            self.pieces = vec![None; count];
        }
        *self.pieces.get_mut(place)? = Some(piece.to_vec());
        let mut bytes = Vec::new();
        for piece in &self.pieces {
            bytes.extend_from_slice(piece.as_ref()?);
        }
        let packet = Packet::from_bytes(&bytes).ok()?;
        self.pieces.clear();
        Some(packet)
    }

    /// How many parts of a long packet are in, and how many it has.
    pub fn progress(&self) -> Option<(usize, usize)> {
        let count = self.pieces.len();
        (count > 1).then(|| (self.pieces.iter().flatten().count(), count))
    }
}
