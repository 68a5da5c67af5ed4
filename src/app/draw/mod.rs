//! Everything that is drawn on the chart: ships, paths and marks.

mod armament;
pub mod arrow;
pub mod body;
mod damage_numbers;
pub mod effects;
pub mod gunfire;
pub mod hull_bar;
pub mod inspector;
pub mod labels;
mod layout;
pub mod marks;
pub mod path;
mod pen;
pub mod reloads;
mod render_state;
mod rigging;
pub mod ring;
mod scene;
pub mod shell;
pub mod ship;
pub mod tackle;
mod tag_words;
pub mod tags;
mod wake;
pub use pen::Pen;
pub use render_state::{AFTERMATH, Playing, RenderState, ShipView};
