//! Everything that is drawn on the chart: ships, paths and marks.

mod armament;
pub mod badges;
pub mod blasts;
mod boarding;
pub mod body;
mod brush;
mod damage_numbers;
pub mod effects;
#[cfg(test)]
mod effects_tests;
pub mod feats;
mod flag;
pub mod gunfire;
pub mod health;
mod hull;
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
mod portrait;
pub mod reloads;
mod render_state;
mod rigging;
pub mod ring;
pub mod ripple;
mod sail;
mod scene;
pub mod shell;
pub mod ship;
#[cfg(test)]
mod ship_tests;
pub mod silhouette;
mod smoke;
mod sprite_sheet;
mod sprites;
pub mod tackle;
mod town;
mod wake;
mod wreck;
pub use pen::Pen;
pub use render_state::{AFTERMATH, Playing, RenderState, ShipView};
