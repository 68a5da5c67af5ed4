//! The editor: a palette, the real chart, and an inspector.

mod collisions;
mod commands;
mod form;
mod handles;
mod icons;
mod inspector;
mod labels;
#[cfg(test)]
mod maker_for_tests;
mod map_form;
mod overlay;
mod palette;
mod panel;
mod problem_words;
mod prompt;
mod screen;
#[cfg(test)]
mod tests;
mod tool;
mod tool_state;
mod trial;
#[cfg(test)]
mod trial_tests;
mod try_out;

pub use screen::Editor;
pub use try_out::TryOut;
