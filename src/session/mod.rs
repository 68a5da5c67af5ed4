//! A match as it is played at this computer, without its window: whose orders are awaited, the turn
//! that is being shown, saving, and the other player of a duel.

mod play;
mod remote;
mod start;
#[cfg(test)]
mod tests;
mod watch;

pub use play::{OnVoyage, Phase, Session};
pub use remote::Network;
pub use start::fresh_seed;
pub use watch::MapWatch;
