//! From one sample rate to another, in pieces of any size.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler as _, SincInterpolationParameters, WindowFunction};
use std::ops::RangeInclusive;

/// The highest tone is at 6.3 kHz, so a lower rate could not hold it.
pub const RATES: RangeInclusive<u32> = 16_000..=384_000;
const CHUNK: usize = 1024;

pub struct Resampler {
    /// `None` if the rates are the same.
    filter: Option<Async<f32>>,
    waiting: Vec<f32>,
}

impl Resampler {
    /// Both rates must be in [`RATES`].
    pub fn new(from: u32, to: u32) -> Self {
        let shape = SincInterpolationParameters::new(96, WindowFunction::Blackman);
        let filter = || {
            Async::new_sinc(
                f64::from(to) / f64::from(from),
                1.0,
                &shape,
                CHUNK,
                1,
                FixedAsync::Input,
            )
        };
        Self {
            filter: (from != to).then(|| filter().expect("the ratio is moderate")),
            waiting: Vec::new(),
        }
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
