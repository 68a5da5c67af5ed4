//! A match as it is played at this computer, with no window. It is the window's only door to a battle.
//!
//! A [`Session`] takes a [`Command`], gives [`SessionEvent`]s, and offers a [`PlayerView`] of what one team may see.

mod best_moment;
mod command;
mod event;
mod hinting;
mod lesson;
mod lesson_deeds;
#[cfg(test)]
mod lesson_tests;
mod matchup;
#[cfg(test)]
mod matchup_tests;
mod network;
mod obey;
#[cfg(test)]
mod open_tests;
mod playing_on;
mod refusal;
#[cfg(test)]
mod refusal_tests;
mod remote;
mod restart;
mod saved_duels;
#[cfg(test)]
mod seating_tests;
mod selection;
mod start;
mod state;
mod summary;
mod syllabus;
#[cfg(test)]
mod tests;
mod turns;
mod view;
mod voyage;
mod watch;

pub use best_moment::BestMoment;
pub use command::{Command, PlanEdit, Pointed};
pub use event::SessionEvent;
pub use lesson::LessonStep;
pub use matchup::{Matchup, PreparedBattle, may_be_set_up};
pub use network::Network;
pub use remote::DuelView;
pub use start::fresh_seed;
pub use state::{OnVoyage, Session};
pub use summary::{Account, ComingAccount, Leg, Summary};
pub use view::{PlayerView, Status};
pub use voyage::Whereabouts;
