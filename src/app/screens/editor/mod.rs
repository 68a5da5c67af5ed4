//! The editor: a palette, the real chart, and an inspector.

mod collisions;
mod commands;
mod form;
mod hand;
mod handles;
mod icons;
mod inspector;
mod map_form;
mod overlay;
mod palette;
mod panel;
mod prompt;
mod screen;
mod tool;
mod try_out;

pub use screen::Editor;
pub use try_out::TryOut;
