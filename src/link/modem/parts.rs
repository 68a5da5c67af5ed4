//! Long packets go as several chirps. Each begins with its place, and the last one's.

use crate::link::{Packet, Refusal};

/// Bytes. ggwave takes up to 140, but a shorter chirp is less to lose.
const PART: usize = 100;
const MOST: usize = 16;

pub fn split(packet: &Packet) -> Result<Vec<Vec<u8>>, Refusal> {
    let count = Some(packet.bytes().len().div_ceil(PART))
        .filter(|&count| count <= MOST)
        .ok_or(Refusal::TooLongForSound)?;
    let pieces = packet.bytes().chunks(packet.bytes().len().div_ceil(count)).enumerate();
    Ok(pieces.map(|(place, piece)| [&[(place << 4 | (count - 1)) as u8], piece].concat()).collect())
}

/// Parts may come in any order, and from several playings.
#[derive(Default)]
pub struct Jigsaw(Vec<Option<Vec<u8>>>);

impl Jigsaw {
    /// Gives the packet once its parts are all in, and fit.
    pub fn add(&mut self, part: &[u8]) -> Option<Packet> {
        let (&head, piece) = part.split_first()?;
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
