//! The modem that carries packets as sound. It is made with ggwave, which is not built for a page.

#[cfg_attr(target_family = "wasm", path = "no_chirps.rs")]
mod chirps;
#[cfg(not(target_family = "wasm"))]
mod markers;
#[cfg(not(target_family = "wasm"))]
mod parts;
#[cfg(not(target_family = "wasm"))]
mod resample;
mod speed;
#[cfg(not(target_family = "wasm"))]
mod tones;

pub use chirps::Modem;
pub use speed::Speed;
#[cfg(not(target_family = "wasm"))]
pub use {
    chirps::RATE,
    resample::{RATES, Resampler, mix_to_mono},
};
