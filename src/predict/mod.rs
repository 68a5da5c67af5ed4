//! The second world: the same turn as the live one, run ahead of time in slices.

mod predictor;
mod preview;
#[cfg(test)]
mod tests;

pub use predictor::{Predictor, Slice};
pub use preview::Preview;
