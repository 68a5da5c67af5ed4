//! The second world: the same turn as the live one, run ahead of time in slices.

mod job;
mod predictor;
mod preview;
mod route;
#[cfg(test)]
mod tests;
mod what_if;

pub use job::{Cancel, Job, Latest};
pub use predictor::{Predictor, Slice};
pub use preview::Preview;
pub use route::Route;
pub use what_if::{Danger, Outlook};
