//! What lies over the chart, and the panels that lie round it in the editor.

pub mod aboard;
pub mod card;
pub mod compass;
pub mod drawer;
pub mod log;
pub mod medallion;
pub mod minimap;
pub mod overlay;
mod panels;
mod requested;
mod score;
pub mod scoreboard;
pub mod signs;
pub mod tip;

pub use panels::{Edge, SIDE_WIDTH, banner, footer, paper_panel, strip};
pub use requested::RequestedActions;
