//! The modem that carries packets as sound.

mod chirps;
mod markers;
mod parts;
mod resample;
mod tones;
pub use chirps::{Modem, RATE, Speed};
pub use resample::{RATES, Resampler, mix_to_mono};
