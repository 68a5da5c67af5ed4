//! The modem that carries packets as sound.

mod chirps;
mod markers;
mod parts;
mod resample;
mod tones;
pub use chirps::Modem;
pub use chirps::RATE;
pub use chirps::Speed;
pub use resample::{RATES, Resampler};
