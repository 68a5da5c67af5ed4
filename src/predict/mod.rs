//! The second world: the same turn as the live one, run ahead of time in slices.

mod broadside;
mod forecast;
#[cfg(test)]
mod forecast_tests;
mod job;
mod predictor;
mod preview;
mod ring;
mod rollout;
#[cfg(test)]
mod rollout_tests;
mod route;
#[cfg(test)]
mod tests;
mod what_if;

pub use broadside::{Broadside, Fall};
pub use forecast::{Exchange, Forecast, Loss, Tolls};
pub use job::{Cancel, Job, Latest};
pub use predictor::{Predictor, Slice};
pub use preview::Preview;
pub use ring::{Detail, Ring, RingQuestion, Spoke};
pub use rollout::{Lookahead, Rollout, RolloutResult};
pub use route::Route;
pub use what_if::Outlook;
