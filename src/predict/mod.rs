//! Looking ahead: the same turn as the live one, run early in slices or in jobs, and what it foretells.

mod broadside;
mod certainty;
mod change;
mod doubts;
mod exchange;
mod fixed_turn;
mod forecast;
#[cfg(test)]
mod forecast_tests;
mod job;
mod outlook;
mod predictor;
mod preview;
mod ring;
mod rollout;
#[cfg(test)]
mod rollout_tests;
mod route;
mod self_harm;
#[cfg(test)]
mod tests;

pub use broadside::{Broadside, Fall};
pub use certainty::Certainty;
pub use change::{Change, ChangeKind, Fortunes};
pub use doubts::Doubts;
pub use exchange::Exchange;
pub use fixed_turn::FixedTurn;
pub use forecast::{Fate, Forecast, Loss};
pub use job::{Cancel, Job, Latest};
pub use outlook::Outlook;
pub use predictor::{Predictor, Slice};
pub use preview::Preview;
pub use ring::{Detail, Ring, RingQuestion, Spoke};
pub use rollout::{Lookahead, Rollout, RolloutResult};
pub use route::Route;
pub use self_harm::SelfHarm;
