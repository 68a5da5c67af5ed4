//! The editor: a palette, the real chart, and an inspector.

mod chart_names;
mod class_sheet;
#[cfg(test)]
mod class_tests;
mod collisions;
mod commands;
mod editor_command;
mod file_notice;
#[cfg(test)]
mod file_tests;
mod fleet_commands;
mod form;
mod fort_form;
mod handles;
#[cfg(test)]
mod historical_tests;
mod icons;
mod inspector;
mod keyboard;
mod labels;
#[cfg(test)]
mod maker_for_tests;
mod map_form;
#[cfg(test)]
mod nile_tests;
mod overlay;
mod palette;
mod panel;
mod pointer;
mod problem_words;
mod prompt;
mod screen;
#[cfg(test)]
mod selection_tests;
mod ship_form;
#[cfg(test)]
mod shoal_tests;
mod sides_form;
#[cfg(test)]
mod sides_tests;
mod stray_typing;
mod strip;
#[cfg(test)]
mod tests;
mod tool;
mod tool_state;
mod trial;
#[cfg(test)]
mod trial_tests;
mod try_out;
#[cfg(test)]
mod typing_tests;

pub use screen::Editor;
pub use try_out::TryOut;
