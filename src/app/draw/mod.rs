//! Everything that is drawn on the chart: ships, paths and marks.

mod armament;
pub mod blasts;
pub mod body;
pub mod broadside;
mod damage_numbers;
pub mod effects;
#[cfg(test)]
mod effects_tests;
pub mod gunfire;
pub mod health;
pub mod hull_bar;
mod impacts;
pub mod inspector;
pub mod labels;
pub mod layout;
pub mod line_of_fire;
pub mod marks;
mod particles;
pub mod path;
mod pen;
pub mod reloads;
mod render_state;
mod rigging;
pub mod ring;
mod scene;
pub mod shell;
pub mod ship;
pub mod signs;
mod smoke;
mod sprite_sheet;
mod sprites;
pub mod tackle;
mod wake;
pub use pen::Pen;
pub use render_state::{AFTERMATH, Playing, RenderState, ShipView};
