//! Brings sound to another sample rate, in pieces of any size, and to one channel.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler as _, SincInterpolationParameters, WindowFunction};
use std::ops::RangeInclusive;

/// The highest tone is at 6.3 kHz, so a lower rate could not hold it.
pub const RATES: RangeInclusive<u32> = 16_000..=384_000;
const CHUNK: usize = 1024;

pub struct Resampler {
    /// There is no filter if the rates are the same.
    filter: Option<Async<f32>>,
    waiting: Vec<f32>,
}

impl Resampler {
    /// Both rates must be in [`RATES`].
    pub fn new(from: u32, to: u32) -> Self {
        if from == to {
            return Self { filter: None, waiting: Vec::new() };
        }
        let ratio = f64::from(to) / f64::from(from);
        let shape = SincInterpolationParameters::new(96, WindowFunction::Blackman);
        let filter = Async::new_sinc(ratio, 1.0, &shape, CHUNK, 1, FixedAsync::Input);
        Self { filter: Some(filter.expect("the ratio is moderate")), waiting: Vec::new() }
    }

    /// The last few dozen milliseconds come out only when more follows them.
    pub fn feed(&mut self, samples: &[f32]) -> Vec<f32> {
        let Some(filter) = &mut self.filter else { return samples.to_vec() };
        self.waiting.extend(samples);
        let whole: Vec<_> = self.waiting.drain(..self.waiting.len() / CHUNK * CHUNK).collect();
        let convert = |chunk| {
            let chunk = InterleavedSlice::new(chunk, 1, CHUNK).expect("a chunk is whole");
            filter.process(&chunk, None).expect("a chunk is whole").take_data()
        };
        whole.chunks(CHUNK).flat_map(convert).collect()
    }
}

/// Mixes interleaved channels into one. A sample that is absurd is limited, or silenced if it is not finite.
pub fn mix_to_mono(samples: &[f32], channels: usize) -> Vec<f32> {
    let mix = |frame: &[f32]| {
        let mean = frame.iter().sum::<f32>() / channels as f32;
        if mean.is_finite() { mean.clamp(-4.0, 4.0) } else { 0.0 }
    };
    samples.chunks(channels).map(mix).collect()
}
