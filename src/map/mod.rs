//! A map as it is written: plain data, which may be invalid.

mod body;
mod captain;
mod file;
mod goal;
mod ids;
mod joint;
mod migrations;
mod mission;
mod orders;
mod second_aim;
mod selection;
mod shape;
mod sides;
mod wind;

pub use body::{BodyEntry, Mobility, Patrol, Pickup};
pub use captain::{NamedCaptain, Tactic};
pub use file::{Island, LAND_MARGIN, Label, MapFile, ShipEntry};
pub use goal::{GoalEntry, GoalKind};
pub use ids::{EDGE, LAND};
pub use joint::{JointEntry, JointKind};
pub use migrations::{FORMER_ACTIONS, rename_former_actions};
pub use mission::{LessonTrigger, Mission, Opponent, Step};
pub use orders::{FireEntry, ShipOrderEntry};
pub use second_aim::{AimKind, SecondAimEntry};
pub use selection::Selection;
pub use shape::{Circle, Role, ShapeEntry, check_outline};
pub use wind::{Shift, Weather, Wind};
