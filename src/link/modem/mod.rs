//! Packets as chirps, made and heard by ggwave.

mod parts;
mod resample;

pub use resample::{RATES, Resampler};

use super::{Packet, Refusal};
use ggwave_rs::{GgWave, ProtocolId, SampleFormat};
use parts::Jigsaw;
use std::sync::{Mutex, MutexGuard};

/// Samples a second, in and out.
pub const RATE: u32 = 48_000;
/// ggwave must be fed whole frames of this many samples: after a short one it hears nothing more.
const FRAME: usize = 1024;
/// Samples of quiet between the parts of a long packet, for the room to die down.
const GAP: usize = 20 * FRAME;

/// ggwave keeps its instances in a table with no lock, so there is one at a time.
static ONLY_ONE: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speed {
    #[default]
    Quick,
    /// Each tone lasts three times as long.
    Sturdy,
}

pub struct Modem {
    ggwave: GgWave,
    /// Less than a frame.
    unheard: Vec<f32>,
    jigsaw: Jigsaw,
    /// The parts that were chirped last, which the microphone will hear too.
    own: Vec<Vec<u8>>,
    /// Last, so that it outlives the instance.
    _turn: MutexGuard<'static, ()>,
}

impl Modem {
    /// Waits for any other to be dropped.
    pub fn new() -> Self {
        let turn = ONLY_ONE.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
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
        let (unheard, jigsaw, own) = Default::default();
        Self {
            ggwave: ggwave.expect("the only instance, with usual parameters"),
            unheard,
            jigsaw,
            own,
            _turn: turn,
        }
    }

    pub fn chirp(&mut self, packet: &Packet, speed: Speed) -> Result<Vec<f32>, Refusal> {
        let protocol = match speed {
            Speed::Quick => ProtocolId::GGWAVE_PROTOCOL_AUDIBLE_FASTEST,
            Speed::Sturdy => ProtocolId::GGWAVE_PROTOCOL_AUDIBLE_NORMAL,
        };
        self.own = parts::split(packet)?;
        let chirp = |part: &Vec<u8>| {
            let bytes = self.ggwave.encode(part, protocol, 80).expect("a part is short enough");
            bytes.as_chunks().0.iter().map(|&sample| f32::from_ne_bytes(sample)).collect::<Vec<_>>()
        };
        Ok(self.own.iter().map(chirp).collect::<Vec<_>>().join(&[0.0; GAP][..]))
    }

    /// Takes any number of samples, and gives the packets that they complete.
    pub fn hear(&mut self, samples: &[f32]) -> Vec<Packet> {
        self.unheard.extend(samples);
        let whole: Vec<_> = self
            .unheard
            .drain(..self.unheard.len() / FRAME * FRAME)
            .flat_map(f32::to_ne_bytes)
            .collect();
        let parts = whole
            .chunks(FRAME * size_of::<f32>())
            .filter_map(|frame| self.ggwave.decode(frame).ok()?);
        parts
            .filter(|part| !self.own.contains(part))
            .filter_map(|part| self.jigsaw.add(&part))
            .collect()
    }

    /// The parts that it has of a long packet, and how many there are.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.jigsaw.progress()
    }
}
