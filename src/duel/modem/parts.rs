//! Long packets go as several chirps. Each begins with its place and the last one's, and ends with a check.

use crate::duel::error::DuelError;
use crate::duel::packet::Packet;

/// Bytes. ggwave takes up to 140, but a shorter chirp is less to lose.
const PART: usize = 100;
const MOST: usize = 16;

pub fn split(packet: &Packet) -> Result<Vec<Vec<u8>>, DuelError> {
    let count = Some(packet.bytes().len().div_ceil(PART))
        .filter(|&count| count <= MOST)
        .ok_or(DuelError::TooLongForSound)?;
    let pieces = packet.bytes().chunks(packet.bytes().len().div_ceil(count)).enumerate();
    let parts = pieces.map(|(place, piece)| [&[(place << 4 | (count - 1)) as u8], piece].concat());
    Ok(parts.map(checked).collect())
}

pub fn checked(mut part: Vec<u8>) -> Vec<u8> {
    part.push(check(&part));
    part
}

fn check(bytes: &[u8]) -> u8 {
    xxhash_rust::xxh3::xxh3_64(bytes) as u8
}

/// No true part is short, and a short one has too little correction to be trusted.
pub fn is_sound(part: &[u8]) -> bool {
    part.len() >= 12 && part.split_last().is_some_and(|(&last, rest)| last == check(rest))
}

/// Parts may come in any order, and from several playings.
#[derive(Default)]
pub struct Reassembler(Vec<Option<Vec<u8>>>);

impl Reassembler {
    /// Gives the packet once its parts are all in, and fit.
    pub fn add(&mut self, part: &[u8]) -> Option<Packet> {
        let (&head, piece) = part.split_last()?.1.split_first()?;
        let (place, count) = (usize::from(head >> 4), usize::from(head & 15) + 1);
        if self.0.len() != count {
            self.0 = vec![None; count];
        }
        *self.0.get_mut(place)? = Some(piece.to_vec());
        let packet =
            Packet::from_bytes(&self.0.iter().cloned().collect::<Option<Vec<_>>>()?.concat())
                .ok()?;
        self.0.clear();
        Some(packet)
    }

    pub fn progress(&self) -> Option<(usize, usize)> {
        (self.0.len() > 1).then(|| (self.0.iter().flatten().count(), self.0.len()))
    }
}
