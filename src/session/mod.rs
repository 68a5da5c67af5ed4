//! A match as it is played at this computer, without its window: whose orders are awaited, the turn
//! that is being shown, saving, and the other player of a duel.

mod play;
mod station;
mod watch;

pub use play::Session;
pub use station::LinkStatus;
pub use station::Station;
pub use watch::MapWatch;
