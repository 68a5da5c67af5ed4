//! Sound. Without a device, or the `sound` feature, all of it is silence.

mod cue;
#[cfg(feature = "sound")]
mod mixing;
mod scene;
mod score;
#[cfg(feature = "sound")]
mod speaker;
#[cfg(feature = "sound")]
mod synth;
#[cfg(all(test, feature = "sound"))]
mod tests;

pub use cue::Cue;
pub use scene::Sound;
