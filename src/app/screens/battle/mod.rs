//! The battle screen: plan while the sea stands still, then watch the turn.

mod actions;
mod advice;
mod arrivals;
mod bar;
#[cfg(test)]
mod bar_tests;
mod briefing;
mod camera_work;
mod coach;
mod coming;
mod corners;
#[cfg(test)]
mod direction_tests;
mod encore;
mod ending;
#[cfg(test)]
mod ending_tests;
#[cfg(test)]
mod faces_tests;
mod feats;
#[cfg(test)]
mod finger_tests;
mod finger_tools;
mod fixed_orders;
mod fleet;
mod following;
mod foresight;
#[cfg(test)]
mod foresight_tests;
#[cfg(test)]
mod fort_tests;
mod guide;
mod hint;
mod input;
#[cfg(test)]
mod key_tests;
mod lines;
#[cfg(test)]
mod link_tests;
mod look_ahead;
mod mode;
mod news;
mod notices;
mod order_words;
#[cfg(test)]
mod painted_for_tests;
mod picture;
#[cfg(test)]
mod picture_tests;
#[cfg(test)]
pub mod player_for_tests;
mod presses;
#[cfg(test)]
mod quiet_tests;
mod request;
mod screen;
mod sheet;
mod signals;
mod stories;
mod study;
mod surround;
#[cfg(test)]
mod surround_tests;
#[cfg(test)]
mod tests;
mod timeline;
mod view;

pub use screen::Battle;
