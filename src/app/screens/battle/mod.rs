//! The battle screen: plan while the sea stands still, then watch the turn.

mod actions;
mod coach;
mod ending;
mod input;
mod mode;
mod panel;
mod picture;
mod request;
mod screen;
mod sheet;
mod signals;
#[cfg(test)]
mod tests;
mod timeline;
mod view;

pub use screen::Battle;
