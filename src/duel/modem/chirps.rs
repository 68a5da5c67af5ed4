//! Packets as chirps, made and decoded by ggwave.

use super::markers::MarkerDetector;
use super::parts::{self, Reassembler};
use super::speed::Speed;
use super::tones::{self, AudioFrame, FRAME};
use crate::duel::error::DuelError;
use crate::duel::packet::Packet;
use ggwave_rs::{GgWave, ProtocolId, SampleFormat};
use std::sync::{Mutex, MutexGuard};

/// Samples a second, in and out.
pub const RATE: u32 = 48_000;
/// Shares of a tone that are taken for its echo, in turn, if a chirp cannot be read as it is.
const ECHOES: [f32; 2] = [0.3, 0.6];
/// Samples of quiet between the parts of a long packet, for the room to die down.
const GAP: usize = 20 * FRAME;

/// ggwave keeps its instances in a table with no lock, so there is one at a time.
static ONLY_ONE: Mutex<()> = Mutex::new(());

/// These frames are put round each chirp that is found, in place of the markers that were heard.
struct CleanMarkers {
    start: Vec<AudioFrame>,
    end: Vec<AudioFrame>,
}

pub struct Modem {
    ggwave: GgWave,
    /// The samples that do not yet fill a frame.
    unheard: Vec<f32>,
    detector: MarkerDetector,
    markers: CleanMarkers,
    reassembler: Reassembler,
    /// The parts that were chirped last, which the microphone will hear too.
    own: Vec<Vec<u8>>,
    /// The lock comes last, so that it outlives the instance.
    _lock: MutexGuard<'static, ()>,
}

impl Modem {
    /// Waits for any other modem to be dropped.
    pub fn new() -> Self {
        let lock = ONLY_ONE.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        #[expect(
            unsafe_code,
            reason = "ggwave prints every packet to standard error until this is called"
        )]
        // SAFETY: it stores the pointer, takes null to mean no log, and the lock is held.
        unsafe {
            ggwave_rs::ffi::ggwave_setLogFile(std::ptr::null_mut());
        }
        let ggwave = GgWave::new(ggwave_rs::Parameters {
            sampleFormatInp: SampleFormat::GGWAVE_SAMPLE_FORMAT_F32,
            sampleFormatOut: SampleFormat::GGWAVE_SAMPLE_FORMAT_F32,
            ..ggwave_rs::default_parameters()
        });
        let ggwave = ggwave.expect("the only instance, with usual parameters");
        let sample = encode(&ggwave, &[0], Speed::Quick);
        let (frames, _) = sample.as_chunks::<FRAME>();
        Self {
            ggwave,
            unheard: Vec::new(),
            detector: MarkerDetector::default(),
            markers: CleanMarkers {
                start: frames[4..8].to_vec(),
                end: [&frames[frames.len() - 12..][..8], &[[0.0; FRAME]; 4]].concat(),
            },
            reassembler: Reassembler::default(),
            own: Vec::new(),
            _lock: lock,
        }
    }

    pub fn chirp(&mut self, packet: &Packet, speed: Speed) -> Result<Vec<f32>, DuelError> {
        self.own = parts::split(packet)?;
        let chirps: Vec<_> =
            self.own.iter().map(|part| encode(&self.ggwave, part, speed)).collect();
        Ok(chirps.join(&[0.0; GAP][..]))
    }

    /// Takes any number of samples, and gives the packets that they complete.
    pub fn hear(&mut self, samples: &[f32]) -> Vec<Packet> {
        self.unheard.extend(samples);
        let whole: Vec<_> = self.unheard.drain(..self.unheard.len() / FRAME * FRAME).collect();
        let mut packets = Vec::new();
        for frame in whole.as_chunks().0 {
            let mut chirps = self.detector.hear(frame).into_iter();
            let part =
                chirps.find_map(|chirp| decode_despite_echo(&self.ggwave, &self.markers, chirp));
            let Some(part) = part else { continue };
            self.detector = MarkerDetector::default();
            if !self.own.contains(&part)
                && let Some(packet) = self.reassembler.add(&part)
            {
                packets.push(packet);
            }
        }
        packets
    }

    /// How many parts of a long packet have been heard, and how many it has.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.reassembler.progress()
    }
}

fn encode(ggwave: &GgWave, part: &[u8], speed: Speed) -> Vec<f32> {
    let protocol = match speed {
        Speed::Quick => ProtocolId::GGWAVE_PROTOCOL_AUDIBLE_FASTEST,
        Speed::Sturdy => ProtocolId::GGWAVE_PROTOCOL_AUDIBLE_NORMAL,
    };
    let bytes = ggwave.encode(part, protocol, 80).expect("a part is short enough");
    bytes.as_chunks().0.iter().map(|&sample| f32::from_ne_bytes(sample)).collect()
}

fn decode_despite_echo(
    ggwave: &GgWave,
    markers: &CleanMarkers,
    chirp: &[AudioFrame],
) -> Option<Vec<u8>> {
    if let Some(part) = decode(ggwave, markers, chirp) {
        return Some(part);
    }
    ECHOES.into_iter().find_map(|share| decode(ggwave, markers, &tones::without_echo(chirp, share)))
}

/// ggwave tries the latest start first, and about once in 1,000 reads a few false bytes from a late one.
/// A longer marker puts that out of its reach.
fn decode(ggwave: &GgWave, markers: &CleanMarkers, chirp: &[AudioFrame]) -> Option<Vec<u8>> {
    for extra_frames in 0..12 {
        let start = markers.start.iter().cycle().take(markers.start.len() + extra_frames);
        let mut part = None;
        // ggwave is fed to the very end, which leaves it ready for the next chirp.
        for frame in start.chain(chirp).chain(&markers.end) {
            if let Ok(Some(bytes)) = ggwave.decode(bytemuck::cast_slice(frame)) {
                part = Some(bytes);
            }
        }
        let part = part?;
        if parts::is_intact(&part) {
            return Some(part);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chirp_that_ggwave_first_misreads_is_read_again() {
        let part = parts::with_check(vec![
            0, 208, 1, 1, 92, 110, 183, 252, 5, 73, 30, 42, 238, 238, 9, 21, 205, 95, 155, 50, 106,
            134, 197, 7, 166, 169, 208, 180, 215, 49, 33, 232, 125, 1, 2, 3,
        ]);
        let modem = Modem::new();
        let signal = encode(&modem.ggwave, &part, Speed::Quick);
        let mut detector = MarkerDetector::default();
        let mut frames = signal.as_chunks().0.iter();
        let chirp =
            frames.find_map(|frame| detector.hear(frame).first().map(|chirp| chirp.to_vec()));
        assert_eq!(decode(&modem.ggwave, &modem.markers, &chirp.unwrap()), Some(part));
    }
}
